// What scripts can do with a map as a whole.

#include "sim/maps/map.h"

#include "core/maths/trapezoid.h"
#include "sim/binding/convert.h"
#include "sim/maps/scenery.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

const TileMap& contentOf(const Tick& tick, const PlacedMap& placed) {
    if (placed.index >= tick.game.content.maps.size()) raise("this map has not been given a file");
    return tick.game.content.maps[placed.index];
}

void initMap(Tick& tick, Thing& thing) {
    thing.w = thing.h = thing.originX = thing.originY = 0;
    thing.scaleX = thing.scaleY = 1 / tick.game.pixelsPerUnit;
}

void fitToArea(Tick& tick, Id<Thing> id, const TileMap& map) {
    const Rect bounds = map.grid.bounds(tick.part<PlacedMap>(id).area);
    tick.thing(id).w = bounds.w;
    tick.thing(id).h = bounds.h;
}

void setFile(Tick& tick, Id<Thing> id, Name file) {
    const Content& content = tick.game.content;
    const TileMap* map = content.findMap(tick.memory.text(file));
    if (!map) raise("{}", content.missing(AssetKind::Map, tick.memory.text(file)));
    placeMap(tick, id, *map, static_cast<u32>(map - content.maps.data()));
    tick.part<PlacedMap>(id).file = file;
}

i32 columnsOf(PlacedMap& placed) { return placed.area.columns; }
i32 rowsOfMap(PlacedMap& placed) { return placed.area.rows; }
double cellWidthOf(Tick& tick, PlacedMap& placed) { return contentOf(tick, placed).grid.cell.x; }
double cellHeightOf(Tick& tick, PlacedMap& placed) { return contentOf(tick, placed).grid.cell.y; }
Datum propertiesOfMap(Tick& tick, PlacedMap& placed) { return contentOf(tick, placed).properties; }
std::optional<Color> backgroundOf(Tick& tick, PlacedMap& placed) { return contentOf(tick, placed).background; }

Transform placementOf(Tick& tick, Id<Thing> id) { return tick.play.things.placement(tick.thing(id)); }

/// Calls `visit(id, view)` for each of its layers that is still there.
template <class Visit> void eachLayer(Tick& tick, const PlacedMap& placed, Visit visit) {
    for (const Id<Thing> id : placed.layers) {
        const Thing* thing = tick.play.things.pool.find(id);
        if (std::optional<LayerView> view = thing ? LayerView::of(tick.world, *thing) : std::nullopt) visit(id, *view);
    }
}

Id<Thing> tilesNamed(Tick& tick, PlacedMap& placed, const std::string& name) {
    Id<Thing> found;
    std::vector<std::string_view> names;
    eachLayer(tick, placed, [&](Id<Thing> id, const LayerView& view) {
        if (names.emplace_back(view.layer.name) == name && !found) found = id;
    });
    if (!found) raise("this map has no layer of tiles '{:.64}'{}", name, suggestion(name, names));
    return found;
}

TileFacts factsOfTile(Tick& tick, PlacedMap& placed, u32 tile) {
    const TileFacts* facts = contentOf(tick, placed).factsOf(tile);
    return facts ? *facts : TileFacts{tile};
}

std::vector<MapObject> objectsOf(Tick& tick, PlacedMap& placed, std::optional<std::string> which) {
    std::vector<MapObject> found;
    for (const MapLayer& layer : contentOf(tick, placed).layers) {
        tick.vm.spend(layer.objects.size());
        std::ranges::copy_if(layer.objects, std::back_inserter(found), [&](const MapObject& object) {
            return !which || which == object.kind || which == object.name || which == layer.name;
        });
    }
    return found;
}

Rect boundsOf(const Outline& shape) {
    Rect bounds{shape[0].x, shape[0].y, 0, 0};
    for (const Vec2 point : shape) bounds = bounds.spanning({point.x, point.y, 0, 0});
    return bounds;
}

std::vector<Outline> shapesMeeting(Tick& tick, Id<Thing> map, const Rect& rect) {
    std::vector<Outline> shapes;
    const auto& placed = tick.part<PlacedMap>(map);
    eachLayer(tick, placed, [&](Id<Thing> id, LayerView& view) {
        const Transform toWorld = placementOf(tick, id);
        const Rect own = toWorld.inverse().bounds(rect);
        const CellArea under = view.layer.grid.covering(own);
        const CellArea area = view.cellsReaching(own);
        tick.vm.spend(area.count());
        for (i32 row = area.top; row < area.bottom(); ++row) {
            for (i32 column = area.left; column < area.right(); ++column) {
                for (Outline& shape : view.shapesAt(column, row)) {
                    tick.vm.spend(32);
                    if (!under.holds(column, row) && !boundsOf(shape).grown(-1e-9).meets(own)) continue;
                    for (Vec2& point : shapes.emplace_back(std::move(shape))) point = toWorld(point);
                }
            }
        }
    });
    if (contentOf(tick, placed).derived.solids.empty()) return shapes;
    Scenery::of(tick, map).eachMeeting(rect, [&](const Scenery::Item& item) {
        tick.vm.spend(32);
        if (tick.play.things.pool.find(item.id)) std::ranges::move(item.shapes(), std::back_inserter(shapes));
    });
    return shapes;
}

std::vector<Outline> shapesInRect(Tick& tick, Id<Thing> id, double x, double y, double w, double h) {
    return shapesMeeting(tick, id, {x, y, w, h});
}

bool isPointSolid(Tick& tick, Id<Thing> id, Vec2 point) {
    return std::ranges::any_of(shapesMeeting(tick, id, {point.x, point.y, 0, 0}),
        [&](const Outline& shape) { return polygonHolds(shape, point); });
}

/// A shape that is drawn by hand often strays a little into its neighbours, which it does not make solid.
bool isCoveredByShapes(Tick& tick, Id<Thing> id, const TileGrid& grid, Cell cell) {
    constexpr double stray = 1;
    const Vec2 inner = grid.shape == GridShape::Square ? grid.cell / 2 - Vec2{stray, stray} : grid.cell / 4;
    const Rect rect = placementOf(tick, id).bounds(
        Rect::around(grid.centre(cell.x, cell.y), {maths::max(inner.x, 0.25), maths::max(inner.y, 0.25)}));
    return std::ranges::any_of(shapesMeeting(tick, id, rect), [&](const Outline& shape) {
        return std::ranges::any_of(
            Trapezoid::of(shape), [&](const Trapezoid& part) { return part.extentIn(rect).has_value(); });
    });
}

/// Tiled's are numbers, and LDtk's strings.
Datum idOfObject(Tick& tick, Value id) {
    return id.isNumber() ? Datum::of(fromScript<double>(tick, id)) : Datum::of(fromScript<std::string>(tick, id));
}

std::optional<MapObject> objectWithId(Tick& tick, PlacedMap& placed, Ref id) {
    const TileMap& map = contentOf(tick, placed);
    const std::optional<u32> position = map.findObject(idOfObject(tick, id));
    return position ? std::optional(map.objectAt(*position)) : std::nullopt;
}

std::optional<Id<Thing>> thingWithId(Tick& tick, PlacedMap& placed, Ref id) {
    const std::optional<u32> position = contentOf(tick, placed).findObject(idOfObject(tick, id));
    const bool isThere = position && *position < placed.objects.size() &&
                         tick.play.things.pool.find(placed.objects[*position]);
    return isThere ? std::optional(placed.objects[*position]) : std::nullopt;
}

std::optional<std::string> fileWithId(Tick& tick, PlacedMap& placed, Ref given) {
    const Datum id = idOfObject(tick, given);
    const TileMap& own = contentOf(tick, placed);
    if (own.findObject(id)) return own.name;
    // LDtk's ids are unique in a project, and Tiled's only in a map.
    if (id.sort != Datum::Sort::String) return std::nullopt;
    const std::string_view project = std::string_view(own.name).substr(0, own.name.find('#') + 1);
    tick.vm.spend(tick.game.content.maps.size());
    for (const TileMap& each : tick.game.content.maps) {
        if (each.name.starts_with(project) && each.findObject(id)) return each.name;
    }
    return std::nullopt;
}

void shadeCell(Tick& tick, const PlacedMap& placed, CellEdits& edits, Cell cell, u32 value) {
    if (placed.area.holds(cell.x, cell.y) || contentOf(tick, placed).infinite)
        tick.memory.heap.charge(edits.set(cell.x, cell.y, value, {}));
}

void tintCell(Tick& tick, PlacedMap& placed, Cell cell, std::optional<Color> color) {
    shadeCell(tick, placed, placed.tints, cell, ~std::bit_cast<u32>(color.value_or(colors::white)));
}
void showCell(Tick& tick, PlacedMap& placed, Cell cell, std::optional<bool> visible) {
    shadeCell(tick, placed, placed.hidden, cell, visible.value_or(true) ? 0 : 1);
}
Color tintOfCell(PlacedMap& placed, Cell cell) {
    return std::bit_cast<Color>(~CellEdits::Reader(placed.tints, {})(cell.x, cell.y));
}
bool isCellShown(PlacedMap& placed, Cell cell) { return CellEdits::Reader(placed.hidden, {})(cell.x, cell.y) == 0; }

void showAllCells(Tick& tick, PlacedMap& placed, std::optional<bool> visible) {
    placed.hidden = {};
    if (visible.value_or(true)) return;
    tick.vm.spend(placed.area.count());
    for (i32 y = placed.area.top; y < placed.area.bottom(); ++y) {
        for (i32 x = placed.area.left; x < placed.area.right(); ++x) showCell(tick, placed, {x, y}, false);
    }
}

} // namespace

Rect boundsOfMap(Tick& tick, Id<Thing> id) {
    const auto& placed = tick.part<PlacedMap>(id);
    return placementOf(tick, id).bounds(contentOf(tick, placed).grid.bounds(placed.area));
}

Cell cellAtPoint(Tick& tick, Id<Thing> id, Vec2 point) {
    return contentOf(tick, tick.part<PlacedMap>(id)).grid.cellAt(placementOf(tick, id).inverse()(point));
}

Vec2 centreOfCell(Tick& tick, Id<Thing> id, Cell cell) {
    return placementOf(tick, id)(contentOf(tick, tick.part<PlacedMap>(id)).grid.centre(cell.x, cell.y));
}

bool isCellSolid(Tick& tick, Id<Thing> id, Cell cell) {
    const auto& placed = tick.part<PlacedMap>(id);
    const TileMap& map = contentOf(tick, placed);
    const Vec2 centre = map.grid.centre(cell.x, cell.y);
    bool isSolid = false;
    bool mayBeCovered = map.derived.reach || !map.derived.solids.empty();
    eachLayer(tick, placed, [&](Id<Thing>, LayerView& view) {
        const Cell own = view.layer.grid.cellAt(centre);
        mayBeCovered |= !view.layer.loose.empty();
        if (!view.isSolid(own.x, own.y)) return;
        // A large tile's shapes may all lie in other cells.
        const Rect box = Rect::around(view.layer.grid.centre(own.x, own.y), view.layer.grid.cell / 2).grown(-1e-9);
        isSolid |= !map.derived.reach || std::ranges::any_of(view.shapesAt(own.x, own.y),
                                             [&](const Outline& shape) { return boundsOf(shape).meets(box); });
    });
    return isSolid || (mayBeCovered && isCoveredByShapes(tick, id, map.grid, cell));
}

void resizeMap(Tick& tick, Id<Thing> id, i32 columns, i32 rows) {
    auto& placed = tick.part<PlacedMap>(id);
    const CellArea area{0, 0, columns, rows};
    area.checkSize();
    placed.area = area;
    for (const Id<Thing> layer : placed.layers) {
        if (tick.play.things.pool.find(layer)) tick.part<PlacedLayer>(layer).area = area;
    }
    fitToArea(tick, id, contentOf(tick, placed));
}

void placeMap(Tick& tick, Id<Thing> id, const TileMap& map, u32 index) {
    for (const Id<Thing> child : childrenOf(tick, tick.thing(id))) removeThing(tick, child);
    tick.part<PlacedMap>(id) = {tick.name(map.name), index, map.area};
    fitToArea(tick, id, map);
    populateMap(tick, id, map);
    tick.sceneries.clear();
    tick.maps.reset();
}

const Type& PlacedMap::describe() {
    using M = PlacedMap;
    static const Type type = record<M>("map",
        "A tile map, placed by its top left corner. Its layers and its objects' things are its children.",
        {
            field("file", &M::file, "A Tiled file, an LDtk file with # and a level's name, or a [tilemap]'s id.")
                .setBy(function<&setFile>("file", "value")),
            computed<&columnsOf>("columns", "How many it has."),
            computed<&rowsOfMap>("rows", "How many it has."),
            computed<&cellWidthOf>("cellWidth", "In its own pixels."),
            computed<&cellHeightOf>("cellHeight", "In its own pixels."),
            computed<&boundsOfMap>("bounds", "In the world, as camera.bounds takes them."),
            computed<&backgroundOf>("background", "The colour that its editor has behind it, or nil."),
            computed<&propertiesOfMap>("properties", "By name."),
            internal("index", &M::index, Unmerged),
            internal("area", &M::area),
            internal("layers", &M::layers, Unmerged),
            internal("placed", &M::objects, Cosmetic | Unmerged),
            internal("tints", &M::tints, Cosmetic),
            internal("hidden", &M::hidden),
        },
        {
            function<&tilesNamed>("tiles", "name", "Its layer of that name."),
            function<&factsOfTile>("tile", "number", "What is known about one of its tiles."),
            function<&objectsOf>("objects", "which", "Its objects of that kind, name or layer, or else all."),
            function<&objectWithId>("object", "id", "The one that a property refers to, or nil."),
            function<&thingWithId>("thing", "id", "The thing that that object became, or nil."),
            function<&fileWithId>("fileOf", "id", "The level of its LDtk project that has that entity, or nil."),
            function<&cellAtPoint>("cellAt", "point", "The cell at a point or a thing in the world."),
            function<&centreOfCell>("cellCenter", "cell", "The middle of a cell, in the world."),
            function<&isCellSolid>("isSolid", "cell", "Whether any collision shape is in it."),
            function<&isPointSolid>("solidAt", "point", "Whether a point in the world is inside a collision shape."),
            function<&shapesInRect>("shapes", "x, y, w, h",
                "The collision shapes of the tiles and tile objects that meet a rectangle, as polygons in the world."),
            function<&tintCell>(
                "tint", "cell, color", "Multiplies the tiles of one cell, in every layer. Nil ends that."),
            function<&tintOfCell>("tintOf", "cell", "That colour."),
            function<&showCell>("show", "cell, visible", "Shows one cell's tiles or, with false, hides them."),
            function<&showAllCells>("showAll", "visible", "The same for every cell."),
            function<&isCellShown>("isShown", "cell", "Whether it is not hidden."),
            function<&resizeMap>("resize", "columns, rows", "Gives it and its layers another size."),
        });
    return type;
}

void declareMaps(Api& api) {
    api.kind({.type = &PlacedMap::describe(), .init = initMap, .collides = false});
    api.kind({.type = &PlacedLayer::describe(), .draw = drawLayer, .collides = false, .drawsOutside = true});
}

} // namespace clew
