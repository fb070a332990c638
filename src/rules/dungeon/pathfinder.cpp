#include "rules/dungeon/pathfinder.h"

#include "rules/dungeon/corridor.h"
#include "rules/dungeon/monster.h"
#include "rules/grid/search.h"
#include "rules/rule.h"

namespace clew::rules {
namespace {

/// The way to the first cell that `isGoal`, by cells that it `mayEnter`. Nothing if `most` were not enough to tell.
template <class IsGoal, class Estimate, class MayEnter>
std::optional<Cells> seek(Caller& caller, const Walker& walker, Cell from, IsGoal isGoal, Estimate guess,
    MayEnter mayEnter, size_t most = SIZE_MAX) {
    Search search(caller, walker.grid);
    search.offer(from, from, 0);
    while (const std::optional<Cell> next = search.next()) {
        const Cell at{next->x, next->y};
        if (isGoal(at)) return search.pathTo(at);
        if (most-- == 0) return std::nullopt;
        if (walker.isBlocked(at) && at != from) continue;
        const double sum = search.cost(at);
        walker.eachStep(at, [&](Cell to, bool slanted) {
            const double cost = sum + walker.costOf(to) * (slanted ? walker.pathDiagonal() : 1);
            if (mayEnter(to) && search.improves(to, cost)) search.improve(to, at, cost, guess(to));
        });
    }
    return Cells();
}

constexpr auto anyCell = [](Cell /*cell*/) { return true; };

} // namespace

Cells Pathfinder::find(Caller& caller, Cell from, Cell to, const Blocked& blocked) const {
    const Walker walker(caller, *this, blocked);
    if (!walker.grid.holds(from) || !walker.grid.holds(to) || walker.costOf(to) == 0) return {};
    if (walker.canJump() && walker.costOf(from) > 0) {
        // Jumping knows nothing of blocked cells, but its path is the best one if it happens to miss them.
        Cells path = walker.level.jumpGrid(moves.doors).find(caller, from, to, walker.pathDiagonal());
        if (std::ranges::none_of(path, [&](Cell cell) { return cell != to && walker.isBlocked(cell); })) return path;
    }
    const auto isGoal = [&](Cell cell) { return cell == to; };
    const auto guess = [&](Cell cell) { return walker.estimate(cell, to); };
    // A path that is nearly straight is found sooner than its corridor is.
    const auto allowance = static_cast<size_t>(32 + 2 * guess(from));
    if (std::optional<Cells> path = seek(caller, walker, from, isGoal, guess, anyCell, allowance))
        return std::move(*path);
    const Corridor corridor(caller, walker, from, to, 8 * allowance);
    if (!corridor.holds(to)) return {};
    const auto mayEnter = [&](Cell cell) { return corridor.holds(cell); };
    return seek(caller, walker, from, isGoal, guess, mayEnter).value_or(Cells());
}

std::optional<Cell> Pathfinder::step(Caller& caller, Cell from, Cell to, const Blocked& blocked) const {
    const Cells path = find(caller, from, to, blocked);
    caller.spend(path.size());
    return path.empty() ? std::nullopt : std::optional(path[0]);
}

Cells Pathfinder::exits(Caller& caller, Cell from, const Blocked& blocked) const {
    const Walker walker(caller, *this, blocked);
    Cells free;
    if (!walker.grid.holds(from)) return free;
    walker.eachStep(from, [&](Cell to, bool) {
        if (!walker.isBlocked(to)) free.push_back(to);
    });
    return free;
}

DistanceMap Pathfinder::distanceMap(Caller& caller, const Cells& goals, const Blocked& blocked) const {
    const Walker walker(caller, *this, blocked);
    caller.spend(walker.grid.size());
    std::vector<double> distances(walker.grid.size(), -1);
    Search search(caller, walker.grid);
    for (const Cell goal : goals) {
        if (walker.grid.holds(goal)) search.offer(goal, goal, 0);
    }
    while (const std::optional<Cell> at = search.next()) {
        const double sum = distances[walker.grid.indexOf(*at)] = search.cost(*at);
        if (sum > 0 && walker.isBlocked(*at)) continue;
        // The walker comes the other way, so it is this cell that it pays for.
        const double cost = maths::max(walker.costOf(*at), 1);
        walker.eachStep(*at,
            [&](Cell to, bool slanted) { search.offer(to, *at, sum + cost * (slanted ? moves.diagonalCost : 1)); });
    }
    return {walker.grid, Shared(std::move(distances))};
}

std::optional<Cell> Pathfinder::descend(
    Caller& caller, const DistanceMap& map, Cell from, const Blocked& blocked) const {
    const Walker walker(caller, *this, blocked);
    std::optional<Cell> best;
    double least = 0;
    if (!walker.grid.holds(from)) return best;
    walker.eachStep(from, [&](Cell to, bool slanted) {
        if (walker.isBlocked(to) || map.at(to) < 0 || map.at(to) >= map.at(from)) return;
        const double sum = map.at(to) + walker.costOf(to) * (slanted ? walker.pathDiagonal() : 1);
        if (!best || sum < least) {
            best = to;
            least = sum;
        }
    });
    return best;
}

std::optional<Cell> Pathfinder::climb(Caller& caller, const DistanceMap& map, Cell from, const Blocked& blocked) const {
    Cell best = from;
    for (const Cell to : exits(caller, from, blocked)) best = map.at(to) > map.at(best) ? to : best;
    return best == from ? std::nullopt : std::optional(best);
}

Cells Pathfinder::autoExplore(Caller& caller, Cell from, const FieldOfView& view, const Blocked& blocked) const {
    const Walker walker(caller, *this, blocked);
    if (!walker.grid.holds(from)) return {};
    return seek(
        caller, walker, from, [&](Cell cell) { return cell != from && !view.isExplored(cell); },
        [](Cell) { return 0.0; }, anyCell)
        .value_or(Cells());
}

std::optional<Cell> DistanceMap::farthest(Caller& caller) const {
    caller.spend(grid.size() / 2);
    if (grid.size() == 0) return std::nullopt;
    const auto found = std::ranges::max_element(*distances);
    return *found < 0 ? std::nullopt : std::optional(grid.cellOf(static_cast<u32>(found - distances->begin())));
}

void DistanceMap::check() const {
    if ((distances ? distances->size() : 0) != grid.size()) raise("a DistanceMap's cells do not fit it");
}

const Type& Moves::describe() {
    static const Type type = plainRecord<Moves>("Moves",
        "How a walker may step. The first three matter only to squares.",
        {
            field("diagonal", &Moves::diagonal, "It has eight directions, unless this is false."),
            field("cutCorners", &Moves::cutCorners, "It may step diagonally past a wall."),
            field("diagonalCost", &Moves::diagonalCost, "Of a diagonal step; 1 unless given.").range(1, 2),
            field("doors", &Moves::doors, "It goes through shut doors that are not locked, unless this is false."),
        });
    return type;
}

const Type& DistanceMap::describe() {
    using T = DistanceMap;
    static const Type type = ruleObject<T>("DistanceMap",
        "How far each cell was from the nearest goal when it was made.",
        {internal("grid", &T::grid), internal("distances", &T::distances)},
        {
            function<&T::at>("at", "cell", "The cost of the way from there, or -1 if there is none."),
            function<&T::farthest>("farthest", "", "The first of the cells with the greatest, or nil."),
        });
    return type;
}

const Type& Pathfinder::describe() {
    using T = Pathfinder;
    static const Type type = ruleObject<T>("Pathfinder",
        "Finds ways through a level as it is at the time. `blocked` lists taken cells, and a list of monsters will "
        "do. A path may end on one of them, but goes through none.",
        {field("level", &T::level, "The one that it searches.").with(ReadOnly), internal("moves", &T::moves)},
        {
            function<&T::make>("new", "level, moves", "For one kind of walker."),
            function<&T::find>("find", "from, to, blocked", "The cheapest path, after `from`. Empty if there is none."),
            function<&T::step>("step", "from, to, blocked", "Its first cell, or nil."),
            function<&T::exits>("exits", "from, blocked", "The free cells that are one step away."),
            function<&T::distanceMap>("distanceMap", "goals, blocked", "One search that serves any number of walkers."),
            function<&T::descend>("descend", "map, from, blocked", "The best free step towards its goals, or nil."),
            function<&T::climb>("climb", "map, from, blocked", "The best free step away from them, or nil."),
            function<&T::autoExplore>(
                "autoExplore", "from, view, blocked", "The path to the nearest unseen cell. Empty when none is left."),
            function<&decideMonster>("decide", "monster, target, options, random",
                "A monster wanders unless it sees its target, flees if it is hurt enough, and otherwise hunts."),
        });
    return type;
}

} // namespace clew::rules
