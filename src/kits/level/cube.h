#pragma once

#include "core/maths/geometry.h"
#include "sim/basics.h"

namespace clew::level {

/// The player's own part.
struct Cube {
    enum class Fate : u8 { Alive, Hurting, Sunk, Struck };

    double speed = 6;
    bool god = false;
    Fate fate = Fate::Alive;
    Vec2 heading; ///< Where its eyes look.
    EventSlot hurt;

    static const Type& describe();
};

const Type& describe(Cube::Fate);

/// It is the first thing of every Play, so `player` can be a constant.
constexpr Id<Thing> cubeId{{0, 1}};

/// The middle of the thing named "start". Without one, it makes a floor of that name at `otherwise`.
Vec2 findOrMakeStart(Tick& tick, Vec2 otherwise);
void resetCube(Tick& tick, Vec2 at);
void moveCube(Tick& tick);
/// Coins, goals, and whatever hurts.
void meetThings(Tick& tick);

} // namespace clew::level
