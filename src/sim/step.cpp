// The order of a tick.

#include "luawe/vm/trace.h"
#include "sim/moving/character_body.h"
#include "sim/phase.h"
#include "sim/saves/save.h"
#include "sim/saves/weak_tables.h"
#include "sim/tasks/event.h"
#include "sim/things/motion.h"
#include "sim/things/touch.h"
#include "sim/things/travel.h"
#include "sim/tick.h"
#include "sim/update/boot/changes.h"

namespace clew {
namespace {

void eachKit(Tick& tick, void (Kit::*phase)(Tick&) const) {
    for (const Kit* kit : tick.game.kits) tick.guarded([&] { (kit->*phase)(tick); });
}

void enter(Tick& tick, Phase phase) {
    if (tick.vm.probe) tick.vm.probe->enters(tick.vm, static_cast<u8>(phase));
}

void advance(Tick& tick, const Input& input) {
    Play& play = tick.play;
    readInput(tick, input);
    beginTravels(play);
    play.camera.previous = play.camera.pose();
    if (play.lifecycle.stage == Lifecycle::Stage::Running && !tick.pace.isStill) {
        advanceClocks(play);
        advanceSounds(play);
    }
    tick.guarded([&] { begin(tick); });
    eachKit(tick, &Kit::listen);
    tick.guarded([&] { advanceStages(tick); });
    eachKit(tick, &Kit::begin);
    enter(tick, Phase::Events);
    tick.guarded([&] { announceInput(tick, input); });

    enter(tick, Phase::Steps);
    advanceSteps(tick);
    enter(tick, Phase::Tasks);
    tick.guarded([&] { wakeSleepers(tick); });
    advanceQueue(tick);
    tick.guarded([&] { announceTick(tick); });

    enter(tick, Phase::Moving);
    reconsiderTravels(play);
    eachKit(tick, &Kit::move);
    enter(tick, Phase::Velocity);
    tick.guarded([&] { moveThings(tick); });
    enter(tick, Phase::Bodies);
    tick.guarded([&] { moveCharacterBodies(tick); });
    enter(tick, Phase::Touches);
    tick.guarded([&] { announceTouches(tick); });
    tick.guarded([&] { watchAchievements(tick); });
    enter(tick, Phase::Settling);
    eachKit(tick, &Kit::settle);

    moveCamera(tick, play.camera);
    for (const Id<Thing> id : tick.advanced) {
        if (const Thing* thing = play.things.pool.find(id))
            tick.guarded([&, settle = tick.api.kinds[thing->kind].settle] { settle(tick, id); });
    }
    tick.guarded([&] { tick.removeDoomed(); });
    enter(tick, Phase::End);
    notePosesAgain(tick);
    play.things.tidy();
    pruneWeakTables(tick);
    if (!tick.watcher) update::noteChangedValues(play, tick.vm.program);
    tick.guarded([&] { tick.vm.collectIfDue(); });
}

Requests runTick(World& world, const Input& input, luawe::Trace* trace, Watcher* watcher, luawe::Probe* probe) {
    if (const auto run = world.game->options.stepWithLines; run && std::ranges::any_of(input, &InputEvent::isLine))
        return run(world, input, probe);
    Requests requests;
    const std::vector<std::string> refusedLoads = loadRequested(world, input, requests.warnings);
    decltype(Tick::ending) ending;
    {
        Tick tick(world, requests, watcher);
        tick.vm.trace = trace;
        tick.attach(probe);
        enter(tick, Phase::Listening);
        for (const std::string& why : refusedLoads) tick.guarded([&] { announceFailure(tick, why); });
        advance(tick, input);
        ending = std::move(tick.ending);
    }

    // A checkpoint of the very moment that is being taken back would be a trap.
    if (ending.restore) std::erase(ending.checkpoints, *ending.restore);
    if (std::optional<std::string> why = errorOf([&] { keepCheckpoints(world, ending.checkpoints); }))
        requests.errors.push_back({.message = "the checkpoint could not be made: " + *why});
    ++world.run.tick;
    ++world.run.playTicks;
    if (trace) ++trace->ticks;
    for (Requests::Slot& request : std::span(requests.slots).first(ending.slotsBefore)) {
        if (request.verb == Requests::Slot::Verb::Save) request.world = std::make_shared<World>(world);
    }
    if (ending.restart)
        restart(world);
    else if (ending.restore)
        restore(world, *ending.restore, ending.carried, requests, probe);
    return requests;
}

} // namespace

Requests step(World& world, const Input& input, luawe::Trace* trace, Watcher* watcher) {
    return runTick(world, input, trace, watcher, nullptr);
}

Requests step(World& world, const Input& input, luawe::Probe& probe) {
    return runTick(world, input, nullptr, nullptr, &probe);
}

} // namespace clew
