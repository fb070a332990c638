#pragma once

#include "rules/dungeon/pathfinder.h"

namespace clew::rules {

enum class Mood : u8 { Wander, Hunt, Flee };
const Type& describe(Mood);

struct MonsterOptions {
    double sight = 6;
    double health = 1;
    double fleeAt = 0;
    Pathfinder::Blocked blocked;
    static const Type& describe();
};

struct Decision {
    Mood mood = Mood::Wander;
    i32 x = 0;
    i32 y = 0;
    bool attacks = false;
    static const Type& describe();
};

Decision decideMonster(
    Caller& caller, const Pathfinder& paths, Cell monster, Cell target, const MonsterOptions& options, Random& random);

} // namespace clew::rules
