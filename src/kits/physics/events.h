#pragma once

#include "core/memory/scratch.h"
#include "kits/physics/rigid_body.h"

namespace clew::physics {

/// What one step has to tell scripts.
struct News {
    struct Collision {
        Contact pair;
        Impact impact;
    };
    ScratchList<Collision> collisions;
    ScratchList<Contact> partings;
    ScratchList<Id<Thing>> brokenJoints;

    /// Straight after the step. It runs no script.
    void gather(Tick& tick, Physics& physics, const Mirror& mirror);
    void announce(Tick& tick) const;
};

} // namespace clew::physics
