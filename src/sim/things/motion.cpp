#include "sim/things/motion.h"

#include "sim/tick.h"

namespace clew {

void notePosesAgain(Tick& tick) {
    if (tick.space.hasStirred) tick.play.things.pool.forEach([](Id<Thing>, Thing& thing) { thing.notePose(true); });
}

void forgetPoses(Play& play) {
    play.things.pool.forEach([](Id<Thing>, Thing& thing) {
        thing.jump();
        thing.notePose();
    });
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
    tick.space.hasStirred = false;
    for (size_t i = 0, count = things.order.size(); i < count; ++i) {
        things.lookAhead<2>(i);
        const Id<Thing> id = things.order[i];
        Thing* thing = things.pool.find(id);
        if (!thing) continue;
        if (tasks.isStopped(thing->scope)) {
            thing->notePose();
            continue;
        }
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
        thing->notePose();
        if (!kind.advance) continue;
        kind.advance(tick, id);
        if (Thing* advanced = things.pool.find(id)) advanced->notePose(true);
    }
    const bool hasStirred = tick.space.hasStirred;
    tick.space.allMoved();
    tick.space.hasStirred = hasStirred;
    for (const Id<Thing> id : expired) destroyThing(tick, id);
}

} // namespace clew
