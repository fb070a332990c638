#pragma once

// How far things have moved in this tick, so that a fast one meets what it passes. Whatever applies a velocity or a
// tween notes it here. Nothing else does, so a thing that is placed has no way behind it. None of this outlasts the
// tick.

#include "core/memory/scratch.h"
#include "sim/things/thing.h"

namespace clew {

struct Play;

/// Before anything moves. Travels are noted only if some thing listens for touches, or after `wantTravels`.
void beginTravels(const Play& play);
/// After the scripts have run, which may have begun to listen. It undoes `wantTravels`.
void reconsiderTravels(const Play& play);
void wantTravels();
bool areTravelsWanted();
/// It has just moved, and `from` is the x and y that it had.
void noteTravel(const Play& play, Id<Thing> id, const Thing& thing, Vec2 from);
/// Its way so far is not to be joined to the next, which may go in another direction.
void forgetTravel(Id<Thing> id);
/// A quick test, for a thing whose kind does not move itself. Without it `travelOf` goes by the thing's velocity.
inline bool needsNoting(const Thing& thing, Vec2 step) {
    if (!thing.children.isNil()) return true;
    if (!thing.collides) return false;
    const double width = std::min(thing.w, thing.h) * std::min(std::fabs(thing.scaleX), std::fabs(thing.scaleY));
    return thing.parented || !thing.hit.isNil() || step.dot(step) > width * width;
}
inline void noteTweenTravel(const Play& play, Id<Thing> id, const Thing& thing, Vec2 from) {
    if (needsNoting(thing, Vec2{thing.x, thing.y} - from)) noteTravel(play, id, thing, from);
}
/// In its layer's units, with that of its parents. Nothing counts of one that has been placed since it moved.
Vec2 travelOf(const Tick& tick, Id<Thing> id);

struct Traveller {
    Id<Thing> id;
    Shape shape; ///< Where it has ended.
    Vec2 moved;
    Rect reach; ///< Its bounds; for a fast one, those of its whole way.
};
/// Those that collide and have moved further than they are wide, by their slots. No other two can pass through each
/// other.
ScratchList<Traveller> fastThings(Tick& tick);

/// The share of the tick after which two shapes that have moved to where they are began to overlap, if they did. Two
/// that overlapped from the start count only if they were closing.
std::optional<double> meetingOnTheWay(Shape one, Vec2 oneMoved, const Shape& other, Vec2 otherMoved);

} // namespace clew
