#pragma once

#include "session/recording.h"

#include <set>

namespace clew::solver {

/// Commands from the start of a game, which have been played through with a player's own input.
struct Way {
    struct Line {
        std::string place;
        std::string command;
        std::string draws;         ///< How its luck fell.
        std::optional<u64> reseed; ///< What makes it fall so.
        bool isForced = false;     ///< A timer that goes off while the command before it is carried out.
    };
    std::string firstDraws;
    std::vector<Line> lines;
    std::string end; ///< The ending, or else the place.
    bool isShortest = false;
    std::optional<Recording> input; ///< With none, it was not replayed.
};

/// A command that cannot be undone, and leaves the game winnable.
struct Puzzle {
    std::string place;
    std::string command;
    std::vector<u32> needs; ///< Those that must always come before it, but for what they need themselves.
    bool wins = false;
    std::vector<u32> returns; ///< In a story's graph: the later nodes that lead back to it.
};

struct Report {
    struct Failure {
        Diagnostic error;
        Way way;
    };

    std::optional<Way> win;
    /// Each takes the player from where they can win to where they cannot, though the game goes on.
    std::vector<Way> deadEnds;
    bool cannotBeWon = false;
    std::vector<Failure> failures;
    Diagnostics doubts;   ///< With any, there may be more to find.
    std::string cutShort; ///< Why, if it was.
    std::vector<std::string> neverReached;
    /// Every record that play counted, if the search was whole.
    std::optional<std::set<std::string, std::less<>>> reached;
    std::vector<Puzzle> puzzles; ///< Each comes after those that it needs.
    double states = 0;
    u64 tried = 0;

    [[nodiscard]] bool hasFault() const { return cannotBeWon || !deadEnds.empty() || !failures.empty(); }
    [[nodiscard]] bool isClean() const { return !hasFault() && doubts.empty() && cutShort.empty(); }
};

// drawing.cpp
std::string puzzlesAsSvg(std::span<const Puzzle> puzzles);
std::string puzzlesAsDot(std::span<const Puzzle> puzzles);

} // namespace clew::solver
