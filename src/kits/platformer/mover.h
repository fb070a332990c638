#pragma once

#include "kits/platformer/terrain.h"

namespace clew::platformer {

/// A platform or a hazard. Where it is, and whether it is there, follow from its age, so the search can tell.
struct Mover {
    enum class Repeat : u8 { Bounce, Loop, Restart };

    std::vector<Vec2> path;
    double speed = 60;
    Repeat repeats = Repeat::Bounce;
    double pause = 0;
    double on = 0;
    double off = 0;
    double phase = 0;
    bool solid = false;
    bool oneWay = false;
    double fallsAfter = 0;
    double returnsAfter = 0;
    bool sleeps = false;
    bool asleep = false;
    bool present = true;
    EventSlot switched;

    i64 age = 0;   ///< In ticks.
    i64 stood = 0; ///< Ticks since a hero set it falling, from 1.
    Vec2 home;     ///< Where its path begins.
    Vec2 corner;   ///< Of its box in the world, as it was after the last tick.

    struct Moment {
        Vec2 offset; ///< From home.
        bool present = true;
    };
    [[nodiscard]] Moment at(i64 ticks) const;
    /// Of a change of place along its path in one tick: none if that was a jump, as back to the start.
    [[nodiscard]] Vec2 travelled(Vec2 change) const {
        constexpr double rounding = 0.02;
        return change.length() <= speed / ticksPerSecond + rounding ? change : Vec2{};
    }
    /// Seconds until it does the same again, or 0 if it never changes.
    [[nodiscard]] double period() const;
    [[nodiscard]] bool hasFallen(i64 ticksStood) const { return fallsAfter > 0 && ticksStood > toTicks(fallsAfter); }
    [[nodiscard]] bool hasReturned(i64 ticksStood) const {
        return returnsAfter > 0 && ticksStood > toTicks(fallsAfter) + toTicks(returnsAfter);
    }

    static const Type& describe();

private:
    [[nodiscard]] double length() const;
    [[nodiscard]] Vec2 along(double distance) const;
    [[nodiscard]] double lap() const;
};

const Type& describe(Mover::Repeat);

void declareMover(Api& api);
/// Takes it one tick on, and gives how far it carries what it touches.
Vec2 advanceMover(const Play& play, Thing& thing, Mover& mover);

} // namespace clew::platformer
