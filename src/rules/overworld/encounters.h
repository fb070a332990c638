#pragma once

#include "core/describe/caller.h"
#include "core/maths/random.h"

namespace clew::rules {

struct Encounter {
    std::string id;
    double weight = 1;
    u32 level = 1;
    u32 maxLevel = 0;
    std::vector<std::string> times;
    static const Type& describe();
};

struct EncounterTable {
    std::vector<Encounter> entries;
    std::string id;
    double rate = 1;
    static const Type& describe();
};

/// Rolls whether there is one, then which, and then its level.
std::optional<Encounter> rollEncounter(
    const EncounterTable& table, const std::optional<std::string>& time, Random& random);

} // namespace clew::rules
