#pragma once

#include "import/tiled/element.h"

#include <map>

namespace clew::tiled {

/// A tileset, with its tiles numbered from 0.
struct LoadedTileset {
    Tileset tileset;
    std::vector<TileFacts> facts;
    std::string alignment;
};

/// Reads one map. map.cpp has its layers, tileset.cpp its tilesets and objects.cpp its objects.
class MapReader {
public:
    MapReader(const GameFiles& files, const std::string& path) : files_(files), path_(path) {}
    Imported read();

private:
    /// The tilesets of a map or a template, by the id of their first tile there.
    using TilesetTable = std::map<u32, const LoadedTileset*>;
    struct Template {
        Tag object;
        TilesetTable tilesets;
    };

    void readGrid(const Tag& root);
    void readLayer(const Tag& element, const MapLayer& outer);
    void readCells(const Tag& element, MapLayer& layer);
    /// The whole of an <image> as an asset, or nothing if there is none.
    std::optional<Asset> imageIn(const Tag& element) const;

    TilesetTable readTilesets(const Tag& holder);
    LoadedTileset readTileset(const Tag& element, const std::string& name);
    TileFacts readTile(const Tag& tile, u32 count);

    void readObjects(const Tag& group, MapLayer& layer);
    /// In the units of its file.
    MapObject readObject(const Tag& element, const TilesetTable& tilesets);
    void takeTile(MapObject& object, CellCode code, const TilesetTable& tilesets) const;
    Datum textOf(const Tag& text, MapObject& object);
    const Template& templateAt(const std::string& path);

    const GameFiles& files_;
    const std::string& path_;
    Imported out_;
    TileMap map_;
    u64 cells_ = 0;
    int templateDepth_ = 0;
    TilesetTable tilesets_;
    std::map<std::string, LoadedTileset> loaded_;
    std::map<std::string, Template> templates_;
};

} // namespace clew::tiled
