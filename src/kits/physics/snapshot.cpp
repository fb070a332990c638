#include "kits/physics/snapshot.h"

#include "sim/things/thing.h"

namespace clew::physics {

const Type& describe(BodyType /*tag*/) {
    static const Type type = choice<BodyType>("BodyType",
        "A static body stands still. A kinematic one goes where its velocity or a script takes it, and carries and "
        "shoves "
        "the dynamic ones, which fall and collide.",
        {"static", "kinematic", "dynamic"});
    return type;
}

const Type& describe(JointType /*tag*/) {
    static const Type type = choice<JointType>("JointType",
        "A hinge; a rod, rope or spring; a slider; glue; a sprung axle; and a pull toward a target.",
        {"revolute", "distance", "prismatic", "weld", "wheel", "mouse"});
    return type;
}

const Type& describe(Fixture::Sort /*tag*/) {
    static const Type type = choice<Fixture::Sort>("FixtureSort", "", {"circle", "polygon", "edge"});
    return type;
}

const Type& Fixture::describe() {
    static const Type type = record<Fixture>("Fixture", "",
        {internal("sort", &Fixture::sort), internal("numbers", &Fixture::numbers),
            internal("density", &Fixture::density).range(0)},
        {}, {.check = [](const void* self) {
            const auto& fixture = *static_cast<const Fixture*>(self);
            const size_t count = fixture.numbers.size();
            const bool fits = fixture.sort == Sort::Polygon ? count >= 6 && count <= 16 && count % 2 == 0
                                                            : count == (fixture.sort == Sort::Circle ? 3 : 8);
            if (!fits) raise("it has a body of an impossible shape");
        }});
    return type;
}

const Type& Build::describe() {
    using B = Build;
    static const Type type = record<B>("Build", "",
        {internal("fixtures", &B::fixtures), internal("friction", &B::friction).range(0),
            internal("bounce", &B::bounce).range(0, 1), internal("isSensor", &B::isSensor),
            internal("isUpright", &B::isUpright), internal("tags", &B::tags), internal("ignores", &B::ignores),
            internal("thickness", &B::thickness), internal("reach", &B::reach)});
    return type;
}

const Type& BodyState::describe() {
    using B = BodyState;
    static const Type type = record<B>("BodyState", "",
        {internal("thing", &B::thing), internal("square", &B::square), internal("signature", &B::signature),
            internal("build", &B::build), internal("type", &B::type), internal("isAwake", &B::isAwake),
            internal("gravityScale", &B::gravityScale), internal("motion", &B::motion)},
        {}, {.check = [](const void* self) {
            if (!static_cast<const B*>(self)->build) raise("it has a body with no shape");
        }});
    return type;
}

const Type& ContactState::describe() {
    using C = ContactState;
    static const Type type = record<C>("ContactState", "",
        {internal("a", &C::a), internal("b", &C::b), internal("flags", &C::flags),
            internal("manifoldType", &C::manifoldType).range(0, 2), internal("pointCount", &C::pointCount).range(0, 2),
            internal("features", &C::features), internal("manifold", &C::manifold)});
    return type;
}

const Type& JointSpec::describe() {
    using J = JointSpec;
    static const Type type = record<J>("JointSpec", "",
        {internal("type", &J::type), internal("body", &J::body), internal("other", &J::other),
            internal("collides", &J::collides), internal("hasLimits", &J::hasLimits),
            internal("hasMotor", &J::hasMotor), internal("anchor", &J::anchor),
            internal("otherAnchor", &J::otherAnchor), internal("axis", &J::axis), internal("angle", &J::angle),
            internal("length", &J::length), internal("lower", &J::lower), internal("upper", &J::upper),
            internal("motorSpeed", &J::motorSpeed), internal("motorForce", &J::motorForce),
            internal("stiffness", &J::stiffness), internal("damping", &J::damping)});
    return type;
}

const Type& JointState::describe() {
    using J = JointState;
    static const Type type = record<J>("JointState", "",
        {internal("thing", &J::thing), internal("spec", &J::spec), internal("impulses", &J::impulses)});
    return type;
}

const Type& Snapshot::describe() {
    using S = Snapshot;
    static const Type type = record<S>("Snapshot", "",
        {internal("bodies", &S::bodies), internal("boxes", &S::boxes), internal("contacts", &S::contacts),
            internal("joints", &S::joints), internal("stepsPerSecond", &S::stepsPerSecond).range(0),
            internal("gravity", &S::gravity), internal("walls", &S::walls)});
    return type;
}

} // namespace clew::physics
