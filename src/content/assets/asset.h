#pragma once

#include "core/maths/color.h"
#include "core/maths/geometry.h"

namespace clew {

enum class AssetKind : u8 { Image, Sound, Font, Shader, Script, Map, Model };
const Type& describe(AssetKind);

/// What a file is for, by the end of its name.
std::optional<AssetKind> kindOfFile(std::string_view path);
std::string_view nameOf(AssetKind kind);

/// A format that authors have and Clew does not read.
struct ForeignFormat {
    std::string_view ending;
    std::string_view name;
    AssetKind kind;
    std::string_view magic; ///< What its files begin with, where that is known.

    static const ForeignFormat* ofFile(std::string_view path);
    static const ForeignFormat* ofBytes(std::string_view bytes);
    /// "a GIF file, which Clew does not read; it reads PNG, ..."
    [[nodiscard]] std::string refusal() const;
};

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

/// How an atlas holds one frame.
struct Packing {
    Rect place;             ///< In the atlas, as it lies there.
    Vec2 offset;            ///< Of that part in the whole frame, whose clear edges were trimmed.
    bool isRotated = false; ///< By a quarter turn clockwise.
    /// With this, the part fills the frame: this piece of it is repeated, and what lies round it stays at the edges.
    std::optional<Rect> repeated;

    static const Type& describe();
};

/// What a sound's file says of itself, in its own sample frames.
struct SoundMarks {
    u64 first = 0; ///< Those before it are the encoder's silence.
    u64 count = 0; ///< From `first`. With 0 it is all of them.
    u64 loopStart = 0;
    u64 loopEnd = 0;

    static const Type& describe();
};

/// What is known about a file without decoding it.
struct Asset {
    AssetKind kind = AssetKind::Image;
    std::vector<Rect> frames;      ///< Of an image, in pixels. One that is no sheet has a single frame.
    std::vector<Packing> packings; ///< For each frame, or none if the frames are parts of the image as it is.
    /// For each frame, as shares of its size. With these, a sprite takes each frame's size and origin as it shows it.
    std::vector<Vec2> pivots;
    std::vector<Clip> clips;
    std::vector<Slice> slices;
    /// For an image that is cut from others, as a tileset is: the one that all its frames are in, or one for each.
    std::vector<std::string> sources;
    std::optional<Color> transparent; ///< A colour that stands for none.
    double seconds = 0;               ///< Of a sound.
    SoundMarks marks;
    bool needsEncoding = false; ///< It is a sound in a format that players do not read.

    [[nodiscard]] const Clip* findClip(std::string_view name) const;
    /// What stretches in a nine-slice: the centre of its first slice that has one, or else its middle third.
    [[nodiscard]] Rect middle() const;
    [[nodiscard]] const Slice* findSlice(std::string_view name, u32 frame) const;

    static const Type& describe();
};

} // namespace clew
