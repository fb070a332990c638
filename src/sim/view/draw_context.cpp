#include "sim/view/draw_context.h"

#include "sim/kinds/sprite.h"
#include "sim/view/plain_sprites.h"
#include "sim/view/stacking.h"
#include "sim/view/uniforms.h"

#include <algorithm>

namespace clew {
namespace {

/// Gives the effect's number for a Pass. `box` is in the brush's units.
u32 addEffect(DrawContext& context, Name shader, TableRef uniforms, const Rect& box, std::optional<Region> region) {
    const luawe::Memory& memory = context.play.memory;
    const Transform fromUv = context.painter.brush.transform * Transform::placing({box.x, box.y}, 0, {box.w, box.h});
    Effect effect{.shader = ScratchString(memory.text(shader)), .toUv = fromUv.inverse(), .region = region};
    if (!uniforms.isNil()) addUniforms(effect, context.play, uniforms);
    context.painter.list.effects.push_back(std::move(effect));
    return static_cast<u32>(context.painter.list.effects.size());
}

void drawThing(DrawContext& context, const Thing& thing) {
    const Kind& kind = context.world.game->api.kinds[thing.kind];
    if (!kind.draw) return;
    Painter& painter = context.painter;
    Painter::Brush& brush = painter.brush;
    double opacity = thing.alpha;
    brush.pass = {.blend = thing.blend, .linear = context.isLinear(thing.filter)};
    brush.reduces = context.reduces(thing.filter);
    context.play.things.forEachAncestor(thing, [&](const Thing& above) {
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
        const bool isPicture = !thing.image.isNil() && !kind.drawsOutside;
        brush.pass.effect = addEffect(context, thing.shader, thing.uniforms, thing.box(),
            isPicture ? std::optional(context.picture(thing.image, thing.frame)) : std::nullopt);
    }
    kind.draw(context, thing);
}

void drawThings(DrawContext& context) {
    const Things& things = context.play.things;
    const u8 spriteKind = context.world.game->api.kindOf(spriteType());
    const Stacking stacking(context.world);
    thread_local DrawOrder order;
    makeRoom(context.painter.list.quads, context.painter.list.quads.size() + things.order.size());
    order.begin(context.painter.list);

    const Layer* entered = nullptr;
    for (u32 i = 0; i < things.order.size(); ++i) {
        things.lookAhead<3>(i);
        const Thing* thing = things.pool.find(things.order[i]);
        const std::optional<Stacking::Standing> standing = thing ? stacking.of(*thing) : std::nullopt;
        if (!standing) continue;
        const Layer& layer = *standing->layer;
        if (std::exchange(entered, &layer) != &layer) {
            context.toLayer = layer.onScreen ? context.toScreen
                                             : context.toScreen * context.view.toScreen(
                                                                      context.world.game->screenSize(), layer.parallax);
        }
        if (thing->kind == spriteKind && isPlain(*thing)) {
            i = drawPlainSprites(context, order, i, standing->key.layer) - 1;
        } else {
            order.enter(standing->key);
            context.order = layer.sortByY ? &order : nullptr;
            context.key = standing->key;
            drawThing(context, *thing);
        }
    }
    context.order = nullptr;
    order.finish();
}

/// Covers the whole target.
void wash(Painter& painter, Color color, Blend blend = Blend::Normal) {
    if (color.a == 0) return;
    painter.brush = {.pass = {.blend = blend}};
    painter.rectangle(painter.target(), color);
}

} // namespace

Transform DrawContext::placement(const Thing& thing) const {
    Transform transform = thing.transformAt(alpha);
    play.things.forEachAncestor(thing, [&](const Thing& above) { transform = above.transformAt(alpha) * transform; });
    return transform;
}

Region DrawContext::picture(Name image, u32 frame) {
    if (lastImage.frames.empty() || lastImage.image != image)
        lastImage = {image, painter.atlas.frames(play.memory.text(image))};
    return lastImage.frames[std::min<size_t>(frame, lastImage.frames.size() - 1)];
}

void draw(const World& world, double alpha, Painter& painter) {
    const Game& game = *world.game;
    const Play& play = world.play;
    const Manifest& manifest = game.content.manifest;
    DrawContext context{world, play, painter, alpha};
    context.linear = manifest.isLinear();
    painter.list.background = play.screen.background;
    painter.list.seconds = context.now();

    const Vec2 size = game.screenSize();
    const Transform toScreen = context.toScreen = Transform::placing(
        {}, 0, {painter.list.width / size.x, painter.list.height / size.y});
    Camera camera = play.camera;
    if (world.run.settings.reducedMotion) camera.shaking = camera.pulsing = camera.flashing = {};
    const Camera::Pose view = context.view = camera.shown(alpha, play.time.clock, size);
    const auto eachKit = [&](void (Kit::*phase)(DrawContext&) const, const Transform& transform, bool always = false) {
        for (const Kit* kit : game.kits) {
            if (kit->traits.always != always || (play.stages.hidesWorld && !always)) continue;
            context.toLayer = transform;
            painter.brush = {.transform = transform, .reduces = context.reduces(Filter::Auto)};
            (kit->*phase)(context);
        }
    };
    eachKit(&Kit::drawBelow, toScreen * view.toScreen(size));

    drawThings(context);
    eachKit(&Kit::drawAbove, toScreen);

    if (play.screen.tint != colors::white) wash(painter, play.screen.tint, Blend::Multiply);
    wash(painter, play.camera.flashColor.faded(maths::min(camera.flashing.strengthAt(alpha, play.time.clock), 1)));
    wash(painter, play.screen.fadeColor.faded(play.screen.fade));
    eachKit(&Kit::drawAbove, toScreen, true);
    painter.brush = {};
    const Stages& stages = play.stages;
    drawCover(
        painter, painter.target(), {stages.coverTransition, stages.coverColor, stages.cover, stages.next.empty()});
    if (!play.screen.shader.isNil())
        painter.list.screenEffect = addEffect(
            context, play.screen.shader, play.screen.uniforms, painter.target(), std::nullopt);
}

} // namespace clew
