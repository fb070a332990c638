#include "kits/scene3d/things/walking.h"

#include "kits/scene3d/things/floors.h"
#include "kits/scene3d/things/ground.h"
#include "sim/actions/step.h"
#include "sim/tick.h"

namespace clew::scene3d {
namespace {

/// The floor is looked at this often along a way, so no wider hole is ever jumped.
constexpr double pace = 0.1;
/// In a second, up or down a step.
constexpr double climbSpeed = 5;
/// A corner that is this near has been reached.
constexpr double reached = 1e-9;

Vec2 positionOf(Tick& tick, const Thing& thing) { return tick.play.things.placement(thing).origin; }

void putAt(Tick& tick, Thing& thing, Vec2 point) {
    if (const Thing* parent = tick.play.things.pool.find(thing.parent))
        point = tick.play.things.placement(*parent).inverse()(point);
    thing.x = maths::clamp(point.x, -largestNumber, largestNumber);
    thing.y = maths::clamp(point.y, -largestNumber, largestNumber);
}

/// Takes a grounded thing as far along a way as it can go. It stops when the point `ahead` of it would be over a hole
/// or a high step, but never looks further than `room` from where it began. False if it was stopped.
bool strideOver(Tick& tick, Thing& thing, Solid& solid, Vec2 way, double room) {
    const Vec2 from = positionOf(tick, thing);
    const std::optional<Floor> first = solid.grounded ? floorAt(tick, from) : std::nullopt;
    if (!first) {
        putAt(tick, thing, from + way);
        return true;
    }
    const double length = way.length();
    const double ahead = maths::min(thing.w * std::fabs(thing.scaleX), thing.h * std::fabs(thing.scaleY)) / 2;
    const double limit = maths::min(length + ahead, room);
    double height = first->z;
    double clear = 0;
    while (clear < limit) {
        const double next = maths::min(clear + pace, limit);
        const std::optional<Floor> floor = floorAt(tick, from + way * (next / length));
        if (!floor || floor->z - height > solid.maxStepUp + 1e-9) break;
        height = floor->z;
        clear = next;
    }
    const bool isFree = clear >= limit;
    const Vec2 to = isFree ? from + way : from + way * (maths::max(clear - ahead, 0) / length);
    const std::optional<Floor> last = floorAt(tick, to);
    if (!last) return false;
    putAt(tick, thing, to);
    solid.lift = maths::clamp(solid.lift + first->z - last->z, -largestNumber, largestNumber);
    return isFree;
}

void face(Thing& thing, const Solid& solid, Vec2 way, double delta) {
    const double turn = std::remainder(maths::degrees(maths::atan2(way.y, way.x)) - 90 - thing.rotation, 360);
    thing.rotation = std::remainder(
        thing.rotation + maths::clamp(turn, -solid.turnSpeed * delta, solid.turnSpeed * delta), 360);
}

struct Journey {
    Id<Thing> walker;
    std::vector<Vec2> corners; ///< The next is last. With none from the start, there was no way.
    double speed = 0;

    bool start(Tick& tick) const {
        if (!tick.play.things.pool.find(walker)) return true;
        Solid& solid = solidOf(tick, walker);
        endTask(tick, std::exchange(solid.walk, tick.task));
        solid.arrived = false;
        solid.blocked = corners.empty();
        return solid.blocked;
    }
    bool advance(Tick& tick) {
        const double delta = deltaIn(tick.play.tasks, tick.scope);
        return go(tick, speed * delta, delta);
    }
    void finish(Tick& tick) {
        go(tick, largestNumber, largestNumber);
        if (!tick.play.things.pool.find(walker)) return;
        tick.thing(walker).jump();
        solidOf(tick, walker).lift = 0;
    }

    bool go(Tick& tick, double distance, double delta) {
        Thing* thing = tick.play.things.pool.find(walker);
        if (!thing) return true;
        Solid& solid = solidOf(tick, walker);
        tick.space.moved(walker);
        Vec2 heading;
        while (!corners.empty() && distance > 0 && !solid.blocked) {
            const Vec2 way = corners.back() - positionOf(tick, *thing);
            const double length = way.length();
            const bool getsThere = length <= distance + reached;
            if (length > reached) {
                heading = way;
                solid.blocked = !strideOver(tick, *thing, solid, getsThere ? way : way * (distance / length), length);
            }
            distance -= length;
            if (getsThere && !solid.blocked) corners.pop_back();
        }
        if (heading != Vec2{}) face(*thing, solid, heading, delta);
        solid.arrived = corners.empty();
        return solid.arrived || solid.blocked;
    }

    static const Type& describe() {
        using J = Journey;
        static const Type type = stepType<J>(
            "JourneyStep", {internal("walker", &J::walker), internal("corners", &J::corners, Unmerged),
                               internal("speed", &J::speed).range(0)});
        return type;
    }
};

Id<Task> setOut(Tick& tick, Journey journey) {
    if (!(journey.speed > 0)) raise("a move's speed must be above 0");
    const Thing& thing = tick.thing(journey.walker);
    solidOf(tick, journey.walker).grounded |= floorAt(tick, positionOf(tick, thing)).has_value();
    return startTask(tick, {.step = Step::of(std::move(journey)), .scope = thing.scope});
}

} // namespace

void moveOverFloors(Tick& tick, Thing& thing, Solid& solid, double delta) {
    const Thing* parent = tick.play.things.pool.find(thing.parent);
    const Transform3 above = parent ? placementOf(tick.play, *parent) : Transform3();
    if (const Vec2 way = above.direction({thing.vx * delta, thing.vy * delta, 0}).flat(); way != Vec2{}) {
        const Vec2 from = positionOf(tick, thing);
        solid.blocked = !strideOver(tick, thing, solid, way, Box3::beyond);
        const Vec2 left = way - (positionOf(tick, thing) - from);
        for (const Vec2 aside : {Vec2{left.x, 0}, Vec2{0, left.y}}) {
            if (solid.blocked && aside != Vec2{}) strideOver(tick, thing, solid, aside, Box3::beyond);
        }
        face(thing, solid, {thing.vx, thing.vy}, delta);
    }
    solid.lift -= maths::clamp(solid.lift, -climbSpeed * delta, climbSpeed * delta);
    if (const std::optional<Floor> floor = floorAt(tick, positionOf(tick, thing)))
        solid.z = maths::clamp((floor->z + solid.lift - above.origin.z) / above.zAxis.z, -largestNumber, largestNumber);
}

Id<Task> moveTo(Tick& tick, Id<Thing> id, Vec2 goal, double speed) { return setOut(tick, {id, {goal}, speed}); }

Id<Task> walkTo(Tick& tick, Id<Thing> id, Vec2 goal, double speed) {
    const Vec2 start = positionOf(tick, tick.thing(id));
    const std::optional<Floor> floor = floorAt(tick, start);
    const Ground* ground = floor ? tick.play.objects.get<Ground>(tick.thing(floor->thing).part) : nullptr;
    if (!ground) return moveTo(tick, id, goal, speed);

    const Transform toWorld = tick.play.things.placement(tick.thing(floor->thing));
    const std::optional<Cell> from = ground->cellUnder(toWorld.inverse()(start));
    const std::optional<Cell> to = ground->cellUnder(toWorld.inverse()(goal));
    if (!from || !to) return moveTo(tick, id, goal, speed);
    const double rise = placementOf(tick.play, tick.thing(floor->thing)).zAxis.z;
    Journey journey{id, {}, speed};
    if (const auto cells = pathOver(tick, *ground, *from, *to, solidOf(tick, id).maxStepUp / rise)) {
        journey.corners = {goal};
        for (auto cell = cells->rbegin(); cell != cells->rend(); ++cell) {
            if (*cell != *to) journey.corners.push_back(toWorld(ground->centreOf(*cell)));
        }
    }
    return setOut(tick, std::move(journey));
}

const Type& journeyType() { return Journey::describe(); }

} // namespace clew::scene3d
