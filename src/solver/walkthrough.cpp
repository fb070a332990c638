#include "solver/walkthrough.h"

#include "core/strings.h"
#include "sim/saves/named.h"
#include "solver/playing/driver.h"

#include <fmt/ranges.h>

#include <charconv>

namespace clew::solver {

namespace {

using EventKind = InputEvent::Kind;

/// Nearly every command is over in one or two ticks. Clocks stand still for these, so that no timer goes off by chance.
constexpr int stillTicks = 8;
constexpr int settlingLimit = 5 * 60 * ticksPerSecond;
constexpr int waitingLimit = 60 * 60 * ticksPerSecond;

/// Plays commands with no time passing, but for the player's walks, in which no clock advances either.
class Follower {
public:
    Follower(const std::shared_ptr<const Game>& game, u64 seed, std::optional<Condition> goal)
        : world_(game, {.seed = seed}), goal_(std::move(goal)) {
        advance({{EventKind::Place}});
        settle(true);
    }

    Fate fate = Fate::Open;
    Diagnostics errors;

    void obey(std::string_view line) {
        const std::vector<std::string_view> words = splitWords(line, " \t\r");
        if (words.size() == 2 && words[0] == "reseed" && parseNumber(words[1])) {
            luck_ = {{EventKind::Reseed, {}, *parseNumber(words[1])}};
        } else if (words.size() == 1 && words[0] == "wait") {
            waitForChange();
        } else {
            std::string command = lineOf(line);
            Input input = {{EventKind::Still}};
            inspect(world_, nullptr, errors, [&](Tick& tick) {
                // A walk over free ground is really taken, for the sake of the triggers that it crosses.
                if (!solvableKitOf(tick.game)->isPointAndClick()) input.push_back({EventKind::Hurry});
                const std::vector<std::string> offered = askingKit(tick)->commands(tick);
                if (const auto meant = std::ranges::find(offered, command, lineOf); meant != offered.end())
                    command = *meant;
            });
            input.push_back({EventKind::Command, command});
            advance(input);
            settle(false);
        }
    }

private:
    void advance(Input input) {
        std::ranges::move(std::exchange(luck_, {}), std::back_inserter(input));
        Requests requests = step(world_, input);
        std::ranges::move(requests.errors, std::back_inserter(errors));
        fate = !errors.empty() ? Fate::Failed : requests.quit ? Fate::Lost : fate;
    }

    /// True if the game is waiting for the player.
    bool look(bool& isWalking) {
        bool isSettled = false;
        inspect(world_, nullptr, errors, [&](Tick& tick) {
            const Solvable& kit = *solvableKitOf(tick.game);
            isWalking = kit.isPlayerWalking(tick) && !tick.play.tasks.isBusy();
            isSettled = !isWalking && tick.play.lifecycle.stage == Lifecycle::Stage::Running && askingKit(tick);
            if (isSettled && kit.ending(tick)) fate = kit.hasLost(tick) || goal_ ? Fate::Lost : Fate::Won;
            if (isSettled && goal_ && goal_->holds(tick)) fate = Fate::Won;
        });
        return isSettled;
    }

    void settle(bool isBeginning) {
        bool isWalking = false;
        for (int ticks = 0, hurried = 0; fate == Fate::Open && !look(isWalking); ++ticks) {
            Input input = {{isWalking ? EventKind::Still : EventKind::Hurry, {}, 1}};
            if (!isWalking && ++hurried <= stillTicks) input.push_back({EventKind::Still});
            if (isBeginning && world_.play.stages.hidesWorld) input.push_back({EventKind::Command});
            advance(input);
            if (ticks < settlingLimit) continue;
            errors.push_back({.message = "the game is not back with the player after five minutes of hurrying",
                .notes = {"a part that needs other input than commands must be a minigame with outcomes"}});
            fate = Fate::Failed;
        }
    }

    /// Until the named data changes, or the game stops waiting for the player.
    void waitForChange() {
        const std::string before = captureNamed(world_);
        bool isWalking = false;
        for (int ticks = 0;
            ticks < waitingLimit && fate == Fate::Open && look(isWalking) && captureNamed(world_) == before; ++ticks)
            advance({});
        settle(false);
    }

    World world_;
    std::optional<Condition> goal_;
    Input luck_;
};

bool wins(const std::shared_ptr<const Game>& game, const std::optional<Condition>& goal, const Way& way) {
    Follower follower(game, *way.input->seed, goal);
    for (const Way::Line& each : way.lines) {
        if (follower.fate != Fate::Open) return false;
        if (each.reseed) follower.obey(fmt::format("reseed {}", *each.reseed));
        follower.obey(each.command);
    }
    return follower.fate == Fate::Won;
}

} // namespace

void fitForWalkthrough(const std::shared_ptr<const Game>& game, const std::optional<Condition>& goal, Way& way) {
    Way without = way;
    if (std::erase_if(without.lines, [](const Way::Line& each) { return each.isForced; }) == 0) return;
    Way sooner = way;
    for (size_t i = 1; i < sooner.lines.size(); ++i) {
        if (sooner.lines[i].isForced) std::swap(sooner.lines[i - 1], sooner.lines[i]);
    }
    way = wins(game, goal, without) ? without : wins(game, goal, sooner) ? sooner : way;
}

std::string lineOf(std::string_view command) {
    return fmt::format("{}", fmt::join(splitWords(command, " \t\n\r"), " "));
}

std::optional<Diagnostic> playWalkthrough(const std::shared_ptr<const Game>& game, const Source& walkthrough) {
    if (!solvableKitOf(*game)) return walkthrough.problem(0, "this game has no kit that is played by commands");
    std::vector<std::string_view> lines = splitWords(walkthrough.text, "\n");
    std::erase_if(lines, [](std::string_view line) { return line.starts_with('#'); });
    std::optional<Condition> goal;
    u64 seed = 0;
    for (; !lines.empty() && (lines[0].starts_with("goal ") || lines[0].starts_with("seed "));
        lines.erase(lines.begin())) {
        const std::string_view value = trim(lines[0].substr(5));
        std::optional<std::string> why = errorOf([&] {
            if (lines[0].starts_with("goal")) {
                goal = parseGoal(*game, value);
            } else if (std::from_chars(value.data(), value.data() + value.size(), seed).ptr !=
                       value.data() + value.size()) {
                raise("a seed is a whole number");
            }
        });
        if (why) return walkthrough.problem(walkthrough.offsetOf(lines[0]), std::move(*why));
    }

    Follower follower(game, seed, goal);
    for (const std::string_view line : lines) {
        if (follower.fate == Fate::Failed) break;
        const Diagnostic here = walkthrough.problem(walkthrough.offsetOf(line), "");
        if (follower.fate != Fate::Open)
            return walkthrough.problem(walkthrough.offsetOf(line), "the game is over before this");
        follower.obey(line);
        if (follower.fate != Fate::Failed) continue;
        Diagnostic& error = follower.errors[0];
        if (error.line == 0) return walkthrough.problem(walkthrough.offsetOf(line), error.message);
        error.notes.push_back(fmt::format("at '{}', in {}:{}", line, here.file, here.line));
    }
    if (follower.fate == Fate::Failed) return follower.errors[0];
    if (follower.fate == Fate::Won) return std::nullopt;
    return walkthrough.problem(
        lines.empty() ? 0 : walkthrough.offsetOf(lines.back()), "the game is not won after this");
}

} // namespace clew::solver
