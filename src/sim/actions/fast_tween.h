#pragma once

#include "core/maths/easing.h"
#include "sim/basics.h"

namespace clew {

/// A compact copy of a task that is one tween of a few of a thing's own numbers, so that a tick can run thousands
/// without following a pointer. It is only a shortcut: it sets the same numbers as the tween, which still runs its own
/// last tick, and a save leaves it out.
struct FastTween {
    static constexpr size_t room = 3;
    struct Track {
        double from = 0;
        double to = 0;
    };
    /// All that its progress depends on, but for the time. It is packed, since a tick's cost goes by the bytes read.
    struct Timing {
        static constexpr int lengthBits = 26;
        i32 began = 0;
        u32 length : lengthBits = 0; ///< In ticks.
        u32 easing : 4 = 0;
        u32 direction : 2 = 0;
    };

    Id<Thing> thing; ///< Nobody if the task must run in the usual way.
    Timing timing;
    u32 scope = 0; ///< Its index, above the bits of its generation.
    u8 count = 0;
    std::array<u8, room> fields{}; ///< Positions in Thing's description.
    std::array<Track, room> tracks;

    static FastTween of(const Tick& tick, const Task& task);
};

/// A task that has a step.
struct Stepping {
    Id<Task> task;
    FastTween fast;
    static const Type& describe();
};

/// Runs Tasks::stepping from `first` for as long as its glides will do. Gives where it stopped, which may be `end`.
size_t advanceFastTweens(Tick& tick, size_t first, size_t end);

} // namespace clew
