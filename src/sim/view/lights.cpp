#include "sim/view/lights.h"

#include "sim/maps/map.h"
#include "sim/maps/walls.h"
#include "sim/moving/slide.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// What the two kinds have in common.
template <class Part> Light lightOf(DrawContext& context, const Thing& thing, const Part& part) {
    const Painter::Brush& brush = context.painter.brush;
    return {.at = brush.transform.origin,
        .heading = brush.transform.xAxis.unit(),
        .color = brush.tint,
        .intensity = part.intensity,
        .hasShadows = part.shadows,
        .softness = part.softness * context.painter.scale(),
        .blockedBy = part.blockedBy.bits,
        .owner = thing.parent ? thing.parent.index + 1 : 0};
}

template <class Part> void initLight(Tick& tick, Thing& thing) {
    const Tags solid = stoppingTags(tick, {});
    Part& part = *tick.play.objects.get<Part>(thing.part) = Part::sized(tick.game.thingSize);
    part.blockedBy = solid;
    thing.w = thing.h = 0;
}

template <class Part> Type lightType(std::string_view name, std::string_view doc, std::initializer_list<Field> fields) {
    Type type = record<Part>(name, doc, fields);
    type.fields.insert(type.fields.end(),
        {field(
             "intensity", &Part::intensity, "Multiplies its colour. All the light on a pixel can at most double that.")
                .range(0, 100),
            field("shadows", &Part::shadows, "Whether solid tiles and things cast them."),
            field("softness", &Part::softness,
                "Its own radius, in degrees for a directional light, which blurs their edges.")
                .range(0),
            field("blockedBy", &Part::blockedBy,
                R"(The tags of the things that cast them; "solid" by default. Its parent never does.)")});
    return type;
}

struct PointLight {
    double radius = 128;
    double height = 32;
    double softness = 4;
    double cone = 360;
    double falloff = 1.5;
    double intensity = 1;
    bool shadows = true;
    Tags blockedBy;

    static PointLight sized(double unit) { return {4 * unit, unit, unit / 8}; }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& self = context.partOf<PointLight>(thing);
        Light light = lightOf(context, thing, self);
        light.radius = self.radius * context.painter.scale();
        light.height = maths::max(self.height * context.painter.scale(), 0.01);
        light.cone = self.cone;
        light.falloff = self.falloff;
        const Rect target = context.painter.target();
        if (context.lighting && light.radius > 0 && light.cone > 0 && light.reach(target).meets(target))
            context.lighting->lights.push_back(light);
    }

    static const Type& describe() {
        using P = PointLight;
        static const Type type = lightType<P>("pointLight", "Adds light of its `color` to the lit layers round it.",
            {field("radius", &P::radius, "Where that ends.").range(0),
                field("falloff", &P::falloff, "Higher is darker toward the edge, and 0 is even; 1.5 by default.")
                    .range(0, 100),
                field("cone", &P::cone, "The degrees that it shines across, round its rotation.").range(0, 360),
                field("height", &P::height, "Above the picture, for normal maps. Lower shows more relief.").range(0)});
        return type;
    }
};

struct DirectionalLight {
    double range = 512;
    double softness = 2;
    double elevation = 45;
    double intensity = 1;
    bool shadows = true;
    Tags blockedBy;

    static DirectionalLight sized(double unit) { return {16 * unit}; }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& self = context.partOf<DirectionalLight>(thing);
        Light light = lightOf(context, thing, self);
        light.isDirectional = true;
        light.softness = maths::radians(maths::min(self.softness, 90));
        light.radius = self.range * context.painter.scale();
        light.height = maths::tan(maths::radians(self.elevation));
        if (context.lighting) context.lighting->lights.push_back(light);
    }

    static const Type& describe() {
        using D = DirectionalLight;
        static const Type type = lightType<D>("directionalLight",
            "Adds light of its `color` everywhere, as the sun does. It shines the way of its rotation.",
            {field("range", &D::range, "How far outside the view something may be, and still cast a shadow into it.")
                    .range(0),
                field("elevation", &D::elevation, "In degrees above the picture, for normal maps.").range(1, 89)});
        return type;
    }
};

class OccluderFinder {
public:
    OccluderFinder(const DrawContext& context, const Transform& toPixels) : context_(context), toPixels_(toPixels) {}

    ScratchList<Occluder> find(std::span<const Light> lights) {
        std::optional<Rect> reach;
        u64 tags = 0;
        for (const Light& light : lights) {
            if (!light.hasShadows) continue;
            // Only what is between a light and the view matters.
            const Rect target = context_.painter.target();
            const Rect own = light.isDirectional
                                 ? light.reach(target)
                                 : light.reach(target).clipped(target.spanning({light.at.x, light.at.y, 0, 0}));
            reach = reach ? reach->spanning(own) : own;
            tags |= light.blockedBy;
        }
        if (!reach) return {};
        area_ = toPixels_.inverse().bounds(*reach);
        const Play& play = context_.play;
        const u8 mapKind = context_.world.game->api.kindOf(PlacedMap::describe());
        play.things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
            const bool isMap = thing.kind == mapKind;
            if (!isMap && ((thing.tags.bits & tags) == 0 || !thing.collides || !thing.visible)) return;
            if (play.stages.hides(play.tasks, thing.scope) ||
                play.screen.layers[play.things.rootOf(thing).layer].onScreen)
                return;
            if (isMap)
                addMap(thing);
            else
                addThing(id, thing);
        });
        return std::move(found_);
    }

private:
    void addMap(const Thing& map) {
        ScratchList<Wall> walls;
        findTallWalls(context_.world, map, area_, walls);
        for (const Wall& wall : walls) found_.push_back({toPixels_(wall.from), toPixels_(wall.to)});
    }

    void addThing(Id<Thing> id, const Thing& thing) {
        const Things& things = context_.play.things;
        Shape shape = things.shapeOf(thing, context_.play.objects);
        shape.centre = shape.centre + context_.placement(thing).origin - things.placement(thing).origin;
        if (!shape.bounds().meets(area_)) return;
        const auto add = [&](Vec2 from, Vec2 to) {
            found_.push_back({toPixels_(from), toPixels_(to), thing.tags.bits, id.index + 1});
        };
        if (!shape.round) {
            for (const Wall& side : wallsOf(shape)) add(side.from, side.to);
            return;
        }
        static const std::array<Vec2, 17> circle = [] {
            std::array<Vec2, 17> points;
            for (size_t i = 0; i < points.size(); ++i) points[i] = Vec2::heading(22.5 * static_cast<double>(i % 16));
            return points;
        }();
        for (size_t i = 1; i < circle.size(); ++i)
            add(shape.centre + circle[i - 1] * shape.half.x, shape.centre + circle[i] * shape.half.x);
    }

    const DrawContext& context_;
    Transform toPixels_;
    Rect area_;
    ScratchList<Occluder> found_;
};

/// The background is lit too, so it becomes a quad behind all the rest.
void lightBackground(Painter& painter) {
    DrawList& list = painter.list;
    if (list.background.a == 0) return;
    const size_t batches = list.batches.size();
    painter.brush = {};
    painter.gradient(painter.target(), list.background, list.background);
    list.batches.resize(batches);
    list.background = colors::clear;
    std::rotate(list.quads.begin(), list.quads.end() - 1, list.quads.end());
    for (DrawList::Batch& batch : list.batches) ++batch.first;
    list.batches.insert(list.batches.begin(), {{.lit = true}, 0});
}

} // namespace

void applyLighting(DrawContext& context, const Transform& toPixels) {
    const Lighting& lighting = *context.lighting;
    const Screen& screen = context.play.screen;
    Painter& painter = context.painter;
    if ((lighting.lights.empty() && screen.ambient == colors::white) || !painter.hasRoomOffscreen()) return;
    const u16 map = addLightMap(
        painter, screen.ambient, lighting.lights, OccluderFinder(context, toPixels).find(lighting.lights));
    painter.list.lightMap = map;
    for (const u16 page : lighting.pages) painter.frame.listAt(page).lightMap = map;
    if (screen.layers[0].isLit()) lightBackground(painter);
}

void declareLights(Api& api) {
    api.kind({.type = &PointLight::describe(),
        .draw = PointLight::draw,
        .init = initLight<PointLight>,
        .collides = false,
        .drawsOutside = true});
    api.kind({.type = &DirectionalLight::describe(),
        .draw = DirectionalLight::draw,
        .init = initLight<DirectionalLight>,
        .collides = false,
        .drawsOutside = true});
}

} // namespace clew
