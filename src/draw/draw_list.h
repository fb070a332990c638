#pragma once

// One frame, as quads in the order in which they are drawn. Positions are in the target's pixels.

#include "content/manifest.h"
#include "core/memory/scratch.h"

#include <array>

namespace clew {

enum class Blend : u8 { Normal, Add, Multiply };
const Type& describe(Blend);

/// A pixel comes out as its texel times `multiply`, plus `add`.
struct Vertex {
    float x;
    float y;
    u16 u; ///< In texels.
    u16 v;
    Color multiply;
    Color add;
};

/// A quad, clockwise from its top left. A triangle repeats its last corner.
using Corners = std::array<Vertex, 4>;

/// A rectangle of texels on one of the atlas's pages.
struct Region {
    u16 page = 0;
    u16 left = 0;
    u16 top = 0;
    u16 right = 0;
    u16 bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    bool operator==(const Region&) const = default;
};

/// A use of one of the game's own shaders.
struct Effect {
    /// A value as a script gave it. Only the shader knows what type it should have.
    struct Uniform {
        /// A colour, a vector or a list of numbers, or else one number.
        struct Part {
            u32 count = 0;
            u32 least = 0; ///< A colour may go without its alpha, and a vector without its z.
        };
        ScratchString name;
        ScratchList<double> numbers;
        ScratchList<Part> parts; ///< None for an image, or for a value that no uniform can hold.
        ScratchString image;
    };
    ScratchString shader;
    ScratchList<Uniform> uniforms;
    Transform toUv;               ///< From the target's pixels to 0..1 across the thing.
    std::optional<Region> region; ///< The thing's picture.
};

/// What the quads of one draw call have in common.
struct Pass {
    u16 page = 0;
    Blend blend = Blend::Normal;
    bool linear = true;
    u32 effect = 0; ///< Its position among the effects, plus one.
    std::optional<Rect> clip;

    bool operator==(const Pass&) const = default;
};

struct DrawList {
    struct Batch {
        Pass pass;
        u32 first = 0; ///< Its quads run up to the next batch's first.
    };

    int width = 0;
    int height = 0;
    Color background;
    double seconds = 0;
    std::vector<Corners> quads;
    std::vector<Batch> batches;
    std::vector<Effect> effects;
    u32 screenEffect = 0; ///< Like Pass::effect.
};

} // namespace clew
