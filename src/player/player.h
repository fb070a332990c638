#pragma once

#include "player/console.h"
#include "player/devices.h"
#include "player/messages.h"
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
        Path folder;             ///< For screenshots, and the recording of an error.
        /// Gets every tick's requests, for a kit's own messages.
        std::function<void(const Requests&)> service;
    };

    /// Refuses if there can be no window, or the save cannot be loaded.
    Player(const std::shared_ptr<const Game>& game, Options options, Console& console);

    /// Until the window is closed, the game quits or the last tick is reached.
    void play();

    Session session;
    Window window;
    View view;

private:
    Session::Options withDevices(Session::Options options);
    void handle(const SDL_Event& event);
    bool handleOwnKey(const SDL_Event& event);
    void frame();
    void tick();
    void fail(const Diagnostics& errors);
    /// False if the window would look just as it does.
    bool show();
    void takeScreenshot();
    void notify(std::string text);

    Options options_;
    const Manifest& manifest_;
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
