#include "core/maths/trapezoid.h"

#include "core/maths.h"

#include <algorithm>

namespace clew {

std::vector<Trapezoid> Trapezoid::of(std::span<const Vec2> polygon) {
    std::vector<double> sides;
    for (const Vec2 corner : polygon) sides.push_back(corner.x);
    std::ranges::sort(sides);
    sides.erase(std::unique(sides.begin(), sides.end()), sides.end());

    std::vector<Trapezoid> all;
    std::vector<Vec2> edges;
    for (size_t side = 0; side + 1 < sides.size(); ++side) {
        const double left = sides[side];
        const double right = sides[side + 1];
        edges.clear();
        for (size_t i = 0; i < polygon.size(); ++i) {
            const Vec2 a = polygon[i];
            const Vec2 b = polygon[(i + 1) % polygon.size()];
            const auto heightAt = [&](double x) { return a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)); };
            if ((a.x <= left) != (b.x <= left)) edges.push_back({heightAt(left), heightAt(right)});
        }
        std::ranges::stable_sort(edges, {}, [](Vec2 edge) { return edge.x + edge.y; });
        for (size_t i = 0; i + 1 < edges.size(); i += 2) all.push_back({left, right, edges[i], edges[i + 1]});
    }
    return all;
}

Trapezoid Trapezoid::moved(Vec2 by) const {
    return {left + by.x, right + by.x, top + Vec2{by.y, by.y}, bottom + Vec2{by.y, by.y}};
}

std::optional<Rect> Trapezoid::extentIn(const Rect& rect) const {
    // Places on a slope are rounded, and an overlap that is only that is none.
    constexpr double tolerance = 1e-7;
    const double width = right - left;
    double from = left;
    double to = right;
    // Keeps the part in which a line that runs from `first` to `last` is above 0.
    const auto narrow = [&](double first, double last) {
        if (first <= tolerance && last <= tolerance) to = -largestNumber;
        if (first < 0 && last > 0) from = maths::max(from, left + width * first / (first - last));
        if (first > 0 && last < 0) to = maths::min(to, left + width * first / (first - last));
    };
    narrow(rect.bottom() - top.x, rect.bottom() - top.y);
    narrow(bottom.x - rect.y, bottom.y - rect.y);
    if (!(maths::min(to, rect.right()) - maths::max(from, rect.x) > tolerance)) return std::nullopt;

    const auto heightsOf = [&](Vec2 edge) {
        const auto at = [&](double x) {
            return edge.x + (edge.y - edge.x) * ((maths::clamp(x, left, right) - left) / width);
        };
        return Vec2{at(rect.x), at(rect.right())};
    };
    const double highest = maths::min(heightsOf(top).x, heightsOf(top).y);
    return Rect{from, highest, to - from, maths::max(heightsOf(bottom).x, heightsOf(bottom).y) - highest};
}

} // namespace clew
