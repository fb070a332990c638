#pragma once

// Lays rooms out on a grid, along a path from the top row to the bottom one.

#include "core/maths/geometry.h"
#include "sim/things/thing.h"

namespace clew::platformer {

struct Blueprint {
    std::string seed;
    i32 columns = 4;
    i32 rows = 4;
    double difficulty = 10;
    double sideRooms = 0.6;
    static const Type& describe();
};

struct PlacedRoom {
    std::string id;
    i32 column = 0;
    i32 row = 0;
    bool mirrored = false;
    static const Type& describe();
};

struct Spawn {
    std::string kind;
    double x = 0;
    double y = 0;
    u32 room = 0;
    static const Type& describe();
};

struct Plan {
    std::vector<PlacedRoom> rooms;
    u32 pathLength = 0;
    std::vector<Spawn> spawns;
    static const Type& describe();
};

Plan generateLevel(Tick& tick, Id<Thing> layer, const Blueprint& blueprint);

} // namespace clew::platformer
