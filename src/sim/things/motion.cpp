#include "sim/things/motion.h"

#include "sim/tick.h"

namespace clew {

void rememberPoses(Play& play) {
    Pool<Thing>& pool = play.things.pool;
    pool.forEach([&](Id<Thing> id, Thing& thing) {
        pool.prefetch<1>(id.index + 32);
        thing.previous = {thing.x, thing.y};
        thing.previousRotation = static_cast<float>(thing.rotation);
        thing.glides = true;
    });
    play.camera.previous = play.camera.pose();
}

void forgetPoses(Play& play) {
    play.things.pool.forEach([](Id<Thing>, Thing& thing) { thing.glides = false; });
    play.camera.previous.reset();
}

void moveThings(Tick& tick) {
    constexpr double delta = toSeconds(1.0);
    const Tasks& tasks = tick.play.tasks;
    Things& things = tick.play.things;
    const Kind* const kinds = tick.api.kinds.data();
    thread_local std::vector<Id<Thing>> expired;
    expired.clear();
    tick.space.allMoved();
    for (size_t i = 0, count = things.order.size(); i < count; ++i) {
        things.lookAhead<2>(i);
        const Id<Thing> id = things.order[i];
        Thing* thing = things.pool.find(id);
        if (!thing || tasks.isStopped(thing->scope)) continue;
        const Kind& kind = kinds[thing->kind];
        if (!kind.movesItself) {
            thing->x += thing->vx * delta;
            thing->y += thing->vy * delta;
        }
        thing->rotation += thing->spin * delta;
        if (thing->drag > 0) {
            const double kept = maths::exp(-thing->drag * delta);
            thing->vx *= kept;
            thing->vy *= kept;
        }
        if (thing->ticksLeft > 0 && --thing->ticksLeft == 0) expired.push_back(id);
        if (kind.advance) kind.advance(tick, id);
    }
    tick.space.allMoved();
    for (const Id<Thing> id : expired) destroyThing(tick, id);
}

} // namespace clew
