// What scripts can do with any thing.

#include "sim/things/thing.h"

#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/moving/slide.h"
#include "sim/tasks/event.h"
#include "sim/things/heights.h"
#include "sim/things/queries.h"
#include "sim/tick.h"

namespace clew {
namespace {

bool isThingAlive(Tick& tick, Id<Thing> id) { return tick.play.things.pool.find(id) != nullptr; }
Name kindName(Tick& tick, Thing& thing) {
    return thing.madeAs.isNil() ? tick.api.kinds[thing.kind].name : thing.madeAs;
}
Vec2 centreOf(Tick& tick, Thing& thing) { return tick.play.things.placement(thing)(thing.box().centre()); }
double centreX(Tick& tick, Thing& thing) { return centreOf(tick, thing).x; }
double centreY(Tick& tick, Thing& thing) { return centreOf(tick, thing).y; }
double evenScale(Thing& thing) { return thing.scaleX; }
void setEvenScale(Thing& thing, double scale) { thing.scaleX = thing.scaleY = scale; }
double secondsLeft(Thing& thing) { return toSeconds(i64{thing.ticksLeft}); }
void setSecondsLeft(Thing& thing, double seconds) {
    thing.ticksLeft = seconds > 0 ? static_cast<u32>(toTicks(seconds)) : 0;
}
std::optional<Id<Thing>> parentOf(Thing& thing) { return thing.parent; }
std::optional<Name> nameOfThing(Thing& thing) { return thing.name; }
std::string layerName(Tick& tick, Thing& thing) {
    return tick.play.screen.layers[tick.play.things.rootOf(thing).layer].name;
}
void setLayer(Tick& tick, Thing& thing, const std::string& name) { thing.layer = tick.play.screen.findLayer(name); }
std::optional<Name> shaderOf(Thing& thing) { return thing.shader; }
void setThingShader(Tick& tick, Thing& thing, std::optional<Name> shader) {
    thing.shader = checkedShader(tick, shader);
    thing.shaded = !thing.shader.isNil();
}

TableRef madeIfNil(Tick& tick, TableRef& table) {
    if (table.isNil()) table = {tick.memory.table()};
    return table;
}

TableRef ownDataOf(Tick& tick, Thing& thing) { return madeIfNil(tick, thing.data); }
void setData(Thing& thing, TableRef data) { thing.data = data; }
TableRef uniformsOf(Tick& tick, Thing& thing) { return madeIfNil(tick, thing.uniforms); }
void setUniforms(Tick& tick, Thing& thing, TableRef uniforms) { thing.uniforms = {tick.memory.clone(uniforms)}; }

std::optional<HitShape> hitOf(Tick& tick, Thing& thing) {
    const auto* hit = tick.play.objects.get<HitShape>(thing.hit);
    return hit ? std::optional(*hit) : std::nullopt;
}

void setHit(Tick& tick, Thing& thing, std::optional<HitShape> hit) {
    thing.hit = hit ? tick.addObject(Any::of(*hit)) : Value();
}

template <EventSlot Thing::* Slot> EventSlot touchEvent(Tick& tick, Id<Thing> id) {
    Thing& thing = tick.thing(id);
    if (thing.touched.isNil() && thing.untouched.isNil()) tick.play.things.listeners.push_back(id);
    return {eventIn(tick, thing.*Slot)};
}

std::vector<Id<Thing>> listChildren(Tick& tick, Thing& thing) { return childrenOf(tick, thing); }

bool hasTag(Tick& tick, Id<Thing> id, Tags tags) {
    return isThingAlive(tick, id) && (tick.thing(id).tags.bits & tags.bits) != 0;
}
void addTags(Tick& tick, Id<Thing> id, Tags tags) {
    tick.thing(id).tags.bits |= tags.bits;
    tick.space.moved(id);
}
void removeTags(Thing& thing, Tags tags) { thing.tags.bits &= ~tags.bits; }

void teleport(Tick& tick, Id<Thing> id, Vec2 to) {
    Thing& thing = tick.thing(id);
    thing.x = to.x;
    thing.y = to.y;
    thing.jump();
    tick.space.moved(id);
}

void launch(Thing& thing, double angle, double speed) {
    const Vec2 velocity = Vec2::heading(angle) * speed;
    thing.vx = velocity.x;
    thing.vy = velocity.y;
}

Vec2 offsetTo(Tick& tick, const Thing& thing, Vec2 point) { return point - tick.play.things.placement(thing).origin; }
double distanceTo(Tick& tick, Thing& thing, Vec2 point) { return offsetTo(tick, thing, point).length(); }

double angleTo(Tick& tick, Thing& thing, Vec2 point) {
    const Vec2 offset = offsetTo(tick, thing, point);
    return maths::degrees(maths::atan2(offset.y, offset.x));
}

Vec2 ownToWorld(Tick& tick, Thing& thing, Vec2 point) { return tick.play.things.placement(thing)(point); }
bool holdsPoint(Tick& tick, Thing& thing, Vec2 point) { return containsPoint(tick, thing, point); }

bool overlapsThing(Tick& tick, Thing& thing, Id<Thing> other) {
    const Play& play = tick.play;
    if (!play.things.shapeOf(thing, play.objects).overlaps(play.things.shapeOf(tick.thing(other), play.objects)))
        return false;
    const Heights* heights = Heights::of(tick);
    return !heights || heights->areLevel(tick, thing, tick.thing(other), false);
}

Id<Task> spawnOwned(Tick& tick, Id<Thing> id, Ref action, Rest arguments) {
    Task task = taskFor(tick, action);
    task.owner = id;
    task.scope = tick.thing(id).scope;
    return startTask(tick, std::move(task), valuesOf(arguments));
}

/// Another build may number its kinds otherwise. The type's `role` tells saves and hashes to go by the kind's name.
Field kindField() {
    Field kind = internal("kindIndex", &Thing::kind, Unmerged);
    kind.type = []() -> const Type& {
        static const Type type = [] {
            Type number = typeOf<u8>();
            number.role = &typeOf<u8>();
            return number;
        }();
        return type;
    };
    return kind;
}

} // namespace

const Type& HitShape::describe() {
    static const Type type = record<HitShape>("HitShape",
        "What collides, in a thing's own units. A number alone is a radius.",
        {
            field("radius", &HitShape::radius, "Above 0, it is a circle.").range(0),
            field("w", &HitShape::w, "Or else a box this wide.").range(0),
            field("h", &HitShape::h, "And this high.").range(0),
            field("x", &HitShape::x, "Its centre, from the thing's position."),
            field("y", &HitShape::y, "Its centre, from the thing's position."),
        });
    return type;
}

const Type& Thing::describe() {
    using T = Thing;
    static const Type type = record<T>("Thing", "Anything in the world. Every kind has these members.",
        {
            field("x", &T::x, "To the right, from its parent if it has one.").with(Notifies),
            field("y", &T::y, "Downward, from its parent if it has one.").with(Notifies),
            field("w", &T::w, "Its width.").range(0).with(Notifies),
            field("h", &T::h, "Its height.").range(0).with(Notifies),
            field("rotation", &T::rotation, "In degrees, clockwise.").with(Notifies),
            field("vx", &T::vx, "Its velocity, in units a second."),
            field("vy", &T::vy, "Its velocity, in units a second."),
            field("spin", &T::spin, "Degrees that it turns in a second."),
            field("drag", &T::drag, "How quickly it slows. At 1, it keeps about a third of its speed each second.")
                .range(0),
            computed<&evenScale>("scale", "Sets both scaleX and scaleY.")
                .setBy(function<&setEvenScale>("scale", "value"))
                .with(Notifies),
            field("scaleX", &T::scaleX, "Stretches it and its children.").with(Notifies),
            field("scaleY", &T::scaleY, "Stretches it and its children.").with(Notifies),
            field("originX", &T::originX,
                "Where in its box its position is, from 0 at the left to 1 at the right. It turns about there.")
                .with(Notifies),
            field("originY", &T::originY, "The same, from 0 at the top to 1 at the bottom.").with(Notifies),
            field("flipX", &T::flipX, "Mirrors it and its children from left to right.").with(Notifies),
            field("flipY", &T::flipY, "The same, from top to bottom.").with(Notifies),
            computed<&centreX>("centerX", "The middle of its box, in the world."),
            computed<&centreY>("centerY", "The middle of its box, in the world."),
            field("color", &T::color, "A shape's or a text's colour. It multiplies a picture."),
            field("addColor", &T::addColor, "Added after that, so white turns any picture into its silhouette."),
            field("alpha", &T::alpha, "Its opacity, which its children share.").range(0, 1),
            field("visible", &T::visible, "Whether it and its children are drawn."),
            field(
                "depth", &T::depth, "Within a layer, higher is in front, and then newer is. It adds to its parent's."),
            computed<&layerName>("layer", R"("world", "hud" or one from screen.layer. A child is in its parent's.)")
                .setBy(function<&setLayer>("layer", "value")),
            field("blend", &T::blend, "How it mixes with what is behind it."),
            field("filter", &T::filter, "How its pictures are sampled."),
            field("crops", &T::crops, "Whether it and its children are cut off at the upright box around it."),
            computed<&shaderOf>("shader", "A .frag file that works out its pixels.")
                .setBy(function<&setThingShader>("shader", "value")),
            computed<&uniformsOf>("uniforms", "Values for its shader, by name.")
                .setBy(function<&setUniforms>("uniforms", "value")),
            computed<&nameOfThing>("name", "For things.find, and for saves. No two things share one.")
                .setBy(function<&renameThing>("name", "value")),
            computed<&kindName>("kind", "The kind or template that it was made as."),
            field("tags", &T::tags, "The groups that it is in, for queries and touches.").with(Notifies),
            field("touches", &T::touches,
                "The tags that its touch events are about. With none, they are about everything."),
            field("collides", &T::collides, "Whether touch events and queries of space see it.").with(Notifies),
            computed<&hitOf>("hit", "Its shape for them, if that is not its own box or circle.")
                .setBy(function<&setHit>("hit", "value"))
                .with(Notifies),
            computed<&parentOf>("parent", "A thing that it moves, turns and is destroyed with.")
                .setBy(function<&setParent>("parent", "value")),
            computed<&listChildren>("children", "The things whose parent it is."),
            computed<&ownDataOf>("data", "A table for the script's own fields.")
                .setBy(function<&setData>("data", "value")),
            computed<&secondsLeft>("life", "Seconds until it is destroyed. 0 is never.")
                .setBy(function<&setSecondsLeft>("life", "value"))
                .range(0, 5e7),
            computed<&isThingAlive>("alive", "False once it is destroyed, when most of its other members are errors."),
            computed<&touchEvent<&T::touched>>(
                "touched", "Happens as it begins to overlap another thing, with that thing and then itself."),
            computed<&touchEvent<&T::untouched>>(
                "untouched", "Happens as they part. The other is nil if it was destroyed."),
            field("destroyed", &T::destroyed, "Happens just before it goes, with itself."),

            internal("ticksLeft", &T::ticksLeft, Cosmetic),
            internal("scope", &T::scope),
            internal("parentId", &T::parent, Unmerged),
            internal("imageName", &T::image),
            internal("frameIndex", &T::frame, Cosmetic),
            kindField(),
            internal("layerIndex", &T::layer, Unmerged),
            internal("round", &T::round),
            internal("permanent", &T::permanent),
            internal("shaded", &T::shaded),
            internal("parented", &T::parented, Unmerged),
            internal("shaderName", &T::shader),
            internal("uniformTable", &T::uniforms),
            internal("serial", &T::serial, Cosmetic | Unmerged),
            internal("hitShape", &T::hit),
            internal("part", &T::part),
            internal("animation", &T::animation, Cosmetic),
            internal("ownName", &T::name, Unmerged),
            internal("madeAs", &T::madeAs),
            internal("dataTable", &T::data),
            internal("childSet", &T::children, Unmerged),
            internal("touchedEvent", &T::touched),
            internal("untouchedEvent", &T::untouched),
        },
        {
            function<&destroyThing>("destroy", "", "Removes it and its children. It is safe anywhere, and safe twice."),
            tweenMethod(),
            function<&spawnOwned>(
                "spawn", "action, arguments", "Like task.spawn, for a task that ends when this thing is destroyed."),
            function<&teleport>("teleport", "point", "Moves it with no glide between frames."),
            function<&slideThing>("slide", "offset, blockedBy",
                "Moves it now, sliding along tiles and along things with those tags, by default \"solid\". Gives the "
                "normal of the last that it met, or nil."),
            function<&launch>(
                "launch", "angle, speed", "Sets its velocity, at `angle` degrees clockwise from the right."),
            function<&hasTag>("is", "tags", "Whether it is alive and has any of these tags."),
            function<&addTags>("tag", "tags", "Gives it these tags too."),
            function<&removeTags>("untag", "tags", "Takes these tags away."),
            function<&distanceTo>("distanceTo", "point", "From its position in the world."),
            function<&angleTo>("angleTo", "point", "In degrees clockwise from the right."),
            function<&ownToWorld>("toWorld", "point", "Where a point in its own units is in the world."),
            function<&holdsPoint>("contains", "point", "Whether the point is in its hit shape."),
            function<&overlapsThing>("overlaps", "other", "Whether their hit shapes overlap now."),
            function<&thingsOverlapping>("overlapping", "tags", "The things that it overlaps now."),
        },
        {.locate = [](void* context, RawId id) -> void* { return Tick::from(context).play.things.pool.find(id); },
            .changed = [](void* context, RawId id) { Tick::from(context).space.moved({id}); }});
    return type;
}

} // namespace clew
