#pragma once

#include "render/renderer.h"
#include "sim/view/draw_context.h"

namespace clew {

/// All that it takes to draw one game's Worlds. A Window must outlive it.
class View {
public:
    explicit View(const Content& content) : atlas(content), renderer(content, atlas), manifest_(content.manifest) {}

    Atlas atlas;
    Renderer renderer;
    DrawList list;

    /// Fills `list` for a viewport of that size. Only a smooth game is drawn at any size but its own.
    void paint(const World& world, double alpha, const Rect& viewport);
    /// At the game's own size.
    Bitmap photograph(const World& world);

private:
    const Manifest& manifest_;
};

} // namespace clew
