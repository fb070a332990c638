#pragma once

#include "session/recording.h"

#include <chrono>

namespace clew::debug {

/// A whole run, through any reloads: all of its input, and copies of its World that are closer together the later they
/// are. The ticks from one copy to the next are a *segment*.
class Timeline {
public:
    using Seconds = std::chrono::duration<double>;

    struct Copy {
        World world;
        u64 bytes = 0;
        Seconds cost{}; ///< Of running its segment.
        [[nodiscard]] i64 tick() const { return world.run.tick; }
    };
    /// One that is held elsewhere is never thinned out.
    using Segment = std::shared_ptr<const Copy>;

    struct Limits {
        u64 bytes = u64{512} << 20;
        i64 ticksInSegment = 120;
    };
    explicit Timeline(Limits limits) : limits_(limits) {}

    /// Before a tick is played. All that was noted from that tick on is forgotten.
    void note(const World& world, const Input& input);
    /// After it.
    void noteCost(Seconds cost) { copies_.back()->cost += cost; }
    void clear() { *this = Timeline(limits_); }

    [[nodiscard]] bool isEmpty() const { return copies_.empty(); }
    [[nodiscard]] i64 first() const { return copies_.front()->tick(); }
    /// The tick after the last.
    [[nodiscard]] i64 end() const { return end_; }
    [[nodiscard]] Input inputAt(i64 tick) const { return inputs_.inputAt(tick); }
    [[nodiscard]] Segment segmentOf(i64 tick) const { return copies_[positionOf(tick)]; }
    [[nodiscard]] i64 endOf(const Segment& segment) const;
    [[nodiscard]] u64 bytes() const { return bytes_; }

    /// As that tick begins, with its heap as a pass from the start of its segment has it. It is good until the next
    /// call.
    const World& at(i64 tick);

private:
    [[nodiscard]] size_t positionOf(i64 tick) const;
    void forgetFrom(i64 tick);
    void addCopy(const World& world);
    /// Gives the copy that was least worth keeping, if any can go.
    std::shared_ptr<Copy> thin();

    Limits limits_;
    Recording inputs_;
    std::vector<std::shared_ptr<Copy>> copies_;
    u64 bytes_ = 0;
    i64 end_ = 0;
    Seconds copyingCost_{};
    World recalled_;
    Segment recalledFrom_;
};

} // namespace clew::debug
