#include "tool/commands.h"

#include "core/notation.h"
#include "luawe/trace.h"
#include "session/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace clew {
namespace {

using EventKind = InputEvent::Kind;
using Stopwatch = std::chrono::steady_clock;

constexpr double secondsToShrink = 30;

double secondsSince(Stopwatch::time_point then) {
    return std::chrono::duration<double>(Stopwatch::now() - then).count();
}

/// Some runs mash and some dawdle, and each has actions that it favours.
Recording randomInput(const Content& content, u64 seed, i64 ticks) {
    Random random(seed);
    Recording input{.seed = seed, .end = ticks};
    const u64 pause = u64{3} << random.below(5);
    std::vector<double> weights;
    for (size_t i = 0; i < content.actions.size(); ++i) weights.push_back(0.05 + maths::pow(random.number(), 2));
    std::vector<i64> heldUntil(content.actions.size());
    for (i64 tick = 0; (tick += 1 + static_cast<i64>(random.below(pause))) < ticks;) {
        const u64 choice = random.below(20);
        const auto x = static_cast<double>(random.below(content.manifest.width));
        const auto y = static_cast<double>(random.below(content.manifest.height));
        const size_t action = random.weighted(weights).value_or(0);
        if (choice < 5) {
            input.lines.push_back({tick, {choice < 3 ? EventKind::Click : EventKind::Point, {}, x, y}});
        } else if (choice == 5) {
            const std::array<InputEvent, 4> others = {{{EventKind::Wheel, {}, 0, 1}, {EventKind::Wheel, {}, 0, -1},
                {EventKind::Type, "é"}, {EventKind::Type, "\b"}}};
            input.lines.push_back({tick, others[random.below(others.size())]});
        } else if (tick > heldUntil[action]) {
            heldUntil[action] = tick + 1 + static_cast<i64>(random.below(u64{4} << random.below(6)));
            input.lines.push_back({tick, {EventKind::Down, content.actions[action].id}});
            input.lines.push_back({heldUntil[action], {EventKind::Up, content.actions[action].id}});
        }
    }
    std::ranges::stable_sort(input.lines, {}, &Recording::Line::tick);
    return input;
}

struct Failure {
    Recording input; ///< It ends with the tick that fails.
    Diagnostic error;
};

std::optional<Failure> playThrough(const std::shared_ptr<const Game>& game, Recording input, luawe::Trace* trace,
    const std::function<bool()>& goesOn) {
    Session session(game, {.seed = *input.seed, .replay = input, .trace = trace});
    while (session.world().run.tick < input.length() && goesOn()) {
        Requests requests = session.advance();
        if (requests.quit) break;
        if (requests.errors.empty()) continue;
        input.end = session.world().run.tick;
        input.cutAt(*input.end);
        return Failure{std::move(input), std::move(requests.errors[0])};
    }
    return std::nullopt;
}

/// Drops ever smaller runs of lines, and closes the gaps between them, for as long as the same place fails.
Failure shrink(const std::shared_ptr<const Game>& game, Failure best) {
    const Stopwatch::time_point began = Stopwatch::now();
    const auto hasTime = [&] { return secondsSince(began) < secondsToShrink; };
    const auto stillFails = [&](const Recording& input) {
        std::optional<Failure> found = playThrough(game, input, nullptr, hasTime);
        const bool same = found && found->error.file == best.error.file && found->error.line == best.error.line;
        if (same) best = std::move(*found);
        return same;
    };
    for (bool shrank = true; std::exchange(shrank, false) && hasTime();) {
        for (size_t run = std::bit_ceil(best.input.lines.size()); run > 0; run /= 2) {
            for (size_t at = 0; at < best.input.lines.size() && hasTime();) {
                Recording fewer = best.input;
                fewer.lines.erase(fewer.lines.begin() + static_cast<ptrdiff_t>(at),
                    fewer.lines.begin() + static_cast<ptrdiff_t>(std::min(at + run, fewer.lines.size())));
                if (stillFails(fewer))
                    shrank = true;
                else
                    at += run;
            }
        }
        for (size_t at = 0; at < best.input.lines.size() && hasTime(); ++at) {
            const auto gap = [&] {
                return at < best.input.lines.size()
                           ? best.input.lines[at].tick - (at == 0 ? 0 : best.input.lines[at - 1].tick + 1)
                           : 0;
            };
            for (i64 cut = gap(); cut > 0 && hasTime(); cut = std::min(cut / 2, gap())) {
                Recording sooner = best.input;
                for (Recording::Line& line : std::span(sooner.lines).subspan(at)) line.tick -= cut;
                shrank |= stillFails(sooner);
            }
        }
    }
    return best;
}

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

/// The threads' shared work.
class Search {
public:
    Search(std::shared_ptr<const Game> game, const PlaytestFlags& flags, FrameRun seeds, std::optional<double> seconds)
        : reached(game->program.code.size()), game_(std::move(game)), flags_(flags), next_(seeds.first),
          last_(seeds.last), seconds_(seconds) {}

    std::optional<Failure> failure; ///< The lowest seed's, so the threads' timing makes no difference.
    std::vector<u8> reached;
    std::atomic<u64> runs = 0;
    std::atomic<u64> ticks = 0;

    void run() {
        std::vector<std::thread> threads(
            flags_.jobs > 0 ? flags_.jobs : std::max(1U, std::thread::hardware_concurrency()));
        working_ = threads.size();
        for (std::thread& thread : threads) thread = std::thread([this] { work(); });
        for (double reported = 0; working_ > 0; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            if (secondsSince(began_) >= reported + 5)
                fmt::print(stderr, "{:.0f} s: {} runs, {} ticks\n", reported += 5, runs.load(), ticks.load());
        }
        for (std::thread& thread : threads) thread.join();
    }

private:
    void work() {
        luawe::Trace own(reached.size());
        for (u64 seed = next_++; seed <= last_ && hasTime(); seed = next_++) {
            u64 played = 0;
            std::optional<Failure> found = playThrough(game_, randomInput(game_->content, seed, flags_.ticks), &own,
                [&] { return ++played % 64 != 0 || (seed <= last_ && hasTime()); });
            ++runs;
            ticks += played;
            const std::scoped_lock lock(mutex_);
            if (found && seed <= last_) {
                failure = std::move(found);
                last_ = seed;
            }
        }
        const std::scoped_lock lock(mutex_);
        std::ranges::transform(reached, own.reached, reached.begin(), std::bit_or());
        --working_;
    }
    [[nodiscard]] bool hasTime() const { return !seconds_ || secondsSince(began_) < *seconds_; }

    std::shared_ptr<const Game> game_;
    const PlaytestFlags& flags_;
    std::atomic<u64> next_;
    std::atomic<u64> last_;
    std::optional<double> seconds_;
    Stopwatch::time_point began_ = Stopwatch::now();
    std::atomic<size_t> working_ = 0;
    std::mutex mutex_;
};

} // namespace

Exit playtestGame(const Tool& tool, const Path& game, const PlaytestFlags& flags) {
    FrameRun seeds{1, ~u32{0}};
    if (!flags.seeds.empty() &&
        (refusalOf([&] { parseNotation(FrameRun::describe(), &seeds, flags.seeds); }) || seeds.first > seeds.last)) {
        fmt::print(stderr, "--seeds: expected a seed, or a range such as 1-100\n");
        return WrongUsage;
    }
    Project project(tool, game);
    const std::shared_ptr<const Game> imported = project.import({.coverage = luawe::Coverage::On});
    if (!imported) return Fault;

    Search search(imported, flags, seeds, flags.seeds.empty() ? flags.seconds.value_or(10) : flags.seconds);
    search.run();
    reportCoverage(imported->program, search.reached, project.folder);
    fmt::print("played {} runs, {:.1f} minutes in all{}\n", search.runs.load(),
        toSeconds(static_cast<i64>(search.ticks)) / 60, search.failure ? "" : ", with no error");
    if (!search.failure) return Success;

    const Failure shortest = shrink(imported, std::move(*search.failure));
    project.console.error(shortest.error);
    if (project.console.about(flags.output, [&] { writeFile(flags.output, shortest.input.text()); })) {
        fmt::print("seed {} fails at tick {}, after {} events; to watch it:\n  clew run {} --input {}\n",
            *shortest.input.seed, *shortest.input.end - 1, shortest.input.lines.size(), game.string(), flags.output);
    }
    return Fault;
}

} // namespace clew
