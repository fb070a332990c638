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

void Painter::nineSlice(const Region& whole, const Rect& middle, const Rect& box, double texelSize) {
    const std::array us = {0.0, middle.x, middle.right(), 1.0 * whole.width()};
    const std::array vs = {0.0, middle.y, middle.bottom(), 1.0 * whole.height()};
    const auto edgesOf = [&](const std::array<double, 4>& texels, double from, double length) {
        const double margins = texels[1] + texels[3] - texels[2];
        const double scale = margins * texelSize > length && margins > 0 ? length / margins : texelSize;
        return std::array{
            from, from + texels[1] * scale, from + length - (texels[3] - texels[2]) * scale, from + length};
    };
    const std::array xs = edgesOf(us, box.x, box.w);
    const std::array ys = edgesOf(vs, box.y, box.h);
    const auto texel = [](u16 from, double offset) { return static_cast<u16>(maths::clamp(from + offset, 0, 65535)); };
    for (size_t row = 0; row < 3; ++row) {
        for (size_t column = 0; column < 3; ++column) {
            addPicture({whole.page, texel(whole.left, us[column]), texel(whole.top, vs[row]),
                           texel(whole.left, us[column + 1]), texel(whole.top, vs[row + 1])},
                {xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]}, colors::white);
        }
    }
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
