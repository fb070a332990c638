#include "rules/board/board.h"

#include "rules/rule.h"

namespace clew::rules {

bool Board::unitSees(Caller& caller, Cell eye, i32 sight, Cell cell) const {
    const auto blocks = [&](Cell each) {
        caller.spend(4);
        return !grid_.holds(each) || !terrain(caller, each).transparent;
    };
    return grid_.distance(eye, cell, diagonal_) <= sight && grid_.clearLean(eye, cell, blocks);
}

void Board::look(Caller& caller, const Unit& unit, Cell from) const {
    Side& own = side(caller, unit.side).in(caller);
    if (!own.explored || own.explored->size() != grid_.size()) own.explored = Shared(std::string(grid_.size(), 0));
    const i32 sight = unit.type(caller).sight();
    for (i32 y = std::max(from.y - sight, 0); y <= std::min(from.y + sight, grid_.height - 1); ++y) {
        caller.spend(std::min(2 * sight + 1, grid_.width));
        for (i32 x = std::max(from.x - sight, 0); x <= std::min(from.x + sight, grid_.width - 1); ++x) {
            const u32 index = grid_.indexOf({x, y});
            if (!(*own.explored)[index] && unitSees(caller, from, sight, {x, y})) own.explored.edit()[index] = 1;
        }
    }
}

bool Board::isVisible(Caller& caller, const std::string& sideId, Cell cell) const {
    const bool fog = side(caller, sideId).in(caller).fog;
    if (!grid_.holds(cell) || !fog) return grid_.holds(cell);
    return std::ranges::any_of(units_, [&](Piece each) {
        const Unit& unit = each.in(caller);
        return !areEnemies(caller, sideId, unit.side) && unitSees(caller, unit.cell(), unit.type(caller).sight(), cell);
    });
}

bool Board::isExplored(Caller& caller, const std::string& sideId, Cell cell) const {
    const Side& own = side(caller, sideId).in(caller);
    const auto remembers = [&](Held<Side> each) {
        const Side& ally = each.in(caller);
        return ally.isAllyOf(own) && ally.explored && ally.explored->size() == grid_.size() &&
               (*ally.explored)[grid_.indexOf(cell)];
    };
    return grid_.holds(cell) && (std::ranges::any_of(sides_, remembers) || isVisible(caller, sideId, cell));
}

} // namespace clew::rules
