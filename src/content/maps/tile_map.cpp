#include "content/maps/tile_map.h"

#include "core/bytes/hash.h"
#include "core/maths.h"
#include "core/serialise/serialiser.h"

#include <algorithm>

namespace clew {
namespace {

std::pair<double, std::string_view> keyOfId(const Datum& id) { return {id.number, id.text}; }

} // namespace

Outline MapObject::outline() const {
    Outline made = points;
    if (shape == "rect" || shape == "tile" || shape == "text") made = {{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}};
    if (shape == "ellipse" || shape == "capsule") {
        const Vec2 half{w / 2, h / 2};
        const Vec2 radii = shape == "ellipse" ? half : Vec2{1, 1} * maths::min(half.x, half.y);
        for (int i = 0; i < 16; ++i) {
            const Vec2 way = Vec2::heading((i + 0.5) * 22.5);
            made.push_back({x + half.x + std::copysign(half.x - radii.x, way.x) + way.x * radii.x,
                y + half.y + std::copysign(half.y - radii.y, way.y) + way.y * radii.y});
        }
    }
    const Vec2 pivot{x + origin.x * w, y + origin.y * h};
    for (Vec2& point : made) point = Transform::placing(pivot, rotation, {1, 1})(point - pivot);
    return made;
}

std::vector<Outline> TileFacts::outlinesIn(Vec2 size) const {
    std::vector<Outline> all = shapes;
    all.insert(all.end(), lines.begin(), lines.end());
    for (Outline& outline : all) {
        for (Vec2& point : outline) point = {point.x / size.x, point.y / size.y};
    }
    return all;
}

std::vector<Outline> TileMap::shapesOf(CellCode code, const TileGrid& on) const {
    const TileFacts* own = code.isEmpty() ? nullptr : factsOf(code.tile());
    const Tileset* tileset = own ? tilesetOf(code.tile()) : nullptr;
    if (!tileset) return {};
    const Rect place = placeOf(*tileset, code, on);
    const bool isHex = on.shape == GridShape::Hex;
    const double degrees = isHex ? (code.has(CellCode::swapped) ? 60 : 0) + (code.has(CellCode::turned) ? 120 : 0) : 0;
    std::vector<Outline> shapes = own->outlinesIn(tileset->sizeOf(code.tile() - tileset->first));
    for (Outline& shape : shapes) {
        for (Vec2& point : shape) {
            if (code.has(CellCode::swapped) && !isHex) std::swap(point.x, point.y);
            point = {place.x + (code.has(CellCode::flipX) ? 1 - point.x : point.x) * place.w,
                place.y + (code.has(CellCode::flipY) ? 1 - point.y : point.y) * place.h};
            if (degrees != 0) point = Transform::placing(place.centre(), degrees, {1, 1})(point - place.centre());
        }
    }
    return shapes;
}

void TileMap::index() {
    derived = {};
    const Rect cell{0, 0, grid.cell.x, grid.cell.y};
    Rect reach = cell;
    const Outline whole = {{}, {cell.w, 0}, {cell.w, cell.h}, {0, cell.h}};
    for (TileFacts& each : facts) {
        const std::vector<Outline> own = shapesOf({each.number + 1}, grid);
        each.fillsCell = own.size() == 1 && cell.w == cell.h && std::ranges::is_permutation(own[0], whole);
        for (u32 turns = 0; turns < 16 && each.shapes.size() + each.lines.size() > 0; ++turns) {
            derived.hasShapes = true;
            for (const Outline& shape : shapesOf({(each.number + 1) | turns * CellCode::turned}, grid)) {
                for (const Vec2 point : shape) reach = reach.spanning({point.x, point.y, 0, 0});
            }
        }
    }
    for (u32 i = 0; i < layers.size(); ++i) {
        for (const LooseTile& tile : layers[i].loose) {
            const Rect place = placeOf(*tilesetOf(CellCode{tile.code}.tile()), {tile.code}, layers[i].grid);
            reach = reach.spanning({place.x + tile.offset.x, place.y + tile.offset.y, place.w, place.h});
        }
        for (u32 at = 0; at < layers[i].objects.size(); ++at) {
            const auto position = static_cast<u32>(derived.objects.size());
            derived.objects.emplace_back(i, at);
            derived.byId.push_back(position);
            if (!layers[i].objects[at].solids.empty()) derived.solids.push_back(position);
        }
    }
    if (reach != cell) derived.reach = reach;
    std::ranges::stable_sort(derived.byId, {}, [this](u32 each) { return keyOfId(objectAt(each).id); });
}

std::optional<u32> TileMap::findObject(const Datum& id) const {
    const auto keyAt = [this](u32 each) { return keyOfId(objectAt(each).id); };
    const auto found = std::ranges::lower_bound(derived.byId, keyOfId(id), {}, keyAt);
    return id.isTrue() && found != derived.byId.end() && keyAt(*found) == keyOfId(id) ? std::optional(*found)
                                                                                      : std::nullopt;
}

const Tileset* TileMap::tilesetOf(u32 tile) const {
    const auto after = std::ranges::upper_bound(tilesets, tile, {}, &Tileset::first);
    return after != tilesets.begin() && tile - after[-1].first < after[-1].count ? &after[-1] : nullptr;
}

const TileFacts* TileMap::factsOf(u32 tile) const {
    const auto found = std::ranges::lower_bound(facts, tile, {}, &TileFacts::number);
    return found != facts.end() && found->number == tile ? &*found : nullptr;
}

Rect TileMap::placeOf(const Tileset& tileset, CellCode code, const TileGrid& grid) {
    Vec2 size = tileset.sizeOf(code.tile() - tileset.first);
    Vec2 room = tileset.fitsCell ? grid.cell : size;
    size = tileset.fitsCell && tileset.keepsAspect ? size * maths::min(room.x / size.x, room.y / size.y) : room;
    if (code.has(CellCode::swapped) && grid.shape != GridShape::Hex) {
        std::swap(size.x, size.y);
        std::swap(room.x, room.y);
    }
    // A tile stands on its cell's bottom left corner.
    return {tileset.offset.x + (room.x - size.x) / 2, tileset.offset.y + grid.cell.y - (room.y + size.y) / 2, size.x,
        size.y};
}

Rect TileMap::bounds() const {
    const Rect own = grid.bounds(area);
    Rect all = own;
    const auto add = [&](const Rect& more) { all = all.spanning(more); };
    for (const MapLayer& layer : layers) {
        if (layer.sort == MapLayer::Sort::Tiles) add({own.x + layer.offset.x, own.y + layer.offset.y, own.w, own.h});
        if (!layer.image.empty() && !layer.repeatsX && !layer.repeatsY)
            add({layer.offset.x, layer.offset.y, layer.imageSize.x, layer.imageSize.y});
    }
    return all;
}

void TileMap::finish() {
    std::ranges::stable_sort(tilesets, {}, &Tileset::first);
    std::ranges::stable_sort(facts, {}, &TileFacts::number);
    for (const Tileset& tileset : tilesets) {
        for (const Vec2 size : tileset.sizes)
            overhang = maths::max(overhang, maths::max(size.x, size.y) + tileset.offset.length());
    }
    const double ofTiles = overhang;
    for (MapLayer& layer : layers) {
        std::ranges::stable_sort(layer.loose, {}, &LooseTile::cell);
        for (const LooseTile& tile : layer.loose) overhang = maths::max(overhang, ofTiles + tile.offset.length());
        for (size_t i = 0; layer.cells && i < layer.cells->size(); ++i) {
            const CellCode code{(*layer.cells)[i]};
            if (!code.isEmpty() && !tilesetOf(code.tile()))
                raise("the layer '{}' has tile {} at column {}, row {}, and no tileset has that tile", layer.name,
                    code.tile(), layer.area.left + static_cast<i64>(i % layer.area.columns),
                    layer.area.top + static_cast<i64>(i / layer.area.columns));
        }
    }
    fingerprint = hashValue(describe(), this);
}

const Type& TileFacts::describe() {
    using T = TileFacts;
    static const Type type = record<T>("Tile", "What a map's editor says of one tile.",
        {
            field("number", &T::number, "As in the cells."),
            field("kind", &T::kind, "Its class in Tiled, or its first enum tag in LDtk."),
            field("solid", &T::solid, "Whether it has collision shapes, or the property `solid`."),
            field("properties", &T::properties, "By name."),
            field("shapes", &T::shapes, "Its collision shapes as polygons, from the top left of its picture."),
            internal("lines", &T::lines),
            internal("animation", &T::animation),
        });
    return type;
}

const Type& Tileset::describe() {
    using T = Tileset;
    static const Type type = record<T>("Tileset", "",
        {internal("name", &T::name), internal("image", &T::image), internal("first", &T::first),
            internal("offset", &T::offset), internal("fitsCell", &T::fitsCell),
            internal("keepsAspect", &T::keepsAspect), internal("sizes", &T::sizes), internal("count", &T::count)});
    return type;
}

const Type& MapObject::describe() {
    using O = MapObject;
    static const Type type = record<O>("MapObject",
        "One of Tiled's objects, or of LDtk's entities, in the map's pixels.",
        {
            field("id", &O::id, "What a property that refers to it holds."),
            field("name", &O::name, "From Tiled, or from a field called name."),
            field("kind", &O::kind, "Its class, or its entity's identifier."),
            field("shape", &O::shape, "rect, ellipse, capsule, point, polygon, polyline, tile or text."),
            field("x", &O::x, "The left of its box, before it is turned."),
            field("y", &O::y, "The top of its box."),
            field("w", &O::w, "Its width."),
            field("h", &O::h, "Its height."),
            field("rotation", &O::rotation, "In degrees, clockwise."),
            field("origin", &O::origin, "What it turns about, as shares of its size."),
            field("visible", &O::visible, "As in the editor."),
            field("points", &O::points, "Of a polygon or a polyline."),
            field("image", &O::image, "With `frame`, its picture for a sprite. It is empty for none."),
            field("frame", &O::frame, "See `image`."),
            field("flipX", &O::flipX, "Of its picture."),
            field("flipY", &O::flipY, "Of its picture."),
            field("properties", &O::properties, "By name, with its template's and its tile's."),
            internal("alpha", &O::alpha),
            internal("picture", &O::picture),
            internal("solids", &O::solids),
            internal("solidKind", &O::solidKind),
            internal("clip", &O::clip),
            internal("text", &O::text),
        });
    return type;
}

const Type& LooseTile::describe() {
    using T = LooseTile;
    static const Type type = record<T>("LooseTile", "",
        {internal("cell", &T::cell), internal("order", &T::order), internal("code", &T::code),
            internal("offset", &T::offset), internal("alpha", &T::alpha)});
    return type;
}

const Type& describe(MapLayer::Sort /*tag*/) {
    static const Type type = choice<MapLayer::Sort>("LayerSort", "", {"tiles", "objects", "picture"});
    return type;
}

const Type& MapLayer::describe() {
    using L = MapLayer;
    static const Type type = record<L>("MapLayer", "",
        {internal("sort", &L::sort), internal("name", &L::name), internal("visible", &L::visible),
            internal("alpha", &L::alpha), internal("tint", &L::tint), internal("blend", &L::blend),
            internal("offset", &L::offset), internal("parallax", &L::parallax), internal("properties", &L::properties),
            internal("grid", &L::grid), internal("area", &L::area), internal("cells", &L::cells),
            internal("values", &L::values), internal("loose", &L::loose), internal("objects", &L::objects),
            internal("image", &L::image), internal("imageSize", &L::imageSize), internal("repeatsX", &L::repeatsX),
            internal("repeatsY", &L::repeatsY)});
    return type;
}

const Type& TileMap::describe() {
    using M = TileMap;
    static const Type type = record<M>("TileMap", "",
        {internal("name", &M::name), internal("grid", &M::grid), internal("area", &M::area),
            internal("infinite", &M::infinite), internal("drawsLeftward", &M::drawsLeftward),
            internal("drawsUpward", &M::drawsUpward), internal("parallaxOrigin", &M::parallaxOrigin),
            internal("background", &M::background), internal("properties", &M::properties),
            internal("tilesets", &M::tilesets), internal("facts", &M::facts), internal("layers", &M::layers),
            internal("overhang", &M::overhang), internal("fingerprint", &M::fingerprint)});
    return type;
}

} // namespace clew
