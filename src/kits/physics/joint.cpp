#include "kits/physics/joint.h"

#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew::physics {
namespace {

/// With no scale, as Box2D sees it. Nobody is the world.
Transform poseOf(const Play& play, Id<Thing> id) {
    const Thing* thing = play.things.pool.find(id);
    if (!thing) return {};
    const Frame frame(play, *thing);
    return Transform::placing(frame.toWorld({thing->x, thing->y}), frame.rotation + thing->rotation, {1, 1});
}

double rotationOf(const Play& play, Id<Thing> id) {
    const Thing* thing = play.things.pool.find(id);
    return thing ? Frame(play, *thing).rotation + thing->rotation : 0;
}

Hold holdOf(const Play& play, const Joint& joint) {
    const Transform own = poseOf(play, joint.body);
    const Transform its = poseOf(play, joint.other);
    const Vec2 anchor = joint.anchor.value_or(own.origin);
    const bool spans = joint.type == JointType::Distance;
    const Vec2 otherAnchor = spans ? joint.otherAnchor.value_or(joint.other ? its.origin : anchor) : anchor;
    return {own.inverse()(anchor), its.inverse()(otherAnchor),
        joint.axis.value_or(joint.type == JointType::Wheel ? 90 : 0) - rotationOf(play, joint.other),
        rotationOf(play, joint.body) - rotationOf(play, joint.other), (otherAnchor - anchor).length()};
}

float bounded(double number) { return static_cast<float>(maths::clamp(number, -1e9, 1e9)); }

void drawJoint(DrawContext& context, const Thing& thing) {
    const auto& joint = context.partOf<Joint>(thing);
    const Pool<Thing>& things = context.play.things.pool;
    const auto endOn = [&](Id<Thing> id, Vec2 anchor) {
        const Thing* body = things.find(id);
        if (!body) return anchor;
        const Vec2 scale = Frame(context.play, *body).scale;
        return context.placement(*body)({anchor.x / scale.x, anchor.y / scale.y});
    };
    if (joint.thickness == 0 || !things.find(joint.body) || (joint.other && !things.find(joint.other))) return;
    const Hold hold = joint.hold ? *joint.hold : holdOf(context.play, joint);
    const Vec2 end = joint.type == JointType::Mouse && joint.target ? *joint.target
                                                                    : endOn(joint.other, hold.otherAnchor);
    context.painter.brush.transform = context.toLayer;
    context.painter.path(std::array{endOn(joint.body, hold.anchor), end}, colors::white, joint.thickness);
}

std::array<Vec2, 2> endsOfJoint(Tick& tick, Joint& joint) {
    const Hold hold = joint.hold.value_or(holdOf(tick.play, joint));
    const bool hasTarget = joint.type == JointType::Mouse && joint.target;
    return {poseOf(tick.play, joint.body)(hold.anchor),
        hasTarget ? *joint.target : poseOf(tick.play, joint.other)(hold.otherAnchor)};
}

template <auto Member> std::optional<Id<Thing>> bodyOfJoint(Joint& joint) { return joint.*Member; }
template <auto Member> void setBodyOfJoint(Tick& tick, Joint& joint, std::optional<Id<Thing>> id) {
    if (id) static_cast<void>(tick.part<RigidBody>(*id));
    if (id && *id == (Member == &Joint::body ? joint.other : joint.body)) raise("a joint needs two different bodies");
    joint.*Member = id.value_or(Id<Thing>());
    joint.hold.reset();
}

/// It takes hold afresh once such a member is set.
template <auto Member, class Given> void setAndLetGo(Joint& joint, Given given) {
    joint.*Member = given;
    joint.hold.reset();
}
template <auto Member> Field holding(std::string_view name, std::string_view doc) {
    using Given = std::remove_reference_t<decltype(std::declval<Joint&>().*Member)>;
    return field(name, Member, doc).setBy(function<&setAndLetGo<Member, Given>>(name, "value"));
}

void setLengthOfJoint(Joint& joint, std::optional<double> length) {
    if (length && *length < 0) raise("a length cannot be below 0");
    joint.length = length;
}

double positionOfJoint(Tick& tick, Joint& joint) {
    const Play& play = tick.play;
    const Hold hold = joint.hold.value_or(holdOf(play, joint));
    if (joint.type == JointType::Revolute || joint.type == JointType::Weld)
        return rotationOf(play, joint.body) - rotationOf(play, joint.other) - hold.angle;
    const auto [own, its] = endsOfJoint(tick, joint);
    const Vec2 apart = own - its;
    if (joint.type == JointType::Distance || joint.type == JointType::Mouse) return apart.length();
    return apart.dot(Vec2::heading(hold.axis + rotationOf(play, joint.other)));
}

} // namespace

JointSpec specOf(const Play& play, Joint& joint, const b2Body& body, const b2Body* other) {
    using enum JointType;
    if (!joint.hold) joint.hold = holdOf(play, joint);
    const auto& physics = play.kit<Physics>();
    const Hold& hold = *joint.hold;
    const auto pair = [&](Vec2 point) { return std::array{physics.toMetres(point.x), physics.toMetres(point.y)}; };
    const Vec2 axis = Vec2::heading(hold.axis);
    JointSpec spec{.type = joint.type,
        .body = joint.body,
        .other = joint.other,
        .collides = joint.collideConnected,
        .hasLimits = joint.min || joint.max,
        .hasMotor = joint.motorSpeed.has_value(),
        .anchor = pair(hold.anchor),
        .otherAnchor = pair(joint.type == Mouse ? joint.target.value_or(poseOf(play, joint.other)(hold.otherAnchor))
                                                : hold.otherAnchor),
        .axis = {bounded(axis.x), bounded(axis.y)},
        .angle = bounded(maths::radians(hold.angle)),
        .length = physics.toMetres(joint.length.value_or(hold.length))};

    const double frequency = joint.frequency.value_or(joint.type == Mouse ? 5 : joint.type == Wheel ? 4 : 0);
    const auto limit = [&](double given) {
        return joint.type == Revolute ? bounded(maths::radians(given)) : physics.toMetres(given);
    };
    spec.lower = limit(joint.min.value_or(-largestNumber));
    spec.upper = std::max(limit(joint.max.value_or(largestNumber)), spec.lower);
    if (joint.type == Distance && frequency == 0) {
        // With no spring it is a rod, or between limits a rope.
        if (!spec.hasLimits) spec.lower = spec.length;
        if (!joint.max) spec.upper = std::max(spec.length, spec.lower);
    }

    const bool turns = joint.type == Revolute || joint.type == Wheel;
    const double speed = joint.motorSpeed.value_or(0);
    const double mass = body.GetMass() + (other ? other->GetMass() : 0);
    spec.motorSpeed = turns ? bounded(maths::radians(speed)) : physics.toMetres(speed);
    spec.motorForce = bounded(
        joint.maxForce ? maths::max(*joint.maxForce, 0) / physics.meter / (turns ? physics.meter : 1) : 1000 * mass);
    const auto stiffen = joint.type == Weld ? b2AngularStiffness : b2LinearStiffness;
    const auto damping = static_cast<float>(joint.damping);
    // Given one body twice, it goes by half of that one's mass.
    stiffen(spec.stiffness, spec.damping, static_cast<float>(maths::clamp(frequency, 0, 1000)), damping, &body,
        other ? other : &body);
    spec.stiffness *= other ? 1 : 2;
    spec.damping *= other ? 1 : 2;
    return spec;
}

const Type& Hold::describe() {
    static const Type type = record<Hold>("Hold", "",
        {internal("anchor", &Hold::anchor), internal("otherAnchor", &Hold::otherAnchor), internal("axis", &Hold::axis),
            internal("angle", &Hold::angle), internal("length", &Hold::length)});
    return type;
}

const Type& Joint::describe() {
    using J = Joint;
    static const Type type = record<J>("joint",
        "Holds a rigid body to another, or to the world, as they stand at the next step. It is destroyed with either.",
        {
            holding<&J::type>("type", "Revolute by default."),
            computed<&bodyOfJoint<&J::body>>("body", "The one that it holds, and that its motor drives.")
                .setBy(function<&setBodyOfJoint<&J::body>>("body", "value")),
            computed<&bodyOfJoint<&J::other>>("other", "What it holds that to. Nil is the world.")
                .setBy(function<&setBodyOfJoint<&J::other>>("other", "value")),
            holding<&J::anchor>(
                "anchor", "The point of the world at which it takes hold; by default, the body's position."),
            holding<&J::otherAnchor>("otherAnchor", "A distance joint's other end; by default, the other's position."),
            holding<&J::axis>(
                "axis", "The degrees that a prismatic joint slides along, 0 by default; or a wheel's spring, 90."),
            field("target", &J::target, "The point that a mouse joint pulls its anchor to."),
            field("length", &J::length, "Of a distance joint; by default, as it takes hold.")
                .setBy(function<&setLengthOfJoint>("length", "value")),
            field("min", &J::min, "The least `position` that it allows, or nil. A distance joint with 0 is a rope."),
            field("max", &J::max, "The most."),
            computed<&positionOfJoint>("position",
                "How far it has turned in degrees, or slid; for a distance or mouse joint, how long it is."),
            computed<&endsOfJoint>("ends", "Where its two anchors are in the world now."),
            field("motorSpeed", &J::motorSpeed,
                "Degrees a second for a revolute joint or a wheel, units for a prismatic one. With nil it runs free."),
            field("maxForce", &J::maxForce,
                "The most force or torque of that motor, or of a mouse joint. By default it is very strong."),
            field("frequency", &J::frequency,
                "Swings a second, of a distance, weld, wheel or mouse joint. The first two are rigid by default."),
            field("damping", &J::damping, "Of those swings. At 1 it just does not overshoot; 0.7 by default.")
                .range(0, 100),
            field("collideConnected", &J::collideConnected, "Whether its two bodies collide."),
            field("force", &J::force, "How hard it held in the last step.").with(ReadOnly | Unmerged),
            field("breakForce", &J::breakForce, "It is destroyed if that comes to more than this."),
            field("thickness", &J::thickness, "Above 0, it is drawn as a line between its anchors.").range(0),
            internal("bodyId", &J::body),
            internal("otherId", &J::other),
            internal("hold", &J::hold),
        });
    return type;
}

void declareJoint(Api& api) {
    api.kind(
        {.type = &Joint::describe(), .draw = drawJoint, .collides = false, .drawsOutside = true, .yieldsName = true});
}

} // namespace clew::physics
