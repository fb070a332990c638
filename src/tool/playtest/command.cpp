#include "tool/commands.h"

#include "core/describe/notation.h"
#include "desktop/output.h"
#include "session/parts.h"
#include "sim/saves/save.h"
#include "tool/playtest/search.h"

#include <fmt/ranges.h>

#include <thread>

namespace clew {
namespace {

void reportCoverage(const luawe::Program& program, std::span<const u8> reached, const Path& folder) {
    std::vector<std::map<u32, bool>> scripts(program.scripts.size());
    for (u32 pc = 0; pc < program.code.size(); ++pc) {
        if (program.code[pc].op != luawe::Op::Reach) continue;
        const u32 script = program.functionAt(pc)->script;
        // A line counts only if every statement on it was reached.
        scripts[script].try_emplace(program.scripts[script].lineOf(program.sites[pc].at), true).first->second &=
            reached[pc] != 0;
    }
    size_t all = 0;
    size_t missed = 0;
    for (size_t i = 0; i < scripts.size(); ++i) {
        std::vector<std::string> runs;
        u32 first = 0;
        for (const auto& [line, wasReached] : scripts[i]) {
            ++all;
            missed += wasReached ? 0 : 1;
            if (wasReached)
                first = 0;
            else if (first == 0)
                runs.push_back(fmt::format("{}", first = line));
            else
                runs.back() = fmt::format("{}-{}", first, line);
        }
        if (!runs.empty())
            fmt::print("never reached in {}: {}\n",
                (folder / program.scripts[i].source.name).lexically_normal().generic_string(), fmt::join(runs, ", "));
    }
    fmt::print("reached {} of {} script lines\n", all - missed, all);
}

/// playtest.input, unless a person has made that file their own.
Path usualOutput() {
    Path path = "playtest.input";
    for (int number = 2; errorOf([&] { checkOutput(path, Output::InputFile); }); ++number)
        path = fmt::format("playtest-{}.input", number);
    return path;
}

} // namespace

Exit playtestGame(const Tool& tool, const Path& game, const PlaytestFlags& flags) {
    FrameRun seeds{1, ~u32{0}};
    if (!flags.seeds.empty() &&
        (errorOf([&] { parseNotation(FrameRun::describe(), &seeds, flags.seeds); }) || seeds.first > seeds.last)) {
        fmt::print(stderr, "--seeds: expected a seed, or a range such as 1-100\n");
        return WrongUsage;
    }
    Project project(tool, game);
    const Path output = flags.output.empty() ? usualOutput() : Path(flags.output);
    if (!project.console.about(output, [&] { checkOutput(output, Output::InputFile); })) return Fault;
    const std::shared_ptr<const Game> imported = project.import({.coverage = luawe::Coverage::On});
    if (!imported) return Fault;

    playtest::SearchOptions options{.firstSeed = seeds.first,
        .lastSeed = seeds.last,
        .seconds = flags.seeds.empty() ? flags.seconds.value_or(10) : flags.seconds,
        .ticks = flags.ticks,
        .threads = flags.jobs > 0 ? flags.jobs : std::max(1U, std::thread::hardware_concurrency())};
    const auto readSave = [&] { options.save = save(load(imported, readSaveFile(flags.load)).world); };
    if (!flags.load.empty() && !project.console.about(flags.load, readSave)) return Fault;

    playtest::Findings found = playtest::search(imported, options);
    for (const std::string& each : found.uncatalogued) fmt::print("shown, but in no catalogue: {:?}\n", each);
    reportCoverage(imported->program, found.reached, project.folder);
    fmt::print("played {} runs, {:.1f} minutes in all{}\n", found.runs, toSeconds(static_cast<i64>(found.ticks)) / 60,
        found.failure ? "" : ", with no error");
    if (!found.failure) return Success;

    const playtest::Failure shortest = playtest::shrink(imported, std::move(*found.failure));
    project.console.error(shortest.error);
    if (project.console.about(output, [&] { writeOutput(output, Output::InputFile, shortest.input.text()); })) {
        fmt::print("seed {} fails at tick {}, after {} events; to watch it:\n  clew run {} --input {}\n",
            *shortest.input.seed, *shortest.input.end - 1, shortest.input.lines.size(), game.string(), output.string());
    }
    return Fault;
}

} // namespace clew
