#pragma once

#include "core/describe/type.h"

namespace clew::rules {

/// Uses that come back as turns pass.
struct Charges {
    u32 max = 0;
    u32 current = 0;
    double regenRate = 0;
    double progress = 0; ///< Turns towards the next charge. None are kept while it is full.

    static Charges make(u32 max, std::optional<double> regenRate);
    bool spend(std::optional<u32> count);
    void restore(std::optional<u32> count);
    /// Gives the charges that came back.
    u32 advance(std::optional<double> turns);

    void check() const;
    static const Type& describe();
};

} // namespace clew::rules
