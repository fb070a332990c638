#include "content/content.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

const Asset* Content::find(AssetKind kind, std::string_view path) const {
    auto found = assets.find(path);
    // What follows the # is a weight.
    if (found == assets.end() && kind == AssetKind::Font && parseNumber(path.substr(path.rfind('#') + 1)))
        found = assets.find(path.substr(0, path.rfind('#')));
    return found != assets.end() && found->second.kind == kind ? &found->second : nullptr;
}

const TileMap* Content::findMap(std::string_view name) const {
    // An LDtk project by itself stands for its first level.
    if (const Asset* asset = find(AssetKind::Map, name); asset && !asset->sources.empty()) name = asset->sources[0];
    const auto found = std::ranges::lower_bound(maps, name, {}, &TileMap::name);
    return found != maps.end() && found->name == name ? &*found : nullptr;
}

Bitmap Content::firstFrameOf(std::string_view image) const {
    const Asset* asset = find(AssetKind::Image, image);
    if (!asset) raise("{}", missing(AssetKind::Image, image));
    return Bitmap::decode(read(asset->sources.empty() ? image : asset->sources[0])).frameOf(*asset, 0);
}

const SoundSpec* Content::findSound(std::string_view id) const {
    for (const std::vector<SoundSpec>* list : {&sounds, &SoundSpec::builtIn()}) {
        if (const auto found = std::ranges::find(*list, id, &SoundSpec::id); found != list->end()) return &*found;
    }
    return nullptr;
}

std::optional<size_t> Content::findAction(std::string_view id) const {
    const auto found = std::ranges::find(actions, id, &Action::id);
    if (found == actions.end()) return std::nullopt;
    return found - actions.begin();
}

std::string Content::missing(AssetKind kind, std::string_view name) const {
    if (name.starts_with('/') || name.starts_with("../") ||
        name.substr(std::min<size_t>(1, name.size())).starts_with(":"))
        return fmt::format("'{}' is outside the game's folder; a path begins at the folder that has game.mwl", name);
    if (const auto found = unreadable.find(name.substr(0, name.find('#'))); found != unreadable.end())
        return fmt::format("'{}' could not be read: {}", found->first, found->second);
    if (const ForeignFormat* format = ForeignFormat::ofFile(name))
        return fmt::format("'{}' is {}", name, format->refusal());
    if (const std::optional<AssetKind> own = kindOfFile(name); own && own != kind && has(*own, name))
        return fmt::format("'{}' is no {}, but of the kind {}", name, nameOf(kind), nameOf(*own));
    std::vector<std::string_view> names;
    const std::string ending = fmt::format("/{}", name);
    for (const auto& [path, asset] : assets) {
        if (asset.kind != kind) continue;
        if (path.ends_with(ending))
            return fmt::format("there is no {} '{}'; did you mean '{}'?", nameOf(kind), name, path);
        names.push_back(path);
    }
    if (kind == AssetKind::Sound) {
        if (findSound(fmt::format("@{}", name)))
            return fmt::format("there is no sound '{0}'; did you mean '@{0}'?", name);
        for (const SoundSpec& sound : name.starts_with('@') ? SoundSpec::builtIn() : sounds) names.push_back(sound.id);
    }
    return fmt::format("there is no {} '{}'{}", nameOf(kind), name, suggestion(name, names));
}

bool Content::isRequired(std::string_view module) const {
    return std::ranges::any_of(scripts, [&](const luawe::Chunk& script) {
        return std::ranges::count(script.allModules(), module, &luawe::Mention::text) > 0;
    });
}

std::string Content::missingAction(std::string_view id) const {
    if (std::ranges::count(Control::names(), id) > 0)
        return fmt::format("there is no action '{}'; to use that key, give it to an [action] tag", id);
    return fmt::format("there is no action '{}'{}", id, suggestion(id, actions, &Action::id));
}

const Type& Content::describe() {
    static const Type type = record<Content>("Content", "The outermost tags of a game's .mwl files.",
        {
            field("game", &Content::manifest, "The manifest."),
            field("action", &Content::actions, "The game's own actions."),
            field("touch", &Content::touch, "On-screen controls."),
            field("sheet", &Content::sheets, "Images that hold several frames."),
            field("sound", &Content::sounds, "Named sounds and music."),
            field("tilemap", &Content::mapSpecs, "Tile maps that are made in no editor."),
            internal("kitTags", &Content::kitTags),
        });
    return type;
}

} // namespace clew
