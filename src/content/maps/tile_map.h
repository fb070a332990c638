#pragma once

// A tile map as it was made, whichever editor made it. All of it is measured in pixels.

#include "content/assets/asset.h"
#include "content/maps/tile_grid.h"
#include "content/mwl/datum.h"
#include "core/memory/shared.h"

namespace clew {

/// What one cell holds: 0 for nothing, or else its tile's number plus one, and how it is turned. The bits are Tiled's.
struct CellCode {
    u32 bits = 0;

    static constexpr u32 flipX = 1U << 31;
    static constexpr u32 flipY = 1U << 30;
    static constexpr u32 swapped = 1U << 29; ///< Across its diagonal or, on a hex grid, turned by 60 degrees.
    static constexpr u32 turned = 1U << 28;  ///< On a hex grid, by 120 degrees.

    [[nodiscard]] bool isEmpty() const { return (bits & (turned - 1)) == 0; }
    [[nodiscard]] u32 tile() const { return (bits & (turned - 1)) - 1; }
    [[nodiscard]] bool has(u32 flag) const { return (bits & flag) != 0; }
};

using Outline = std::vector<Vec2>;

/// A tile that is more than a picture.
struct TileFacts {
    u32 number = 0;
    std::string kind;
    bool solid = false;
    Datum properties = Datum::table();
    std::vector<Outline> shapes; ///< From the top left of its picture.
    std::vector<Outline> lines;  ///< Those that were drawn as one line, made a pixel thick.
    std::optional<Clip> animation;

    bool fillsCell = false; ///< Its one shape is the whole of a square cell. TileMap::index works this out.

    [[nodiscard]] bool collides() const { return solid || !lines.empty(); }
    /// Its shapes and its lines, as shares of its picture's size.
    [[nodiscard]] std::vector<Outline> outlinesIn(Vec2 size) const;

    static const Type& describe();
};

struct Tileset {
    std::string name;
    std::string image; ///< An asset, with a frame for each tile.
    u32 first = 0;     ///< The number of its first tile in this map.
    Vec2 offset;
    bool fitsCell = false; ///< Its tiles are drawn at the cell's size rather than their own.
    bool keepsAspect = false;
    std::vector<Vec2> sizes; ///< Of each tile, or one for all.
    u32 count = 0;

    [[nodiscard]] Vec2 sizeOf(u32 frame) const { return sizes[std::min<size_t>(frame, sizes.size() - 1)]; }

    static const Type& describe();
};

/// One of Tiled's objects, or of LDtk's entities.
struct MapObject {
    Datum id;
    std::string name;
    std::string kind;
    std::string shape = "rect";
    double x = 0; ///< The top left of its box, before it is turned.
    double y = 0;
    double w = 0;
    double h = 0;
    double rotation = 0;
    Vec2 origin; ///< What it turns about, as shares of its size.
    double alpha = 1;
    bool visible = true;
    std::vector<Vec2> points;
    std::string image;
    u32 frame = 0;
    bool flipX = false;
    bool flipY = false;
    std::string picture; ///< What its thing shows in place of `image`, which LDtk fits to its box in several ways.
    std::vector<Outline> solids; ///< Its tile's collision shapes, as shares of its size.
    std::string solidKind;       ///< Its tile's own class.
    std::string clip;
    Datum text; ///< The properties of a text thing.
    Datum properties = Datum::table();

    /// Turned, and in the map's pixels.
    [[nodiscard]] Outline outline() const;

    static const Type& describe();
};

/// A tile that lies over another in its cell, is off the grid, or is translucent.
struct LooseTile {
    u32 cell = 0; ///< Its place in the layer's cells.
    u32 order = 0;
    u32 code = 0;
    Vec2 offset;
    double alpha = 1;

    static const Type& describe();
};

struct MapLayer {
    enum class Sort : u8 { Tiles, Objects, Picture };

    Sort sort = Sort::Tiles;
    std::string name;
    bool visible = true;
    double alpha = 1;
    Color tint;
    std::string blend = "normal";
    Vec2 offset;
    Vec2 parallax{1, 1};
    Datum properties = Datum::table();

    TileGrid grid;
    CellArea area;
    Shared<std::vector<u32>> cells;  ///< CellCodes, or none if all are empty.
    Shared<std::vector<u32>> values; ///< LDtk's IntGrid.
    std::vector<LooseTile> loose;    ///< By cell.

    std::vector<MapObject> objects;

    std::string image;
    Vec2 imageSize;
    bool repeatsX = false;
    bool repeatsY = false;

    static const Type& describe();
};
const Type& describe(MapLayer::Sort);

struct TileMap {
    std::string name;
    TileGrid grid;
    CellArea area;
    bool infinite = false;
    bool drawsLeftward = false;
    bool drawsUpward = false;
    Vec2 parallaxOrigin;
    std::optional<Color> background;
    Datum properties = Datum::table();
    std::vector<Tileset> tilesets; ///< By their first tile.
    std::vector<TileFacts> facts;  ///< By number.
    std::vector<MapLayer> layers;  ///< From the back.
    double overhang = 0;           ///< How far a tile may be drawn beyond its cell.
    u64 fingerprint = 0;

    /// What `index` works out from the rest.
    struct Index {
        /// Each with its layer, in the order of a PlacedMap's.
        std::vector<std::pair<u32, u32>> objects;
        std::vector<u32> byId;   ///< Positions among those.
        std::vector<u32> solids; ///< The same, for those that have collision shapes.
        /// All that a cell's collision shapes can cover, from its corner, if that is more than the cell.
        std::optional<Rect> reach;
        bool hasShapes = false; ///< Some tile has.
    } derived;
    /// Before a game uses it.
    void index();
    [[nodiscard]] const MapObject& objectAt(u32 position) const {
        return layers[derived.objects[position].first].objects[derived.objects[position].second];
    }
    [[nodiscard]] std::optional<u32> findObject(const Datum& id) const;
    /// A tile's collision shapes, from the top left of its cell's box.
    [[nodiscard]] std::vector<Outline> shapesOf(CellCode code, const TileGrid& on) const;

    /// Null if no tileset has that tile.
    [[nodiscard]] const Tileset* tilesetOf(u32 tile) const;
    [[nodiscard]] const TileFacts* factsOf(u32 tile) const;
    /// Where a tile's picture goes, from the top left of its cell's box.
    [[nodiscard]] static Rect placeOf(const Tileset& tileset, CellCode code, const TileGrid& grid);
    /// With room for the layers' offsets and pictures.
    [[nodiscard]] Rect bounds() const;
    /// An importer's last step. Refuses a cell whose tile does not exist.
    void finish();

    static const Type& describe();
};

} // namespace clew
