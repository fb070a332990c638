#include "sim/view/targets.h"

#include "sim/binding/convert.h"
#include "sim/tick.h"
#include "sim/view/effects.h"
#include "sim/view/scene.h"

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view targetPrefix = "@target/";
/// Of targets that show targets.
constexpr u32 targetNestingLimit = 64;

Name imageOfTarget(Tick& tick, Thing& thing) {
    if (thing.name.isNil()) raise("a target needs a `name` before anything else can show it");
    return tick.name(fmt::format("{}{}", targetPrefix, tick.memory.text(thing.name)));
}

Field imageField() {
    return computed<&imageOfTarget>("image", "The name of its picture, for a sprite, a mesh or a shader's sampler.");
}

bool hasBox(const Thing& thing) { return thing.w > 0 && thing.h > 0; }

/// Shows a picture with the brush, and tells the thing's shader where it is.
void showPicture(Painter& painter, const Region& picture, const Rect& box) {
    if (painter.brush.pass.effect != 0) {
        Effect& effect = painter.list.effects[painter.brush.pass.effect - 1];
        effect.region = picture;
        effect.toUv = (painter.brush.transform * Transform::placing({box.x, box.y}, 0, {box.w, box.h})).inverse();
        effect.isOnOverlay = true;
    }
    painter.picture(picture, box);
}

struct RenderTarget {
    std::vector<Ref> effects;
    Color background = colors::clear;
    double resolution = 1;
    Id<Thing> mask;
    bool invertMask = false;

    /// Gives the picture, and the part of `size` that it covers.
    static std::pair<Region, Rect> paint(
        DrawContext& context, const Thing& thing, Vec2 size, const Transform& toPixels, bool trims) {
        const auto& self = context.partOf<RenderTarget>(thing);
        const Thing* mask = context.play.things.pool.find(self.mask);
        if (mask && context.play.things.pool.find(mask->parent) != &thing) mask = nullptr;
        const auto begin = [&](Painter& painter) {
            painter.list.isOverlay = true;
            DrawContext inner = context.into(painter);
            inner.toLayer = toPixels;
            inner.lighting = nullptr;
            inner.target = &thing;
            return inner;
        };
        Painter painter = context.painter.offscreen(size.x, size.y);
        painter.list.background = self.background;
        DrawContext inner = begin(painter);
        drawInsideTarget(inner, mask, false);
        const Transform own = toPixels * context.placement(thing);
        const double scale = std::sqrt(std::fabs(own.xAxis.cross(own.yAxis)));
        const bool isTrimmed = trims && self.background.a == 0 && thing.shader.isNil();
        const std::optional<double> reach = isTrimmed ? reachOfEffects(context.play, self.effects) : std::nullopt;
        const Rect whole = painter.target();
        const Rect part = reach ? painter.trim(*reach * scale + 1) : whole;
        const Region picture = applyEffects(inner, self.effects, scale);
        if (!mask) return {picture, part};

        Painter stencil = context.painter.offscreen(size.x, size.y);
        DrawContext forMask = begin(stencil);
        drawInsideTarget(forMask, mask, true);
        Effect effect = builtInEffect("@mask");
        effect.set("place", {part.x / whole.w, part.y / whole.h, part.w / whole.w, part.h / whole.h});
        effect.set("inverted", {self.invertMask ? 1.0 : 0.0});
        addSampler(effect, "shape", stencil.whole());
        return {passThrough(painter, picture, std::move(effect)), part};
    }

    static Region pictureOf(DrawContext& context, const Thing& thing) {
        const Vec2 size = sizeOfTarget(*context.world.game, thing);
        const double scale = context.pixelsPerUnit * context.partOf<RenderTarget>(thing).resolution;
        const auto pixels = [&](double length) { return maths::clamp(std::round(length * scale), 1, 4096); };
        const Vec2 whole{pixels(size.x), pixels(size.y)};
        const Rect box = thing.box();
        const Transform toPixels = Transform::placing({}, 0, {whole.x / size.x, whole.y / size.y}) *
                                   Transform{.origin = {-box.x, -box.y}} * context.placement(thing).inverse();
        return paint(context, thing, whole, toPixels, false).first;
    }

    static void draw(DrawContext& context, const Thing& thing) {
        Painter& painter = context.painter;
        if (hasBox(thing)) {
            if (painter.brush.transform.bounds(thing.box()).meets(painter.target()))
                showPicture(painter, pictureOfTarget(context, thing), thing.box());
            return;
        }
        if (context.nesting >= targetNestingLimit || !painter.hasRoomOffscreen()) return;
        const auto [picture, part] = paint(
            context, thing, {painter.target().w, painter.target().h}, context.toLayer, true);
        painter.brush.transform = {};
        showPicture(painter, picture, part);
    }

    static std::optional<Id<Thing>> maskOf(RenderTarget& self) { return self.mask; }
    static void setMask(Tick& tick, Id<Thing> id, std::optional<Id<Thing>> mask) {
        if (mask && tick.thing(*mask).parent != id) setParent(tick, *mask, id);
        tick.part<RenderTarget>(id).mask = mask.value_or(Id<Thing>());
    }

    static const Type& describe() {
        using R = RenderTarget;
        static const Type type = record<R>("renderTarget",
            "A group that draws its children into one picture, and shows that. With a `w` and an `h` the picture is "
            "its "
            "box, which it draws for whatever shows its `image` even while it is not visible itself.",
            {
                effectsField<R>(),
                field("background", &R::background, "The colour behind its children; clear by default."),
                field("resolution", &R::resolution, "Of its box, as a share of the screen's.").range(0.001, 16),
                computed<&maskOf>(
                    "mask", "A thing that becomes its child and is not drawn. The rest shows only where that would be.")
                    .setBy(function<&setMask>("mask", "value")),
                field("invertMask", &R::invertMask, "Whether it shows everywhere else instead."),
                imageField(),
                internal("maskId", &R::mask),
            });
        return type;
    }
};

struct Viewport {
    Held<Camera> camera;
    std::vector<std::string> layers;
    std::vector<Ref> effects;
    std::optional<Color> background;
    bool lit = true;

    static void init(Tick& tick, Thing& thing) {
        const Vec2 size = tick.game.screenSize();
        thing.w = size.x;
        thing.h = size.y;
        thing.originX = thing.originY = 0;
        thing.layer = tick.play.screen.findLayer("hud");
        const Value made = tick.addObject(Any::of(Camera{.x = size.x / 2, .y = size.y / 2, .viewSize = size}));
        tick.play.objects.get<Viewport>(thing.part)->camera = {{made}};
    }

    static Held<Camera> cameraOf(Tick& tick, Id<Thing> id) {
        const Held<Camera> held = tick.part<Viewport>(id).camera;
        held.in(tick).viewSize = Vec2{tick.thing(id).w, tick.thing(id).h};
        return held;
    }

    static void settle(Tick& tick, Id<Thing> id) {
        Camera& own = cameraOf(tick, id).in(tick);
        own.previous = own.settled;
        moveCamera(tick, own);
        own.settled = own.pose();
    }

    static void setLayers(Tick& tick, Viewport& self, const std::vector<std::string>& names) {
        for (const std::string& name : names) static_cast<void>(tick.play.screen.findLayer(name));
        self.layers = names;
    }

    static Vec2 pointInWorld(Tick& tick, Id<Thing> id, Vec2 point) {
        const Camera& own = cameraOf(tick, id).in(tick);
        const Thing& thing = tick.thing(id);
        const Vec2 inBox = tick.play.things.placement(thing).inverse()(point) - Vec2{thing.box().x, thing.box().y};
        return own.pose().toScreen({thing.w, thing.h}).inverse()(inBox);
    }

    [[nodiscard]] u64 layerBits(const Screen& screen) const {
        if (layers.empty()) return screen.visibleLayers(true, false);
        u64 bits = 0;
        for (size_t i = 0; i < screen.layers.size(); ++i) {
            if (std::ranges::count(layers, screen.layers[i].name) > 0) bits |= u64{1} << i;
        }
        return bits;
    }

    static Region pictureOf(DrawContext& context, const Thing& thing) {
        const Play& play = context.play;
        const auto& self = context.partOf<Viewport>(thing);
        const Vec2 size = sizeOfTarget(*context.world.game, thing);
        Painter painter = context.painter.offscreen(size.x * context.pixelsPerUnit, size.y * context.pixelsPerUnit);
        painter.list.background = self.background.value_or(play.screen.background);
        painter.list.isOverlay = painter.list.background.a < 255;
        DrawContext inner = context.into(painter);
        inner.toScreen = Transform::placing({}, 0, {painter.list.width / size.x, painter.list.height / size.y});
        if (const auto* found = play.objects.get<Camera>(self.camera); found && found->enabled) {
            Camera own = *found;
            if (play.tasks.isStopped(thing.scope)) own.previous.reset();
            drawView(inner, own, size, self.layerBits(play.screen), self.lit);
            drawFlash(inner, own);
        }
        return applyEffects(inner, self.effects, context.pixelsPerUnit);
    }

    static void draw(DrawContext& context, const Thing& thing) {
        if (hasBox(thing)) showPicture(context.painter, pictureOfTarget(context, thing), thing.box());
    }

    static const Type& describe() {
        using V = Viewport;
        static const Type type = record<V>("viewport",
            "Shows the world through a camera of its own, for a split screen or a minimap. It is placed by its top "
            "left "
            "corner, and begins on the HUD.",
            {
                computed<&cameraOf>("camera", "It has all the members of the global one."),
                field("layers", &V::layers,
                    "The names of those that it shows. With none, it shows all that are in the world.")
                    .setBy(function<&setLayers>("layers", "value")),
                effectsField<V>(),
                field("background", &V::background, "By default, the screen's."),
                field("lit", &V::lit, "Whether lights and `screen.ambient` count in it."),
                imageField(),
                internal("ownCamera", &V::camera),
            },
            {function<&pointInWorld>(
                "worldAt", "point", "The point of the world that it shows at a point of its layer.")});
        return type;
    }
};

} // namespace

const Type& renderTargetType() { return RenderTarget::describe(); }
bool isRenderTarget(const Play& play, const Thing& thing) {
    return play.objects.get<RenderTarget>(thing.part) != nullptr;
}

const Thing* targetNamedBy(const Play& play, Name image) {
    const std::string_view text = play.memory.text(image);
    if (!text.starts_with(targetPrefix)) return nullptr;
    const Value handle = play.memory.get(play.things.named, text.substr(targetPrefix.size()));
    const Thing* thing = handle.isHandle() ? play.things.pool.find(idOf(handle)) : nullptr;
    return thing && (isRenderTarget(play, *thing) || play.objects.get<Viewport>(thing->part)) ? thing : nullptr;
}

Vec2 sizeOfTarget(const Game& game, const Thing& target) {
    return hasBox(target) ? Vec2{target.w, target.h} : game.screenSize();
}

Region pictureOfTarget(DrawContext& context, const Thing& target) {
    ScratchList<DrawnTargets::Drawn>& all = context.targets->all;
    const auto found = std::ranges::find(all, &target, &DrawnTargets::Drawn::thing);
    if (found != all.end() && found->picture) return *found->picture;
    if (found != all.end() || context.nesting >= targetNestingLimit || !context.painter.hasRoomOffscreen())
        return context.painter.atlas.blank();
    const size_t position = all.size();
    all.push_back({&target});
    const Region picture = isRenderTarget(context.play, target) ? RenderTarget::pictureOf(context, target)
                                                                : Viewport::pictureOf(context, target);
    all[position].picture = picture;
    return picture;
}

ScratchList<SplitView> splitViews(const World& world) {
    const Play& play = world.play;
    const u8 kind = world.game->api.kindOf(Viewport::describe());
    ScratchList<SplitView> views;
    double largest = 0;
    play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        const auto* self = thing.kind == kind && thing.visible ? play.objects.get<Viewport>(thing.part) : nullptr;
        const auto* camera = self ? play.objects.get<Camera>(self->camera) : nullptr;
        if (!camera || !camera->enabled || !hasBox(thing) || play.stages.hides(play.tasks, thing.scope)) return;
        const Transform placed = play.things.placement(thing);
        const Rect box = placed.bounds(thing.box());
        views.push_back({box, {{camera->x, camera->y}, camera->zoom * placed.xAxis.length(), camera->rotation}});
        largest = maths::max(largest, box.w * box.h);
    });
    std::erase_if(views, [&](const SplitView& each) { return each.box.w * each.box.h < largest / 3; });
    return views;
}

void declareTargets(Api& api) {
    api.kind({.type = &RenderTarget::describe(),
        .draw = RenderTarget::draw,
        .init = [](Tick&, Thing& thing) { thing.w = thing.h = 0; },
        .collides = false,
        .drawsOutside = true});
    api.kind({.type = &Viewport::describe(),
        .draw = Viewport::draw,
        .init = Viewport::init,
        .settle = Viewport::settle,
        .collides = false,
        .yieldsName = true});
}

} // namespace clew
