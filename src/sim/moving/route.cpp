// A* on a lattice of half cells, round the start and the goal. The lattice grows until a way is found, or until more of
// it could not help. In a narrow gap, a point that is blocked moves to the gap's middle. The way is then pulled
// straight.

#include "sim/moving/route.h"

#include "core/maths/box_index.h"
#include "rules/grid/search.h"
#include "sim/maps/map.h"
#include "sim/moving/gaps.h"
#include "sim/tick.h"

#include <algorithm>
#include <unordered_map>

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
    /// `Tight` is blocked by so little that it may be in a gap. It becomes `Moved` or `Blocked` once that is asked.
    enum class Room : u8 { Free, Tight, Moved, Blocked };

    [[nodiscard]] Vec2 pointOf(Cell cell) const { return corner_ + Vec2{cell.x * step_.x, cell.y * step_.y}; }
    [[nodiscard]] Vec2 stepsTo(Vec2 point) const {
        return {(point.x - corner_.x) / step_.x, (point.y - corner_.y) / step_.y};
    }
    [[nodiscard, gnu::always_inline]] Room roomAt(Cell cell) const {
        return grid_.holds(cell) ? rooms_[grid_.indexOf(cell)] : Room::Blocked;
    }
    [[nodiscard]] bool isFree(Cell cell) const { return roomAt(cell) == Room::Free; }
    /// Of one that `hasRoom`.
    [[nodiscard]] Gap gapOf(Cell cell) const {
        return isFree(cell) ? Gap{pointOf(cell), {1, 0}} : gaps_.at(grid_.indexOf(cell));
    }
    [[nodiscard]] Vec2 placeOf(Cell cell) const { return isFree(cell) ? pointOf(cell) : gapOf(cell).middle; }

    bool hasRoom(Cell cell) {
        if (roomAt(cell) == Room::Tight) {
            const std::optional<Gap> gap = gapThatFits(pointOf(cell));
            rooms_[grid_.indexOf(cell)] = gap ? Room::Moved : Room::Blocked;
            if (gap) gaps_[grid_.indexOf(cell)] = *gap;
        }
        return roomAt(cell) != Room::Blocked;
    }

    std::optional<Gap> gapThatFits(Vec2 point) {
        const double reach = (shape_.round ? shape_.half.x : shape_.half.length()) + 1.5 * maths::max(step_.x, step_.y);
        ScratchList<u32> keys;
        index_.forEachMeeting(Rect::around(point, {reach, reach}), [&](u32 i) { keys.push_back(i); });
        tick_.vm.spend(16 + 8 * keys.size());
        if (keys.size() < 2) return std::nullopt;
        std::ranges::sort(keys);
        ScratchList<Obstacle> nearby;
        for (const u32 i : keys) nearby.push_back(obstacles_[i]);
        const std::optional<Gap> gap = gapNear(point, reach, nearby);
        if (!gap || !Rect::around(point, step_ * 0.75).meets({gap->middle.x, gap->middle.y, 0, 0})) return std::nullopt;
        const auto isInTheWay = [&](const Obstacle& each) {
            return wayOutOf(placedAt(shape_, gap->middle), each, true).has_value();
        };
        return std::ranges::none_of(nearby, isInTheWay) ? gap : std::nullopt;
    }

    /// Where to turn between two points that are close, or the second if the way is straight. To enter a gap, it may
    /// have to line up first.
    std::optional<Vec2> turnBetween(Cell first, Cell second) {
        const Vec2 from = placeOf(first);
        const Vec2 to = placeOf(second);
        for (const Vec2 turn : {to, gapOf(second).linedUp(from), gapOf(first).linedUp(to)}) {
            if (isWayClear(placedAt(shape_, from), turn) && (turn == to || isWayClear(placedAt(shape_, turn), to)))
                return turn;
        }
        return std::nullopt;
    }

    /// Offers a step toward a neighbour that goes into a gap, along it or out of it. It may pass over a few points,
    /// since those at the mouth often have no room.
    template <class Estimate>
    [[gnu::noinline]] void offerGapStep(rules::Search& open, Cell at, Cell next, Estimate estimate) {
        constexpr int longestStep = 4;
        const Cell way{next.x - at.x, next.y - at.y};
        int count = 1;
        for (; !hasRoom(next); ++count) {
            if (count == longestStep) return;
            next = {next.x + way.x, next.y + way.y};
        }
        const double cost = open.cost(at) + count * (way.x == 0 || way.y == 0 ? 1 : std::numbers::sqrt2);
        if (!(isFree(at) && isFree(next)) && open.improves(next, cost) && turnBetween(at, next))
            open.improve(next, at, cost, estimate(next));
    }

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
        rooms_.assign(grid_.size(), Room::Free);
        gaps_.clear();

        // No wall may fit between two neighbours.
        Shape wide = shape_;
        const double least = maths::max(step_.x, step_.y) * 0.51;
        wide.half = {maths::max(wide.half.x, least), maths::max(wide.half.y, least)};
        const double size = maths::max(wide.bounds().w, wide.bounds().h) / 2;
        const Vec2 slack = step_ * 0.51 + Vec2{1, 1} * (least - std::min({least, shape_.half.x, shape_.half.y}));
        obstacles_ = obstaclesIn(
            tick_, Rect{corner_.x, corner_.y, grid_.width * step_.x, grid_.height * step_.y}.grown(size), blockers_);
        index_.clear();
        isRimBlocked_ = false;
        for (u32 i = 0; i < obstacles_.size(); ++i) {
            index_.put(i, obstacles_[i].bounds());
            eachIn(obstacles_[i].bounds().grown(size), [&](Cell cell) {
                if (roomAt(cell) == Room::Blocked) return;
                const std::optional<Vec2> out = wayOutOf(placedAt(wide, pointOf(cell)), obstacles_[i], true);
                if (!out) return;
                const bool isTight = std::fabs(out->x) <= slack.x && std::fabs(out->y) <= slack.y;
                rooms_[grid_.indexOf(cell)] = isTight ? Room::Tight : Room::Blocked;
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
            if (hasRoom(cell) && isWayClear(shape_, placeOf(cell)))
                open.offer(cell, cell, (placeOf(cell) - shape_.centre).length() / step_.x, estimate(cell));
        });

        std::optional<Cell> best;
        std::optional<Vec2> stop;
        mayFindMore_ = false;
        while (const std::optional<Cell> at = stop ? std::nullopt : open.next()) {
            stop = lastStopFrom(placeOf(*at));
            if (stop || !best || estimate(*at) < estimate(*best)) best = at;
            mayFindMore_ |= isRimBlocked_ && grid_.isBorder(*at);
            const bool isInGap = !isFree(*at);
            for (const Cell next : grid_.neighbours(*at, true)) {
                if (isInGap || !isFree(next)) {
                    offerGapStep(open, *at, next, estimate);
                } else if (isFree({next.x, at->y}) && isFree({at->x, next.y})) {
                    const double length = next.x == at->x || next.y == at->y ? 1 : std::numbers::sqrt2;
                    open.offer(next, *at, open.cost(*at) + length, estimate(next));
                }
            }
        }

        Route route{.isWhole = stop.has_value()};
        if (stop) route.corners.push_back(*stop);
        for (std::optional<Cell> cell = best; cell;
            cell = open.from(*cell) == *cell ? std::nullopt : std::optional(open.from(*cell))) {
            const Vec2 place = route.corners.emplace_back(placeOf(*cell));
            const Cell before = open.from(*cell);
            if (before == *cell || (isFree(before) && isFree(*cell))) continue;
            if (const Vec2 turn = *turnBetween(before, *cell); turn != place) route.corners.push_back(turn);
        }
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
    ScratchList<Room> rooms_;
    std::unordered_map<size_t, Gap> gaps_; ///< Of the points that have moved, by their positions in the grid.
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
