// A* on a lattice of half cells, round the start and the goal. The lattice grows until a way is found, or until more of
// it could not help. The way is then pulled straight.

#include "sim/moving/route.h"

#include "core/maths/box_index.h"
#include "rules/grid/search.h"
#include "sim/maps/map.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// In steps of the lattice: how far from the start a goal can be, and the most room that is searched round the two.
constexpr double farthestGoal = 1024;
constexpr double widestMargin = 256;

Shape placedAt(Shape shape, Vec2 centre) {
    shape.centre = centre;
    return shape;
}

/// Its points fall on the middles, sides and corners of the cells of the map that `shape` is on.
Transform latticeFor(Tick& tick, const Shape& shape) {
    const double radius = maths::min(shape.half.x, shape.half.y);
    Vec2 step = Vec2{1, 1} * maths::max(radius, tick.game.thingSize / 8);
    Vec2 origin;
    for (const Id<Thing> id : mapsInWorld(tick)) {
        if (!boundsOfMap(tick, id).meets(shape.bounds())) continue;
        const Transform placed = tick.play.things.placement(tick.thing(id));
        const Vec2 cell = tick.game.content.maps[tick.part<PlacedMap>(id).index].grid.cell;
        const Vec2 half{cell.x * placed.xAxis.length() / 2, cell.y * placed.yAxis.length() / 2};
        if (!(maths::min(half.x, half.y) > step.x / 64)) continue;
        // Large tiles have shapes that are much smaller than they are.
        const double parts = maths::clamp(std::floor(half.x / maths::max(radius, tick.game.thingSize / 4)), 1, 4);
        step = half / parts;
        origin = placed.origin;
        break;
    }
    return {{step.x, 0}, {0, step.y}, origin};
}

class Planner {
public:
    Planner(Tick& tick, const Shape& shape, Vec2 goal, double reach, const Blockers& blockers)
        : tick_(tick), shape_(shape), goal_(goal), blockers_(blockers), lattice_(latticeFor(tick, shape)),
          step_{lattice_.xAxis.x, lattice_.yAxis.y}, reach_(reach) {}

    Route plan() {
        for (double margin = 16;; margin *= 4) {
            layOut(margin);
            Route route = search();
            if (!route.isWhole && mayFindMore_ && margin < widestMargin) continue;
            straighten(route.corners);
            return route;
        }
    }

private:
    [[nodiscard]] Vec2 pointOf(Cell cell) const { return corner_ + Vec2{cell.x * step_.x, cell.y * step_.y}; }
    [[nodiscard]] Vec2 stepsTo(Vec2 point) const {
        return {(point.x - corner_.x) / step_.x, (point.y - corner_.y) / step_.y};
    }
    [[nodiscard]] bool isFree(Cell cell) const { return grid_.holds(cell) && isBlocked_[grid_.indexOf(cell)] == 0; }

    /// Calls `visit` for each point of the lattice that is in `area`.
    template <class Visit> void eachIn(const Rect& area, Visit visit) const {
        const Vec2 first = stepsTo({area.x, area.y});
        const Vec2 last = stepsTo({area.right(), area.bottom()});
        const auto top = static_cast<i32>(maths::clamp(std::ceil(first.y), 0, grid_.height));
        const auto left = static_cast<i32>(maths::clamp(std::ceil(first.x), 0, grid_.width));
        for (i32 y = top; y < grid_.height && y <= last.y; ++y) {
            tick_.vm.spend(4 * static_cast<u64>(maths::clamp(last.x - left, 1, grid_.width)));
            for (i32 x = left; x < grid_.width && x <= last.x; ++x) visit(Cell{x, y});
        }
    }

    void layOut(double margin) {
        const Transform toSteps = lattice_.inverse();
        const Vec2 from = toSteps(shape_.centre);
        const Vec2 away = toSteps(goal_) - from;
        const Vec2 span{
            maths::clamp(away.x, -farthestGoal, farthestGoal), maths::clamp(away.y, -farthestGoal, farthestGoal)};
        corner_ = lattice_(
            {std::floor(from.x + maths::min(span.x, 0) - margin), std::floor(from.y + maths::min(span.y, 0) - margin)});
        grid_ = {.width = static_cast<i32>(std::fabs(span.x) + 2 * margin + 2),
            .height = static_cast<i32>(std::fabs(span.y) + 2 * margin + 2)};
        tick_.vm.spend(grid_.size() / 16);
        isBlocked_.assign(grid_.size(), 0);

        // No wall may fit between two neighbours.
        Shape wide = shape_;
        const double least = maths::max(step_.x, step_.y) * 0.51;
        wide.half = {maths::max(wide.half.x, least), maths::max(wide.half.y, least)};
        const double size = maths::max(wide.bounds().w, wide.bounds().h) / 2;
        obstacles_ = obstaclesIn(
            tick_, Rect{corner_.x, corner_.y, grid_.width * step_.x, grid_.height * step_.y}.grown(size), blockers_);
        index_.clear();
        isRimBlocked_ = false;
        for (u32 i = 0; i < obstacles_.size(); ++i) {
            index_.put(i, obstacles_[i].bounds());
            eachIn(obstacles_[i].bounds().grown(size), [&](Cell cell) {
                if (!isFree(cell) || !wayOutOf(placedAt(wide, pointOf(cell)), obstacles_[i], true)) return;
                isBlocked_[grid_.indexOf(cell)] = 1;
                isRimBlocked_ |= grid_.isBorder(cell);
            });
        }
    }

    bool isWayClear(const Shape& shape, Vec2 to) {
        bool isOpen = true;
        u64 tried = 0;
        index_.forEachMeeting(shape.bounds().spanning(placedAt(shape, to).bounds()), [&](u32 i) {
            isOpen = isOpen && !sweep(shape, to - shape.centre, obstacles_[i]);
            ++tried;
        });
        tick_.vm.spend(16 + 4 * tried);
        return isOpen;
    }

    /// Where it stops, if it can go straight from there to within reach of the goal.
    std::optional<Vec2> lastStopFrom(Vec2 point) {
        const Vec2 rest = goal_ - point;
        if (rest.length() > reach_ + 1.5 * step_.length()) return std::nullopt;
        const Vec2 stop = reach_ == 0 ? goal_ : point + rest.unit() * maths::max(rest.length() - reach_, 0);
        const bool isThere = isWayClear(placedAt(shape_, point), stop) && isWayClear(Shape::circle(point, 1e-3), goal_);
        return isThere ? std::optional(stop) : std::nullopt;
    }

    Route search() {
        rules::Search open(tick_, grid_);
        const auto estimate = [&](Cell cell) {
            const Vec2 rest = stepsTo(goal_) - Vec2{1.0 * cell.x, 1.0 * cell.y};
            const double least = maths::min(std::fabs(rest.x), std::fabs(rest.y));
            return maths::min(std::fabs(rest.x) + std::fabs(rest.y) - (2 - std::numbers::sqrt2) * least, 1e9);
        };
        eachIn(Rect::around(shape_.centre, step_ * 2), [&](Cell cell) {
            if (isFree(cell) && isWayClear(shape_, pointOf(cell)))
                open.offer(cell, cell, (pointOf(cell) - shape_.centre).length() / step_.x, estimate(cell));
        });

        std::optional<Cell> best;
        std::optional<Vec2> stop;
        mayFindMore_ = false;
        while (const std::optional<Cell> at = stop ? std::nullopt : open.next()) {
            stop = lastStopFrom(pointOf(*at));
            if (stop || !best || estimate(*at) < estimate(*best)) best = at;
            mayFindMore_ |= isRimBlocked_ && grid_.isBorder(*at);
            for (const Cell next : grid_.neighbours(*at, true)) {
                if (!isFree(next) || !isFree({next.x, at->y}) || !isFree({at->x, next.y})) continue;
                const double length = next.x == at->x || next.y == at->y ? 1 : std::numbers::sqrt2;
                open.offer(next, *at, open.cost(*at) + length, estimate(next));
            }
        }

        Route route{.isWhole = stop.has_value()};
        if (stop) route.corners.push_back(*stop);
        for (std::optional<Cell> cell = best; cell;
            cell = open.from(*cell) == *cell ? std::nullopt : std::optional(open.from(*cell)))
            route.corners.push_back(pointOf(*cell));
        std::ranges::reverse(route.corners);
        return route;
    }

    void straighten(std::vector<Vec2>& corners) {
        Vec2 from = shape_.centre;
        size_t kept = 0;
        for (size_t i = 0; i < corners.size(); ++i) {
            const bool isLast = i + 1 == corners.size();
            if (!isLast && isWayClear(placedAt(shape_, from), corners[i + 1])) continue;
            from = corners[kept++] = corners[i];
        }
        corners.resize(kept);
    }

    Tick& tick_;
    Shape shape_;
    Vec2 goal_;
    const Blockers& blockers_;
    Transform lattice_;
    Vec2 step_;
    double reach_;
    Vec2 corner_;
    rules::Grid grid_;
    ScratchList<u8> isBlocked_;
    ScratchList<Obstacle> obstacles_;
    BoxIndex index_;
    bool isRimBlocked_ = false; ///< Something goes on beyond the lattice, and a way may lead round it.
    bool mayFindMore_ = false;
};

} // namespace

Route findRoute(Tick& tick, const Shape& shape, Vec2 goal, double reach, const Blockers& blockers) {
    if (isClear(tick, shape, goal - shape.centre, blockers)) return {{goal}, true};
    return Planner(tick, shape, goal, reach, blockers).plan();
}

bool canSee(Tick& tick, Vec2 from, Vec2 to, std::optional<Tags> blockedBy) {
    ScratchList<Obstacle> between = obstaclesIn(
        tick, Wall{from, to}.bounds(), {.stopping = blockedBy.value_or(Tags()), .flies = true});
    // What is looked from, or at, is not between.
    std::erase_if(between, [&](const Obstacle& each) {
        const Thing* thing = tick.play.things.pool.find(each.thing);
        if (!thing) return false;
        const Shape shape = tick.play.things.shapeOf(*thing, tick.play.objects);
        return shape.contains(from) || shape.contains(to);
    });
    return isClear(Shape::circle(from, 1e-4), to - from, between);
}

std::optional<std::vector<Vec2>> pathBetween(
    Tick& tick, Vec2 from, Vec2 to, std::optional<double> radius, std::optional<Tags> blockedBy) {
    const Shape shape = Shape::circle(from, maths::max(radius.value_or(0), 1e-3));
    Route route = findRoute(tick, shape, to, 0, {.stopping = stoppingTags(tick, blockedBy)});
    return route.isWhole ? std::optional(std::move(route.corners)) : std::nullopt;
}

} // namespace clew
