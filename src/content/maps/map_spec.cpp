#include "content/maps/map_spec.h"

#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

using CellRows = std::vector<std::vector<u32>>;

CellRows rowsOf(const MapSpec& spec, const MapSpec::Layer& layer) {
    CellRows rows;
    for (const std::string_view line : splitWords(layer.cells, "\n")) {
        std::vector<u32>& row = rows.emplace_back();
        for (size_t at = 0; at < line.size();) {
            const size_t from = at;
            decodeUtf8(line, at);
            const std::string_view letter = line.substr(from, at - from);
            const auto tile = std::ranges::find(spec.tiles, letter, &MapSpec::Tile::letter);
            if (tile == spec.tiles.end() && letter != "." && letter != " ")
                raise("row {} of the layer '{}' has '{}', which is no [tile]'s letter", rows.size() - 1, layer.id,
                    letter);
            row.push_back(tile == spec.tiles.end() ? 0 : tile->frame + 1);
        }
    }
    return rows;
}

TileFacts factsOf(const MapSpec::Tile& tile, const Asset& sheet) {
    if (tile.frame >= sheet.frames.size())
        raise("the image has frames 0 to {}, and no frame {}", sheet.frames.size() - 1, tile.frame);
    TileFacts facts{tile.frame, tile.kind, tile.solid};
    for (const Attribute& each : tile.properties) facts.properties.set(each.key, Datum::guessed(each.value));
    if (tile.clip.empty()) return facts;
    const Clip* clip = sheet.findClip(tile.clip);
    if (!clip) raise("the image has no clip '{}'", tile.clip);
    facts.animation = *clip;
    return facts;
}

} // namespace

TileMap MapSpec::make(const Asset& sheet) const {
    const Vec2 size{sheet.frames[0].w, sheet.frames[0].h};
    TileMap map{.name = id, .area = {0, 0, columns, rows}};
    map.tilesets = {
        {.name = image.name, .image = image.name, .sizes = {size}, .count = static_cast<u32>(sheet.frames.size())}};
    for (const Tile& tile : tiles) map.facts.push_back(factsOf(tile, sheet));

    std::vector<CellRows> drawn;
    for (const Layer& layer : layers) {
        for (const std::vector<u32>& row : drawn.emplace_back(rowsOf(*this, layer)))
            map.area = map.area.with({0, 0, static_cast<i32>(row.size()), static_cast<i32>(drawn.back().size())});
    }
    map.area.checkSize();
    const bool isFlat = flatTop.value_or(grid == GridShape::Hex);
    map.grid = {grid, {cellWidth > 0 ? cellWidth : size.x, cellHeight > 0 ? cellHeight : size.y}, 0, 0, isFlat};
    map.grid.originX = map.area.rows * map.grid.cell.x / 2;
    if (grid == GridShape::Hex) map.grid.side = std::floor((isFlat ? map.grid.cell.x : map.grid.cell.y) / 2);

    for (size_t i = 0; i < layers.size(); ++i) {
        MapLayer& layer = map.layers.emplace_back(MapLayer{.name = layers[i].id, .grid = map.grid, .area = map.area});
        layer.properties.set("solid", Datum::boolean(layers[i].solid));
        layer.properties.set("depth", Datum::of(layers[i].depth));
        if (drawn[i].empty()) continue;
        std::vector<u32> cells(map.area.count());
        for (size_t y = 0; y < drawn[i].size(); ++y) std::ranges::copy(drawn[i][y], &cells[y * map.area.columns]);
        layer.cells = Shared(std::move(cells));
    }
    map.finish();
    return map;
}

const Type& MapSpec::Tile::describe() {
    static const Type type = record<Tile>("tile",
        "One of the image's frames as a tile. Any other attribute is a property.",
        {
            field("frame", &Tile::frame, "Which frame it is, and so its number.").with(Required),
            field("letter", &Tile::letter, "The one character that stands for it in a layer's cells."),
            field("kind", &Tile::kind, "For scripts to read."),
            field("solid", &Tile::solid, "Whether it fills its cell for collisions."),
            field("clip", &Tile::clip, "One of the image's clips, which plays in its place."),
            internal("properties", &Tile::properties),
        });
    return type;
}

const Type& MapSpec::Layer::describe() {
    static const Type type = record<Layer>("layer", "One layer of tiles.",
        {
            field("id", &Layer::id, "Its name.").with(Required),
            field("cells", &Layer::cells, "In quotes, a line of tiles' letters for each row. A dot is an empty cell."),
            field("solid", &Layer::solid, "Whether every tile in it is."),
            field("depth", &Layer::depth,
                "Below 0 it is behind other things. A later layer is in front of an earlier one."),
        });
    return type;
}

const Type& MapSpec::describe() {
    using M = MapSpec;
    static const Type type = record<M>("tilemap", "A tile map that is drawn in letters, or left for a script to fill.",
        {
            field("id", &M::id, "What a map thing's `file` calls it.").with(Required),
            field("image", &M::image, "A sheet, whose frames are the tiles.").with(Required),
            field("grid", &M::grid, "How its cells lie."),
            field("columns", &M::columns, "If it is wider than its layers' cells.").range(0, CellArea::reach),
            field("rows", &M::rows, "If it is higher.").range(0, CellArea::reach),
            field("cellWidth", &M::cellWidth, "If it is not a frame's.").range(0, 16384),
            field("cellHeight", &M::cellHeight, "If it is not a frame's.").range(0, 16384),
            field("flatTop", &M::flatTop,
                "Whether odd columns are lower, the default for hexes. Otherwise odd rows are further right."),
            field("tile", &M::tiles, "The tiles that are more than a picture."),
            field("layer", &M::layers, "From the back."),
            internal("place", &M::place),
        });
    return type;
}

} // namespace clew
