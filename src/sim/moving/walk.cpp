// A character body's walk. It only chooses each tick's stride, and the body slides by that with its velocity.

#include "sim/moving/walk.h"

#include "sim/binding/convert.h"
#include "sim/moving/character_body.h"
#include "sim/moving/route.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// In ticks: how often it sees whether it is getting anywhere, and how often it may follow a quarry's move.
constexpr double checkPeriod = 30;
constexpr double planPeriod = 15;
/// It gives up after this many checks in a row without progress.
constexpr u8 patience = 4;

double radiusOf(const Shape& shape) { return maths::max(shape.half.x, shape.half.y); }

/// How a stride is bent by the fellows that are near.
struct Jostling {
    Vec2 stride;
    bool isQueueing = false; ///< One that goes first is in its way.
    bool hasJoined = false;  ///< It has come up against one that arrived where it is going.
};

Jostling jostle(Tick& tick, Id<Thing> id, const Shape& shape, Vec2 wanted, double speed, Id<Thing> quarry) {
    const Play& play = tick.play;
    const Thing& thing = tick.thing(id);
    const auto& body = tick.part<CharacterBody>(id);
    const double room = radiusOf(shape) / 2;
    Jostling result{wanted};
    Vec2 apart;
    ScratchList<Vec2> pressedBy;
    for (const Space::Found& found : tick.space.near(shape.bounds().grown(room), thing.tags)) {
        tick.vm.spend(8);
        const auto* fellow = play.objects.get<CharacterBody>(found.thing->part);
        if (!fellow || found.id == id || found.id == quarry || (thing.tags.bits == 0 && found.thing->tags.bits != 0))
            continue;
        const Vec2 offset = shape.centre - found.shape.centre;
        const double gap = offset.length() - radiusOf(shape) - radiusOf(found.shape);
        if (gap >= room) continue;
        const Vec2 away = offset == Vec2{} ? Vec2::heading(137.5 * (thing.serial % 360)) : offset.unit();
        const bool walks = isWalking(play, *found.thing);
        apart = apart + away * (maths::max(-gap, 0) * (walks ? 0.5 : 1));
        result.hasJoined |= !walks && !quarry && fellow->arrived && fellow->goal == body.goal && gap < room / 2;

        const bool yields = !walks ||
                            std::pair(fellow->wayLeft, found.thing->serial) < std::pair(body.wayLeft, thing.serial);
        if (yields && gap < 0) pressedBy.push_back(away);
        // The one that goes first presses on until they overlap, which the other backs away from.
        const double share = maths::clamp(yields ? 1 - gap / room : -2 * gap / room, 0, 1);
        const double closing = -result.stride.dot(away) * share;
        if (closing <= 0) continue;
        const Vec2 aside = away.turned() * (wanted.dot(away.turned()) < 0 ? -1 : 1);
        result.stride = result.stride + (away + aside / 2) * closing;
        result.isQueueing |= walks && yields;
    }
    tick.vm.spend(tick.space.takeWork());
    // Going round one may have turned it into another.
    if (std::ranges::any_of(pressedBy, [&](Vec2 away) { return result.stride.dot(away) < -1e-9; })) result.stride = {};
    result.stride = result.stride + apart;
    if (result.stride.length() > 1.25 * speed) result.stride = result.stride.unit() * (1.25 * speed);
    return result;
}

/// Whether it is as near to its goal as those that have gathered there leave room for.
bool isAtGathering(Tick& tick, Id<Thing> id, const Shape& shape) {
    const auto& body = tick.part<CharacterBody>(id);
    double gathered = 0;
    for (const Space::Found& found :
        tick.space.near(Rect::around(body.goal, {body.wayLeft, body.wayLeft}), tick.thing(id).tags)) {
        tick.vm.spend(8);
        const auto* fellow = tick.play.objects.get<CharacterBody>(found.thing->part);
        gathered += fellow && fellow->arrived && fellow->goal == body.goal ? 1 : 0;
    }
    return body.wayLeft <= radiusOf(shape) * (1.2 + 1.3 * std::sqrt(gathered));
}

struct WalkStep {
    Id<Thing> walker;
    Id<Thing> quarry;
    Vec2 goal; ///< For its position; with a quarry, where that was when the route was found.
    double speed = 0;
    bool chases = false;
    std::vector<Vec2> corners; ///< The next is last.
    bool isWhole = false;
    double sincePlan = 0;
    double sinceCheck = 0;
    double wayAtCheck = 0;
    u8 failures = 0;

    bool start(Tick& tick) {
        if (!tick.play.things.pool.find(walker) || isQuarryGone(tick)) return true;
        auto& body = tick.part<CharacterBody>(walker);
        endTask(tick, std::exchange(body.walk, tick.task));
        body.arrived = false;
        plan(tick);
        return advance(tick);
    }

    bool advance(Tick& tick) {
        if (!tick.play.things.pool.find(walker) || isQuarryGone(tick)) return true;
        auto& body = tick.part<CharacterBody>(walker);
        const Shape shape = shapeOf(tick, walker);
        const double rate = tick.play.tasks.rateOf(tick.scope);
        const double stride = speed * toSeconds(rate);
        body.arrived = isThere(tick, shape);
        if (body.arrived && !chases) return true;

        sincePlan += rate;
        const bool hasMoved = quarry && (shapeOf(tick, quarry).centre - goal).length() > radiusOf(shape);
        if (hasMoved && sincePlan >= planPeriod) plan(tick);
        passCorners(tick, shape, stride);
        if (corners.empty() && !isWhole && !chases) return true;

        body.wayLeft = wayLeft(shape.centre);
        const Jostling jostling = jostle(
            tick, walker, shape, body.arrived ? Vec2{} : wish(tick, shape, stride), stride, quarry);
        body.stride = jostling.stride;
        if (jostling.hasJoined && (failures > 0 || isAtGathering(tick, walker, shape))) return body.arrived = true;

        sinceCheck += rate;
        if (sinceCheck < checkPeriod) return false;
        const bool isStuck = !body.arrived && wayAtCheck - body.wayLeft < speed * toSeconds(checkPeriod) / 8;
        failures = isStuck && !jostling.isQueueing ? std::min<u8>(failures + 1, patience) : 0;
        if (isStuck) plan(tick);
        sinceCheck = 0;
        wayAtCheck = wayLeft(shape.centre);
        return failures == patience && !chases;
    }

    bool finish(Tick& tick) {
        if (!tick.play.things.pool.find(walker) || isQuarryGone(tick)) return true;
        if (chases) return false;
        plan(tick);
        for (; !corners.empty(); corners.pop_back())
            slide(tick, corners.back() - shapeOf(tick, walker).centre, *blockersOf(tick.play, walker));
        tick.thing(walker).jump();
        tick.part<CharacterBody>(walker).arrived = isWhole;
        return true;
    }

    void cancel(Tick& tick) const {
        const Thing* thing = tick.play.things.pool.find(walker);
        if (auto* body = thing ? tick.play.objects.get<CharacterBody>(thing->part) : nullptr) body->stride = {};
    }

    static const Type& describe() {
        using W = WalkStep;
        static const Type type = stepType<W>("BodyWalkStep",
            {internal("walker", &W::walker), internal("quarry", &W::quarry), internal("goal", &W::goal),
                internal("speed", &W::speed).range(0), internal("chases", &W::chases),
                internal("corners", &W::corners, Unmerged), internal("isWhole", &W::isWhole, Unmerged),
                internal("sincePlan", &W::sincePlan, Unmerged), internal("sinceCheck", &W::sinceCheck, Unmerged),
                internal("wayAtCheck", &W::wayAtCheck, Unmerged), internal("failures", &W::failures, Unmerged)});
        return type;
    }

private:
    static Shape shapeOf(Tick& tick, Id<Thing> id) {
        return tick.play.things.shapeOf(tick.thing(id), tick.play.objects);
    }
    [[nodiscard]] bool isQuarryGone(const Tick& tick) const { return quarry && !tick.play.things.pool.find(quarry); }

    /// Where its shape's centre must come to.
    [[nodiscard]] Vec2 aim(Tick& tick, const Shape& shape) const {
        if (quarry) return shapeOf(tick, quarry).centre;
        return goal + shape.centre - tick.play.things.placement(tick.thing(walker)).origin;
    }

    [[nodiscard]] Blockers blockers(Tick& tick) const {
        const auto& body = tick.part<CharacterBody>(walker);
        return {body.blockedBy, body.pushes, body.flies, walker, quarry, tick.thing(walker).tags};
    }

    [[nodiscard]] bool isThere(Tick& tick, Shape shape) const {
        if (!quarry) return (aim(tick, shape) - shape.centre).length() < 1e-6;
        // It can never overlap what stops it.
        const auto& body = tick.part<CharacterBody>(walker);
        if ((tick.thing(quarry).tags.bits & (body.blockedBy.bits | body.pushes.bits)) != 0)
            shape.half = shape.half * 1.001;
        const Shape other = shapeOf(tick, quarry);
        return shape.overlaps(other) || shape.contains(other.centre);
    }

    void plan(Tick& tick) {
        const Shape shape = shapeOf(tick, walker);
        if (quarry) goal = aim(tick, shape);
        Route route = findRoute(tick, shape, aim(tick, shape), quarry ? radiusOf(shape) : 0, blockers(tick));
        corners.assign(route.corners.rbegin(), route.corners.rend());
        isWhole = route.isWhole;
        sincePlan = 0;
        sinceCheck = 0;
        wayAtCheck = wayLeft(shape.centre);
        tick.part<CharacterBody>(walker).goal = goal;
    }

    /// In a crowd it may never come to the very corner.
    void passCorners(Tick& tick, const Shape& shape, double stride) {
        while (!corners.empty()) {
            const double distance = (corners.back() - shape.centre).length();
            const bool isNear = corners.size() > 1 && distance < 3 * radiusOf(shape) + stride;
            if (distance > 1e-6 && !(isNear && isClear(tick, shape, corners.end()[-2] - shape.centre, blockers(tick))))
                return;
            corners.pop_back();
        }
    }

    [[nodiscard]] Vec2 wish(Tick& tick, const Shape& shape, double stride) const {
        const bool isOnLastLeg = isWhole && (corners.empty() || (corners.size() == 1 && corners[0] == goal));
        if (!isOnLastLeg && corners.empty()) return {};
        const Vec2 way = (isOnLastLeg ? aim(tick, shape) : corners.back()) - shape.centre;
        return way.length() > stride ? way.unit() * stride : way;
    }

    [[nodiscard]] double wayLeft(Vec2 from) const {
        double length = 0;
        for (auto corner = corners.rbegin(); corner != corners.rend(); from = *corner++)
            length += (*corner - from).length();
        return length;
    }
};

Id<Task> startWalk(Tick& tick, WalkStep step) {
    static_cast<void>(tick.part<CharacterBody>(step.walker));
    if (!(step.speed > 0)) raise("a walk's speed must be above 0");
    const Id<Scope> scope = tick.thing(step.walker).scope;
    return startTask(tick, {.step = Step::of(std::move(step)), .scope = scope});
}

} // namespace

Id<Task> walkTo(Tick& tick, Id<Thing> id, Ref goal, double speed) {
    const Vec2 point = fromScript<Vec2>(tick, goal);
    const bool isThing = Value(goal).isHandle() && tick.api.classOf(goal).part;
    return startWalk(tick, {id, isThing ? Id<Thing>{idOf(goal)} : Id<Thing>(), point, speed});
}

Id<Task> chase(Tick& tick, Id<Thing> id, Id<Thing> quarry, double speed) {
    static_cast<void>(tick.thing(quarry));
    return startWalk(tick, {id, quarry, {}, speed, true});
}

const Type& walkStepType() { return WalkStep::describe(); }

} // namespace clew
