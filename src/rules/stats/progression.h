#pragma once

#include "core/describe/type.h"

namespace clew::rules {

/// The experience that each level takes in all.
struct Curve {
    std::vector<double> thresholds;
    double base = 100;
    double power = 2;
    u32 maxLevel = 100;

    [[nodiscard]] u32 lastLevel() const;
    [[nodiscard]] double experienceFor(u32 level) const;
    void check() const;
    static const Type& describe();
};

/// Experience. The level is worked out from it, so the two cannot disagree.
struct Progression {
    Curve curve;
    double experience = 0;

    static Progression make(const Curve& curve, std::optional<u32> level);
    [[nodiscard]] u32 level() const;
    /// Gives the levels gained.
    u32 addExperience(double amount);
    [[nodiscard]] double experienceFor(u32 wanted) const { return curve.experienceFor(wanted); }
    [[nodiscard]] std::optional<double> toNextLevel() const;
    [[nodiscard]] double progress() const;

    static const Type& describe();
};

} // namespace clew::rules
