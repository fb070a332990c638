#pragma once

// The controls that scripts read, and how events change them.

#include "core/maths/geometry.h"
#include "sim/basics.h"
#include "sim/input/events.h"
#include "sim/input/seats.h"

namespace clew {

struct ActionState {
    double held = 0;
    double peak = 0; ///< The most that it was held during this tick, so a tap between two ticks is not lost.
    bool pressed = false;
    bool released = false;
    bool claimed = false; ///< Until it is let go, nothing else sees it.
    static const Type& describe();
};

struct Finger {
    u8 id = 0;
    double x = 0;
    double y = 0;
    static const Type& describe();
};

/// The state of the devices, in the world's units.
struct Controls {
    static constexpr u8 players = 8;
    static constexpr u8 fingerLimit = 10;

    std::vector<ActionState> actions; ///< Every player's first action, then every player's second.
    Vec2 pointer;
    Vec2 motion;
    Vec2 wheel;
    std::string typed;
    std::vector<Finger> fingers;
    u8 gamepads = 0; ///< A bit for each player.
    static const Type& describe();
};

/// The global `input`.
struct InputApi {
    bool typing = false;
    bool capturing = false;
    Seats seats;
    EventSlot joined;
    EventSlot captured;
    EventSlot began;
    EventSlot ended;
    EventSlot typed;
    EventSlot connected;
    EventSlot disconnected;
    static const Type& describe();
};

/// Brings the Run up to date. It runs no script.
void readInput(Tick& tick, const Input& input);
/// Whether the action went down in this tick. If so, nothing else sees that press.
bool claimPress(Tick& tick, std::string_view action);
/// As if player 1 had pressed it and let it go in this tick.
void tapAction(Tick& tick, std::string_view action);
/// Whether any player has it down, even if that was claimed.
bool isHeld(const Tick& tick, std::string_view action);
/// Nothing else sees any action, or the wheel, in this tick.
void muffleInput(Tick& tick);
/// Fires the events for what has arrived.
void announceInput(Tick& tick, const Input& input);
/// From four actions, and never longer than 1.
Vec2 readStick(Tick& tick, std::optional<Name> left, std::optional<Name> right, std::optional<Name> up,
    std::optional<Name> down, std::optional<u8> player);

} // namespace clew
