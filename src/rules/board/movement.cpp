#include "rules/board/board.h"

#include "rules/grid/search.h"
#include "rules/rule.h"

namespace clew::rules {

/// What one unit has to reckon with as it moves.
class Board::Route {
public:
    enum Mark : u8 { Taken = 1, Enemy = 2, Zone = 4 };

    /// It plans by what its side can see, but walks among all that are there.
    Route(Caller& caller, const Board& board, const Unit& unit, bool throughFog)
        : board_(board), unit_(unit), marks_(board.grid_.size()) {
        static_cast<void>(board.grid_.checked(unit.cell()));
        caller.spend(marks_.size() / 16 + board.palette_.size() * 4);
        const UnitType& type = unit.type(caller);
        for (const std::string& id : board.palette_)
            costs_.push_back(type.costOn(caller, definitionOf<TerrainType>(caller, id)));
        for (const Piece each : board.units_) {
            const Unit& other = each.in(caller);
            if (&other == &unit || !board.grid_.holds(other.cell())) continue;
            const bool hostile = board.areEnemies(caller, unit.side, other.side);
            if (hostile && !throughFog && !board.isVisible(caller, unit.side, other.cell())) continue;
            marks_[board.grid_.indexOf(other.cell())] |= hostile ? Taken | Enemy : Taken;
            if (!hostile || type.skirmisher || !other.type(caller).zoc) continue;
            for (const Cell cell : board.grid_.neighbours(other.cell(), board.diagonal_))
                marks_[board.grid_.indexOf(cell)] |= Zone;
        }
    }

    [[nodiscard]] bool has(Cell cell, Mark mark) const { return marks_[board_.grid_.indexOf(cell)] & mark; }
    [[nodiscard]] double costOf(Cell cell) const { return costs_[board_.codeAt(cell)]; }

    /// Where it can stop. Afterwards `search` knows the way to each.
    std::vector<Destination> explore(Search& search) const {
        std::vector<Destination> found;
        search.offer(unit_.cell(), unit_.cell(), 0);
        while (const std::optional<Cell> at = search.next()) {
            const bool stops = *at != unit_.cell() && has(*at, Zone);
            if (!has(*at, Taken)) found.push_back({at->x, at->y, stops ? unit_.moves : search.cost(*at)});
            if (stops) continue;
            for (const Cell to : board_.grid_.neighbours(*at, board_.diagonal_)) {
                const double cost = search.cost(*at) + costOf(to);
                if (cost <= unit_.moves + Search::slack && !has(to, Enemy)) search.offer(to, *at, cost);
            }
        }
        std::ranges::stable_sort(found, {}, &Destination::cost);
        return found;
    }

private:
    const Board& board_;
    const Unit& unit_;
    std::vector<double> costs_;
    std::vector<u8> marks_;
};

bool Board::inZoneOfControl(Caller& caller, const std::string& sideId, Cell cell) const {
    return std::ranges::any_of(enemiesOf(caller, sideId), [&](Piece each) {
        const Unit& enemy = each.in(caller);
        return grid_.distance(enemy.cell(), cell, diagonal_) == 1 && enemy.type(caller).zoc;
    });
}

std::vector<Destination> Board::reach(Caller& caller, const Unit& unit) const {
    const Route route(caller, *this, unit, false);
    Search search(caller, grid_);
    return route.explore(search);
}

Cells Board::path(Caller& caller, const Unit& unit, Cell to) const {
    const Route route(caller, *this, unit, false);
    Search search(caller, grid_);
    const bool reached = std::ranges::any_of(
        route.explore(search), [&](const Destination& each) { return Cell{each.x, each.y} == to; });
    return reached ? search.pathTo(to) : Cells();
}

Cell Board::approach(Caller& caller, const Unit& unit, Cell target) const {
    std::vector<u8> within(grid_.size());
    for (const Destination& each : reach(caller, unit)) within[grid_.indexOf({each.x, each.y})] = 1;
    static_cast<void>(grid_.checked(target));

    // Back from the target, taking no notice of units. Ground that it cannot cross is dear, for want of a way round.
    const Route route(caller, *this, unit, false);
    Search search(caller, grid_);
    search.offer(target, target, 0);
    while (const std::optional<Cell> at = search.next()) {
        if (within[grid_.indexOf(*at)]) return *at;
        const double cost = search.cost(*at) + maths::min(route.costOf(*at), 1e6);
        for (const Cell from : grid_.neighbours(*at, diagonal_)) search.offer(from, *at, cost);
    }
    return unit.cell();
}

Cells Board::move(Caller& caller, Piece piece, Cell to) {
    if (!contains(units_, piece)) raise("this unit is not on the board");
    Unit& unit = piece.in(caller);
    const Route truth(caller, *this, unit, true);
    double left = unit.moves;
    Cells walked;
    for (const Cell cell : path(caller, unit, to)) {
        if (!truth.has(cell, Route::Enemy)) walked.push_back(cell);
        const bool stops = truth.has(cell, Route::Enemy) || truth.has(cell, Route::Zone);
        left = stops ? 0 : left - truth.costOf(cell);
        if (stops) break;
    }
    while (!walked.empty() && truth.has(walked.back(), Route::Taken)) walked.pop_back();
    unit.moves = maths::max(left, 0);
    for (const Cell cell : walked) look(caller, unit, cell);
    if (!walked.empty()) place(caller, piece, walked.back());
    return walked;
}

} // namespace clew::rules
