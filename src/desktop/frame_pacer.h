#pragma once

#include "core/base.h"

#include <algorithm>

namespace clew {

/// Says how long to sleep after each frame. Times are in nanoseconds.
///
/// A driver may queue several frames, and make the swap wait only once its queue is full. So with vsync the deadlines
/// come a little faster than the display's frames: the queue fills, and from then on the swap sets the pace. Where
/// vsync is asked for and never comes, the rate is only that little too high.
class FramePacer {
public:
    u64 sleepAfter(u64 now, u64 period, bool waitsForDisplay) {
        const u64 step = waitsForDisplay ? period - period / 32 : period;
        // A deadline follows from the last one, so a late waking is made up for, but a stall is not.
        deadline_ = std::max(deadline_ + step, now - std::min(now, period));
        return deadline_ - std::min(deadline_, now);
    }

private:
    u64 deadline_ = 0;
};

} // namespace clew
