#pragma once

// The battle kit's definitions.

#include "rules/stats/progression.h"
#include "rules/stats/stat_block.h"

namespace clew::rules {

/// The [battle_move] tag. What its numbers mean is the game's business.
struct BattleMove {
    std::string id;
    std::string name;
    std::string description;
    std::string type;
    std::string target;
    double power = 0;
    double cost = 0;
    double accuracy = 1;
    double priority = 0;
    Numbers stages;
    Numbers stats;
    static const Type& describe();
};

struct Species {
    std::string id;
    std::string name;
    std::string description;
    std::string image;
    u32 frame = 0;
    std::vector<std::string> types;
    Numbers stats;
    std::vector<Keyed<u32>> moves;
    double experience = 0;
    Curve curve;
    static const Type& describe();
};

struct Evolution {
    std::string from;
    std::string into;
    u32 level = 0;
    std::optional<std::string> item;
    static const Type& describe();
};

} // namespace clew::rules
