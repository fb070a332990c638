#include "rules/overworld/day_cycle.h"

#include "rules/rule.h"

namespace clew::rules {

void Schedule::check() const {
    if (times.empty()) raise("a schedule needs at least one time");
}

DayCycle DayCycle::make(const Schedule& schedule) {
    schedule.check();
    DayCycle cycle;
    cycle.times_ = schedule.times;
    return cycle;
}

double DayCycle::startOf(size_t position) const {
    double sum = 0;
    for (size_t i = 0; i < position; ++i) sum += times_[i].turns;
    return sum;
}

DayCycle::Moment DayCycle::moment() const {
    const double length = startOf(times_.size());
    double left = std::fmod(turn, length);
    const double days = std::round((turn - left) / length);
    size_t position = 0;
    while (position + 1 < times_.size() && left >= times_[position].turns) left -= times_[position++].turns;
    return {days, position, left / times_[position].turns};
}

bool DayCycle::advance(std::optional<double> turns) {
    const Moment before = moment();
    turn = bounded(turn + notNegative(turns.value_or(1), "turns"));
    const Moment after = moment();
    return after.days != before.days || after.position != before.position;
}

void DayCycle::skipTo(const std::string& id) {
    const TimeOfDay* wanted = findBy(times_, &TimeOfDay::id, id);
    if (!wanted) raise("this schedule has no time '{:.64}'", id);
    const size_t position = wanted - times_.data();
    const Moment now = moment();
    turn = bounded((now.days + (position <= now.position)) * startOf(times_.size()) + startOf(position));
}

double DayCycle::light() const {
    const Moment now = moment();
    return maths::lerp(times_[now.position].light, times_[(now.position + 1) % times_.size()].light, now.share);
}

Color DayCycle::color() const {
    const Moment now = moment();
    return times_[now.position].color.mixed(times_[(now.position + 1) % times_.size()].color, now.share);
}

void DayCycle::check() const {
    if (times_.empty()) raise("a DayCycle has no times");
}

const Type& TimeOfDay::describe() {
    using T = TimeOfDay;
    static const Type type = plainRecord<T>("time", "One part of a day.",
        {
            field("id", &T::id, "Its name in scripts.").with(Required),
            field("name", &T::name, "For the player."),
            field("turns", &T::turns, "How long it lasts.").range(0.001, 1e9),
            field("light", &T::light, "As it begins.").range(0, 1),
            field("color", &T::color, "Of the light as it begins."),
            field("lawful_bonus", &T::lawfulBonus, "A number for a game's own formulas."),
        });
    return type;
}

const Type& Schedule::describe() {
    static const Type type = plainRecord<Schedule>("schedule", "The parts of a day. A list of them will do for one.",
        {
            field("time", &Schedule::times, "In order."),
            field("id", &Schedule::id, "Its name in scripts.").with(Required),
        });
    return type;
}

const Type& DayCycle::describe() {
    using T = DayCycle;
    static const Type type = ruleObject<T>("DayCycle", "Day and night, counted in turns.",
        {
            field("turn", &T::turn, "How many have passed.").range(0),
            computed<&T::day>("day", "From 1."),
            computed<&T::time>("time", "The part of the day that it is."),
            computed<&T::light>("light", "On its way from this time's to the next one's."),
            computed<&T::color>("color", "Likewise."),
            internal("times", &T::times_),
        },
        {
            function<&T::make>("new", "schedule", "At the start of the first day."),
            function<&T::advance>("advance", "turns", "Lets that many pass, or 1. True if another time has begun."),
            function<&T::skipTo>("skipTo", "time", "Goes on to when that time next begins, as after a night's sleep."),
        });
    return type;
}

} // namespace clew::rules
