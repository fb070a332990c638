#pragma once

#include "core/maths/random.h"

namespace clew {

struct Play;
struct Run;

/// The global `random`, and what random.new makes.
struct Generator {
    Random random;
    static const Type& describe();
};

/// Seeds the Play's own generators from the run's seed and its count of tries.
void reseed(Play& play, const Run& run);

} // namespace clew
