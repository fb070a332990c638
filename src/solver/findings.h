#pragma once

// What a Learner's Model says about its game.

#include "solver/learner.h"
#include "solver/search.h"

namespace clew::solver {

/// False if it is certain that no win can be reached from this boot.
bool addFindings(Learner& learner, const World& start, const SearchOptions& options, bool isComplete, Report& report);
/// For a search that is still going on.
void addCertainDeadEnds(Learner& learner, const World& start, const SearchOptions& options, Report& report);

/// puzzles.cpp has it.
std::vector<Puzzle> findPuzzles(Space& space, const Model& model, const Spread& hopeful);

} // namespace clew::solver
