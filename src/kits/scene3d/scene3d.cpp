#include "kits/scene3d/picking.h"
#include "kits/scene3d/state.h"
#include "kits/scene3d/things/floors.h"
#include "kits/scene3d/things/ground.h"
#include "kits/scene3d/things/model_thing.h"
#include "kits/scene3d/things/shapes.h"
#include "kits/scene3d/things/walking.h"
#include "kits/scene3d/view/frame.h"
#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/sound/listener.h"
#include "sim/tasks/event.h"
#include "sim/things/heights.h"
#include "sim/tick.h"

namespace clew::scene3d {
namespace {

bool readPoint3(Tick& tick, void* object, Value value) {
    Vec3& point = *static_cast<Vec3*>(object);
    if (value.is(luawe::Tag::Vector)) {
        const luawe::Vector vector = tick.memory.object<luawe::Vector>(value);
        for (const auto& [to, from] : {std::pair(&point.x, vector.x), {&point.y, vector.y}, {&point.z, vector.z}})
            typeOf<double>().writeNumber(to, from);
    } else if (value.isHandle() && tick.api.classOf(value).part) {
        point = placementOf(tick.play, tick.thing({idOf(value)})).origin;
    } else if (value.is(luawe::Tag::Table) && !tick.memory.items(value).empty()) {
        const auto parts = fromScript<std::array<double, 3>>(tick, value);
        point = {parts[0], parts[1], parts[2]};
    } else if (value.is(luawe::Tag::Table)) {
        for (const Field& field : Vec3::describe().fields)
            fieldFromScript(tick, field, field.in(object), tick.fieldOf({value}, field.name));
    } else {
        return false;
    }
    return true;
}

std::optional<Hit> pickAt(Tick& tick, Scene& scene, std::optional<Vec2> onScreen, std::optional<Tags> tags) {
    const Lens lens = scene.camera.lens(tick.game.screenSize());
    return firstHit(tick, lens.rayThrough(onScreen.value_or(tick.run.controls.pointer)), tags.value_or(Tags()));
}

std::optional<Hit> castRay(Tick& tick, Vec3 from, Vec3 direction, std::optional<Tags> tags) {
    if (direction.unit() == Vec3{}) raise("a ray needs a direction other than 0, 0, 0");
    return firstHit(tick, {from, direction.unit()}, tags.value_or(Tags()));
}

std::optional<double> floorHeight(Tick& tick, Vec2 point) {
    const std::optional<Floor> floor = floorAt(tick, point);
    return floor ? std::optional(floor->z) : std::nullopt;
}

void noteStrides(Play& play) {
    play.things.forEach([&](Id<Thing>, const Thing& thing) {
        const Found found(play, thing);
        if (!found) return;
        Solid& solid = *found.solid;
        const std::array<float, 3> now = Model::Vertex::narrowed({solid.z, solid.pitch, solid.roll});
        for (size_t i = 0; i < now.size(); ++i) {
            const float change = std::isnan(solid.noted[0]) ? 0 : now[i] - solid.noted[i];
            solid.stride[i] = i > 0 && std::fabs(change) > 180 ? std::remainder(change, 360.0F) : change;
        }
        solid.noted = now;
    });
}

class SceneKit final : public Kit, public AudioListener, public Heights {
public:
    SceneKit()
        : Kit({.name = "scene3d",
              .state = &Scene::describe(),
              .content = &Library::describe(),
              .joins = true,
              .readsImages = true}) {}

    void declare(Api& api) const override {
        api.singleton("@clew/scene3d", Scene::describe());
        api.singleton("camera3d", Camera3::describe());
        api.converter({.type = &Vec3::describe(),
            .read = readPoint3,
            .takes = "vector | Thing | { read x: number, read y: number, read z: number } | { read number }"});
        declareShapes(api);
        declareModel(api);
        declareGround(api);
        api.object(journeyType());
    }
    void listen(Tick& tick) const override {
        Camera3& camera = tick.play.kit<Scene>().camera;
        camera.previous = tick.play.time.clock > 1 ? std::optional(camera.pose()) : std::nullopt;
    }
    void begin(Tick& tick) const override {
        auto& scene = tick.play.kit<Scene>();
        if (!handleCamera(tick, scene.camera) || scene.clicked.isNil()) return;
        if (const std::optional<Hit> hit = pickAt(tick, scene, {}, {}))
            fire(tick, scene.clicked, {toScript(tick, *hit)});
    }
    void settle(Tick& tick) const override {
        followWithCamera(tick, tick.play.kit<Scene>().camera);
        noteStrides(tick.play);
    }
    void drawBelow(DrawContext& context) const override { drawScene(context); }

    [[nodiscard]] bool areLevel(const Tick& tick, const Thing& one, const Thing& other, bool inTick) const override {
        return scene3d::areLevel(tick.world, one, other, inTick);
    }
    [[nodiscard]] Bearing bearingOf(const World& world, Vec2 place) const override {
        const Camera3& camera = world.play.kit<Scene>().camera;
        const Lens lens = camera.lens(world.game->screenSize());
        const Vec2 offset = place - Vec2{camera.x, camera.y};
        return {offset.dot(lens.right.flat()) / (lens.spread.x * (lens.isOrthographic ? 1 : lens.distance)),
            offset.length()};
    }
};

} // namespace

const Type& Scene::describe() {
    using S = Scene;
    static const Type type = record<S>("scene3d", "The light and the air round all things in 3D.",
        {
            field("sky", &S::sky, "The colour behind everything. Through a clear one, the screen's background shows."),
            field("skyLight", &S::skyLight, "The light on what faces up, even in shadow."),
            field("groundLight", &S::groundLight, "The same, on what faces down."),
            field("sunColor", &S::sunColor, "Black is no sun."),
            field("sunYaw", &S::sunYaw, "The way that the sun shines, in degrees: 0 is north, and 90 east."),
            field("sunPitch", &S::sunPitch, "How steeply it shines down.").range(-90, 90),
            field("shadows", &S::shadows, "Whether the sun casts them."),
            field("fogNear", &S::fogNear, "The distance from the camera at which fog begins.").range(0),
            field("fogFar", &S::fogFar, "Where it hides everything. There is none unless this is the greater.")
                .range(0),
            field("fogColor", &S::fogColor, "The sky's by default."),
            field("antialias", &S::antialias, "Whether edges are smoothed; true by default."),
            field("pixelSize", &S::pixelSize,
                "Above 0, the scene is drawn in crisp squares of this many of the game's pixels, and never smoothed.")
                .range(0, 64),
            field("clicked", &S::clicked,
                "Happens with a Hit3d, when a click or a tap that was no drag ends on a thing."),
            internal("camera", &S::camera),
        },
        {
            function<&pickAt>(
                "pick", "point, tags", "What a point of the screen shows, by default the pointer's; or nil."),
            function<&castRay>("raycast", "from, direction, tags", "The first visible thing that a ray meets, or nil."),
            function<&floorHeight>(
                "heightAt", "point", "The z of the highest ground or terrain at an x and y, or nil."),
            tweenMethod(),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<S>(); }});
    return type;
}

const Kit& kit() {
    static const SceneKit scene;
    return scene;
}

} // namespace clew::scene3d
