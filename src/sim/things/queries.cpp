#include "sim/things/queries.h"

#include "sim/things/heights.h"
#include "sim/tick.h"
#include "sim/view/stacking.h"

namespace clew {
namespace {

std::span<const Space::Found> candidates(Tick& tick, const Rect& area, Tags tags, bool onScreen = false) {
    const std::span<const Space::Found> found = tick.space.near(area, tags, onScreen);
    tick.vm.spend(20 + 8 * found.size() + tick.space.takeWork());
    return found;
}

ThingList thingsInShape(Tick& tick, const Shape& shape, Tags tags, bool onScreen = false) {
    ThingList ids;
    for (const Space::Found& found : candidates(tick, shape.bounds(), tags, onScreen)) {
        if (found.shape.overlaps(shape)) ids.push_back(found.id);
    }
    return ids;
}

template <class Visit> void eachTagged(Tick& tick, Tags tags, Visit visit) {
    tick.vm.spend(tick.play.things.order.size() / 2);
    tick.play.things.forEach([&](Id<Thing> id, const Thing& thing) {
        if (tags.admits(thing.tags) && !thing.dying) visit(id, thing);
    });
}

} // namespace

const Heights* Heights::of(const Tick& tick) {
    for (const Kit* kit : tick.game.kits) {
        if (const auto* heights = kit->as<Heights>()) return heights;
    }
    return nullptr;
}

bool containsPoint(Tick& tick, const Thing& thing, Vec2 point) {
    const Play& play = tick.play;
    const auto fills = tick.api.kinds[thing.kind].fills;
    return play.things.shapeOf(thing, play.objects).contains(point) &&
           (!fills || fills(play, thing, play.things.placement(thing).inverse()(point)));
}

std::optional<Id<Thing>> findThing(Tick& tick, Name name) {
    const Id<Thing> id{idOf(tick.memory.get(tick.play.things.named, name))};
    return tick.play.things.pool.find(id) ? std::optional(id) : std::nullopt;
}

ThingList allThings(Tick& tick, Tags tags) {
    ThingList ids;
    eachTagged(tick, tags, [&](Id<Thing> id, const Thing&) { ids.push_back(id); });
    return ids;
}

u32 countThings(Tick& tick, Tags tags) {
    u32 count = 0;
    eachTagged(tick, tags, [&](Id<Thing>, const Thing&) { ++count; });
    return count;
}

ThingList thingsAt(Tick& tick, Vec2 point, Tags tags) {
    ThingList ids;
    for (const Space::Found& found : candidates(tick, {point.x, point.y, 0, 0}, tags)) {
        if (containsPoint(tick, *found.thing, point)) ids.push_back(found.id);
    }
    return ids;
}

std::optional<Id<Thing>> pointedThing(Tick& tick, Tags tags) {
    const Play& play = tick.play;
    tick.vm.spend(4 * play.things.order.size());
    return Stacking(tick.world).frontAt(tick.run.controls.pointer, [&](const Thing& thing, Vec2 point) {
        return (tags.bits == 0 ? thing.collides : tags.admits(thing.tags)) && containsPoint(tick, thing, point);
    });
}

ThingList thingsInCircle(Tick& tick, Vec2 centre, double radius, Tags tags) {
    return thingsInShape(tick, Shape::circle(centre, maths::max(radius, 0)), tags);
}

ThingList thingsInRect(Tick& tick, double x, double y, double w, double h, Tags tags) {
    return thingsInShape(
        tick, Shape::box({maths::min(x, x + w), maths::min(y, y + h), std::fabs(w), std::fabs(h)}), tags);
}

ThingList thingsOverlapping(Tick& tick, Id<Thing> id, Tags tags) {
    const Play& play = tick.play;
    const Thing& thing = tick.thing(id);
    ThingList ids = thingsInShape(tick, play.things.shapeOf(thing, play.objects), tags,
        play.screen.layers[play.things.rootOf(thing).layer].onScreen);
    std::erase(ids, id);
    if (const Heights* heights = ids.empty() ? nullptr : Heights::of(tick))
        std::erase_if(ids, [&](Id<Thing> other) { return !heights->areLevel(tick, thing, tick.thing(other), false); });
    return ids;
}

std::optional<Id<Thing>> nearestThing(Tick& tick, Vec2 point, Tags tags, std::optional<double> range) {
    const Id<Thing> nearest = tick.space.nearest(point, tags, range.value_or(largestNumber * 4));
    tick.vm.spend(20 + tick.space.takeWork());
    return nearest ? std::optional(nearest) : std::nullopt;
}

std::optional<RayHit> castRay(Tick& tick, Vec2 from, Vec2 to, Tags tags) {
    std::optional<RayHit> hit;
    double least = 2;
    const Rect area = Rect::around((from + to) / 2, Vec2{std::fabs(to.x - from.x), std::fabs(to.y - from.y)} / 2);
    for (const Space::Found& found : candidates(tick, area, tags)) {
        const std::optional<Shape::Crossing> crossing = found.shape.enteredBy(from, to);
        if (!crossing || crossing->share >= least) continue;
        least = crossing->share;
        const Vec2 at = from + (to - from) * least;
        hit = {found.id, at.x, at.y, crossing->normal.x + 0.0, crossing->normal.y + 0.0}; // Adding 0 turns -0 into 0.
    }
    return hit;
}

const Type& RayHit::describe() {
    static const Type type = record<RayHit>("RayHit", "Where a ray stops. It is returned as five values.",
        {
            field("thing", &RayHit::thing, "What it hit."),
            field("x", &RayHit::x, "Where."),
            field("y", &RayHit::y, "Where."),
            field("normalX", &RayHit::normalX, "The way that the surface faces there."),
            field("normalY", &RayHit::normalY, "The way that the surface faces there."),
        },
        {}, {.passing = Passing::Spread});
    return type;
}

} // namespace clew
