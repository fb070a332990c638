#pragma once

#include "player/console.h"
#include "player/devices.h"
#include "player/messages.h"
#include "player/service.h"
#include "player/speakers.h"
#include "player/view.h"
#include "player/window.h"
#include "session/frame_clock.h"
#include "session/session.h"

namespace clew {

/// Plays a game in a window.
class Player {
public:
    struct Options {
        Session::Options session;
        std::optional<i64> lastTick;
        bool developing = false; ///< The author's keys work, whatever the manifest says.
        /// Keeps a screenshot, or the log or the recording of an error, and says where the player can find it. It may
        /// refuse.
        std::function<std::string(const std::string& name, std::string_view bytes)> keep;
    };

    /// Refuses if there can be no window, or the save cannot be loaded.
    Player(const std::shared_ptr<const Game>& game, Options options, RunningServices& services, Console& console);

    /// Until the window is closed, the game quits or the last tick is reached.
    void play();
    /// One round of that, which does not wait: the events, the ticks that are due, and a frame. False if that is as it
    /// was.
    bool pump();
    [[nodiscard]] bool isDone() const { return done_; }
    /// While nothing is pumping it, as in a hidden tab, it is silent and has stored all that it can.
    void setAway(bool away);
    /// A browser may take the GL context away, and give another. The game waits meanwhile.
    void setContext(bool present);

    Session session;
    Window window;
    std::optional<View> view;

private:
    Session::Options withDevices(Session::Options options, const Manifest& manifest, bool developing);
    void handle(const SDL_Event& event);
    bool handleOwnKey(const SDL_Event& event);
    bool frame();
    void tick();
    void fail(const Diagnostics& errors);
    /// False if the window would look just as it does.
    bool show();
    void takeScreenshot();
    void notify(std::string text);

    Options options_;
    const Manifest& manifest_;
    RunningServices& services_;
    Console& console_;
    Devices devices_;
    Speakers speakers_;
    Messages messages_;
    DrawList overlay_;
    FrameClock clock_;
    u64 lastFrame_ = 0;
    u64 shown_ = 0; ///< A hash of what is in the window.
    bool focused_ = true;
    bool rewinding_ = false;
    bool done_ = false;
};

} // namespace clew
