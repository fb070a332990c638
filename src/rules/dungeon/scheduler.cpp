#include "rules/dungeon/scheduler.h"

#include "rules/rule.h"

namespace clew::rules {

void Scheduler::queue(Ref actor, double time) {
    std::erase_if(queue_, [&](const Turn& turn) { return turn.actor == actor; });
    queue_.insert(
        std::ranges::find_if(queue_, [&](const Turn& turn) { return turn.time > time; }), {actor, bounded(time)});
}

void Scheduler::add(Ref actor, std::optional<double> delay) {
    if (actor.isNil()) refuse("an actor cannot be nil");
    queue(actor, now + notNegative(delay.value_or(0), "a delay"));
}

bool Scheduler::remove(Ref actor) {
    if (actor == acting_) acting_ = {};
    return std::erase_if(queue_, [&](const Turn& turn) { return turn.actor == actor; }) > 0;
}

Ref Scheduler::peek() {
    // An actor that did not outlive an update of the game is nil.
    std::erase_if(queue_, [](const Turn& turn) { return turn.actor.isNil(); });
    if (!queue_.empty()) now = maths::max(now, queue_[0].time);
    peeked_ = true;
    return acting_ = queue_.empty() ? Ref() : queue_[0].actor;
}

void Scheduler::spend(Caller& caller, double cost, std::optional<double> speed) {
    notNegative(cost, "a cost");
    const Ref actor = peeked_ ? acting_ : peek();
    const double rate = speed ? *speed : numberIn(caller, actor, "speed", 1);
    peeked_ = false;
    acting_ = {};
    if (!actor.isNil()) queue(actor, now + cost / (rate > 0 ? rate : 1));
}

void Scheduler::postpone(Ref actor, double delay) {
    if (const std::optional<double> time = timeOf(actor)) queue(actor, *time + delay);
}

std::optional<double> Scheduler::timeOf(Ref actor) const {
    const Turn* turn = findBy(queue_, &Turn::actor, actor);
    return turn ? std::optional(turn->time) : std::nullopt;
}

std::vector<Ref> Scheduler::actors() const {
    std::vector<Ref> all;
    for (const Turn& turn : queue_) {
        if (!turn.actor.isNil()) all.push_back(turn.actor);
    }
    return all;
}

const Type& Scheduler::Turn::describe() {
    static const Type type = plainRecord<Turn>(
        "Turn", "", {internal("actor", &Turn::actor), internal("time", &Turn::time)});
    return type;
}

const Type& Scheduler::describe() {
    using T = Scheduler;
    static const Type type = ruleObject<T>("Scheduler",
        "Says who acts next. An actor is any value. Ties go to whoever was queued longest ago.",
        {
            field("now", &T::now, "The time of the last peek.").with(ReadOnly),
            computed<&T::size>("size", "How many are queued."),
            computed<&T::actors>("actors", "In the order in which they would act."),
            internal("queue", &T::queue_),
            internal("acting", &T::acting_),
            internal("peeked", &T::peeked_),
        },
        {
            function<&T::make>("new", "", "An empty one, at time 0."),
            function<&T::add>("add", "actor, delay", "Queues it for now, or that much later."),
            function<&T::remove>("remove", "actor", "False if it was not queued."),
            function<&T::peek>("peek", "", "Who acts next, or nil. Time moves up to its turn."),
            function<&T::spend>("spend", "cost, speed",
                "Whoever peek gave acts again after cost / speed, unless it has been removed. The speed is the "
                "actor's `speed` field unless given, and 1 unless above 0."),
            function<&T::postpone>("postpone", "actor, delay", "Adds to its time, whatever its speed."),
            function<&T::timeOf>("timeOf", "actor", "When it acts, or nil."),
            function<&T::clear>("clear", "", "Makes it as new."),
        });
    return type;
}

} // namespace clew::rules
