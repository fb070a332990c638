#pragma once

#include "desktop/system_window.h"
#include "editor/views/script_pane.h"
#include "editor/views/stack_view.h"
#include "editor/views/things_view.h"
#include "editor/workspace.h"
#include "player/player.h"
#include "tool/live/live.h"

namespace clew::editor {

/// The game, playing in a panel under the debugger, with its timeline. Its saves, settings and profile are in memory.
/// play_view.cpp runs it, and play_controls.cpp has its buttons, keys and menu.
class PlayView {
public:
    /// The workspace must have a game. `opening` arrives in its first tick.
    PlayView(Workspace& workspace, SystemWindow& window, Log& log, Input opening);
    PlayView(const PlayView&) = delete;
    PlayView& operator=(const PlayView&) = delete;
    ~PlayView();

    Debugging debugging;

    /// Takes what is the game's, of the keyboard and the mouse.
    void handle(const SDL_Event& event);
    /// Goes over to the workspace's game if that has changed, and runs the ticks that are due. False once it has quit.
    bool follow();
    void show();
    /// Gives a place in a script that was clicked.
    std::optional<Diagnostic> inspect();
    ScriptPane::Marks marksIn(const std::string& path);

    void takeKeys();
    /// Its items are greyed while there is no `view`.
    static void showMenu(PlayView* view);
    /// A line of the console.
    void run(const std::string& line);
    [[nodiscard]] bool hasPointer() const { return isHovered_ && debugging.debugger.isPlaying(); }
    /// Where a new stop is, once, if the script pane should go there.
    std::optional<Diagnostic> takeStop();

private:
    struct Control;
    enum class Tab : u8 { Things, Debugger };

    static std::span<const Control> controls();
    [[nodiscard]] const World& world() const;
    void playIn(const std::shared_ptr<const Game>& game, Session::Options options);
    void goOver(Result<Successor> next);
    [[nodiscard]] bool hasEditsWaiting() const { return generation_ != workspace_.generation && workspace_.game; }
    void takeEdits();
    void print(std::string_view text, ImU32 color);
    void replay();
    void togglePause();
    void branch();
    void stepTick(int way);
    void showControls();
    void showTimeline();
    /// Over the picture, from its corner.
    void showPastChoices(ImVec2 corner);

    Workspace& workspace_;
    SystemWindow& window_;
    Log& log_;
    MemoryStore store_;
    Console console_;
    RunningServices services_;
    std::optional<Player> player_;
    Played played_;
    ThingsView things_{debugging, log_};
    StackView stack_{debugging, log_};
    std::optional<Tab> wantedTab_;
    u64 generation_;
    bool wantsEdits_ = false; ///< Not at once, since the picture of this frame is the old player's.
    bool wantsOneTick_ = false;
    bool isHovered_ = false;
};

} // namespace clew::editor
