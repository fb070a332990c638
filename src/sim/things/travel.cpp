#include "sim/things/travel.h"

#include "sim/moving/sweep.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

struct Travels {
    struct Leg {
        Vec2 from;
        Vec2 to;
        u64 round = 0;
        u32 generation = 0;
    };
    std::vector<Leg> legs;           ///< By slot.
    std::vector<Id<Thing>> suspects; ///< Those that may be fast, or carry one that is.
    u64 round = 0;
    bool areWanted = false;

    /// Null unless it has moved in this tick, and that left it at `place`.
    [[nodiscard]] const Leg* legTo(Id<Thing> id, Vec2 place) const {
        const Leg* leg = id.index < legs.size() ? &legs[id.index] : nullptr;
        return leg && leg->round == round && leg->generation == id.generation && leg->to == place ? leg : nullptr;
    }
};

Travels& threadTravels() {
    thread_local Travels travels;
    return travels;
}

/// No more than its hit shape measures in any direction, for a thing with no parent.
double leastWidthOf(const Play& play, const Thing& thing) {
    const auto* hit = thing.hit.isNil() ? nullptr : play.objects.get<HitShape>(thing.hit);
    const double own = !hit ? std::min(thing.w, thing.h) : hit->radius > 0 ? 2 * hit->radius : std::min(hit->w, hit->h);
    return own * std::min(std::fabs(thing.scaleX), std::fabs(thing.scaleY));
}

/// Of one with no leg. Its pose was noted as it moved, so it has been placed since if that is not where it is.
Vec2 unnotedStepOf(const Tick& tick, const Thing& thing) {
    const Tasks& tasks = tick.play.tasks;
    if (tick.api.kinds[thing.kind].movesItself || thing.noted != Vec2{thing.x, thing.y} || tasks.isStopped(thing.scope))
        return {};
    const Vec2 step = Vec2{thing.vx, thing.vy} * deltaIn(tasks, thing.scope);
    return needsNoting(thing, step) ? Vec2{} : step;
}

/// A sweep takes no notice of what has no thickness.
Shape withSomeSize(Shape shape) {
    constexpr double least = 1e-5;
    shape.half = {maths::max(shape.half.x, least), maths::max(shape.half.y, least)};
    return shape;
}

} // namespace

void beginTravels(const Play& play) {
    Travels& travels = threadTravels();
    ++travels.round;
    travels.suspects.clear();
    reconsiderTravels(play);
}

void reconsiderTravels(const Play& play) { threadTravels().areWanted = !play.things.listeners.empty(); }
void wantTravels() { threadTravels().areWanted = true; }
bool areTravelsWanted() { return threadTravels().areWanted; }

void noteTravel(const Play& play, Id<Thing> id, const Thing& thing, Vec2 from) {
    Travels& travels = threadTravels();
    const Vec2 to{thing.x, thing.y};
    if (!travels.areWanted || to == from) return;
    const bool carries = !thing.children.isNil();
    if (!thing.collides && !carries) return;
    if (const Travels::Leg* earlier = travels.legTo(id, from)) from = earlier->from;
    if (id.index >= travels.legs.size()) travels.legs.resize(play.things.pool.slots());
    travels.legs[id.index] = {from, to, travels.round, id.generation};
    const double width = leastWidthOf(play, thing);
    if (carries || thing.parented || (to - from).dot(to - from) > width * width) travels.suspects.push_back(id);
}

void forgetTravel(Id<Thing> id) {
    if (std::vector<Travels::Leg>& legs = threadTravels().legs; id.index < legs.size()) legs[id.index] = {};
}

Vec2 travelOf(const Tick& tick, Id<Thing> id) {
    const Play& play = tick.play;
    Vec2 moved;
    for (int depth = 0; depth <= Things::ancestorLimit; ++depth) {
        const Thing* thing = play.things.pool.find(id);
        if (!thing) break;
        if (moved != Vec2{}) moved = thing->transform().direction(moved);
        const Travels::Leg* leg = threadTravels().legTo(id, {thing->x, thing->y});
        moved = moved + (leg ? leg->to - leg->from : unnotedStepOf(tick, *thing));
        id = thing->parent;
    }
    return std::isfinite(moved.dot(moved)) ? moved : Vec2{};
}

ScratchList<Traveller> fastThings(Tick& tick) {
    const Play& play = tick.play;
    ScratchList<Id<Thing>> ids(threadTravels().suspects);
    ScratchList<Traveller> fast;
    if (ids.empty()) return fast;
    ScratchList<u8> isSeen;
    isSeen.resize(play.things.pool.slots());
    while (!ids.empty()) {
        const Id<Thing> id = ids.back();
        ids.pop_back();
        const Thing* thing = play.things.pool.find(id);
        if (!thing || std::exchange(isSeen[id.index], 1) != 0) continue;
        if (!thing->children.isNil())
            play.memory.forEach(thing->children, [&](Value child, Value) { ids.push_back({idOf(child)}); });
        if (!thing->collides) continue;
        const Vec2 moved = travelOf(tick, id);
        const Shape shape = play.things.shapeOf(*thing, play.objects);
        if (!(moved.length() > 2 * maths::min(shape.half.x, shape.half.y))) continue;
        const Rect end = shape.bounds();
        fast.push_back({id, shape, moved, end.spanning({end.x - moved.x, end.y - moved.y, end.w, end.h})});
    }
    tick.vm.count(8 * fast.size());
    std::ranges::sort(fast, {}, [](const Traveller& each) { return each.id.index; });
    return fast;
}

std::optional<double> meetingOnTheWay(Shape one, Vec2 oneMoved, const Shape& other, Vec2 otherMoved) {
    const Vec2 motion = oneMoved - otherMoved;
    if (motion == Vec2{}) return std::nullopt;
    one.centre = one.centre - motion;
    if (one.overlaps(other)) return (other.centre - one.centre).dot(motion) > 0 ? std::optional(0.0) : std::nullopt;

    std::optional<double> first;
    const auto meet = [&](const Obstacle& obstacle) {
        if (const std::optional<Shape::Crossing> crossing = sweep(withSomeSize(one), motion, obstacle))
            first = maths::min(first.value_or(1), crossing->share);
    };
    const Shape target = withSomeSize(other);
    if (target.round) {
        meet({{target.centre, target.centre}, target.half.x});
    } else {
        for (const Wall& side : wallsOf(target)) meet({side});
    }
    return first;
}

} // namespace clew
