#include "draw/painter.h"

namespace clew {

Painter::Painter(DrawList& drawList, Atlas& pictures, int width, int height, bool smooth)
    : list(drawList), atlas(pictures), smooth_(smooth) {
    list.width = width;
    list.height = height;
    list.quads.clear();
    list.batches.clear();
    list.effects.clear();
    list.screenEffect = 0;
}

void Painter::clipTo(const Rect& rect) {
    brush.pass.clip = brush.transform.bounds(rect).clipped(brush.pass.clip.value_or(target()));
}

/// A quad with no picture, in the target's pixels.
void Painter::flat(Corner a, Corner b, Corner c, Corner d) {
    const u16 open = list.batches.empty() ? 0 : list.batches.back().pass.page;
    use(atlas.isShared(open) ? open : 0);
    const auto plain = [this](Corner corner) {
        return Vertex{static_cast<float>(corner.at.x), static_cast<float>(corner.at.y), Atlas::whiteTexel,
            Atlas::whiteTexel, corner.color, brush.add};
    };
    list.quads.push_back({plain(a), plain(b), plain(c), plain(d)});
}

void Painter::gradient(const Rect& rect, Color top, Color bottom) {
    const Transform& t = brush.transform;
    const Color from = tinted(top);
    const Color to = tinted(bottom);
    flat({t({rect.x, rect.y}), from}, {t({rect.right(), rect.y}), from}, {t({rect.right(), rect.bottom()}), to},
        {t({rect.x, rect.bottom()}), to});
}

} // namespace clew
