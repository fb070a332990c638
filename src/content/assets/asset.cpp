#include "content/assets/asset.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

namespace {

constexpr auto foreignFormats = [] {
    using enum AssetKind;
    using namespace std::string_view_literals;
    return std::to_array<ForeignFormat>({
        {".gif", "a GIF", Image, "GIF8"},
        {".svg", "an SVG", Image, "<svg"},
        {".bmp", "a BMP", Image, "BM"},
        {".tga", "a TGA", Image},
        {".qoi", "a QOI", Image, "qoif"},
        {".psd", "a Photoshop", Image, "8BPS"},
        {".xcf", "a GIMP", Image, "gimp xcf"},
        {".kra", "a Krita", Image},
        {".tif", "a TIFF", Image, "II*\0"sv},
        {".tiff", "a TIFF", Image, "MM\0*"sv},
        {".avif", "an AVIF", Image},
        {".heic", "a HEIC", Image},
        {".jxl", "a JPEG XL", Image, "\xFF\x0A"},
        {".dds", "a DDS", Image, "DDS "},
        {".ico", "an ICO", Image},
        {".aif", "an AIFF", Sound, "FORM"},
        {".aiff", "an AIFF", Sound},
        {".m4a", "an AAC", Sound},
        {".aac", "an AAC", Sound},
        {".wma", "a WMA", Sound},
        {".mid", "a MIDI", Sound, "MThd"},
        {".midi", "a MIDI", Sound},
        {".fbx", "an FBX", Model},
        {".obj", "a Wavefront", Model},
        {".dae", "a COLLADA", Model},
        {".blend", "a Blender", Model},
        {".woff", "a WOFF", Font, "wOFF"},
        {".woff2", "a WOFF2", Font, "wOF2"},
        {".ttc", "a TrueType collection", Font},
        {".bdf", "a BDF", Font, "STARTFONT"},
    });
}();

} // namespace

const ForeignFormat* ForeignFormat::ofFile(std::string_view path) {
    const auto* found = std::ranges::find_if(
        foreignFormats, [&](const auto& each) { return hasEnding(path, each.ending); });
    return found == foreignFormats.end() ? nullptr : found;
}

const ForeignFormat* ForeignFormat::ofBytes(std::string_view bytes) {
    const auto* found = std::ranges::find_if(
        foreignFormats, [&](const auto& each) { return !each.magic.empty() && bytes.starts_with(each.magic); });
    return found == foreignFormats.end() ? nullptr : found;
}

std::string ForeignFormat::refusal() const {
    return fmt::format("{} file, which Clew does not read; it reads {}", name,
        kind == AssetKind::Image   ? "PNG, JPEG, WebP and Aseprite"
        : kind == AssetKind::Sound ? "WAV, Ogg Vorbis, Opus, MP3, FLAC, MOD, S3M, XM and IT"
        : kind == AssetKind::Model ? "glTF, GLB and MagicaVoxel"
                                   : "TTF, OTF and BMFont");
}

std::optional<AssetKind> kindOfFile(std::string_view path) {
    using enum AssetKind;
    static constexpr auto endings = std::to_array<std::pair<std::string_view, AssetKind>>({
        {".png", Image},
        {".jpg", Image},
        {".jpeg", Image},
        {".webp", Image},
        {".aseprite", Image},
        {".ase", Image},
        {".tmx", Map},
        {".tmj", Map},
        {".ldtk", Map},
        {".wav", Sound},
        {".ogg", Sound},
        {".mp3", Sound},
        {".flac", Sound},
        {".opus", Sound},
        {".mod", Sound},
        {".s3m", Sound},
        {".xm", Sound},
        {".it", Sound},
        {".fnt", Font},
        {".ttf", Font},
        {".otf", Font},
        {".glb", Model},
        {".gltf", Model},
        {".vox", Model},
        {".frag", Shader},
        {".luau", Script},
        {".lua", Script},
    });
    // What follows a # is a part of the file, such as a level or a layer.
    if (const size_t part = path.rfind('#'); part != std::string_view::npos && kindOfFile(path.substr(0, part)))
        path = path.substr(0, part);
    for (const auto& [known, kind] : endings) {
        if (hasEnding(path, known)) return kind;
    }
    return std::nullopt;
}

const Type& describe(AssetKind /*tag*/) {
    static const Type type = choice<AssetKind>(
        "AssetKind", "", {"image", "sound", "font", "shader", "script", "map", "model"});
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

Rect Asset::middle() const {
    const Vec2 size{frames[0].w, frames[0].h};
    for (const Slice& slice : slices) {
        if (const std::optional<Rect>& centre = slice.centre)
            return Rect{slice.x + centre->x, slice.y + centre->y, centre->w, centre->h}.clipped({0, 0, size.x, size.y});
    }
    const Vec2 third{std::floor(size.x / 3), std::floor(size.y / 3)};
    return {third.x, third.y, size.x - 2 * third.x, size.y - 2 * third.y};
}

const Type& Packing::describe() {
    static const Type type = record<Packing>("Packing", "",
        {internal("place", &Packing::place), internal("offset", &Packing::offset),
            internal("isRotated", &Packing::isRotated), internal("repeated", &Packing::repeated)});
    return type;
}

const Type& SoundMarks::describe() {
    using M = SoundMarks;
    static const Type type = record<M>("SoundMarks", "",
        {internal("first", &M::first), internal("count", &M::count), internal("loopStart", &M::loopStart),
            internal("loopEnd", &M::loopEnd)});
    return type;
}

const Type& Asset::describe() {
    static const Type type = record<Asset>("Asset", "",
        {internal("kind", &Asset::kind), internal("frames", &Asset::frames), internal("clips", &Asset::clips),
            internal("slices", &Asset::slices), internal("sources", &Asset::sources),
            internal("transparent", &Asset::transparent), internal("seconds", &Asset::seconds),
            internal("packings", &Asset::packings), internal("pivots", &Asset::pivots),
            internal("marks", &Asset::marks), internal("needsEncoding", &Asset::needsEncoding)});
    return type;
}

} // namespace clew
