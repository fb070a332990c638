#pragma once

// What units and the ground are made of. Most attributes have the names that mwg gives them.

#include "core/describe/keyed.h"

namespace clew::rules {

struct TerrainType {
    std::string id;
    std::string name;
    std::string code;
    std::string aliasOf;
    std::string movesAs;
    std::string image;
    u32 frame = 0;
    double cost = 1;
    bool passable = true;
    bool transparent = true;
    double defense = 0;
    double heals = 0;
    bool givesIncome = false;
    bool keep = false;
    bool castle = false;
    static const Type& describe();
};

struct MoveType {
    std::string id;
    std::string name;
    Numbers costs;
    Numbers defense;
    Numbers resistance;
    void check() const;
    static const Type& describe();
};

struct Attack {
    std::string name;
    std::string description;
    std::string type;
    std::string range;
    u32 reach = 1;
    double damage = 0;
    u32 number = 1;
    std::string icon;
    std::vector<std::string> sound;
    std::vector<std::string> specials;
    static const Type& describe();
};

struct UnitType {
    std::string id;
    std::string name;
    std::string description;
    std::string image;
    u32 frame = 0;
    double hitpoints = 1;
    double movement = 0;
    std::string moveType;
    std::optional<u32> vision;
    double experience = 0;
    u32 level = 1;
    double cost = 0;
    std::optional<u32> upkeep;
    std::vector<std::string> advancesTo;
    std::string alignment;
    std::string race;
    std::string usage;
    bool zoc = true;
    bool skirmisher = false;
    Numbers stats;
    std::vector<Attack> attacks;

    [[nodiscard]] i32 sight() const;
    /// Infinite where it cannot go.
    [[nodiscard]] double costOn(Caller& caller, const TerrainType& terrain) const;
    [[nodiscard]] double defenseOn(Caller& caller, const TerrainType& terrain) const;
    static const Type& describe();
};

} // namespace clew::rules
