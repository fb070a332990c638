// All that it prints is a walkthrough that `clew test` can run: the findings are its comments.

#include "core/strings.h"
#include "desktop/output.h"
#include "session/parts.h"
#include "session/session.h"
#include "sim/saves/save.h"
#include "solver/findings.h"
#include "solver/walkthrough.h"
#include "tool/commands.h"

#include <chrono>
#include <csignal>
#include <thread>

namespace clew {

namespace {

using solver::Graph;
using Clock = std::chrono::steady_clock;

volatile std::sig_atomic_t stopAsked = 0;

std::string counted(u64 count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void printWay(std::span<const std::string> way) {
    for (const std::string& command : way) fmt::print("#     {}\n", solver::lineOf(command));
}

void printWin(const Graph& graph, u32 win, const std::string& goal) {
    std::vector<u32> way;
    for (u32 node = win; node != 0; node = graph.nodes[node].parent) way.push_back(node);
    const std::string& ending = graph.words[graph.nodes[win].place];
    fmt::print("# The shortest way to {}, in {}.\n",
        goal.empty() ? fmt::format("the ending '{}'", solver::lineOf(ending)) : "the goal",
        counted(way.size(), "command"));
    if (!goal.empty()) fmt::print("goal {}\n", goal);
    u32 place = ~0U;
    for (auto node = way.rbegin(); node != way.rend(); ++node) {
        if (const u32 from = graph.nodes[graph.nodes[*node].parent].place;
            std::exchange(place, from) != from && !graph.words[from].empty())
            fmt::print("\n# {}\n", solver::lineOf(graph.words[place]));
        fmt::print("{}\n", solver::lineOf(graph.words[graph.nodes[*node].command]));
    }
    fmt::print("\n");
}

/// False if there is any.
bool printDeadEnds(const Graph& graph) {
    const std::vector<solver::DeadEnd> deadEnds = solver::findDeadEnds(graph);
    for (const solver::DeadEnd& each : deadEnds) {
        fmt::print("# Dead end: '{}' in {} leaves no way to win. The shortest way in:\n",
            solver::lineOf(each.way.back()), solver::lineOf(each.place));
        printWay(each.way);
    }
    return deadEnds.empty();
}

void reportFailures(const Graph& graph, Console& console) {
    for (const Graph::Failure& each : graph.failures) {
        std::vector<std::string> way = graph.wayTo(each.node);
        if (!each.command.empty()) way.push_back(each.command);
        Diagnostic error = each.error;
        if (!way.empty()) error.notes.emplace_back("the shortest way to it:");
        for (const std::string& command : way) error.notes.push_back("  " + solver::lineOf(command));
        console.error(error);
    }
}

Graph searchWithProgress(const World& start, const SolveFlags& flags, const std::optional<Condition>& goal) {
    const Clock::time_point began = Clock::now();
    Clock::time_point shown = began;
    std::signal(SIGINT, [](int) {
        stopAsked = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    return solver::search(
        start, {.goal = goal,
                   .jobs = flags.jobs > 0 ? flags.jobs : std::max(1U, std::thread::hardware_concurrency()),
                   .memory = flags.memory << 20,
                   .states = flags.states,
                   .progress = [&](u64 states, u64 waiting, u64 tried) {
                       const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
                       if (Clock::now() - shown > std::chrono::seconds(2)) {
                           shown = Clock::now();
                           fmt::print(stderr, "{:.0f} s: {} states, {} still to explore, {} commands tried\n", seconds,
                               states, waiting, tried);
                       }
                       return stopAsked == 0 && seconds < flags.seconds;
                   }});
}

Exit solveByCommands(Project& project, const World& start, const std::string& save, const SolveFlags& flags) {
    Console& console = project.console;
    std::optional<Condition> goal;
    if (!flags.goal.empty() && !console.about({}, [&] { goal = solver::parseGoal(*start.game, flags.goal); }))
        return WrongUsage;
    const Graph graph = searchWithProgress(start, flags, goal);
    const std::optional<u32> win = solver::firstWin(graph);

    if (win) printWin(graph, *win, flags.goal);
    if (!printDeadEnds(graph)) console.error({.message = "the game has a dead end"});
    if (!win && graph.cutShort.empty() && graph.nodes[0].fate != solver::Driver::Fate::Failed)
        console.error({.message = goal ? "the goal cannot be reached" : "the game cannot be won"});
    reportFailures(graph, console);
    for (const std::string& each : goal ? std::vector<std::string>() : graph.neverReached)
        fmt::print("# Never reached: {}\n", solver::lineOf(each));
    if (graph.draws > 0)
        fmt::print("# Random numbers were drawn by {}, and only one result of each was followed.\n",
            counted(graph.draws, "command"));
    fmt::print("# {}, {} tried{}.\n", counted(graph.nodes.size(), "state"), counted(graph.tried, "command"),
        graph.cutShort.empty() && console.status() == Success ? ", no dead end" : "");
    if (!graph.cutShort.empty()) {
        fmt::print("# The search was cut short, since {}. There may be more to find.\n", graph.cutShort);
        if (!graph.growing.empty())
            fmt::print("# If it never ends, something may be counting without bound. The last step changed {}\n",
                solver::lineOf(graph.growing));
    }

    if (!flags.graph.empty()) {
        const std::vector<solver::Puzzle> puzzles = solver::findPuzzles(graph);
        console.about(flags.graph, [&] {
            writeOutput(flags.graph, Output::Graph,
                (flags.graph.ends_with(".dot") ? solver::puzzlesAsDot : solver::puzzlesAsSvg)(puzzles));
        });
    }
    if (const std::shared_ptr<const Game> real = win && !flags.record.empty() ? project.import() : nullptr)
        console.about(flags.record, [&] {
            writeOutput(flags.record, Output::InputFile,
                solver::playWithClicks(real, start, save, graph.wayTo(*win), goal).text());
        });
    return console.status() == Success && !graph.cutShort.empty() ? CutShort : console.status();
}

/// The kit's own search knows no script, so what it finds is then played in the game itself.
Exit solveBySearching(Project& project, const std::string& save, const SolveFlags& flags) {
    Console& console = project.console;
    const std::shared_ptr<const Game> game = project.import();
    Session session(game, {.seed = flags.seed, .save = save, .opening = {{InputEvent::Kind::Place}}});
    const auto advance = [&](const Input& input) { console.errors(session.advance(input).errors); };
    const auto* finder = game->kits[0]->as<RouteFinder>();
    std::optional<RouteFinder::Solution> solution;
    for (int ticks = 0; finder && !solution && ticks < 5 * ticksPerSecond && console.status() == Success; ++ticks) {
        advance({});
        solution = finder->solveLevel(session.world());
    }
    if (!solution && console.status() == Success)
        console.error({.file = "game.mwl",
            .message =
                "there is nothing to solve: it takes an adventure, a game of map events, or a platformer with a hero",
            .notes = {"--load begins from a save, such as one in a level"}});
    if (!solution) return Fault;

    for (const Input& input : solution->inputs) advance(input);
    if (solution->complete)
        fmt::print("Everything can be reached, in {:.1f} seconds of play.\n",
            toSeconds(static_cast<i64>(solution->inputs.size())));
    for (const auto& [what, at] : solution->missed)
        fmt::print(
            "{}: {} at {:.0f}, {:.0f}\n", solution->cutShort ? "Not reached" : "Cannot be reached", what, at.x, at.y);
    for (const Vec2 at : solution->deadEnds) fmt::print("Dead end: no way leads on from {:.0f}, {:.0f}\n", at.x, at.y);
    if (solution->cutShort) fmt::print("The search was cut short. There may be more to find.\n");
    if (!solution->deadEnds.empty() || (!solution->complete && !solution->cutShort))
        console.error({.message = "the level cannot always be finished"});
    if (!flags.record.empty())
        console.about(flags.record, [&] { writeOutput(flags.record, Output::InputFile, session.recording().text()); });
    return console.status() == Success && solution->cutShort ? CutShort : console.status();
}

} // namespace

Exit solveGame(const Tool& tool, const Path& game, const SolveFlags& flags) {
    Project project(tool, game);
    const std::shared_ptr<const Game> searched = project.import({.game = {.searches = true}});
    project.console.about(flags.record, [&] { checkOutput(flags.record, Output::InputFile); });
    project.console.about(flags.graph, [&] { checkOutput(flags.graph, Output::Graph); });
    if (!searched || project.console.status() != Success) return Fault;
    World start(searched, {.seed = flags.seed});
    std::string save;
    if (!flags.load.empty() &&
        !project.console.about(flags.load, [&] { start = load(searched, save = readSaveFile(flags.load)).world; }))
        return Fault;
    if (solver::solvableKitOf(*searched)) return solveByCommands(project, start, save, flags);
    if (const SolveFlags usual;
        !flags.goal.empty() || !flags.graph.empty() || flags.states != usual.states || flags.seconds != usual.seconds) {
        fmt::print(stderr, "--goal, --graph, --states and --seconds are for adventures and games of map events\n");
        return WrongUsage;
    }
    return solveBySearching(project, save, flags);
}

} // namespace clew
