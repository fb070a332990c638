#pragma once

#include "core/serialise/serialiser.h"
#include "solver/tracing/tracer.h"

namespace clew::solver {

/// Hashes a *situation*: all of a Play but its variables, its clocks, what is Cosmetic, the aspects that are not kept
/// and the tasks that are hidden. It does not depend on where in their pools objects lie. Each thread needs its own.
class SituationHasher {
public:
    /// The tracer is watching the tick. Whatever is in the situation is pinned, and no token is left in any task.
    u64 keyOf(Tick& tick, Tracer& tracer);
    /// Of the seeded streams of random numbers, which that key leaves out since a replay's are all seeded.
    [[nodiscard]] u64 keyOfStreams() const { return streams_; }
    /// The bytes that the last key was made from.
    [[nodiscard]] std::string_view bytes() const { return out_.bytes(); }
    /// What differs from a situation that had those bytes, as near to the author's words as can be.
    std::string differenceFrom(std::string_view other, Tick& tick, Tracer& tracer);

private:
    class Walk;
    /// A Shared value is walked once. Of the script values in it, only those that can change are looked at again.
    struct Summary {
        Any kept;
        u64 hash = 0;
        std::vector<Value> changing;
    };

    void walk(Tick& tick, Tracer& tracer, Trail* trail);

    ByteWriter out_;
    u64 streams_ = 0;
    std::unordered_map<const void*, Summary> summaries_;
    std::unordered_map<const Type*, std::vector<const Field*>> fields_;
    std::optional<std::vector<Value>> changingRoots_;
};

/// The tasks that are not hidden, in an order that does not depend on their slots.
std::vector<Id<Task>> liveTasks(Tick& tick, const Tracer& tracer);
/// Changes whenever the step goes on to another of its parts.
u64 progressOf(const Step& step);

} // namespace clew::solver
