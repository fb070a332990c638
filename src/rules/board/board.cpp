#include "rules/board/board.h"

#include "core/diagnostic.h"
#include "core/strings.h"
#include "rules/grid/grid_members.h"

namespace clew::rules {
namespace {

/// A code such as Gg^Vh that is no terrain's own stands for its overlay, ^Vh.
const TerrainType* terrainCoded(const std::vector<TerrainType>& known, std::string_view code) {
    if (code.empty()) return nullptr;
    if (const TerrainType* found = findBy(known, &TerrainType::code, code)) return found;
    const size_t overlay = code.find('^');
    return overlay == std::string_view::npos ? nullptr : findBy(known, &TerrainType::code, code.substr(overlay));
}

} // namespace

Board Board::make(Caller& caller, const Scenario& scenario) {
    const std::vector<std::vector<std::string_view>> codes = scenario.codes();
    const std::vector<TerrainType> known = allDefinitions<TerrainType>(caller);
    Board board;
    board.grid_ = Grid::sized(scenario.shape, codes.empty() ? 0 : std::ssize(codes[0]), std::ssize(codes));
    board.diagonal_ = scenario.diagonal;
    caller.spend(u64{board.grid_.size()} * (4 + known.size()));

    std::string cells;
    std::vector<std::optional<Cell>> starts(scenario.sides.size());
    for (u32 i = 0; i < board.grid_.size(); ++i) {
        const Cell cell = board.grid_.cellOf(i);
        const std::string_view code = codes[cell.y][cell.x];
        const TerrainType* terrain = terrainCoded(known, code);
        if (!terrain && isDigit(code[0])) {
            terrain = terrainCoded(known, trim(code.substr(1)));
            if (const size_t number = code[0] - '0'; number >= 1 && number <= starts.size()) starts[number - 1] = cell;
        }
        if (!terrain) raise("no terrain_type has the string '{:.64}', which is at {}, {}", code, cell.x, cell.y);
        cells.push_back(static_cast<char>(board.codeOf(terrain->id)));
    }
    board.cells_ = Shared(std::move(cells));

    if (scenario.sides.size() > 64) raise("a board has at most 64 sides");
    for (const SideSetup& setup : scenario.sides) {
        if (setup.id.empty() || findBy(scenario.sides, &SideSetup::id, setup.id) != &setup)
            raise("each side needs an id of its own");
        board.sides_.push_back(Held<Side>::make(caller, {setup}));
    }
    for (size_t i = 0; i < starts.size(); ++i) {
        const SideSetup& setup = scenario.sides[i];
        if (setup.leader.empty()) continue;
        if (!starts[i]) raise("the side '{}' has a leader, but no cell is marked {} for it", setup.id, i + 1);
        board.spawn(
            caller, {.type = setup.leader, .side = setup.id, .x = starts[i]->x, .y = starts[i]->y, .leader = true});
    }
    for (const UnitSetup& setup : scenario.units) board.spawn(caller, setup);
    return board;
}

u8 Board::codeOf(const std::string& id) {
    const size_t position = std::ranges::find(palette_, id) - palette_.begin();
    if (position > 255) raise("a board can have 256 kinds of terrain");
    if (position == palette_.size()) palette_.push_back(id);
    return static_cast<u8>(position);
}

const TerrainType& Board::terrain(Caller& caller, Cell cell) const {
    return definitionOf<TerrainType>(caller, palette_[codeAt(cell)]);
}

void Board::setTerrain(Caller& caller, Cell cell, const std::string& id) {
    const u32 index = grid_.checked(cell);
    const bool isVillage = definitionOf<TerrainType>(caller, id).givesIncome;
    const u8 code = codeOf(id);
    cells_.edit()[index] = static_cast<char>(code);
    if (!isVillage) capture(caller, cell, std::nullopt);
}

Held<Side> Board::side(Caller& caller, const std::string& id) const {
    caller.spend(sides_.size());
    for (const Held<Side> each : sides_) {
        if (each.in(caller).id == id) return each;
    }
    std::vector<std::string_view> ids;
    ids.reserve(sides_.size());
    for (const Held<Side> each : sides_) ids.emplace_back(each.in(caller).id);
    raise("there is no side '{:.64}'{}", id, suggestion(id, ids));
}

bool Board::areEnemies(Caller& caller, const std::string& first, const std::string& second) const {
    const Side& one = side(caller, first).in(caller);
    return !one.isAllyOf(side(caller, second).in(caller));
}

Board::Piece Board::spawn(Caller& caller, const UnitSetup& setup) {
    const auto& type = definitionOf<UnitType>(caller, setup.type);
    const Cell cell{setup.x, setup.y};
    static_cast<void>(grid_.checked(cell));
    static_cast<void>(side(caller, setup.side));
    if (!unitAt(caller, cell).isNil()) raise("there is a unit at {}, {} already", cell.x, cell.y);
    const Piece piece = Piece::make(caller, {.typeId = setup.type,
                                                .side = setup.side,
                                                .id = setup.id,
                                                .name = setup.name,
                                                .hp = setup.hp.value_or(type.hitpoints),
                                                .moves = type.movement,
                                                .leader = setup.leader,
                                                .loyal = setup.loyal});
    place(caller, piece, cell);
    return piece;
}

void Board::place(Caller& caller, Piece piece, Cell cell) {
    Unit& unit = piece.in(caller);
    unit.x = cell.x;
    unit.y = cell.y;
    if (!contains(units_, piece)) units_.push_back(piece);
    const std::optional<std::string> owner = ownerOf(cell);
    if (terrain(caller, cell).givesIncome && (!owner || areEnemies(caller, *owner, unit.side)))
        capture(caller, cell, unit.side);
    look(caller, unit, cell);
}

Board::Piece Board::unitAt(Caller& caller, Cell cell) const {
    caller.spend(units_.size() / 2);
    const auto found = std::ranges::find_if(units_, [&](Piece each) { return each.in(caller).cell() == cell; });
    return found == units_.end() ? Piece() : *found;
}

Board::Piece Board::find(Caller& caller, const std::string& id) const {
    const auto found = std::ranges::find_if(units_, [&](Piece each) { return each.in(caller).id == id; });
    return found == units_.end() ? Piece() : *found;
}

Scratch<Board::Pieces> Board::unitsOf(Caller& caller, const std::string& sideId) const {
    static_cast<void>(side(caller, sideId));
    Scratch<Pieces> own(units_);
    std::erase_if(own, [&](Piece each) { return each.in(caller).side != sideId; });
    return own;
}

Board::Pieces Board::enemiesOf(Caller& caller, const std::string& sideId) const {
    Pieces seen = units_;
    std::erase_if(seen, [&](Piece each) {
        const Unit& unit = each.in(caller);
        return !areEnemies(caller, sideId, unit.side) || !isVisible(caller, sideId, unit.cell());
    });
    return seen;
}

Board::Pieces Board::targets(Caller& caller, const Unit& unit, std::optional<Cell> from) const {
    i64 farthest = 0;
    for (const Attack& attack : unit.type(caller).attacks) farthest = std::max<i64>(farthest, attack.reach);
    Pieces near = enemiesOf(caller, unit.side);
    std::erase_if(near, [&](Piece each) {
        return grid_.distance(from.value_or(unit.cell()), each.in(caller).cell(), diagonal_) > farthest;
    });
    return near;
}

double Board::defense(Caller& caller, const Unit& unit, std::optional<Cell> at) const {
    return unit.type(caller).defenseOn(caller, terrain(caller, at.value_or(unit.cell())));
}

void Board::check() const {
    const std::string_view cells = cells_ ? std::string_view(*cells_) : "";
    if (cells.size() != grid_.size() || palette_.size() > 256 ||
        !std::ranges::all_of(cells, [&](char code) { return static_cast<u8>(code) < palette_.size(); }))
        raise("a Board's cells do not fit it");
}

const Type& Destination::describe() {
    static const Type type = plainRecord<Destination>("Destination", "A cell that a unit can get to.",
        {
            field("x", &Destination::x, "Its column."),
            field("y", &Destination::y, "Its row."),
            field("cost", &Destination::cost, "The moves that it takes."),
        });
    return type;
}

const Type& Village::describe() {
    static const Type type = plainRecord<Village>("Village", "A cell that gives income.",
        {
            field("x", &Village::x, "Its column."),
            field("y", &Village::y, "Its row."),
            field("side", &Village::side, "Its owner, or nil."),
        });
    return type;
}

const Type& Muster::describe() {
    static const Type type = plainRecord<Muster>("Muster", "Two results.",
        {
            field("unit", &Muster::unit, "The one that has come, or nil."),
            field("reason", &Muster::reason, R"(If none has: "unavailable", "gold" or "room".)"),
        },
        {}, Passing::Spread);
    return type;
}

const Type& Board::describe() {
    using T = Board;
    static const Type type = GridMembers<T>::addedTo(ruleObject<T>("Board",
        "Terrain, sides and units for tactics. A `side` argument is an id. Fighting is up to scripts.",
        {
            field("turn", &T::turn_, "From 1. Each side plays once in a turn.").with(ReadOnly).range(1),
            computed<&T::current>("current", "The side whose turn it is."),
            field("sides", &T::sides_, "In the order of play.").with(ReadOnly),
            field("units", &T::units_, "All that are on it, oldest first.").with(ReadOnly),
            internal("grid", &T::grid_),
            internal("diagonal", &T::diagonal_),
            internal("palette", &T::palette_),
            internal("cells", &T::cells_),
            internal("owned", &T::owned_),
            internal("playing", &T::current_),
        },
        {
            function<&T::make>("new", "scenario", "At the first side's first turn."),
            function<&T::terrain>("terrain", "cell", "Its definition."),
            function<&T::setTerrain>("setTerrain", "cell, terrain", "Changes one cell."),
            function<&T::side>("side", "id", "One of its sides."),
            function<&T::areEnemies>("areEnemies", "first, second", "Whether two sides are of different teams."),
            function<&T::spawn>("spawn", "unit", "Puts a new unit on a free cell, at no cost."),
            function<&T::remove>("remove", "unit", "Takes it off for good. False if it was not there."),
            function<&T::unitAt>("unitAt", "cell", "Whether or not it is in fog, or nil."),
            function<&T::find>("find", "id", "The unit with that id, or nil."),
            function<&T::unitsOf>("unitsOf", "side", "Its own."),
            function<&T::enemiesOf>("enemiesOf", "side", "Those that it can see."),
            function<&T::targets>("targets", "unit, from", "Those within its attacks' reach, from here or from there."),
            function<&T::defense>("defense", "unit, at", "Its number for the terrain here, or there."),
            function<&T::inZoneOfControl>(
                "inZoneOfControl", "side, cell", "Whether an enemy that it sees stops it there."),
            function<&T::reach>("reach", "unit",
                "Where it can stop in this turn, cheapest first and so with its own cell at the head. It passes "
                "allies, and a zone of control takes all its moves."),
            function<&T::path>("path", "unit, to", "The cells after its own. Empty unless that is within reach."),
            function<&T::approach>("approach", "unit, target", "The cell within reach from which that is nearest."),
            function<&T::move>("move", "unit, to",
                "Follows the path, and gives the part that it walked: an enemy in the fog may cut it short."),
            function<&T::isVisible>("isVisible", "side, cell", "Whether its team sees that cell now."),
            function<&T::isExplored>("isExplored", "side, cell", "Whether its team ever has."),
            function<&T::endTurn>("endTurn", "",
                "Gives the next side, whose units can move again. After the first turn it also gets its income, pays "
                "its upkeep and is healed by terrain."),
            function<&T::villages>("villages", "", "All of them, row by row."),
            function<&T::ownerOf>("ownerOf", "cell", "The side that has the village there, or nil."),
            function<&T::capture>("capture", "cell, side", "Gives a village to a side, or with nil to nobody."),
            function<&T::income>("income", "side", "What it gets in a turn."),
            function<&T::upkeep>("upkeep", "side", "What it pays in a turn, less what its villages cover."),
            function<&T::recruitCells>(
                "recruitCells", "side", "The free cells of a castle on whose keep it has a leader."),
            function<&T::recruit>("recruit", "side, type, at", "Buys a unit, which cannot act until its next turn."),
            function<&T::recall>("recall", "unit, at", "The same for one from its side's recall list."),
            function<&T::retire>(
                "retire", "unit", "Puts a unit of this or an earlier board on its side's recall list."),
        }));
    return type;
}

} // namespace clew::rules
