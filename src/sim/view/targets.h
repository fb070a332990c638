#pragma once

// The kinds that draw into a picture of their own: a render target its children, and a viewport what its camera sees.

#include "sim/view/camera.h"
#include "sim/view/draw_context.h"

namespace clew {

struct DrawnTargets {
    struct Drawn {
        const Thing* thing = nullptr;
        std::optional<Region> picture; ///< Nothing while it is still being drawn.
    };
    ScratchList<Drawn> all;
};

const Type& renderTargetType();
bool isRenderTarget(const Play& play, const Thing& thing);

/// The render target or viewport whose `image` that is, or null.
const Thing* targetNamedBy(const Play& play, Name image);
/// In the screen's units.
Vec2 sizeOfTarget(const Game& game, const Thing& target);
/// It is drawn once in a frame, however many show it. One that would show itself is clear there.
Region pictureOfTarget(DrawContext& context, const Thing& target);

/// The viewports that make up a split screen: the visible ones, but for those that are much smaller than the largest,
/// as a minimap is.
struct SplitView {
    Rect box; ///< In its layer's units.
    Camera::Pose pose;
};
ScratchList<SplitView> splitViews(const World& world);

void declareTargets(Api& api);

} // namespace clew
