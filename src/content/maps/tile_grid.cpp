#include "content/maps/tile_grid.h"

#include "core/describe.h"
#include "core/maths.h"

#include <algorithm>

namespace clew {
namespace {

i32 cellIndex(double position) {
    return static_cast<i32>(maths::clamp(std::floor(position), -CellArea::reach, CellArea::reach));
}

} // namespace

CellArea CellArea::within(const CellArea& other) const {
    const i32 x = std::max(left, other.left);
    const i32 y = std::max(top, other.top);
    return {
        x, y, std::max(0, std::min(right(), other.right()) - x), std::max(0, std::min(bottom(), other.bottom()) - y)};
}

CellArea CellArea::with(const CellArea& other) const {
    if (count() == 0 || other.count() == 0) return count() == 0 ? other : *this;
    const i32 x = std::min(left, other.left);
    const i32 y = std::min(top, other.top);
    return {x, y, std::max(right(), other.right()) - x, std::max(bottom(), other.bottom()) - y};
}

void CellArea::checkSize() const {
    if (columns < 0 || rows < 0 || count() > cellLimit || std::max({columns, rows, left, top}) > reach ||
        std::min(left, top) < -reach)
        raise("this is {} by {} cells, and a map's limit is 16 million", columns, rows);
}

Vec2 TileGrid::pitch() const {
    if (shape < GridShape::Staggered) return cell;
    const auto shortened = [&](double length) { return maths::max(1, std::floor((length - side) / 2) + side); };
    return shiftsColumns ? Vec2{shortened(cell.x), cell.y} : Vec2{cell.x, shortened(cell.y)};
}

Vec2 TileGrid::corner(i32 x, i32 y) const {
    if (shape == GridShape::Square) return {x * cell.x, y * cell.y};
    if (shape == GridShape::Isometric) return {originX + (x - y - 1) * cell.x / 2, (x + y) * cell.y / 2};
    const Vec2 step = pitch();
    return {x * step.x + (!shiftsColumns && isShifted(y) ? std::floor(cell.x / 2) : 0),
        y * step.y + (shiftsColumns && isShifted(x) ? std::floor(cell.y / 2) : 0)};
}

Cell TileGrid::cellAt(Vec2 point) const {
    if (shape == GridShape::Isometric) {
        const Vec2 scaled{(point.x - originX) / cell.x, point.y / cell.y};
        return {cellIndex(scaled.y + scaled.x), cellIndex(scaled.y - scaled.x)};
    }
    Cell best{cellIndex(point.x / pitch().x), cellIndex(point.y / pitch().y)};
    if (shape == GridShape::Square) return best;

    // The cell that would have to grow least, about its centre, to hold the point.
    const Cell guess = best;
    double least = largestNumber;
    for (const i32 y : {guess.y, guess.y - 1}) {
        for (const i32 x : {guess.x, guess.x - 1}) {
            const Vec2 offset = point - centre(x, y);
            const double along = std::fabs(shiftsColumns ? offset.x / cell.x : offset.y / cell.y);
            const double across = std::fabs(shiftsColumns ? offset.y / cell.y : offset.x / cell.x);
            const double growth = maths::max(across, along + across * (1 - side / (shiftsColumns ? cell.x : cell.y)));
            if (growth < least) {
                least = growth;
                best = {x, y};
            }
        }
    }
    return best;
}

CellArea TileGrid::covering(const Rect& rect) const {
    CellArea area;
    for (const double y : {rect.y, rect.bottom()}) {
        for (const double x : {rect.x, rect.right()}) {
            const Cell at = cellAt({x, y});
            area = area.with(
                shape == GridShape::Square ? CellArea{at.x, at.y, 1, 1} : CellArea{at.x - 1, at.y - 1, 3, 3});
        }
    }
    return area;
}

Rect TileGrid::bounds(const CellArea& area) const {
    if (area.count() == 0) return {};
    Vec2 least{largestNumber, largestNumber};
    Vec2 most = least * -1;
    for (const i32 y : {area.top, std::min(area.top + 1, area.bottom() - 1), area.bottom() - 1}) {
        for (const i32 x : {area.left, std::min(area.left + 1, area.right() - 1), area.right() - 1}) {
            const Vec2 at = corner(x, y);
            least = {maths::min(least.x, at.x), maths::min(least.y, at.y)};
            most = {maths::max(most.x, at.x + cell.x), maths::max(most.y, at.y + cell.y)};
        }
    }
    return {least.x, least.y, most.x - least.x, most.y - least.y};
}

std::vector<Vec2> TileGrid::outline(i32 x, i32 y) const {
    const Vec2 half = cell / 2;
    const double s = side / 2;
    std::vector<Vec2> points = {{0, -half.y}, {half.x, 0}, {0, half.y}, {-half.x, 0}};
    if (shape == GridShape::Square) points = {half * -1, {half.x, -half.y}, half, {-half.x, half.y}};
    if (shape == GridShape::Hex && shiftsColumns)
        points = {{-s, -half.y}, {s, -half.y}, {half.x, 0}, {s, half.y}, {-s, half.y}, {-half.x, 0}};
    if (shape == GridShape::Hex && !shiftsColumns)
        points = {{0, -half.y}, {half.x, -s}, {half.x, s}, {0, half.y}, {-half.x, s}, {-half.x, -s}};
    for (Vec2& point : points) point = point + centre(x, y);
    return points;
}

const Type& CellArea::describe() {
    static const Type type = record<CellArea>("CellArea", "",
        {internal("left", &CellArea::left).range(-reach, reach), internal("top", &CellArea::top).range(-reach, reach),
            internal("columns", &CellArea::columns).range(0, reach),
            internal("rows", &CellArea::rows).range(0, reach)});
    return type;
}

const Type& describe(GridShape /*tag*/) {
    static const Type type = choice<GridShape>("GridShape",
        "How a map's cells lie. staggered is isometric with a rectangle's outline.",
        {"square", "isometric", "staggered", "hex"});
    return type;
}

const Type& TileGrid::describe() {
    using G = TileGrid;
    static const Type type = record<G>("TileGrid", "",
        {internal("shape", &G::shape), internal("cell", &G::cell), internal("originX", &G::originX),
            internal("side", &G::side), internal("shiftsColumns", &G::shiftsColumns),
            internal("shiftsEven", &G::shiftsEven)});
    return type;
}

} // namespace clew
