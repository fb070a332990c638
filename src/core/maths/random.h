#pragma once

#include "core/describe/type.h"

#include <array>

namespace clew {

/// Decides the draws of every loaded Random in its thread, for a solver that must try each result.
class Dice {
public:
    /// From 0 to `count - 1`.
    virtual u64 below(u64 count) = 0;

    /// Gives those that were in use.
    static Dice* use(Dice* dice);

protected:
    ~Dice() = default;
};

/// xoshiro128**.
class Random {
public:
    Random() : Random(0) {}
    /// A seed below 2^32 gives the same numbers as it does in mwg.
    explicit Random(u64 seed);

    /// One that asks the Dice. Its state is the one that no seed gives and no other leads to.
    static Random loaded();
    [[nodiscard]] bool isLoaded() const { return (state_[0] | state_[1] | state_[2] | state_[3]) == 0; }

    u32 next();
    /// From 0 up to, but never reaching, 1.
    double number() { return next() / 4294967296.0; }
    double number(double low, double high) { return low + (high - low) * number(); }
    bool chance(double probability);
    /// From 0 to `count - 1`, each as likely as the others; 0 when `count` is.
    u64 below(u64 count);
    /// From `low` to `high`, both included. Refuses an empty range.
    i64 integer(i64 low, i64 high);
    /// A position chosen in proportion to its weight, or nothing if no weight is positive.
    std::optional<size_t> weighted(std::span<const double> weights);

    template <class T> void shuffle(std::span<T> items) {
        for (size_t count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
    }

    bool operator==(const Random&) const = default;
    static const Type& describe();

private:
    std::array<u32, 4> state_{};
};

} // namespace clew
