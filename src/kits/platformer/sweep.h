#pragma once

// Moving one upright box through a Terrain. All that lies between two places is looked at, so no speed tunnels.

#include "kits/platformer/terrain.h"

namespace clew::platformer {

/// What stops a box.
struct Passage {
    bool tiles = true;
    bool ledges = true;
    Tags blockedBy;
    u32 self = noOwner;
    double nudge = 0; ///< How far it slips sideways to rise past a corner.
};

/// A box on the move, and what its last move met.
struct Motion {
    Rect box;
    Vec2 velocity;
    bool grounded = false;
    bool onSlope = false;
    bool crushed = false;
    Vec2 normal;          ///< Of the wall, in x, and of the floor or ceiling, in y.
    u32 ground = noOwner; ///< The owner of the block that it stands on.

    static const Type& describe();
};

/// Lets the blocks that have moved carry and push it.
void ride(const Terrain& terrain, const Passage& passage, Motion& motion);
/// Moves it as far as it can go, along slopes too. It leaves the velocity to the caller.
void slide(const Terrain& terrain, const Passage& passage, Motion& motion, Vec2 by);
/// Whether a box could fall by `depth` and meet nothing.
bool isClearBelow(const Terrain& terrain, const Passage& passage, const Rect& box, double depth);

/// One tick of gravity. Gives the distance, from the average velocity, which makes a jump's height exact.
double fall(Motion& motion, double gravity, double maxFall);

/// How far through a tick, from 0 to 1, two moving boxes first overlap. They are given as they end it.
std::optional<double> firstMeeting(const Rect& a, Vec2 aMoved, const Rect& b, Vec2 bMoved);

} // namespace clew::platformer
