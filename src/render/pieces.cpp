#include "render/pieces.h"

#include <algorithm>

namespace clew {

std::vector<Piece> Piece::allOf(int width, int height, int largestSide) {
    const Rect whole{0, 0, static_cast<double>(width), static_cast<double>(height)};
    if (std::max(width, height) <= largestSide) return {{whole, whole}};
    const int side = largestSide - 2;
    std::vector<Piece> pieces;
    for (int y = 0; y < height; y += side) {
        for (int x = 0; x < width; x += side) {
            const Rect shown = Rect{1.0 * x, 1.0 * y, 1.0 * side, 1.0 * side}.clipped(whole);
            pieces.push_back({shown, shown.grown(1).clipped(whole)});
        }
    }
    return pieces;
}

std::optional<Corners> Piece::partOf(const Corners& quad) const {
    const auto texelOf = [](const Vertex& vertex) { return Vec2{1.0 * vertex.u, 1.0 * vertex.v}; };
    const auto placeOf = [](const Vertex& vertex) { return Vec2{vertex.x, vertex.y}; };
    const auto spanning = [&](auto pointOf) {
        return Transform{pointOf(quad[1]) - pointOf(quad[0]), pointOf(quad[3]) - pointOf(quad[0]), pointOf(quad[0])};
    };
    const Rect seen = spanning(texelOf).bounds({0, 0, 1, 1}).clipped(shown);
    if (seen.w <= 0 || seen.h <= 0) return std::nullopt;

    const Transform toPlace = spanning(placeOf) * spanning(texelOf).inverse();
    Corners part = quad;
    for (Vertex& vertex : part) {
        const Vec2 texel{maths::clamp(vertex.u, seen.x, seen.right()), maths::clamp(vertex.v, seen.y, seen.bottom())};
        vertex.x = static_cast<float>(toPlace(texel).x);
        vertex.y = static_cast<float>(toPlace(texel).y);
        vertex.u = static_cast<u16>(texel.x - held.x);
        vertex.v = static_cast<u16>(texel.y - held.y);
    }
    return part;
}

} // namespace clew
