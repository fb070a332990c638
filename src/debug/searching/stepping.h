#pragma once

// Where a step ends. A step belongs to one task, and passes over the others until that has ended.

#include "debug/searching/breakpoints.h"

namespace clew::debug {

struct Stride {
    enum class Sort : u8 { In, Over, Out };
    Sort sort = Sort::In;
    FrameId from;         ///< With no task, any statement will do.
    bool inStory = false; ///< There, an option or a jump is a call, but stepping over one must not pass over its lines.
};

/// Sees each instruction after the one where the step begins.
class ForwardStep {
public:
    explicit ForwardStep(const Stride& stride)
        : stride_(stride), floor_(stride.from.depth - (stride.sort == Stride::Sort::Out ? 1 : 0)) {}

    bool endsAt(const Tick& tick, FrameId frame, u8 marks);

private:
    Stride stride_;
    u32 floor_; ///< Anything deeper is in a call that is stepped over.
};

/// Sees the instructions before it, in stretches, of which each is earlier than the last.
class BackwardStep {
public:
    explicit BackwardStep(const Stride& stride) : stride_(stride), floor_(stride.from.depth) {}

    void beginStretch(const World& world);
    void reach(Moment now, FrameId frame, u8 marks);
    /// Nothing if the step ends before this stretch.
    std::optional<Moment> endStretch();

private:
    Stride stride_;
    u32 floor_;
    u32 shallowest_ = 0;
    std::vector<std::optional<Moment>> latest_; ///< For each depth, the statement that the task is in there.
    std::optional<Moment> latestOfAll_;         ///< Before the task's first, if it begins in this stretch.
    bool taskHasRun_ = false;
    bool taskIsOlder_ = false;
};

} // namespace clew::debug
