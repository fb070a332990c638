#pragma once

#include "sim/solving/steering.h"
#include "solver/playing/situation.h"

namespace clew::solver {

/// "FLAG", or "KIND:NAME" for any kind of condition. Refuses an unknown kind.
Condition parseGoal(const Game& game, std::string_view text);
/// Whether a queued action runs or a message is shown, which `confirm` may move on.
bool holdsPlayer(const Play& play);

enum class Fate : u8 { Open, Won, Lost, Failed };

/// A wait that is under way. Its World shows it as it began, and the search counts down what is left of it.
struct Timer {
    static constexpr u8 limit = 8;

    Id<Task> task; ///< Nobody for the player's walk.
    u64 mark = 0;  ///< Changes when the task goes on to another wait.
    u8 clock = 0;
    bool isForeground = false;
    u32 site = 0;
};

/// A World between ticks, with what the search knows of its tasks.
struct Moment {
    World world;
    Standings standings;
    std::vector<Timer> timers;
};

struct Move {
    enum class Sort : u8 {
        Begin,
        Command,
        /// A command in the very tick in which a timer runs out. It is accepted before that, and answered after it.
        Race,
        Skip,   ///< The key that skips a cutscene.
        Next,   ///< The key that ends a line.
        Expire, ///< A timer runs out.
    };
    Sort sort = Sort::Command;
    std::string command;
    u8 clock = 0;
    bool isForeground = false;

    [[nodiscard]] bool isCommand() const { return sort == Sort::Command || sort == Sort::Race; }
    [[nodiscard]] bool endsTimer() const { return sort == Sort::Expire || sort == Sort::Race; }
};

struct Countdown {
    u8 clock = 0;
    u32 ticks = 0;
    auto operator<=>(const Countdown&) const = default;
};

/// Where a game has come to.
struct Arrival {
    Fate fate = Fate::Open;
    std::string place; ///< Or the ending.
    bool isSettled = false;
    u64 key = 0;     ///< Of the situation, as a replay would have it too.
    u64 fullKey = 0; ///< With which clock is whose, and where a walk has got to.
};

struct Attempt {
    bool isAllowed = true;
    bool isPaced = false;
    Arrival arrival;
    u8 clocks = 0; ///< A bit for each that is running.
    std::vector<Countdown> started;
    Diagnostics errors;
    Trace trace;
};

/// Plays moves on the real game, by input alone. While nothing that matters is going on in the background a move is
/// hurried. Otherwise it is *paced*: it stops wherever time would pass, and each wait that is under way becomes a
/// Timer. Each thread needs its own, for one Basis.
class Driver {
public:
    /// With a goal, that is the one way to win.
    Driver(const Basis& basis, std::optional<Condition> goal) : basis_(basis), goal_(std::move(goal)) {}

    Judgements judgements;
    [[nodiscard]] const Basis& basis() const { return basis_; }

    /// Runs the first tick, and finds the roots, which it goes by from then on.
    Attempt boot(Moment& moment, std::optional<Roots>& roots, std::span<const u64> choices);
    /// One tick in which nothing happens, for after its variables have been set.
    Attempt refresh(Moment& moment);
    std::vector<Move> movesOf(Moment& moment, Trace& trace);
    /// `moment` becomes what comes of it. The first draws fall as `choices` say.
    Attempt attempt(const Moment& from, const Move& move, std::span<const u64> choices, Moment& moment);
    std::string difference(Moment& before, Moment& after);

    // These are for a tick that the tracer is watching.
    Arrival arrivalOf(Tick& tick, Tracer& tracer);
    /// Whether time that passes could make a difference now.
    bool isTimed(Tick& tick, Tracer& tracer) const;

private:
    class Run;
    [[nodiscard]] std::span<const Formula> zonesOf(const Play& play) const;

    Basis basis_;
    std::optional<Condition> goal_;
    SituationHasher hasher_;
    std::map<std::string, std::vector<Vec2>> waypoints_;
};

/// Asks something of a World between ticks. A script's error goes to `errors`.
template <class Ask> void inspect(World& world, Watcher* watcher, Diagnostics& errors, Ask ask) {
    Requests requests;
    {
        Tick tick(world, requests, watcher);
        tick.guarded([&] { ask(tick); });
    }
    std::ranges::move(requests.errors, std::back_inserter(errors));
}

} // namespace clew::solver
