#include "kits/physics/rigid_body.h"

#include "kits/physics/shapes.h"
#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew::physics {
namespace {

constexpr size_t pointLimit = 64;

void drawRigidBody(DrawContext& context, const Thing& thing) {
    const auto& body = context.partOf<RigidBody>(thing);
    Painter& painter = context.painter;
    const auto [shape, box] = outlineOf(context.play, thing, body);
    if (shape != BodyShape::Polygon &&
        !painter.brush.transform.bounds(box.spanning(thing.box())).meets(painter.target()))
        return;
    if (!thing.image.isNil())
        painter.picture(context.picture(thing.image, thing.frame), thing.box());
    else if (shape == BodyShape::Polygon)
        painter.polygon(body.points, colors::white);
    else if (shape == BodyShape::Circle)
        painter.ellipse(box.centre(), Vec2{1, 1} * (maths::min(box.w, box.h) / 2), colors::white);
    else
        painter.rectangle(box, colors::white, shape == BodyShape::Capsule ? maths::min(box.w, box.h) / 2 : 0);
}

bool fillsPoint(const Play& play, const Thing& thing, Vec2 point) {
    const auto* body = play.objects.get<RigidBody>(thing.part);
    if (!body) return true;
    const auto [shape, box] = outlineOf(play, thing, *body);
    if (shape != BodyShape::Capsule) return shape != BodyShape::Polygon || polygonHolds(body->points, point);
    const double radius = maths::min(box.w, box.h) / 2;
    const Rect spine = box.grown(-radius);
    return (point - Vec2{maths::clamp(point.x, spine.x, spine.right()), maths::clamp(point.y, spine.y, spine.bottom())})
               .length() <= radius;
}

void checkOutline(const std::vector<Vec2>& points) {
    const auto after = [&](size_t i) { return points[(i + 1) % points.size()]; };
    const auto parts = [&](size_t side, size_t other) {
        const Vec2 along = after(side) - points[side];
        return along.cross(points[other] - points[side]) * along.cross(after(other) - points[side]) < 0;
    };
    double area = 0;
    for (size_t i = 0; i < points.size(); ++i) {
        area += (points[i] - points[0]).cross(after(i) - points[0]);
        for (size_t j = 0; j < i; ++j) {
            if (parts(i, j) && parts(j, i))
                raise("this polygon crosses itself, between its points {} and {}", j + 1, i + 1);
        }
    }
    if (std::fabs(area) < 1e-9) raise("this polygon's points are all in one line");
}

void setShape(Tick& tick, Id<Thing> id, BodyShape shape) {
    tick.part<RigidBody>(id).shape = shape;
    tick.thing(id).round = shape == BodyShape::Circle;
}

double radiusOfBody(Thing& thing) { return maths::min(thing.w, thing.h) / 2; }
void setRadiusOfBody(Tick& tick, Id<Thing> id, double radius) {
    setShape(tick, id, BodyShape::Circle);
    tick.thing(id).w = tick.thing(id).h = 2 * radius;
}

void setPoints(Tick& tick, Id<Thing> id, const std::vector<Vec2>& points) {
    if (points.size() < 3 || points.size() > pointLimit)
        raise("a polygon has from 3 to {} points, and this has {}", pointLimit, points.size());
    Rect bounds{points[0].x, points[0].y, 0, 0};
    for (const Vec2 point : points) bounds = bounds.spanning({point.x, point.y, 0, 0});
    tick.vm.spend(points.size() * points.size());
    checkOutline(points);
    setShape(tick, id, BodyShape::Polygon);
    tick.part<RigidBody>(id).points = points;
    // Queries of things, and touches, go by this.
    tick.thing(id).hit = tick.addObject(Any::of(HitShape{0, bounds.w, bounds.h, bounds.centre().x, bounds.centre().y}));
}

b2MassData massOfThing(Tick& tick, Id<Thing> id) {
    const Thing& thing = tick.thing(id);
    const auto& body = tick.part<RigidBody>(id);
    tick.vm.spend(64 + body.points.size() * body.points.size());
    return massOf(buildOf(tick.play, thing, body, Frame(tick.play, thing)));
}
double massOfBody(Tick& tick, Id<Thing> id) { return massOfThing(tick, id).mass; }

void addSpin(Tick& tick, Id<Thing> id, double angularImpulse, const b2MassData& mass) {
    const double meter = tick.play.kit<Physics>().meter;
    if (tick.part<RigidBody>(id).fixedRotation || !(mass.I > 0)) return;
    double& spin = tick.thing(id).spin;
    spin = maths::clamp(
        spin + maths::degrees(angularImpulse / (mass.I * meter * meter)), -largestNumber, largestNumber);
}

void applyImpulse(Tick& tick, Id<Thing> id, Vec2 impulse, std::optional<Vec2> at) {
    if (tick.part<RigidBody>(id).type != BodyType::Dynamic) return;
    const b2MassData mass = massOfThing(tick, id);
    Thing& thing = tick.thing(id);
    const Frame frame(tick.play, thing);
    const Vec2 change = frame.toWorld.inverse().direction(impulse / mass.mass);
    thing.vx = maths::clamp(thing.vx + change.x, -largestNumber, largestNumber);
    thing.vy = maths::clamp(thing.vy + change.y, -largestNumber, largestNumber);
    const Transform placed = Transform::placing(
        frame.toWorld({thing.x, thing.y}), frame.rotation + thing.rotation, {1, 1});
    if (at) addSpin(tick, id, (*at - placed(tick.play.kit<Physics>().toUnits(mass.center))).cross(impulse), mass);
}

void applyForce(Tick& tick, Id<Thing> id, Vec2 force, std::optional<Vec2> at) {
    applyImpulse(tick, id, force * deltaIn(tick.play.tasks, tick.thing(id).scope), at);
}

void applyTorque(Tick& tick, Id<Thing> id, double torque) {
    if (tick.part<RigidBody>(id).type == BodyType::Dynamic)
        addSpin(tick, id, torque * deltaIn(tick.play.tasks, tick.thing(id).scope), massOfThing(tick, id));
}

struct BodyContact {
    std::optional<Id<Thing>> other;
    double normalX = 0;
    double normalY = 0;

    static const Type& describe() {
        using C = BodyContact;
        static const Type type = record<C>("BodyContact", "Something that a body is touching.",
            {field("other", &C::other, "Nil for tiles."),
                field("normalX", &C::normalX, "The way that it faces there. With a sensor both are 0."),
                field("normalY", &C::normalY, "Near -1 for what the body stands on.")});
        return type;
    }
};

std::vector<BodyContact> contactsOf(Tick& tick, Id<Thing> id) {
    static_cast<void>(tick.part<RigidBody>(id));
    const Snapshot& snapshot = tick.play.kit<Physics>().snapshot;
    tick.vm.spend(snapshot.bodies.size() + snapshot.contacts.size() / 2);
    ScratchList<const BodyState*> owners;
    for (const BodyState& state : snapshot.bodies) owners.insert(owners.end(), state.build->fixtures.size(), &state);
    std::vector<BodyContact> found;
    for (const ContactState& contact : snapshot.contacts) {
        if ((contact.flags & b2Contact::e_touchingFlag) == 0 || std::max(contact.a, contact.b) >= owners.size())
            continue;
        const BodyState& a = *owners[contact.a];
        const BodyState& b = *owners[contact.b];
        const Id<Thing> other = a.thing == id ? b.thing : a.thing;
        if ((a.thing != id && b.thing != id) || (other && !tick.play.things.pool.find(other))) continue;
        const auto placed = [](const BodyState& state) {
            return b2Transform({state.motion[0], state.motion[1]}, b2Rot(state.motion[4]));
        };
        const b2Manifold manifold = manifoldOf(contact);
        b2WorldManifold inWorld;
        inWorld.normal.SetZero();
        inWorld.Initialize(&manifold, placed(a), 0, placed(b), 0);
        const Vec2 normal = Vec2{inWorld.normal.x, inWorld.normal.y} * (a.thing == id ? -1 : 1) + Vec2{};
        found.push_back({other ? std::optional(other) : std::nullopt, normal.x, normal.y});
    }
    return found;
}

} // namespace

Frame::Frame(const Play& play, const Thing& thing) : scale(thing.scale()) {
    const Thing* parent = thing.parented ? play.things.pool.find(thing.parent) : nullptr;
    if (!parent) return;
    isWorld = false;
    toWorld = play.things.placement(*parent);
    rotation = maths::degrees(maths::atan2(toWorld.xAxis.y, toWorld.xAxis.x));
    scale = {scale.x * toWorld.xAxis.length(), scale.y * toWorld.yAxis.length()};
}

const Type& describe(BodyShape /*tag*/) {
    static const Type type = choice<BodyShape>("BodyShape", "A capsule is a box whose shorter sides are half circles.",
        {"box", "circle", "capsule", "polygon"});
    return type;
}

const Type& Impact::describe() {
    static const Type type = record<Impact>("Impact", "How two bodies met.",
        {field("speed", &Impact::speed, "At which they came together."), field("x", &Impact::x, "Where."),
            field("y", &Impact::y, "Where."), field("normalX", &Impact::normalX, "The way that the other faces there."),
            field("normalY", &Impact::normalY, "The way that the other faces there.")});
    return type;
}

const Type& RigidBody::describe() {
    using B = RigidBody;
    static const Type type = likeSprite(record<B>("rigidBody",
        "A sprite that falls, turns and collides with other bodies and with tiles. Its shape fills its `hit`, or else "
        "its "
        "box. With no image, it shows that shape.",
        {
            field("type", &B::type, "Dynamic by default."),
            field("shape", &B::shape, "A box by default.").setBy(function<&setShape>("shape", "value")).with(Notifies),
            computed<&radiusOfBody>("radius", "Makes it a circle, and sets both w and h.")
                .setBy(function<&setRadiusOfBody>("radius", "value"))
                .range(0, largestNumber / 2)
                .with(Notifies),
            field(
                "points", &B::points, "Makes it a polygon, which may be concave, of up to 64 points in its own units.")
                .setBy(function<&setPoints>("points", "value"))
                .with(Notifies),
            field("density", &B::density, "The mass of a square `physics.meter` wide; 1 by default.").range(0.001, 1e6),
            computed<&massOfBody>("mass", "From its density and its shape."),
            field("friction", &B::friction, "0.6 by default, as tiles have. Two bodies use their geometric mean.")
                .range(0, 100),
            field("bounce", &B::bounce, "The share of its speed that it comes back with. Two bodies use the higher.")
                .range(0, 1),
            field("gravityScale", &B::gravityScale, "Multiplies gravity for it.").range(-1000, 1000),
            field("spinDrag", &B::spinDrag, "Slows its spin, as `drag` does its velocity; 0.1 by default.")
                .range(0, 1000),
            field("fixedRotation", &B::fixedRotation, "Whether nothing can turn it."),
            field("sensor", &B::sensor, "Whether other bodies pass through it, and only give its events."),
            field("ignores", &B::ignores, "The tags of the bodies that it passes through."),
            field("asleep", &B::asleep, "Whether it has come to rest, and costs little until something wakes it.")
                .with(ReadOnly | Unmerged),
            field("collided", &B::collided,
                "Happens as it meets another body, or with nil tiles; then come an Impact and itself."),
            field("separated", &B::separated,
                "Happens as they part, with the other and itself. One that was destroyed is nil too."),
        },
        {
            function<&applyImpulse>("applyImpulse", "impulse, point",
                "Changes its velocity by this over its mass. At a point of the world other than its centre, it turns "
                "it too."),
            function<&applyForce>("applyForce", "force, point", "The same for one tick's worth of a force."),
            function<&applyTorque>(
                "applyTorque", "torque", "Turns it clockwise, by one tick's worth of a force times a distance."),
            function<&contactsOf>("contacts", "", "What it touched as the last step ended."),
        }));
    return type;
}

void declareRigidBody(Api& api) {
    api.kind({.type = &RigidBody::describe(),
        .draw = drawRigidBody,
        .init = initLikeSprite,
        .fills = fillsPoint,
        .drawsOutside = true,
        .movesItself = true,
        .turnsItself = true});
    api.mentioned.push_back(&Impact::describe());
}

} // namespace clew::physics
