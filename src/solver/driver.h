#pragma once

#include "sim/solvable.h"
#include "solver/state_hasher.h"

#include <map>

namespace clew::solver {

/// For each record that makes a difference, the count from which all are alike. For any other that is 0.
using Caps = std::map<std::string, u32, std::less<>>;

/// The kit whose commands play the game, or null.
const Solvable* solvableKitOf(const Game& game);
/// "FLAG", or "KIND:NAME" for any kind of condition. Refuses an unknown kind.
Condition parseGoal(const Game& game, std::string_view text);

/// Plays a game by named commands, with no time passing. It must be one that was made with `searches`.
class Driver {
public:
    /// Lets time pass until something comes of it. It is offered whenever a background task is waiting.
    static constexpr std::string_view waitCommand = "wait";

    enum class Fate : u8 { Open, Won, Lost, Failed };

    struct Outcome {
        Fate fate = Fate::Open;
        u64 key = 0;
        std::string ending;
        i64 waited = 0; ///< Ticks.
        bool drewRandom = false;
        Requests requests; ///< Only the errors and the records, of all its ticks.
    };

    /// With a goal, that is the one way to win.
    explicit Driver(std::optional<Condition> goal = {}) : goal_(std::move(goal)) {}

    Caps caps;

    /// Takes a new or a loaded World past any title screen, to where it first waits for the player.
    Outcome begin(World& world);
    static std::vector<std::string> commands(World& world, Requests& requests);
    /// A command that is not on offer fails.
    Outcome attempt(World& world, const std::string& command);
    std::string difference(World& a, World& b);

private:
    static void advance(World& world, Outcome& outcome, bool timePasses);
    void settle(World& world, Outcome& outcome);
    void wait(World& world, Outcome& outcome);
    u64 keyOf(Tick& tick);

    std::optional<Condition> goal_;
    StateHasher hasher_;
};

} // namespace clew::solver
