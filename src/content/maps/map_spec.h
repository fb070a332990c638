#pragma once

#include "content/maps/tile_map.h"
#include "content/mwl/tag.h"

namespace clew {

/// The [tilemap] tag.
struct MapSpec {
    struct Tile {
        u32 frame = 0;
        std::string letter;
        std::string kind;
        bool solid = false;
        std::string clip;
        std::vector<Attribute> properties;

        static const Type& describe();
    };

    struct Layer {
        std::string id;
        std::string cells;
        bool solid = false;
        double depth = -1;

        static const Type& describe();
    };

    std::string id;
    ImageName image;
    GridShape grid = GridShape::Square;
    i32 columns = 0;
    i32 rows = 0;
    double cellWidth = 0;
    double cellHeight = 0;
    std::optional<bool> flatTop;
    std::vector<Tile> tiles;
    std::vector<Layer> layers;
    Place place;

    /// `sheet` is its image, once that has been cut. Refuses what does not fit.
    [[nodiscard]] TileMap make(const Asset& sheet) const;

    static const Type& describe();
};

} // namespace clew
