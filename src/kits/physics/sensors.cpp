#include "kits/physics/sensors.h"

#include <algorithm>

namespace clew::box2d {
#include <box2d/b2_time_of_impact.h>
} // namespace clew::box2d

namespace clew::physics {
namespace {

/// Those whose loose boxes meet a kinematic fixture's, where one of the two is a sensor that the other may visit.
ScratchList<b2Fixture*> neighboursOf(b2World& world, b2Fixture& kinematic) {
    struct Finder : b2QueryCallback {
        b2Fixture* own = nullptr;
        ScratchList<b2Fixture*> found;

        bool ReportFixture(b2Fixture* other) override {
            const b2BodyType type = other->GetBody()->GetType();
            const bool isMet = type == b2_staticBody
                                   ? other->IsSensor()
                                   : type == b2_kinematicBody && positionOf(other) < positionOf(own) &&
                                         (other->IsSensor() || own->IsSensor());
            if (isMet) found.push_back(other);
            return true;
        }
    } finder;
    finder.own = &kinematic;
    world.QueryAABB(&finder, kinematic.GetAABB(0));
    std::ranges::sort(finder.found, {}, numberOf);
    return std::move(finder.found);
}

bool overlap(const b2Fixture& a, const b2Fixture& b) {
    return b2TestOverlap(a.GetShape(), 0, b.GetShape(), 0, a.GetBody()->GetTransform(), b.GetBody()->GetTransform());
}

} // namespace

SensorSweep::SensorSweep(std::span<b2Body* const> bodies) : bodies_(bodies) {
    for (const b2Body* body : bodies) starts_.push_back({body->GetWorldCenter(), body->GetAngle()});
}

std::optional<b2Vec2> SensorSweep::entryOf(b2Fixture& visitor, b2Fixture& sensor) const {
    const b2Sweep& own = visitor.GetBody()->m_sweep;
    const b2Sweep& its = sensor.GetBody()->m_sweep;
    const Place& ownStart = starts_[positionOf(&visitor)];
    const Place& itsStart = starts_[positionOf(&sensor)];
    if (own.c == ownStart.centre && own.a == ownStart.angle && its.c == itsStart.centre && its.a == itsStart.angle)
        return std::nullopt;

    // A body that has hit something has a way of two legs, and its sweep begins where they join.
    const float turn = own.alpha0;
    const std::array ownWay{ownStart, turn > 0 ? Place{own.c0, own.a0} : ownStart, Place{own.c, own.a}};
    const std::array itsWay{itsStart,
        Place{itsStart.centre + turn * (its.c - itsStart.centre), itsStart.angle + turn * (its.a - itsStart.angle)},
        Place{its.c, its.a}};
    b2TOIInput input;
    input.proxyA.Set(visitor.GetShape(), 0);
    input.proxyB.Set(sensor.GetShape(), 0);
    input.tMax = 1;
    for (size_t leg = turn > 0 ? 0 : 1; leg < 2; ++leg) {
        const auto sweepOf = [&](const b2Sweep& whole, const std::array<Place, 3>& way) {
            return b2Sweep{
                whole.localCenter, way[leg].centre, way[leg + 1].centre, way[leg].angle, way[leg + 1].angle, 0};
        };
        input.sweepA = sweepOf(own, ownWay);
        input.sweepB = sweepOf(its, itsWay);
        b2TOIOutput output;
        b2TimeOfImpact(&output, &input);
        if (output.state != b2TOIOutput::e_touching) continue;
        b2Transform there;
        input.sweepA.GetTransform(&there, output.t);
        return there.p;
    }
    return std::nullopt;
}

void SensorSweep::addCrossings(b2World& world, std::vector<Mirror::Meeting>& meetings) const {
    // The loose boxes cover each body's whole way, so every pair that may have met has a contact.
    const auto first = std::ssize(meetings);
    ScratchList<std::pair<u32, u32>> inside;
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        b2Fixture& a = *contact->GetFixtureA();
        b2Fixture& b = *contact->GetFixtureB();
        if (!a.IsSensor() && !b.IsSensor()) continue;
        if (contact->IsTouching() || overlap(a, b)) {
            inside.emplace_back(std::minmax({positionOf(&a), positionOf(&b)}));
        } else if (const std::optional<b2Vec2> entry = a.IsSensor() ? entryOf(b, a) : entryOf(a, b)) {
            meetings.push_back({positionOf(&a), positionOf(&b), *entry, {0, 0}});
        }
    }
    // Box2D tells of two bodies that overlap by any of their fixtures.
    std::ranges::sort(inside);
    const auto isInside = [&](const Mirror::Meeting& each) {
        return std::ranges::binary_search(inside, std::minmax({each.a, each.b}));
    };
    meetings.erase(std::remove_if(meetings.begin() + first, meetings.end(), isInside), meetings.end());
}

Mirror::Overlaps SensorSweep::addKinematic(
    b2World& world, b2ContactFilter& filter, std::vector<Mirror::Meeting>& meetings) const {
    Mirror::Overlaps overlaps;
    const auto meet = [&](b2Fixture& visitor, b2Fixture& sensor) {
        if (!filter.ShouldCollide(&visitor, &sensor)) return;
        const bool isInside = overlap(visitor, sensor);
        if (isInside) overlaps.emplace_back(positionOf(&visitor), positionOf(&sensor));
        if (const std::optional<b2Vec2> entry = isInside ? visitor.GetBody()->GetPosition() : entryOf(visitor, sensor))
            meetings.push_back({positionOf(&visitor), positionOf(&sensor), *entry, {0, 0}});
    };
    for (b2Body* body : bodies_) {
        if (body->GetType() != b2_kinematicBody) continue;
        for (b2Fixture* own = body->GetFixtureList(); own; own = own->GetNext()) {
            for (b2Fixture* other : neighboursOf(world, *own)) {
                const bool visits = other->IsSensor();
                meet(visits ? *own : *other, visits ? *other : *own);
            }
        }
    }
    return overlaps;
}

} // namespace clew::physics
