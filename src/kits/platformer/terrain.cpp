#include "kits/platformer/terrain.h"

#include "sim/world.h"

#include <algorithm>

namespace clew::platformer {
namespace {

u8 depthOf(double share) { return static_cast<u8>(std::round(maths::clamp(share, 0, 1) * Tile::depthOfCell)); }

/// The surface runs between the highest corners at the cell's two sides.
Tile solidOf(const std::vector<Outline>& shapes, Vec2 corner, Vec2 size) {
    double left = 1, right = 1, highest = 1;
    for (const Outline& shape : shapes) {
        for (const Vec2 point : shape) {
            const Vec2 share{(point.x - corner.x) / size.x, (point.y - corner.y) / size.y};
            highest = maths::min(highest, share.y);
            if (share.x < 0.1) left = maths::min(left, share.y);
            if (share.x > 0.9) right = maths::min(right, share.y);
        }
    }
    if (highest < maths::min(left, right)) left = right = highest;
    return {Tile::Sort::Solid, depthOf(left), depthOf(right)};
}

} // namespace

Grid::Grid(const LayerView& layer, const Transform& placement)
    : origin(snapped(placement.origin)),
      size(snapped(Vec2{layer.layer.grid.cell.x * placement.xAxis.x, layer.layer.grid.cell.y * placement.yAxis.y})),
      area(layer.placed.area), layer_(layer) {}

Rect Grid::bounds() const {
    const Rect first = boxOf(area.left, area.top);
    return {first.x, first.y, area.columns * size.x, area.rows * size.y};
}

Tile Grid::read(i32 x, i32 y) const {
    if (layer_.placed.solid && layer_.layer.values)
        return {layer_.isSolid(x, y) ? Tile::Sort::Solid : Tile::Sort::Empty};
    const CellCode code = layer_.at(x, y);
    if (code.isEmpty()) return {};
    auto& known = lately_[code.bits % lately_.size()];
    if (known.first != code.bits) known = {code.bits, classify(x, y, code)};
    return known.second;
}

Tile Grid::classify(i32 x, i32 y, CellCode code) const {
    const TileFacts* facts = layer_.map.factsOf(code.tile());
    const std::string_view kind = facts ? std::string_view(facts->kind) : "";
    if (kind == "ledge") return {Tile::Sort::Ledge};
    if (kind == "ladder") return {Tile::Sort::Ladder};
    if (kind == "danger") return {Tile::Sort::Danger};
    if (kind == "slope" && facts->shapes.empty()) {
        const u8 left = depthOf(1 - facts->properties["left"].number);
        const u8 right = depthOf(1 - facts->properties["right"].number);
        return code.has(CellCode::flipX) ? Tile{Tile::Sort::Solid, right, left} : Tile{Tile::Sort::Solid, left, right};
    }
    if (!layer_.isSolid(x, y)) return {};
    if (!facts || facts->shapes.empty()) return {Tile::Sort::Solid};
    return solidOf(layer_.shapesAt(x, y), layer_.layer.grid.corner(x, y), layer_.layer.grid.cell);
}

bool Grid::keepCells() {
    std::vector<Tile> cells;
    for (i32 y = area.top; y < area.bottom(); ++y) {
        for (i32 x = area.left; x < area.right(); ++x) cells.push_back(read(x, y));
    }
    cells_ = std::move(cells);
    mayHarm = std::ranges::find(cells_, Tile::Sort::Danger, &Tile::sort) != cells_.end();
    return std::ranges::any_of(cells_, [](Tile cell) { return cell.sort != Tile::Sort::Empty; });
}

ScratchList<u32> keysMeeting(BoxIndex& index, const Rect& area) {
    ScratchList<u32> keys;
    index.forEachMeeting(area, [&](u32 key) { keys.push_back(key); });
    std::ranges::sort(keys);
    return keys;
}

Terrain Terrain::of(const World& world) {
    Terrain terrain;
    const Things& things = world.play.things;
    const u8 kind = world.game->api.kindOf(PlacedLayer::describe());
    things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        if (thing.kind != kind) return;
        const std::optional<LayerView> view = LayerView::of(world, thing);
        const Layer& sheet = world.play.screen.layers[things.rootOf(thing).layer];
        if (!view || view->layer.sort != MapLayer::Sort::Tiles || view->layer.grid.shape != GridShape::Square ||
            view->placed.parallaxX != 1 || view->placed.parallaxY != 1 || sheet.parallax != 1 || sheet.onScreen)
            return;
        const Grid grid(*view, things.placement(thing));
        if (!(grid.size.x > 0 && grid.size.y > 0)) return;
        const double below = grid.bounds().bottom() + grid.size.y;
        terrain.abyss = terrain.grids.empty() ? below : maths::max(terrain.abyss, below);
        terrain.grids.push_back(grid);
    });
    return terrain;
}

std::optional<Rect> Terrain::ladderAt(Vec2 point) const {
    for (const Grid& grid : grids) {
        const Cell cell = grid.cellAt(point);
        if (grid.at(cell.x, cell.y).sort == Tile::Sort::Ladder) return grid.boxOf(cell.x, cell.y);
    }
    return std::nullopt;
}

bool Terrain::harms(const Rect& box) const {
    bool found = box.y > abyss;
    for (const Grid& grid : grids) {
        if (!grid.mayHarm) continue;
        grid.eachCell(box, [&](i32 x, i32 y, Tile cell) {
            found |= cell.sort == Tile::Sort::Danger && overlap(box, grid.boxOf(x, y).grown(-grid.size.x / 4));
        });
    }
    return found;
}

} // namespace clew::platformer
