// Turns, villages, gold, and the units that it buys.

#include "rules/board/board.h"

#include "rules/grid/search.h"
#include "rules/rule.h"

namespace clew::rules {

Held<Side> Board::endTurn(Caller& caller) {
    if (std::ranges::all_of(sides_, [&](Held<Side> each) { return each.in(caller).out; }))
        raise("no side is left to play");
    do {
        if (++current_ < sides_.size()) continue;
        current_ = 0;
        ++turn_;
    } while (current().in(caller).out);
    beginTurn(caller, current().in(caller));
    return current();
}

void Board::beginTurn(Caller& caller, Side& playing) const {
    if (turn_ > 1) playing.gold = bounded(playing.gold + income(caller, playing.id) - upkeep(caller, playing.id));
    for (const Piece each : unitsOf(caller, playing.id)) {
        Unit& unit = each.in(caller);
        unit.moves = unit.type(caller).movement;
        unit.acted = false;
        if (turn_ > 1 && unit.hp < unit.maxHp(caller))
            unit.hp = maths::min(unit.hp + terrain(caller, unit.cell()).heals, unit.maxHp(caller));
    }
}

std::vector<Village> Board::villages(Caller& caller) const {
    std::vector<Village> all;
    for (u32 i = 0; i < grid_.size(); ++i) {
        const Cell cell = grid_.cellOf(i);
        caller.spend(4 + owned_.size() / 8);
        if (terrain(caller, cell).givesIncome) all.push_back({cell.x, cell.y, ownerOf(cell)});
    }
    return all;
}

std::optional<std::string> Board::ownerOf(Cell cell) const {
    for (const Village& village : owned_) {
        if (Cell{village.x, village.y} == cell) return village.side;
    }
    return std::nullopt;
}

void Board::capture(Caller& caller, Cell cell, const std::optional<std::string>& sideId) {
    if (sideId && !terrain(caller, cell).givesIncome) raise("there is no village at {}, {}", cell.x, cell.y);
    if (sideId) static_cast<void>(side(caller, *sideId));
    std::erase_if(owned_, [&](const Village& village) { return Cell{village.x, village.y} == cell; });
    if (sideId) owned_.push_back({cell.x, cell.y, sideId});
}

double Board::income(Caller& caller, const std::string& sideId) const {
    const Side& own = side(caller, sideId).in(caller);
    return own.income +
           own.villageGold * static_cast<double>(std::ranges::count(owned_, std::optional(sideId), &Village::side));
}

double Board::upkeep(Caller& caller, const std::string& sideId) const {
    double sum = 0;
    for (const Piece each : unitsOf(caller, sideId)) {
        const Unit& unit = each.in(caller);
        if (!unit.leader && !unit.loyal) sum += unit.type(caller).upkeep.value_or(unit.type(caller).level);
    }
    const auto held = static_cast<double>(std::ranges::count(owned_, std::optional(sideId), &Village::side));
    return maths::max(sum - side(caller, sideId).in(caller).villageSupport * held, 0);
}

Cells Board::recruitCells(Caller& caller, const std::string& sideId) const {
    Search search(caller, grid_);
    for (const Piece each : unitsOf(caller, sideId)) {
        const Unit& unit = each.in(caller);
        if (unit.leader && terrain(caller, unit.cell()).keep) search.offer(unit.cell(), unit.cell(), 0);
    }
    Cells free;
    while (const std::optional<Cell> at = search.next()) {
        if (unitAt(caller, *at).isNil()) free.push_back(*at);
        for (const Cell next : grid_.neighbours(*at, diagonal_)) {
            if (const TerrainType& ground = terrain(caller, next); ground.castle || ground.keep)
                search.offer(next, *at, search.cost(*at) + 1);
        }
    }
    return free;
}

std::optional<Cell> Board::musterCell(Caller& caller, const std::string& sideId, std::optional<Cell> at) const {
    const Cells free = recruitCells(caller, sideId);
    if (free.empty() || (at && !contains(free, *at))) return std::nullopt;
    return at.value_or(free[0]);
}

Muster Board::recruit(Caller& caller, const std::string& sideId, const std::string& type, std::optional<Cell> at) {
    Side& own = side(caller, sideId).in(caller);
    const double cost = definitionOf<UnitType>(caller, type).cost;
    if (!contains(own.recruits, type)) return {{}, "unavailable"};
    if (cost > own.gold) return {{}, "gold"};
    const std::optional<Cell> cell = musterCell(caller, sideId, at);
    if (!cell) return {{}, "room"};
    const Piece piece = spawn(caller, {.type = type, .side = sideId, .x = cell->x, .y = cell->y});
    own.gold -= cost;
    piece.in(caller).moves = 0;
    piece.in(caller).acted = true;
    return {piece};
}

Muster Board::recall(Caller& caller, Piece piece, std::optional<Cell> at) {
    Unit& unit = piece.in(caller);
    Side& own = side(caller, unit.side).in(caller);
    const double cost = own.recallCost.value_or(unit.type(caller).cost);
    caller.spend(own.recallList.size());
    if (!contains(own.recallList, piece)) return {{}, "unavailable"};
    if (cost > own.gold) return {{}, "gold"};
    const std::optional<Cell> cell = musterCell(caller, unit.side, at);
    if (!cell) return {{}, "room"};
    std::erase(own.recallList, piece);
    own.gold = bounded(own.gold - cost);
    unit.moves = 0;
    unit.acted = true;
    place(caller, piece, *cell);
    return {piece};
}

void Board::retire(Caller& caller, Piece piece) {
    Unit& unit = piece.in(caller);
    Side& own = side(caller, unit.side).in(caller);
    unit.hp = unit.maxHp(caller);
    remove(piece);
    caller.spend(own.recallList.size());
    if (!contains(own.recallList, piece)) own.recallList.push_back(piece);
}

} // namespace clew::rules
