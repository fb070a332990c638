#include "kits/platformer/terrain.h"

#include "sim/world.h"

#include <algorithm>

namespace clew::platformer {
namespace {

u8 depthOf(double share) { return static_cast<u8>(std::round(maths::clamp(share, 0, 1) * Tile::depthOfCell)); }

/// Nothing unless it is one shape that is as wide as its cell, stands on the cell's floor and has a straight top.
std::optional<Tile> asRamp(const std::vector<Outline>& shapes, Vec2 size) {
    const std::vector<Trapezoid> parts = shapes.size() == 1 ? Trapezoid::of(shapes[0]) : std::vector<Trapezoid>();
    if (parts.size() != 1) return std::nullopt;
    const auto& [left, right, top, bottom] = parts[0];
    if (left != 0 || right != size.x || bottom != Vec2{size.y, size.y} || maths::min(top.x, top.y) < 0)
        return std::nullopt;
    return Tile{Tile::Sort::Solid, depthOf(top.x / size.y), depthOf(top.y / size.y)};
}

/// A corner that was drawn by hand close to its cell's edge is meant to be on it, or a floor would be full of steps.
std::vector<Outline> tidied(std::vector<Outline> shapes, Vec2 cell) {
    constexpr double slip = 0.5;
    const auto tidy = [](double& at, double side) {
        if (const double edge = std::round(at / side) * side; std::fabs(at - edge) < slip) at = edge;
    };
    for (Outline& shape : shapes) {
        for (Vec2& point : shape) {
            tidy(point.x, cell.x);
            tidy(point.y, cell.y);
        }
    }
    return shapes;
}

} // namespace

Tile::Sort Tile::sortOf(std::string_view kind) {
    return kind == "ledge"    ? Sort::Ledge
           : kind == "ladder" ? Sort::Ladder
           : kind == "danger" ? Sort::Danger
                              : Sort::Solid;
}

Grid::Grid(const LayerView& layer, const Transform& placement)
    : origin(snapped(placement.origin)),
      size(snapped(Vec2{layer.layer.grid.cell.x * placement.xAxis.x, layer.layer.grid.cell.y * placement.yAxis.y})),
      area(layer.placed.area), layer_(layer) {
    mayHaveShapes_ = !layer.layer.loose.empty() || layer.map.derived.hasShapes;
    if (const std::optional<Rect>& reach = layer.map.derived.reach) {
        const Vec2 scale{placement.xAxis.x, placement.yAxis.y};
        const Vec2 cell = layer.layer.grid.cell;
        beyond_ = {reach->x * scale.x, reach->y * scale.y, maths::max(0, reach->w - cell.x) * scale.x,
            maths::max(0, reach->h - cell.y) * scale.y};
    }
}

Rect Grid::bounds() const {
    const Rect first = boxOf(area.left, area.top);
    return {first.x, first.y, area.columns * size.x, area.rows * size.y};
}

Tile Grid::read(i32 x, i32 y) const {
    if (layer_.placed.solid && layer_.layer.values)
        return {layer_.isSolid(x, y) ? Tile::Sort::Solid : Tile::Sort::Empty};
    const CellCode code = layer_.at(x, y);
    auto& known = lately_[code.bits % lately_.size()];
    if (known.first != code.bits) known = {code.bits, code.isEmpty() ? Tile() : classify(x, y, code)};
    if (known.second.sort != Tile::Sort::Empty || layer_.layer.loose.empty()) return known.second;

    std::vector<Outline> loose = layer_.looseShapesAt(x, y);
    for (Outline& shape : loose) {
        for (Vec2& point : shape) point = point - layer_.layer.grid.corner(x, y);
    }
    if (loose.empty()) return {};
    return shaped(Tile::Sort::Solid, u64{1} << 32 | area.indexOf(x, y), std::move(loose));
}

Tile Grid::shaped(Tile::Sort sort, u64 key, std::vector<Outline> shapes) const {
    const Vec2 cell = layer_.layer.grid.cell;
    shapes = tidied(std::move(shapes), cell);
    const std::optional<Tile> ramp = asRamp(shapes, cell);
    if (ramp && sort == Tile::Sort::Solid) return *ramp;
    if (ramp && sort == Tile::Sort::Ledge && ramp->left == 0 && ramp->right == 0) return {sort};
    const auto [found, isNew] = shapeNumbers_.try_emplace(key, shapes_.size() + 1);
    for (Outline& shape : shapes) {
        for (Vec2& point : shape) point = {point.x * size.x / cell.x, point.y * size.y / cell.y};
    }
    if (isNew) shapes_.push_back(Terrain::partsOf(std::move(shapes)));
    return {.sort = sort, .shape = found->second};
}

Tile Grid::classify(i32 x, i32 y, CellCode code) const {
    const TileFacts* facts = layer_.map.factsOf(code.tile());
    const std::string_view kind = facts ? std::string_view(facts->kind) : "";
    const Tile::Sort sort = Tile::sortOf(kind);
    if (kind == "slope" && facts->shapes.empty() && facts->lines.empty()) {
        const u8 left = depthOf(1 - facts->properties["left"].number);
        const u8 right = depthOf(1 - facts->properties["right"].number);
        return code.has(CellCode::flipX) ? Tile{Tile::Sort::Solid, right, left} : Tile{Tile::Sort::Solid, left, right};
    }
    if (sort == Tile::Sort::Solid && !layer_.isSolid(x, y)) return {};
    std::vector<Outline> shapes = layer_.map.shapesOf(code, layer_.layer.grid);
    return shapes.empty() || sort == Tile::Sort::Ladder ? Tile{sort} : shaped(sort, code.bits, std::move(shapes));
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
    const u8 mapKind = world.game->api.kindOf(PlacedMap::describe());
    things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        if (const auto* map = thing.kind == mapKind ? world.play.objects.get<PlacedMap>(thing.part) : nullptr) {
            const Layer& sheet = world.play.screen.layers[things.rootOf(thing).layer];
            if (sheet.parallax == 1 && !sheet.onScreen) terrain.scenery.add(world, *map);
        }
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

std::vector<Trapezoid> Terrain::partsOf(std::vector<Outline> shapes) {
    std::vector<Trapezoid> parts;
    for (Outline& shape : shapes) {
        for (Vec2& point : shape) point = snapped(point);
        std::ranges::copy(Trapezoid::of(shape), std::back_inserter(parts));
    }
    return parts;
}

Rect Terrain::grownToPlaces(const Rect& rect) {
    const auto down = [](double at) { return std::floor(at * 256 + 1e-6) / 256; };
    const Vec2 corner{down(rect.x), down(rect.y)};
    return {corner.x, corner.y, -down(-rect.right()) - corner.x, -down(-rect.bottom()) - corner.y};
}

std::optional<Rect> Terrain::ladderAt(Vec2 point) const {
    for (const Grid& grid : grids) {
        const Cell cell = grid.cellAt(point);
        if (grid.at(cell.x, cell.y).sort == Tile::Sort::Ladder) return grid.boxOf(cell.x, cell.y);
    }
    std::optional<Rect> found;
    scenery.eachMeeting({point.x, point.y, 0, 0}, [&](const Scenery::Item& item) {
        if (Tile::sortOf(item.object->solidKind) == Tile::Sort::Ladder) found = item.bounds;
    });
    return found;
}

bool Terrain::harms(const Rect& box) const {
    bool found = box.y > abyss;
    eachPart(box, [&](Tile::Sort sort, const Rect&, const Trapezoid&) { found |= sort == Tile::Sort::Danger; });
    for (const Grid& grid : grids) {
        if (!grid.mayHarm) continue;
        grid.eachCell(box, [&](i32 x, i32 y, Tile cell) {
            found |= cell.sort == Tile::Sort::Danger && cell.shape == 0 &&
                     overlap(box, grid.boxOf(x, y).grown(-grid.size.x / 4));
        });
    }
    return found;
}

bool Terrain::harms(const Rect& box, Vec2 moved) const {
    if (harms(box)) return true;
    if (!outruns(box, moved)) return false;
    const double widths = maths::max(
        std::fabs(moved.x) / maths::max(box.w, 1), std::fabs(moved.y) / maths::max(box.h, 1));
    const auto pieces = static_cast<int>(maths::min(std::floor(widths) + 1, 4096));
    for (int i = 1; i < pieces; ++i) {
        if (harms(shifted(box, snapped(moved * -i / pieces)))) return true;
    }
    return false;
}

} // namespace clew::platformer
