#pragma once

// From a thing's shape to Box2D's, which has only circles and small convex polygons.

#include "kits/physics/rigid_body.h"

namespace clew::physics {

/// Its shape, and the box in its own units that that fills.
std::pair<BodyShape, Rect> outlineOf(const Play& play, const Thing& thing, const RigidBody& body);

Build buildOf(const Play& play, const Thing& thing, const RigidBody& body, const Frame& frame);
/// It changes whenever that would.
u64 signatureOf(const Play& play, const Thing& thing, const RigidBody& body, const Frame& frame, double meter);

} // namespace clew::physics
