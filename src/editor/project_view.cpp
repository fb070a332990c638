#include "editor/project_view.h"

#include "core/strings.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

/// The game is made again once the typing has paused for this long.
constexpr double secondsToSettle = 0.3;

} // namespace

ProjectView::ProjectView(const Tool& tool, const Path& folder, SystemWindow& window)
    : workspace(tool, folder), window_(window), watch_(folder, false) {
    if (const std::vector<std::string> unsaved = workspace.documents.unsaved(); !unsaved.empty())
        notice_ = fmt::format(
            "What was left unsaved in {} has been brought back. Undo takes it away.", fmt::join(unsaved, ", "));
    import();
    if (hasLevels() && !LevelModel::levelsIn(workspace).empty())
        openLevel(0);
    else if (definitions_)
        scene_.emplace(workspace, definitions_->setup.scene.name);
    else
        openFile(workspace.shown && !workspace.shown->content.manifest.main.name.empty()
                     ? workspace.shown->content.manifest.main.name
                     : "game.mwl");
}

std::string ProjectView::title() {
    const std::string name = workspace.shown ? workspace.shown->content.manifest.title : workspace.folder.string();
    const std::string command = commands_.running().empty() ? "" : fmt::format(" ({})", commands_.running());
    const std::optional<Diagnostic> place = play_ ? play_->debugging.place() : std::nullopt;
    const std::string doing = !play_  ? ""
                              : place ? fmt::format("paused at {}:{} in ", place->file, place->line)
                              : play_->debugging.isStopped() ? "paused in "
                                                             : "playing in ";
    return fmt::format("{}{}{} - {}Clew", workspace.documents.unsaved().empty() ? "" : "* ", name, command, doing);
}

void ProjectView::import() {
    workspace.import();
    if (workspace.shown) useFontsOf(workspace.shown->content);
    const std::shared_ptr<const adventure::Definitions> definitions = definitionsOf(workspace.game);
    areDefinitionsCurrent_ = definitions != nullptr;
    if (definitions) definitions_ = definitions;
    if (!workspace.problems.empty() && !play_) wantedMessages_ = Messages::Problems;
    if (std::optional<std::string> why = errorOf([&] { workspace.documents.keepUnsaved(); }))
        notice_ = "No spare copy of the unsaved work could be written: " + *why;
}

void ProjectView::handle(const SDL_Event& event) {
    if (play_) play_->handle(event);
}

void ProjectView::follow() {
    Documents& documents = workspace.documents;
    if (watch_.hasChanged()) documents.readOutsideChanges();
    if (std::exchange(seenRevision_, documents.revision()) != documents.revision()) editedAt_ = ImGui::GetTime();
    // A click must find the views as the text now is, and a drag must not have them changed under it.
    const bool isTyping = ImGui::GetIO().WantTextInput && ImGui::GetTime() < editedAt_ + secondsToSettle;
    if (workspace.needsImport() && (ImGui::IsMouseClicked(0) || (!isTyping && !ImGui::IsMouseDown(0)))) import();
    if (ImGui::IsMouseClicked(0)) documents.endRun();

    if (level_ && !level_->follow()) {
        level_.reset();
        if (const size_t count = LevelModel::levelsIn(workspace).size(); count > 0 && workspace.isShownCurrent)
            openLevel(count - 1);
    }
    if (scene_ && !scene_->follow(definitions_, areDefinitionsCurrent_)) scene_.reset();
    if (play_ && !play_->follow()) play_.reset();
    if (const std::optional<Diagnostic> stop = play_ ? play_->takeStop() : std::nullopt) reveal(*stop);
    if (commands_.follow()) wantedMessages_ = Messages::Output;
}

bool ProjectView::save() {
    notice_ = errorOf([&] { workspace.documents.save(); }).value_or("");
    return notice_.empty();
}

void ProjectView::openFile(const std::string& path) {
    if (!script_ || script_->path != path) script_.emplace(workspace, find_, path);
}

void ProjectView::goTo(const Diagnostic& place) {
    if (place.file.empty() || !workspace.documents.exists(place.file)) return;
    openFile(place.file);
    script_->goToLine(place.line, place.column);
}

void ProjectView::reveal(const Diagnostic& place) {
    if (place.file.empty() || !workspace.documents.exists(place.file)) return;
    openFile(place.file);
    script_->reveal(place.line);
}

void ProjectView::addLevel(const std::string& stem, std::string_view run) {
    workspace.documents.endRun();
    const std::string id = LevelModel::addLevel(workspace, stem, run);
    import();
    const std::vector<const Tag*> levels = LevelModel::levelsIn(workspace);
    const auto added = std::ranges::find_if(levels, [&](const Tag* level) { return (*level)["id"] == id; });
    if (added != levels.end()) {
        play_.reset();
        openLevel(added - levels.begin());
    }
}

/// If a level is open, it is one of that level's.
std::string ProjectView::addScriptFile(const std::string& stem, const std::string& text, std::string_view run) {
    const std::optional<Address> level = level_ ? level_->address() : std::nullopt;
    const std::string_view folder = level ? "levels/" : "";
    std::string path = fmt::format("{}{}.luau", folder, stem);
    for (int i = 2; workspace.documents.exists(path); ++i) path = fmt::format("{}{}{}.luau", folder, stem, i);
    workspace.documents.edit(path, text, run);
    if (const WrittenTag* tag = level ? workspace.find(*level) : nullptr)
        workspace.set(
            *level, "scripts", tag->find("scripts") ? fmt::format("{}, {}", (*tag)["scripts"], path) : path, run);
    openFile(path);
    return path;
}

void ProjectView::addScript() {
    const WrittenTag* level = level_ && level_->address() ? workspace.find(*level_->address()) : nullptr;
    const std::string id = level ? (*level)["id"] : "";
    const std::string text = level ? "-- This runs each time that the level starts.\n"
                                   : "-- Another script can require this one.\n";
    workspace.documents.endRun();
    addScriptFile(isPlainName(id) ? id : "script", text, "script");
    script_->goToOffset(text.size());
}

void ProjectView::tryLesson(const Path& lesson) {
    notice_ = errorOf([&] {
        const std::string text = readFile(lesson);
        addLevel(lesson.stem().string(), "lesson");
        addScriptFile(lesson.stem().string(), text, "lesson");
    }).value_or("");
}

void ProjectView::undo(bool isRedo) {
    const std::optional<Documents::Spot> spot = isRedo ? workspace.documents.redo() : workspace.documents.undo();
    if (spot && script_ && script_->path == spot->path && ImGui::GetIO().WantTextInput)
        script_->goToOffset(spot->offset);
    else
        leaveText();
}

void ProjectView::togglePlay() {
    leaveText();
    if (play_) return play_.reset();
    if (workspace.needsImport()) import();
    if (!workspace.game) return goTo(workspace.problems[0]);

    Input opening;
    if (scene_ || level_) opening.push_back({InputEvent::Kind::Place, scene_ ? scene_->name() : ""});
    const std::vector<const Tag*> levels = LevelModel::levelsIn(workspace);
    if (level_ && level_->index() > 0 && level_->index() < levels.size())
        opening.push_back(
            {InputEvent::Kind::Console, fmt::format("do level.go([==[{}]==]) end", (*levels[level_->index()])["id"])});
    notice_ = errorOf([&] { play_.emplace(workspace, window_, log_, opening); }).value_or("");
    wantedMessages_ = Messages::Console;
}

void ProjectView::takeKeys() {
    constexpr ImGuiKeyChord control = ImGuiMod_Ctrl;
    if (pressed(control | ImGuiKey_S)) save();
    if (pressed(control | ImGuiKey_Z, true)) undo(false);
    if (pressed(control | ImGuiKey_Y, true) || pressed(control | ImGuiMod_Shift | ImGuiKey_Z, true)) undo(true);
    if (pressed(control | ImGuiKey_L) && hasLevels() && workspace.isShownCurrent) addLevel("level", "level");
    if (pressed(control | ImGuiKey_J)) addScript();
    if (script_ && pressed(control | ImGuiKey_F)) script_->find(false);
    if (script_ && pressed(control | ImGuiKey_H)) script_->find(true);
    // While a game has the keyboard, F3 is its meter.
    if (script_ && (!play_ || !keysAreFree())) {
        if (pressed(ImGuiKey_F3, true)) find_.step(false);
        if (pressed(ImGuiMod_Shift | ImGuiKey_F3, true)) find_.step(true);
    }
    commands_.takeKeys();
    // While a game has the keyboard, F9 is its quickload.
    if (script_ && script_->hasKeyboard() && pressed(ImGuiKey_F9)) script_->toggleBreakpoint();
    if (pressed(play_ ? ImGuiMod_Shift | ImGuiKey_F5 : ImGuiKey_F5)) return togglePlay();
    if (!play_) return;
    play_->takeKeys();
    if (pressed(control | ImGuiKey_K)) {
        wantedMessages_ = Messages::Console;
        log_.takeKeyboard();
    }
}

void ProjectView::showPlayMenu() {
    if (!ImGui::BeginMenu("Play")) return;
    if (ImGui::MenuItem(play_ ? "Stop" : "Play", play_ ? "Shift+F5" : "F5")) togglePlay();
    ImGui::Separator();
    PlayView::showMenu(play_ ? &*play_ : nullptr);
    ImGui::Separator();
    if (ImGui::MenuItem("Set or remove a breakpoint", "F9", false, script_ && script_->takesBreakpoints()))
        script_->toggleBreakpoint();
    if (ImGui::MenuItem("Remove all breakpoints")) workspace.breakpoints.clear();
    ImGui::MenuItem("Stop on errors", nullptr, &workspace.breakpoints.stopsOnErrors);
    ImGui::EndMenu();
}

void ProjectView::showMenus() {
    const Documents& documents = workspace.documents;
    const bool edits = !play_ && workspace.isShownCurrent;
    if (ImGui::BeginMenu("Edit")) {
        if (ImGui::MenuItem("Undo", "Ctrl+Z", false, documents.canUndo())) undo(false);
        if (ImGui::MenuItem("Redo", "Ctrl+Y", false, documents.canRedo())) undo(true);
        ImGui::Separator();
        if (ImGui::MenuItem("Find", "Ctrl+F", false, script_.has_value())) script_->find(false);
        if (ImGui::MenuItem("Replace", "Ctrl+H", false, script_.has_value())) script_->find(true);
        ImGui::Separator();
        const bool hasThings = edits && level_ && level_->hasSelection();
        if (ImGui::MenuItem("Duplicate", "Ctrl+D", false, hasThings)) level_->duplicate();
        if (ImGui::MenuItem("Delete", "Del", false, hasThings || (scene_ && !play_)))
            level_ ? level_->remove() : scene_->remove();
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Level", hasLevels())) {
        const bool isOpen = edits && level_ && level_->address();
        if (ImGui::MenuItem("New level", "Ctrl+L", false, workspace.isShownCurrent)) addLevel("level", "level");
        if (ImGui::MenuItem("Add a script", "Ctrl+J", false, isOpen)) addScript();
        if (ImGui::MenuItem("Settings", nullptr, false, isOpen)) level_->selectLevel();
        if (ImGui::MenuItem("Camera", nullptr, false, isOpen)) level_->selectCamera();
        ImGui::Separator();
        if (ImGui::MenuItem("Delete this level", nullptr, false, isOpen)) workspace.remove(*level_->address(), {});
        ImGui::EndMenu();
    }
    showPlayMenu();
    commands_.showMenu();
    ImGui::SameLine((ImGui::GetWindowWidth() - em(6)) / 2);
    if (toggle(play_ ? "  Stop  (Shift+F5)  " : "  Play  (F5)  ", true)) togglePlay();
}

} // namespace clew::editor
