#pragma once

// One run of a playtest.

#include "luawe/vm/trace.h"
#include "session/recording.h"

#include <chrono>

namespace clew::playtest {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point began_ = Clock::now();
};

/// The lines of a run of `ticks` that goes on from the World. It begins by letting go, and by choosing a text size.
std::vector<Recording::Line> randomLines(const World& start, u64 seed, i64 ticks);

struct Failure {
    Recording input; ///< It ends with the tick that fails.
    Diagnostic error;

    [[nodiscard]] bool isLike(const Failure& other) const {
        return error.file == other.error.file && error.line == other.error.line;
    }
};

/// Is shown the World after each tick, and whether a save of it could go on. False ends the run.
using Watcher = std::function<bool(const World& world, bool isSettled)>;

/// Plays to the first error. At moments that the seed picks it also saves, and the save must load and have the same
/// future.
std::optional<Failure> playThrough(
    const std::shared_ptr<const Game>& game, Recording input, luawe::Trace* trace, const Watcher& watch);

/// The shortest input that it can find in half a minute that fails in the same place.
Failure shrink(const std::shared_ptr<const Game>& game, Failure best);

} // namespace clew::playtest
