#include "kits/physics/joint_parts.h"

namespace clew::physics {
namespace {

/// Gives it whichever of the spec's members it has.
template <class Definition> b2Joint* createAs(b2World& world, const JointSpec& spec, b2Body* body, b2Body* other) {
    Definition made;
    made.bodyA = other;
    made.bodyB = body;
    made.collideConnected = spec.collides;
    if constexpr (requires { made.localAnchorA; }) {
        made.localAnchorA = vectorOf(spec.otherAnchor);
        made.localAnchorB = vectorOf(spec.anchor);
    }
    if constexpr (requires { made.localAxisA; }) {
        made.localAxisA = vectorOf(spec.axis);
        made.lowerTranslation = spec.lower;
        made.upperTranslation = spec.upper;
    }
    if constexpr (requires { made.lowerAngle; }) {
        made.lowerAngle = spec.lower;
        made.upperAngle = spec.upper;
    }
    if constexpr (requires { made.length; }) {
        made.length = spec.length;
        made.minLength = spec.lower;
        made.maxLength = spec.upper;
    }
    if constexpr (requires { made.enableMotor; }) {
        made.enableLimit = spec.hasLimits;
        made.enableMotor = spec.hasMotor;
        made.motorSpeed = spec.motorSpeed;
    }
    if constexpr (requires { made.stiffness; }) {
        made.stiffness = spec.stiffness;
        made.damping = spec.damping;
    }
    if constexpr (requires { made.target; }) {
        made.target = vectorOf(spec.otherAnchor);
        made.maxForce = spec.motorForce;
    }
    if constexpr (requires { made.referenceAngle; }) made.referenceAngle = spec.angle;
    if constexpr (requires { made.maxMotorTorque; }) made.maxMotorTorque = spec.motorForce;
    if constexpr (requires { made.maxMotorForce; }) made.maxMotorForce = spec.motorForce;
    return world.CreateJoint(&made);
}

template <class Joint> std::array<float*, 5> pinImpulses(Joint& joint) {
    return {
        &joint.m_impulse.x, &joint.m_impulse.y, &joint.m_motorImpulse, &joint.m_lowerImpulse, &joint.m_upperImpulse};
}

} // namespace

b2Joint* createJoint(b2World& world, const JointSpec& spec, b2Body* body, b2Body* other) {
    switch (spec.type) {
    case JointType::Revolute: return createAs<b2RevoluteJointDef>(world, spec, body, other);
    case JointType::Distance: return createAs<b2DistanceJointDef>(world, spec, body, other);
    case JointType::Prismatic: return createAs<b2PrismaticJointDef>(world, spec, body, other);
    case JointType::Weld: return createAs<b2WeldJointDef>(world, spec, body, other);
    case JointType::Wheel: return createAs<b2WheelJointDef>(world, spec, body, other);
    case JointType::Mouse: break;
    }
    auto* mouse = static_cast<b2MouseJoint*>(createAs<b2MouseJointDef>(world, spec, body, other));
    mouse->m_localAnchorB = vectorOf(spec.anchor);
    return mouse;
}

std::array<float*, 5> impulsesOf(b2Joint& joint) {
    switch (joint.GetType()) {
    case e_revoluteJoint: return pinImpulses(static_cast<b2RevoluteJoint&>(joint));
    case e_prismaticJoint: return pinImpulses(static_cast<b2PrismaticJoint&>(joint));
    case e_distanceJoint: {
        auto& rod = static_cast<b2DistanceJoint&>(joint);
        return {&rod.m_impulse, &rod.m_lowerImpulse, &rod.m_upperImpulse};
    }
    case e_weldJoint: {
        b2Vec3& impulse = static_cast<b2WeldJoint&>(joint).m_impulse;
        return {&impulse.x, &impulse.y, &impulse.z};
    }
    case e_wheelJoint: {
        auto& axle = static_cast<b2WheelJoint&>(joint);
        return {
            &axle.m_impulse, &axle.m_springImpulse, &axle.m_motorImpulse, &axle.m_lowerImpulse, &axle.m_upperImpulse};
    }
    default: {
        b2Vec2& impulse = static_cast<b2MouseJoint&>(joint).m_impulse;
        return {&impulse.x, &impulse.y};
    }
    }
}

} // namespace clew::physics
