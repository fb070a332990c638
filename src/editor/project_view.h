#pragma once

#include "editor/views/commands_view.h"
#include "editor/views/level_view.h"
#include "editor/views/play_view.h"
#include "editor/views/scene_view.h"
#include "editor/views/script_pane.h"
#include "editor/views/strings_view.h"

namespace clew::editor {

/// All that the editor shows of one game. project_view.cpp has what it does, and panels.cpp how it is laid out.
class ProjectView {
public:
    ProjectView(const Tool& tool, const Path& folder, SystemWindow& window);

    Workspace workspace;

    void handle(const SDL_Event& event);
    /// Call it first in each frame.
    void follow();
    /// The menus after File.
    void showMenus();
    void showPanels();
    void takeKeys();

    /// False if something is still unsaved, which it then says.
    bool save();
    /// A new level, whose script is a copy of that lesson.
    void tryLesson(const Path& lesson);
    void addScript();
    [[nodiscard]] bool hasLevels() const { return workspace.shown && workspace.shown->content.manifest.kit == "level"; }
    [[nodiscard]] bool isAnimated() const {
        return (play_ && !play_->debugging.isStopped()) || (strings_ && strings_->isAnimated());
    }
    [[nodiscard]] bool hasPointer() const { return !play_ || !play_->hasPointer(); }
    std::string title();

private:
    enum class Messages : u8 { Problems, Console, Output };

    void import();
    void closeViews() {
        level_.reset();
        scene_.reset();
        strings_.reset();
    }
    void openLevel(size_t index) {
        closeViews();
        level_.emplace(workspace, index).follow();
    }
    void openFile(const std::string& path);
    void goTo(const Diagnostic& place);
    /// The same, but the keyboard stays where it is.
    void reveal(const Diagnostic& place);
    void addLevel(const std::string& stem, std::string_view run);
    std::string addScriptFile(const std::string& stem, const std::string& text, std::string_view run);
    void undo(bool isRedo);
    void togglePlay();
    void showPlayMenu();

    void showBanners();
    void showContents();
    void showMiddle();
    void showInspector();
    void showMessages();

    SystemWindow& window_;
    Watch watch_;
    Log log_;
    FindBar find_;
    CommandsView commands_{workspace};
    std::shared_ptr<const adventure::Definitions> definitions_; ///< The last that could be made.
    bool areDefinitionsCurrent_ = false;
    std::optional<LevelView> level_;
    std::optional<SceneView> scene_;
    std::optional<StringsView> strings_;
    std::optional<ScriptPane> script_;
    std::optional<PlayView> play_;
    std::string notice_;
    std::optional<Messages> wantedMessages_;
    float messagesHeight_ = 0; ///< These two are 0 until they are first shown.
    float inspectorWidth_ = 0;
    u64 seenRevision_ = 0;
    double editedAt_ = 0;
};

} // namespace clew::editor
