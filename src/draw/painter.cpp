#include "draw/painter.h"

namespace clew {

Painter::Painter(DrawList& drawList, Atlas& pictures, int width, int height, bool smooth)
    : Painter(drawList, 0, pictures, width, height, smooth) {}

Painter::Painter(DrawList& root, u16 own, Atlas& pictures, int width, int height, bool smooth)
    : list(root.listAt(own)), atlas(pictures), frame(root), page(own), smooth_(smooth) {
    list.width = width;
    list.height = height;
    list.quads.clear();
    list.batches.clear();
    list.effects.clear();
    list.lights.clear();
    list.isOverlay = list.isCustom = false;
    list.lightMap = list.origin = list.shades = 0;
    list.offscreenCount = 0;
}

u32 Painter::addEffect(Effect effect) {
    list.effects.push_back(std::move(effect));
    return static_cast<u32>(list.effects.size());
}

void Painter::meshQuad(const std::optional<Region>& region, const std::array<MeshPoint, 4>& corners) {
    const auto corner = [&](size_t i) { return Corner{brush.transform(corners[i].at), tinted(corners[i].color)}; };
    if (!region) return flat(corner(0), corner(1), corner(2), corner(3));
    brush.pass.fineTexels = true;
    use(region->page);
    brush.pass.fineTexels = false;
    Color add = brush.add.times({brush.add.a, brush.add.a, brush.add.a});
    Corners& quad = list.quads.emplace_back();
    for (size_t i = 0; i < quad.size(); ++i) {
        const auto sixteenths = [](u16 from, int texels, double share) {
            return static_cast<u32>(std::round((from + texels * maths::clamp(share, 0, 1)) * 16));
        };
        const u32 u = sixteenths(region->left, region->width(), corners[i].uv.x);
        const u32 v = sixteenths(region->top, region->height(), corners[i].uv.y);
        add.a = static_cast<u8>(u % 16 * 16 + v % 16);
        const auto [at, color] = corner(i);
        quad[i] = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<u16>(u / 16),
            static_cast<u16>(v / 16), color, add};
    }
}

void Painter::clipTo(const Rect& rect) {
    brush.pass.clip = brush.transform.bounds(rect).clipped(brush.pass.clip.value_or(target()));
}

void Painter::nineSlice(const Region& full, const Rect& middle, const Rect& box, double texelSize) {
    const std::array us = {0.0, middle.x, middle.right(), 1.0 * full.width()};
    const std::array vs = {0.0, middle.y, middle.bottom(), 1.0 * full.height()};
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
            addPicture({full.page, texel(full.left, us[column]), texel(full.top, vs[row]),
                           texel(full.left, us[column + 1]), texel(full.top, vs[row + 1])},
                {xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]}, colors::white);
        }
    }
}

/// A quad with no picture, in the target's pixels.
void Painter::flat(Corner a, Corner b, Corner c, Corner d) {
    const u16 open = list.batches.empty() ? 0 : list.batches.back().pass.page;
    use(open < Region::offscreen && atlas.isShared(open) ? open : 0);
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
