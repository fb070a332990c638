#pragma once

#include "core/memory/scratch.h"
#include "sim/moving/sweep.h"
#include "sim/things/thing.h"

namespace clew {

/// What is in a thing's way. No tags stand for no things here.
struct Blockers {
    Tags stopping;
    Tags pushed;
    bool flies = false;
    Id<Thing> self;    ///< Neither it nor what is inside it is in its way.
    Id<Thing> ignored; ///< Nor is this.
    Tags fellows;      ///< Nor are the character bodies with these tags.
};

/// The tags that a script gave, or else "solid".
Tags stoppingTags(Tick& tick, std::optional<Tags> given);
/// All that meet `area`, and some others.
ScratchList<Obstacle> obstaclesIn(Tick& tick, const Rect& area, const Blockers& blockers);
bool isClear(const Shape& shape, Vec2 motion, std::span<const Obstacle> obstacles);
bool isClear(Tick& tick, const Shape& shape, Vec2 motion, const Blockers& blockers);

struct Bump {
    Id<Thing> other; ///< Nobody for a map.
    Vec2 normal;
};
/// Moves `blockers.self` by up to `motion`, in the world's units, and pushes what it may. First it leaves whatever it
/// overlaps. It runs no script.
ScratchList<Bump> slide(Tick& tick, Vec2 motion, const Blockers& blockers);

/// Thing::describe says what this does.
std::optional<Vec2> slideThing(Tick& tick, Id<Thing> id, Vec2 offset, std::optional<Tags> blockedBy);

} // namespace clew
