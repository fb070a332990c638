#include "rules/stats/turn_clock.h"

#include "rules/rule.h"

namespace clew::rules {

i64 TurnClock::add(const TimedEffect& effect) {
    effects.push_back(effect);
    return effects.back().handle = ++lastHandle_;
}

std::optional<size_t> TurnClock::positionOf(i64 handle) const {
    const auto found = std::ranges::lower_bound(effects, handle, {}, &TimedEffect::handle);
    if (found == effects.end() || found->handle != handle) return std::nullopt;
    return found - effects.begin();
}

bool TurnClock::remove(Caller& caller, i64 handle) {
    const std::optional<size_t> at = positionOf(handle);
    if (!at) return false;
    if (const TimedEffect& effect = effects[*at]; !effect.stats.isNil()) {
        StatBlock& stats = effect.stats.in(caller);
        caller.spend(stats.modifiers().size() * effect.modifiers.size());
        for (const i64 modifier : effect.modifiers) stats.removeModifier(modifier);
    }
    caller.spend(effects.size() - *at);
    effects.erase(effects.begin() + static_cast<ptrdiff_t>(*at));
    return true;
}

std::optional<double> TurnClock::remaining(i64 handle) const {
    const std::optional<size_t> at = positionOf(handle);
    return at ? effects[*at].duration : std::nullopt;
}

std::optional<i64> TurnClock::find(const std::string& id, Ref subject) const {
    for (const TimedEffect& effect : effects) {
        if (effect.id == id && (subject.isNil() || effect.subject == subject || effect.stats == subject))
            return effect.handle;
    }
    return std::nullopt;
}

void TurnClock::advance(Caller& caller, std::optional<double> turns) {
    const double passed = notNegative(turns.value_or(1), "turns");
    const double now = turn = bounded(turn + passed);
    std::vector<i64> handles;
    handles.reserve(effects.size());
    for (const TimedEffect& effect : effects) handles.push_back(effect.handle);

    for (const i64 handle : handles) {
        std::optional<size_t> at = positionOf(handle);
        if (at) startAction(caller, effects[*at].tick, now, effects[*at].subject);
        at = positionOf(handle);
        if (!at || !effects[*at].duration) continue;
        TimedEffect& effect = effects[*at];
        if ((*effect.duration -= passed) > 0) continue;
        const Hook onExpire = effect.onExpire;
        const Ref subject = effect.subject;
        remove(caller, handle);
        startAction(caller, onExpire, subject);
    }
}

void TurnClock::check() const {
    i64 before = 0;
    for (const TimedEffect& effect : effects) {
        if (std::exchange(before, effect.handle) >= effect.handle || effect.handle > lastHandle_)
            raise("a TurnClock's effects are out of order");
    }
}

const Type& TimedEffect::describe() {
    using T = TimedEffect;
    static const Type type = plainRecord<T>("TimedEffect", "Something that goes on for some turns, such as hunger.",
        {
            field("id", &T::id, "A name to find it by."),
            field("duration", &T::duration, "The turns that it has left. With none it never ends."),
            field("tick", &T::tick, "Starts as a task at each advance, with the clock's turn and the subject."),
            field("onExpire", &T::onExpire, "Starts as a task, with the subject, once it has run out and is gone."),
            field("subject", &T::subject, "Whoever it acts on, so that one function serves them all."),
            internal("handle", &T::handle),
            internal("stats", &T::stats),
            internal("modifiers", &T::modifiers),
        });
    return type;
}

const Type& TurnClock::describe() {
    using T = TurnClock;
    static const Type type = ruleObject<T>("TurnClock", "Counts the turns that have passed, whoever acted in them.",
        {
            field("turn", &T::turn, "How many have passed.").with(ReadOnly).range(0),
            field("effects", &T::effects, "What is going on, oldest first.").with(ReadOnly),
            internal("lastHandle", &T::lastHandle_).range(0),
        },
        {
            function<&T::make>("new", "", "A clock at turn 0."),
            function<&T::add>("add", "effect", "Gives a handle for it."),
            function<&T::remove>("remove", "handle", "Ends an effect without calling its onExpire."),
            function<&T::has>("has", "handle", "Whether it is still going on."),
            function<&T::remaining>("remaining", "handle", "The turns that it has left, or nil."),
            function<&T::find>(
                "find", "id, subject", "The handle of an effect with this id, on that subject or StatBlock if given."),
            function<&T::advance>(
                "advance", "turns", "Adds the turns, or 1. Each effect ticks once, and then loses that many."),
        });
    return type;
}

} // namespace clew::rules
