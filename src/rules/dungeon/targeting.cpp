#include "rules/dungeon/targeting.h"

#include "rules/dungeon/sight.h"
#include "rules/rule.h"

namespace clew::rules {
namespace {

std::optional<i32> leanOfSight(Caller& caller, const Level& level, Cell from, Cell to) {
    caller.spend(level.grid().distance(from, to, true));
    return level.grid().clearLean(from, to, [&](Cell cell) { return !level.isTransparent(cell); });
}

bool isSolid(const Level& level, Cell cell) { return !level.isPassable(cell) && !level.isTransparent(cell); }

} // namespace

bool sees(Caller& caller, const Level& level, Cell from, Cell to, std::optional<double> radius) {
    const Grid& grid = level.grid();
    return grid.holds(from) && grid.holds(to) && Reach(radius).covers(grid, from, to) &&
           leanOfSight(caller, level, from, to);
}

Cells lineBetween(Caller& caller, const Level& level, Cell from, Cell to) {
    const Grid& grid = level.grid();
    const i32 lean = leanOfSight(caller, level, from, to).value_or(1);
    Cells line;
    for (i32 step = 1; step <= grid.distance(from, to, true); ++step) {
        // Along the jagged edge of hexes, one of the two sides is outside.
        Cell cell = grid.along(from, to, step, lean);
        if (!grid.holds(cell) && !grid.isSquare()) cell = grid.along(from, to, step, -lean);
        if (grid.holds(cell)) line.push_back(cell);
    }
    return line;
}

Cells shotBetween(Caller& caller, const Level& level, Cell from, Cell to, const std::optional<Cells>& targets) {
    Cells flight;
    for (const Cell cell : lineBetween(caller, level, from, to)) {
        if (isSolid(level, cell)) break;
        flight.push_back(cell);
        caller.spend(targets ? targets->size() / 4 : 0);
        if (targets && contains(*targets, cell)) break;
    }
    return flight;
}

Cells burstAround(Caller& caller, const Level& level, Cell centre, double radius) {
    std::vector<u32> seen;
    castSight(caller, level, centre, Reach(radius), [&](u32 index, double) { seen.push_back(index); });
    caller.spend(seen.size() * 4);
    std::ranges::sort(seen);
    Cells cells;
    for (const u32 index : seen) {
        const Cell cell = level.grid().cellOf(index);
        if (!isSolid(level, cell) && (cells.empty() || cells.back() != cell)) cells.push_back(cell);
    }
    return cells;
}

Cells coneFrom(
    Caller& caller, const Level& level, Cell from, Cell towards, double radius, std::optional<double> degrees) {
    if (from == towards) return {};
    const Vec2 aim = level.grid().offset(from, towards).unit();
    // A cell that is exactly on the edge is inside.
    const double least = maths::cos(maths::radians(maths::clamp(degrees.value_or(90), 0, 360) / 2)) - 1e-9;
    Cells cells = burstAround(caller, level, from, radius);
    std::erase_if(
        cells, [&](Cell cell) { return cell == from || level.grid().offset(from, cell).unit().dot(aim) < least; });
    return cells;
}

} // namespace clew::rules
