#include "sim/view/scene.h"

#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/effects.h"
#include "sim/view/lights.h"
#include "sim/view/plain_sprites.h"
#include "sim/view/stacking.h"
#include "sim/view/targets.h"
#include "sim/view/uniforms.h"

#include <algorithm>
#include <deque>

namespace clew {
namespace {

/// Each keeps its storage from frame to frame.
DrawOrder& orderFor(const DrawContext& context) {
    thread_local std::deque<DrawOrder> orders;
    if (orders.size() <= context.nesting) orders.resize(context.nesting + 1);
    return orders[context.nesting];
}

void drawThing(DrawContext& context, const Thing& thing, const Stacking::Standing& standing, DrawOrder& order) {
    const Kind& kind = context.world.game->api.kinds[thing.kind];
    if (!kind.draw) return;
    order.enter(standing.key);
    context.order = standing.layer->sortByY ? &order : nullptr;
    context.key = standing.key;

    Painter& painter = context.painter;
    Painter::Brush& brush = painter.brush;
    double opacity = thing.alpha;
    brush.pass = {.blend = thing.blend,
        .linear = context.isLinear(thing.filter),
        .lit = context.lighting && standing.layer->isLit() && thing.blend == Blend::Normal};
    brush.reduces = context.reduces(thing.filter);
    bool isOutsideTarget = false;
    context.play.things.forEachAncestor(thing, [&](const Thing& above) {
        isOutsideTarget |= &above == context.target;
        if (isOutsideTarget) return;
        opacity *= above.alpha;
        if (!above.crops) return;
        brush.transform = context.toLayer * context.placement(above);
        painter.clipTo(above.box());
    });

    brush.transform = context.toLayer * context.placement(thing);
    if (!kind.drawsOutside && !brush.transform.bounds(thing.box()).meets(painter.target())) return;
    brush.tint = thing.color.faded(opacity);
    brush.add = thing.addColor;
    if (thing.crops) painter.clipTo(thing.box());
    if (!thing.shader.isNil()) {
        const Rect box = thing.box();
        Effect effect = effectOf(context, thing.shader, thing.uniforms);
        effect.toUv = (brush.transform * Transform::placing({box.x, box.y}, 0, {box.w, box.h})).inverse();
        if (!thing.image.isNil() && (!kind.drawsOutside || kind.movesItself))
            effect.region = context.picture(thing.image, thing.frame);
        brush.pass.effect = painter.addEffect(std::move(effect));
    }
    kind.draw(context, thing);
}

void addThings(DrawContext& context, DrawOrder& order, const Stacking& stacking, Vec2 size) {
    const Things& things = context.play.things;
    const u8 spriteKind = context.world.game->api.kindOf(spriteType());
    const Layer* entered = nullptr;
    for (u32 i = 0; i < things.order.size(); ++i) {
        things.lookAhead<3>(i);
        const Thing* thing = things.pool.find(things.order[i]);
        const std::optional<Stacking::Standing> standing = thing ? stacking.of(*thing) : std::nullopt;
        if (!standing) continue;
        const Layer& layer = *standing->layer;
        if (std::exchange(entered, &layer) != &layer)
            context.toLayer = layer.onScreen ? context.toScreen
                                             : context.toScreen * context.view.toScreen(size, layer.parallax);
        if (thing->kind == spriteKind && isPlain(*thing))
            i = drawPlainSprites(context, order, i, standing->key.layer) - 1;
        else
            drawThing(context, *thing, *standing, order);
    }
    context.order = nullptr;
}

void drawLayerWithEffects(DrawContext& context, size_t index, Vec2 size) {
    Painter& painter = context.painter;
    Painter overlay = painter.offscreen(painter.target().w, painter.target().h);
    overlay.list.isOverlay = true;
    DrawContext inner = context.into(overlay);
    DrawOrder& order = orderFor(inner);
    order.begin(overlay.list);
    addThings(inner, order, Stacking(context.world, u64{1} << index), size);
    order.finish();
    context.lighting->pages.push_back(overlay.page);
    const Layer& layer = context.play.screen.layers[index];
    painter.cover(
        applyEffects(inner, layer.effects, context.toScreen.yAxis.y * (layer.onScreen ? 1 : context.view.zoom)));
}

void drawKitsBelow(DrawContext& context, Vec2 size) {
    const Transform toWorld = context.toScreen * context.view.toScreen(size);
    for (const Kit* kit : context.world.game->kits) {
        if (kit->traits.always || context.play.stages.hidesWorld) continue;
        context.toLayer = toWorld;
        context.painter.brush = {.transform = toWorld, .reduces = context.reduces(Filter::Auto)};
        kit->drawBelow(context);
    }
    for (auto& [pass, first] : context.painter.list.batches)
        pass.lit = context.play.screen.layers[0].isLit() && pass.blend == Blend::Normal;
}

Camera asShown(const DrawContext& context, Camera camera) {
    if (context.world.run.settings.reducedMotion) camera.shaking = camera.pulsing = camera.flashing = {};
    return camera;
}

/// Without what is inside any other render target.
void collectChildren(
    const Play& play, const Thing& parent, const Thing* except, ScratchList<const Thing*>& found, int depth = 0) {
    if (parent.children.isNil() || depth > Things::ancestorLimit) return;
    play.memory.forEach(parent.children, [&](Value handle, Value) {
        const Thing* child = play.things.pool.find(idOf(handle));
        if (!child || child == except || play.things.pool.find(child->parent) != &parent) return;
        found.push_back(child);
        if (!isRenderTarget(play, *child)) collectChildren(play, *child, except, found, depth + 1);
    });
}

} // namespace

void drawView(DrawContext& context, const Camera& camera, Vec2 size, u64 layers, bool isLit) {
    const Play& play = context.play;
    Painter& painter = context.painter;
    context.view = asShown(context, camera).shown(context.alpha, play.time.clock, size);
    Lighting lighting;
    context.lighting = &lighting;
    context.target = nullptr;
    if (camera.enabled && (!camera.viewSize || (layers & 1) != 0)) drawKitsBelow(context, size);

    u64 withEffects = 0;
    for (size_t i = 0; i < play.screen.layers.size(); ++i) {
        if (!play.screen.layers[i].effects.empty()) withEffects |= layers & u64{1} << i;
    }
    const Stacking stacking(context.world, layers & ~withEffects);
    DrawOrder& order = orderFor(context);
    makeRoom(painter.list.quads, painter.list.quads.size() + play.things.order.size());
    order.begin(painter.list);
    addThings(context, order, stacking, size);
    for (; withEffects != 0 && painter.hasRoomOffscreen(); withEffects &= withEffects - 1) {
        order.enter({stacking.placeOf(std::countr_zero(withEffects))});
        drawLayerWithEffects(context, std::countr_zero(withEffects), size);
    }
    order.finish();

    if (camera.enabled && isLit) applyLighting(context, context.toScreen * context.view.toScreen(size));
    context.lighting = nullptr;
}

void drawFlash(DrawContext& context, const Camera& camera) {
    const double strength = asShown(context, camera).flashing.strengthAt(context.alpha, context.play.time.clock);
    wash(context.painter, camera.flashColor.faded(maths::min(strength, 1)));
}

void wash(Painter& painter, Color color, Blend blend) {
    if (color.a == 0) return;
    painter.brush = {.pass = {.blend = blend}};
    painter.rectangle(painter.target(), color);
}

void drawInsideTarget(DrawContext& context, const Thing* mask, bool drawsMask) {
    ScratchList<const Thing*> things;
    if (drawsMask) things.push_back(mask);
    if (!drawsMask || !isRenderTarget(context.play, *mask))
        collectChildren(context.play, drawsMask ? *mask : *context.target, mask, things);
    std::ranges::sort(things, {}, [](const Thing* thing) { return std::pair(thing->serial, thing); });

    const Stacking stacking(context.world, *context.target, mask);
    DrawOrder& order = orderFor(context);
    order.begin(context.painter.list);
    for (const Thing* thing : things) {
        if (const std::optional<Stacking::Standing> standing = stacking.of(*thing))
            drawThing(context, *thing, *standing, order);
    }
    context.order = nullptr;
    order.finish();
}

} // namespace clew
