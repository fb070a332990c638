#pragma once

// Every passable cell of what these make can be reached from every other, with no diagonal step.

#include "rules/dungeon/level.h"

namespace clew::rules {

struct DungeonOptions {
    i32 width = 64;
    i32 height = 40;
    GridShape shape = GridShape::Square;
    u32 rooms = 14;
    i32 minRoom = 4;
    i32 maxRoom = 10;
    u32 tries = 6;
    i32 margin = 2;
    u32 extraLinks = 3;
    double doors = 0;
    std::string wall = "wall";
    std::string floor = "floor";
    std::string door = "door";

    void check() const;
    static const Type& describe();
};

struct CaveOptions {
    i32 width = 64;
    i32 height = 40;
    GridShape shape = GridShape::Square;
    double walls = 0.45;
    u32 rounds = 4;
    std::string wall = "wall";
    std::string floor = "floor";
    static const Type& describe();
};

Level generateDungeon(Caller& caller, const DungeonOptions& options, Random& random);
Level generateCave(Caller& caller, const CaveOptions& options, Random& random);
/// Digs from the first passable cell to each of the others, through as little rock as it can. Gives the cells dug.
u32 connectLevel(Caller& caller, Level& level, const std::optional<std::string>& terrain);

} // namespace clew::rules
