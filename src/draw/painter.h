#pragma once

#include "draw/atlas.h"

namespace clew {

/// The quad that shows a region in a rectangle.
inline Corners cornersOf(const Transform& transform, const Rect& to, const Region& region, Color multiply, Color add) {
    const Vec2 corner = transform({to.x, to.y});
    const Vec2 across = transform.xAxis * to.w;
    const Vec2 down = transform.yAxis * to.h;
    const auto vertex = [&](Vec2 at, u16 u, u16 v) {
        return Vertex{static_cast<float>(at.x), static_cast<float>(at.y), u, v, multiply, add};
    };
    return {vertex(corner, region.left, region.top), vertex(corner + across, region.right, region.top),
        vertex(corner + across + down, region.right, region.bottom), vertex(corner + down, region.left, region.bottom)};
}

/// Adds pictures and shapes to a draw list. painter.cpp has the pictures and shapes.cpp the shapes.
class Painter {
public:
    /// Empties the list. `smooth` softens the edges of shapes, which pixel art does not want.
    Painter(DrawList& drawList, Atlas& pictures, int width, int height, bool smooth);

    DrawList& list;
    Atlas& atlas;
    DrawList& frame; ///< The list that it began with, or that the painter it came from did.
    const u16 page;  ///< Of its own list; 0 for the frame's.

    /// A painter on a new, clear picture, which lasts for this frame.
    [[nodiscard]] Painter offscreen(double width, double height) const;
    /// Whether the frame has fewer offscreen pictures than it may. Otherwise it warns, and what needs one is left out.
    [[nodiscard]] bool hasRoomOffscreen() const;
    /// All of its picture, if that is offscreen.
    [[nodiscard]] Region whole() const {
        return {page, 0, 0, static_cast<u16>(list.width), static_cast<u16>(list.height)};
    }
    /// Fills its picture with another, through an effect if that names a shader.
    void cover(const Region& picture, Effect effect = {});
    /// Cuts an offscreen picture down to what has been drawn on it, with a margin. Gives where that part was.
    Rect trim(double margin);
    /// For Pass::effect.
    u32 addEffect(Effect effect);

    /// How the next things are drawn.
    struct Brush {
        Transform transform; ///< To the target's pixels.
        Color tint;
        Color add = colors::black;
        Pass pass;
        bool reduces = true; ///< Whether a picture that is drawn small is averaged, as it must be not to alias.
    } brush;

    void picture(const Region& region, const Rect& to, Color color = colors::white) {
        addPicture(fitted(region, brush.transform.xAxis * to.w, brush.transform.yAxis * to.h), to, color);
    }

    /// Mirrored across its diagonal first, if `swapped`, and then from side to side and from top to bottom.
    void picture(const Region& full, const Rect& to, Color color, bool swapped, bool flipX, bool flipY) {
        const Vec2 across = brush.transform.xAxis * to.w;
        const Vec2 down = brush.transform.yAxis * to.h;
        const Region region = fitted(full, swapped ? down : across, swapped ? across : down);
        addPicture(region, to, color);
        for (int i = 0; i < 4 && (swapped || flipX || flipY); ++i) {
            const bool right = (i == 1 || i == 2) != flipX;
            const bool low = (i >= 2) != flipY;
            list.quads.back()[i].u = (swapped ? low : right) ? region.right : region.left;
            list.quads.back()[i].v = (swapped ? right : low) ? region.bottom : region.top;
        }
    }

    /// A point of a mesh. `uv` runs from 0 to 1 across the region.
    struct MeshPoint {
        Vec2 at;
        Vec2 uv;
        Color color;
    };
    /// With no region it is plain. A triangle repeats its last corner.
    void meshQuad(const std::optional<Region>& region, const std::array<MeshPoint, 4>& corners);

    /// What lies round `middle`, in texels, keeps its size, at `texelSize` of the brush's units to each. In a box that
    /// is too small for that, it shrinks.
    void nineSlice(const Region& full, const Rect& middle, const Rect& box, double texelSize = 1);

    /// The region, or a smaller copy of it, for a picture whose sides are these in the target's pixels.
    Region fitted(const Region& region, Vec2 across, Vec2 down) {
        const auto isSmall = [](Vec2 side, double texels) { return 4 * side.dot(side) <= texels * texels; };
        if (!isSmall(across, region.width()) && !isSmall(down, region.height())) return region;
        // A shader is told where the whole picture lies.
        return brush.reduces && brush.pass.effect == 0 ? atlas.reduced(region, {across.length(), down.length()})
                                                       : region;
    }

    // A `width` of 0 fills the shape, and any other draws its outline, centred on its edge.
    void rectangle(const Rect& rect, Color color, double radius = 0, double width = 0);
    void ellipse(Vec2 centre, Vec2 radii, Color color, double width = 0);
    /// It may be concave, but must not cross itself.
    void polygon(std::span<const Vec2> points, Color color, double width = 0);
    void path(std::span<const Vec2> points, Color color, double width);
    /// A rectangle that goes from one colour at its top to another at its bottom.
    void gradient(const Rect& rect, Color top, Color bottom);

    /// Makes the last batch one for the brush's pass, on that page.
    void use(u16 source) {
        brush.pass.page = source;
        if (list.batches.empty() || list.batches.back().pass != brush.pass)
            list.batches.push_back({brush.pass, static_cast<u32>(list.quads.size())});
    }
    /// Narrows the brush's clip to the upright box around `rect`.
    void clipTo(const Rect& rect);
    /// The target's pixels in one of the brush's units.
    [[nodiscard]] double scale() const {
        return std::sqrt(std::fabs(brush.transform.xAxis.cross(brush.transform.yAxis)));
    }
    [[nodiscard]] Rect target() const {
        return {0, 0, static_cast<double>(list.width), static_cast<double>(list.height)};
    }

private:
    Painter(DrawList& root, u16 own, Atlas& pictures, int width, int height, bool smooth);

    struct Corner {
        Vec2 at;
        Color color;
    };

    [[nodiscard]] Color tinted(Color color) const {
        return color == colors::white ? brush.tint : color.times(brush.tint);
    }

    void addPicture(const Region& region, const Rect& to, Color color) {
        use(region.page);
        list.quads.push_back(cornersOf(brush.transform, to, region, tinted(color), brush.add));
    }
    void flat(Corner a, Corner b, Corner c, Corner d);
    void arc(Vec2 centre, Vec2 radii, double fromTurn, double toTurn) const;
    void shape(Color color, double width, bool closed);
    static void findOffsets(bool closed);
    void band(double from, Color fromColor, double to, Color toColor, bool closed);
    void fill(Color color, double inset);

    bool smooth_;
};

} // namespace clew
