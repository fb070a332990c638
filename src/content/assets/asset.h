#pragma once

#include "core/maths/color.h"
#include "core/maths/geometry.h"

namespace clew {

enum class AssetKind : u8 { Image, Sound, Font, Shader, Script, Map };
const Type& describe(AssetKind);

/// What a file is for, by the end of its name.
std::optional<AssetKind> kindOfFile(std::string_view path);
std::string_view nameOf(AssetKind kind);

/// The name of an asset, in content. Reading it from MWL checks that the asset exists.
template <AssetKind Kind> struct AssetName {
    std::string name;
    static const Type& describe();
};
using ImageName = AssetName<AssetKind::Image>;
using SoundName = AssetName<AssetKind::Sound>;
using MapName = AssetName<AssetKind::Map>;
using ScriptName = AssetName<AssetKind::Script>;

/// The kind that an AssetName's description stands for, or nothing for any other type.
std::optional<AssetKind> kindNamedBy(const Type& type);

/// A named run of an image's frames.
struct Clip {
    struct Frame {
        u32 index = 0;
        double ends = 0; ///< Seconds from the start of the clip.

        static const Type& describe();
    };

    std::string name;
    std::vector<Frame> frames;
    bool loop = true;

    void add(u32 index, double seconds) {
        frames.push_back({index, seconds + (frames.empty() ? 0 : frames.back().ends)});
    }
    /// The frame that shows after that long. Past the end it is the last.
    [[nodiscard]] u32 frameAt(double seconds) const;

    static const Type& describe();
};

/// A named part of an image's frames, from one frame on.
struct Slice {
    std::string name;
    u32 from = 0;
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;
    std::optional<Rect> centre;
    std::optional<Vec2> pivot;

    static const Type& describe();
};

/// What is known about a file without decoding it.
struct Asset {
    AssetKind kind = AssetKind::Image;
    std::vector<Rect> frames; ///< Of an image, in pixels. One that is no sheet has a single frame.
    std::vector<Clip> clips;
    std::vector<Slice> slices;
    /// For an image that is cut from others, as a tileset is: the one that all its frames are in, or one for each.
    std::vector<std::string> sources;
    std::optional<Color> transparent; ///< A colour that stands for none.
    double seconds = 0;               ///< Of a sound.

    [[nodiscard]] const Clip* findClip(std::string_view name) const;
    [[nodiscard]] const Slice* findSlice(std::string_view name, u32 frame) const;

    static const Type& describe();
};

} // namespace clew
