#pragma once

// What a Graph says about its game.

#include "solver/search.h"

namespace clew::solver {

/// The nearest node that wins.
std::optional<u32> firstWin(const Graph& graph);
/// For each node, whether a win can be reached from it. One that was not expanded is given the benefit of the doubt.
std::vector<bool> findHopeful(const Graph& graph);

/// A command that takes the player from where they can win to where they cannot, though the game goes on.
struct DeadEnd {
    std::string place;
    std::vector<std::string> way; ///< The shortest that ends with that command.
};
/// One for each command in each place, the nearest first.
std::vector<DeadEnd> findDeadEnds(const Graph& graph);

/// A command that cannot be undone, and leaves the game winnable.
struct Puzzle {
    std::string place;
    std::string command;
    std::vector<u32> needs; ///< Those that must always come before it, but for what they need themselves.
    bool wins = false;
};
/// Each comes after those that it needs.
std::vector<Puzzle> findPuzzles(const Graph& graph);

// drawing.cpp
std::string puzzlesAsSvg(std::span<const Puzzle> puzzles);
std::string puzzlesAsDot(std::span<const Puzzle> puzzles);

} // namespace clew::solver
