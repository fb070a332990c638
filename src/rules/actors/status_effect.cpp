#include "rules/actors/status_effect.h"

#include "rules/rule.h"

namespace clew::rules {

StatusEffect StatusEffect::apply(
    Caller& caller, Held<StatBlock> stats, Held<TurnClock> clock, const Status& status, TimedEffect timing) {
    StatBlock& block = stats.in(caller);
    TurnClock& turns = clock.in(caller);
    std::vector<Effect> effects = status.effects;
    for (const auto& [stat, amount] : status.modifiers) effects.push_back({stat, amount});
    caller.spend(turns.effects.size() + (1 + effects.size()) * block.modifiers().size());
    for (const Effect& effect : effects) {
        if (effect.stat.empty()) raise("an effect needs its 'apply_to'");
    }
    if (!status.stacks && !status.id.empty()) {
        if (const std::optional<i64> earlier = turns.find(status.id, stats)) turns.remove(caller, *earlier);
    }
    timing.id = status.id;
    timing.stats = stats;
    if (!timing.duration) timing.duration = status.duration;
    const i64 handle = turns.add(timing);
    for (const Effect& effect : effects)
        turns.effects.back().modifiers.push_back(block.addModifier(effect.modifier("status:" + status.id)));
    return {clock, handle};
}

const Type& Status::describe() {
    static const Type type = plainRecord<Status>("status", "A condition that passes, such as haste or poison.",
        {
            field("id", &Status::id, "Its name in scripts and saves.").with(Required),
            field("name", &Status::name, "For the player."),
            field("duration", &Status::duration, "In turns. With none it lasts until it is cancelled."),
            field("stacks", &Status::stacks, "A second dose adds to the first, rather than taking its place."),
            field("stats", &Status::stats, "Numbers for scripts."),
            field("modifiers", &Status::modifiers, "A short way to give effects that add, as in speed:-1."),
            field("effect", &Status::effects, "What it does to stats while it lasts."),
        });
    return type;
}

const Type& StatusEffect::describe() {
    using T = StatusEffect;
    static const Type type = ruleObject<T>("StatusEffect", "A status that was applied to someone.",
        {
            computed<&T::active>("active", "Whether it is still going on."),
            computed<&T::remaining>("remaining", "The turns that it has left, or nil."),
            field("handle", &T::handle, "Of its entry in the clock.").with(ReadOnly),
            internal("clock", &T::clock),
        },
        {

            function<&T::cancel>("cancel", "", "Drops its modifiers and its entry. False if it had ended."),
        });
    return type;
}

} // namespace clew::rules
