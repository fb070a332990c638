// All that it prints is a walkthrough that `clew test` can run: the findings are its comments.

#include "core/strings.h"
#include "desktop/output.h"
#include "session/parts.h"
#include "session/session.h"
#include "sim/saves/save.h"
#include "solver/playing/driver.h"
#include "solver/search.h"
#include "solver/walkthrough.h"
#include "tool/commands.h"
#include "tool/story/findings.h"

#include <chrono>
#include <csignal>
#include <thread>

namespace clew {

namespace {

using solver::lineOf;
using solver::Report;
using solver::Way;
using Clock = std::chrono::steady_clock;

volatile std::sig_atomic_t stopAsked = 0;

std::string counted(double count, std::string_view noun) {
    return fmt::format("{:.15g} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Whether it has nothing to solve but its story.
bool isStory(const Game& game) { return dynamic_cast<const Kit&>(*solvableKitOf(game)).traits.name == "story"; }

/// Prints a search's findings, and keeps the input of each in the game's .clew folder.
class Reporter {
public:
    Reporter(Project& project, const Path& game, const SolveFlags& flags)
        : console_(project.console), flags_(flags),
          folder_((std::filesystem::is_directory(game) ? game : game.parent_path()) / ".clew" / "solve") {
        folder_ = folder_.lexically_normal();
        std::error_code ignored;
        for (size_t i = 0; i <= inputLimit; ++i) std::filesystem::remove(fileOf(i), ignored);
    }

    void printDeadEnd(const Way& way) {
        const std::string in = way.isShortest ? "The shortest way in:" : "A way in:";
        if (way.lines.empty())
            fmt::print("# Dead end: the game can begin with no way to win.\n");
        else
            fmt::print("# Dead end: '{}' in {} leaves no way to win. {}\n", lineOf(way.lines.back().command),
                lineOf(way.lines.back().place), in);
        for (const std::string& each : linesOf(way)) fmt::print("#     {}\n", each);
        keep(way, ++deadEnds_);
        std::fflush(stdout);
    }

    Exit print(Report report, const Game& game) {
        if (report.win) printWin(*report.win);
        for (const Way& each : std::span(report.deadEnds).subspan(std::min(deadEnds_, report.deadEnds.size())))
            printDeadEnd(each);
        if (!report.deadEnds.empty()) console_.error({.message = "the game has a dead end"});
        if (report.cannotBeWon)
            console_.error({.message = flags_.goal.empty() ? "the game cannot be won" : "the goal cannot be reached"});
        for (auto [error, way] : report.failures) {
            if (!way.lines.empty())
                error.notes.emplace_back(way.isShortest ? "the shortest way to it:" : "a way to it:");
            for (const std::string& each : linesOf(way)) error.notes.push_back("  " + each);
            console_.error(error);
        }
        for (const Diagnostic& each : report.doubts) fmt::print(stderr, "{}", each.text());
        for (const std::string& each : report.neverReached) fmt::print("# Never reached: {}\n", lineOf(each));
        if (report.reached) {
            for (const std::string& each : storyFindings(game.content, *report.reached)) fmt::print("# {}\n", each);
        }
        fmt::print("# {}, {} tried{}.\n", counted(report.states, "state"),
            counted(static_cast<double>(report.tried), "command"), report.isClean() ? ", no dead end" : "");
        if (!report.cutShort.empty())
            fmt::print("# The search was cut short, since {}. There may be more to find.\n", report.cutShort);
        else if (!report.doubts.empty())
            fmt::print("# Some of the game could not be followed. There may be more to find.\n");

        if (!flags_.graph.empty() && isStory(game))
            report.puzzles = graphOfStory(game.content, report.reached.value_or(std::set<std::string, std::less<>>()));
        if (!flags_.graph.empty())
            console_.about(flags_.graph, [&] {
                writeOutput(flags_.graph, Output::Graph,
                    (flags_.graph.ends_with(".dot") ? solver::puzzlesAsDot : solver::puzzlesAsSvg)(report.puzzles));
            });
        if (report.win && !flags_.record.empty())
            console_.about(
                flags_.record, [&] { writeOutput(flags_.record, Output::InputFile, report.win->input->text()); });
        return console_.status() == Success && !report.isClean() ? CutShort : console_.status();
    }

private:
    static constexpr size_t inputLimit = 20;

    /// The first is the win's.
    [[nodiscard]] Path fileOf(size_t number) const {
        return folder_ / (number == 0 ? "win.input" : fmt::format("dead-end-{}.input", number));
    }

    void keep(const Way& way, size_t number) const {
        const std::optional<std::string> why = errorOf([&] {
            std::error_code toldByTheWrite;
            std::filesystem::create_directories(folder_, toldByTheWrite);
            writeOutput(fileOf(number), Output::InputFile, way.input->text());
        });
        if (why)
            fmt::print(stderr, "{} could not be written: {}\n", fileOf(number).string(), *why);
        else
            fmt::print("# Played through by {}\n", lineOf(fileOf(number).generic_string()));
    }

    static std::vector<std::string> linesOf(const Way& way) {
        std::vector<std::string> lines;
        if (!way.firstDraws.empty()) lines.push_back(fmt::format("(at the start {})", way.firstDraws));
        for (const Way::Line& each : way.lines)
            lines.push_back(
                lineOf(each.draws.empty() ? each.command : fmt::format("{} ({})", each.command, each.draws)));
        return lines;
    }

    void printWin(const Way& way) const {
        fmt::print("# {} to {}, in {}.\n", way.isShortest ? "The shortest way" : "A way",
            flags_.goal.empty() ? fmt::format("the ending '{}'", lineOf(way.end)) : "the goal",
            counted(static_cast<double>(way.lines.size()), "command"));
        if (!flags_.goal.empty()) fmt::print("goal {}\n", flags_.goal);
        if (*way.input->seed != 0) fmt::print("seed {}\n", *way.input->seed);
        std::string place;
        for (const Way::Line& each : way.lines) {
            if (std::exchange(place, each.place) != each.place && !place.empty()) fmt::print("\n# {}\n", lineOf(place));
            if (!each.draws.empty()) fmt::print("# {}:\n", lineOf(each.draws));
            if (each.reseed) fmt::print("reseed {}\n", *each.reseed);
            fmt::print("{}\n", lineOf(each.command));
        }
        fmt::print("\n");
        keep(way, 0);
    }

    Console& console_;
    const SolveFlags& flags_;
    Path folder_;
    size_t deadEnds_ = 0;
};

Exit solveByCommands(Reporter& reporter, const std::shared_ptr<const Game>& game, solver::SearchOptions options,
    const SolveFlags& flags) {
    const Clock::time_point began = Clock::now();
    Clock::time_point shown = began;
    std::signal(SIGINT, [](int) {
        stopAsked = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    options.seed = flags.seed;
    options.jobs = flags.jobs > 0 ? flags.jobs : std::max(1U, std::thread::hardware_concurrency());
    options.memory = flags.memory << 20;
    options.states = flags.states;
    options.findsPuzzles = !flags.graph.empty() && !isStory(*game);
    options.foundEarly = [&](const Way& way) { reporter.printDeadEnd(way); };
    options.progress = [&](u64 states, u64 tried) {
        const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
        if (Clock::now() - shown > std::chrono::seconds(5)) {
            shown = Clock::now();
            fmt::print(stderr, "{:.0f} s: {} commands tried, in {} states\n", seconds, tried, states);
        }
        return stopAsked == 0 && seconds < flags.seconds;
    };
    return reporter.print(solver::search(game, options), *game);
}

/// The kit's own search knows no script, so what it finds is then played in the game itself.
Exit solveBySearching(
    Project& project, const std::shared_ptr<const Game>& game, const std::string& save, const SolveFlags& flags) {
    Console& console = project.console;
    Session session(game, {.seed = flags.seed.value_or(0), .save = save, .opening = {{InputEvent::Kind::Place}}});
    const auto advance = [&](const Input& input) { console.errors(session.advance(input).errors); };
    const auto* finder = game->kits[0]->as<RouteFinder>();
    std::optional<RouteFinder::Solution> solution;
    for (int ticks = 0; finder && !solution && ticks < 5 * ticksPerSecond && console.status() == Success; ++ticks) {
        advance({});
        solution = finder->solveLevel(session.world());
    }
    if (!solution && console.status() == Success)
        console.error({.file = "game.mwl",
            .message = "there is nothing to solve: it takes an adventure, a game of map events, a story, or a "
                       "platformer with a hero",
            .notes = {"--load begins from a save, such as one in a level"}});
    if (!solution) return Fault;

    for (const Input& input : solution->inputs) advance(input);
    if (solution->divertedAt)
        fmt::print("The tiles allow a way to everything, but a script takes the hero off it at {:.0f}, {:.0f}. Whether "
                   "the level can be finished is not known.\n",
            solution->divertedAt->x, solution->divertedAt->y);
    else if (solution->goalGoneAt)
        fmt::print(
            "The tiles allow a way to the goal at {:.0f}, {:.0f}, but a script has taken it away by then. Whether "
            "the level can be finished is not known.\n",
            solution->goalGoneAt->x, solution->goalGoneAt->y);
    else if (solution->complete)
        fmt::print("Everything can be reached, in {:.1f} seconds of play.\n",
            toSeconds(static_cast<i64>(solution->inputs.size())));
    if (solution->complete && solution->enemies > 0)
        fmt::print("That takes the player to get past the enemies: bodies tagged 'danger', of which there are {}.\n",
            solution->enemies);
    for (const auto& [what, at] : solution->missed)
        fmt::print(
            "{}: {} at {:.0f}, {:.0f}\n", solution->cutShort ? "Not reached" : "Cannot be reached", what, at.x, at.y);
    for (const Vec2 at : solution->deadEnds) fmt::print("Dead end: no way leads on from {:.0f}, {:.0f}\n", at.x, at.y);
    if (solution->cutShort) fmt::print("The search was cut short. There may be more to find.\n");
    if (!solution->deadEnds.empty() || (!solution->complete && !solution->cutShort))
        console.error({.message = "the level cannot always be finished"});
    if (!flags.record.empty())
        console.about(flags.record, [&] { writeOutput(flags.record, Output::InputFile, session.recording().text()); });
    const bool isUnknown = solution->cutShort || solution->divertedAt || solution->goalGoneAt;
    return console.status() == Success && isUnknown ? CutShort : console.status();
}

} // namespace

Exit solveGame(const Tool& tool, const Path& game, const SolveFlags& flags) {
    Project project(tool, game);
    const std::shared_ptr<const Game> searched = project.import();
    project.console.about(flags.record, [&] { checkOutput(flags.record, Output::InputFile); });
    project.console.about(flags.graph, [&] { checkOutput(flags.graph, Output::Graph); });
    if (!searched || project.console.status() != Success) return Fault;
    solver::SearchOptions options;
    if (!flags.load.empty() &&
        !project.console.about(flags.load, [&] { load(searched, options.save = readSaveFile(flags.load)); }))
        return Fault;
    if (solvableKitOf(*searched) && !(isStory(*searched) && searched->kits[0]->as<RouteFinder>())) {
        if (!flags.goal.empty() &&
            !project.console.about({}, [&] { options.goal = solver::parseGoal(*searched, flags.goal); }))
            return WrongUsage;
        Reporter reporter(project, game, flags);
        return solveByCommands(reporter, searched, std::move(options), flags);
    }
    if (const SolveFlags usual;
        !flags.goal.empty() || !flags.graph.empty() || flags.states != usual.states || flags.seconds != usual.seconds) {
        fmt::print(stderr, "--goal, --graph, --states and --seconds are for adventures and games of map events\n");
        return WrongUsage;
    }
    return solveBySearching(project, searched, options.save, flags);
}

} // namespace clew
