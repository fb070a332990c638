#pragma once

#include "content/controls.h"
#include "sim/progress/document.h"

namespace clew {

/// The global `settings`: the player's choices, which are stored beside the saves.
struct Settings {
    std::string language; ///< Empty for the game's own.
    std::string theme;
    bool fullscreen = false;
    u32 windowWidth = 0; ///< 0 is the game's own size.
    u32 windowHeight = 0;
    double volume = 1;
    double musicVolume = 1;
    double soundVolume = 1;
    double soundLatency = 0;
    double textSpeed = 40;
    double textSize = 1;
    bool voices = true;
    bool subtitles = true;
    bool captions = false;
    bool selfVoicing = false;
    bool reducedMotion = false;
    bool showFrameRate = false;
    std::vector<Action> bindings; ///< Only those that the player has changed.
    Document extras;

    [[nodiscard]] const std::vector<Control>& keysOf(const Action& action) const;
    static const Type& describe();
};

} // namespace clew
