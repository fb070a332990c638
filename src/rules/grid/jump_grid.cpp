#include "rules/grid/jump_grid.h"

#include "rules/grid/search.h"

#include <bit>

namespace clew::rules {
namespace {

constexpr i32 signOf(i32 number) { return (number > 0) - (number < 0); }

/// Between two turning points a path goes diagonally first, and then straight.
Cells cellsThrough(Cell at, const Cells& turns) {
    Cells path;
    for (const Cell turn : turns) {
        while (at != turn) path.push_back(at = {at.x + signOf(turn.x - at.x), at.y + signOf(turn.y - at.y)});
    }
    return path;
}

} // namespace

JumpGrid::Lines::Lines(i32 length, i32 count) : stride_((length + 2 + 63) / 64), words_(stride_ * (count + 2)) {}

void JumpGrid::Lines::set(i32 at, i32 line, bool open) {
    u64& word = words_[(line + 1) * stride_ + (at + 1) / 64];
    const u64 bit = u64{1} << (at + 1) % 64;
    word = open ? word | bit : word & ~bit;
}

bool JumpGrid::Lines::isOpen(i32 at, i32 line) const {
    return words_[(line + 1) * stride_ + (at + 1) / 64] >> (at + 1) % 64 & 1;
}

i32 JumpGrid::Lines::jump(i32 at, i32 line, i32 direction, std::optional<i32> goal, u64& work) const {
    const u64* above = &words_[line * stride_];
    const u64* here = above + stride_;
    const u64* below = here + stride_;
    const i32 first = at + 1 + direction;
    i32 word = first / 64;
    u64 ahead = direction > 0 ? ~u64{0} << first % 64 : ~u64{0} >> (63 - first % 64);
    // The border always ends the loop.
    for (;; word += direction, ahead = ~u64{0}, ++work) {
        const auto opensUp = [&](const u64* side) {
            const bool hasBehind = direction > 0 ? word > 0 : word + 1 < static_cast<i32>(stride_);
            const u64 behind = hasBehind ? side[word - direction] : 0;
            return side[word] & ~(direction > 0 ? side[word] << 1 | behind >> 63 : side[word] >> 1 | behind << 63);
        };
        const u64 stops = (opensUp(above) | opensUp(below) | ~here[word]) & ahead;
        if (stops == 0) continue;
        const i32 bit = direction > 0 ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
        const i32 steps = (word * 64 + bit - 1 - at) * direction;
        if (const i32 toGoal = (goal.value_or(at) - at) * direction; toGoal > 0 && toGoal < steps) return toGoal;
        return here[word] >> bit & 1 ? steps : 0;
    }
}

JumpGrid::JumpGrid(const Grid& grid) : grid_(grid), rows_(grid.width, grid.height), columns_(grid.height, grid.width) {}

void JumpGrid::setOpen(Cell cell, bool open) {
    rows_.set(cell.x, cell.y, open);
    columns_.set(cell.y, cell.x, open);
}

Cells JumpGrid::find(Caller& caller, Cell start, Cell goal, double diagonalCost) const {
    Search search(caller, grid_);
    u64 work = 0;
    const auto span = [&](Cell a, Cell b) {
        const i32 across = std::abs(a.x - b.x);
        const i32 down = std::abs(a.y - b.y);
        return std::abs(across - down) + std::min(across, down) * diagonalCost;
    };
    const auto reach = [&](Cell origin, Cell cell) {
        search.offer(cell, origin, search.cost(origin) + span(origin, cell), span(cell, goal));
    };
    const auto goStraight = [&](Cell origin, Cell at, i32 dx, i32 dy) {
        const i32 steps = dx != 0
                              ? rows_.jump(at.x, at.y, dx, at.y == goal.y ? std::optional(goal.x) : std::nullopt, work)
                              : columns_.jump(
                                    at.y, at.x, dy, at.x == goal.x ? std::optional(goal.y) : std::nullopt, work);
        if (steps > 0) reach(origin, {at.x + dx * steps, at.y + dy * steps});
    };
    const auto goDiagonally = [&](Cell origin, i32 dx, i32 dy) {
        for (Cell at = origin;
            rows_.isOpen(at.x + dx, at.y) && rows_.isOpen(at.x, at.y + dy) && rows_.isOpen(at.x + dx, at.y + dy);) {
            at = {at.x + dx, at.y + dy};
            if (at == goal) return reach(origin, at);
            goStraight(origin, at, dx, 0);
            goStraight(origin, at, 0, dy);
            work += 2;
        }
    };

    search.offer(start, start, 0);
    while (const std::optional<Cell> next = search.next()) {
        const Cell at = *next;
        if (at == goal) return cellsThrough(start, search.pathTo(goal));
        if (at == start) {
            for (const i32 side : {1, -1}) {
                goStraight(at, at, side, 0);
                goStraight(at, at, 0, side);
                goDiagonally(at, side, 1);
                goDiagonally(at, side, -1);
            }
        } else {
            // Every turning point is reached by a straight run. It goes on, and round any corner that it has passed.
            const Cell from = search.from(at);
            const bool across = std::abs(at.x - from.x) > std::abs(at.y - from.y);
            const Cell on = across ? Cell{signOf(at.x - from.x), 0} : Cell{0, signOf(at.y - from.y)};
            goStraight(at, at, on.x, on.y);
            for (const i32 side : {1, -1}) {
                const Cell out = across ? Cell{0, side} : Cell{side, 0};
                if (!rows_.isOpen(at.x + out.x, at.y + out.y) || rows_.isOpen(at.x + out.x - on.x, at.y + out.y - on.y))
                    continue;
                goStraight(at, at, out.x, out.y);
                goDiagonally(at, on.x + out.x, on.y + out.y);
            }
        }
        caller.spend(std::exchange(work, 0));
    }
    return {};
}

} // namespace clew::rules
