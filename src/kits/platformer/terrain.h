#pragma once

// What bodies collide with. Play and the search both move through a Terrain, which is why they agree.

#include "core/maths/box_index.h"
#include "core/maths/trapezoid.h"
#include "core/memory/scratch.h"
#include "sim/maps/scenery.h"

#include <map>

namespace clew::platformer {

/// Places are kept in 256ths of a pixel. Their sums are then exact, so edges meet with no tolerance.
inline double snapped(double length) { return std::floor(length * 256 + 0.5) / 256; }
inline Vec2 snapped(Vec2 point) { return {snapped(point.x), snapped(point.y)}; }
inline Rect shifted(const Rect& box, Vec2 by) { return {box.x + by.x, box.y + by.y, box.w, box.h}; }
/// Boxes that only share an edge do not.
inline bool overlap(const Rect& a, const Rect& b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

struct Tile {
    enum class Sort : u8 { Empty, Solid, Ledge, Ladder, Danger };
    static constexpr double depthOfCell = 128;

    Sort sort = Sort::Empty;
    /// How far below the cell's top a solid's surface is, at each side.
    u8 left = 0;
    u8 right = 0;
    /// If those cannot say what it covers: its shapes' place among its Grid's, plus one.
    u32 shape = 0;

    static Sort sortOf(std::string_view kind);
};

/// One layer of a map. It is good until a script runs.
class Grid {
public:
    Grid(const LayerView& layer, const Transform& placement);

    Vec2 origin;
    Vec2 size; ///< Of a cell.
    CellArea area;
    bool mayHarm = true; ///< False once it is known to have no dangerous cell.

    [[nodiscard]] Tile at(i32 x, i32 y) const {
        if (!area.holds(x, y)) return {};
        return cells_.empty() ? read(x, y) : cells_[area.indexOf(x, y)];
    }
    [[nodiscard]] Rect boxOf(i32 x, i32 y) const {
        return {origin.x + x * size.x, origin.y + y * size.y, size.x, size.y};
    }
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] Cell cellAt(Vec2 point) const {
        return {whole(std::floor((point.x - origin.x) / size.x)), whole(std::floor((point.y - origin.y) / size.y))};
    }

    /// Calls `visit(x, y, cell)` for each cell that overlaps `box` and is not empty.
    template <class Visit> void eachCell(const Rect& box, Visit visit) const {
        const Cell first = cellAt({box.x, box.y});
        const i32 right = std::min(area.right(), whole(std::ceil((box.right() - origin.x) / size.x)));
        const i32 bottom = std::min(area.bottom(), whole(std::ceil((box.bottom() - origin.y) / size.y)));
        for (i32 y = std::max(first.y, area.top); y < bottom; ++y) {
            for (i32 x = std::max(first.x, area.left); x < right; ++x) {
                if (const Tile cell = at(x, y); cell.sort != Tile::Sort::Empty) visit(x, y, cell);
            }
        }
    }

    /// Calls `visit(sort, part)` for at least the parts of shaped tiles that overlap `box`.
    template <class Visit> void eachPart(const Rect& box, Visit visit) const {
        if (!mayHaveShapes_) return;
        eachCell({box.x - beyond_.right(), box.y - beyond_.bottom(), box.w + beyond_.w, box.h + beyond_.h},
            [&](i32 x, i32 y, Tile cell) {
                for (size_t i = 0; cell.shape != 0 && i < shapes_[cell.shape - 1].size(); ++i)
                    visit(cell.sort, shapes_[cell.shape - 1][i].moved({boxOf(x, y).x, boxOf(x, y).y}));
            });
    }

    /// Reads every cell once, for a caller that will ask millions of times. False if all are empty.
    bool keepCells();

private:
    static i32 whole(double number) { return static_cast<i32>(maths::clamp(number, -1e9, 1e9)); }
    [[nodiscard]] Tile read(i32 x, i32 y) const;
    [[nodiscard]] Tile classify(i32 x, i32 y, CellCode code) const;
    /// `key` is the same for all that have those shapes, which are given from the cell's corner in the layer's units.
    [[nodiscard]] Tile shaped(Tile::Sort sort, u64 key, std::vector<Outline> shapes) const;

    mutable LayerView layer_;
    mutable std::array<std::pair<u32, Tile>, 32> lately_{}; ///< By the cell's code.
    std::vector<Tile> cells_;
    bool mayHaveShapes_ = false;
    Rect beyond_; ///< How far a shape can reach past its cell, in each direction.
    mutable std::vector<std::vector<Trapezoid>> shapes_;
    mutable std::map<u64, u32> shapeNumbers_;
};

constexpr u32 noOwner = ~0U;

/// A solid thing.
struct Block {
    Rect box;
    Vec2 moved; ///< In this tick. It carries and pushes bodies by that much.
    Tags tags;
    u32 owner = noOwner; ///< Whatever number the maker of the Terrain knows it by.
    bool oneWay = false;
};

/// All that a box has covered on its way to where it is.
inline Rect sweptBox(const Rect& box, Vec2 moved) {
    return {box.x - maths::max(moved.x, 0), box.y - maths::max(moved.y, 0), box.w + std::fabs(moved.x),
        box.h + std::fabs(moved.y)};
}
/// Whether a box that moves so far leaves a gap between where it was and where it is.
inline bool outruns(const Rect& box, Vec2 moved) { return std::fabs(moved.x) > box.w || std::fabs(moved.y) > box.h; }
/// In order.
ScratchList<u32> keysMeeting(BoxIndex& index, const Rect& area);

struct Terrain {
    ScratchList<Grid> grids;
    Scenery scenery;
    ScratchList<Block> blocks;
    /// If the blocks are many: the `sweptBox` of each, by its position.
    BoxIndex* index = nullptr;
    double abyss = largestNumber; ///< A body whose top is below this has fallen out of every map.

    /// With the World's layers of square cells, and no blocks.
    static Terrain of(const World& world);

    /// Calls `visit(block)` in their order, for at least those that have been within `area` in this tick.
    template <class Visit> void eachBlock(const Rect& area, Visit visit) const {
        if (!index) {
            for (const Block& block : blocks) visit(block);
            return;
        }
        for (const u32 position : keysMeeting(*index, area)) visit(blocks[position]);
    }

    /// Calls `visit(sort, extent, part)` for each part of a collision shape that overlaps `area`, but for those that a
    /// Tile describes by itself. See Trapezoid::extentIn.
    template <class Visit> void eachPart(const Rect& area, Visit visit) const {
        const auto offer = [&](Tile::Sort sort, const Trapezoid& part) {
            if (const std::optional<Rect> extent = part.extentIn(area)) visit(sort, grownToPlaces(*extent), part);
        };
        for (const Grid& grid : grids) grid.eachPart(area, offer);
        scenery.eachMeeting(area, [&](const Scenery::Item& item) {
            for (const Trapezoid& part : partsOf(item.shapes())) offer(Tile::sortOf(item.object->solidKind), part);
        });
    }
    /// With their corners snapped.
    static std::vector<Trapezoid> partsOf(std::vector<Outline> shapes);
    /// Outward, so that a box that stops at it is never inside the shape.
    static Rect grownToPlaces(const Rect& rect);

    /// The box of the ladder's cell at a point.
    [[nodiscard]] std::optional<Rect> ladderAt(Vec2 point) const;
    /// Whether a box is in the middle of a dangerous tile, or in the abyss.
    [[nodiscard]] bool harms(const Rect& box) const;
    /// The same, there or anywhere on its way there.
    [[nodiscard]] bool harms(const Rect& box, Vec2 moved) const;
};

} // namespace clew::platformer
