#include "rules/stats/progression.h"

#include "rules/rule.h"

namespace clew::rules {

u32 Curve::lastLevel() const {
    return thresholds.empty() ? maxLevel : std::min(maxLevel, static_cast<u32>(thresholds.size() + 1));
}

double Curve::experienceFor(u32 level) const {
    if (level < 1 || level > lastLevel()) raise("a level is from 1 to {}, not {}", lastLevel(), level);
    if (level == 1) return 0;
    return bounded(thresholds.empty() ? std::round(base * maths::pow(level - 1, power)) : thresholds[level - 2]);
}

void Curve::check() const {
    double before = 0;
    for (const double threshold : thresholds) {
        if (std::exchange(before, threshold) >= threshold) raise("each threshold must be above the one before");
    }
}

Progression Progression::make(const Curve& curve, std::optional<u32> level) {
    return {curve, curve.experienceFor(level.value_or(1))};
}

u32 Progression::level() const {
    u32 reached = 1;
    for (u32 beyond = curve.lastLevel() + 1; beyond - reached > 1;) {
        const u32 middle = (reached + beyond) / 2;
        (curve.experienceFor(middle) <= experience ? reached : beyond) = middle;
    }
    return reached;
}

u32 Progression::addExperience(double amount) {
    const u32 before = level();
    experience = bounded(experience + notNegative(amount, "experience"));
    return level() - before;
}

std::optional<double> Progression::toNextLevel() const {
    const u32 now = level();
    if (now == curve.lastLevel()) return std::nullopt;
    return curve.experienceFor(now + 1) - experience;
}

double Progression::progress() const {
    const std::optional<double> left = toNextLevel();
    const double done = experience - curve.experienceFor(level());
    return left ? done / (done + *left) : 1;
}

const Type& Curve::describe() {
    static const Type type = plainRecord<Curve>("curve",
        "The experience that a level takes in all: from `thresholds`, or else round(base * (level - 1) ^ power).",
        {
            field("thresholds", &Curve::thresholds, "For level 2, level 3 and so on."),
            field("base", &Curve::base, "For level 2.").range(1),
            field("power", &Curve::power, "How quickly it steepens.").range(1, 16),
            field("maxLevel", &Curve::maxLevel, "The last level.").range(1, 1e6),
        });
    return type;
}

const Type& Progression::describe() {
    using T = Progression;
    static const Type type = ruleObject<T>("Progression", "Experience, and the level that it has reached.",
        {
            field("experience", &T::experience, "In all.").range(0),
            computed<&T::level>("level", "From 1."),
            computed<&T::toNextLevel>("toNextLevel", "The experience still wanted, or nil at the last level."),
            computed<&T::progress>("progress", "From 0 to 1 through this level, for a bar."),
            internal("curve", &T::curve),
        },
        {
            function<&T::make>("new", "curve, level", "At the start of that level, or of the first."),
            function<&T::addExperience>("addExperience", "amount", "Gives the number of levels gained."),
            function<&T::experienceFor>("experienceFor", "level", "What that level takes in all."),
        });
    return type;
}

} // namespace clew::rules
