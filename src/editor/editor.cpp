// The editor's window and its File menu, which outlive any one game's ProjectView.

#include "editor/editor.h"

#include "editor/project_view.h"
#include "tool/commands.h"

#include <fmt/ranges.h>

#include <SDL3/SDL.h>

namespace clew::editor {
namespace {

/// With no event for this long it draws only a few frames a second.
constexpr u64 millisecondsAwake = 700;

std::vector<Path> entriesOf(const Path& folder) {
    std::error_code ignored;
    std::vector<Path> entries(std::filesystem::directory_iterator(folder, ignored), {});
    std::ranges::sort(entries);
    return entries;
}

class Editor {
public:
    Editor(const Tool& tool, const Path& folder)
        : tool_(tool), window_({.title = "Clew", .width = 1280, .height = 800}, {}), gui_(window_) {
        SDL_MaximizeWindow(window_.handle());
        if (std::error_code ignored; exists(folder / "game.mwl", ignored))
            project_.emplace(tool, folder, window_);
        else
            ask({.folder = is_empty(folder, ignored) || ignored ? folder.string() : (folder / "mygame").string(),
                .kind = "level"});
    }

    void run() {
        window_.keepShowing(
            [&] {
                frame();
                return true;
            },
            [&] { return isDone_; },
            [&] { return SDL_GetTicks() > lastEvent_ + millisecondsAwake && !(project_ && project_->isAnimated()); });
    }

private:
    /// A game to start from a template or, with no `kind`, one to open.
    struct Choice {
        std::string folder;
        std::string kind;
        Path lesson;
        std::string error;
    };

    void frame() {
        for (SDL_Event event; window_.takeEvent(event); lastEvent_ = SDL_GetTicks()) {
            if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) leaveThen([this] { isDone_ = true; });
            // A signal cannot wait for an answer. What is unsaved comes back the next time.
            if (event.type == SDL_EVENT_QUIT && project_) errorOf([&] { project_->workspace.documents.keepUnsaved(); });
            isDone_ |= event.type == SDL_EVENT_QUIT;
            gui_.handle(event);
            if (project_) project_->handle(event);
        }
        // What was drawn with a texture must be on the screen before that goes.
        if (const std::function<void()> deed = std::exchange(due_, {})) deed();
        if (isDone_) return;
        gui_.beginFrame(!project_ || project_->hasPointer());
        if (project_) project_->follow();
        if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) takeKeys();
        showWindow();
        gui_.endFrame();
        if (const std::string title = project_ ? project_->title() : "Clew"; std::exchange(title_, title) != title)
            window_.setTitle(title);
    }

    void takeKeys() {
        if (pressed(ImGuiMod_Ctrl | ImGuiKey_Q)) leaveThen([this] { isDone_ = true; });
        if (pressed(ImGuiMod_Ctrl | ImGuiKey_N)) askNew("level");
        if (pressed(ImGuiMod_Ctrl | ImGuiKey_O)) ask({.folder = besideThisGame("")});
        if (project_) project_->takeKeys();
    }

    [[nodiscard]] std::string besideThisGame(const std::string& name) const {
        std::error_code ignored;
        const Path here = weakly_canonical(
            std::filesystem::absolute(project_ ? project_->workspace.folder / ".." : "."), ignored);
        Path folder = here / name;
        for (int i = 2; !name.empty() && exists(folder, ignored); ++i) folder = here / fmt::format("{}{}", name, i);
        return folder.string();
    }
    void ask(Choice choice) {
        choice_ = std::move(choice);
        opensDialog_ = true;
    }
    void askNew(const std::string& kind, const Path& lesson = {}) { ask({besideThisGame(kind), kind, lesson}); }

    /// Once any unsaved work has been asked about.
    void leaveThen(std::function<void()> deed) {
        opensDialog_ = project_ && !project_->workspace.documents.unsaved().empty();
        (opensDialog_ ? leaving_ : due_) = std::move(deed);
    }

    void open(Choice choice) {
        const std::optional<std::string> why = errorOf([&] {
            if (!choice.kind.empty()) makeGame(tool_, choice.folder, choice.kind);
            GameFiles::inFolder(choice.folder);
        });
        if (why) {
            choice.error = *why;
            return ask(std::move(choice));
        }
        project_.emplace(tool_, choice.folder, window_);
        if (!choice.lesson.empty()) project_->tryLesson(choice.lesson);
    }

    void showFileMenu() {
        if (!ImGui::BeginMenu("File")) return;
        if (ImGui::BeginMenu("New")) {
            for (const Path& each : entriesOf(tool_.home / "share/templates")) {
                if (ImGui::MenuItem(each.filename().string().c_str())) askNew(each.filename().string());
            }
            ImGui::EndMenu();
        }
        if (ImGui::MenuItem("Open…", "Ctrl+O")) ask({.folder = besideThisGame("")});
        if (ImGui::BeginMenu("Try an example")) {
            for (const Path& each : entriesOf(tool_.home / "examples/lessons")) {
                if (ImGui::MenuItem(each.stem().string().c_str()))
                    project_ && project_->hasLevels() && project_->workspace.isShownCurrent ? project_->tryLesson(each)
                                                                                            : askNew("level", each);
                errorOf([&] {
                    const std::string text = ImGui::IsItemHovered() ? readFile(each) : "   ";
                    tip(text.substr(3, text.find('\n') - 3));
                });
            }
            ImGui::EndMenu();
        }
        ImGui::Separator();
        if (ImGui::MenuItem("New script", "Ctrl+J", false, project_.has_value())) project_->addScript();
        if (ImGui::MenuItem("Save", "Ctrl+S", false, project_.has_value())) project_->save();
        ImGui::Separator();
        if (ImGui::MenuItem("Quit", "Ctrl+Q")) leaveThen([this] { isDone_ = true; });
        ImGui::EndMenu();
    }

    void showLeaving() {
        heading("Save first?");
        writeWrapped(
            fmt::format("There are unsaved edits in {}.", fmt::join(project_->workspace.documents.unsaved(), ", ")));
        if (toggle("Save", true) || pressed(ImGuiKey_Enter)) {
            due_ = project_->save() ? leaving_ : nullptr;
            leaving_ = nullptr;
        }
        ImGui::SameLine();
        if (ImGui::Button("Throw them away")) {
            project_->workspace.documents.dropUnsaved();
            due_ = std::exchange(leaving_, {});
        }
    }

    void showChoice() {
        Choice& choice = *choice_;
        heading(choice.kind.empty() ? "Open a game" : "A new game");
        if (!choice.kind.empty() && choice.lesson.empty() && ImGui::BeginCombo("Template", choice.kind.c_str())) {
            for (const Path& each : entriesOf(tool_.home / "share/templates")) {
                if (ImGui::Selectable(each.filename().string().c_str())) choice.kind = each.filename().string();
            }
            ImGui::EndCombo();
        }
        if (ImGui::IsWindowAppearing()) enterText("##folder");
        const bool isEntered = editText("##folder", choice.folder, {.flags = ImGuiInputTextFlags_EnterReturnsTrue});
        ImGui::SameLine();
        write("Folder");
        if (!choice.error.empty()) writeWrapped(choice.error, ink::error);
        if (toggle(choice.kind.empty() ? "Open" : "Make it", true) || isEntered)
            leaveThen([this, chosen = *std::exchange(choice_, {})] { open(chosen); });
    }

    void showDialog() {
        if (std::exchange(opensDialog_, false)) ImGui::OpenPopup("dialog");
        ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5, 0.5});
        ImGui::SetNextWindowSize({em(30), 0});
        if (!ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration)) return;
        if (leaving_)
            showLeaving();
        else if (choice_)
            showChoice();
        ImGui::SameLine();
        if (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape)) {
            leaving_ = nullptr;
            choice_.reset();
        }
        if (!leaving_ && !choice_) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

    void showWindow() {
        ImGui::SetNextWindowPos({});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
        ImGui::Begin(
            "editor", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar);
        ImGui::PopStyleVar();
        if (ImGui::BeginMenuBar()) {
            showFileMenu();
            if (project_) project_->showMenus();
            ImGui::EndMenuBar();
        }
        if (project_) project_->showPanels();
        showDialog();
        ImGui::End();
    }

    const Tool& tool_;
    SystemWindow window_;
    Gui gui_;
    std::optional<ProjectView> project_;
    std::optional<Choice> choice_;
    std::function<void()> leaving_; ///< It waits for the answer about unsaved work.
    std::function<void()> due_;     ///< It runs before the next frame.
    std::string title_;
    u64 lastEvent_ = 0;
    bool opensDialog_ = false;
    bool isDone_ = false;
};

} // namespace
} // namespace clew::editor

namespace clew {

Exit editGame(const Tool& tool, const Path& game) {
    const Path folder = game.filename() == "game.mwl" ? Path(game.parent_path()) / "." : game;
    Console console;
    console.about(game, [&] {
        if (std::error_code ignored; is_regular_file(folder, ignored))
            raise("the editor opens a game's folder; 'clew new' starts one, and 'clew run' reloads a script as it "
                  "changes");
        SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        editor::Editor(tool, folder).run();
    });
    return console.status();
}

} // namespace clew
