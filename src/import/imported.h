#pragma once

// What the importers have in common.

#include "content/assets/asset.h"
#include "content/maps/tile_map.h"
#include "content/mwl/tag.h"
#include "core/source.h"
#include "import/game_files.h"

namespace clew {

/// A refusal that knows its place.
struct Misread : std::runtime_error {
    explicit Misread(Diagnostic where) : std::runtime_error(where.message), problem(std::move(where)) {}
    Diagnostic problem;
};

/// Runs `read`, and makes a refusal a Misread at `place`.
template <class Read> auto placed(const Place& place, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Misread(place.problem(error.what()));
    }
}

/// All that one file, with the files that it names, adds to a game.
struct Imported {
    struct Named {
        std::string name;
        Asset asset;
        static const Type& describe();
    };
    struct Warning {
        std::string file;
        u32 line = 0;
        std::string message;
        static const Type& describe();
    };
    std::vector<Named> assets;
    std::vector<TileMap> maps;
    std::vector<Warning> warnings;
    std::string converted; ///< What `readAsset` would give for the file, if importing it had to work that out.

    /// For what the importer has to leave out. Each is kept once.
    void warn(const Place& place, std::string message);
    /// Adds a part of an image as an asset of its own, which no [sheet] cuts, and gives its name.
    std::string addPicture(const std::string& image, const Rect& part, std::optional<Color> transparent = {});
    static const Type& describe();
};

/// A text file, or a Misread.
Source sourceOf(const GameFiles& files, const std::string& path);
/// Of an image, or of an Aseprite file's first frame. `ifDamaged` is what the file that names it says of its size.
Rect measureImage(const GameFiles& files, const std::string& path, std::optional<Vec2> ifDamaged = {});
/// Refuses a map that would take too much memory, once `more` cells are added to its `total`.
void countCells(u64& total, u64 more);
/// How many tiles one tileset may have.
constexpr u32 tileLimit = 1 << 18;

} // namespace clew
