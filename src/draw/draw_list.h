#pragma once

// One frame, as quads in the order in which they are drawn. Positions are in the target's pixels.

#include "content/manifest.h"
#include "core/memory/scratch.h"

#include <array>
#include <memory>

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

/// A rectangle of texels on one of the atlas's pages, or on one of the frame's offscreen pictures.
struct Region {
    /// The page of the first of those.
    static constexpr u16 offscreen = 0x8000;

    u16 page = 0;
    u16 left = 0;
    u16 top = 0;
    u16 right = 0;
    u16 bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    bool operator==(const Region&) const = default;
};

/// A use of one of the game's own shaders, or of one of Clew's, whose names begin with @.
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
        u16 page = 0; ///< The offscreen picture that the image is, if it is one.
    };
    ScratchString shader;
    ScratchList<Uniform> uniforms;
    Transform toUv;               ///< From the target's pixels to 0..1 across the thing.
    std::optional<Region> region; ///< The thing's picture.
    /// The picture is an overlay, whose pixels may add more light than their alpha covers.
    bool isOnOverlay = false;

    /// For Clew's own shaders, which take only numbers and vectors.
    void set(std::string_view name, std::initializer_list<double> numbers);
};

/// What the quads of one draw call have in common.
struct Pass {
    u16 page = 0;
    Blend blend = Blend::Normal;
    bool linear = true;
    bool lit = false; ///< By its list's light map, if that has one.
    bool fineTexels =
        false;      ///< Each vertex's `add` has its alpha multiplied in, and for an alpha sixteenths of u and v.
    u32 effect = 0; ///< Its position among the effects, plus one.
    std::optional<Rect> clip;

    bool operator==(const Pass&) const = default;
};

struct CustomCall;

/// What a kit draws into an offscreen picture with OpenGL calls of its own.
class CustomPass {
public:
    CustomPass() = default;
    CustomPass(const CustomPass&) = delete;
    CustomPass& operator=(const CustomPass&) = delete;
    virtual ~CustomPass() = default;

    virtual void draw(const CustomCall& call) const = 0;
    [[nodiscard]] virtual u64 hash(u64 seed) const = 0;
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
    /// It is to be laid over another, so what adds or multiplies leaves its alpha alone.
    bool isOverlay = false;
    u16 lightMap = 0; ///< The page of one, which holds half the light on each pixel; or 0.
    u16 origin = 0;   ///< For the result of some effects: the page that they began with.

    /// For a light map: the page of the list that it lights, where 0 is the frame; and a row of numbers for each light.
    /// draw/light_map.cpp has what they are.
    u16 shades = 0;
    std::vector<float> lights;
    static constexpr size_t lightRow = 16 + 1024;

    /// It takes the place of the quads, and the batches only name the pages that it reads. Otherwise it is kept for its
    /// storage.
    bool isCustom = false;
    std::unique_ptr<CustomPass> custom;

    /// Only the frame's own list has these, in no order. Those past the count are kept for their storage.
    std::vector<std::unique_ptr<DrawList>> offscreens;
    size_t offscreenCount = 0;

    [[nodiscard]] const DrawList& listAt(u16 page) const {
        return page == 0 ? *this : *offscreens[page - Region::offscreen];
    }
    DrawList& listAt(u16 page) { return page == 0 ? *this : *offscreens[page - Region::offscreen]; }
    /// It differs between any two frames that look different.
    [[nodiscard]] u64 hash(u64 seed) const;
};

} // namespace clew
