#include "kits/rpg/minigame.h"

#include "core/describe.h"
#include "sim/solving/watcher.h"

namespace clew::rpg {

void playMinigame(Tick& tick, Hook play, const std::optional<std::vector<std::string>>& outcomes) {
    tick.vm.checkCanWait();
    Rpg& rpg = Rpg::of(tick);
    if (tick.play.tasks.pool.find(rpg.minigame.waiter)) raise("another minigame is still being played");
    if (tick.pace.isStill && tick.watcher) tick.watcher->passesOver(Step::call(play));
    if (tick.pace.isStill && !outcomes) return;
    const Id<Scope> scope = openScope(tick, false);
    rpg.minigame = {.outcomes = outcomes.value_or(std::vector<std::string>()), .scope = scope};
    if (!tick.pace.isStill) {
        const Id<Task> task = startFunction(tick, play, {}, scope);
        rpg.minigame.task = task;
    }
    rpg.minigame.waiter = suspend(tick);
}

void endMinigame(Tick& tick, const std::optional<std::string>& outcome) {
    Minigame& open = Rpg::of(tick).minigame;
    if (!open.waiter) raise("no minigame is waiting for its outcome; one must wait at least once before it has any");
    if (outcome ? std::ranges::count(open.outcomes, *outcome) == 0 : !open.outcomes.empty())
        raise("this minigame has no outcome '{:.64}'{}", outcome.value_or(""),
            suggestion(
                outcome.value_or(""), std::vector<std::string_view>(open.outcomes.begin(), open.outcomes.end())));
    const Minigame ended = std::exchange(open, {});
    closeScope(tick, ended.scope);
    resumeTask(tick, ended.waiter, std::array{outcome ? Value(tick.name(*outcome)) : Value()});
}

void tendMinigame(Tick& tick) {
    Minigame& open = Rpg::of(tick).minigame;
    const Pool<Task>& tasks = tick.play.tasks.pool;
    if (!open.waiter) return;
    if (!tasks.find(open.waiter))
        closeScope(tick, std::exchange(open, {}).scope);
    else if (open.outcomes.empty() && !tasks.find(open.task))
        endMinigame(tick, std::nullopt);
}

const Type& Minigame::describe() {
    using M = Minigame;
    static const Type type = record<M>("RpgMinigame", "",
        {internal("outcomes", &M::outcomes), internal("scope", &M::scope, Cosmetic),
            internal("task", &M::task, Cosmetic), internal("waiter", &M::waiter)});
    return type;
}

} // namespace clew::rpg
