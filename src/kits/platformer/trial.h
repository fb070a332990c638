#pragma once

#include "kits/platformer/course.h"
#include "sim/solving/solvable.h"

namespace clew::platformer {

/// Plays a route in a copy of the game, with its scripts but without its enemies, and notes in the Solution what goes
/// otherwise than in the Course. Where a hit-stop holds the hero up, the Solution's inputs are made to wait for it.
void tryRoute(
    World world, Id<Thing> hero, Course& course, std::span<const u8> buttons, RouteFinder::Solution& solution);

} // namespace clew::platformer
