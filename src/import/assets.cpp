#include "import/assets.h"

#include "core/strings.h"
#include "import/aseprite/aseprite.h"
#include "import/fonts.h"
#include "import/json.h"
#include "import/ldtk.h"
#include "import/media/media.h"
#include "import/models/models.h"
#include "import/tiled/tiled.h"
#include "text/font.h"

namespace clew {

namespace {

/// Tiled writes to a map only those members of a class that were changed.
Imported aboutTiledProject(const GameFiles& files, const std::string& path) {
    Imported found;
    const JsonDocument project(sourceOf(files, path));
    for (const Json type : project.root()["propertyTypes"].items()) {
        if (!type["members"].at(0)) continue;
        found.warn({path}, "the defaults of its classes are not read, so a member that a map leaves unchanged is nil; "
                           "give them in things.define, or export the maps with 'Resolve object types and properties'");
    }
    return found;
}

} // namespace

bool isImportable(std::string_view path) {
    return kindOfFile(path) || path.ends_with(".json") || path.ends_with(".world") || path.ends_with(".tiled-project");
}

Imported importFile(const GameFiles& files, const std::string& path) {
    if (path.ends_with(".world"))
        return {.warnings = {{path, 0, "Tiled's worlds are not supported; place each of its maps as a map thing"}}};
    if (path.ends_with(".tiled-project")) return aboutTiledProject(files, path);
    if (path.ends_with(".json")) {
        // Any other JSON is the game's own business, even if it is malformed.
        const std::string text = files.open(path);
        const auto mentions = [&](const char* key) { return text.find(key) != std::string::npos; };
        if (mentions("\"frames\"") && (mentions("\"meta\"") || mentions("\"textures\"")))
            return media::importAtlas(files, path);
        if (mentions("\"__header__\"") && mentions("\"defs\"")) return ldtk::import(files, path);
        return mentions("\"renderorder\"") || (mentions("\"orientation\"") && mentions("\"layers\""))
                   ? tiled::import(files, path)
                   : Imported();
    }
    const AssetKind kind = kindOfFile(path).value_or(AssetKind::Image);
    if (kind == AssetKind::Map)
        return path.ends_with("k") || path.ends_with("K") ? ldtk::import(files, path) : tiled::import(files, path);
    if (kind == AssetKind::Model) return models::import(files, path);
    if (aseprite::isFile(path)) return aseprite::import(files, path);
    Asset asset{kind};
    if (kind == AssetKind::Image) asset.frames = {measureImage(files, path)};
    if (kind == AssetKind::Sound) asset = media::measureSound(path, files.open(path));
    if (kind == AssetKind::Font) static_cast<void>(Font(readAsset(files, path)));
    return {.assets = {{path, asset}}};
}

std::string readAsset(const GameFiles& files, std::string_view name) {
    if (const auto font = std::ranges::find(builtInFonts(), name, &BuiltInFont::name); font != builtInFonts().end())
        return std::string(font->bytes);
    for (size_t end = name.find('#');; end = name.find('#', end + 1)) {
        if (aseprite::isFile(name.substr(0, end)))
            return aseprite::drawSheet(
                files.open(name.substr(0, end)), end == std::string_view::npos ? "" : name.substr(end + 1))
                .png();
        if (end == std::string_view::npos) break;
    }
    try {
        if (hasEnding(name, ".fnt")) return media::convertBmFont(files, std::string(name));
        if (kindOfFile(name) == AssetKind::Model) return models::convert(files, std::string(name));
        std::string bytes = files.open(name);
        if (media::isWebP(bytes)) return media::convertWebP(bytes);
        return kindOfFile(name) == AssetKind::Sound ? media::convertSound(name, std::move(bytes)) : bytes;
    } catch (const Misread& misread) {
        raise("{}", misread.what());
    }
}

} // namespace clew
