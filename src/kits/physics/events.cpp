#include "kits/physics/events.h"

#include "sim/binding/convert.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::physics {
namespace {

/// In metres a second. Two that are touching already collide again if they meet this fast, as at another corner.
constexpr double hardHit = 1;

auto orderOfPair(const Contact& pair) {
    return std::tuple(pair.thing.index, pair.other.index, pair.thing.generation, pair.other.generation);
}

void sortAndTrim(std::vector<Contact>& pairs) {
    std::ranges::sort(pairs, {}, orderOfPair);
    const auto repeats = std::ranges::unique(pairs, {}, orderOfPair);
    pairs.erase(repeats.begin(), repeats.end());
}

bool holdsPair(const std::vector<Contact>& sorted, const Contact& pair) {
    return std::ranges::binary_search(sorted, orderOfPair(pair), {}, orderOfPair);
}

const RigidBody* bodyOfThing(const Play& play, Id<Thing> id) {
    const Thing* thing = play.things.pool.find(id);
    return thing ? play.objects.get<RigidBody>(thing->part) : nullptr;
}

} // namespace

void News::gather(Tick& tick, Physics& physics, const Mirror& mirror) {
    const std::vector<BodyState>& bodies = physics.snapshot.bodies;
    ScratchList<u8> listens;
    ScratchList<Contact> touching;
    for (size_t i = 0; i < bodies.size(); ++i) {
        const RigidBody* body = bodyOfThing(tick.play, bodies[i].thing);
        if (listens.emplace_back(body && !(body->collided.isNil() && body->separated.isNil())) == 0) continue;
        for (const b2ContactEdge* edge = mirror.bodies[i]->GetContactList(); edge; edge = edge->next) {
            if (edge->contact->IsTouching())
                touching.push_back({bodies[i].thing, bodies[edge->other->GetUserData().pointer].thing});
        }
    }
    for (const auto& [visitor, sensor] : mirror.overlaps) {
        if (listens[visitor] != 0) touching.push_back({bodies[visitor].thing, bodies[sensor].thing});
        if (listens[sensor] != 0) touching.push_back({bodies[sensor].thing, bodies[visitor].thing});
    }
    sortAndTrim(touching);

    for (const Mirror::Meeting& meeting : mirror.meetings) {
        for (const auto& [own, its, side] :
            {std::tuple(meeting.a, meeting.b, -1.0), std::tuple(meeting.b, meeting.a, 1.0)}) {
            const Contact pair{bodies[own].thing, bodies[its].thing};
            if (listens[own] == 0 || (meeting.speed < hardHit && holdsPair(physics.touching, pair))) continue;
            const Vec2 at = physics.toUnits(meeting.point);
            collisions.push_back({pair, {meeting.speed * physics.meter, at.x, at.y, meeting.normal.x * side + 0.0,
                                            meeting.normal.y * side + 0.0}});
        }
    }
    // Each pair is told of once, by its hardest hit.
    std::ranges::stable_sort(
        collisions, {}, [](const Collision& each) { return std::pair(orderOfPair(each.pair), -each.impact.speed); });
    const auto repeats = std::ranges::unique(
        collisions, {}, [](const Collision& each) { return orderOfPair(each.pair); });
    collisions.erase(repeats.begin(), repeats.end());

    partings.assign(physics.touching.begin(), physics.touching.end());
    for (const Collision& each : collisions) partings.push_back(each.pair);
    std::erase_if(partings, [&](const Contact& pair) { return holdsPair(touching, pair); });
    sortAndTrim(partings);
    physics.touching = touching;
}

void News::announce(Tick& tick) const {
    // A handler may destroy either of a later pair.
    for (const auto& [pair, impact] : collisions) {
        const RigidBody* body = bodyOfThing(tick.play, pair.thing);
        if (!body || body->collided.isNil() || (pair.other && !tick.play.things.pool.find(pair.other))) continue;
        const Tick::PinScope pins(tick);
        fire(tick, body->collided, {tick.handleOf(pair.other), toScript(tick, impact), tick.handleOf(pair.thing)});
    }
    for (const Contact& pair : partings) {
        if (const RigidBody* body = bodyOfThing(tick.play, pair.thing))
            fire(tick, body->separated, {tick.handleOf(pair.other), tick.handleOf(pair.thing)});
    }
    for (const Id<Thing> id : brokenJoints) destroyThing(tick, id);
}

} // namespace clew::physics
