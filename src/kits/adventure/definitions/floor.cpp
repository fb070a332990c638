// A shortest path bends only at corners of the walkable region, and each of those is a polygon's corner or a crossing
// of two edges. So it is a shortest path among those points, between any two that see each other.

#include "kits/adventure/definitions/floor.h"

#include "core/maths.h"
#include "core/maths/shape.h"

#include <algorithm>
#include <limits>

namespace clew::adventure {

namespace {

constexpr double hair = 1e-5;

/// How far along `from` to `to` the edge crosses it.
std::optional<double> crossing(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
    const double slant = (to - from).cross(b - a);
    if (std::fabs(slant) < 1e-12) return std::nullopt;
    const double share = (a - from).cross(b - a) / slant;
    const double along = (a - from).cross(to - from) / slant;
    return share > 0 && share < 1 && along >= -1e-9 && along <= 1 + 1e-9 ? std::optional(share) : std::nullopt;
}

} // namespace

template <class Visit> void Floor::forEachEdge(Visit visit) const {
    for (const std::vector<Polygon>* list : {&floors, &holes}) {
        for (const Polygon polygon : *list) {
            for (size_t i = 0; i < polygon.size(); ++i) visit(polygon[i], polygon[(i + 1) % polygon.size()]);
        }
    }
}

bool Floor::holds(Vec2 point) const {
    const auto isIn = [&](Polygon polygon) { return polygonHolds(polygon, point); };
    return (floors.empty() || std::ranges::any_of(floors, isIn)) && std::ranges::none_of(holes, isIn);
}

bool Floor::touches(Vec2 point) const {
    bool found = holds(point);
    forEachEdge([&](Vec2 a, Vec2 b) {
        const Vec2 along = (b - a).unit();
        if (found || std::fabs(along.cross(point - a)) > hair) return;
        // A little way along an edge, to get inside even the sharpest corner.
        for (const double way : {-1e3 * hair, 1e3 * hair})
            found = found || holds(point + along * way + along.turned() * hair) ||
                    holds(point + along * way - along.turned() * hair);
    });
    return found;
}

bool Floor::isClear(Vec2 from, Vec2 to) const {
    const double length = (to - from).length();
    if (length < hair) return touches(from);
    std::vector<double> cuts = {0, 1};
    forEachEdge([&](Vec2 a, Vec2 b) {
        if (const std::optional<double> share = crossing(from, to, a, b)) cuts.push_back(*share);
    });
    std::ranges::sort(cuts);
    const Vec2 aside = (to - from).turned() * (hair / length);
    for (size_t i = 1; i < cuts.size(); ++i) {
        const Vec2 middle = from + (to - from) * ((cuts[i - 1] + cuts[i]) / 2);
        if ((cuts[i] - cuts[i - 1]) * length > hair && !holds(middle + aside) && !holds(middle - aside)) return false;
    }
    return true;
}

std::vector<Vec2> Floor::corners() const {
    std::vector<Vec2> found;
    const auto add = [&](Vec2 point) {
        const auto isSame = [&](Vec2 other) { return (other - point).length() < hair; };
        if (std::ranges::none_of(found, isSame) && touches(point)) found.push_back(point);
    };
    forEachEdge([&](Vec2 a, Vec2 b) {
        add(a);
        forEachEdge([&](Vec2 c, Vec2 d) {
            if (const std::optional<double> share = crossing(a, b, c, d)) add(a + (b - a) * *share);
        });
    });
    return found;
}

/// With the nearest point of each edge added to them.
std::vector<Vec2> Floor::byDistanceFrom(Vec2 point, std::vector<Vec2> candidates) const {
    forEachEdge([&](Vec2 a, Vec2 b) {
        const Vec2 foot = a + (b - a) * maths::clamp((point - a).dot(b - a) / (b - a).dot(b - a), 0, 1);
        if (touches(foot)) candidates.push_back(foot);
    });
    std::ranges::stable_sort(candidates, {}, [&](Vec2 each) { return (each - point).dot(each - point); });
    return candidates;
}

Vec2 Floor::nearest(Vec2 point) const {
    if (touches(point)) return point;
    const std::vector<Vec2> candidates = byDistanceFrom(point, corners());
    return candidates.empty() ? point : candidates[0];
}

Floor::Route Floor::route(Vec2 from, Vec2 to) const {
    if (isClear(from, to)) return {{to}, true};

    struct Stop {
        Vec2 at;
        double distance = std::numeric_limits<double>::infinity();
        size_t before = 0;
        bool done = false;
    };
    const std::vector<Vec2> bends = corners();
    std::vector<Stop> stops = {{nearest(from), 0}};
    for (const Vec2 each : bends) stops.push_back({each});
    for (Stop* next = stops.data(); next;) {
        Stop& stop = *std::exchange(next, nullptr);
        stop.done = true;
        for (Stop& other : stops) {
            const double distance = stop.distance + (other.at - stop.at).length();
            if (other.done) continue;
            if (distance < other.distance - hair && isClear(stop.at, other.at))
                other = {other.at, distance, static_cast<size_t>(&stop - stops.data())};
            if (std::isfinite(other.distance) && (!next || other.distance < next->distance)) next = &other;
        }
    }

    std::vector<Vec2> goals = byDistanceFrom(to, bends);
    goals.insert(goals.begin(), to);
    for (const Vec2 goal : goals) {
        const Stop* last = nullptr;
        const auto whole = [&](const Stop& stop) { return stop.distance + (goal - stop.at).length(); };
        for (const Stop& stop : stops) {
            if (stop.done && (!last || whole(stop) < whole(*last) - hair) && isClear(stop.at, goal)) last = &stop;
        }
        if (!last) continue;
        Route found{{goal}, (goal - to).length() < 0.5};
        for (; last != stops.data(); last = &stops[last->before]) found.points.push_back(last->at);
        if (stops[0].at != from) found.points.push_back(stops[0].at);
        std::ranges::reverse(found.points);
        return found;
    }
    return {};
}

} // namespace clew::adventure
