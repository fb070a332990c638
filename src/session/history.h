#pragma once

#include "session/recording.h"

#include <deque>

namespace clew {

/// Occasional copies of a World. With the inputs, they give any tick of the last minute.
class History {
public:
    static constexpr i64 reach = i64{60} * ticksPerSecond;
    static constexpr u64 budget = u64{64} << 20;

    /// Call it after every tick. The larger the World, the fewer copies it keeps.
    void note(const World& world);
    /// Takes `world` back to `tick`, or as near as it can. False if that is no earlier than it is.
    bool goBack(World& world, i64 tick, const Recording& inputs);
    void forgetFrom(i64 tick);
    /// Makes `world` the one of that tick, which is no earlier than `earliest`, and forgets nothing.
    void show(World& world, i64 tick, const Recording& inputs) const;
    [[nodiscard]] std::optional<i64> earliest() const {
        return copies_.empty() ? std::nullopt : std::optional(copies_.front().world.run.tick);
    }
    [[nodiscard]] u64 bytes() const { return bytes_; }

private:
    struct Copy {
        World world;
        u64 bytes = 0;
    };
    std::deque<Copy> copies_;
    u64 bytes_ = 0;
    i64 nextCopy_ = 0;
};

} // namespace clew
