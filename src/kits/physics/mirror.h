#pragma once

#include "kits/physics/box2d.h"
#include "kits/physics/snapshot.h"

#include <functional>

namespace clew::physics {

using namespace box2d;

inline b2Vec2 vectorOf(const std::array<float, 2>& pair) { return {pair[0], pair[1]}; }
inline uintptr_t numberOf(b2Fixture* fixture) { return fixture->GetUserData().pointer; }
/// Of its body, in the snapshot.
inline u32 positionOf(b2Fixture* fixture) { return static_cast<u32>(fixture->GetBody()->GetUserData().pointer); }
b2Manifold manifoldOf(const ContactState& contact);
b2MassData massOf(const Build& build);

/// A Box2D world that is in the state of a Snapshot, and steps it. Each edit is made to both.
///
/// It is only a cache. One that is made from a snapshot must go on exactly as the one that wrote that snapshot does.
class Mirror : private b2ContactFilter, private b2ContactListener {
public:
    /// Two fixtures that began to touch during a step.
    struct Meeting {
        u32 a = 0; ///< Their bodies' positions.
        u32 b = 0;
        b2Vec2 point;
        b2Vec2 normal; ///< From the first to the second.
        float speed = 0;
    };

    Mirror() = default;
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    ~Mirror() override = default;

    void restore(const Snapshot& snapshot);

    std::vector<b2Body*> bodies; ///< As in the snapshot.
    std::vector<b2Joint*> joints;
    std::vector<Meeting> meetings; ///< Of the last steps.
    /// By their positions, the sensors and the kinematic bodies that the last step left in them.
    using Overlaps = std::vector<std::pair<u32, u32>>;
    Overlaps overlaps;

    void addBody(Snapshot& snapshot, BodyState state);
    void rebuildBody(Snapshot& snapshot, size_t position, Shared<Build> build);
    /// No joint may hold any of them.
    void removeBodies(Snapshot& snapshot, const std::function<bool(const BodyState&)>& isGone);
    /// Null for `other` is the world.
    void addJoint(Snapshot& snapshot, const JointState& state, b2Body* body, b2Body* other);
    /// Gives those that it removed.
    std::vector<JointState> removeJoints(Snapshot& snapshot, const std::function<bool(const JointState&)>& isGone);
    /// What rests on it or is near it wakes as the next step begins.
    void disturb(b2Body* body) { disturbed_.push_back(body); }

    /// Takes that many steps, and brings the snapshot up to date. Refuses if too many bodies overlap, or a number
    /// overflows; it must not be used after that.
    void step(Snapshot& snapshot, float seconds, int count, std::array<float, 2> gravity);

private:
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void BeginContact(b2Contact* contact) override;

    b2Body* makeBody(const BodyState& state);
    void makeJoint(const JointState& state, b2Body* body, b2Body* other);
    void number();
    void restoreBoxes(std::span<const float> boxes);
    void restoreContact(const ContactState& state);
    void capture(Snapshot& snapshot);

    b2World world_{b2Vec2(0, 0)};
    b2Body* ground_ = nullptr;
    std::vector<b2Fixture*> fixtures_;
    std::vector<b2Body*> disturbed_;
    const Snapshot* stepping_ = nullptr;
};

} // namespace clew::physics
