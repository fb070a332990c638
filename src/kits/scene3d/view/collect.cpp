// From a World's things to a Frame.

#include "core/bytes/hash.h"
#include "kits/scene3d/things/figure.h"
#include "kits/scene3d/things/ground.h"
#include "kits/scene3d/things/model_thing.h"
#include "kits/scene3d/things/shapes.h"
#include "kits/scene3d/view/setting.h"
#include "sim/view/draw_context.h"
#include "sim/view/stacking.h"

#include <numbers>

namespace clew::scene3d {
namespace {

/// Between the tiles that lie on one cell, as a share of the camera's distance.
constexpr double layerGap = 1e-4;
/// Walls of different heights share no corners, so a crack would open between two that only met.
constexpr double wallOverlap = 0.004;

double largestScale(const Transform3& transform) {
    const auto squared = [](Vec3 axis) { return axis.dot(axis); };
    return std::sqrt(
        maths::max(maths::max(squared(transform.xAxis), squared(transform.yAxis)), squared(transform.zAxis)));
}

class Collector {
public:
    Collector(DrawContext& context, const Outlook& outlook, Frame& frame)
        : context_(context), outlook_(outlook), frame_(frame) {}

    void addThing(const Thing& thing, const Found& found) {
        const Play& play = context_.play;
        const Transform3 placed = placementOf(play, thing, found, context_.alpha);
        double opacity = thing.alpha;
        if (thing.parented) play.things.forEachAncestor(thing, [&](const Thing& above) { opacity *= above.alpha; });
        if (found.sort == Sort::Light) return addLight(thing, found.as<Light3>(), placed, opacity);

        style_ = {.isUnlit = found.solid->unlit, .castsShadow = found.solid->castsShadow, .blend = thing.blend};
        instance_ = {.multiply = opacity == 1 ? thing.color : thing.color.faded(opacity),
            .add = thing.addColor,
            .tiling = static_cast<float>(found.solid->tiling)};
        if (found.sort == Sort::Ground) return addGround(thing, found.as<Ground>(), placed);
        const std::optional<Figure> figure = figureOf(context_.world, thing, found, placed, outlook_.lens.right);
        if (!figure) return;
        const Loaded& loaded = **figure->model;
        if (!outlook_.matters(figure->transform.origin, loaded.reach * largestScale(figure->transform))) return;
        if (found.sort == Sort::Model) {
            const double ago = deltaIn(play.tasks, thing.scope) *
                               (play.tasks.isStopped(thing.scope) ? 0 : 1 - context_.alpha);
            return addModel(*figure, found.as<ModelThing>().pose(context_.world, loaded, ago));
        }
        if (!thing.image.isNil()) usePicture(context_.picture(thing.image, thing.frame), thing.filter);
        add(*figure->model, 0, figure->transform);
    }

    /// The lights that count are those nearest to what the camera looks at.
    void finish() {
        std::ranges::sort(
            frame_.translucent, {}, [](const Frame::Translucent& each) { return std::pair(-each.depth, each.serial); });
        std::ranges::sort(lights_, {}, [](const Lamp& each) { return std::pair(each.gap, each.serial); });
        const size_t count = std::min(lights_.size(), Frame::lightLimit);
        for (size_t i = 0; i < count; ++i) {
            frame_.setting.lightPlaces[i] = lights_[i].place;
            frame_.setting.lightColors[i] = lights_[i].color;
        }
        frame_.setting.measures[2] = static_cast<float>(count);
    }

private:
    struct Lamp {
        double gap = 0;
        u32 serial = 0;
        Frame::Setting::Four place{};
        Frame::Setting::Four color{};
    };

    void addLight(const Thing& thing, const Light3& light, const Transform3& placed, double opacity) {
        const double radius = light.directional ? 0 : light.radius * largestScale(placed);
        if (!light.directional && !(radius > 0 && outlook_.matters(placed.origin, radius))) return;
        const Lens& lens = outlook_.lens;
        const double gap = (placed.origin - lens.eye - lens.forward * lens.distance).length() - radius;
        const auto [x, y, z] = Model::Vertex::narrowed(light.directional ? placed.yAxis.unit() * -1 : placed.origin);
        lights_.push_back({light.directional ? -Box3::beyond : gap, thing.serial, {x, y, z, static_cast<float>(radius)},
            lightOf(thing.color, light.intensity * opacity)});
    }

    void usePicture(const Region& region, Filter filter) {
        style_.hasPicture = true;
        style_.page = region.page;
        style_.isLinear = context_.isLinear(filter);
        instance_.region = {region.left, region.top, region.right, region.bottom};
    }

    void addModel(const Figure& figure, std::span<const Transform3> nodes) {
        const Model& model = (*figure.model)->model;
        u32 lastSkin = Model::none;
        for (const Model::Part& part : model.parts) {
            style_.isSkinned = part.skin != Model::none;
            if (style_.isSkinned && std::exchange(lastSkin, part.skin) != part.skin) {
                const Model::Skin& skin = model.skins[part.skin];
                instance_.firstBone = static_cast<float>(frame_.bones.size());
                for (size_t i = 0; i < skin.joints.size(); ++i)
                    frame_.bones.push_back(rowsOf(nodes[skin.joints[i]] * skin.inverseBinds[i]));
            }
            add(*figure.model, part.mesh, style_.isSkinned ? figure.transform : figure.transform * nodes[part.node]);
        }
    }

    void addGround(const Thing& thing, const Ground& ground, const Transform3& placed) {
        const rules::Grid& grid = ground.grid;
        const TileMap* map = ground.file.isNil()
                                 ? nullptr
                                 : context_.world.game->content.findMap(context_.play.memory.text(ground.file));
        const Color tint = instance_.multiply;
        const double scale = largestScale(placed);
        for (u32 i = 0; i < grid.size(); ++i) {
            const Cell cell = grid.cellOf(i);
            const std::optional<double> top = ground.topOf(cell);
            if (!top) continue;
            const double bottom = ground.bottomUnder(*top);
            const Vec2 centre = ground.centreOf(cell);
            if (!outlook_.matters(placed({centre.x, centre.y, (*top + bottom) / 2}), scale * (1 + (*top - bottom) / 2)))
                continue;

            style_.hasPicture = false;
            style_.page = 0;
            instance_.multiply = tint.times(ground.sideColor);
            addWalls(ground, cell, *top, placed);

            const GroundCell& own = (*ground.cells)[i];
            instance_.multiply = tint.times(own.color);
            if (!thing.image.isNil()) usePicture(context_.picture(thing.image, own.frame), thing.filter);
            if (!map || !addTiles(thing, ground, *map, cell, placed))
                addCap(ground, placed * ground.columnAt(cell, *top, *top));
        }
    }

    /// Only what stands above a neighbour. The edge of a wall that is buried would show between two tops.
    void addWalls(const Ground& ground, Cell cell, double top, const Transform3& placed) {
        // With a margin, so that a cell on the border has all of its neighbours. Hexes repeat every two cells.
        const rules::Grid wider{ground.grid.shape, ground.grid.width + 4, ground.grid.height + 4};
        const double width = (ground.grid.isSquare() ? 1 : std::numbers::inv_sqrt3) + wallOverlap;
        for (const Cell shifted : wider.neighbours({cell.x + 2, cell.y + 2}, false)) {
            const Cell other{shifted.x - 2, shifted.y - 2};
            const double low = ground.topOf(other).value_or(ground.bottomUnder(top));
            if (low >= top) continue;
            const Vec2 out = ground.centreOf(other) - ground.centreOf(cell);
            const Vec2 middle = ground.centreOf(cell) + out / 2;
            const Transform3 wall{{out.y * width, -out.x * width, 0}, {0, 0, top - low}, {out.x, out.y, 0},
                {middle.x, middle.y, (low + top) / 2}};
            add(unitShape(UnitShape::Wall), 0, placed * wall);
        }
    }

    void addCap(const Ground& ground, const Transform3& transform) {
        // A picture of a pointed hexagon lies across the unit one.
        instance_.tiling = ground.grid.shape == rules::GridShape::HexRows ? -1 : 1;
        add(unitShape(ground.grid.isSquare() ? UnitShape::Plane : UnitShape::HexCap), 0, transform);
    }

    /// False if the map shows none there.
    bool addTiles(const Thing& thing, const Ground& ground, const TileMap& map, Cell cell, const Transform3& placed) {
        const i32 x = map.area.left + cell.x;
        const i32 y = map.area.top + cell.y;
        int count = 0;
        for (const MapLayer& layer : map.layers) {
            if (!layer.visible || !layer.cells || !layer.area.holds(x, y)) continue;
            const CellCode code{(*layer.cells)[layer.area.indexOf(x, y)]};
            const Tileset* tileset = code.isEmpty() ? nullptr : map.tilesetOf(code.tile());
            if (!tileset) continue;
            const TileFacts* facts = map.factsOf(code.tile());
            u32 frame = code.tile() - tileset->first;
            if (facts && facts->animation)
                frame = facts->animation->frameAt(
                    std::fmod(context_.nowIn(thing.scope), facts->animation->frames.back().ends));
            const std::span<const Region> frames = context_.painter.atlas.frames(tileset->image);
            usePicture(frames[std::min<size_t>(frame, frames.size() - 1)], thing.filter);

            const double top = ground.topOf(cell).value_or(0) + count++ * layerGap * outlook_.lens.distance;
            Transform3 cap = ground.columnAt(cell, top, top);
            if (code.has(CellCode::swapped) && ground.grid.isSquare()) std::swap(cap.xAxis, cap.zAxis);
            for (Vec3* axis : {&cap.xAxis, &cap.zAxis}) {
                axis->x *= code.has(CellCode::flipX) ? -1 : 1;
                axis->y *= code.has(CellCode::flipY) ? -1 : 1;
            }
            addCap(ground, placed * cap);
        }
        return count > 0;
    }

    void add(const LoadedModel& model, u32 mesh, const Transform3& transform) {
        style_.model = model.get();
        style_.mesh = mesh;
        // A model's axes are themselves a mirror image of the world's.
        style_.isMirrored = transform.determinant() > 0;
        style_.isTranslucent = instance_.multiply.a < 255 || style_.blend != Blend::Normal ||
                               model->model.meshes[mesh].material.alpha == Model::Material::Alpha::Blend;
        if (last_ >= frame_.batches.size() || frame_.batches[last_].style != style_) {
            last_ = frame_.places.try_emplace(style_, frame_.batches.size()).first->second;
            if (last_ == frame_.batches.size()) frame_.batches.push_back({style_, model});
        }
        instance_.rows = rowsOf(transform);
        if (!style_.isTranslucent) return frame_.batches[last_].instances.push_back(instance_);
        const double depth = outlook_.lens.seen(transform(model->meshBounds[mesh].centre())).z;
        frame_.translucent.push_back({static_cast<float>(maths::clamp(depth, -1e30, 1e30)),
            static_cast<u32>(frame_.translucent.size()), static_cast<u32>(last_), instance_});
    }

    DrawContext& context_;
    const Outlook& outlook_;
    Frame& frame_;
    Style style_;
    Instance instance_;
    size_t last_ = 0;
    ScratchList<Lamp> lights_;
};

/// Keeps its storage, unless most of its batches are no longer used.
Frame& emptyFrameOf(DrawList& list) {
    if (!dynamic_cast<Frame*>(list.custom.get())) list.custom = std::make_unique<Frame>();
    list.isCustom = true;
    auto& frame = static_cast<Frame&>(*list.custom);
    const auto isIdle = [](const Batch& batch) { return batch.instances.empty(); };
    if (std::ranges::count_if(frame.batches, isIdle) > 16 + std::ssize(frame.batches) / 2) {
        frame.batches.clear();
        frame.places.clear();
    }
    for (Batch& batch : frame.batches) batch.instances.clear();
    frame.translucent.clear();
    frame.bones.clear();
    return frame;
}

} // namespace

Rows rowsOf(const Transform3& t) {
    const auto f = [](double value) { return static_cast<float>(value); };
    return {f(t.xAxis.x), f(t.yAxis.x), f(t.zAxis.x), f(t.origin.x), f(t.xAxis.y), f(t.yAxis.y), f(t.zAxis.y),
        f(t.origin.y), f(t.xAxis.z), f(t.yAxis.z), f(t.zAxis.z), f(t.origin.z)};
}

u64 Frame::hash(u64 seed) const {
    seed = hashOfItems<Translucent>(translucent, hashOfItems<Rows>(bones, hashOfItems<Setting>({&setting, 1}, seed)));
    for (const Batch& batch : batches) {
        const Style& style = batch.style;
        seed = hashOfItems<Instance>(
            batch.instances, mixBits(mixBits(seed, std::bit_cast<uintptr_t>(style.model)), style.mesh));
    }
    return seed;
}

void drawScene(DrawContext& context) {
    Painter& painter = context.painter;
    if (!painter.hasRoomOffscreen()) return;
    const auto& scene = context.play.kit<Scene>();
    const double grain = scene.pixelSize == 0
                             ? 1
                             : maths::max(
                                   scene.pixelSize * context.pixelsPerUnit / context.world.game->pixelsPerUnit, 1);
    const Rect target = painter.target();
    const Painter picture = painter.offscreen(target.w / grain, target.h / grain);
    picture.list.background = scene.sky;
    Frame& frame = emptyFrameOf(picture.list);
    const Outlook outlook(scene, scene.camera.lens({target.w, target.h}, context.alpha));
    frame.setting = outlook.setting();

    const Things& things = context.play.things;
    const Stacking stacking(context.world, context.play.screen.visibleLayers(true, true));
    Collector collector(context, outlook, frame);
    for (size_t i = 0; i < things.order.size(); ++i) {
        things.lookAhead<4>(i);
        const Thing* thing = things.pool.find(things.order[i]);
        if (!thing) continue;
        if (const Found found(context.play, *thing); found && stacking.of(*thing)) collector.addThing(*thing, found);
    }
    collector.finish();

    // The compositor must draw any render target that is shown before this picture.
    const auto read = [&](const Style& style) {
        const auto isIt = [&](const DrawList::Batch& each) { return each.pass.page == style.page; };
        if (style.page >= Region::offscreen && std::ranges::none_of(picture.list.batches, isIt))
            picture.list.batches.push_back({{.page = style.page}});
    };
    for (const Batch& batch : frame.batches) {
        if (!batch.instances.empty()) read(batch.style);
    }
    for (const Frame::Translucent& each : frame.translucent) read(frame.batches[each.batch].style);
    painter.brush = {.pass = {.linear = scene.pixelSize == 0}, .reduces = false};
    painter.picture(picture.whole(), target);
}

} // namespace clew::scene3d
