#pragma once

#include "player/window.h"

namespace clew {

/// Speaks for players who cannot see the game, and shows captions to those who cannot hear it.
class Narrator {
public:
    Narrator(Window& window, std::function<void(std::string)> notify) : window_(window), notify_(std::move(notify)) {}

    /// After each tick, with its live input.
    void follow(const World& world, const Input& input, const Requests& requests);
    /// One of the engine's own messages.
    void say(const World& world, const std::string& words);

private:
    void speak(const World& world, const Requests::Utterance& utterance);
    void showCaptions(const World& world, const Requests& requests);

    Window& window_;
    std::function<void(std::string)> notify_;
    bool isOn_ = false;
    bool hasFailed_ = false;
    /// The player has acted since it last spoke, and so has heard enough of that.
    bool interrupts_ = false;
    u64 lastSound_ = 0; ///< The World's serial, a tick ago.
};

} // namespace clew
