#pragma once

#include "draw/draw_order.h"
#include "draw/painter.h"
#include "sim/world.h"

namespace clew {

struct DrawnTargets;
struct Lighting;

/// A World while it is being drawn.
struct DrawContext {
    const World& world;
    const Play& play;
    Painter& painter;
    double alpha;      ///< How far the frame is from the last tick but one, at 0, to the last, at 1.
    Transform toLayer; ///< From the units of the current thing's layer to the target's pixels.

    Transform toScreen; ///< The same from the screen's units.
    Camera::Pose view;
    bool linear = false; ///< Whether pictures are smoothed, unless they say otherwise.

    /// While a thing of a layer that sorts by y is drawn: a kind whose parts stand apart may enter each by its own y.
    DrawOrder* order = nullptr;
    DrawOrder::Key key;

    double pixelsPerUnit = 1;      ///< The frame's pixels in one of the screen's units.
    Lighting* lighting = nullptr;  ///< Of the camera's view that is being drawn. Inside a render target there is none.
    const Thing* target = nullptr; ///< The render target whose children are being drawn.
    DrawnTargets* targets = nullptr; ///< So far in this frame.
    u32 nesting = 0;                 ///< How many lists are being drawn round this one.

    /// The same, for an offscreen picture.
    [[nodiscard]] DrawContext into(Painter& other) const;

    /// Only asking for nearest pixels outright keeps them in a picture that is drawn small.
    [[nodiscard]] bool reduces(Filter filter) const {
        return (filter == Filter::Auto ? world.game->content.manifest.filter : filter) != Filter::Nearest;
    }
    [[nodiscard]] bool isLinear(Filter filter) const {
        return filter == Filter::Auto ? linear : filter == Filter::Linear;
    }
    /// In seconds, and between ticks.
    [[nodiscard]] double now() const { return toSeconds(static_cast<double>(play.time.clock) - 1 + alpha); }
    [[nodiscard]] double nowIn(Id<Scope> scope) const {
        return toSeconds(play.tasks.exactClockOf(scope) - play.tasks.rateOf(scope) * (1 - alpha));
    }
    /// Like Things::placement, between ticks.
    [[nodiscard]] Transform placement(const Thing& thing) const;
    /// An image's frame, or its last if it has too few.
    Region picture(Name image, u32 frame);
    template <class Part> [[nodiscard]] const Part& partOf(const Thing& thing) const {
        static const Part fallback;
        const Part* part = play.objects.get<Part>(thing.part);
        return part ? *part : fallback;
    }

    /// Sprites mostly come in runs of one image.
    struct {
        Name image;
        std::span<const Region> frames;
    } lastImage;
};

/// Draws a World to fill the painter's target. It runs no script.
void draw(const World& world, double alpha, Painter& painter);

} // namespace clew
