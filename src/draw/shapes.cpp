// Shapes as quads. Each is first traced as an outline in the target's pixels. A smooth edge is then a band
// one pixel wide that fades to nothing, which needs no multisampling and stays in the batch.

#include "draw/painter.h"

#include <algorithm>

namespace clew {
namespace {

thread_local std::vector<Vec2> outline;
/// For each point, the way to move it so that both of its edges move out by one pixel.
thread_local std::vector<Vec2> offsets;
thread_local std::vector<u32> uncut;

/// Longer mitres are cut short.
constexpr double longestMitre = 4;

bool insideTriangle(Vec2 p, Vec2 a, Vec2 b, Vec2 c) {
    return (b - a).cross(p - a) >= 0 && (c - b).cross(p - b) >= 0 && (a - c).cross(p - c) >= 0;
}

} // namespace

void Painter::arc(Vec2 centre, Vec2 radii, double fromTurn, double toTurn) const {
    // With this many sides in a whole turn, no side strays a fifth of a pixel from the curve.
    const double sides = maths::clamp(5 * std::sqrt(maths::max(radii.x, radii.y) * scale()), 8, 256);
    const int count = static_cast<int>(std::ceil(sides * (toTurn - fromTurn)));
    for (int i = 0; i <= count; ++i) {
        const Vec2 heading = Vec2::heading(360 * maths::lerp(fromTurn, toTurn, static_cast<double>(i) / count));
        outline.push_back(brush.transform(centre + Vec2{heading.x * radii.x, heading.y * radii.y}));
    }
}

void Painter::rectangle(const Rect& rect, Color color, double radius, double width) {
    const Transform& t = brush.transform;
    const bool upright = (t.xAxis.y == 0 && t.yAxis.x == 0) || (t.xAxis.x == 0 && t.yAxis.y == 0);
    // Hard edges let neighbours meet with no seam.
    if (radius <= 0 && width <= 0 && (upright || !smooth_)) return gradient(rect, color, color);

    outline.clear();
    const double r = maths::clamp(radius, 0, maths::min(rect.w, rect.h) / 2);
    const Rect inner = rect.grown(-r);
    double turn = 0;
    for (const Vec2 corner : {Vec2{inner.right(), inner.bottom()}, {inner.x, inner.bottom()}, {inner.x, inner.y},
             {inner.right(), inner.y}}) {
        arc(corner, {r, r}, turn, turn + 0.25);
        turn += 0.25;
    }
    shape(color, width, true);
}

void Painter::ellipse(Vec2 centre, Vec2 radii, Color color, double width) {
    outline.clear();
    arc(centre, radii, 0, 1);
    shape(color, width, true);
}

void Painter::polygon(std::span<const Vec2> points, Color color, double width) {
    outline.clear();
    for (const Vec2 point : points) outline.push_back(brush.transform(point));
    shape(color, width, true);
}

void Painter::path(std::span<const Vec2> points, Color color, double width) {
    outline.clear();
    for (const Vec2 point : points) outline.push_back(brush.transform(point));
    if (width > 0) shape(color, width, false);
}

void Painter::shape(Color color, double width, bool closed) {
    const auto coincide = [](Vec2 a, Vec2 b) { return (a - b).dot(a - b) < 1e-8; };
    outline.erase(std::unique(outline.begin(), outline.end(), coincide), outline.end());
    if (closed && outline.size() > 1 && coincide(outline.front(), outline.back())) outline.pop_back();
    if (outline.size() < (width > 0 ? 2U : 3U)) return;
    findOffsets(closed);

    const double pixels = width * scale();
    const double soft = smooth_ ? 0.5 : 0;
    const Color solid = tinted(color).faded(width > 0 && smooth_ ? maths::min(pixels, 1) : 1);
    const double edge = width > 0 ? maths::max(pixels, 1) / 2 : 0;
    if (width <= 0)
        fill(solid, soft);
    else if (edge > soft)
        band(soft - edge, solid, edge - soft, solid, closed);
    if (smooth_) band(edge - soft, solid, edge + soft, solid.faded(0), closed);
    if (smooth_ && width > 0) band(soft - edge, solid, -soft - edge, solid.faded(0), closed);
}

/// Also makes a closed outline run clockwise.
void Painter::findOffsets(bool closed) {
    const size_t count = outline.size();
    double area = 0;
    for (size_t i = 0; i < count; ++i) area += outline[i].cross(outline[(i + 1) % count]);
    if (closed && area < 0) std::ranges::reverse(outline);

    offsets.resize(count);
    const auto normalAfter = [&](size_t i) { return (outline[i] - outline[(i + 1) % count]).unit().turned(); };
    Vec2 before = normalAfter(closed ? count - 1 : 0);
    for (size_t i = 0; i < count; ++i) {
        const Vec2 after = closed || i + 1 < count ? normalAfter(i) : before;
        const Vec2 mean = (before + after) / 2;
        offsets[i] = mean / maths::max(mean.dot(mean), 1 / (longestMitre * longestMitre));
        before = after;
    }
}

/// Covers from one distance outside the outline to another.
void Painter::band(double from, Color fromColor, double to, Color toColor, bool closed) {
    for (size_t i = 0; i + (closed ? 0 : 1) < outline.size(); ++i) {
        const size_t j = (i + 1) % outline.size();
        flat({outline[i] + offsets[i] * from, fromColor}, {outline[i] + offsets[i] * to, toColor},
            {outline[j] + offsets[j] * to, toColor}, {outline[j] + offsets[j] * from, fromColor});
    }
}

void Painter::fill(Color color, double inset) {
    const auto corner = [&](size_t i) { return Corner{outline[i] - offsets[i] * inset, color}; };
    const size_t count = outline.size();
    bool convex = true;
    for (size_t i = 0; i < count; ++i)
        convex &= offsets[i].cross(offsets[(i + 1) % count]) > -1e-9 &&
                  (outline[(i + 1) % count] - outline[i]).cross(outline[(i + 2) % count] - outline[i]) > -1e-6;
    if (convex) {
        for (size_t low = 0, high = count - 1; low + 1 < high; ++low, --high)
            flat(corner(low), corner(low + 1), corner(high - 1), corner(high));
        return;
    }

    // Cuts off one ear after another. An outline that crosses itself runs out of ears, and is left partly filled.
    uncut.resize(count);
    for (u32 i = 0; i < count; ++i) uncut[i] = i;
    for (size_t at = 0, tried = 0; uncut.size() > 2 && tried < uncut.size(); at %= uncut.size()) {
        const u32 a = uncut[(at + uncut.size() - 1) % uncut.size()], b = uncut[at], c = uncut[(at + 1) % uncut.size()];
        const auto blocks = [&](u32 i) {
            return i != a && i != b && i != c && insideTriangle(outline[i], outline[a], outline[b], outline[c]);
        };
        const double turn = (outline[b] - outline[a]).cross(outline[c] - outline[b]);
        if (turn < 0 || (turn > 0 && std::ranges::any_of(uncut, blocks))) {
            ++at;
            ++tried;
            continue;
        }
        flat(corner(a), corner(b), corner(c), corner(c));
        uncut.erase(uncut.begin() + static_cast<ptrdiff_t>(at));
        tried = 0;
    }
}

} // namespace clew
