// The kinds that are too small for a file of their own.

#include "sim/kinds/kinds.h"

#include "sim/kinds/canvas.h"
#include "sim/kinds/emitter.h"
#include "sim/kinds/label.h"
#include "sim/kinds/sprite.h"
#include "sim/maps/map.h"
#include "sim/moving/character_body.h"
#include "sim/view/draw_context.h"
#include "sim/view/lights.h"
#include "sim/view/targets.h"

namespace clew {
namespace {

struct RectKind {
    double radius = 0;
    double outline = 0;

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& rect = context.partOf<RectKind>(thing);
        context.painter.rectangle(
            thing.box().grown(-rect.outline / 2), colors::white, rect.radius - rect.outline / 2, rect.outline);
    }
    static const Type& describe() {
        static const Type type = record<RectKind>("rect", "A rectangle.",
            {field("radius", &RectKind::radius, "Rounds its corners.").range(0),
                field("outline", &RectKind::outline, "Above 0, only an edge this thick is drawn.").range(0)});
        return type;
    }
};

struct CircleKind {
    double outline = 0;

    static void draw(DrawContext& context, const Thing& thing) {
        const double outline = context.partOf<CircleKind>(thing).outline;
        context.painter.ellipse(
            thing.box().centre(), Vec2{thing.w - outline, thing.h - outline} / 2, colors::white, outline);
    }
    static double radius(Thing& thing) { return thing.w / 2; }
    static void setRadius(Thing& thing, double radius) { thing.w = thing.h = radius * 2; }
    static const Type& describe() {
        static const Type type = record<CircleKind>("circle",
            "A circle, or an ellipse that collides as the circle inside it.",
            {
                computed<&radius>("radius", "Sets both w and h.")
                    .setBy(function<&setRadius>("radius", "value"))
                    .range(0, largestNumber / 2)
                    .with(Notifies),
                field("outline", &CircleKind::outline, "Above 0, only an edge this thick is drawn.").range(0),
            },
            {}, {.changed = Thing::describe().changed});
        return type;
    }
};

struct GlowKind {
    static void init(Tick& /*tick*/, Thing& thing) { thing.blend = Blend::Add; }
    static void draw(DrawContext& context, const Thing& thing) {
        context.painter.brush.pass.linear = true;
        context.painter.picture(context.painter.atlas.glow(), thing.box());
    }
    static const Type& describe() {
        static const Type type = record<GlowKind>("glow", "A soft round light, which adds to what is behind it.", {});
        return type;
    }
};

struct GroupKind {
    static const Type& describe() {
        static const Type type = record<GroupKind>(
            "group", "Draws nothing. It is a parent for other things or, with `collides`, an unseen trigger.", {});
        return type;
    }
};

} // namespace

void declareKinds(Api& api) {
    api.kind({.type = &RectKind::describe(), .draw = RectKind::draw});
    api.kind({.type = &CircleKind::describe(), .draw = CircleKind::draw, .round = true});
    api.kind({.type = &GlowKind::describe(),
        .draw = GlowKind::draw,
        .init = GlowKind::init,
        .collides = false,
        .round = true});
    api.kind({.type = &GroupKind::describe(), .collides = false});
    declareSprite(api);
    declareLabel(api);
    declareCanvas(api);
    declareEmitter(api);
    declareMaps(api);
    declareNineSlice(api);
    declareMesh(api);
    declareTrail(api);
    declareTargets(api);
    declareLights(api);
    declareCharacterBody(api);
}

} // namespace clew
