#pragma once

#include "kits/physics/state.h"

namespace clew {
class Api;
struct Play;
} // namespace clew

namespace clew::physics {

enum class BodyShape : u8 { Box, Circle, Capsule, Polygon };
const Type& describe(BodyShape);

struct RigidBody {
    BodyType type = BodyType::Dynamic;
    BodyShape shape = BodyShape::Box;
    std::vector<Vec2> points;
    double density = 1;
    double friction = 0.6;
    double bounce = 0;
    double gravityScale = 1;
    double spinDrag = 0.1;
    bool fixedRotation = false;
    bool sensor = false;
    Tags ignores;
    bool asleep = false;
    EventSlot collided;
    EventSlot separated;

    static const Type& describe();
};

struct Impact {
    double speed = 0;
    double x = 0;
    double y = 0;
    double normalX = 0;
    double normalY = 0;
    static const Type& describe();
};

/// What a thing's place is measured in.
struct Frame {
    Frame(const Play& play, const Thing& thing);

    bool isWorld = true;
    Transform toWorld;
    double rotation = 0;
    Vec2 scale; ///< Of the thing itself, in the world.
};

void declareRigidBody(Api& api);

} // namespace clew::physics
