#include "kits/platformer/body.h"

#include "core/maths/easing.h"
#include "kits/platformer/figure.h"
#include "kits/platformer/solve.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew::platformer {
namespace {

void drawBody(DrawContext& context, const Thing& thing) {
    Rect box = thing.box();
    if (const Body* body = bodyOf(context.play, thing); body && body->squash.left > 0) {
        const Squash& squash = body->squash;
        const double done = 1 - static_cast<double>(squash.left) / static_cast<double>(squash.ticks);
        const double share = ease(Easing::Back, EasingDirection::Out, done);
        const Vec2 size{box.w * maths::lerp(squash.scale.x, 1, share), box.h * maths::lerp(squash.scale.y, 1, share)};
        box = {box.centre().x - size.x / 2, box.bottom() - size.y, size.x, size.y};
    }
    drawFigure(context, thing, box);
}

void squashBody(Tick& tick, Thing& thing, double x, double y, std::optional<double> seconds) {
    Body* body = bodyOf(tick.play, thing);
    if (!body) raise("this thing is not a body");
    const i64 ticks = toTicks(seconds.value_or(0.15));
    body->squash = {{maths::clamp(x, 0, 100), maths::clamp(y, 0, 100)}, ticks, ticks};
}

std::string poseOf(Tick& tick, Id<Thing> id) {
    const auto& hero = tick.part<Hero>(id);
    const Thing& thing = tick.thing(id);
    if (hero.gait.climbing) return hero.gait.held & (button::up | button::down) ? "climb" : "hang";
    if (hero.gait.dashing > 0) return "dash";
    if (!hero.body.grounded) return thing.vy < 0 ? "jump" : "fall";
    return thing.vx == 0 ? "idle" : "run";
}

bool isDriven(Hero& hero) { return !hero.driving.empty(); }
void driveHero(Hero& hero, const std::vector<u8>& inputs) { hero.driving.assign(inputs.rbegin(), inputs.rend()); }

} // namespace

Motion Body::motion(const Play& play, const Thing& thing) const {
    return {.box = boxOf(play, thing), .velocity = {thing.vx, thing.vy}, .grounded = grounded, .onSlope = onSlope};
}

Body* bodyOf(Play& play, const Thing& thing) {
    auto* hero = play.objects.get<Hero>(thing.part);
    return hero ? &hero->body : play.objects.get<Body>(thing.part);
}
const Body* bodyOf(const Play& play, const Thing& thing) { return bodyOf(const_cast<Play&>(play), thing); }

Intent readIntent(const World& world, u8 player) {
    Intent intent;
    for (size_t button = 0; button < buttonNames.size(); ++button) {
        const std::optional<size_t> action = world.game->content.findAction(buttonNames[button]);
        double amount = 0;
        for (u8 each = 1; action && each <= Controls::players; ++each) {
            if (player != 0 && player != each) continue;
            const ActionState& state = world.run.controls.actions[*action * Controls::players + each - 1];
            amount = maths::max(amount, state.peak);
            if (state.pressed) intent.pressed |= 1U << button;
        }
        if (amount >= 0.5) intent.held |= 1U << button;
        if (button < 2) intent.across += button == 0 ? -amount : amount;
    }
    return intent;
}

void declareBodies(Api& api) {
    for (const Type* type : {&Body::describe(), &Hero::describe()})
        api.kind({.type = type, .draw = drawBody, .init = initFigure, .drawsOutside = true, .movesItself = true});
}

const Type& Squash::describe() {
    static const Type type = record<Squash>("Squash", "",
        {internal("scale", &Squash::scale), internal("ticks", &Squash::ticks).range(1),
            internal("left", &Squash::left).range(0)});
    return type;
}

const Type& Body::describe() {
    using B = Body;
    static const Type type = likeSprite(record<B>("body",
        "A sprite that falls, and is stopped by tiles and by solid things. Its box is its `hit`, or else its own.",
        {
            field("gravity", &B::gravity, "Downward speed gained in a second; 1200 by default."),
            field("maxFall", &B::maxFall, "The speed at which that ends; 900.").range(0, 1e5),
            field("bounce", &B::bounce, "The share of its speed that it comes back from a surface with.").range(0, 1),
            field("patrol", &B::patrol,
                "Above 0, it walks at this speed the way that it faces, and turns at walls and edges. A hero does not.")
                .range(0, 1e5),
            field("solid", &B::solid, "Whether it stops other bodies."),
            field("passesTiles", &B::passesTiles, "Whether it goes through the map."),
            field("blockedBy", &B::blockedBy, "The tags of the solid things that stop it. With none, all do."),
            field("strikes", &B::strikes, "The tags of the bodies and movers that `struck` is about."),
            field("sleeps", &B::sleeps, "Whether it stands still while it is out of view."),
            field("asleep", &B::asleep, "Whether it is doing so.").with(ReadOnly),
            field("grounded", &B::grounded, "Whether it stands on something.").with(ReadOnly),
            field("landed", &B::landed, "Happens as it comes down, with its speed and then itself."),
            field("bumped", &B::bumped,
                "Happens as it runs into any surface, with the x and y of the way that faces, and then itself."),
            field("struck", &B::struck,
                "Happens as it meets one of `strikes`, however fast either is, with that and then itself."),
            internal("onSlope", &B::onSlope),
            internal("striking", &B::striking),
            internal("squashing", &B::squash, Cosmetic),
        },
        {function<&squashBody>("squash", "x, y, seconds",
            "Scales its picture about its feet, which springs back in 0.15 seconds by default.")}));
    return type;
}

const Type& Hero::describe() {
    using H = Hero;
    static const Type type = including(
        including(
            record<H>("hero", "A body that the player steers, with left, right, up, down, jump and dash.",
                {
                    field("player", &H::player, "Whose actions it hears. 0 is anyone's.").range(0, Controls::players),
                    field("controlled", &H::controlled, "Whether it hears them."),
                    field("squashes", &H::squashes, "Whether it stretches as it jumps and squashes as it lands."),
                    field("hurtScale", &H::hurtScale, "Scales the box that a danger must touch.").range(0, 100),
                    computed<&poseOf>("pose", "idle, run, jump, fall, dash, climb or hang: a name for its clip."),
                    computed<&isDriven>("driven", "Whether it has inputs from `drive` left."),
                    field("jumped", &H::jumped, "Happens as it jumps, with whether that was in the air."),
                    field("dashed", &H::dashed, "Happens as a dash begins."),
                    field("hurt", &H::hurt,
                        "Happens in every tick that it touches a thing tagged \"danger\", with that; or with nil, "
                        "that it is on a dangerous tile, crushed, or below the map."),
                    internal("gait", &H::gait),
                    internal("crushed", &H::crushed),
                    internal("unheard", &H::unheard),
                    internal("unheardFor", &H::unheardFor),
                    internal("driving", &H::driving),
                },
                {
                    function<&searchFromScript>("search", "limit",
                        "Looks for inputs that take it, as it is now, to every thing tagged \"coin\" and then to one "
                        "tagged \"goal\", unhurt. It gives up after trying `limit` ticks, or 40 million."),
                    function<&RouteSearch::begin>("newSearch", "limit", "The same search, to be spread over ticks."),
                    function<&deadEndsFromScript>("deadEnds", "target",
                        "Places that it can stand in and never get from to that thing, or else to a goal."),
                    function<&driveHero>("drive", "inputs", "Plays a route's inputs in place of the player's."),
                },
                {.changed = Body::describe().changed}),
            Abilities::describe(), internal("", &H::abilities).offset),
        Body::describe(), internal("", &H::body).offset);
    return type;
}

} // namespace clew::platformer
