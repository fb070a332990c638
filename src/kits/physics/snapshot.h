#pragma once

// All that Box2D remembers from one step to the next, as a value. It is in metres and radians.

#include "core/memory/shared.h"
#include "sim/basics.h"

namespace clew::physics {

enum class BodyType : u8 { Static, Kinematic, Dynamic };
const Type& describe(BodyType);
enum class JointType : u8 { Revolute, Distance, Prismatic, Weld, Wheel, Mouse };
const Type& describe(JointType);

struct Fixture {
    enum class Sort : u8 { Circle, Polygon, Edge };

    Sort sort = Sort::Polygon;
    /// A circle's centre and radius; a convex polygon's corners; or an edge's two ends, between those of its
    /// neighbours.
    std::vector<float> numbers;
    float density = 0;

    static const Type& describe();
};
const Type& describe(Fixture::Sort);

/// What a body is made of, which rarely changes.
struct Build {
    std::vector<Fixture> fixtures;
    float friction = 0;
    float bounce = 0;
    bool isSensor = false;
    bool isUpright = false;
    u64 tags = 0;
    u64 ignores = 0;
    float thickness = 0; ///< Half of its least width.
    float reach = 0;     ///< From its origin.

    static const Type& describe();
};

struct BodyState {
    Id<Thing> thing; ///< Nobody for a square of the maps' walls, which is the one at `square`.
    u64 square = 0;
    u64 signature = 0; ///< Of all that `build` was made from.
    Shared<Build> build;
    BodyType type = BodyType::Static;
    bool isAwake = false;
    float gravityScale = 1;
    /// Its origin, centre and angle; the same two before the last step; its velocity and spin; and how long it has been
    /// still.
    std::array<float, 12> motion{};

    static const Type& describe();
};

/// Two fixtures whose boxes overlap.
struct ContactState {
    u32 a = 0; ///< By their positions among all the bodies' fixtures.
    u32 b = 0;
    u8 flags = 0;
    u8 manifoldType = 0;
    u8 pointCount = 0;
    std::array<u32, 2> features{};
    /// Its normal and its point; then each point's place, and the two impulses that the next step starts from.
    std::array<float, 12> manifold{};

    static const Type& describe();
};

struct JointSpec {
    JointType type = JointType::Revolute;
    Id<Thing> body;
    Id<Thing> other;
    bool collides = false;
    bool hasLimits = false;
    bool hasMotor = false;
    std::array<float, 2> anchor{};      ///< In the body's frame.
    std::array<float, 2> otherAnchor{}; ///< In the other's; for a mouse joint, its target.
    std::array<float, 2> axis{};
    float angle = 0;
    float length = 0;
    float lower = 0;
    float upper = 0;
    float motorSpeed = 0;
    float motorForce = 0;
    float stiffness = 0;
    float damping = 0;

    bool operator==(const JointSpec&) const = default;
    static const Type& describe();
};

struct JointState {
    Id<Thing> thing;
    JointSpec spec;
    std::array<float, 5> impulses{};

    static const Type& describe();
};

/// Each list is in the order of making, since the solver's results depend on that.
struct Snapshot {
    std::vector<BodyState> bodies;
    std::vector<float> boxes; ///< Four numbers for each fixture: the loose box by which it finds its neighbours.
    std::vector<ContactState> contacts;
    std::vector<JointState> joints;
    float stepsPerSecond = 0; ///< Of the last step.
    std::array<float, 2> gravity{};
    u64 walls = 0; ///< The fingerprint that the squares were made from.

    static const Type& describe();
};

} // namespace clew::physics
