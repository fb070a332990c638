#include "kits/physics/shapes.h"

#include "core/bytes/hash.h"
#include "core/maths/trapezoid.h"
#include "sim/world.h"

#include <algorithm>

namespace clew::physics {
namespace {

// In metres.
constexpr double leastHalf = 0.01;
constexpr double largestHalf = 1e4;
/// Polygons rest this far from each other's edges, so boxes are made that much smaller and stack to their true height.
constexpr double skin = b2_polygonRadius - b2_linearSlop / 2;

class Builder {
public:
    Builder(Build& build, double density) : build_(build), density_(density) {}

    void addCircle(Vec2 centre, double radius, double share = 1) {
        add(Fixture::Sort::Circle, {&centre, 1}, share).numbers.push_back(static_cast<float>(radius));
        build_.reach = std::max(build_.reach, static_cast<float>(centre.length() + radius));
    }

    void addBox(Vec2 centre, Vec2 half) {
        const Vec2 inner{maths::max(half.x - skin, leastHalf / 2), maths::max(half.y - skin, leastHalf / 2)};
        const std::array corners = {
            centre - inner, centre + Vec2{inner.x, -inner.y}, centre + inner, centre + Vec2{-inner.x, inner.y}};
        add(Fixture::Sort::Polygon, corners, half.x * half.y / (inner.x * inner.y));
    }

    void addCapsule(Vec2 centre, Vec2 half) {
        const double radius = maths::min(half.x, half.y);
        const Vec2 toEnd = half - Vec2{radius, radius};
        if (toEnd.length() < leastHalf) return addCircle(centre, radius);
        addBox(centre, half.x > half.y ? Vec2{toEnd.x, radius} : Vec2{radius, toEnd.y});
        // Half of each circle is inside the box.
        addCircle(centre - toEnd, radius, 0.5);
        addCircle(centre + toEnd, radius, 0.5);
    }

    void addPolygon(const std::vector<Vec2>& points) {
        if (addIfConvex(points)) return;
        for (const Trapezoid& part : Trapezoid::of(points))
            addIfConvex({{part.left, part.top.x}, {part.right, part.top.y}, {part.right, part.bottom.y},
                {part.left, part.bottom.x}});
    }

private:
    Fixture& add(Fixture::Sort sort, std::span<const Vec2> points, double share) {
        Fixture& fixture = build_.fixtures.emplace_back(Fixture{sort, {}, static_cast<float>(density_ * share)});
        for (const Vec2 point : points) {
            fixture.numbers.insert(fixture.numbers.end(), {static_cast<float>(point.x), static_cast<float>(point.y)});
            build_.reach = std::max(build_.reach, static_cast<float>(point.length()));
        }
        return fixture;
    }

    bool addIfConvex(const std::vector<Vec2>& points) {
        std::vector<Vec2> corners;
        for (const Vec2 point : points) {
            const auto isApart = [&](Vec2 other) { return (point - other).length() > b2_linearSlop; };
            if (corners.empty() || (isApart(corners.back()) && isApart(corners.front()))) corners.push_back(point);
        }
        if (corners.size() < 3 || corners.size() > b2_maxPolygonVertices) return false;
        double area = 0;
        for (size_t i = 2; i < corners.size(); ++i)
            area += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]) / 2;
        if (area < 0) std::ranges::reverse(corners);
        for (size_t i = 0; i < corners.size(); ++i) {
            const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
            if (std::ranges::any_of(corners, [&](Vec2 each) { return side.cross(each - corners[i]) < -1e-9; }))
                return false;
        }
        if (std::fabs(area) < leastHalf * leastHalf) return false;
        add(Fixture::Sort::Polygon, corners, 1);
        return true;
    }

    Build& build_;
    double density_;
};

} // namespace

std::pair<BodyShape, Rect> outlineOf(const Play& play, const Thing& thing, const RigidBody& body) {
    const BodyShape shape = body.shape == BodyShape::Polygon && body.points.size() < 3 ? BodyShape::Box : body.shape;
    const auto* hit = thing.hit.isNil() ? nullptr : play.objects.get<HitShape>(thing.hit);
    if (!hit) return {shape, thing.box()};
    if (hit->radius > 0) return {BodyShape::Circle, Rect::around({hit->x, hit->y}, {hit->radius, hit->radius})};
    return {shape, Rect::around({hit->x, hit->y}, Vec2{hit->w, hit->h} / 2)};
}

Build buildOf(const Play& play, const Thing& thing, const RigidBody& body, const Frame& frame) {
    const Vec2 scale = frame.scale / play.kit<Physics>().meter;
    const auto inMetres = [&](Vec2 point) {
        return Vec2{maths::clamp(point.x * scale.x, -largestHalf, largestHalf),
            maths::clamp(point.y * scale.y, -largestHalf, largestHalf)};
    };
    const auto [shape, box] = outlineOf(play, thing, body);
    const Vec2 centre = inMetres(box.centre());
    const Vec2 size = inMetres({box.w / 2, box.h / 2});
    const Vec2 half{maths::max(std::fabs(size.x), leastHalf), maths::max(std::fabs(size.y), leastHalf)};

    Build build{.friction = static_cast<float>(body.friction),
        .bounce = static_cast<float>(body.bounce),
        .isSensor = body.sensor,
        .isUpright = body.fixedRotation,
        .tags = thing.tags.bits,
        .ignores = body.ignores.bits,
        .thickness = static_cast<float>(maths::min(half.x, half.y))};
    Builder builder(build, body.density);
    if (shape == BodyShape::Circle) builder.addCircle(centre, maths::min(half.x, half.y));
    if (shape == BodyShape::Capsule) builder.addCapsule(centre, half);
    if (shape == BodyShape::Polygon) {
        std::vector<Vec2> points(body.points.size());
        std::ranges::transform(body.points, points.begin(), inMetres);
        builder.addPolygon(points);
    }
    if (build.fixtures.empty()) builder.addBox(centre, half);
    return build;
}

u64 signatureOf(const Play& play, const Thing& thing, const RigidBody& body, const Frame& frame, double meter) {
    const auto [shape, box] = outlineOf(play, thing, body);
    const std::array numbers = {
        box.x, box.y, box.w, box.h, frame.scale.x, frame.scale.y, meter, body.density, body.friction, body.bounce};
    const u64 choices = static_cast<u64>(shape) << 2 | (body.sensor ? 2 : 0) | (body.fixedRotation ? 1 : 0);
    const u64 hash = hashBytes({reinterpret_cast<const char*>(numbers.data()), sizeof numbers},
        mixBits(mixBits(choices, thing.tags.bits), body.ignores.bits));
    if (shape != BodyShape::Polygon) return hash;
    return hashBytes({reinterpret_cast<const char*>(body.points.data()), body.points.size() * sizeof(Vec2)}, hash);
}

} // namespace clew::physics
