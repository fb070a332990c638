#include "kits/scene3d/picking.h"

#include "kits/scene3d/pose.h"
#include "kits/scene3d/state.h"
#include "kits/scene3d/things/figure.h"
#include "kits/scene3d/things/ground.h"
#include "kits/scene3d/things/model_thing.h"
#include "kits/scene3d/things/shapes.h"
#include "sim/tick.h"
#include "sim/view/stacking.h"

namespace clew::scene3d {
namespace {

/// Each keeps the least t at which the ray has met anything.
class Probe {
public:
    explicit Probe(Tick& tick) : tick_(tick) {}

    double nearest = Box3::beyond;

    void model(const Loaded& loaded, std::span<const Transform3> nodes, const Ray3& ray) {
        for (const Model::Part& part : loaded.model.parts) {
            tick_.spend(20);
            const Model::Mesh& mesh = loaded.model.meshes[part.mesh];
            if (part.skin != Model::none) {
                tick_.spend(mesh.vertices.size() * 8);
                skinVertices(loaded.model, part, nodes, points_);
                triangles(mesh, ray, [&](u32 index) { return points_[index]; });
            } else if (const std::optional<Transform3> inverse = nodes[part.node].inverse()) {
                const Ray3 own = ray.through(*inverse);
                if (own.crosses(loaded.meshBounds[part.mesh]))
                    triangles(mesh, own, [&](u32 index) { return mesh.vertices[index].point(); });
            }
        }
    }

    void ground(const Ground& ground, const Ray3& ray) {
        const rules::Grid& grid = ground.grid;
        const Loaded& sides = *unitShape(grid.isSquare() ? UnitShape::SquareColumn : UnitShape::HexColumn);
        const Loaded& cap = *unitShape(grid.isSquare() ? UnitShape::Plane : UnitShape::HexCap);
        const Vec2 size = ground.cellSize();
        const Vec2 pitch{size.x * (grid.shape == rules::GridShape::Hex ? 0.75 : 1),
            size.y * (grid.shape == rules::GridShape::HexRows ? 0.75 : 1)};
        alongGrid(ray, pitch, {grid.width, grid.height}, [&](Cell cell) {
            const std::optional<double> top = ground.topOf(cell);
            if (!top) return;
            for (const auto& [shape, low] : {std::pair(&cap, *top), {&sides, ground.bottomUnder(*top)}}) {
                if (const auto inverse = ground.columnAt(cell, low, *top).inverse();
                    inverse && (shape == &cap || low < *top))
                    model(*shape, shape->rest, ray.through(*inverse));
            }
        });
    }

    /// The ray is in the heightmap's own units.
    void terrain(const Heightmap& map, const Ray3& ray) {
        alongGrid(ray, map.corner(1, 1).flat(), {map.width - 1, map.height - 1}, [&](Cell at) {
            for (const Vec3 third : {map.corner(at.x + 1, at.y), map.corner(at.x, at.y + 1)})
                keep(ray.hits(map.corner(at.x, at.y), map.corner(at.x + 1, at.y + 1), third));
        });
    }

private:
    void keep(std::optional<double> t) { nearest = maths::min(nearest, t.value_or(nearest)); }

    template <class Point> void triangles(const Model::Mesh& mesh, const Ray3& ray, Point point) {
        tick_.spend(mesh.indices.size());
        for (size_t i = 0; i < mesh.indices.size(); i += 3)
            keep(ray.hits(point(mesh.indices[i]), point(mesh.indices[i + 1]), point(mesh.indices[i + 2])));
    }

    /// Visits at least the cells that the ray passes over, until it is beyond what it has met.
    template <class Visit> void alongGrid(const Ray3& ray, Vec2 pitch, Cell count, Visit visit) {
        const Ray3 inCells = ray.through(Transform3::scaling({1 / pitch.x, 1 / pitch.y, 0}));
        const double speed = inCells.direction.length();
        const auto span =
            speed == 0
                ? std::pair(0.0, 0.0)
                : inCells.crosses({{-1, -1, 0}, {count.x + 1.0, count.y + 1.0, 0}}).value_or(std::pair(1.0, 0.0));
        for (int i = 0; i < count.x + count.y + 8; ++i) {
            const double t = span.first + (i == 0 ? 0 : i / speed);
            if (!(t <= maths::min(span.second, nearest) + 1 / speed)) return;
            tick_.spend(40);
            const Vec3 at = inCells.at(t);
            const auto floored = [](double along) {
                return static_cast<i32>(std::floor(maths::clamp(along, -4, 1e6)));
            };
            for (i32 y = std::max(floored(at.y) - 1, 0); y < std::min(floored(at.y) + 2, count.y); ++y) {
                for (i32 x = std::max(floored(at.x) - 1, 0); x < std::min(floored(at.x) + 2, count.x); ++x)
                    visit(Cell{x, y});
            }
            if (speed == 0) return;
        }
    }

    Tick& tick_;
    std::vector<Vec3> points_;
};

void probeThing(Tick& tick, Probe& probe, const Thing& thing, const Found& found, const Ray3& ray, Vec3 right) {
    const Transform3 placed = placementOf(tick.play, thing);
    if (found.sort == Sort::Ground) {
        if (const auto inverse = placed.inverse()) probe.ground(found.as<Ground>(), ray.through(*inverse));
        return;
    }
    const std::optional<Figure> figure = figureOf(tick.world, thing, found, placed, right);
    const std::optional<Transform3> inverse = figure ? figure->transform.inverse() : std::nullopt;
    if (!figure || !inverse) return;
    const Loaded& loaded = **figure->model;
    const Ray3 own = ray.through(*inverse);
    const Vec3 reach{loaded.reach, loaded.reach, loaded.reach};
    if (!own.crosses({reach * -1, reach})) return;
    if (found.sort == Sort::Terrain) {
        Transform3 toMap = fromModelAxes;
        toMap.origin = {0.5, 0.5, 0.5};
        return probe.terrain(*found.as<Terrain>().heights(tick.world), own.through(toMap));
    }
    tick.spend(loaded.rest.size() * 20);
    probe.model(loaded, found.sort == Sort::Model ? found.as<ModelThing>().pose(tick.world, loaded) : loaded.rest, own);
}

} // namespace

std::optional<Hit> firstHit(Tick& tick, const Ray3& ray, Tags tags) {
    const Vec3 right = directionOf(tick.play.kit<Scene>().camera.yaw + 90, 0);
    const Stacking stacking(tick.world);
    Probe probe(tick);
    Id<Thing> first;
    tick.play.things.forEach([&](Id<Thing> id, const Thing& thing) {
        tick.spend(2);
        const Found found(tick.play, thing);
        if (!found || !tags.admits(thing.tags) || !stacking.of(thing)) return;
        tick.spend(20);
        const double before = probe.nearest;
        probeThing(tick, probe, thing, found, ray, right);
        if (probe.nearest < before) first = id;
    });
    if (!first || probe.nearest > largestNumber / 4) return std::nullopt;
    const Vec3 point = ray.at(probe.nearest);
    return Hit{first, point.x, point.y, point.z, probe.nearest};
}

const Type& Hit::describe() {
    static const Type type = record<Hit>("Hit3d", "Where a ray has met a thing.",
        {field("thing", &Hit::thing, "What it met."), field("x", &Hit::x, "In the world."),
            field("y", &Hit::y, "In the world."), field("z", &Hit::z, "In the world."),
            field("distance", &Hit::distance, "From where the ray began.")});
    return type;
}

} // namespace clew::scene3d
