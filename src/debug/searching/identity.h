#pragma once

#include "debug/running/points.h"
#include "debug/running/timeline.h"

namespace clew::debug {

/// Finds one table, cell or native object again in each segment of a run.
///
/// Its place in the heap differs between play, where compiled code makes less garbage, and a pass from a copy. But
/// equal Worlds reach their objects in the same order, which carries it from the end of one segment to the start of the
/// next. What the boot made is simpler: every Play lists that, even after a restore or a load.
class Identity {
public:
    struct Life {
        Value object;
        Moment from; ///< It is there from then until it is collected, or its Play is replaced.
    };

    /// `object` is as a pass has it at that moment. Refuses one that the game does not have.
    Identity(Timeline& timeline, Value object, Moment moment);

    /// Nothing if it is in none of the segment's first Play.
    std::optional<Life> lifeIn(const Timeline::Segment& segment);
    /// Nil unless it is one of the boot's, and that is over.
    [[nodiscard]] Value originIn(const World& world) const;
    /// The run has changed from that tick on. False if the object can no longer be found.
    bool survivesChangeAt(i64 tick, const Game& game);

private:
    /// The life of what is at that place at a moment of the segment. `end` gets the World there.
    std::optional<Life> trace(const Timeline::Segment& segment, Value object, Moment until, World& end);
    std::optional<Life> lifeBefore(const Timeline::Segment& segment, Value atEnd);
    std::optional<Life> lifeAfter(const Timeline::Segment& segment, const Life& life);

    Timeline& timeline_;
    Timeline::Segment anchor_;
    /// By where each segment begins. They follow on from each other.
    std::map<i64, Life> lives_;
    std::optional<i64> goneAt_;
    std::optional<size_t> origin_;
    const Game* game_;
};

/// Whether the collection that is ending frees it.
bool isAboutToBeFreed(Tick& tick, Value object);

} // namespace clew::debug
