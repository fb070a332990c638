#include "solver/findings.h"

#include "solver/replay.h"
#include "solver/walkthrough.h"

namespace clew::solver {
namespace {

/// Of a diagram's steps, for finding the shortest ways. Past it they are only short.
constexpr u64 layeredWork = 20'000'000;
constexpr size_t deadEndLimit = 20;
constexpr size_t messageLimit = 20;

void addOnce(Diagnostics& to, const Diagnostic& added) {
    const auto isSame = [&](const Diagnostic& each) {
        return std::tie(each.file, each.line, each.message) == std::tie(added.file, added.line, added.message);
    };
    if (to.size() < messageLimit && std::ranges::none_of(to, isSame)) to.push_back(added);
}

class Analysis {
public:
    Analysis(Learner& learner, const World& start, const SearchOptions& options, bool isComplete)
        : learner_(learner), space_(learner.space), start_(start), options_(options), isComplete_(isComplete),
          model_(isComplete ? learner.model.reduced() : learner.model),
          reached_(space_, model_, {.remembersWays = true}),
          layered_(space_, model_, {.remembersWays = true, .follows = std::not_fn(isA(Move::Sort::Race))}),
          hopeful_(space_, model_, {.isBackward = true, .within = &reached_}),
          doomed_(space_, model_, {.isBackward = true, .within = &reached_, .follows = isA(Move::Sort::Expire)}) {
        reached_.add(0, space_.origin());
        reached_.run();
        for (u32 i = 0; i < model_.situations.size(); ++i) {
            const Fate fate = model_.situations[i].arrival.fate;
            if (fate == Fate::Lost) doomed_.add(i, reached_.at(i));
            // What is not known is given the benefit of the doubt.
            hopeful_.add(i, fate == Fate::Won ? reached_.at(i)
                            : isComplete      ? Set()
                                              : reached_.at(i) - learner.knownIn(i));
        }
        for (const Transition& each : model_.transitions) {
            if (each.doubt) hopeful_.add(each.from, sourcesOf(each));
        }
        hopeful_.run();
        doomed_.run();
    }

    [[nodiscard]] bool hasHope() const { return !hopeful_.at(0).empty() || learner_.boot.trace.doubt; }

    void addWin(Report& report) {
        std::vector<Target> wins;
        for (u32 i = 0; i < model_.transitions.size(); ++i) {
            const Transition& each = model_.transitions[i];
            if (each.to != Transition::nowhere && model_.situations[each.to].arrival.fate == Fate::Won)
                wins.push_back({i, sourcesOf(each)});
        }
        const std::vector<Target> sorted = nearestFirst(std::move(wins));
        if (sorted.empty() || report.win) return;
        Way way = wayThrough(sorted[0], &report.doubts);
        if (!way.input) return;
        if (options_.save.empty()) fitForWalkthrough(start_.game, options_.goal, way);
        report.win = std::move(way);
    }

    void addDeadEnds(Report& report, Diagnostics& doubts) {
        // A cutscene or a walk that is under way is followed to where the game waits for the player again.
        Spread falling(space_, model_,
            {.follows = [&](const Transition& each) { return !model_.situations[each.to].arrival.isSettled; }});
        for (u32 i = 0; i < model_.situations.size(); ++i) falling.add(i, i == 0 ? reached_.at(0) : hopeful_.at(i));
        falling.run();
        std::vector<Target> falls;
        for (u32 i = 0; i < model_.transitions.size(); ++i) {
            const Transition& each = model_.transitions[i];
            if (each.to != Transition::nowhere && model_.situations[each.to].arrival.isSettled &&
                !deadIn(each.to).empty())
                falls.push_back({i, Model::preimage(space_, each, deadIn(each.to)) & falling.at(each.from)});
        }

        std::set<std::pair<std::string, std::string>> tried;
        const size_t doubted = doubts.size();
        for (const Target& each : nearestFirst(std::move(falls))) {
            const Transition& last = model_.transitions[each.transition];
            if (report.deadEnds.size() == deadEndLimit || doubts.size() > doubted + 2) break;
            // Most races only repeat a dead end that needs no such timing.
            if (model_.isRace(last) && !report.deadEnds.empty()) break;
            if (!tried.emplace(model_.situations[last.from].arrival.place, model_.moveOf(last).command).second)
                continue;
            const auto isKnown = [&](const Way& way) {
                return std::ranges::any_of(report.deadEnds, [&](const Way& other) { return endsAlike(way, other); });
            };
            if (isKnown(wayThrough(each, nullptr))) continue;
            if (Way way = wayThrough(each, &doubts); way.input && !isKnown(way))
                report.deadEnds.push_back(std::move(way));
        }
        for (u32 i = 1; i < model_.situations.size() && report.deadEnds.empty() && doubts.empty() && hasHope(); ++i) {
            if (!deadIn(i).empty())
                doubts.push_back(
                    {.message = fmt::format("the solver cannot follow a part of the game in '{}' that may never end",
                         model_.situations[i].arrival.place)});
        }
    }

    void addTroubles(Report& report) {
        if (learner_.boot.trace.doubt) addOnce(report.doubts, *learner_.boot.trace.doubt);
        std::vector<Target> failures;
        for (u32 i = 0; i < model_.transitions.size(); ++i) {
            const Transition& each = model_.transitions[i];
            if (each.doubt && !sourcesOf(each).empty()) addOnce(report.doubts, *each.doubt);
            if (each.error) failures.push_back({i, sourcesOf(each)});
        }
        for (const Target& each : nearestFirst(std::move(failures))) {
            const Diagnostic& error = *model_.transitions[each.transition].error;
            const auto isSame = [&](const Report::Failure& other) {
                return other.error.file == error.file && other.error.line == error.line &&
                       (error.line > 0 || other.error.message == error.message);
            };
            if (report.failures.size() < messageLimit && std::ranges::none_of(report.failures, isSame))
                report.failures.push_back({error, wayThrough(each, nullptr)});
        }
    }

    void addFigures(Report& report) {
        for (u32 i = 1; i < model_.situations.size(); ++i) {
            const Arrival& arrival = model_.situations[i].arrival;
            const Set states = reached_.at(i);
            if (arrival.isSettled && !states.empty())
                report.states += arrival.fate == Fate::Open ? space_.count(states) : 1;
        }
        if (options_.findsPuzzles && report.puzzles.empty() && isComplete_)
            report.puzzles = findPuzzles(space_, model_, hopeful_);
    }

private:
    /// A transition, and the states to make it in.
    struct Target {
        u32 transition = 0;
        Set sources;
        const Spread* spread = nullptr;
        u64 time = 0;
    };

    [[nodiscard]] std::function<bool(const Transition&)> isA(Move::Sort sort) const {
        return [this, sort](const Transition& each) { return model_.moveOf(each).sort == sort; };
    }

    static bool endsAlike(const Way& a, const Way& b) {
        if (a.lines.empty() || b.lines.empty()) return a.lines.empty() == b.lines.empty();
        return a.lines.back().place == b.lines.back().place && a.lines.back().command == b.lines.back().command;
    }

    Set sourcesOf(const Transition& each) { return Model::sourcesOf(space_, each) & reached_.at(each.from); }

    /// One in which waiting is enough to lose is no dead end, since the game does not go on.
    Set deadIn(u32 situation) {
        if (model_.situations[situation].arrival.fate != Fate::Open) return {};
        return reached_.at(situation) - hopeful_.at(situation) - doomed_.at(situation);
    }

    std::vector<Target> nearestFirst(std::vector<Target> targets) {
        std::erase_if(targets, [](const Target& each) { return each.sources.empty(); });
        if (!targets.empty() && layered_.at(0).empty()) {
            layered_.add(0, space_.origin());
            layered_.runInLayers(layeredWork);
        }
        for (Target& each : targets) {
            const u32 from = model_.transitions[each.transition].from;
            each.spread = layered_.firstTime(from, each.sources) ? &layered_ : &reached_;
            each.time = *each.spread->firstTime(from, each.sources);
        }
        std::ranges::stable_sort(targets, {}, [&](const Target& each) {
            return std::tuple(model_.isRace(model_.transitions[each.transition]), each.spread != &layered_, each.time);
        });
        return targets;
    }

    /// With `doubts` it is replayed, and a failure of that goes there.
    Way wayThrough(const Target& target, Diagnostics* doubts) {
        const Transition& last = model_.transitions[target.transition];
        Stride end{target.transition};
        Space::Point before;
        std::vector<Stride> strides = target.spread->wayTo(last.from, target.sources, end.waited, before);
        if (last.to != Transition::nowhere)
            end.after = space_.diagram.pick(
                model_.image(space_, last, space_.only(before, model_.situations[last.from].clocks)));
        strides.push_back(std::move(end));
        Way way = describeWay(model_, strides);
        if (const std::string draws = describeDraws(start_.game->program, learner_.boot.trace.draws); !draws.empty())
            way.firstDraws = draws + (way.firstDraws.empty() ? "" : ", and " + way.firstDraws);
        way.isShortest = target.spread == &layered_;
        if (const std::optional<std::string> why = doubts ? replay(learner_, model_, strides, start_, options_, way)
                                                          : std::nullopt)
            addOnce(*doubts, {.message = *why});
        return way;
    }

    Learner& learner_;
    Space& space_;
    const World& start_;
    const SearchOptions& options_;
    const bool isComplete_;
    const Model model_;
    Spread reached_;
    Spread layered_;
    Spread hopeful_;
    Spread doomed_;
};

} // namespace

bool addFindings(Learner& learner, const World& start, const SearchOptions& options, bool isComplete, Report& report) {
    Analysis analysis(learner, start, options, isComplete);
    analysis.addTroubles(report);
    analysis.addWin(report);
    // With no luck in its start, that a game cannot be won says it all.
    if (analysis.hasHope() || !describeDraws(start.game->program, learner.boot.trace.draws).empty())
        analysis.addDeadEnds(report, report.doubts);
    for (const Diagnostic& each : learner.doubtsOfMinigames()) addOnce(report.doubts, each);
    analysis.addFigures(report);
    return analysis.hasHope();
}

void addCertainDeadEnds(Learner& learner, const World& start, const SearchOptions& options, Report& report) {
    Diagnostics dropped;
    Analysis(learner, start, options, false).addDeadEnds(report, dropped);
}

} // namespace clew::solver
