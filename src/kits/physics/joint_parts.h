#pragma once

// What differs between Box2D's classes of joint.

#include "kits/physics/mirror.h"

namespace clew::physics {

b2Joint* createJoint(b2World& world, const JointSpec& spec, b2Body* body, b2Body* other);
/// Those that its next step starts from, and then nulls.
std::array<float*, 5> impulsesOf(b2Joint& joint);

} // namespace clew::physics
