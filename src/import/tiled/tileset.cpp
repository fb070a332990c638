#include "core/maths.h"
#include "import/tiled/reader.h"

namespace clew::tiled {
namespace {

/// The margin counts once: the last tile may touch the image's edge.
std::vector<Rect> cutIntoTiles(const Tag& element, const Rect& whole) {
    const Vec2 size{numberIn(element, "tilewidth"), numberIn(element, "tileheight")};
    const double margin = numberIn(element, "margin");
    const double spacing = numberIn(element, "spacing");
    if (size.x < 1 || size.y < 1 || margin < 0 || spacing < 0)
        raise("a tileset's tiles must have a width and a height");
    std::vector<Rect> frames;
    for (i32 row = 0; margin + row * (size.y + spacing) + size.y <= whole.h; ++row) {
        for (i32 column = 0; margin + column * (size.x + spacing) + size.x <= whole.w; ++column)
            frames.push_back({margin + column * (size.x + spacing), margin + row * (size.y + spacing), size.x, size.y});
        if (frames.size() > tileLimit) raise("a tileset can have {} tiles", tileLimit);
    }
    return frames;
}

/// By a pixel, downward or else to the right, so that what stands on it stands on the line.
Outline thickened(Vec2 from, Vec2 to) {
    const Vec2 depth = std::fabs(to.x - from.x) * 2 >= std::fabs(to.y - from.y) ? Vec2{0, 1} : Vec2{1, 0};
    return {from, to, to + depth, from + depth};
}

u32 numberOfTile(const Tag& tile) {
    const i32 id = integerIn(tile, "id");
    if (id < 0 || static_cast<u32>(id) >= tileLimit) raise("a tileset can have {} tiles", tileLimit);
    return id;
}

} // namespace

MapReader::TilesetTable MapReader::readTilesets(const Tag& holder) {
    TilesetTable table;
    for (const Tag& element : holder.children) {
        if (element.name != "tileset") continue;
        placed(element.place, [&] {
            const i32 first = integerIn(element, "firstgid");
            if (first < 1) raise("a tileset's firstgid must be 1 or more");
            const bool isExternal = !element["source"].empty();
            const std::string name = isExternal ? pathIn(element, "source")
                                                : fmt::format("{}#tileset {}", holder.place.file, first);
            if (!loaded_.contains(name))
                loaded_[name] = isExternal ? readTileset(readElement(files_, name, "tileset"), name)
                                           : readTileset(element, name);
            table[first] = &loaded_[name];
            countCells(cells_, loaded_[name].tileset.count * 16 + loaded_[name].facts.size() * 256);
        });
    }
    return table;
}

LoadedTileset MapReader::readTileset(const Tag& element, const std::string& name) {
    return placed(element.place, [&] {
        LoadedTileset made{{.name = std::string(element["name"]),
                               .image = name,
                               .fitsCell = element["tilerendersize"] == "grid",
                               .keepsAspect = element["fillmode"] == "preserve-aspect-fit"},
            {}, std::string(element["objectalignment"])};
        if (const Tag* offset = element.child("tileoffset"))
            made.tileset.offset = {numberIn(*offset, "x"), numberIn(*offset, "y")};

        Asset asset = imageIn(element).value_or(Asset());
        const bool isCollection = asset.sources.empty();
        if (!isCollection) asset.frames = cutIntoTiles(element, asset.frames[0]);
        for (const Tag& tile : element.children) {
            const std::optional<Asset> own = isCollection && tile.name == "tile" ? imageIn(tile) : std::nullopt;
            if (!own) continue;
            const u32 id = numberOfTile(tile);
            asset.frames.resize(std::max<size_t>(asset.frames.size(), id + 1));
            asset.sources.resize(asset.frames.size());
            const Rect& whole = own->frames[0];
            asset.frames[id] = whole.clipped({numberIn(tile, "x"), numberIn(tile, "y"),
                numberIn(tile, "width", whole.w), numberIn(tile, "height", whole.h)});
            asset.sources[id] = own->sources[0];
        }
        made.tileset.count = static_cast<u32>(asset.frames.size());
        for (size_t i = 0; i < asset.frames.size() && (isCollection || i == 0); ++i)
            made.tileset.sizes.push_back({maths::max(1, asset.frames[i].w), maths::max(1, asset.frames[i].h)});

        for (const Tag& tile : element.children) {
            if (tile.name != "tile") continue;
            const TileFacts& facts = made.facts.emplace_back(
                placed(tile.place, [&] { return readTile(tile, made.tileset.count); }));
            if (facts.animation) asset.clips.push_back(*facts.animation);
        }
        if (!asset.frames.empty()) out_.assets.push_back({name, std::move(asset)});
        return made;
    });
}

TileFacts MapReader::readTile(const Tag& tile, u32 count) {
    TileFacts facts{numberOfTile(tile), std::string(tile[tile.find("class") ? "class" : "type"])};
    addProperties(tile, facts.properties);
    for (const Tag& part : tile.children) {
        for (const Tag& item : part.children) {
            if (item.name == "object") {
                const Outline outline = readObject(item, {}).outline();
                if (outline.size() >= 3) facts.shapes.push_back(outline);
                if (outline.size() == 2 && outline[0] != outline[1])
                    facts.lines.push_back(thickened(outline[0], outline[1]));
            } else if (item.name == "frame") {
                const auto shown = static_cast<u32>(integerIn(item, "tileid"));
                if (shown >= count)
                    raise("this tile's animation shows tile {}, which the tileset does not have", shown);
                if (!facts.animation) facts.animation = Clip{fmt::format("tile {}", facts.number)};
                facts.animation->add(shown, maths::max(1, numberIn(item, "duration")) / 1000);
            }
        }
    }
    const Datum& said = facts.properties["solid"];
    facts.solid = said.isNil() ? !facts.shapes.empty() : said.isTrue();
    if (!said.isNil() && !said.isTrue()) facts.lines.clear();
    return facts;
}

} // namespace clew::tiled
