#pragma once

#include "kits/physics/rigid_body.h"

namespace clew::physics {

/// Where a joint took hold, in the bodies' own frames but the world's units.
struct Hold {
    Vec2 anchor;
    Vec2 otherAnchor;
    double axis = 0;
    double angle = 0;
    double length = 0;
    static const Type& describe();
};

struct Joint {
    JointType type = JointType::Revolute;
    Id<Thing> body;
    Id<Thing> other;
    std::optional<Vec2> anchor;
    std::optional<Vec2> otherAnchor;
    std::optional<Vec2> target;
    std::optional<double> axis;
    std::optional<double> length;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> motorSpeed;
    std::optional<double> maxForce;
    std::optional<double> frequency;
    double damping = 0.7;
    bool collideConnected = false;
    std::optional<double> breakForce;
    double thickness = 0;
    double force = 0;

    std::optional<Hold> hold;

    static const Type& describe();
};

/// Takes hold first, if it has not yet. `other` is null for the world.
JointSpec specOf(const Play& play, Joint& joint, const b2Body& body, const b2Body* other);

void declareJoint(Api& api);

} // namespace clew::physics
