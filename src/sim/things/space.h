#pragma once

#include "core/memory/scratch.h"
#include "sim/things/thing.h"

namespace clew {

struct Play;

/// Finds things by where they are. It is built when a tick first asks, and what it answers never depends on
/// when that was.
class Space {
public:
    /// With tags, it holds only the things that have any of them.
    explicit Space(const Play& play, Tags only = {});
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space();

    /// A thing is new, or its shape or its tags may have changed.
    void moved(Id<Thing> id) {
        hasStirred = true;
        if (isWatching_) noteMoved(id);
    }
    /// Whether `moved` does more than set `hasStirred`.
    [[nodiscard]] bool isWatching() const { return isWatching_; }
    void allMoved();
    bool hasStirred = false; ///< Either of those has been called since this was cleared.

    /// For what is kept of a map's solid objects: whether any thing that was watched has moved since it was last asked.
    bool takeSceneryMoved() { return std::exchange(hasSceneryMoved_, false); }
    void watchAsScenery(Id<Thing> id);

    struct Found {
        Id<Thing> id;
        const Thing* thing;
        Shape shape;
    };
    /// Those that collide, have any of the tags, and whose bounds meet `area`, in the order of making. The
    /// list is good until the next call.
    std::span<const Found> near(const Rect& area, Tags tags, bool onScreen = false);

    // The two halves of that.
    /// All whose bounds meet `area`, and some others, in no order.
    std::span<const Id<Thing>> candidates(const Rect& area);
    /// Null unless a query with those tags, of the screen or of the world, can see it.
    [[nodiscard]] const Thing* admitted(Id<Thing> id, Tags tags, bool onScreen) const;

    /// Of those in the world with any of the tags, the one whose position is nearest, or the first made of several.
    Id<Thing> nearest(Vec2 point, Tags tags, double range);

    /// What it has done since this was last called, in loop rounds.
    u64 takeWork() { return std::exchange(work_, 0); }

private:
    struct Grid;
    struct Positions;
    void build();
    void catchUp();
    void noteMoved(Id<Thing> id);
    /// Those from `seen` on, with all that is inside them. It moves `seen` to the end.
    ScratchList<Id<Thing>> movedSince(size_t& seen);
    static std::vector<std::unique_ptr<Grid>>& spareGrids();

    const Play& play_;
    Tags only_;
    std::unique_ptr<Grid> grid_;
    std::vector<Positions> positions_;
    ScratchList<Id<Thing>> moved_;
    std::vector<bool> isScenery_;
    bool hasSceneryMoved_ = false;
    bool isBuilt_ = false;
    bool isWatching_ = false;
    u64 work_ = 0;
};

} // namespace clew
