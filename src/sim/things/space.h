#pragma once

#include "sim/things/thing.h"

namespace clew {

struct Play;

/// Finds things by where they are. It is built when a tick first asks, and what it answers never depends on
/// when that was.
class Space {
public:
    explicit Space(const Play& play);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space();

    /// A thing is new, or its shape may have changed.
    void moved(Id<Thing> id) {
        hasStirred = true;
        if (built_) noteMoved(id);
    }
    void allMoved() { hasStirred = true, built_ = false; }
    bool hasStirred = false; ///< Either of those has been called since this was cleared.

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

private:
    struct Grid;
    void build();
    void noteMoved(Id<Thing> id);
    static std::unique_ptr<Grid>& spareGrid();

    const Play& play_;
    std::unique_ptr<Grid> grid_;
    bool built_ = false;
};

} // namespace clew
