#pragma once

#include "core/geometry.h"

namespace clew {

enum class AssetKind : u8 { Image, Sound, Font, Shader, Script };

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
using ScriptName = AssetName<AssetKind::Script>;

/// The kind that an AssetName's description stands for, or nothing for any other type.
std::optional<AssetKind> kindNamedBy(const Type& type);

/// A named run of an image's frames.
struct Clip {
    struct Frame {
        u32 index = 0;
        double ends = 0; ///< Seconds from the start of the clip.
    };
    std::string name;
    std::vector<Frame> frames;
    bool loop = true;
};

/// What is known about a file without decoding it.
struct Asset {
    AssetKind kind = AssetKind::Image;
    std::vector<Rect> frames; ///< Of an image, in pixels. One that is no sheet has a single frame.
    std::vector<Clip> clips;
};

} // namespace clew
