#include "rules/dungeon/scheduler.h"

#include "rules/rule.h"

namespace clew::rules {

Scheduler::Positions& Scheduler::positions() {
    if (Positions* known = positions_.get()) return *known;
    Positions& made = positions_.make();
    for (size_t i = 0; i < queue_.size(); ++i) {
        made[queue_[i].actor.bits] = i;
        // A save of format 1 has them in order, with no numbers.
        if (queue_[i].serial == 0) queue_[i].serial = ++serial_;
    }
    return made;
}

void Scheduler::settle(size_t position) {
    Positions& places = positions();
    const Turn turn = queue_[position];
    const auto moveHere = [&](size_t from) {
        queue_[position] = queue_[from];
        places[queue_[position].actor.bits] = position;
        position = from;
    };
    while (position > 0 && turn.before(queue_[(position - 1) / 2])) moveHere((position - 1) / 2);
    for (size_t child = 2 * position + 1; child < queue_.size(); child = 2 * position + 1) {
        if (child + 1 < queue_.size() && queue_[child + 1].before(queue_[child])) ++child;
        if (!queue_[child].before(turn)) break;
        moveHere(child);
    }
    queue_[position] = turn;
    places[turn.actor.bits] = position;
}

void Scheduler::queue(Ref actor, double time) {
    const auto [found, isNew] = positions().try_emplace(actor.bits, queue_.size());
    if (isNew) queue_.emplace_back();
    queue_[found->second] = {actor, bounded(time), ++serial_};
    settle(found->second);
}

void Scheduler::removeAt(size_t position) {
    positions().erase(queue_[position].actor.bits);
    queue_[position] = queue_.back();
    queue_.pop_back();
    if (position < queue_.size()) settle(position);
}

void Scheduler::add(Ref actor, std::optional<double> delay) {
    if (actor.isNil()) raise("an actor cannot be nil");
    queue(actor, now + notNegative(delay.value_or(0), "a delay"));
}

bool Scheduler::remove(Ref actor) {
    if (actor == acting_) acting_ = {};
    const auto found = positions().find(actor.bits);
    if (actor.isNil() || found == positions().end()) return false;
    removeAt(found->second);
    return true;
}

Ref Scheduler::peek() {
    // An actor that did not outlive an update of the game is nil.
    while (!queue_.empty() && queue_[0].actor.isNil()) removeAt(0);
    if (!queue_.empty()) now = maths::max(now, queue_[0].time);
    peeked_ = true;
    return acting_ = queue_.empty() ? Ref() : queue_[0].actor;
}

void Scheduler::spend(Caller& caller, double cost, std::optional<double> speed) {
    notNegative(cost, "a cost");
    const Ref actor = peeked_ ? acting_ : peek();
    const double rate = speed ? *speed : numberIn(caller, actor, "speed", 1);
    caller.spend(16);
    peeked_ = false;
    acting_ = {};
    if (!actor.isNil()) queue(actor, now + cost / (rate > 0 ? rate : 1));
}

void Scheduler::postpone(Ref actor, double delay) {
    if (const std::optional<double> time = timeOf(actor)) queue(actor, *time + delay);
}

std::optional<double> Scheduler::timeOf(Ref actor) {
    const auto found = positions().find(actor.bits);
    return actor.isNil() || found == positions().end() ? std::nullopt : std::optional(queue_[found->second].time);
}

std::vector<Ref> Scheduler::actors(Caller& caller) const {
    caller.spend(8 * queue_.size());
    std::vector<Turn> turns = queue_;
    std::ranges::stable_sort(turns, [](const Turn& a, const Turn& b) { return a.before(b); });
    std::vector<Ref> all;
    for (const Turn& turn : turns) {
        if (!turn.actor.isNil()) all.push_back(turn.actor);
    }
    return all;
}

const Type& Scheduler::Turn::describe() {
    static const Type type = plainRecord<Turn>("Turn", "",
        {internal("actor", &Turn::actor), internal("time", &Turn::time), internal("serial", &Turn::serial)});
    return type;
}

const Type& Scheduler::describe() {
    using T = Scheduler;
    static const Type type = countingOwnWork(ruleObject<T>("Scheduler",
        "Says who acts next. An actor is any value. Ties go to whoever was queued longest ago.",
        {
            field("now", &T::now, "The time of the last peek.").with(ReadOnly),
            computed<&T::size>("size", "How many are queued."),
            computed<&T::actors>("actors", "In the order in which they would act."),
            internal("queue", &T::queue_),
            internal("serial", &T::serial_),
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
        }));
    return type;
}

} // namespace clew::rules
