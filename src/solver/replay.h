#pragma once

#include "solver/learner.h"
#include "solver/search.h"

namespace clew::solver {

/// A line for each of the player's commands, and for each wait in the background that changes something.
Way describeWay(const Model& model, std::span<const Stride> strides);
/// Plays the strides in the real game, at its own pace and with its own random numbers, and sees that it comes to each
/// state that the Model says. Fills in the way's input, or else gives the reason why not.
std::optional<std::string> replay(Learner& learner, const Model& model, std::span<const Stride> strides,
    const World& start, const SearchOptions& options, Way& way);

} // namespace clew::solver
