#include "solver/walkthrough.h"

#include "core/strings.h"
#include "session/session.h"
#include "sim/binding/convert.h"

#include <fmt/ranges.h>

namespace clew::solver {

namespace {

constexpr i64 patience = i64{5} * 60 * ticksPerSecond;
constexpr int gestureLimit = 1000;

/// A real game, and all that it has been given.
class Hand {
public:
    Hand(const std::shared_ptr<const Game>& game, u64 seed, const std::string& save)
        : played{.seed = seed, .from = save}, session_(game, {.seed = seed, .save = save}),
          kit_(*solvableKitOf(*game)) {}

    Recording played;

    void give(const Input& input, i64 ticks) {
        for (const InputEvent& event : input) played.lines.push_back({session_.world().run.tick, event});
        for (i64 i = 0; i < ticks; ++i) {
            const Requests requests = session_.advance(i == 0 ? input : Input());
            if (!requests.errors.empty()) raise("{}", trim(requests.errors[0].text()));
        }
    }

    /// Asking may run scripts, so it is done to a copy.
    template <class Question> auto ask(Question question) {
        copy_ = session_.world();
        Requests dropped;
        Tick tick(copy_, dropped);
        const luawe::Vm::Mark mark = tick.vm.mark();
        try {
            return question(kit_, tick);
        } catch (const luawe::Raised&) {
            raise("{}", trim(tick.vm.currentFailure(mark).text()));
        }
    }

    /// Whatever waits for a key, such as a title screen or a page of dialog, gets confirm now and then.
    void waitUntilSettled() {
        for (i64 ticks = 1; !ask([](const Solvable& kit, Tick& tick) { return kit.isSettled(tick); }); ++ticks) {
            if (ticks == patience) raise("the game is not back with the player after five minutes");
            const Tasks& tasks = session_.world().play.tasks;
            const bool nudges = ticks % ticksPerSecond == 0 && (tasks.isBusy() || tasks.isStopped(rootScope));
            give(nudges ? Input{{InputEvent::Kind::Down, "confirm"}, {InputEvent::Kind::Up, "confirm"}} : Input(), 1);
        }
    }

    void carryOut(const std::string& command) {
        for (int count = 0; count < gestureLimit; ++count) {
            waitUntilSettled();
            const Solvable::Gesture gesture = ask(
                [&](const Solvable& kit, Tick& tick) { return kit.gesture(tick, command); });
            give(gesture.input, gesture.ticks);
            if (gesture.isLast) return;
        }
        raise("clicking does not get there");
    }

    void finish() {
        give({}, ticksPerSecond);
        played.endAt(session_.world());
    }

private:
    Session session_;
    const Solvable& kit_;
    World copy_;
};

} // namespace

std::string lineOf(std::string_view command) {
    return fmt::format("{}", fmt::join(splitWords(command, " \t\n\r"), " "));
}

std::optional<Diagnostic> playWalkthrough(const std::shared_ptr<const Game>& game, const Source& walkthrough) {
    if (!solvableKitOf(*game)) return walkthrough.problem(0, "this game has no kit that is played by commands");
    std::vector<std::string_view> lines = splitWords(walkthrough.text, "\n");
    std::erase_if(lines, [](std::string_view line) { return line.starts_with('#'); });
    std::optional<Condition> goal;
    if (!lines.empty() && lines[0].starts_with("goal ")) {
        if (std::optional<std::string> why = errorOf([&] { goal = parseGoal(*game, trim(lines[0].substr(5))); }))
            return walkthrough.problem(walkthrough.offsetOf(lines[0]), std::move(*why));
        lines.erase(lines.begin());
    }

    Driver driver(goal);
    World world(game, {});
    Driver::Outcome outcome = driver.begin(world);
    for (const std::string_view line : lines) {
        if (outcome.fate == Driver::Fate::Failed) break;
        const Diagnostic here = walkthrough.problem(walkthrough.offsetOf(line), "");
        if (outcome.fate != Driver::Fate::Open)
            return walkthrough.problem(walkthrough.offsetOf(line), "the game is over before this");
        Requests dropped;
        const std::vector<std::string> offered = Driver::commands(world, dropped);
        const auto meant = std::ranges::find(offered, lineOf(line), lineOf);
        outcome = driver.attempt(world, meant == offered.end() ? std::string(line) : *meant);
        if (outcome.fate != Driver::Fate::Failed) continue;
        Diagnostic& error = outcome.requests.errors[0];
        if (error.line == 0) return walkthrough.problem(walkthrough.offsetOf(line), error.message);
        error.notes.push_back(fmt::format("at '{}', in {}:{}", line, here.file, here.line));
    }
    if (outcome.fate == Driver::Fate::Failed) return outcome.requests.errors[0];
    if (outcome.fate == Driver::Fate::Won) return std::nullopt;
    return walkthrough.problem(
        lines.empty() ? 0 : walkthrough.offsetOf(lines.back()), "the game is not won after this");
}

Recording playWithClicks(const std::shared_ptr<const Game>& game, const World& start, const std::string& save,
    std::span<const std::string> commands, const std::optional<Condition>& goal) {
    Hand hand(game, start.run.seed, save);
    Driver driver(goal);
    World guide = start;
    driver.begin(guide);
    for (size_t i = 0; i < commands.size(); ++i) {
        const i64 waited = driver.attempt(guide, commands[i]).waited;
        explained([&] { return fmt::format("step {}, '{}', cannot be played with real input", i + 1, commands[i]); },
            [&] {
                if (commands[i] != Driver::waitCommand) return hand.carryOut(commands[i]);
                hand.waitUntilSettled();
                hand.give({}, waited);
            });
    }
    hand.waitUntilSettled();
    if (!hand.ask([&](const Solvable& kit, Tick& tick) {
            return goal ? goal->holds(tick) : kit.ending(tick) && !kit.hasLost(tick);
        }))
        raise("with real input the walkthrough does not win; does the game depend on time or chance?");
    hand.finish();
    return std::move(hand.played);
}

} // namespace clew::solver
