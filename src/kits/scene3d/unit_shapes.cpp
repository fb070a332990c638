#include "kits/scene3d/library.h"

namespace clew::scene3d {
namespace {

constexpr int roundSides = 32;
constexpr int sphereRings = 16;

Model::Vertex vertexAt(Vec3 point, Vec3 normal, Vec2 uv) {
    return {Model::Vertex::narrowed(point), Model::Vertex::narrowed(normal),
        {static_cast<float>(uv.x), static_cast<float>(uv.y)}};
}

/// Anticlockwise from above, as x and z.
std::vector<Vec2> outlineOf(UnitShape shape) {
    if (shape == UnitShape::HexCap || shape == UnitShape::HexColumn)
        return {{0.5, 0}, {0.25, -0.5}, {-0.25, -0.5}, {-0.5, 0}, {-0.25, 0.5}, {0.25, 0.5}};
    if (shape != UnitShape::Cylinder && shape != UnitShape::Sphere)
        return {{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
    std::vector<Vec2> points(roundSides);
    for (int i = 0; i < roundSides; ++i) points[i] = Vec2::heading(-90 - 360.0 * i / roundSides) / 2;
    return points;
}

void addCap(Model::Mesh& mesh, std::span<const Vec2> outline, double height, double facing) {
    std::vector<Model::Vertex> corners;
    for (const Vec2 point : outline)
        corners.push_back(vertexAt({point.x, height, point.y}, {0, facing, 0}, point + Vec2{0.5, 0.5}));
    if (facing < 0) std::ranges::reverse(corners);
    mesh.addFace(corners);
}

/// A picture goes once round what is round, and once across each side of anything else.
void addSides(Model::Mesh& mesh, std::span<const Vec2> outline, int rings) {
    const bool isRound = outline.size() == roundSides;
    for (size_t side = 0; side < outline.size(); ++side) {
        const std::array ends{outline[side], outline[(side + 1) % outline.size()]};
        const auto corner = [&](size_t end, int ring) {
            const double down = 1.0 * ring / rings;
            const Vec2 arc = rings == 1 ? Vec2{1 - 2 * down, 1} : Vec2::heading(180 * down);
            const Vec3 point{ends[end].x * arc.y, arc.x / 2, ends[end].y * arc.y};
            const Vec2 out = isRound ? ends[end] : (ends[1] - ends[0]).turned();
            const double across = isRound ? static_cast<double>(side + end) / roundSides : static_cast<double>(end);
            return vertexAt(point, (rings == 1 ? Vec3{out.x, 0, out.y} : point).unit(), {across, down});
        };
        for (int ring = 0; ring < rings; ++ring)
            mesh.addFace(std::array{corner(0, ring), corner(0, ring + 1), corner(1, ring + 1), corner(1, ring)});
    }
}

Model::Mesh meshOfShape(UnitShape shape) {
    using enum UnitShape;
    const std::vector<Vec2> outline = outlineOf(shape);
    Model::Mesh mesh;
    mesh.material.isDoubleSided = shape == Plane;
    if (shape == Card || shape == Wall) {
        // A card is lit as the ground that it stands on is.
        const Vec3 normal = shape == Card ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
        const auto corner = [&](double x, double y) { return vertexAt({x - 0.5, 0.5 - y, 0}, normal, {x, y}); };
        mesh.addFace(std::array{corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)});
    } else if (shape == Plane || shape == HexCap) {
        addCap(mesh, outline, 0, 1);
    } else {
        addSides(mesh, outline, shape == Sphere ? sphereRings : 1);
    }
    if (shape == Box || shape == Cylinder) {
        addCap(mesh, outline, 0.5, 1);
        addCap(mesh, outline, -0.5, -1);
    }
    return mesh;
}

} // namespace

const LoadedModel& unitShape(UnitShape shape) {
    static const auto all = [] {
        std::array<LoadedModel, static_cast<size_t>(UnitShape::HexCap) + 1> made;
        for (size_t i = 0; i < made.size(); ++i)
            made[i] = std::make_shared<Loaded>(Model::of(meshOfShape(static_cast<UnitShape>(i))));
        return made;
    }();
    return all[static_cast<size_t>(shape)];
}

} // namespace clew::scene3d
