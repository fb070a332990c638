#include "kits/platformer/search.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

namespace clew::platformer {
namespace {

constexpr int never = 1 << 20;
constexpr int longestMove = 360;

/// A way to press the buttons from one footing to the next. Its times are ticks from its start.
struct Move {
    u8 steer = 0;
    int steersFrom = 0;
    int steersUntil = never;
    int jumpsFor = 0;
    int airJumpsAfter = never; ///< And again at that interval.
    int dashesAt = never;
    u8 holds = 0;
    int lasts = 1; ///< It ends at the first footing after this.
    bool brakes = false;

    [[nodiscard]] u8 buttonsAt(int tick) const {
        const bool jumps = airJumpsAfter == never ? tick < jumpsFor : tick % airJumpsAfter != airJumpsAfter - 1;
        return holds | (tick >= steersFrom && tick < steersUntil ? steer : 0) | (jumps ? button::jump : 0) |
               (tick == dashesAt ? button::dash : 0);
    }
};

struct Repertoire {
    static constexpr size_t waiting = 0;

    std::vector<Move> moves;
    /// From the cheap and usual to the costly and rare. A later tier is tried only when that seems needed.
    std::array<MoveSet, Progress::tierCount> tiers{};
    std::array<MoveSet, 2> jumps{}; ///< To the left, and to the right.

    explicit Repertoire(const Abilities& can) {
        add(0, {{.lasts = ticksPerPhase, .brakes = true}, {.holds = button::up, .lasts = 8},
                   {.holds = button::down, .lasts = 8}});
        add(1, {{.jumpsFor = never}, {.jumpsFor = 1, .holds = button::down}});
        add(2, {{.jumpsFor = never, .holds = button::up}});
        if (can.airJumps > 0) add(2, {{.airJumpsAfter = 24}});
        for (const u8 way : {button::left, button::right}) {
            add(0, {{.steer = way, .lasts = 6}});
            add(1, {{.steer = way, .jumpsFor = never}, {.steer = way, .steersUntil = 14, .jumpsFor = never},
                       {.steer = way, .steersUntil = 5, .lasts = 5, .brakes = true}});
            add(2, {{.steer = way, .steersUntil = 24, .jumpsFor = never},
                       {.steer = way, .steersUntil = 7, .jumpsFor = never},
                       {.steer = way, .steersFrom = 14, .jumpsFor = never}, {.steer = way, .jumpsFor = 6},
                       {.steer = way, .jumpsFor = 1}, {.steer = way, .jumpsFor = never, .holds = button::up}});
            if (can.airJumps > 0) {
                add(2, {{.steer = way, .airJumpsAfter = 24}, {.steer = way, .airJumpsAfter = 44},
                           {.steer = way, .steersFrom = 30, .airJumpsAfter = 24}});
            }
            if (can.canDash) add(2, {{.steer = way, .jumpsFor = never, .dashesAt = 24}});
            if (can.canDash && can.airJumps > 0) add(2, {{.steer = way, .airJumpsAfter = 40, .dashesAt = 64}});
        }
    }

private:
    void add(size_t tier, std::initializer_list<Move> added) {
        for (const Move& move : added) {
            const MoveSet bit = MoveSet{1} << moves.size();
            tiers[tier] |= bit;
            if (move.steer && (move.buttonsAt(0) & button::jump)) jumps[move.steer == button::right] |= bit;
            moves.push_back(move);
        }
    }
};

/// How many cells each place is from the nearest target, for something that could fly. It only guides the search.
class Distances {
public:
    explicit Distances(const Course& course) : course_(course), bounds_(course.bounds) {
        if (!course.terrain().grids.empty()) size_ = course.terrain().grids[0].size.y;
        size_ = maths::max(size_, maths::max(bounds_.w, bounds_.h) / 1024);
        if (!course.terrain().grids.empty()) {
            const Vec2 origin = course.terrain().grids[0].origin;
            bounds_.x = origin.x + std::floor((bounds_.x - origin.x) / size_) * size_;
            bounds_.y = origin.y + std::floor((bounds_.y - origin.y) / size_) * size_;
        }
        columns_ = static_cast<i32>(bounds_.w / size_) + 3;
        rows_ = static_cast<i32>(bounds_.h / size_) + 3;
        for (i32 y = 0; y < rows_; ++y) {
            for (i32 x = 0; x < columns_; ++x) {
                const Vec2 centre{bounds_.x + (x + 0.5) * size_, bounds_.y + (y + 0.5) * size_};
                const bool isEdge = x == 0 || y == 0 || x == columns_ - 1 || y == rows_ - 1;
                blank_.push_back(isEdge || isWall(centre) ? wall : far);
            }
        }
    }

    void measure(const Targets& targets) {
        cells_ = blank_;
        queue_.clear();
        for (const u32 target : targets) cells_[queue_.emplace_back(indexOf(course_.features[target].box))] = 0;
        for (size_t i = 0; i < queue_.size(); ++i) {
            const i32 from = queue_[i];
            for (const i32 next : {from - 1, from + 1, from - columns_, from + columns_}) {
                if (cells_[next] == far) cells_[queue_.emplace_back(next)] = cells_[from] + 1;
            }
        }
    }

    [[nodiscard]] i64 from(const Rect& box) const { return cells_[indexOf(box)]; }
    [[nodiscard]] size_t size() const { return blank_.size(); }

private:
    static constexpr i32 far = 1 << 21, wall = far + 1;

    [[nodiscard]] bool isWall(Vec2 point) const {
        return std::ranges::any_of(course_.terrain().grids, [&](const Grid& grid) {
            const Cell at = grid.cellAt(point);
            const Tile cell = grid.at(at.x, at.y);
            return cell.sort == Tile::Sort::Solid && cell.left == 0 && cell.right == 0 && cell.shape == 0;
        });
    }
    [[nodiscard]] i32 indexOf(const Rect& box) const {
        const Vec2 at = (box.centre() - Vec2{bounds_.x, bounds_.y}) / size_;
        return static_cast<i32>(maths::clamp(at.y, 1, rows_ - 2)) * columns_ +
               static_cast<i32>(maths::clamp(at.x, 1, columns_ - 2));
    }

    const Course& course_;
    Rect bounds_;
    double size_ = 32;
    i32 columns_ = 0;
    i32 rows_ = 0;
    std::vector<i32> blank_;
    std::vector<i32> cells_;
    std::vector<i32> queue_;
};

/// Plays moves, and tells apart the footings that they end on.
class Explorer {
public:
    explicit Explorer(Course& explored) : course(explored), repertoire(explored.abilities()) {}

    Course& course;
    const Repertoire repertoire;
    Course::Trail trail; ///< Of the last move.

    enum class Outcome : u8 { Failed, Footing, Goal };

    /// Plays each of the moves, and calls `visit(move, runner, outcome)` until that gives false.
    template <class Visit> Retry branch(const Runner& from, MoveSet moves, bool endsAtGoal, Visit visit) {
        // To jump back the way that it came, it stops first.
        if (from.motion.velocity.x != 0) moves &= ~repertoire.jumps[from.motion.velocity.x < 0];
        // Where phases are told apart, a wait is a move like any other.
        const bool mayRetry = course.phaseOf(from) == 0;
        Retry retry;
        for (; moves != 0; moves &= moves - 1) {
            const int index = std::countr_zero(moves);
            Runner runner = from;
            const Outcome outcome = play(repertoire.moves[index], runner, endsAtGoal);
            const bool isPast = outcome != Outcome::Failed && (trail.dangerPeriod == 0 || course.phaseOf(runner) == 0);
            const i64 period = std::max(trail.platformPeriod, isPast ? 0 : trail.dangerPeriod);
            if (mayRetry && period > 0) retry = {retry.moves | MoveSet{1} << index, std::max(retry.period, period)};
            if (!visit(repertoire.moves[index], runner, outcome)) break;
        }
        return retry;
    }

    /// False if it cannot wait where it is.
    bool wait(Runner& runner) {
        return runner.motion.velocity.x == 0 &&
               play(repertoire.moves[Repertoire::waiting], runner, false) == Outcome::Footing;
    }

    Outcome play(const Move& move, Runner& runner, bool endsAtGoal, std::vector<u8>* inputs = nullptr) {
        trail.prizes.clear();
        trail.dangerPeriod = trail.platformPeriod = 0;
        const auto press = [&](u8 buttons) {
            if (inputs) inputs->push_back(buttons);
            return course.advance(runner, buttons, trail);
        };
        // A jump is a press, so the button must be up first.
        if ((runner.gait.held & move.buttonsAt(0) & button::jump) && !press(move.buttonsAt(0) & ~button::jump))
            return Outcome::Failed;
        for (int tick = 0; tick < longestMove && press(move.buttonsAt(tick)); ++tick) {
            if (endsAtGoal && touchedGoal()) return Outcome::Goal;
            if (tick + 1 >= move.lasts && (runner.motion.grounded || runner.gait.climbing) &&
                (!move.brakes || runner.motion.velocity.x == 0))
                return Outcome::Footing;
            // There is no ladder here.
            if (tick == 0 && move.lasts > 1 && move.holds != 0 && runner.motion.grounded) return Outcome::Failed;
        }
        return Outcome::Failed;
    }

    [[nodiscard]] bool touchedGoal() const {
        return std::ranges::any_of(trail.prizes, [&](u32 index) { return course.features[index].goal; });
    }

    /// Runners with the same key are taken to have the same future.
    [[nodiscard]] u64 keyOf(const Runner& runner) const {
        const Motion& motion = runner.motion;
        const auto part = [](double value, double unit) {
            return static_cast<u64>(maths::clamp(value / unit, 0, (1 << 20) - 1));
        };
        const u64 gear = motion.velocity.x == 0 ? 0 : motion.velocity.x > 0 ? 1 : 2;
        return part(motion.box.x - course.bounds.x, 12) << 43 | part(motion.box.y - course.bounds.y, 12) << 23 |
               u64{course.phaseOf(runner) & 0x3FFFF} << 5 | gear << 2 | (runner.gait.climbing ? 2 : 0);
    }

    [[nodiscard]] bool isSpent() const { return course.work > course.workLimit; }
};

class Router {
public:
    Router(Course& course, Progress& progress)
        : course_(course), progress_(progress), explorer_(course), distances_(course) {
        if (!progress.fits(course, explorer_.repertoire.moves.size()))
            progress = {progress.work, {{course.start}}, std::vector<i32>(course.features.size())};
        course.work = progress.work;
        seen_.insert(progress.seen.begin(), progress.seen.end());
    }

    /// Until it is over, or the course's work has come to `until`.
    void run(u64 until) {
        Targets goals;
        for (u32 i = 0; i < course_.features.size(); ++i) {
            if (course_.features[i].goal) goals.push_back(i);
        }
        while (!progress_.isOver && course_.work < until) {
            const Targets coins = coinsLeft();
            const Targets& targets = coins.empty() ? goals : coins;
            const bool isGoingBack = progress_.cannot > 0;
            progress_.isOver = targets.empty() || (explorer_.isSpent() && !isGoingBack);
            if (progress_.isOver) break;
            distances_.measure(targets);
            const size_t from = !isGoingBack     ? legs_.size() - 1
                                : progress_.best ? (progress_.can + progress_.cannot) / 2
                                                 : 0;
            if (nodes_.empty()) {
                course_.work += distances_.size() / 16;
                add({legs_[from].end});
            }
            std::optional<Leg> leg = search(targets, until);
            if (!leg && !open_.empty() && !explorer_.isSpent()) break;
            nodes_.clear();
            open_.clear();
            seen_.clear();
            progress_.seen.clear();
            progress_.isOver = settle(std::move(leg), static_cast<u32>(from), targets) && coins.empty();
        }
        std::ranges::sort(open_);
        progress_.work = course_.work;
    }

    [[nodiscard]] Route route() const {
        Route route{.cutShort = explorer_.isSpent()};
        for (const Leg& leg : legs_) route.inputs.insert(route.inputs.end(), leg.inputs.begin(), leg.inputs.end());
        for (u32 i = 0; i < setbacks_.size(); ++i) {
            if (setbacks_[i] >= givenUp && !(course_.features[i].coin && isTaken(i)))
                route.missed.push_back(course_.features[i].id);
        }
        route.complete = !route.cutShort && route.missed.empty();
        return route;
    }

private:
    static constexpr int givenUp = 4;
    /// In ticks: what one cell nearer is worth, and what each tier of moves must promise to be tried.
    static constexpr i64 worthOfCell = 30;
    static constexpr std::array<i64, Progress::tierCount> reluctance = {0, 15, 110};

    using Node = Progress::Node;

    [[nodiscard]] bool isTaken(u32 coin) const {
        return std::ranges::any_of(legs_, [&](const Leg& leg) { return std::ranges::count(leg.taken, coin) > 0; });
    }

    [[nodiscard]] Targets coinsLeft() const {
        std::vector<bool> taken(setbacks_.size());
        for (const Leg& leg : legs_) {
            for (const u32 coin : leg.taken) taken[coin] = true;
        }
        Targets coins;
        for (u32 i = 0; i < setbacks_.size(); ++i) {
            if (course_.features[i].coin && !taken[i] && setbacks_[i] < givenUp) coins.push_back(i);
        }
        return coins;
    }

    /// Takes what came of a search from the end of one leg. True if those targets are done with, one way or the other.
    bool settle(std::optional<Leg> leg, u32 from, const Targets& targets) {
        if (progress_.cannot == 0) {
            if (leg) legs_.push_back(std::move(*leg));
            if (leg || explorer_.isSpent()) return leg.has_value();
            progress_.cannot = from;
            if (from > 0) return false;
        } else if (leg || progress_.best) {
            (leg ? progress_.can : progress_.cannot) = from;
            if (leg) progress_.best = std::move(leg);
            if (progress_.best && progress_.cannot - progress_.can <= 1) goBack(std::move(*progress_.best), targets);
            return false;
        }
        progress_.cannot = 0;
        for (const u32 target : targets) setbacks_[target] = givenUp;
        return true;
    }

    /// Takes back the legs since the targets could last be reached.
    void goBack(Leg best, const Targets& targets) {
        const bool isForGoal = course_.features[targets[0]].goal;
        // A coin that cuts the hero off from the goal is of no use. Two that cut each other off take turns.
        for (const u32 each : isForGoal ? legs_[progress_.can + 1].taken : best.taken)
            setbacks_[each] = std::min(setbacks_[each], givenUp) + (isForGoal ? givenUp : 1);
        legs_.resize(progress_.can + 1);
        if (!isForGoal) legs_.push_back(std::move(best));
        progress_.best.reset();
        progress_.can = progress_.cannot = 0;
    }

    void offer(i64 cost, size_t node, size_t tier = 0) {
        open_.push_back({cost, static_cast<u32>(node), static_cast<u8>(tier)});
        std::ranges::push_heap(open_, std::greater());
    }

    void add(Node node) {
        const i64 left = node.rewarded ? -8 : distances_.from(node.runner.motion.box);
        offer(node.runner.tick + left * worthOfCell, nodes_.size());
        nodes_.push_back(std::move(node));
    }

    std::optional<Leg> search(const Targets& targets, u64 until) {
        const bool isForGoal = course_.features[targets[0]].goal;
        std::optional<Node> last;
        while (!last && !open_.empty() && !explorer_.isSpent() && course_.work < until) {
            std::ranges::pop_heap(open_, std::greater());
            const auto [cost, index, tier] = open_.back();
            open_.pop_back();
            Node node = nodes_[index];
            const bool hasWaited = node.retry.moves != 0;
            if (!hasWaited && tier + 1 < Progress::tierCount) offer(cost + reluctance[tier + 1], index, tier + 1);
            const auto visit = [&, parent = index](const Move& move, Runner& runner, Explorer::Outcome outcome) {
                if (outcome == Explorer::Outcome::Failed) return true;
                const Targets& prizes = explorer_.trail.prizes;
                const bool rewarded = node.rewarded || std::ranges::find_first_of(prizes, targets) != prizes.end();
                const auto number = static_cast<u8>(&move - explorer_.repertoire.moves.data());
                if (outcome == Explorer::Outcome::Goal || (rewarded && course_.isAtRest(runner))) {
                    last = {std::move(runner), parent, number};
                } else if (const u64 key = explorer_.keyOf(runner) | (rewarded ? 1 : 0); seen_.insert(key).second) {
                    progress_.seen.push_back(key);
                    add({std::move(runner), parent, number, rewarded});
                }
                return !last;
            };
            Retry retry = explorer_.branch(
                node.runner, hasWaited ? node.retry.moves : explorer_.repertoire.tiers[tier], isForGoal, visit);
            if (hasWaited) retry.period = node.retry.period - ticksPerPhase;
            if (retry.moves == 0 || retry.period <= 0 || !explorer_.wait(node.runner)) continue;
            offer(cost + ticksPerPhase, nodes_.size());
            nodes_.push_back({node.runner, index, Repertoire::waiting, node.rewarded, retry});
        }
        return last ? std::optional(retrace(*last, isForGoal)) : std::nullopt;
    }

    Leg retrace(const Node& last, bool isForGoal) {
        std::vector<const Move*> moves;
        for (const Node* node = &last; node != nodes_.data(); node = &nodes_[node->parent])
            moves.push_back(&explorer_.repertoire.moves[node->move]);
        Leg leg{nodes_[0].runner};
        for (; !moves.empty(); moves.pop_back()) {
            explorer_.play(*moves.back(), leg.end, isForGoal, &leg.inputs);
            std::ranges::copy_if(explorer_.trail.prizes, std::back_inserter(leg.taken),
                [&](u32 index) { return course_.features[index].coin; });
        }
        return leg;
    }

    Course& course_;
    Progress& progress_;
    Explorer explorer_;
    Distances distances_;
    std::vector<Leg>& legs_ = progress_.legs;
    std::vector<i32>& setbacks_ = progress_.setbacks;
    std::vector<Node>& nodes_ = progress_.nodes;
    std::vector<Progress::Entry>& open_ = progress_.open;
    std::unordered_set<u64> seen_;
};

} // namespace

Route findRoute(Course& course) {
    Progress progress;
    Router router(course, progress);
    router.run(std::numeric_limits<u64>::max());
    return router.route();
}

std::optional<Route> findRoute(Course& course, Progress& progress, u64 share) {
    Router router(course, progress);
    router.run(progress.work + share);
    return progress.isOver ? std::optional(router.route()) : std::nullopt;
}

std::optional<std::vector<Vec2>> findDeadEnds(Course& course) {
    Explorer explorer(course);
    std::vector<Runner> runners = {course.start};
    std::vector<std::vector<u32>> sources(1); // For each runner, those that have a move to it.
    std::unordered_map<u64, u32> seen;
    std::vector<u32> winning;
    for (u32 from = 0; from < runners.size(); ++from) {
        if (explorer.isSpent()) return std::nullopt;
        const auto visit = [&](const Move& /*move*/, Runner& runner, Explorer::Outcome outcome) {
            if (explorer.touchedGoal()) winning.push_back(from);
            if (outcome == Explorer::Outcome::Failed) return true;
            const auto [place, isNew] = seen.emplace(explorer.keyOf(runner), static_cast<u32>(runners.size()));
            if (isNew) runners.push_back(std::move(runner));
            sources.resize(runners.size());
            sources[place->second].push_back(from);
            return true;
        };
        Runner runner = runners[from];
        const auto& tiers = explorer.repertoire.tiers;
        Retry retry = explorer.branch(runner, tiers[0] | tiers[1] | tiers[2], false, visit);
        for (i64 left = retry.period; left > 0 && retry.moves != 0 && explorer.wait(runner); left -= ticksPerPhase)
            retry = explorer.branch(runner, retry.moves, false, visit);
    }

    std::vector<bool> wins(runners.size());
    while (!winning.empty()) {
        const u32 each = winning.back();
        winning.pop_back();
        if (wins[each]) continue;
        wins[each] = true;
        winning.insert(winning.end(), sources[each].begin(), sources[each].end());
    }
    // The runners are in the order of finding, so one that has a lost source before it is in a part already named.
    std::vector<Vec2> places;
    std::vector<bool> named(runners.size());
    for (u32 i = 0; i < runners.size(); ++i) {
        if (wins[i]) continue;
        const Vec2 place = runners[i].motion.box.centre();
        named[i] = std::ranges::any_of(sources[i], [&](u32 source) { return named[source]; });
        if (named[i] || !course.isAtRest(runners[i])) continue;
        named[i] = true;
        if (std::ranges::none_of(places, [&](Vec2 other) { return (other - place).length() < 128; }))
            places.push_back(place);
    }
    return places;
}

const Type& Route::describe() {
    static const Type type = record<Route>("Route", "What a hero's search found.",
        {
            field("complete", &Route::complete, "Whether it takes every coin, and then reaches a goal."),
            field("cutShort", &Route::cutShort, "Whether the search reached its limit."),
            field("inputs", &Route::inputs,
                "For each tick, the sum of what is held: left 1, right 2, up 4, down 8, jump 16 and dash 32."),
            field("missed", &Route::missed, "The coins and goals that it found no way to."),
        });
    return type;
}

} // namespace clew::platformer
