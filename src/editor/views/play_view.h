#pragma once

#include "desktop/system_window.h"
#include "editor/views/log.h"
#include "editor/views/world_view.h"
#include "editor/workspace.h"
#include "player/player.h"
#include "tool/live/live.h"

namespace clew::editor {

/// The game, playing in a panel, with its timeline. Its saves, settings and profile are in memory.
class PlayView {
public:
    /// The workspace must have a game. `opening` arrives in its first tick.
    PlayView(Workspace& workspace, SystemWindow& window, Log& log, Input opening);
    PlayView(const PlayView&) = delete;
    PlayView& operator=(const PlayView&) = delete;
    ~PlayView();

    /// Takes what is the game's, of the keyboard and the mouse.
    void handle(const SDL_Event& event);
    /// Goes over to the workspace's game if that has changed, and runs the ticks that are due. False once it has quit.
    bool follow();
    void show();
    /// Gives a place in a script that was clicked.
    std::optional<Diagnostic> inspect() { return inspector_.show(world()); }

    void togglePause();
    /// Pauses, and shows the tick that many later or earlier.
    void step(int ticks);
    void replay();
    void run(const std::string& line);
    [[nodiscard]] bool isPaused() const { return player_->paused; }
    [[nodiscard]] bool hasPointer() const { return isHovered_ && !isPaused(); }

private:
    [[nodiscard]] const World& world() const { return past_ ? *past_ : player_->session.world(); }
    void playIn(const std::shared_ptr<const Game>& game, Session::Options options);
    void goOver(Result<Successor> next);
    void recall(i64 tick);
    /// If an earlier tick is shown, the game goes on from that one.
    void leavePast();
    void showTimeline();

    Workspace& workspace_;
    SystemWindow& window_;
    Log& log_;
    MemoryStore store_;
    Console console_;
    RunningServices services_;
    std::optional<Player> player_;
    std::optional<World> past_;
    Played played_;
    WorldView inspector_;
    u64 generation_;
    bool isHovered_ = false;
};

} // namespace clew::editor
