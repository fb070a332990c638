#include "solver/search.h"

#include "sim/saves/save.h"
#include "solver/findings.h"

namespace clew::solver {
namespace {

/// Of the ways that the draws of the first tick can fall.
constexpr size_t bootLimit = 256;
/// Of moves, before the first look for dead ends in a search that goes on. The looks then get further apart.
constexpr u64 firstLook = 30'000;

class Search {
public:
    Search(const std::shared_ptr<const Game>& game, const SearchOptions& options)
        : options_(options), roles_(*game), crew_(options.jobs),
          start_(
              options.save.empty() ? World(game, {.seed = options.seed.value_or(0)}) : load(game, options.save).world),
          setup_{roles_, crew_, options.goal, options.memory, [this] { return goesOn(); }} {}

    Report run() {
        size_t boots = 0;
        while (const std::optional<Luck::Choices> choices = report_.cutShort.empty() ? luck_.next() : std::nullopt) {
            if (++boots > bootLimit) {
                report_.doubts.push_back(start_.game->program.problemAt(learner_->boot.trace.draws.back().site,
                    fmt::format("the solver cannot follow a start that can fall in more than {} ways; --seed picks one",
                        bootLimit)));
                break;
            }
            searchBoot(*choices);
        }
        report_.cannotBeWon = isHopeless_ && report_.cutShort.empty() && report_.doubts.empty();
        if (report_.cannotBeWon) report_.deadEnds.clear();
        if (!report_.cutShort.empty() || !report_.doubts.empty() || options_.goal || !learner_->boot.errors.empty())
            return report_;
        report_.reached.emplace(counted_.begin(), counted_.end());
        Diagnostics dropped;
        World root = learner_->root().world;
        inspect(root, nullptr, dropped, [&](Tick& tick) {
            for (const Solvable::Milestone& each : solvableKitOf(tick.game)->milestones(tick)) {
                if (!counted_.contains(each.record)) report_.neverReached.push_back(each.label);
            }
        });
        return report_;
    }

private:
    void searchBoot(const Luck::Choices& choices) {
        retire();
        // The aspects are much the same in each boot, but its addresses are its own.
        knowledge_ = {{.kept = knowledge_.assumptions.kept}};
        Learner::End end = Learner::End::Broken;
        while (end == Learner::End::Broken) {
            retire();
            learner_.emplace(setup_, knowledge_, start_, !options_.seed, choices);
            luck_.learn(learner_->boot.trace.draws);
            if (!learner_->boot.errors.empty()) {
                report_.failures.push_back({learner_->boot.errors[0]});
                isHopeless_ = false;
                return;
            }
            end = learner_->run();
        }
        counted_.insert(learner_->counted.begin(), learner_->counted.end());
        if (end == Learner::End::Stopped) {
            if (report_.cutShort.empty()) report_.cutShort = "it ran out of room";
            if (Diagnostic growth = learner_->describeGrowth(); !growth.message.empty())
                report_.doubts.push_back(growth);
        }
        // What was learnt before the last change of precision says nothing for certain.
        if (learner_->isSound())
            isHopeless_ &= !addFindings(*learner_, start_, options_, end == Learner::End::Complete, report_);
        report_.tried = triedBefore_ + learner_->tried;
    }

    void retire() {
        if (!learner_) return;
        triedBefore_ += learner_->tried;
        playedBefore_ += learner_->played;
        learner_.reset();
    }

    bool goesOn() {
        const u64 played = playedBefore_ + learner_->played;
        const u64 tried = triedBefore_ + learner_->tried;
        if (played > options_.states)
            report_.cutShort = "it came to its limit of states";
        else if (options_.progress && !options_.progress(played, tried))
            report_.cutShort = "it was stopped";
        if (tried >= nextLook_ && options_.foundEarly && learner_->isSound()) {
            nextLook_ = 3 * tried;
            const size_t known = report_.deadEnds.size();
            addCertainDeadEnds(*learner_, start_, options_, report_);
            std::for_each(
                report_.deadEnds.begin() + static_cast<ptrdiff_t>(known), report_.deadEnds.end(), options_.foundEarly);
        }
        return report_.cutShort.empty();
    }

    const SearchOptions& options_;
    const Roles roles_;
    Crew crew_;
    const World start_;
    const Learner::Setup setup_;
    Learner::Knowledge knowledge_;
    std::optional<Learner> learner_;
    Luck luck_;
    Report report_;
    Names counted_;
    bool isHopeless_ = true;
    u64 triedBefore_ = 0;
    u64 playedBefore_ = 0;
    u64 nextLook_ = firstLook;
};

} // namespace

Report search(const std::shared_ptr<const Game>& game, const SearchOptions& options) {
    return Search(game, options).run();
}

} // namespace clew::solver
