#include "kits/physics/physics.h"

#include "kits/physics/joint.h"
#include "kits/physics/stepping.h"
#include "sim/actions/tween.h"
#include "sim/tick.h"

namespace clew::physics {
namespace {

class PhysicsKit final : public Kit {
public:
    PhysicsKit() : Kit({.name = "physics", .state = &Physics::describe(), .joins = true}) {}

    void declare(Api& api) const override {
        api.singleton("@clew/physics", Physics::describe());
        declareRigidBody(api);
        declareJoint(api);
    }
    void prepare(Tick& tick) const override {
        auto& physics = tick.play.kit<Physics>();
        physics.meter = tick.game.thingSize;
        physics.gravityY = 20 * physics.meter;
    }
    void move(Tick& tick) const override { stepBodies(tick); }
};

} // namespace

const Type& Physics::describe() {
    using P = Physics;
    static const Type type = record<P>("physics", "What all rigid bodies share.",
        {
            field("gravityX", &P::gravityX, "Speed to the right that they gain in a second."),
            field("gravityY", &P::gravityY, "The same, downward; 640 by default."),
            field("meter", &P::meter,
                "The size of a usual body; 32 by default. Those from a tenth of it to ten times it behave best.")
                .range(0.001, 1e6),
            field("substeps", &P::substeps, "Steps in a tick. More make stiffer chains and stacks, and cost more.")
                .range(1, 16),
            internal("snapshot", &P::snapshot, Unmerged),
            internal("touching", &P::touching, Unmerged),
        },
        {tweenMethod()}, {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<P>(); }});
    return type;
}

const Kit& kit() {
    static const PhysicsKit physics;
    return physics;
}

} // namespace clew::physics
