#pragma once // Public.

#include "core/maths/geometry.h"
#include "sim/basics.h"

namespace clew {

/// One thing that reaches a World from outside. docs/formats.md has each as a line of an input file.
struct InputEvent {
    enum class Kind : u8 {
        Down, ///< The action `text`, for player `number`.
        Up,
        Tilt,  ///< The same, to the amount `x`.
        Point, ///< The pointer is at `x`, `y`, in the game's pixels.
        Click, ///< The same, and the action "click" goes down and up.
        Move,  ///< The mouse moved by `x`, `y`.
        Wheel,
        Type,
        Touch, ///< Finger `number` is at `x`, `y`.
        Lift,
        Connect, ///< A gamepad, for player `number`.
        Disconnect,
        Blur, ///< All that is held is let go.
        Key,  ///< The key or button `text` went down while the game was capturing.
        Language,
        Place, ///< Before a game starts: it is to pass over its title screen, and begin at the place `text` if there is
               ///< one.
        Flag,  ///< The flag `text` is set.
        Message, ///< From a service, to the kits and to game.received.
        Console, ///< A line of Luawe, for the editor's kit.
        Saved,   ///< The slot `text` was written.
        Failed,  ///< A save or a load did not work, for the reason `text`.
        Date,    ///< The player's date and time, as `text`.
        // For the rest, `text` holds packed bytes.
        Settings,
        Profile,
        Slots,
        Load,
    };

    Kind kind = Kind::Down;
    std::string text;
    double x = 0;
    double y = 0;
    u8 number = 1;

    bool operator==(const InputEvent&) const = default;
};

/// What the keys that move a caret type. Only widgets see these.
namespace caretKeys {
constexpr char home = 1, left = 2, end = 5, right = 6, erase = 0x7F;
constexpr bool has(char32_t c) { return c == home || c == left || c == end || c == right || c == erase; }
} // namespace caretKeys

/// All that arrives in one tick.
using Input = std::vector<InputEvent>;

// The rest is Clew's own, and no promise.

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
