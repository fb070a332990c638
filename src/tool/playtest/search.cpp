// The runs are played in rounds. Those of one round see only what earlier rounds found, and their findings are taken in
// the order of their seeds, so the threads' timing makes no difference.

#include "tool/playtest/search.h"

#include "session/outcome.h"
#include "sim/saves/save.h"
#include "tool/playtest/shown_texts.h"

#include <algorithm>
#include <set>
#include <thread>

namespace clew::playtest {
namespace {

constexpr i64 ticksBetweenLooks = 30;
constexpr size_t mostFootholds = 256;

/// All that has been reached.
struct Ground {
    std::vector<u8> lines;
    std::set<std::string> marks; ///< Places and flags.

    /// Whether any of it was new.
    bool cover(std::span<const u8> otherLines, const std::set<std::string>& otherMarks) {
        const size_t before = extent();
        std::ranges::transform(lines, otherLines, lines.begin(), std::bit_or());
        marks.insert(otherMarks.begin(), otherMarks.end());
        return extent() > before;
    }
    [[nodiscard]] size_t extent() const { return marks.size() + std::ranges::count(lines, 1); }
};

std::set<std::string> marksOf(const World& world) {
    std::set<std::string> marks;
    for (const auto& [name, value] : outcomeOf(world)) {
        if (name == "place") marks.insert(value);
        if (name.starts_with("flags.")) marks.insert(name);
    }
    return marks;
}

/// A state to go on from.
struct Foothold {
    World world;
    Recording way; ///< To it, from where the playtest began.
    u64 uses = 0;
};

struct Trial {
    u64 seed = 0;
    std::shared_ptr<const Foothold> start; ///< Null for a run from the beginning.
    Ground ground;
    std::shared_ptr<Foothold> furthest;
    std::optional<Failure> failure;
    u64 ticks = 0;
    std::set<std::string> uncatalogued;
};

class Search {
public:
    Search(const std::shared_ptr<const Game>& game, const SearchOptions& options)
        : game_(game), options_(options), ground_{std::vector<u8>(game->program.code.size())},
          beginning_(options.save.empty() ? World(game, {}) : load(game, options.save).world) {}

    Findings run() {
        double reported = 0;
        for (u64 seed = options_.firstSeed; seed <= options_.lastSeed && hasTime() && !findings_.failure;) {
            std::vector<Trial> round(
                std::min(std::clamp<u64>(findings_.runs / 8, 2, 64), options_.lastSeed - seed + 1));
            for (Trial& trial : round) {
                trial = {seed, choose(seed), ground_};
                ++seed;
            }
            playAll(round);
            for (Trial& trial : round) take(trial);
            if (stopwatch_.seconds() < reported + 5) continue;
            reported = stopwatch_.seconds();
            fmt::print(stderr, "{:.0f} s: {} runs, {} ticks\n", reported, findings_.runs, findings_.ticks);
        }
        findings_.reached = std::move(ground_.lines);
        return std::move(findings_);
    }

private:
    /// It prefers those that have been tried least, which the newest have.
    std::shared_ptr<const Foothold> choose(u64 seed) {
        Random random(~seed);
        if (footholds_.empty() || random.below(5) == 0) return nullptr;
        std::vector<double> weights;
        weights.reserve(footholds_.size());
        for (const auto& each : footholds_) weights.push_back(maths::pow(static_cast<double>(1 + each->uses), -2));
        const std::shared_ptr<Foothold>& chosen = footholds_[random.weighted(weights).value_or(0)];
        ++chosen->uses;
        return chosen;
    }

    void playAll(std::span<Trial> round) const {
        std::atomic<size_t> next = 0;
        std::vector<std::thread> threads(std::min<size_t>(options_.threads, round.size()));
        for (std::thread& thread : threads) {
            thread = std::thread([&] {
                for (size_t at = next++; at < round.size() && hasTime(); at = next++) play(round[at]);
            });
        }
        for (std::thread& thread : threads) thread.join();
    }

    void play(Trial& trial) const {
        const World& start = trial.start ? trial.start->world : beginning_;
        const Recording input{.seed = trial.seed,
            .from = trial.start ? save(start) : options_.save,
            .lines = randomLines(start, trial.seed, options_.ticks),
            .end = start.run.tick + options_.ticks};
        const auto wayTo = [&](i64 tick) {
            Recording way = trial.start ? trial.start->way : Recording{.seed = trial.seed, .from = options_.save};
            way.lines.insert(way.lines.end(), input.lines.begin(), input.lines.end());
            way.cutAt(tick);
            way.end = tick;
            return way;
        };

        luawe::Trace trace(trial.ground.lines.size());
        trial.failure = playThrough(game_, input, &trace, [&](const World& world, bool isSettled) {
            if (++trial.ticks % ticksBetweenLooks != 0) return true;
            findUncatalogued(world, trial.uncatalogued);
            if (isSettled && trial.ground.cover(trace.reached, marksOf(world)))
                trial.furthest = std::make_shared<Foothold>(Foothold{world, wayTo(world.run.tick)});
            return hasTime();
        });
        trial.ground.cover(trace.reached, {});
        if (!trial.failure || !trial.start) return;

        // An input from the beginning is of more use, and shrinks further. It may go another way if the game loads a
        // slot.
        std::optional<Failure> whole = playThrough(
            game_, wayTo(*trial.failure->input.end), nullptr, [](const World&, bool) { return true; });
        if (whole && whole->isLike(*trial.failure)) trial.failure = std::move(whole);
    }

    void take(Trial& trial) {
        if (findings_.failure || (trial.ticks == 0 && !trial.failure)) return;
        ++findings_.runs;
        findings_.ticks += trial.ticks;
        if (findings_.uncatalogued.size() < uncataloguedLimit) findings_.uncatalogued.merge(trial.uncatalogued);
        findings_.failure = std::move(trial.failure);
        if (!ground_.cover(trial.ground.lines, trial.ground.marks) || !trial.furthest) return;
        if (footholds_.size() == mostFootholds)
            footholds_.erase(std::ranges::max_element(footholds_, {}, &Foothold::uses));
        footholds_.push_back(std::move(trial.furthest));
    }

    [[nodiscard]] bool hasTime() const { return !options_.seconds || stopwatch_.seconds() < *options_.seconds; }

    std::shared_ptr<const Game> game_;
    const SearchOptions& options_;
    Ground ground_;
    World beginning_;
    std::vector<std::shared_ptr<Foothold>> footholds_;
    Findings findings_;
    Stopwatch stopwatch_;
};

} // namespace

Findings search(const std::shared_ptr<const Game>& game, const SearchOptions& options) {
    return Search(game, options).run();
}

} // namespace clew::playtest
