#include "sim/tasks/task.h"

#include "core/source.h"
#include "sim/actions/tween.h"
#include "sim/saves/named.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t scopeLimit = 10'000;

/// Whether `test(id, scope)` holds for the scope or one above it.
template <class Test> bool anyUpward(const Pool<Scope>& scopes, Id<Scope> id, Test test) {
    for (int depth = 0; depth <= nestingLimit; ++depth) {
        const Scope* scope = scopes.find(id);
        if (!scope) break;
        if (test(id, *scope)) return true;
        id = scope->parent;
    }
    return false;
}

void findWhetherStopped(Pool<Scope>& scopes, Id<Scope> id) {
    anyUpward(scopes, id, [&, &scope = *scopes.find(id)](Id<Scope>, const Scope& above) {
        scope.stopped = above.paused || above.frozen > 0;
        return scope.stopped || above.independent;
    });
}

void findStoppedWithin(Tick& tick, Id<Scope> id) {
    Pool<Scope>& scopes = tick.play.tasks.scopes;
    if (id != rootScope) {
        for (const Id<Scope> each : tick.holdings.familyOf(tick, id)) findWhetherStopped(scopes, each);
        return;
    }
    tick.vm.count(scopes.slots());
    scopes.forEach([&](Id<Scope> each, const Scope&) { findWhetherStopped(scopes, each); });
}

double findRate(const Pool<Scope>& scopes, Id<Scope> id) {
    double rate = 1;
    anyUpward(scopes, id, [&](Id<Scope>, const Scope& above) {
        rate = maths::min(rate * above.timeScale, Scope::scaleLimit);
        return above.independent;
    });
    return rate;
}

void advanceScaledClock(Scope& scope, double rate) {
    // Those that went to sleep at the usual speed were not marked.
    const bool wasUnscaled = std::exchange(scope.rate, rate) == 1;
    const double whole = std::floor(scope.fraction + rate + 1e-9);
    scope.fraction = maths::max(0, scope.fraction + rate - whole);
    scope.passed = static_cast<u8>(whole);
    scope.clock += scope.passed;
    if (scope.passed > 0) return;
    ScratchList<Sleeper> soon;
    while (!scope.sleepers.empty() && scope.sleepers[0].due <= scope.clock + 1)
        soon.push_back(scope.takeFirstSleeper());
    for (Sleeper& sleeper : soon) {
        if (wasUnscaled || sleeper.awaitsTick) sleeper.due = std::min(sleeper.due, scope.clock);
        scope.addSleeper(sleeper);
    }
}

Scope& openedScope(Tick& tick, Id<Scope> id) {
    Scope* scope = tick.play.tasks.scopes.find(id);
    if (!scope) raise("this scope was closed");
    return *scope;
}

struct ScopeOptions {
    bool independent = false;
    static const Type& describe() {
        static const Type type = record<ScopeOptions>("ScopeOptions", "For Scope.new.",
            {field("independent", &ScopeOptions::independent,
                "Whether it runs on while the scope that made it is paused, as a pause menu must.")});
        return type;
    }
};

Id<Scope> newScope(Tick& tick, ScopeOptions options) { return openScope(tick, options.independent); }

Id<Task> spawnInScope(Tick& tick, Id<Scope> id, Ref action, Rest arguments) {
    openedScope(tick, id);
    Task task = taskFor(tick, action);
    task.scope = id;
    return startTask(tick, std::move(task), valuesOf(arguments));
}

void freezeScope(Tick& tick, Id<Scope> id, double seconds) {
    Scope& scope = openedScope(tick, id);
    scope.frozen = std::max(scope.frozen, toTicks(seconds) + 1);
    findStoppedWithin(tick, id);
}

void freezeCurrentScope(Tick& tick, double seconds) { freezeScope(tick, tick.scope, seconds); }
bool isScopeOpen(Tick& tick, Id<Scope> id) { return tick.play.tasks.scopes.find(id) != nullptr; }
double secondsNow(Tick& tick) { return toSeconds(tick.play.tasks.exactClockOf(tick.scope)); }
double secondsPerTick(Tick& tick) { return deltaIn(tick.play.tasks, tick.scope); }
double scaleOfGame(Tick& tick) { return openedScope(tick, rootScope).timeScale; }
void setScaleOfGame(Tick& tick, double scale) { openedScope(tick, rootScope).timeScale = scale; }
i64 ticksRun(Tick& tick) { return tick.run.tick; }

} // namespace

void Scope::addSleeper(Sleeper sleeper) {
    size_t at = sleepers.size();
    sleepers.push_back(sleeper);
    for (; at > 0 && sleeper.before(sleepers[(at - 1) / 2]); at = (at - 1) / 2) sleepers[at] = sleepers[(at - 1) / 2];
    sleepers[at] = sleeper;
}

Sleeper Scope::takeFirstSleeper() {
    const Sleeper first = sleepers.front();
    const Sleeper last = sleepers.back();
    size_t at = 0;
    for (size_t child = 1; child + 1 < sleepers.size(); child = 2 * at + 1) {
        if (sleepers[child + 1].before(sleepers[child])) ++child;
        if (!sleepers[child].before(last)) break;
        sleepers[at] = sleepers[child];
        at = child;
    }
    sleepers[at] = last;
    sleepers.pop_back();
    return first;
}

Id<Scope> openScope(Tick& tick, bool independent) {
    Pool<Scope>& scopes = tick.play.tasks.scopes;
    int depth = 0;
    if (anyUpward(scopes, tick.scope, [&](Id<Scope>, const Scope&) { return ++depth == nestingLimit; }))
        raise("scopes are nested more than {} deep", nestingLimit);
    if (scopes.size() >= scopeLimit) raise("more than {} scopes are open, which is the limit", scopeLimit);
    const Scope& parent = openedScope(tick, tick.scope);
    const Id<Scope> id = scopes.add({.parent = tick.scope,
        .independent = independent,
        .stopped = parent.stopped && !independent,
        .clock = parent.clock,
        .rate = independent ? 1 : parent.rate,
        .fraction = independent ? 0 : parent.fraction,
        .passed = independent ? u8{1} : parent.passed});
    if (Holdings::Owned* owned = tick.holdings.listsOf(tick.scope)) owned->scopes.push_back(id);
    if (tick.bootLog) tick.bootLog->noteMade(tick.handleOf(id));
    return id;
}

void closeScope(Tick& tick, Id<Scope> id) {
    if (id == rootScope) raise("the game's own scope cannot be closed; game.restart() starts it again");
    Play& play = tick.play;
    Pool<Scope>& scopes = play.tasks.scopes;
    if (!scopes.find(id)) return;
    Holdings::Owned all;
    for (const Id<Scope> each : tick.holdings.familyOf(tick, id)) {
        Holdings::Owned owned = tick.holdings.take(each);
        all.scopes.push_back(each);
        std::ranges::move(owned.tasks, std::back_inserter(all.tasks));
        std::ranges::move(owned.things, std::back_inserter(all.things));
        std::ranges::move(owned.originals, std::back_inserter(all.originals));
    }
    // The order decides which slots are used next, and must not depend on when the lists were made.
    const auto inSlotOrder = [](auto& ids) -> auto& {
        std::ranges::sort(ids, {}, [](RawId each) { return std::pair(each.index, each.generation); });
        return ids;
    };
    for (const Id<Scope> each : inSlotOrder(all.scopes)) scopes.remove(each);
    for (const Id<Task> each : inSlotOrder(all.tasks)) endTask(tick, each);
    for (const Id<Thing> each : inSlotOrder(all.things)) removeThing(tick, each);
    std::erase_if(play.sounds.loops, [&](const Voice& loop) { return !scopes.find(loop.scope); });
    for (const std::string& name : all.originals) forgetOriginal(tick, name);
    tick.vm.spend(20 + 8 * (all.tasks.size() + all.things.size()));
}

void pauseScope(Tick& tick, Id<Scope> id, bool paused) {
    openedScope(tick, id).paused = paused;
    findStoppedWithin(tick, id);
}

bool isScopePaused(const Tasks& tasks, Id<Scope> id) {
    bool isPaused = false;
    anyUpward(tasks.scopes, id, [&](Id<Scope>, const Scope& above) {
        isPaused = above.paused;
        return isPaused || above.independent;
    });
    return isPaused;
}

double deltaIn(const Tasks& tasks, Id<Scope> id) {
    const Scope* scope = tasks.scopes.find(id);
    return toSeconds(scope ? scope->rate : 1);
}

void advanceClocks(Play& play) {
    ++play.time.clock;
    play.tasks.scopes.forEach([](Id<Scope>, Scope& scope) { scope.frozen -= scope.frozen > 0 ? 1 : 0; });
    play.tasks.scopes.forEach([&](Id<Scope> id, const Scope&) { findWhetherStopped(play.tasks.scopes, id); });
    play.tasks.scopes.forEach([&](Id<Scope> id, Scope& scope) {
        if (scope.stopped) return;
        if (const double rate = findRate(play.tasks.scopes, id); rate != 1 || scope.rate != 1)
            advanceScaledClock(scope, rate);
        else
            ++scope.clock;
    });
}

const Type& Sleeper::describe() {
    static const Type type = record<Sleeper>("Sleeper", "",
        {internal("due", &Sleeper::due), internal("serial", &Sleeper::serial), internal("task", &Sleeper::task),
            internal("awaitsTick", &Sleeper::awaitsTick)});
    return type;
}

const Type& Scope::describe() {
    static const Type type = record<Scope>("Scope",
        "Owns the tasks, things, connections and looping sounds that are made inside it, and has a clock of its own.",
        {
            field("paused", &Scope::paused,
                "While it is, its tasks sleep, its things stand still and its handlers are not called.")
                .setBy(function<&pauseScope>("paused", "value")),
            field("timeScale", &Scope::timeScale,
                "How fast its time goes from the next tick, and that of the scopes inside it but for independent ones.")
                .range(0, scaleLimit),
            computed<&isScopeOpen>("open", "Whether it has not been closed."),
            internal("parent", &Scope::parent, Unmerged),
            internal("independent", &Scope::independent),
            internal("frozen", &Scope::frozen, Cosmetic | Unmerged),
            internal("stopped", &Scope::stopped, Unmerged),
            internal("clock", &Scope::clock, Cosmetic | Unmerged).range(0),
            internal("rate", &Scope::rate, Unmerged).range(0, scaleLimit),
            internal("fraction", &Scope::fraction, Cosmetic | Unmerged).range(0, 1),
            internal("passed", &Scope::passed, Cosmetic | Unmerged).range(0, scaleLimit + 1),
            internal("sleepers", &Scope::sleepers, Cosmetic | Unmerged),
        },
        {
            function<&newScope>("new", "options", "A scope inside the running task's."),
            function<&spawnInScope>("spawn", "action, arguments", "Like task.spawn, inside this scope."),
            function<&freezeScope>("freeze", "seconds", "Pauses it for a moment, as for the weight of a hit."),
            function<&closeScope>(
                "close", "", "Ends all that it owns, and the scopes inside it. No `destroyed` event happens."),
            tweenMethod(),
        },
        {.locate = [](void* context, RawId id) -> void* { return Tick::from(context).play.tasks.scopes.find(id); }});
    return type;
}

const Type& Time::describe() {
    static const Type type = record<Time>("time", "The game's clock, which moves in ticks of 1/60 s.",
        {
            computed<&secondsNow>("now", "Seconds on the running task's scope's clock. A checkpoint takes it back."),
            computed<&secondsPerTick>("delta", "Seconds in one tick, at that scope's time scale."),
            computed<&scaleOfGame>("scale", "The time scale of the game's own scope. At 0.5, all takes twice as long.")
                .setBy(function<&setScaleOfGame>("scale", "value"))
                .range(0, Scope::scaleLimit),
            computed<&ticksRun>("tick", "Ticks since the run began. A checkpoint does not take it back."),
            field("ticked", &Time::ticked, "Happens every tick, with `delta`."),
            internal("clock", &Time::clock, Cosmetic | Unmerged).range(0),
        },
        {function<&freezeCurrentScope>("freeze", "seconds", "Freezes the running task's scope."), tweenMethod()},
        {.locate = locateInPlay<&Play::time>});
    return type;
}

} // namespace clew
