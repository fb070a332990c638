#include "rules/actors/charges.h"

#include "rules/rule.h"

namespace clew::rules {

Charges Charges::make(u32 max, std::optional<double> regenRate) {
    return {max, max, notNegative(regenRate.value_or(0), "regenRate")};
}

bool Charges::spend(std::optional<u32> count) {
    if (count.value_or(1) > current) return false;
    current -= count.value_or(1);
    return true;
}

void Charges::restore(std::optional<u32> count) {
    current += std::min(count.value_or(max), max - current);
    if (current == max) progress = 0;
}

u32 Charges::advance(std::optional<double> turns) {
    const double passed = notNegative(turns.value_or(1), "turns");
    if (regenRate == 0) return 0;
    progress += passed;
    const auto gained = static_cast<u32>(maths::min(std::floor(progress / regenRate), max - current));
    progress = maths::clamp(progress - gained * regenRate, 0, regenRate);
    restore(gained);
    return gained;
}

void Charges::check() const {
    if (current > max) raise("there are more charges than there can be");
}

const Type& Charges::describe() {
    using T = Charges;
    static const Type type = ruleObject<T>("Charges", "Uses that come back as turns pass, as a wand's do.",
        {
            field("current", &T::current, "How many are left.").with(ReadOnly),
            field("max", &T::max, "How many it holds.").with(ReadOnly),
            field("regenRate", &T::regenRate, "The turns that each takes to come back. At 0 none does.").range(0),
            field("progress", &T::progress, "Turns towards the next. It stays 0 while full.").with(ReadOnly).range(0),
        },
        {
            function<&T::make>("new", "max, regenRate", "It starts full."),
            function<&T::spend>("spend", "count", "Takes that many, or 1. False, and none taken, if it has too few."),
            function<&T::restore>("restore", "count", "Gives back that many, or all."),
            function<&T::advance>("advance", "turns", "Lets that many pass, or 1, and gives the charges gained."),
        });
    return type;
}

} // namespace clew::rules
