// Rules:
//
// - Whatever Box2D keeps between steps, and can change a result, must be captured and restored. That includes the order
//   of its lists, the loose boxes of its tree, and contacts that do not touch yet.
// - The shape of its tree and the numbers of its proxies are not restored, so nothing may depend on them. That is why
//   new pairs are sorted.
// - A snapshot from a save may hold any numbers. Check each position before using it.

#include "kits/physics/mirror.h"

#include "core/memory/scratch.h"
#include "kits/physics/joint_parts.h"
#include "kits/physics/sensors.h"

#include <algorithm>

namespace clew::physics {
namespace {

constexpr size_t pairLimit = 250'000;
constexpr int velocityIterations = 8;
constexpr int positionIterations = 3;
constexpr u32 keptFlags = b2Contact::e_touchingFlag | b2Contact::e_enabledFlag | b2Contact::e_filterFlag;

/// An exception must not pass through a step, so this is looked at afterwards.
thread_local bool hasTooManyPairs = false;

/// Calls `use(shape)`.
template <class Use> void withShape(const Fixture& fixture, Use use) {
    const auto point = [&](size_t i) { return b2Vec2(fixture.numbers[2 * i], fixture.numbers[2 * i + 1]); };
    if (fixture.sort == Fixture::Sort::Circle) {
        b2CircleShape circle;
        circle.m_p = point(0);
        circle.m_radius = fixture.numbers[2];
        return use(circle);
    }
    if (fixture.sort == Fixture::Sort::Edge) {
        b2EdgeShape edge;
        edge.SetOneSided(point(0), point(1), point(2), point(3));
        return use(edge);
    }
    // Its own Set looks for a hull, and can overrun on corners that are nearly in line.
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int32>(fixture.numbers.size() / 2);
    for (int32 i = 0; i < polygon.m_count; ++i) {
        polygon.m_vertices[i] = point(i);
        polygon.m_normals[i] = b2Cross(point((i + 1) % polygon.m_count) - point(i), 1.0F);
        polygon.m_normals[i].Normalize();
        polygon.m_centroid += (1.0F / static_cast<float>(polygon.m_count)) * point(i);
    }
    use(polygon);
}

void addFixtures(b2Body* body, const Build& build) {
    for (const Fixture& fixture : build.fixtures) {
        withShape(fixture, [&](const b2Shape& shape) {
            b2FixtureDef definition;
            definition.shape = &shape;
            definition.friction = build.friction;
            definition.restitution = build.bounce;
            definition.isSensor = build.isSensor;
            // With a density, each would add up all the others again.
            body->CreateFixture(&definition)->SetDensity(fixture.density);
        });
    }
    body->SetFixedRotation(build.isUpright);
    body->ResetMassData();
}

/// In the order of BodyState::motion.
std::array<float*, 12> motionOf(b2Body& body) {
    b2Sweep& sweep = body.m_sweep;
    return {&body.m_xf.p.x, &body.m_xf.p.y, &sweep.c.x, &sweep.c.y, &sweep.a, &sweep.c0.x, &sweep.c0.y, &sweep.a0,
        &body.m_linearVelocity.x, &body.m_linearVelocity.y, &body.m_angularVelocity, &body.m_sleepTime};
}

ContactState stateOf(b2Contact& contact) {
    ContactState state{static_cast<u32>(numberOf(contact.GetFixtureA())),
        static_cast<u32>(numberOf(contact.GetFixtureB())), static_cast<u8>(contact.m_flags & keptFlags)};
    // Box2D leaves the parts that are not in use uninitialised.
    const b2Manifold& manifold = contact.m_manifold;
    if (manifold.pointCount == 0) return state;
    state.manifoldType = static_cast<u8>(manifold.type);
    state.pointCount = static_cast<u8>(manifold.pointCount);
    state.manifold = {manifold.localNormal.x, manifold.localNormal.y, manifold.localPoint.x, manifold.localPoint.y};
    for (size_t i = 0; i < state.pointCount; ++i) {
        const b2ManifoldPoint& point = manifold.points[i];
        state.features[i] = point.id.key;
        std::ranges::copy(std::array{point.localPoint.x, point.localPoint.y, point.normalImpulse, point.tangentImpulse},
            &state.manifold[4 + 4 * i]);
    }
    return state;
}

} // namespace

b2Manifold manifoldOf(const ContactState& contact) {
    const std::array<float, 12>& numbers = contact.manifold;
    b2Manifold manifold;
    manifold.type = static_cast<b2Manifold::Type>(contact.manifoldType);
    manifold.pointCount = contact.pointCount;
    manifold.localNormal = {numbers[0], numbers[1]};
    manifold.localPoint = {numbers[2], numbers[3]};
    for (size_t i = 0; i < contact.features.size(); ++i) {
        const float* own = &numbers[4 + 4 * i];
        manifold.points[i] = {{own[0], own[1]}, own[2], own[3], {.key = contact.features[i]}};
    }
    return manifold;
}

b2MassData massOf(const Build& build) {
    b2MassData sum{0, {0, 0}, 0};
    for (const Fixture& fixture : build.fixtures) {
        b2MassData part;
        withShape(fixture, [&](const b2Shape& shape) { shape.ComputeMass(&part, fixture.density); });
        sum = {sum.mass + part.mass, sum.center + part.mass * part.center, sum.I + part.I};
    }
    sum.center *= 1 / sum.mass;
    sum.I -= sum.mass * sum.center.LengthSquared();
    return sum;
}

b2Body* Mirror::makeBody(const BodyState& state) {
    b2BodyDef definition;
    definition.type = static_cast<b2BodyType>(state.type);
    definition.position = {state.motion[0], state.motion[1]};
    definition.angle = state.motion[4];
    definition.awake = state.isAwake;
    b2Body* body = bodies.emplace_back(world_.CreateBody(&definition));
    addFixtures(body, *state.build);
    return body;
}

void Mirror::makeJoint(const JointState& state, b2Body* body, b2Body* other) {
    b2Joint* joint = joints.emplace_back(createJoint(world_, state.spec, body, other ? other : ground_));
    const std::array<float*, 5> impulses = impulsesOf(*joint);
    for (size_t i = 0; i < impulses.size() && impulses[i]; ++i) *impulses[i] = state.impulses[i];
}

void Mirror::number() {
    fixtures_.clear();
    for (size_t i = 0; i < bodies.size(); ++i) {
        bodies[i]->GetUserData().pointer = i;
        for (b2Fixture* fixture = bodies[i]->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            fixture->GetUserData().pointer = fixtures_.size();
            fixtures_.push_back(fixture);
        }
    }
}

void Mirror::restore(const Snapshot& snapshot) {
    // Box2D would do this at its first contact, on whichever threads came to one.
    [[maybe_unused]] static const bool isReady = [] {
        b2Contact::InitializeRegisters();
        return b2Contact::s_initialized = true;
    }();
    const b2BodyDef fixed;
    ground_ = world_.CreateBody(&fixed);
    world_.m_inv_dt0 = snapshot.stepsPerSecond;
    std::unordered_map<u32, b2Body*> byThing;
    for (const BodyState& state : snapshot.bodies) {
        b2Body* body = makeBody(state);
        const std::array<float*, 12> motion = motionOf(*body);
        for (size_t i = 0; i < motion.size(); ++i) *motion[i] = state.motion[i];
        if (state.thing) byThing[state.thing.index] = body;
    }
    number();
    restoreBoxes(snapshot.boxes);

    b2ContactManager& manager = world_.m_contactManager;
    manager.m_contactFilter = nullptr;
    for (const ContactState& state : snapshot.contacts) restoreContact(state);
    for (const JointState& state : snapshot.joints) {
        b2Body* body = byThing[state.spec.body.index];
        b2Body* other = state.spec.other ? byThing[state.spec.other.index] : nullptr;
        // One that makes no sense is removed before it is ever solved.
        makeJoint(state, body && body != other ? body : world_.CreateBody(&fixed), other);
    }
    // Making a joint has marked some for filtering.
    if (std::cmp_equal(manager.m_contactCount, snapshot.contacts.size())) {
        auto state = snapshot.contacts.rbegin();
        for (b2Contact* contact = manager.m_contactList; contact; contact = contact->GetNext(), ++state)
            contact->m_flags &= state->flags | ~u32{b2Contact::e_filterFlag};
    }
    manager.m_contactFilter = this;
    manager.m_contactListener = this;
}

void Mirror::restoreBoxes(std::span<const float> boxes) {
    if (boxes.size() != 4 * fixtures_.size()) return;
    b2BroadPhase& broadPhase = world_.m_contactManager.m_broadPhase;
    b2DynamicTree& tree = broadPhase.m_tree;
    for (size_t i = 0; i < fixtures_.size(); ++i) {
        const int32 proxy = fixtures_[i]->m_proxies[0].proxyId;
        tree.RemoveLeaf(proxy);
        tree.m_nodes[proxy].aabb = {{boxes[4 * i], boxes[4 * i + 1]}, {boxes[4 * i + 2], boxes[4 * i + 3]}};
        tree.InsertLeaf(proxy);
        tree.ClearMoved(proxy);
    }
    broadPhase.m_moveCount = 0;
}

void Mirror::restoreContact(const ContactState& state) {
    if (std::max(state.a, state.b) >= fixtures_.size()) return;
    b2ContactManager& manager = world_.m_contactManager;
    const int32 before = manager.m_contactCount;
    manager.AddPair(fixtures_[state.a]->m_proxies, fixtures_[state.b]->m_proxies);
    if (manager.m_contactCount == before) return;
    b2Contact& contact = *manager.m_contactList;
    contact.m_flags = state.flags & keptFlags;
    contact.m_manifold = manifoldOf(state);
    if (state.pointCount == 0 && !fixtures_[state.a]->IsSensor() && !fixtures_[state.b]->IsSensor())
        contact.m_flags &= ~u32{b2Contact::e_touchingFlag};
}

void Mirror::addBody(Snapshot& snapshot, BodyState state) {
    b2Body* body = makeBody(snapshot.bodies.emplace_back(std::move(state)));
    if (snapshot.bodies.back().thing && body->GetType() != b2_dynamicBody) disturb(body);
}

void Mirror::rebuildBody(Snapshot& snapshot, size_t position, Shared<Build> build) {
    b2Body* body = bodies[position];
    const b2Vec2 velocity = body->GetLinearVelocity();
    while (b2Fixture* fixture = body->GetFixtureList()) body->DestroyFixture(fixture);
    addFixtures(body, *(snapshot.bodies[position].build = std::move(build)));
    body->m_linearVelocity = velocity;
    disturb(body);
}

void Mirror::removeBodies(Snapshot& snapshot, const std::function<bool(const BodyState&)>& isGone) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies.size(); ++i) {
        if (isGone(snapshot.bodies[i])) {
            std::erase(disturbed_, bodies[i]);
            world_.DestroyBody(bodies[i]);
        } else if (kept++ != i) {
            bodies[kept - 1] = bodies[i];
            snapshot.bodies[kept - 1] = std::move(snapshot.bodies[i]);
        }
    }
    bodies.resize(kept);
    snapshot.bodies.resize(kept);
}

void Mirror::addJoint(Snapshot& snapshot, const JointState& state, b2Body* body, b2Body* other) {
    makeJoint(snapshot.joints.emplace_back(state), body, other);
    body->SetAwake(true);
    if (other) other->SetAwake(true);
}

std::vector<JointState> Mirror::removeJoints(Snapshot& snapshot, const std::function<bool(const JointState&)>& isGone) {
    std::vector<JointState> removed;
    size_t kept = 0;
    for (size_t i = 0; i < joints.size(); ++i) {
        if (!isGone(snapshot.joints[i])) {
            joints[kept] = joints[i];
            snapshot.joints[kept++] = snapshot.joints[i];
            continue;
        }
        // The two may collide now, and Box2D would not notice until one of them had moved some way.
        for (b2Fixture* fixture = joints[i]->GetBodyB()->GetFixtureList(); fixture; fixture = fixture->GetNext())
            world_.m_contactManager.m_broadPhase.TouchProxy(fixture->m_proxies[0].proxyId);
        world_.DestroyJoint(joints[i]);
        removed.push_back(snapshot.joints[i]);
    }
    joints.resize(kept);
    snapshot.joints.resize(kept);
    return removed;
}

bool Mirror::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const Build& one = *stepping_->bodies[positionOf(a)].build;
    const Build& other = *stepping_->bodies[positionOf(b)].build;
    return (one.ignores & other.tags) == 0 && (other.ignores & one.tags) == 0;
}

void Mirror::BeginContact(b2Contact* contact) {
    const b2Body& a = *contact->GetFixtureA()->GetBody();
    const b2Body& b = *contact->GetFixtureB()->GetBody();
    Meeting meeting{positionOf(contact->GetFixtureA()), positionOf(contact->GetFixtureB()),
        contact->GetFixtureA()->IsSensor() ? b.GetPosition() : a.GetPosition(), {0, 0}};
    if (const int32 count = contact->GetManifold()->pointCount; count > 0) {
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        meeting.point = 0.5F * (manifold.points[0] + manifold.points[count - 1]);
        meeting.normal = manifold.normal;
        const b2Vec2 closing = a.GetLinearVelocityFromWorldPoint(meeting.point) -
                               b.GetLinearVelocityFromWorldPoint(meeting.point);
        meeting.speed = b2Max(b2Dot(closing, meeting.normal), 0.0F);
    }
    meetings.push_back(meeting);
}

void Mirror::step(Snapshot& snapshot, float seconds, int count, std::array<float, 2> gravity) {
    stepping_ = &snapshot;
    hasTooManyPairs = false;
    meetings.clear();
    overlaps.clear();
    number();
    world_.m_contactManager.FindNewContacts();
    if (std::exchange(snapshot.gravity, gravity) != gravity) disturbed_ = bodies;
    for (b2Body* body : disturbed_) {
        body->SetAwake(true);
        for (const b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
    }
    disturbed_.clear();
    world_.SetGravity(vectorOf(gravity));
    const bool hasSensors = std::ranges::any_of(fixtures_, &b2Fixture::IsSensor);
    for (int i = 0; i < count && !hasTooManyPairs; ++i) {
        const SensorSweep sweep(hasSensors ? bodies : std::span<b2Body*>());
        world_.Step(seconds, velocityIterations, positionIterations);
        if (!hasSensors) continue;
        sweep.addCrossings(world_, meetings);
        overlaps = sweep.addKinematic(world_, *this, meetings);
    }
    if (hasTooManyPairs) raise("more than {} pairs of bodies overlap, which is the limit", pairLimit);
    capture(snapshot);
}

void Mirror::capture(Snapshot& snapshot) {
    // One number that is not finite makes the sum so.
    float zero = 0;
    snapshot.stepsPerSecond = world_.m_inv_dt0;
    for (size_t i = 0; i < bodies.size(); ++i) {
        BodyState& state = snapshot.bodies[i];
        state.type = static_cast<BodyType>(bodies[i]->GetType());
        state.isAwake = bodies[i]->IsAwake();
        std::ranges::transform(motionOf(*bodies[i]), state.motion.begin(), [](const float* number) { return *number; });
        zero += 0 * (state.motion[0] + state.motion[1] + state.motion[4] + state.motion[8] + state.motion[9] +
                        state.motion[10]);
    }
    snapshot.boxes.clear();
    for (const b2Fixture* fixture : fixtures_) {
        const b2AABB& box = world_.m_contactManager.m_broadPhase.GetFatAABB(fixture->m_proxies[0].proxyId);
        snapshot.boxes.insert(
            snapshot.boxes.end(), {box.lowerBound.x, box.lowerBound.y, box.upperBound.x, box.upperBound.y});
    }
    snapshot.contacts.resize(world_.GetContactCount());
    auto state = snapshot.contacts.rbegin();
    for (b2Contact* contact = world_.GetContactList(); contact; contact = contact->GetNext())
        *state++ = stateOf(*contact);
    for (size_t i = 0; i < joints.size(); ++i) {
        std::ranges::transform(impulsesOf(*joints[i]), snapshot.joints[i].impulses.begin(),
            [](const float* impulse) { return impulse ? *impulse : 0; });
    }
    if (zero != 0)
        raise("the bodies' numbers have overflowed; is one very large, far away, or held by very stiff joints?");
}

} // namespace clew::physics

namespace clew::box2d {

template <> void b2BroadPhase::UpdatePairs(b2ContactManager* callback) {
    struct Finder {
        const b2DynamicTree& tree;
        int32 proxy = 0;
        size_t overlaps = 0;
        ScratchList<std::pair<b2Fixture*, b2Fixture*>> pairs;

        [[nodiscard]] b2Fixture* fixtureOf(int32 id) const {
            return static_cast<b2FixtureProxy*>(tree.GetUserData(id))->fixture;
        }
        /// What cannot move comes first, so that Box2D looks for a repeat among the other's few contacts.
        static auto rankOf(b2Fixture* fixture) {
            return std::pair(fixture->GetBody()->GetType(), physics::numberOf(fixture));
        }

        bool QueryCallback(int32 other) { // NOLINT(readability-identifier-naming)
            const bool isRepeat = tree.WasMoved(other) && rankOf(fixtureOf(other)) > rankOf(fixtureOf(proxy));
            if (other == proxy || isRepeat) return true;
            const auto [first, second] = std::ranges::minmax({fixtureOf(proxy), fixtureOf(other)}, {}, rankOf);
            if (second->GetBody()->GetType() == b2_dynamicBody && first->GetBody() != second->GetBody())
                pairs.emplace_back(first, second);
            return ++overlaps < 4 * physics::pairLimit;
        }
    } finder{m_tree};

    for (const int32 proxy : std::span(m_moveBuffer, m_moveCount)) {
        if (proxy == e_nullProxy || finder.overlaps >= 4 * physics::pairLimit) continue;
        finder.proxy = proxy;
        m_tree.Query(&finder, m_tree.GetFatAABB(proxy));
    }
    for (const int32 proxy : std::span(m_moveBuffer, std::exchange(m_moveCount, 0))) {
        if (proxy != e_nullProxy) m_tree.ClearMoved(proxy);
    }
    physics::hasTooManyPairs |= finder.overlaps >= 4 * physics::pairLimit || finder.pairs.size() > physics::pairLimit;
    if (physics::hasTooManyPairs) return;
    std::ranges::sort(finder.pairs, {},
        [](const auto& pair) { return physics::numberOf(pair.first) * u64{1 << 30} + physics::numberOf(pair.second); });
    for (const auto& [first, second] : finder.pairs) callback->AddPair(first->m_proxies, second->m_proxies);
}

} // namespace clew::box2d
