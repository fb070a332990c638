// Reading and changing one layer's cells.

#include "sim/maps/map.h"
#include "sim/tick.h"

namespace clew {
namespace {

struct TileTurn {
    bool flipX = false;
    bool flipY = false;
    bool diagonal = false;

    static const Type& describe() {
        static const Type type = record<TileTurn>("TileTurn", "How a tile is mirrored. The diagonal comes first.",
            {field("flipX", &TileTurn::flipX, "From left to right."),
                field("flipY", &TileTurn::flipY, "From top to bottom."),
                field("diagonal", &TileTurn::diagonal, "With flipX, it makes a quarter turn clockwise.")});
        return type;
    }
};

LayerView viewOf(Tick& tick, const Thing& thing) {
    const std::optional<LayerView> view = LayerView::of(tick.world, thing);
    if (!view) raise("a layer of tiles comes from a map's `tiles`");
    return *view;
}

std::string nameOfLayer(Tick& tick, Thing& thing) { return viewOf(tick, thing).layer.name; }
Datum propertiesOfLayer(Tick& tick, Thing& thing) { return viewOf(tick, thing).layer.properties; }
u32 valueOfCell(Tick& tick, Thing& thing, Cell cell) { return viewOf(tick, thing).valueAt(cell.x, cell.y); }

std::optional<u32> tileOfCell(Tick& tick, Thing& thing, Cell cell) {
    const CellCode code = viewOf(tick, thing).at(cell.x, cell.y);
    return code.isEmpty() ? std::nullopt : std::optional(code.tile());
}

TileTurn turnOfCell(Tick& tick, Thing& thing, Cell cell) {
    const CellCode code = viewOf(tick, thing).at(cell.x, cell.y);
    return {code.has(CellCode::flipX), code.has(CellCode::flipY), code.has(CellCode::swapped)};
}

/// The layer's own part, with room for those cells. Only an infinite map grows.
PlacedLayer& withRoomFor(Tick& tick, Id<Thing> id, const LayerView& view, const CellArea& cells) {
    auto& placed = tick.part<PlacedLayer>(id);
    cells.checkSize();
    if (cells.within(placed.area).count() == cells.count()) return placed;
    if (!view.map.infinite)
        raise("this is off the map, whose columns are 0 to {} and rows 0 to {}", placed.area.columns - 1,
            placed.area.rows - 1);
    placed.area.with(cells).checkSize();
    placed.area = placed.area.with(cells);
    return placed;
}

void fillCells(Tick& tick, Id<Thing> id, Cell from, i32 columns, i32 rows, std::optional<u32> tile, TileTurn turn) {
    const LayerView view = viewOf(tick, tick.thing(id));
    if (tile && !view.map.tilesetOf(*tile)) raise("this map has no tile {}", *tile);
    const CellArea area{from.x, from.y, columns, rows};
    PlacedLayer& placed = withRoomFor(tick, id, view, area);
    const u32 bits = !tile ? 0
                           : (*tile + 1) | (turn.flipX ? CellCode::flipX : 0) | (turn.flipY ? CellCode::flipY : 0) |
                                 (turn.diagonal ? CellCode::swapped : 0);
    tick.vm.spend(area.count());
    for (i32 y = area.top; y < area.bottom(); ++y) {
        for (i32 x = area.left; x < area.right(); ++x)
            tick.memory.heap.charge(placed.cells.set(x, y, bits, view.originalCells()));
    }
}

void setCell(Tick& tick, Id<Thing> id, Cell cell, std::optional<u32> tile, TileTurn turn) {
    fillCells(tick, id, cell, 1, 1, tile, turn);
}

void setValueOfCell(Tick& tick, Id<Thing> id, Cell cell, u32 value) {
    const LayerView view = viewOf(tick, tick.thing(id));
    tick.memory.heap.charge(
        withRoomFor(tick, id, view, {cell.x, cell.y, 1, 1}).values.set(cell.x, cell.y, value, view.originalValues()));
}

} // namespace

LayerView::LayerView(const TileMap& whole, const PlacedLayer& own)
    : map(whole), layer(whole.layers[own.index]), placed(own), cells_(own.cells, originalCells()),
      values_(own.values, originalValues()) {}

std::optional<LayerView> LayerView::of(const World& world, const Thing& thing) {
    const std::vector<TileMap>& maps = world.game->content.maps;
    const auto* placed = world.play.objects.get<PlacedLayer>(thing.part);
    if (!placed || placed->map >= maps.size() || placed->index >= maps[placed->map].layers.size()) return std::nullopt;
    return LayerView(maps[placed->map], *placed);
}

bool LayerView::isSolid(i32 x, i32 y) {
    const CellCode code = at(x, y);
    // Where there are values, the tiles only picture them.
    if (placed.solid) return layer.values ? valueAt(x, y) != 0 : !code.isEmpty();
    const TileFacts* facts = code.isEmpty() ? nullptr : map.factsOf(code.tile());
    return facts && facts->collides();
}

std::vector<Outline> LayerView::shapesAt(i32 x, i32 y) {
    if (!isSolid(x, y)) return looseShapesAt(x, y);
    std::vector<Outline> shapes = map.shapesOf(at(x, y), layer.grid);
    for (Outline& shape : shapes) {
        for (Vec2& point : shape) point = point + layer.grid.corner(x, y);
    }
    if (shapes.empty()) shapes.push_back(layer.grid.outline(x, y));
    return shapes;
}

std::vector<Outline> LayerView::looseShapesAt(i32 x, i32 y) {
    if (layer.loose.empty() || !layer.area.holds(x, y) || at(x, y).bits != originalCells().at(x, y) ||
        (placed.solid && layer.values))
        return {};
    std::vector<Outline> shapes;
    for (const LooseTile& tile :
        std::ranges::equal_range(layer.loose, layer.area.indexOf(x, y), {}, &LooseTile::cell)) {
        const CellCode code{tile.code};
        if (const TileFacts* facts = map.factsOf(code.tile()); !placed.solid && !(facts && facts->solid)) continue;
        const Rect place = TileMap::placeOf(*map.tilesetOf(code.tile()), code, layer.grid);
        const Vec2 corner = layer.grid.corner(x, y) + tile.offset + Vec2{place.x, place.y};
        shapes.push_back(
            {corner, corner + Vec2{place.w, 0}, corner + Vec2{place.w, place.h}, corner + Vec2{0, place.h}});
    }
    return shapes;
}

CellArea LayerView::cellsReaching(const Rect& rect) const {
    if (!map.derived.reach) return layer.grid.covering(rect).within(placed.area);
    const Rect& reach = *map.derived.reach;
    return layer.grid.covering({rect.x - reach.right(), rect.y - reach.bottom(), rect.w + reach.w, rect.h + reach.h})
        .within(placed.area);
}

const Type& PlacedLayer::describe() {
    using L = PlacedLayer;
    static const Type type = record<L>("tiles",
        "One layer of a map. Tiles are numbered from 0 through the map's tilesets, as a sheet's frames are.",
        {
            computed<&nameOfLayer>("title", "Its name in the map."),
            computed<&propertiesOfLayer>("properties", "By name."),
            field("parallaxX", &L::parallaxX, "The share of the camera's movement that it follows."),
            field("parallaxY", &L::parallaxY, "The same, up and down."),
            field("solid", &L::solid, "Whether every tile in it, or every value but 0, collides."),
            field("sortByY", &L::sortByY,
                "Whether each tile stands among the things by its lower edge, where their layer sorts by y."),
            field("low", &L::low, "Whether light, and bodies that fly, pass over its solid tiles, as over water."),
            internal("map", &L::map, Unmerged),
            internal("index", &L::index, Unmerged),
            internal("area", &L::area),
            internal("cells", &L::cells),
            internal("values", &L::values),
        },
        {
            function<&tileOfCell>("get", "cell", "Its tile, or nil."),
            function<&turnOfCell>("turnOf", "cell", "How that is mirrored."),
            function<&setCell>("set", "cell, tile, turn", "Changes it. Nil empties it."),
            function<&fillCells>(
                "fill", "cell, columns, rows, tile, turn", "The same for a rectangle, from its top left cell."),
            function<&valueOfCell>(
                "value", "cell", "Its number in an LDtk IntGrid, or one that a script gave it. 0 is none."),
            function<&setValueOfCell>("setValue", "cell, value", "Changes that, and leaves the tile as it is."),
        });
    return type;
}

} // namespace clew
