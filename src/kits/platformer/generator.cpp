#include "kits/platformer/generator.h"

#include "core/bytes/hash.h"
#include "kits/platformer/rooms.h"
#include "sim/maps/map.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::platformer {
namespace {

/// The sides, in their order, and then the corners.
constexpr std::array<Cell, 8> toNeighbour = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// Sets of sides are bits, in the order of Side.
u8 bitOf(Side side, bool mirrored) {
    const auto index = static_cast<u8>(side);
    return static_cast<u8>(1U << (mirrored && index < 2 ? index ^ 1 : index));
}

struct Plot {
    Cell at;
    u8 exits = 0;
};

/// Which places of the grid have a room, and how those are joined. The path comes first.
class FloorPlan {
public:
    FloorPlan(const Blueprint& blueprint, Random& random) : area_{0, 0, blueprint.columns, blueprint.rows} {
        numbers_.resize(area_.count());
        add({static_cast<i32>(random.below(area_.columns)), 0});
        for (i32 row = 0; row < area_.rows; ++row) {
            if (row > 0) join(plots.size() - 1, Side::Bottom);
            // It crosses at least one room of the first row and of the last, so neither end is a mere shaft.
            const i32 from = plots.back().at.x;
            const bool mustTurn = area_.columns > 1 && (row == 0 || row == area_.rows - 1);
            auto to = static_cast<i32>(random.below(area_.columns - (mustTurn ? 1 : 0)));
            if (mustTurn && to >= from) ++to;
            while (plots.back().at.x != to) join(plots.size() - 1, to < from ? Side::Left : Side::Right);
        }
        pathLength = static_cast<u32>(plots.size());
        for (size_t i = 0; i < plots.size(); ++i) {
            for (const Side side : {Side::Left, Side::Right, Side::Top, Side::Bottom}) {
                const Cell next = beside(i, side);
                if (!area_.holds(next.x, next.y)) continue;
                // Now and then two rooms that are there already are joined, which makes a loop.
                const double chance = numberAt(next) == 0 ? blueprint.sideRooms : blueprint.sideRooms / 5;
                if (random.number() < chance) join(i, side);
            }
        }
    }

    std::vector<Plot> plots;
    u32 pathLength = 0;

private:
    size_t& numberAt(Cell at) { return numbers_[area_.indexOf(at.x, at.y)]; }
    [[nodiscard]] Cell beside(size_t index, Side side) const {
        const Cell step = toNeighbour[static_cast<size_t>(side)];
        return {plots[index].at.x + step.x, plots[index].at.y + step.y};
    }
    void add(Cell at) {
        plots.push_back({at});
        numberAt(at) = plots.size();
    }
    void join(size_t index, Side side) {
        const Cell next = beside(index, side);
        if (numberAt(next) == 0) add(next);
        plots[index].exits |= bitOf(side, false);
        plots[numberAt(next) - 1].exits |= bitOf(static_cast<Side>(static_cast<u8>(side) ^ 1), false);
    }

    CellArea area_;
    std::vector<size_t> numbers_; ///< Of each place's plot, from 1.
};

struct Variant {
    const Room* room;
    bool mirrored;
    u8 exits = 0;
    int uses = 0;
};

std::vector<Variant> variantsOf(const Rooms& rooms) {
    std::vector<Variant> variants;
    for (const Room& room : rooms.list) {
        for (const bool mirrored : {false, true}) {
            if (mirrored && !room.mirrors) continue;
            Variant& variant = variants.emplace_back(Variant{&room, mirrored});
            for (const Door& door : rooms.doors) {
                if (room.cells.find(door.letter) != std::string::npos) variant.exits |= bitOf(door.side, mirrored);
            }
        }
    }
    return variants;
}

/// The harder of those that fit are likelier, and those that the level has already are far less so.
const Variant& chooseVariant(std::vector<Variant>& variants, u8 exits, double difficulty, Random& random) {
    std::vector<double> weights;
    for (const Variant& variant : variants) {
        const bool fits = (variant.exits & exits) == exits && variant.room->difficulty <= difficulty;
        weights.push_back(fits ? (2.0 + variant.room->difficulty) / (1 + 20 * variant.uses) : 0);
    }
    const std::optional<size_t> chosen = random.weighted(weights);
    if (!chosen) {
        std::string sides;
        for (size_t i = 0; i < describe(Side()).choices.size(); ++i) {
            if (exits >> i & 1) sides += fmt::format("{}{}", sides.empty() ? "" : ", ", describe(Side()).choices[i]);
        }
        raise("no [room] of difficulty {} or less has doors on these sides: {}", difficulty, sides);
    }
    for (Variant& variant : variants) variant.uses += variant.room == variants[*chosen].room ? 1 : 0;
    return variants[*chosen];
}

/// The two sides that meet at each corner: top left, top right, bottom left and bottom right.
constexpr std::array<u32, 4> sidesOfCorner = {0b0101, 0b0110, 0b1001, 0b1010};

/// `bare` has a bit for each side, and then for each corner. A corner counts only between two covered sides, which
/// leaves 47 patterns. This gives a pattern's place among them.
u32 frameOfPattern(u32 bare) {
    static const std::array<u8, 256> frames = [] {
        std::array<u8, 256> made{};
        u8 count = 0;
        for (u32 pattern = 0; pattern < made.size(); ++pattern) {
            u32 seen = pattern;
            for (size_t corner = 0; corner < sidesOfCorner.size(); ++corner) {
                if (pattern & sidesOfCorner[corner]) seen &= ~(16U << corner);
            }
            made[pattern] = seen == pattern ? count++ : made[seen];
        }
        return made;
    }();
    return frames[bare];
}

/// Turns letters into the tiles of one layer.
void paint(Tick& tick, Id<Thing> layer, const CellArea& area, const std::vector<std::string_view>& letters,
    const std::vector<bool>& mirrored) {
    const LayerView view = *LayerView::of(tick.world, tick.thing(layer));
    const std::vector<MapSpec>& specs = tick.game.content.mapSpecs;
    const auto spec = std::ranges::find(specs, view.map.name, &MapSpec::id);
    if (spec == specs.end()) raise("the layer must be of a [tilemap], whose tiles have letters");
    auto& placed = tick.part<PlacedLayer>(layer);
    const auto tileAt = [&](i32 x, i32 y) -> const MapSpec::Tile* {
        const auto found = std::ranges::find(spec->tiles, letters[area.indexOf(x, y)], &MapSpec::Tile::letter);
        return found == spec->tiles.end() ? nullptr : &*found;
    };
    const auto bareAround = [&](i32 x, i32 y, size_t neighbours) {
        u32 bare = 0;
        for (size_t i = 0; i < neighbours; ++i) {
            const Cell next{x + toNeighbour[i].x, y + toNeighbour[i].y};
            if (!area.holds(next.x, next.y) || letters[area.indexOf(next.x, next.y)] == letters[area.indexOf(x, y)])
                continue;
            const MapSpec::Tile* other = tileAt(next.x, next.y);
            if (!other || other->kind != "slope") bare |= 1U << i;
        }
        return bare;
    };
    for (i32 y = 0; y < area.rows; ++y) {
        for (i32 x = 0; x < area.columns; ++x) {
            const MapSpec::Tile* tile = tileAt(x, y);
            const std::string_view letter = letters[area.indexOf(x, y)];
            if (!tile && letter != "." && letter != " ")
                raise("'{}' has no tile with the letter '{}'", spec->id, letter);
            u32 code = tile ? tile->frame + 1 : 0;
            if (const TileFacts* facts = tile ? view.map.factsOf(tile->frame) : nullptr;
                facts && facts->properties["edges"].isTrue()) {
                const bool hasCorners = facts->properties["corners"].isTrue();
                code += frameOfPattern(bareAround(x, y, hasCorners ? 8 : 4));
                if (!view.map.tilesetOf(code - 1))
                    raise("the tile '{}' needs {} frames, from its own", letter, hasCorners ? 47 : 16);
            } else if (tile && mirrored[area.indexOf(x, y)]) {
                code |= CellCode::flipX;
            }
            tick.memory.heap.charge(placed.cells.set(x, y, code, view.originalCells()));
        }
    }
}

} // namespace

Plan generateLevel(Tick& tick, Id<Thing> layer, const Blueprint& blueprint) {
    const auto& rooms = tick.game.contentOf<Rooms>();
    const std::optional<LayerView> view = LayerView::of(tick.world, tick.thing(layer));
    if (!view) raise("a layer of tiles comes from a map's `tiles`");
    if (rooms.list.empty() || rooms.doors.empty()) raise("the game needs a [room] and a [door] to generate from");
    const auto model = rooms.list[0].letters();
    const auto width = static_cast<i32>(model[0].size()), height = static_cast<i32>(model.size());
    const CellArea area{0, 0, width * blueprint.columns, height * blueprint.rows};
    area.checkSize();
    tick.vm.spend(area.count() * 4);

    Random random(hashBytes(blueprint.seed));
    const FloorPlan plan(blueprint, random);
    std::vector<Variant> variants = variantsOf(rooms);
    std::vector<std::string_view> letters(area.count(), rooms.doors[0].closed);
    std::vector<bool> mirrored(area.count());
    const Transform toWorld = tick.play.things.placement(tick.thing(layer));
    Plan made{.pathLength = plan.pathLength};
    for (const Plot& plot : plan.plots) {
        const Variant& variant = chooseVariant(variants, plot.exits, blueprint.difficulty, random);
        made.rooms.push_back({variant.room->id, plot.at.x, plot.at.y, variant.mirrored});
        const auto rows = variant.room->letters();
        for (i32 i = 0; i < width * height; ++i) {
            const Cell cell{plot.at.x * width + i % width, plot.at.y * height + i / width};
            std::string_view letter = rows[i / width][variant.mirrored ? width - 1 - i % width : i % width];
            if (const auto door = std::ranges::find(rooms.doors, letter, &Door::letter); door != rooms.doors.end())
                letter = plot.exits & bitOf(door->side, variant.mirrored) ? door->open : door->closed;
            if (const auto marker = std::ranges::find(rooms.markers, letter, &Marker::letter);
                marker != rooms.markers.end()) {
                const Vec2 centre = toWorld(view->layer.grid.centre(cell.x, cell.y));
                if (random.number() < marker->chance)
                    made.spawns.push_back({marker->kind, centre.x, centre.y, static_cast<u32>(made.rooms.size())});
                letter = marker->tile;
            }
            letters[area.indexOf(cell.x, cell.y)] = letter;
            mirrored[area.indexOf(cell.x, cell.y)] = variant.mirrored;
        }
    }
    resizeMap(tick, tick.thing(layer).parent, area.columns, area.rows);
    paint(tick, layer, area, letters, mirrored);
    return made;
}

const Type& Blueprint::describe() {
    using B = Blueprint;
    static const Type type = record<B>("Blueprint", "For platformer.generate. A string alone is a seed.",
        {
            field("seed", &B::seed, "Any text. The same one gives the same level."),
            field("columns", &B::columns, "Of rooms; 4 by default.").range(1, 256),
            field("rows", &B::rows, "Of rooms; 4.").range(1, 256),
            field("difficulty", &B::difficulty, "Of the hardest room that may be used.").range(1),
            field("sideRooms", &B::sideRooms, "The chance of a room beside any other, off the path; 0.6.").range(0, 1),
        });
    return type;
}

const Type& PlacedRoom::describe() {
    using P = PlacedRoom;
    static const Type type = record<P>("PlacedRoom", "One room of a generated level.",
        {field("id", &P::id, "Its template's."), field("column", &P::column, "Among the rooms, from 0."),
            field("row", &P::row, "Among the rooms, from 0."), field("mirrored", &P::mirrored, "From left to right.")});
    return type;
}

const Type& Spawn::describe() {
    static const Type type = record<Spawn>("Spawn", "A marker in a generated level.",
        {field("kind", &Spawn::kind, "From its [marker]."), field("x", &Spawn::x, "The middle of its cell."),
            field("y", &Spawn::y, "The middle of its cell."),
            field("room", &Spawn::room, "Its room's place in the plan's list.")});
    return type;
}

const Type& Plan::describe() {
    static const Type type = record<Plan>("Plan", "What platformer.generate made.",
        {field("rooms", &Plan::rooms, "Those of the path, from its start, and then the others."),
            field("pathLength", &Plan::pathLength, "How many are on the path, and so the place of its last."),
            field("spawns", &Plan::spawns, "Room by room, and row by row.")});
    return type;
}

} // namespace clew::platformer
