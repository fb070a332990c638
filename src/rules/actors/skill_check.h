#pragma once

#include "core/describe/caller.h"
#include "core/maths/random.h"

namespace clew::rules {

/// Rolls dice that are written as "d20", "2d6+1" or "3". Refuses other text.
i64 rollDice(Caller& caller, const std::string& dice, Random& random);

struct SkillCheck {
    bool success = false;
    double margin = 0;
    i64 roll = 0;

    /// It succeeds when the skill and the roll together reach the difficulty.
    static SkillCheck make(
        Caller& caller, double skill, double difficulty, const std::optional<std::string>& dice, Random& random);
    static const Type& describe();
};

} // namespace clew::rules
