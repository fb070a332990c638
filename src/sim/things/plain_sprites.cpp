// A shortcut. It adds the very quads that scene.cpp and the sprite's own `draw` would.

#include "sim/things/plain_sprites.h"

namespace clew {

u32 drawPlainSprites(Scene& scene, u32 first, u32 end) {
    const Things& things = scene.play.things;
    Painter& painter = scene.painter;
    const Transform toLayer = scene.toLayer;
    const Rect target = painter.target();
    const double share = scene.alpha;
    const u8 spriteKind = scene.spriteKind;

    struct Look {
        Name image;
        u32 frame = 0;
        Blend blend = Blend::Normal;
        Filter filter = Filter::Auto;
        bool operator==(const Look&) const = default;
    };
    std::optional<Look> last;
    Region region;
    for (u32 i = first; i < end; ++i) {
        things.lookAhead(i, 3);
        const Thing& thing = things.pool[things.order[i].index];
        if (thing.kind != spriteKind || thing.parent || thing.clips || thing.shaded) return i;
        const Transform placed = toLayer * thing.transformAt(share);
        const Rect box = thing.box();
        if (!placed.bounds(box).meets(target)) continue;

        if (const Look look{thing.image, thing.frame, thing.blend, thing.filter}; last != look) {
            last = look;
            region = scene.picture(thing.image, thing.frame);
            painter.brush.pass = {.blend = thing.blend, .linear = scene.isLinear(thing.filter)};
            painter.use(region.page);
        }
        const Color multiply = thing.alpha == 1 ? thing.color : thing.color.faded(thing.alpha);
        painter.list.quads.push_back(cornersOf(placed, box, region, multiply, thing.addColor));
    }
    return end;
}

} // namespace clew
