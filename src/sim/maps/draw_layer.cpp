#include "sim/maps/map.h"
#include "sim/view/draw_context.h"
#include "sim/world.h"

#include <algorithm>

namespace clew {
namespace {

class LayerPainter {
public:
    LayerPainter(DrawContext& context, const LayerView& view, const PlacedMap& whole)
        : context_(context), painter_(context.painter), view_(view), map_(view.map), grid_(view.layer.grid),
          isShaded_(!whole.tints.empty() || !whole.hidden.empty()), tints_(whole.tints, {}), hidden_(whole.hidden, {}) {
    }

    /// With this, from the layer's units to those that things are sorted in, each tile takes its own place among them.
    std::optional<Transform> toSorted;

    void drawTiles(const Rect& seen) {
        const CellArea area = grid_.covering(seen.grown(map_.overhang)).within(view_.placed.area);
        // Where columns are staggered, the lower ones of a row overlap the others.
        const int passes = grid_.shape >= GridShape::Staggered && grid_.shiftsColumns ? 2 : 1;
        for (i32 row = 0; row < area.rows * passes; ++row) {
            const i32 y = map_.drawsUpward ? area.bottom() - 1 - row / passes : area.top + row / passes;
            for (i32 column = 0; column < area.columns; ++column) {
                const i32 x = map_.drawsLeftward ? area.right() - 1 - column : area.left + column;
                if (passes == 1 || grid_.isShifted(x) == (row % 2 == 1)) draw(x, y, view_.at(x, y), {}, 1, seen);
            }
        }
        drawLoose(area.within(view_.layer.area), seen);
    }

    void drawPicture(const Rect& seen) {
        const MapLayer& layer = view_.layer;
        const Vec2 size = layer.imageSize;
        const Region region = painter_.atlas.frames(layer.image)[0];
        const Vec2 first{
            layer.repeatsX ? std::floor(seen.x / size.x) : 0, layer.repeatsY ? std::floor(seen.y / size.y) : 0};
        const auto countOf = [](bool repeats, double room) {
            return repeats ? static_cast<int>(maths::clamp(room + 2, 1, 1024)) : 1;
        };
        for (int y = 0; y < countOf(layer.repeatsY, seen.h / size.y); ++y) {
            for (int x = 0; x < countOf(layer.repeatsX, seen.w / size.x); ++x)
                painter_.picture(region, {(first.x + x) * size.x, (first.y + y) * size.y, size.x, size.y});
        }
    }

private:
    void drawLoose(const CellArea& area, const Rect& seen) {
        const MapLayer& layer = view_.layer;
        thread_local std::vector<const LooseTile*> found;
        found.clear();
        for (i32 y = area.top; y < area.bottom() && !layer.loose.empty(); ++y) {
            const size_t first = layer.area.indexOf(area.left, y);
            for (auto tile = std::ranges::lower_bound(layer.loose, first, {}, &LooseTile::cell);
                tile != layer.loose.end() && tile->cell < first + area.columns; ++tile)
                found.push_back(&*tile);
        }
        std::ranges::sort(found, {}, &LooseTile::order);
        for (const LooseTile* tile : found) {
            const i32 x = layer.area.left + static_cast<i32>(tile->cell % layer.area.columns);
            const i32 y = layer.area.top + static_cast<i32>(tile->cell / layer.area.columns);
            // A cell that a script has changed shows only what the script put there.
            if (view_.at(x, y).bits == view_.originalCells().at(x, y))
                draw(x, y, {tile->code}, tile->offset, tile->alpha, seen);
        }
    }

    /// Most cells hold the tile before them, or one from its tileset.
    void choose(u32 tile) {
        if (std::exchange(tile_, tile) == tile) return;
        if (const Tileset* tileset = map_.tilesetOf(tile); std::exchange(tileset_, tileset) != tileset && tileset)
            regions_ = painter_.atlas.frames(tileset->image);
        if (!tileset_) return;
        const TileFacts* facts = map_.factsOf(tile);
        sortOffset_ = facts && toSorted ? facts->properties["sortOffset"].number : 0;
        const Clip* clip = facts && facts->animation ? &*facts->animation : nullptr;
        const u32 frame = clip ? clip->frameAt(std::fmod(context_.now() + 1e-9, clip->frames.back().ends))
                               : tile - tileset_->first;
        region_ = regions_[std::min<size_t>(frame, regions_.size() - 1)];
    }

    void draw(i32 x, i32 y, CellCode code, Vec2 offset, double alpha, const Rect& seen) {
        if (code.isEmpty()) return;
        choose(code.tile());
        if (!tileset_) return;
        Rect place = TileMap::placeOf(*tileset_, code, grid_);
        const Vec2 corner = grid_.corner(x, y) + offset;
        place.x += corner.x;
        place.y += corner.y;
        const bool turns = grid_.shape == GridShape::Hex && code.has(CellCode::swapped | CellCode::turned);
        if (!turns && !place.meets(seen)) return;

        Color color = colors::white;
        if (isShaded_) {
            const Cell cell = grid_.cell == map_.grid.cell ? Cell{x, y} : map_.grid.cellAt(grid_.centre(x, y));
            if (hidden_(cell.x, cell.y) != 0) return;
            color = std::bit_cast<Color>(~tints_(cell.x, cell.y));
        }
        if (toSorted)
            context_.order->enter({context_.key.layer, context_.key.depth,
                (*toSorted)({place.centre().x, place.bottom() + sortOffset_}).y});
        const Transform unturned = painter_.brush.transform;
        if (turns) {
            const double degrees = (code.has(CellCode::swapped) ? 60 : 0) + (code.has(CellCode::turned) ? 120 : 0);
            painter_.brush.transform = unturned * Transform::placing(place.centre(), degrees, {1, 1});
            place = Rect::around({}, {place.w / 2, place.h / 2});
        }
        painter_.picture(region_, place, alpha < 1 ? color.faded(alpha) : color, !turns && code.has(CellCode::swapped),
            code.has(CellCode::flipX), code.has(CellCode::flipY));
        if (turns) painter_.brush.transform = unturned;
    }

    DrawContext& context_;
    Painter& painter_;
    LayerView view_;
    const TileMap& map_;
    const TileGrid& grid_;
    bool isShaded_;
    CellEdits::Reader tints_;
    CellEdits::Reader hidden_;

    u32 tile_ = ~0U;
    const Tileset* tileset_ = nullptr;
    std::span<const Region> regions_;
    Region region_;
    double sortOffset_ = 0;
};

} // namespace

void drawLayer(DrawContext& context, const Thing& thing) {
    const std::optional<LayerView> view = LayerView::of(context.world, thing);
    const Thing* parent = context.play.things.pool.find(thing.parent);
    if (!view || !parent) return;

    Transform& transform = context.painter.brush.transform;
    const Vec2 away = transform.inverse()(context.painter.target().centre()) + Vec2{thing.x, thing.y} -
                      view->map.parallaxOrigin;
    transform.origin = transform({away.x * (1 - view->placed.parallaxX), away.y * (1 - view->placed.parallaxY)});
    const Rect seen = transform.inverse().bounds(context.painter.brush.pass.clip.value_or(context.painter.target()));

    LayerPainter painter(context, *view, context.partOf<PlacedMap>(*parent));
    if (view->placed.sortByY && context.order) {
        // They stand with the map's objects, and not at the layer's place in the file.
        context.key.depth -= thing.depth;
        painter.toSorted = context.placement(thing);
    }
    if (view->layer.sort == MapLayer::Sort::Tiles)
        painter.drawTiles(seen);
    else if (!view->layer.image.empty())
        painter.drawPicture(seen);
}

} // namespace clew
