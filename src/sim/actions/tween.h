#pragma once

#include "core/maths/easing.h"
#include "sim/actions/step.h"

namespace clew {

struct TweenStep {
    /// One number on its way.
    struct Track {
        Ref key;
        double from = 0;
        double to = 0;
        u8 hint = 0;
        static const Type& describe();
    };

    Ref target; ///< A handle or a table.
    std::vector<Track> tracks;
    double seconds = 0;
    Easing easing = Easing::Linear;
    EasingDirection direction = EasingDirection::Out;
    i64 began = 0;
    double lateBy = 0; ///< The part of a tick by which it began after that.
    u64 serial = 0;    ///< 0 until it starts.

    bool start(Tick& tick);
    bool advance(Tick& tick);
    void finish(Tick& tick);
    bool catchUp(Tick& tick) { return toTicks(seconds) > 0 && advance(tick); }
    static const Type& describe();

private:
    void show(Tick& tick, double progress);
};

Step tweenStep(Tick& tick, Ref target, TableRef goals, double seconds, std::optional<Easing> easing,
    std::optional<EasingDirection> direction);
/// As a method of any handle.
Id<Task> startTween(Tick& tick, Ref target, TableRef goals, double seconds, std::optional<Easing> easing,
    std::optional<EasingDirection> direction);
Function tweenMethod();

/// Takes each property that was newly tweened away from the tweens that had it before.
void settleClaims(Tick& tick);

} // namespace clew
