#include "sim/scene.h"

#include "sim/things/plain_sprites.h"
#include "sim/things/sprite.h"
#include "sim/things/stacking.h"

#include <algorithm>

namespace clew {
namespace {

std::optional<std::array<float, 4>> uniformOf(const Play& play, Value value) {
    const auto narrow = [](double number) { return static_cast<float>(maths::clamp(number, -1e30, 1e30)); };
    const auto ofColor = [&](Color c) {
        return std::array{narrow(c.r / 255.0), narrow(c.g / 255.0), narrow(c.b / 255.0), narrow(c.a / 255.0)};
    };
    if (value.isNumber()) return {{narrow(value.asNumber())}};
    if (value.isBoolean()) return {{value.isTruthy() ? 1.0F : 0.0F}};
    if (const auto* color = play.objects.get<Color>(value)) return ofColor(*color);
    if (value.is(luawe::Tag::Vector)) {
        const luawe::Vector vector = play.memory.object<luawe::Vector>(value);
        return {{vector.x, vector.y, vector.z, 0}};
    }
    if (!value.is(luawe::Tag::Table)) return std::nullopt;
    std::array<float, 4> parts{};
    const std::span<const Value> items = play.memory.items(value);
    for (size_t i = 0; i < std::min(items.size(), parts.size()); ++i)
        parts[i] = items[i].isNumber() ? narrow(items[i].asNumber()) : 0;
    return parts;
}

/// Gives the effect's number for a Pass. `box` is in the brush's units.
u32 addEffect(Scene& scene, Name shader, TableRef uniforms, const Rect& box, std::optional<Region> region) {
    const luawe::Memory& memory = scene.play.memory;
    const Transform fromUv = scene.painter.brush.transform * Transform::placing({box.x, box.y}, 0, {box.w, box.h});
    Effect effect{.shader = BorrowedString(memory.text(shader)), .toUv = fromUv.inverse(), .region = region};
    if (!uniforms.isNil()) {
        memory.forEach(uniforms, [&](Value key, Value value) {
            const std::optional<std::array<float, 4>> parts = uniformOf(scene.play, value);
            if (parts && key.is(luawe::Tag::String))
                effect.uniforms.push_back({BorrowedString(memory.text(key)), *parts});
        });
    }
    scene.painter.list.effects.push_back(std::move(effect));
    return static_cast<u32>(scene.painter.list.effects.size());
}

void drawThing(Scene& scene, const Thing& thing) {
    const Kind& kind = scene.world.game->api.kinds[thing.kind];
    if (!kind.draw) return;
    Painter& painter = scene.painter;
    Painter::Brush& brush = painter.brush;
    double opacity = thing.alpha;
    brush.pass = {.blend = thing.blend, .linear = scene.isLinear(thing.filter)};
    scene.play.things.forEachAncestor(thing, [&](const Thing& above) {
        opacity *= above.alpha;
        if (!above.crops) return;
        brush.transform = scene.toLayer * scene.placement(above);
        painter.clipTo(above.box());
    });

    brush.transform = scene.toLayer * scene.placement(thing);
    if (!kind.drawsOutside && !brush.transform.bounds(thing.box()).meets(painter.target())) return;
    brush.tint = thing.color.faded(opacity);
    brush.add = thing.addColor;
    if (thing.crops) painter.clipTo(thing.box());
    if (!thing.shader.isNil()) {
        const bool isPicture = !thing.image.isNil() && !kind.drawsOutside;
        brush.pass.effect = addEffect(scene, thing.shader, thing.uniforms, thing.box(),
            isPicture ? std::optional(scene.picture(thing.image, thing.frame)) : std::nullopt);
    }
    kind.draw(scene, thing);
}

void drawThings(Scene& scene) {
    const Things& things = scene.play.things;
    const u8 spriteKind = scene.world.game->api.kindOf(spriteType());
    const Stacking stacking(scene.world);
    thread_local DrawOrder order;
    makeRoom(scene.painter.list.quads, scene.painter.list.quads.size() + things.order.size());
    order.begin(scene.painter.list);

    const Layer* entered = nullptr;
    for (u32 i = 0; i < things.order.size(); ++i) {
        things.lookAhead<3>(i);
        const Thing* thing = things.pool.find(things.order[i]);
        const std::optional<Stacking::Standing> standing = thing ? stacking.of(*thing) : std::nullopt;
        if (!standing) continue;
        const Layer& layer = *standing->layer;
        if (std::exchange(entered, &layer) != &layer) {
            scene.toLayer = layer.onScreen
                                ? scene.toScreen
                                : scene.toScreen * scene.view.toScreen(scene.world.game->screenSize(), layer.parallax);
        }
        if (thing->kind == spriteKind && isPlain(*thing)) {
            i = drawPlainSprites(scene, order, i, standing->key.layer) - 1;
        } else {
            order.enter(standing->key);
            drawThing(scene, *thing);
        }
    }
    order.finish();
}

/// Covers the whole target.
void wash(Painter& painter, Color color, Blend blend = Blend::Normal) {
    if (color.a == 0) return;
    painter.brush = {.pass = {.blend = blend}};
    painter.rectangle(painter.target(), color);
}

} // namespace

Transform Scene::placement(const Thing& thing) const {
    Transform transform = thing.transformAt(alpha);
    play.things.forEachAncestor(thing, [&](const Thing& above) { transform = above.transformAt(alpha) * transform; });
    return transform;
}

Region Scene::picture(Name image, u32 frame) {
    if (lastImage.frames.empty() || lastImage.image != image)
        lastImage = {image, painter.atlas.frames(play.memory.text(image))};
    return lastImage.frames[std::min<size_t>(frame, lastImage.frames.size() - 1)];
}

void draw(const World& world, double alpha, Painter& painter) {
    const Game& game = *world.game;
    const Play& play = world.play;
    const Manifest& manifest = game.content.manifest;
    Scene scene{world, play, painter, alpha};
    scene.linear = manifest.filter == Filter::Auto ? manifest.scaling == Scaling::Smooth
                                                   : manifest.filter == Filter::Linear;
    painter.list.background = play.screen.background;
    painter.list.seconds = scene.now();

    const Vec2 size = game.screenSize();
    const Transform toScreen = scene.toScreen = Transform::placing(
        {}, 0, {painter.list.width / size.x, painter.list.height / size.y});
    Camera camera = play.camera;
    if (world.run.settings.reducedMotion) camera.shaking = camera.pulsing = camera.flashing = {};
    const Camera::Pose view = scene.view = camera.shown(alpha, play.time.clock, size);
    const auto eachKit = [&](void (Kit::*phase)(Scene&) const, const Transform& transform, bool always = false) {
        for (const Kit* kit : game.kits) {
            if (kit->traits.always != always || (play.stages.hidesWorld && !always)) continue;
            scene.toLayer = transform;
            painter.brush = {.transform = transform};
            (kit->*phase)(scene);
        }
    };
    eachKit(&Kit::drawBelow, toScreen * view.toScreen(size));

    drawThings(scene);
    eachKit(&Kit::drawAbove, toScreen);

    if (play.screen.tint != colors::white) wash(painter, play.screen.tint, Blend::Multiply);
    wash(painter, play.camera.flashColor.faded(maths::min(camera.flashing.strengthAt(alpha, play.time.clock), 1)));
    wash(painter, play.screen.fadeColor.faded(play.screen.fade));
    eachKit(&Kit::drawAbove, toScreen, true);
    wash(painter, play.stages.coverColor.faded(play.stages.cover));
    painter.brush = {};
    if (!play.screen.shader.isNil())
        painter.list.screenEffect = addEffect(
            scene, play.screen.shader, play.screen.uniforms, painter.target(), std::nullopt);
}

} // namespace clew
