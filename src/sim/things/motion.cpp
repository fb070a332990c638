#include "sim/things/motion.h"

#include "sim/tick.h"

namespace clew {

void rememberPoses(Play& play) {
    play.things.pool.forEach(
        [](Id<Thing>, Thing& thing) { thing.previous = {thing.x, thing.y, thing.rotation, true}; });
    play.camera.previous = play.camera.pose();
}

void forgetPoses(Play& play) {
    play.things.pool.forEach([](Id<Thing>, Thing& thing) { thing.previous.known = false; });
    play.camera.previous.reset();
}

void moveThings(Tick& tick) {
    constexpr double delta = toSeconds(1.0);
    const Tasks& tasks = tick.play.tasks;
    tick.space.allMoved();
    std::vector<Id<Thing>> expired;
    tick.play.things.forEach([&](Id<Thing> id, Thing& thing) {
        if (tasks.isStopped(thing.scope)) return;
        const Kind& kind = tick.api.kinds[thing.kind];
        if (!kind.movesItself) {
            thing.x += thing.vx * delta;
            thing.y += thing.vy * delta;
        }
        thing.rotation += thing.spin * delta;
        if (thing.drag > 0) {
            const double kept = maths::exp(-thing.drag * delta);
            thing.vx *= kept;
            thing.vy *= kept;
        }
        if (thing.ticksLeft > 0 && --thing.ticksLeft == 0) expired.push_back(id);
        if (kind.advance) kind.advance(tick, id);
    });
    tick.space.allMoved();
    for (const Id<Thing> id : expired) destroyThing(tick, id);
}

} // namespace clew
