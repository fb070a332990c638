// The desk's layout: what the game has on the left, the views in the middle with the messages under them, and the
// inspector on the right.

#include "editor/project_view.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

void inPanel(const char* name, ImVec2 size, ImGuiChildFlags flags, const std::function<void()>& show) {
    if (ImGui::BeginChild(name, size, flags | ImGuiChildFlags_Borders)) show();
    ImGui::EndChild();
}

} // namespace

void ProjectView::showBanners() {
    Documents& documents = workspace.documents;
    const auto banner = [](const std::string& text, const std::function<void()>& buttons) {
        ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(84, 64, 24, 255));
        inPanel(text.c_str(), {}, ImGuiChildFlags_AutoResizeY, [&] {
            ImGui::AlignTextToFramePadding();
            write(text);
            ImGui::SameLine();
            buttons();
        });
        ImGui::PopStyleColor();
    };
    for (const std::string& path : documents.conflicts()) {
        banner(fmt::format("Another program has changed {}, which has unsaved edits here.", path), [&] {
            if (ImGui::Button("Keep mine")) documents.resolve(path, false);
            ImGui::SameLine();
            if (ImGui::Button("Take theirs")) documents.resolve(path, true);
            tip("Undo brings yours back.");
        });
    }
    if (!notice_.empty()) banner(std::string(notice_), [&] { notice_ = ImGui::Button("OK") ? "" : notice_; });
}

void ProjectView::showContents() {
    int count = 0;
    const auto entry = [&](std::string_view text, bool isOpen, ImU32 color = ink::text) {
        ImGui::PushID(++count);
        const bool isChosen = row(text, isOpen, color);
        ImGui::PopID();
        return isChosen;
    };
    if (hasLevels()) {
        heading("Levels");
        const std::vector<const Tag*> levels = LevelModel::levelsIn(workspace);
        for (size_t i = 0; i < levels.size(); ++i) {
            if (entry(fmt::format("{}. {}", i + 1, (*levels[i])["id"]), level_ && level_->index() == i) &&
                workspace.isShownCurrent) {
                play_.reset();
                openLevel(i);
            }
        }
        if (entry("+ New level", false, ink::dim) && workspace.isShownCurrent) addLevel("level", "level");
        ImGui::Spacing();
    }
    if (definitions_) {
        heading("Scenes");
        for (const adventure::Scene& scene : definitions_->scenes) {
            if (entry(scene.name, scene_ && scene_->name() == scene.name)) {
                play_.reset();
                closeViews();
                scene_.emplace(workspace, scene.name).follow(definitions_, areDefinitionsCurrent_);
            }
        }
        ImGui::Spacing();
    }
    heading("Texts");
    if (entry("Translations", strings_.has_value()) && workspace.shown) {
        play_.reset();
        closeViews();
        script_.reset();
        strings_.emplace(workspace);
    }
    ImGui::Spacing();

    heading("Files");
    const std::vector<std::string> unsaved = workspace.documents.unsaved();
    for (const std::string& path : workspace.paths) {
        const Path ending = Path(path).extension();
        if (ending != ".luau" && ending != ".lua" && ending != ".mwl" && ending != ".frag" && ending != ".csv" &&
            ending != ".po" && ending != ".ftl" && ending != ".yarn")
            continue;
        const bool isWrong = std::ranges::count(workspace.problems, path, &Diagnostic::file) > 0;
        if (entry(path + (std::ranges::count(unsaved, path) > 0 ? " *" : ""), script_ && script_->path == path,
                isWrong ? ink::error : ink::text))
            openFile(path);
    }
}

void ProjectView::showMiddle() {
    const bool hasView = play_ || level_ || scene_ || strings_;
    if (hasView) {
        // A script goes beside it or, in a narrow window, under it. The edge between them can be dragged.
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const bool isWide = room.x > em(62);
        const ImVec2 size = isWide ? ImVec2(room.x * 0.45F, 0) : ImVec2(0, room.y * 0.55F);
        inPanel(!script_ ? "view"
                : isWide ? "left"
                         : "upper",
            script_ ? size : ImVec2(),
            !script_ ? 0
            : isWide ? ImGuiChildFlags_ResizeX
                     : ImGuiChildFlags_ResizeY,
            [&] {
                if (play_) return play_->show();
                if (level_) level_->show();
                if (scene_) scene_->show();
                if (strings_) strings_->show();
            });
        if (!script_) return;
        if (isWide) ImGui::SameLine(0, 0);
    }
    inPanel("script", {}, 0, [&] {
        if (!script_) return writeWrapped("Choose a file on the left, or press F5 to play.");
        if (!script_->show(play_ ? play_->marksIn(script_->path) : ScriptPane::Marks())) script_.reset();
    });
}

void ProjectView::showInspector() {
    if (play_) {
        if (const std::optional<Diagnostic> place = play_->inspect()) reveal(*place);
        return;
    }
    if (level_) level_->inspect();
    if (const std::optional<Diagnostic> place = scene_ ? scene_->inspect() : std::nullopt) goTo(*place);
    if (strings_) strings_->inspect();
}

void ProjectView::showMessages() {
    if (!ImGui::BeginTabBar("messages")) return;
    const std::optional<Messages> wanted = std::exchange(wantedMessages_, {});
    const auto beginTab = [&](const std::string& title, Messages which, bool isWrong) {
        ImGui::PushStyleColor(ImGuiCol_Text, isWrong ? ink::error : ink::text);
        const bool isOpen = ImGui::BeginTabItem(
            title.c_str(), nullptr, wanted == which ? ImGuiTabItemFlags_SetSelected : 0);
        ImGui::PopStyleColor();
        return isOpen;
    };
    const Diagnostics& problems = workspace.problems;
    const std::string title = problems.empty() ? "No problems###problems"
                                               : fmt::format("Problems: {}###problems", problems.size());
    if (beginTab(title, Messages::Problems, !problems.empty())) {
        ImGui::BeginChild("problems");
        for (size_t i = 0; i < problems.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            if (row(oneLineOf(problems[i]), false, ink::error)) goTo(problems[i]);
            tip(fmt::format("{}\n{}", problems[i].message, fmt::join(problems[i].notes, "\n")));
            ImGui::PopID();
        }
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    if (beginTab("Console", Messages::Console, false)) {
        const Log::Wishes wishes = log_.show(play_.has_value());
        if (wishes.place) goTo(*wishes.place);
        if (wishes.line && play_) play_->run(*wishes.line);
        ImGui::EndTabItem();
    }
    if (beginTab("Output", Messages::Output, commands_.hasFailed())) {
        if (const std::optional<Diagnostic> place = commands_.showOutput()) goTo(*place);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void ProjectView::showPanels() {
    showBanners();
    inPanel("contents", {em(9.5), 0}, ImGuiChildFlags_ResizeX, [&] { showContents(); });
    ImGui::SameLine(0, 0);
    const bool hasInspector = play_ || level_ || scene_ || strings_;
    const ImVec2 most = ImGui::GetContentRegionAvail() - ImVec2(em(10), em(6));
    inspectorWidth_ = std::min(inspectorWidth_ > 0 ? inspectorWidth_ : em(14.5), std::max(most.x, em(14.5)));
    messagesHeight_ = std::min(messagesHeight_ > 0 ? messagesHeight_ : em(8), std::max(most.y, em(8)));
    ImGui::BeginChild("middle", {hasInspector ? -inspectorWidth_ : 0, 0});
    ImGui::BeginChild("views", {0, -messagesHeight_});
    showMiddle();
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    inPanel("messages", {}, 0, [&] { showMessages(); });
    dragEdge("above messages", false, messagesHeight_, most.y);
    ImGui::EndChild();
    commands_.showDialog();
    if (!hasInspector) return;
    ImGui::SameLine(0, 0);
    inPanel("inspector", {}, 0, [&] { showInspector(); });
    dragEdge("beside inspector", true, inspectorWidth_, most.x);
}

} // namespace clew::editor
