#pragma once

#include "core/describe/type.h"

namespace clew::rules {

/// Shields in layers: the last to be cast is the first to break.
struct Barrier {
    struct Layer {
        double amount = 0;
        double decayPerTick = 0;
        static const Type& describe();
    };
    std::vector<Layer> layers; ///< Oldest first.

    static Barrier make() { return {}; }
    void add(double amount, std::optional<double> decayPerTick);
    /// Gives the part that it stopped.
    double absorb(double amount);
    void advance(std::optional<double> turns);
    void clear() { layers.clear(); }
    [[nodiscard]] double total() const;
    [[nodiscard]] u32 layerCount() const { return static_cast<u32>(layers.size()); }

    static const Type& describe();
};

} // namespace clew::rules
