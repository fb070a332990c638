#include "core/bytes/base64.h"
#include "core/maths.h"
#include "core/strings.h"
#include "import/inflate.h"
#include "import/tiled/reader.h"
#include "import/tiled/tiled.h"

#include <charconv>

namespace clew::tiled {
namespace {

/// `holder` is the <data> itself, or one of its chunks.
std::vector<u32> decodeCells(const Tag& data, const Tag& holder, u64 count) {
    std::vector<u32> cells;
    const std::string_view text = holder[ownText];
    if (data["encoding"] == "base64") {
        std::string bytes = fromBase64(text);
        if (!data["compression"].empty()) bytes = inflateExactly(data["compression"], bytes, count * 4);
        cells.resize(bytes.size() / 4);
        std::copy_n(bytes.data(), cells.size() * 4, reinterpret_cast<char*>(cells.data()));
    } else if (data["encoding"] == "csv") {
        for (const char *at = text.data(), *end = at + text.size(); at != end;) {
            if (*at == ',' || isSpace(*at))
                ++at;
            else if (const auto read = std::from_chars(at, end, cells.emplace_back()); read.ec == std::errc())
                at = read.ptr;
            else
                raise("expected a tile's id, got '{:.12}'", std::string_view(at, end));
        }
    } else if (data["encoding"].empty()) {
        for (const Tag& tile : holder.children)
            cells.push_back(static_cast<u32>(static_cast<i64>(numberIn(tile, "gid"))));
    } else {
        raise("the encoding '{:.32}' is not supported", data["encoding"]);
    }
    if (cells.size() != count) raise("it has {} cells, and its size needs {}", cells.size(), count);
    return cells;
}

/// As Tiled measures an infinite map: in squares of 16 cells, whatever size its chunks are saved in.
CellArea usedArea(const MapLayer& layer) {
    CellArea used;
    for (i32 y = layer.area.top; y < layer.area.bottom() && layer.cells; ++y) {
        for (i32 x = layer.area.left; x < layer.area.right(); ++x) {
            if ((*layer.cells)[layer.area.indexOf(x, y)] != 0) used = used.with({x & ~15, y & ~15, 16, 16});
        }
    }
    return used;
}

CellArea areaOf(const Tag& element) {
    const CellArea area{
        integerIn(element, "x"), integerIn(element, "y"), integerIn(element, "width"), integerIn(element, "height")};
    area.checkSize();
    return area;
}

} // namespace

Imported import(const GameFiles& files, const std::string& path) { return MapReader(files, path).read(); }

Imported MapReader::read() {
    const Tag root = readElement(files_, path_, "map");
    placed(root.place, [&] {
        readGrid(root);
        tilesets_ = readTilesets(root);
        for (const auto& [id, loaded] : tilesets_) {
            map_.tilesets.emplace_back(loaded->tileset).first = id - 1;
            for (const TileFacts& facts : loaded->facts) map_.facts.emplace_back(facts).number += id - 1;
        }
        for (const Tag& child : root.children) readLayer(child, {});
        CellArea used;
        for (const MapLayer& layer : map_.layers) used = map_.infinite ? used.with(usedArea(layer)) : used;
        if (map_.infinite && used.count() > 0) map_.area = used;
        map_.area.checkSize();
        map_.finish();
    });
    out_.assets.push_back({path_, {AssetKind::Map}});
    out_.maps.push_back(std::move(map_));
    return std::move(out_);
}

void MapReader::readGrid(const Tag& root) {
    constexpr std::array<std::string_view, 4> shapes = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const auto* const shape = std::ranges::find(shapes, root["orientation"]);
    if (shape == shapes.end()) raise("the orientation '{:.32}' is not supported", root["orientation"]);
    const bool isSquare = shape == shapes.begin();
    map_ = {.name = path_,
        .area = areaOf(root),
        .infinite = flagIn(root, "infinite"),
        .drawsLeftward = isSquare && root["renderorder"].starts_with("left"),
        .drawsUpward = isSquare && root["renderorder"].ends_with("up"),
        .parallaxOrigin = {numberIn(root, "parallaxoriginx"), numberIn(root, "parallaxoriginy")},
        .background = colorIn(root, "backgroundcolor")};
    addProperties(root, map_.properties);

    TileGrid& grid = map_.grid;
    grid.shape = static_cast<GridShape>(shape - shapes.begin());
    // Tiled rounds a staggered grid's cells down to an even size.
    const i32 mask = grid.shape >= GridShape::Staggered ? ~1 : ~0;
    grid.cell = {static_cast<double>(integerIn(root, "tilewidth") & mask),
        static_cast<double>(integerIn(root, "tileheight") & mask)};
    if (grid.cell.x < 1 || grid.cell.y < 1) raise("a map's tiles must have a width and a height");
    grid.originX = std::floor(map_.area.rows * grid.cell.x / 2);
    grid.side = grid.shape == GridShape::Hex ? maths::max(0, numberIn(root, "hexsidelength")) : 0;
    grid.shiftsColumns = root["staggeraxis"] == "x";
    grid.shiftsEven = root["staggerindex"] == "even";
}

void MapReader::readLayer(const Tag& element, const MapLayer& outer) {
    const std::string_view sort = element.name;
    if (sort != "layer" && sort != "objectgroup" && sort != "imagelayer" && sort != "group") return;
    MapLayer layer{.name = std::string(element["name"]),
        .visible = outer.visible && flagIn(element, "visible", true),
        .alpha = outer.alpha * maths::clamp(numberIn(element, "opacity", 1), 0, 1),
        .tint = element["tintcolor"].starts_with('#')
                    ? outer.tint.times(colorIn(element, "tintcolor").value_or(colors::white))
                    : outer.tint,
        .blend = outer.blend,
        .offset = outer.offset + Vec2{numberIn(element, "offsetx"), numberIn(element, "offsety")},
        .parallax = {maths::clamp(outer.parallax.x * numberIn(element, "parallaxx", 1), -1e6, 1e6),
            maths::clamp(outer.parallax.y * numberIn(element, "parallaxy", 1), -1e6, 1e6)},
        .properties = outer.properties,
        .grid = map_.grid};
    addProperties(element, layer.properties);
    if (const std::string_view mode = element["mode"]; mode == "add" || mode == "multiply")
        layer.blend = mode;
    else if (!mode.empty() && mode != "normal")
        out_.warn(
            element.place, fmt::format("the blend mode '{:.32}' is not supported, so the layer '{}' is drawn normally",
                               mode, layer.name));

    const std::optional<std::string> why = errorOf([&] {
        if (sort == "layer") readCells(element, layer);
        if (sort == "objectgroup") readObjects(element, layer);
        if (sort != "imagelayer") return;
        layer.sort = MapLayer::Sort::Picture;
        layer.repeatsX = flagIn(element, "repeatx");
        layer.repeatsY = flagIn(element, "repeaty");
        const std::optional<Asset> image = imageIn(element);
        if (!image) return;
        layer.image = out_.addPicture(image->sources[0], image->frames[0], image->transparent);
        layer.imageSize = {image->frames[0].w, image->frames[0].h};
    });
    if (why) throw Misread(element.place.problem(fmt::format("the layer '{}': {}", layer.name, *why)));
    if (sort != "group") return map_.layers.push_back(std::move(layer));
    for (const Tag& child : element.children) readLayer(child, layer);
}

void MapReader::readCells(const Tag& element, MapLayer& layer) {
    const Tag* data = element.child("data");
    if (!map_.infinite) layer.area = areaOf(element);
    if (!data) return;
    if (!map_.infinite) {
        countCells(cells_, layer.area.count());
        layer.cells = Shared(decodeCells(*data, *data, layer.area.count()));
        return;
    }
    for (const Tag& chunk : data->children) layer.area = layer.area.with(areaOf(chunk));
    layer.area.checkSize();
    countCells(cells_, layer.area.count());
    std::vector<u32> cells(static_cast<size_t>(layer.area.count()));
    for (const Tag& chunk : data->children) {
        const CellArea area = areaOf(chunk);
        countCells(cells_, area.count() / 2);
        const std::vector<u32> own = decodeCells(*data, chunk, area.count());
        for (i32 y = area.top; y < area.bottom() && !own.empty(); ++y)
            std::copy_n(&own[area.indexOf(area.left, y)], area.columns, &cells[layer.area.indexOf(area.left, y)]);
    }
    layer.cells = Shared(std::move(cells));
}

std::optional<Asset> MapReader::imageIn(const Tag& element) const {
    const Tag* image = element.child("image");
    if (!image || (image->children.empty() && (*image)["source"].empty())) return std::nullopt;
    return placed(image->place, [&] {
        if ((*image)["source"].empty()) raise("an image that is embedded in the file is not supported");
        const std::string path = pathIn(*image, "source");
        return Asset{
            .frames = {measureImage(files_, path, Vec2{numberIn(*image, "width"), numberIn(*image, "height")})},
            .sources = {path},
            .transparent = colorIn(*image, "trans")};
    });
}

} // namespace clew::tiled
