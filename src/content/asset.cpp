#include "content/asset.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

std::optional<AssetKind> kindOfFile(std::string_view path) {
    using enum AssetKind;
    static constexpr std::array<std::pair<std::string_view, AssetKind>, 10> endings = {{
        {".png", Image},
        {".jpg", Image},
        {".jpeg", Image},
        {".wav", Sound},
        {".ogg", Sound},
        {".mp3", Sound},
        {".ttf", Font},
        {".otf", Font},
        {".frag", Shader},
        {".luau", Script},
    }};
    const std::string_view ending = path.substr(std::min(path.rfind('.'), path.size()));
    for (const auto& [known, kind] : endings) {
        if (std::ranges::equal(ending, known, {}, toLower)) return kind;
    }
    return std::nullopt;
}

std::string_view nameOf(AssetKind kind) {
    constexpr std::array<std::string_view, 5> names = {"image", "sound", "font", "shader", "script"};
    return names[static_cast<size_t>(kind)];
}

template <AssetKind Kind> const Type& AssetName<Kind>::describe() {
    static const Type type = record<AssetName>(nameOf(Kind), "", {internal("name", &AssetName::name)}, {},
        {.parse = [](void* self, std::string_view text) { static_cast<AssetName*>(self)->name = text; }});
    return type;
}

template struct AssetName<AssetKind::Image>;
template struct AssetName<AssetKind::Sound>;
template struct AssetName<AssetKind::Script>;

std::optional<AssetKind> kindNamedBy(const Type& type) {
    if (&type == &ImageName::describe()) return AssetKind::Image;
    if (&type == &SoundName::describe()) return AssetKind::Sound;
    if (&type == &ScriptName::describe()) return AssetKind::Script;
    return std::nullopt;
}

} // namespace clew
