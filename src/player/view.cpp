#include "player/view.h"

#include "sim/view/effects.h"

namespace clew {

void View::paint(const World& world, double alpha, const Rect& viewport) {
    const bool smooth = manifest_.scaling == Scaling::Smooth;
    const bool isFine = smooth || needsFinePixels(world.play, world.play.screen.effects);
    Painter painter(list, atlas, static_cast<int>(isFine ? viewport.w : manifest_.width),
        static_cast<int>(isFine ? viewport.h : manifest_.height), smooth);
    draw(world, alpha, painter);
}

Bitmap View::photograph(const World& world) {
    paint(world, 1, {0, 0, static_cast<double>(manifest_.width), static_cast<double>(manifest_.height)});
    renderer.render(list);
    return renderer.picture();
}

} // namespace clew
