#pragma once

#include "core/diagnostic.h"
#include "sim/input/controls.h"
#include "sim/sound/sound.h"

#include <memory>

namespace clew {

struct World;

/// What one tick wants from the world outside. Dropping it changes nothing in the World.
struct Requests {
    struct Rumble {
        u8 player = 0; ///< 0 is every gamepad.
        double strength = 0;
        double seconds = 0;
    };
    /// For the system's speech.
    struct Utterance {
        std::string text;
        std::string language;
    };
    struct Slot {
        enum class Verb : u8 { Save, Load, Erase, Copy, Paste };
        Verb verb = Verb::Save;
        std::string name;
        /// For a save that was asked for before a restore or a restart in the same tick: the World that it is of.
        std::shared_ptr<World> world;
    };

    std::string printed;
    Diagnostics errors;
    Diagnostics warnings;
    std::vector<std::string> notices; ///< For the player to see.
    std::vector<Voice> soundsStarted;
    std::vector<Voice> soundsChanged;
    std::vector<Utterance> speech;
    std::vector<Rumble> rumbles;
    std::vector<Slot> slots;
    std::vector<std::string> achievements;
    std::vector<Any> messages; ///< From a kit to its own service.
    Input input;               ///< For the next tick. Tests press keys this way.
    ActionSet offered = 0;     ///< Those that would have done something in this tick.
    bool isMuffled = false;    ///< A window has had all the input.
    std::optional<Rect> caret; ///< Where text is being typed, in the game's pixels.
    bool storeSettings = false;
    bool storeProfile = false;
    bool date = false;
    bool quit = false;
};

} // namespace clew
