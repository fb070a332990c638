#pragma once

// A tile map in play is a thing of the kind "map". Its children are a thing of the kind "tiles" for each layer,
// and the things that its objects became. Only what play changes is in the World.

#include "content/maps/tile_map.h"
#include "sim/maps/cell_edits.h"
#include "sim/things/thing.h"

namespace clew {

class Api;
struct DrawContext;
struct World;

struct PlacedMap {
    Name file;
    u32 index = ~0U; ///< Among the Content's maps.
    CellArea area;
    std::vector<Id<Thing>> layers;
    std::vector<Id<Thing>> objects; ///< What each of its file's objects became, if anything.
    CellEdits tints;                ///< Each the bits of a Color, inverted so that 0 is white.
    CellEdits hidden;

    static const Type& describe();
};

struct PlacedLayer {
    u32 map = ~0U;
    u32 index = 0;
    CellArea area;
    double parallaxX = 1;
    double parallaxY = 1;
    bool solid = false;
    bool sortByY = false;
    bool low = false;
    CellEdits cells;
    CellEdits values;

    static const Type& describe();
};

/// One layer as it is now. It is good until the layer is changed.
class LayerView {
public:
    /// Nothing for a thing that is no layer.
    static std::optional<LayerView> of(const World& world, const Thing& thing);

    const TileMap& map;
    const MapLayer& layer;
    const PlacedLayer& placed;

    CellCode at(i32 x, i32 y) { return {placed.area.holds(x, y) ? cells_(x, y) : 0}; }
    u32 valueAt(i32 x, i32 y) { return placed.area.holds(x, y) ? values_(x, y) : 0; }
    /// Whether the cell's own tile or value is, wherever its shapes lie.
    bool isSolid(i32 x, i32 y);
    /// What a cell's tiles make solid, as polygons in the layer's own units.
    std::vector<Outline> shapesAt(i32 x, i32 y);
    /// Those of the tiles that lie over it or off the grid.
    std::vector<Outline> looseShapesAt(i32 x, i32 y);
    /// The cells whose shapes can meet a rectangle.
    [[nodiscard]] CellArea cellsReaching(const Rect& rect) const;

    [[nodiscard]] CellEdits::Original originalCells() const {
        return {layer.area, layer.cells ? &*layer.cells : nullptr};
    }
    [[nodiscard]] CellEdits::Original originalValues() const {
        return {layer.area, layer.values ? &*layer.values : nullptr};
    }

private:
    LayerView(const TileMap& whole, const PlacedLayer& own);

    CellEdits::Reader cells_;
    CellEdits::Reader values_;
};

// A map's members of the names bounds, cellAt, cellCenter and isSolid.
Rect boundsOfMap(Tick& tick, Id<Thing> id);
Cell cellAtPoint(Tick& tick, Id<Thing> id, Vec2 point);
Vec2 centreOfCell(Tick& tick, Id<Thing> id, Cell cell);
bool isCellSolid(Tick& tick, Id<Thing> id, Cell cell);

void declareMaps(Api& api);
void resizeMap(Tick& tick, Id<Thing> id, i32 columns, i32 rows);

/// Makes a map show the one that has that position among the Content's.
void placeMap(Tick& tick, Id<Thing> id, const TileMap& map, u32 index);
/// These make all of a map's children, and the one for that position in its `objects`. populate.cpp has them.
void populateMap(Tick& tick, Id<Thing> id, const TileMap& map);
void placeObject(Tick& tick, Id<Thing> id, const TileMap& map, size_t position);
void drawLayer(DrawContext& context, const Thing& thing);

} // namespace clew
