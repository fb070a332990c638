#pragma once

#include "sim/basics.h"

#include <algorithm>

namespace clew {

/// Turns the time between frames into whole ticks and a share of one. It counts in whole numbers, so no
/// frame rate gains or loses a tick.
class FrameClock {
public:
    /// After a longer stall the game goes on from where it was, rather than race to catch up.
    static constexpr u64 mostTicksAtOnce = 8;

    /// How many ticks are now due.
    int advance(u64 nanoseconds) {
        owed_ += nanoseconds * ticksPerSecond;
        const u64 due = owed_ / oneTick;
        owed_ %= oneTick;
        return static_cast<int>(std::min(due, mostTicksAtOnce));
    }

    /// For `draw`.
    [[nodiscard]] double alpha() const { return static_cast<double>(owed_) / oneTick; }

private:
    static constexpr u64 oneTick = 1'000'000'000;
    u64 owed_ = 0;
};

} // namespace clew
