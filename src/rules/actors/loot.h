#pragma once

#include "rules/actors/item.h"

namespace clew::rules {

struct Loot {
    std::string item;
    double weight = 1;
    double chance = 1;
    u32 quantity = 1;
    u32 maxQuantity = 0;
    double minLevel = 0;
    std::optional<double> maxLevel;
    static const Type& describe();
};

struct LootTable {
    std::vector<Loot> entries;
    std::string id;
    double chance = 1;
    u32 rolls = 1;
    static const Type& describe();
};

/// Each roll asks whether anything drops, and then which entry. With no level, every entry may.
std::vector<Held<Item>> rollLoot(Caller& caller, const LootTable& table, std::optional<double> level, Random& random);

} // namespace clew::rules
