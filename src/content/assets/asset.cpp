#include "content/assets/asset.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

std::optional<AssetKind> kindOfFile(std::string_view path) {
    using enum AssetKind;
    static constexpr std::array<std::pair<std::string_view, AssetKind>, 15> endings = {{
        {".png", Image},
        {".jpg", Image},
        {".jpeg", Image},
        {".aseprite", Image},
        {".ase", Image},
        {".tmx", Map},
        {".tmj", Map},
        {".ldtk", Map},
        {".wav", Sound},
        {".ogg", Sound},
        {".mp3", Sound},
        {".ttf", Font},
        {".otf", Font},
        {".frag", Shader},
        {".luau", Script},
    }};
    // What follows a # is a part of the file, such as a level or a layer.
    if (const size_t part = path.rfind('#'); part != std::string_view::npos && kindOfFile(path.substr(0, part)))
        path = path.substr(0, part);
    const std::string_view ending = path.substr(std::min(path.rfind('.'), path.size()));
    for (const auto& [known, kind] : endings) {
        if (std::ranges::equal(ending, known, {}, toLower)) return kind;
    }
    return std::nullopt;
}

const Type& describe(AssetKind /*tag*/) {
    static const Type type = choice<AssetKind>("AssetKind", "", {"image", "sound", "font", "shader", "script", "map"});
    return type;
}

std::string_view nameOf(AssetKind kind) { return describe(kind).choices[static_cast<size_t>(kind)]; }

template <AssetKind Kind> const Type& AssetName<Kind>::describe() {
    static const Type type = record<AssetName>(nameOf(Kind), "", {internal("name", &AssetName::name)}, {},
        {.parse = [](void* self, std::string_view text) { static_cast<AssetName*>(self)->name = text; }});
    return type;
}

template struct AssetName<AssetKind::Image>;
template struct AssetName<AssetKind::Sound>;
template struct AssetName<AssetKind::Script>;
template struct AssetName<AssetKind::Map>;

std::optional<AssetKind> kindNamedBy(const Type& type) {
    if (&type == &ImageName::describe()) return AssetKind::Image;
    if (&type == &SoundName::describe()) return AssetKind::Sound;
    if (&type == &MapName::describe()) return AssetKind::Map;
    if (&type == &ScriptName::describe()) return AssetKind::Script;
    return std::nullopt;
}

u32 Clip::frameAt(double seconds) const {
    const auto frame = std::ranges::upper_bound(frames, seconds, {}, &Frame::ends);
    return frame == frames.end() ? frames.back().index : frame->index;
}

const Clip* Asset::findClip(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found == clips.end() ? nullptr : &*found;
}

const Slice* Asset::findSlice(std::string_view name, u32 frame) const {
    const Slice* found = nullptr;
    for (const Slice& slice : slices) {
        if (slice.name == name && slice.from <= frame) found = &slice;
    }
    return found && found->w > 0 ? found : nullptr;
}

const Type& Clip::Frame::describe() {
    static const Type type = record<Frame>(
        "Frame", "", {internal("index", &Frame::index), internal("ends", &Frame::ends)});
    return type;
}

const Type& Clip::describe() {
    static const Type type = record<Clip>(
        "Clip", "", {internal("name", &Clip::name), internal("frames", &Clip::frames), internal("loop", &Clip::loop)});
    return type;
}

const Type& Slice::describe() {
    static const Type type = record<Slice>("Slice", "A part of a frame that was marked in Aseprite, in its pixels.",
        {
            field("x", &Slice::x, "Its left edge."),
            field("y", &Slice::y, "Its top edge."),
            field("w", &Slice::w, "Its width."),
            field("h", &Slice::h, "Its height."),
            field("center", &Slice::centre, "The part that stretches in a nine-patch, from the slice's corner."),
            field("pivot", &Slice::pivot, "From the slice's corner."),
            internal("name", &Slice::name),
            internal("from", &Slice::from),
        });
    return type;
}

const Type& Asset::describe() {
    static const Type type = record<Asset>("Asset", "",
        {internal("kind", &Asset::kind), internal("frames", &Asset::frames), internal("clips", &Asset::clips),
            internal("slices", &Asset::slices), internal("sources", &Asset::sources),
            internal("transparent", &Asset::transparent), internal("seconds", &Asset::seconds)});
    return type;
}

} // namespace clew
