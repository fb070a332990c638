#pragma once

#include "content/assets/bitmap.h"
#include "content/assets/sheet.h"
#include "content/assets/sound_spec.h"
#include "content/controls.h"
#include "content/language/catalog.h"
#include "content/manifest.h"
#include "content/maps/map_spec.h"
#include "luawe/code/bytecode.h"
#include "luawe/code/modules.h"

#include <functional>
#include <map>

namespace clew {

/// All that comes from a game's files. It never changes in play, and holds no script value.
struct Content {
    Manifest manifest;
    std::vector<Action> actions = Action::defaults();
    std::optional<TouchControls> touch; ///< That of a Game always has some.
    std::vector<Sheet> sheets;
    std::vector<SoundSpec> sounds;
    std::vector<MapSpec> mapSpecs;
    std::vector<Tag> kitTags;  ///< The outermost tags that are not the engine's: the kits', and the game's own.
    std::vector<TileMap> maps; ///< By name.
    std::vector<Catalog> catalogs;
    std::vector<luawe::Chunk> scripts;
    std::vector<luawe::Alias> aliases;
    /// What saves of format 1 know the game by, if that cannot be worked out since an export has left scripts out.
    u64 format1Fingerprint = 0;

    /// By path from the game's folder, with / between the parts.
    std::map<std::string, Asset, std::less<>> assets;
    std::vector<std::string> files; ///< Every file in the game's folder, sorted.
    bool checksAssets = true;       ///< Whether a tag that names a missing file is a mistake.
    Diagnostics warnings;           ///< What the importers had to leave out.
    /// Why, for each file that could not be imported.
    std::map<std::string, std::string, std::less<>> unreadable;
    /// An asset's bytes. Refuses if they cannot be had.
    std::function<std::string(std::string_view path)> read;
    /// Only in a hosted page, whose larger images and sounds come as they are needed. It asks for a file, and gives
    /// whether that is here.
    std::function<bool(std::string_view path)> fetch;
    /// Whether `read` can give it now.
    [[nodiscard]] bool hasArrived(std::string_view path) const { return !fetch || fetch(path); }

    [[nodiscard]] const Asset* find(AssetKind kind, std::string_view path) const;
    [[nodiscard]] const TileMap* findMap(std::string_view name) const;
    /// Refuses an image that cannot be read.
    [[nodiscard]] Bitmap firstFrameOf(std::string_view image) const;
    /// A sound that is built in or has a [sound] tag.
    [[nodiscard]] const SoundSpec* findSound(std::string_view id) const;
    [[nodiscard]] std::optional<size_t> findAction(std::string_view id) const;
    /// Whether any script requires that module.
    [[nodiscard]] bool isRequired(std::string_view module) const;
    [[nodiscard]] bool has(AssetKind kind, std::string_view name) const {
        return find(kind, name) || (kind == AssetKind::Sound && findSound(name));
    }

    /// "there is no image 'Hero.png'; did you mean 'hero.png'?"
    [[nodiscard]] std::string missing(AssetKind kind, std::string_view name) const;
    [[nodiscard]] std::string missingAction(std::string_view id) const;

    static const Type& describe();
};

} // namespace clew
