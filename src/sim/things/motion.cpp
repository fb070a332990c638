#include "sim/things/motion.h"

#include "sim/things/travel.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// How a scope's time goes in this tick. Things mostly come in runs of one scope.
struct Pace {
    Pace(const Tasks& tasks, Id<Scope> id)
        : scope(id), isStopped(tasks.isStopped(id)), ticks(tasks.ticksPassedIn(id)), delta(deltaIn(tasks, id)) {}

    Id<Scope> scope;
    bool isStopped;
    u32 ticks;
    double delta;
};

/// Gives the share of its speed that it kept.
double turnAndSlow(Thing& thing, double delta) {
    thing.rotation += thing.spin * delta;
    if (!(thing.drag > 0)) return 1;
    const double kept = maths::exp(-thing.drag * delta);
    thing.vx *= kept;
    thing.vy *= kept;
    return kept;
}

/// A shortcut for a kind that does nothing by itself. From `first` in Things::order it moves things of
/// the kind, scope and drag of `model`, which kept that share of its speed. Gives the position of the first other.
template <bool NotesTravels>
[[gnu::noinline]] size_t moveAlike(Play& play, size_t first, size_t end, const Thing& model, Pace pace, double kept) {
    Things& things = play.things;
    const u8 kind = model.kind;
    const auto scope = std::bit_cast<u64>(model.scope);
    const auto drag = std::bit_cast<u64>(model.drag);
    const bool slows = model.drag > 0;
    for (size_t i = first; i < end; ++i) {
        things.lookAhead<NotesTravels ? 5 : 2>(i);
        Thing* thing = things.pool.find(things.order[i]);
        if (!thing || thing->kind != kind || std::bit_cast<u64>(thing->scope) != scope ||
            std::bit_cast<u64>(thing->drag) != drag)
            return i;
        if (thing->ticksLeft > 0) {
            if (thing->ticksLeft <= pace.ticks) return i;
            thing->ticksLeft -= pace.ticks;
        }
        const Pair velocity{thing->vx, thing->vy};
        const Pair from{thing->x, thing->y};
        const Pair at = from + velocity * pace.delta;
        thing->x = at[0];
        thing->y = at[1];
        thing->rotation += thing->spin * pace.delta;
        if (slows) {
            thing->vx = velocity[0] * kept;
            thing->vy = velocity[1] * kept;
        }
        thing->notePose();
        if (NotesTravels && needsNoting(*thing, pointOf(at - from)))
            noteTravel(play, things.order[i], *thing, pointOf(from));
    }
    return end;
}

} // namespace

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
    const Tasks& tasks = tick.play.tasks;
    Things& things = tick.play.things;
    const Kind* const kinds = tick.api.kinds.data();
    thread_local std::vector<Id<Thing>> expired;
    expired.clear();
    tick.space.allMoved();
    tick.space.hasStirred = false;
    const bool notesTravels = areTravelsWanted();
    const auto moveRun = notesTravels ? moveAlike<true> : moveAlike<false>;
    Pace pace(tasks, rootScope);
    for (size_t i = 0, count = things.order.size(); i < count; ++i) {
        things.lookAhead<2>(i);
        const Id<Thing> id = things.order[i];
        Thing* thing = things.pool.find(id);
        if (!thing) continue;
        if (thing->scope != pace.scope) pace = Pace(tasks, thing->scope);
        if (pace.isStopped) {
            thing->notePose();
            continue;
        }
        const Kind& kind = kinds[thing->kind];
        if (!kind.movesItself) {
            const Vec2 from{thing->x, thing->y};
            thing->x += thing->vx * pace.delta;
            thing->y += thing->vy * pace.delta;
            if (notesTravels) noteTravel(tick.play, id, *thing, from);
        }
        const double kept = kind.turnsItself ? 1 : turnAndSlow(*thing, pace.delta);
        if (thing->ticksLeft > 0 && (thing->ticksLeft -= std::min(thing->ticksLeft, pace.ticks)) == 0)
            expired.push_back(id);
        thing->notePose();
        if (kind.settle) tick.advanced.push_back(id);
        if (!kind.advance && !kind.settle && !kind.movesItself && !kind.turnsItself)
            i = moveRun(tick.play, i + 1, count, *thing, pace, kept) - 1;
        if (!kind.advance) continue;
        kind.advance(tick, id);
        pace = Pace(tasks, pace.scope);
        if (Thing* advanced = things.pool.find(id)) advanced->notePose(true);
    }
    const bool hasStirred = tick.space.hasStirred;
    tick.space.allMoved();
    tick.space.hasStirred = hasStirred;
    for (const Id<Thing> id : expired) destroyThing(tick, id);
}

} // namespace clew
