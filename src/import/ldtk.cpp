#include "import/ldtk.h"

#include "content/assets/bitmap.h"
#include "core/maths.h"
#include "import/json.h"

#include <map>

namespace clew::ldtk {
namespace {

Vec2 pairOf(Json pair, size_t from = 0) { return {pair.at(from).number(0, 1e9), pair.at(from + 1).number(0, 1e9)}; }

/// A picture that looks as LDtk draws an entity's tile, once it is stretched over the entity. One that has a pivot is
/// drawn at its own size instead. Nothing if the tile itself will do.
std::optional<Asset> fitToEntity(const Rect& tile, const MapObject& entity, Json definition) {
    const std::string_view mode = definition["tileRenderMode"].text();
    const Vec2 box{maths::min(entity.w, Bitmap::sideLimit), maths::min(entity.h, Bitmap::sideLimit)};
    if (mode.empty() || mode == "Stretch" || box == Vec2{tile.w, tile.h} || box.x * box.y * tile.w * tile.h == 0)
        return std::nullopt;
    if (mode == "FullSizeUncropped") return Asset{.frames = {tile}, .pivots = {entity.origin}};

    Packing packing{tile};
    Vec2 size = box;
    if (mode == "Repeat" || mode == "NineSlice") {
        // They go clockwise from the top.
        const auto border = [&](size_t side) {
            return mode == "Repeat" ? 0 : maths::max(0, definition["nineSliceBorders"].at(side).integer());
        };
        const Vec2 corner{maths::min(border(3), tile.w - 1), maths::min(border(0), tile.h - 1)};
        packing.repeated = {corner.x, corner.y, maths::max(1, tile.w - corner.x - border(1)),
            maths::max(1, tile.h - corner.y - border(2))};
    } else {
        const Vec2 scales{box.x / tile.w, box.y / tile.h};
        const double scale = mode == "FitInside" ? maths::min(scales.x, scales.y)
                             : mode == "Cover"   ? maths::max(scales.x, scales.y)
                                                 : 1;
        const auto sideOf = [&](double length) {
            return maths::clamp(std::round(length / scale), 1, Bitmap::sideLimit);
        };
        size = {sideOf(box.x), sideOf(box.y)};
        packing.offset = {
            std::round((size.x - tile.w) * entity.origin.x), std::round((size.y - tile.h) * entity.origin.y)};
        if (mode == "FullSizeCropped")
            packing.offset = {maths::max(0, packing.offset.x), maths::max(0, packing.offset.y)};
    }
    return Asset{.frames = {{0, 0, size.x, size.y}}, .packings = {packing}};
}

class ProjectReader {
public:
    ProjectReader(const GameFiles& files, const std::string& path)
        : files_(files), path_(path), document_(sourceOf(files, path)) {}

    Imported read() {
        const Json root = document_.root();
        if (!root["defs"] || !root["levels"].isArray()) raise("this is not an LDtk project");
        if (root["jsonVersion"].text().starts_with("0."))
            raise("projects from before LDtk 1.0 are not supported; open it in LDtk and save it again");
        for (const Json tileset : root["defs"]["tilesets"].items()) readTileset(tileset);
        for (const Json layer : root["defs"]["layers"].items()) layerDefinitions_[layer["uid"].integer()] = layer;
        for (const Json entity : root["defs"]["entities"].items()) entityDefinitions_[entity["uid"].integer()] = entity;

        std::vector<std::pair<std::string, Json>> levels;
        const std::vector<Json> worlds = root["worlds"].at(0) ? root["worlds"].items() : std::vector{root};
        for (const Json world : worlds) {
            for (const Json level : world["levels"].items()) {
                const std::string prefix = worlds.size() > 1 ? fmt::format("{}/", world["identifier"].text()) : "";
                names_[level["iid"].text()] =
                    levels.emplace_back(fmt::format("{}#{}{}", path_, prefix, level["identifier"].text()), level).first;
            }
        }
        if (levels.empty()) raise("this project has no level");
        for (const auto& [name, level] : levels) {
            if (level["layerInstances"]) {
                readLevel(name, level);
            } else {
                const std::string own = GameFiles::resolve(path_, level["externalRelPath"].text());
                const JsonDocument separate(sourceOf(files_, own));
                placed({own}, [&, &title = name] { readLevel(title, separate.root()); });
            }
            out_.assets.push_back({name, {AssetKind::Map}});
        }
        out_.assets.push_back({path_, {.kind = AssetKind::Map, .sources = {levels[0].first}}});
        return std::move(out_);
    }

private:
    struct Sheet {
        size_t index = 0; ///< Among the tilesets.
        std::string image;
        i32 columns = 0;
        double pitch = 0;
        double padding = 0;
    };

    void readTileset(Json json) {
        // LDtk's own icons are in the editor, and not in the project.
        if (json["relPath"].text().empty()) return;
        const std::string image = GameFiles::resolve(path_, json["relPath"].text());
        const Rect whole = measureImage(files_, image, Vec2{json["pxWid"].number(), json["pxHei"].number()});
        const double size = json["tileGridSize"].integer();
        Sheet sheet{tilesets_.size(), image, 0, size + json["spacing"].integer(),
            static_cast<double>(json["padding"].integer())};
        if (size < 1 || size > 4096 || sheet.pitch < size || sheet.padding < 0)
            raise("the tileset '{}' has no grid", json["identifier"].text());
        const auto fitting = [&](double room) {
            return static_cast<i32>(maths::max(1, std::ceil((room - 2 * sheet.padding) / sheet.pitch)));
        };
        sheet.columns = fitting(whole.w);
        const u32 count = sheet.columns * fitting(whole.h);
        if (count > tileLimit) raise("a tileset can have {} tiles", tileLimit);
        countCells(cells_, u64{count} * 16);

        Asset asset{.sources = {image}};
        for (u32 i = 0; i < count; ++i) {
            const u32 row = i / sheet.columns;
            asset.frames.push_back(
                {sheet.padding + i % sheet.columns * sheet.pitch, sheet.padding + row * sheet.pitch, size, size});
        }
        const u32 first = tilesets_.empty() ? 0 : tilesets_.back().first + tilesets_.back().count;
        tilesets_.push_back({.name = std::string(json["identifier"].text()),
            .image = fmt::format("{}#tileset {}", path_, json["identifier"].text()),
            .first = first,
            .sizes = {{size, size}},
            .count = count});
        out_.assets.push_back({tilesets_.back().image, std::move(asset)});
        sheets_[json["uid"].integer()] = sheet;

        for (const Json tag : json["enumTags"].items()) {
            for (const Json id : tag["tileIds"].items()) {
                TileFacts& facts = facts_[first + id.integer()];
                if (facts.kind.empty()) facts.kind = tag["enumValueId"].text();
                facts.properties.set(tag["enumValueId"].text(), Datum::boolean(true));
                facts.solid |= tag["enumValueId"].text() == "Solid" || tag["enumValueId"].text() == "solid";
            }
        }
        for (const Json custom : json["customData"].items())
            facts_[first + custom["tileId"].integer()].properties.set("data", Datum::of(custom["data"].text()));
    }

    [[nodiscard]] Datum valueOf(Json value, std::string_view type, int depth = 0) const {
        if (!value || depth > 2) return {};
        if (value.isNumber()) return Datum::of(value.number());
        if (value.isBoolean()) return Datum::boolean(value.isTrue());
        if (value["entityIid"]) return Datum::of(value["entityIid"].text());
        if (!value.isArray() && !value.isObject()) {
            std::string text(value.text());
            if (type.find("FilePath") != std::string_view::npos)
                errorOf([&] { text = GameFiles::resolve(path_, text); });
            return Datum::of(text);
        }
        Datum table = Datum::table();
        for (const auto& [key, inner] : value.members())
            table.set(key == "cx" ? "x" : key == "cy" ? "y" : key, valueOf(inner, type, depth + 1));
        for (const Json item : value.isArray() ? value.items() : std::vector<Json>())
            table.items.push_back(valueOf(item, type, depth + 1));
        return table;
    }

    [[nodiscard]] Datum fieldsOf(Json holder) const {
        Datum table = Datum::table();
        for (const Json each : holder["fieldInstances"].items())
            table.set(each["__identifier"].text(), valueOf(each["__value"], each["__type"].text()));
        return table;
    }

    void readLevel(const std::string& name, Json level) {
        TileMap map{.name = name, .properties = fieldsOf(level), .tilesets = tilesets_};
        for (const auto& [number, facts] : facts_) map.facts.emplace_back(facts).number = number;
        if (level["__bgColor"]) map.background = Color::parse(level["__bgColor"].text());
        for (const char* key : {"worldX", "worldY", "worldDepth"})
            map.properties.set(key, Datum::of(level[key].number()));
        Datum neighbours = Datum::table();
        for (const Json each : level["__neighbours"].items()) {
            Datum& neighbour = neighbours.items.emplace_back();
            neighbour.set("side", Datum::of(each["dir"].text()));
            neighbour.set("file", Datum::of(names_[each["levelIid"].text()]));
        }
        map.properties.set("neighbors", std::move(neighbours));

        if (const Json at = level["__bgPos"]; at && level["bgRelPath"]) {
            const std::string image = GameFiles::resolve(path_, level["bgRelPath"].text());
            const Vec2 from = pairOf(at["cropRect"]);
            const Vec2 size = pairOf(at["cropRect"], 2);
            const Rect part = measureImage(files_, image, from + size)
                                  .clipped(
                                      {std::round(from.x), std::round(from.y), std::round(size.x), std::round(size.y)});
            map.layers.push_back({.sort = MapLayer::Sort::Picture,
                .name = "background",
                .offset = pairOf(at["topLeftPx"]),
                .image = out_.addPicture(image, part),
                .imageSize = {size.x * pairOf(at["scale"]).x, size.y * pairOf(at["scale"]).y}});
            map.layers.back().repeatsX = map.layers.back().repeatsY = level["bgPos"].text() == "Repeat";
        }
        // The map's own grid is that of its first IntGrid, or else of its front layer.
        const std::vector<Json> layers = level["layerInstances"].items();
        const auto main = std::ranges::find(layers, "IntGrid", [](Json layer) { return layer["__type"].text(); });
        const double side = maths::max(
            1, layers.empty() ? 16 : (main == layers.end() ? layers[0] : *main)["__gridSize"].integer());
        map.grid.cell = {side, side};
        map.area = {0, 0, static_cast<i32>(std::ceil(level["pxWid"].integer() / side)),
            static_cast<i32>(std::ceil(level["pxHei"].integer() / side))};
        map.area.checkSize();
        for (size_t i = layers.size(); i-- > 0;) {
            if (const auto why = errorOf([&] { map.layers.push_back(readLayer(layers[i])); }))
                raise("the layer '{}' of {}: {}", layers[i]["__identifier"].text(), level["identifier"].text(), *why);
        }
        map.finish();
        out_.maps.push_back(std::move(map));
    }

    MapLayer readLayer(Json json) {
        const Json definition = layerDefinitions_[json["layerDefUid"].integer()];
        const double side = maths::max(1, json["__gridSize"].integer());
        MapLayer layer{.name = std::string(json["__identifier"].text()),
            .visible = !json["visible"] || json["visible"].isTrue(),
            .alpha = maths::clamp(json["__opacity"].number(1), 0, 1),
            .offset = {json["__pxTotalOffsetX"].number(0, 1e9), json["__pxTotalOffsetY"].number(0, 1e9)},
            .parallax = {1 - definition["parallaxFactorX"].number(0, 1e6),
                1 - definition["parallaxFactorY"].number(0, 1e6)},
            .grid = {.cell = {side, side}},
            .area = {0, 0, json["__cWid"].integer(), json["__cHei"].integer()}};
        layer.area.checkSize();
        countCells(cells_, layer.area.count());
        const bool isEntities = json["__type"].text() == "Entities";
        if (layer.parallax != Vec2{1, 1} && (isEntities || definition["parallaxScaling"].isTrue()))
            out_.warn({path_}, fmt::format("{} is not supported, so the layer '{}' goes without",
                                   isEntities ? "parallax for entities" : "parallax scaling", layer.name));
        if (isEntities) layer.sort = MapLayer::Sort::Objects;
        for (const Json entity : json["entityInstances"].items())
            layer.objects.push_back(readEntity(entity, layer.offset));

        if (json["intGridCsv"].at(0)) {
            std::vector<u32> values;
            for (const Json value : json["intGridCsv"].items()) values.push_back(value.integer());
            if (values.size() != layer.area.count())
                raise("it has {} values, and its size needs {}", values.size(), layer.area.count());
            layer.values = Shared(std::move(values));
            Datum names = Datum::table();
            for (const Json value : definition["intGridValues"].items()) {
                if (value["identifier"]) names.set(value["identifier"].text(), Datum::of(value["value"].number()));
            }
            layer.properties.set("values", std::move(names));
        }
        const std::vector<Json> tiles = json[json["gridTiles"].at(0) ? "gridTiles" : "autoLayerTiles"].items();
        const auto sheet = sheets_.find(json["__tilesetDefUid"].integer(-1));
        if (tiles.empty() || layer.area.count() == 0) return layer;
        if (sheet == sheets_.end())
            out_.warn(
                {path_}, fmt::format("LDtk's built-in icons are not part of a project, so the layer '{}' is not drawn",
                             layer.name));
        else
            placeTiles(tiles, sheet->second,
                {definition["tilePivotX"].number(0, 1), definition["tilePivotY"].number(0, 1)}, layer);
        return layer;
    }

    /// A tile goes into its cell unless it has to be drawn over another, or does not fill that cell plainly.
    void placeTiles(const std::vector<Json>& tiles, const Sheet& sheet, Vec2 pivot, MapLayer& layer) const {
        const Tileset& tileset = tilesets_[sheet.index];
        const double side = layer.grid.cell.x;
        const double size = tileset.sizes[0].x;
        std::vector<u32> cells(static_cast<size_t>(layer.area.count()));
        std::vector<bool> covered(cells.size());
        for (const Json tile : tiles) {
            const Vec2 source = (pairOf(tile["src"]) - Vec2{sheet.padding, sheet.padding}) / sheet.pitch;
            const double number = std::floor(source.y) * sheet.columns + std::floor(source.x);
            if (number < 0 || number >= tileset.count) raise("one of its tiles is outside the image '{}'", sheet.image);
            const i32 flips = tile["f"].integer();
            const u32 code = (tileset.first + static_cast<u32>(number) + 1) | ((flips & 1) != 0 ? CellCode::flipX : 0) |
                             ((flips & 2) != 0 ? CellCode::flipY : 0);
            const Vec2 at = pairOf(tile["px"]) + pivot * (side - size);
            const Cell near = layer.grid.cellAt(pairOf(tile["px"]));
            const Cell cell{std::clamp(near.x, 0, layer.area.columns - 1), std::clamp(near.y, 0, layer.area.rows - 1)};
            const size_t index = layer.area.indexOf(cell.x, cell.y);
            const Vec2 offset = at - layer.grid.corner(cell.x, cell.y) - Vec2{0, side - size};
            const double alpha = maths::clamp(tile["a"].number(1), 0, 1);
            if (!covered[index] && offset == Vec2() && alpha == 1 && size == side)
                cells[index] = code;
            else
                layer.loose.push_back(
                    {static_cast<u32>(index), static_cast<u32>(layer.loose.size()), code, offset, alpha});
            const CellArea under = layer.grid.covering({at.x, at.y, size - 0.5, size - 0.5}).within(layer.area);
            for (i32 y = under.top; y < under.bottom() && size == side; ++y) {
                for (i32 x = under.left; x < under.right(); ++x) covered[layer.area.indexOf(x, y)] = true;
            }
        }
        layer.cells = Shared(std::move(cells));
    }

    MapObject readEntity(Json entity, Vec2 offset) {
        MapObject object{.id = Datum::of(entity["iid"].text()),
            .kind = std::string(entity["__identifier"].text()),
            .w = maths::max(0, entity["width"].integer()),
            .h = maths::max(0, entity["height"].integer()),
            .origin = pairOf(entity["__pivot"]),
            .properties = fieldsOf(entity)};
        object.name = object.properties["name"].text;
        if (entity["__tags"].at(0)) object.properties.set("editorTags", valueOf(entity["__tags"], ""));
        object.x = offset.x + pairOf(entity["px"]).x - object.origin.x * object.w;
        object.y = offset.y + pairOf(entity["px"]).y - object.origin.y * object.h;
        const Json tile = entity["__tile"];
        if (const auto sheet = sheets_.find(tile["tilesetUid"].integer(-1)); sheet != sheets_.end()) {
            const auto part = [&](const char* key) { return maths::clamp(tile[key].integer(), 0, 16384); };
            const Rect place{part("x"), part("y"), part("w"), part("h")};
            object.image = out_.addPicture(sheet->second.image, place);
            if (std::optional<Asset> fitted = fitToEntity(
                    place, object, entityDefinitions_[entity["defUid"].integer()])) {
                fitted->sources = {sheet->second.image};
                object.picture = fmt::format("{} as {} {}x{}", object.image, object.kind, object.w, object.h);
                out_.assets.push_back({object.picture, std::move(*fitted)});
            }
        }
        return object;
    }

    const GameFiles& files_;
    const std::string& path_;
    JsonDocument document_;
    Imported out_;
    u64 cells_ = 0;
    std::vector<Tileset> tilesets_;
    std::map<u32, TileFacts> facts_;
    std::map<i32, Sheet> sheets_;
    std::map<i32, Json> layerDefinitions_;
    std::map<i32, Json> entityDefinitions_;
    std::map<std::string_view, std::string, std::less<>> names_; ///< Of the levels, by their iid.
};

} // namespace

Imported import(const GameFiles& files, const std::string& path) { return ProjectReader(files, path).read(); }

} // namespace clew::ldtk
