#include "kits/scene3d/library.h"

#include "core/describe.h"
#include "kits/scene3d/pose.h"

namespace clew::scene3d {
namespace {

Model::Mesh meshOfHeights(const Heightmap& map) {
    Model::Mesh mesh;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const Vec3 at = map.corner(x, y);
            const Vec3 east = map.corner(std::min(x + 1, map.width - 1), y) - map.corner(std::max(x - 1, 0), y);
            const Vec3 south = map.corner(x, std::min(y + 1, map.height - 1)) - map.corner(x, std::max(y - 1, 0));
            const Vec3 normal = east.cross(south).unit();
            mesh.vertices.push_back({Model::Vertex::narrowed({at.x - 0.5, at.z - 0.5, at.y - 0.5}),
                Model::Vertex::narrowed({normal.x, normal.z, normal.y}),
                {static_cast<float>(at.x), static_cast<float>(at.y)}});
            const u32 own = y * map.width + x;
            const u32 above = own - map.width;
            if (x > 0 && y > 0)
                mesh.indices.insert(mesh.indices.end(), {above - 1, own - 1, own, above - 1, own, above});
        }
    }
    return mesh;
}

} // namespace

Loaded::Loaded(Model given) : model(std::move(given)) {
    for (const Model::Mesh& mesh : model.meshes) {
        Box3& box = meshBounds.emplace_back();
        for (const Model::Vertex& vertex : mesh.vertices) box.add(vertex.point());
    }
    poseNodes(model, {}, rest);
    std::vector<Vec3> points;
    for (const Model::Part& part : model.parts) {
        const Box3 box = meshBounds[part.mesh].through(rest[part.node]);
        points = {box.low, box.high};
        if (part.skin != Model::none) skinVertices(model, part, rest, points);
        for (const Vec3 point : points) bounds.add(point);
    }
    if (bounds.isEmpty()) return;

    constexpr int samples = 16;
    double stray = 0;
    std::vector<Transform3> posed;
    for (const Model::Animation& animation : model.animations) {
        for (int i = 0; i <= samples; ++i) {
            poseNodes(model, std::array{Sample{&animation, animation.seconds * i / samples, 1}}, posed);
            for (size_t j = 0; j < posed.size(); ++j)
                stray = maths::max(stray, (posed[j].origin - rest[j].origin).length());
        }
    }
    reach = (bounds.centre().length() + bounds.radius()) * (model.animations.empty() ? 1 : 2) + stray;
}

Vec3 Heightmap::corner(int x, int y) const {
    return {x / (width - 1.0), y / (height - 1.0), levels[static_cast<size_t>(y) * width + x] / 255.0};
}

std::optional<double> Heightmap::at(Vec2 point) const {
    if (!(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1)) return std::nullopt;
    const int x = std::min(static_cast<int>(point.x * (width - 1)), width - 2);
    const int y = std::min(static_cast<int>(point.y * (height - 1)), height - 2);
    const double across = point.x * (width - 1) - x;
    const double down = point.y * (height - 1) - y;
    const double first = corner(x, y).z;
    const double middle = (across > down ? corner(x + 1, y) : corner(x, y + 1)).z;
    return first + (middle - first) * maths::max(across, down) +
           (corner(x + 1, y + 1).z - middle) * maths::min(across, down);
}

const LoadedModel& Library::model(const Content& content, std::string_view name) const {
    const std::scoped_lock lock(shelf_->mutex);
    if (const auto found = shelf_->models.find(name); found != shelf_->models.end()) return found->second;
    if (!content.find(AssetKind::Model, name)) raise("{}", content.missing(AssetKind::Model, name));
    return shelf_->models.emplace(name, std::make_shared<Loaded>(Model::read(content.read(name)))).first->second;
}

const Heightmap& Library::heightmap(const Content& content, std::string_view name) const {
    const std::scoped_lock lock(shelf_->mutex);
    if (const auto found = shelf_->heightmaps.find(name); found != shelf_->heightmaps.end()) return found->second;
    if (const Asset* asset = content.find(AssetKind::Image, name)) {
        const Rect size = asset->frames[0];
        if (maths::min(size.w, size.h) < 2 || maths::max(size.w, size.h) > Heightmap::sideLimit)
            raise("'{}' is {} by {} pixels, and a heightmap has from 2 to {} a side", name, size.w, size.h,
                Heightmap::sideLimit);
    }
    const Bitmap image = content.firstFrameOf(name);
    Heightmap map{image.width, image.height};
    for (const Color pixel : image.pixels) map.levels.push_back((pixel.r + pixel.g + pixel.b) / 3);
    map.mesh = std::make_shared<Loaded>(Model::of(meshOfHeights(map)));
    return shelf_->heightmaps.emplace(name, std::move(map)).first->second;
}

const Type& Library::describe() {
    static const Type type = record<Library>("Library3d", "", {});
    return type;
}

} // namespace clew::scene3d
