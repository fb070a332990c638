#pragma once

// The outlines of what maps make solid: what bodies slide along, and what casts shadows.

#include "core/maths/shape.h"
#include "sim/basics.h"

namespace clew {

struct World;

/// One edge of something solid, which is on its right as the screen shows it.
struct Wall {
    Vec2 from;
    Vec2 to;

    /// Of length 1, and away from the solid side.
    [[nodiscard]] Vec2 normal() const { return (from - to).turned().unit(); }
    [[nodiscard]] Rect bounds() const { return Rect{from.x, from.y, 0, 0}.spanning({to.x, to.y, 0, 0}); }
    bool operator==(const Wall&) const = default;
};

/// Those of a shape that is no circle.
std::array<Wall, 4> wallsOf(const Shape& box);

/// Every map that is in the world, in the order of making, whether or not it is visible.
std::vector<Id<Thing>> mapsInWorld(Tick& tick);

/// Adds the walls of those maps that meet `area`, and some beyond it, in the world's units. Where solid things adjoin
/// there is no wall, and walls in one line are joined. With `overLow`, low layers are left out.
void findWalls(Tick& tick, const Rect& area, bool overLow, std::vector<Wall>& walls);
/// The same for one map as it is drawn, without its low layers.
void findTallWalls(const World& world, const Thing& map, const Rect& area, std::vector<Wall>& walls);

/// It changes whenever any wall may have.
u64 fingerprintOfWalls(Tick& tick);

} // namespace clew
