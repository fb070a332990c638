#pragma once

#include "draw/draw_list.h"
#include "kits/scene3d/camera.h"
#include "kits/scene3d/library.h"

namespace clew {
struct DrawContext;
}

namespace clew::scene3d {

/// The three rows of a Transform3.
using Rows = std::array<float, 12>;
Rows rowsOf(const Transform3& transform);

/// One use of a mesh, as the GPU takes it.
struct Instance {
    Rows rows{};
    Color multiply;
    Color add = colors::black;
    std::array<u16, 4> region{}; ///< On its batch's page: left, top, right and bottom.
    float tiling = 1;
    float firstBone = 0;
};

/// What the instances of one draw call have in common.
struct Style {
    const Loaded* model = nullptr;
    u32 mesh = 0;
    u16 page = 0;
    bool hasPicture = false; ///< From that page, in place of its own texture.
    bool isLinear = false;
    bool isSkinned = false;
    bool isMirrored = false;
    bool isUnlit = false;
    bool castsShadow = true;
    bool isTranslucent = false;
    Blend blend = Blend::Normal;

    auto operator<=>(const Style&) const = default;
};

struct Batch {
    Style style;
    LoadedModel model;
    std::vector<Instance> instances;
};

/// All that one picture of the scene is drawn from. collect.cpp fills it, and gpu.cpp draws it.
class Frame final : public CustomPass {
public:
    static constexpr size_t lightLimit = 16;
    static constexpr int shadowSide = 2048;

    /// In the order of the shaders' block `Setting`. Colours are linear.
    struct Setting {
        using Four = std::array<float, 4>;
        std::array<Four, 4> toClip{};   ///< By rows.
        std::array<Four, 4> toShadow{}; ///< The same.
        Four eye{};
        Four toSun{}; ///< And the size of a texel of the shadows, or 0 for none.
        Four sun{};
        Four skyLight{};
        Four groundLight{};
        Four fog{}; ///< Not linear.
        Four
            measures{}; ///< Where fog begins, one over its depth, the number of lights, and whether edges are smoothed.
        std::array<Four, lightLimit> lightPlaces{}; ///< And the radius; with 0 it is the direction to the light.
        std::array<Four, lightLimit> lightColors{};
    } setting;
    /// Those that are opaque keep their places and their storage from frame to frame, so some are empty.
    std::vector<Batch> batches;
    std::map<Style, size_t> places;
    /// From the back, each with the place of a batch that gives its style.
    struct Translucent {
        float depth = 0;
        u32 serial = 0;
        u32 batch = 0;
        Instance instance;
    };
    std::vector<Translucent> translucent;
    std::vector<Rows> bones;

    void draw(const CustomCall& call) const override;
    [[nodiscard]] u64 hash(u64 seed) const override;
};

/// Covers the painter's target.
void drawScene(DrawContext& context);

} // namespace clew::scene3d
