#pragma once

// Things::describe says what each of these does.

#include "core/memory/scratch.h"
#include "sim/things/thing.h"

namespace clew {

struct RayHit {
    Id<Thing> thing;
    double x = 0;
    double y = 0;
    double normalX = 0;
    double normalY = 0;
    static const Type& describe();
};

using ThingList = ScratchList<Id<Thing>>;

bool containsPoint(Tick& tick, const Thing& thing, Vec2 point);
std::optional<Id<Thing>> findThing(Tick& tick, Name name);
ThingList allThings(Tick& tick, Tags tags);
u32 countThings(Tick& tick, Tags tags);
ThingList thingsAt(Tick& tick, Vec2 point, Tags tags);
std::optional<Id<Thing>> pointedThing(Tick& tick, Tags tags);
ThingList thingsInCircle(Tick& tick, Vec2 centre, double radius, Tags tags);
ThingList thingsInRect(Tick& tick, double x, double y, double w, double h, Tags tags);
ThingList thingsOverlapping(Tick& tick, Id<Thing> id, Tags tags);
std::optional<Id<Thing>> nearestThing(Tick& tick, Vec2 point, Tags tags, std::optional<double> range);
std::optional<RayHit> castRay(Tick& tick, Vec2 from, Vec2 to, Tags tags);

} // namespace clew
