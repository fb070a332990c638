#include "sim/actions/tween.h"

#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/things/travel.h"
#include "sim/tick.h"

#include <algorithm>
#include <tuple>

namespace clew {
namespace {

bool isGone(Tick& tick, Value target) {
    if (!target.isHandle()) return !target.is(luawe::Tag::Table);
    const Class& owner = tick.api.classOf(target);
    return owner.sort == Class::Sort::Entity && !owner.type->locate(&tick, idOf(target));
}

void addTracks(Tick& tick, TweenStep& tween, Value key, Value goal) {
    if (!key.is(luawe::Tag::String) && !key.isNumber()) raise("a tween's goals must have names");
    const Member* member = Value(tween.target).isHandle() ? &memberOf(tick, tween.target, key) : nullptr;
    const auto nameOfKey = [&] {
        return key.isNumber() ? fmt::format("[{}]", key.asNumber()) : fmt::format("'{}'", tick.memory.text(key));
    };
    if (member && member->type == &Color::describe()) {
        const auto color = fromScript<Color>(tick, goal);
        for (const Field& part : Color::describe().fields) {
            addTracks(tick, tween, tick.name(fmt::format("{}.{}", member->field->name, part.name)),
                toScript(tick, part.type(), part.in(&color)));
        }
        return;
    }
    if (member && (!member->field || (member->traits & ReadOnly) ||
                      (member->type->form != Form::Number && member->type->form != Form::Integer))) {
        raise("{} cannot be tweened: only numbers and colours that can be set can", nameOfKey());
    }
    double to = 0;
    explained(nameOfKey, [&] { to = fromScript<double>(tick, goal); });
    if (member) member->field->checkRange(to);
    tween.tracks.push_back({.key = key, .to = to});
}

auto claimOrder(const Claim& claim) { return std::tuple(claim.target.bits, claim.key.bits, claim.serial); }

/// `claims` are sorted.
void yieldClaimed(Step& step, std::span<const Claim> claims) {
    if (auto* tween = step.any.as<TweenStep>(); tween && tween->serial != 0) {
        std::erase_if(tween->tracks, [&](const TweenStep::Track& track) {
            const auto later = std::ranges::upper_bound(
                claims, claimOrder({tween->target, track.key, tween->serial}), {}, claimOrder);
            return later != claims.end() && later->target == tween->target && later->key == track.key;
        });
    } else if (const StepView view = step.view(); view.role) {
        for (const Step& child : view.role->children(view.step)) yieldClaimed(const_cast<Step&>(child), claims);
    }
}

} // namespace

bool TweenStep::start(Tick& tick) {
    if (isGone(tick, target)) return true;
    Tasks& tasks = tick.play.tasks;
    began = startingTimeIn(tick, tick.scope);
    // If the clock has only just ticked, it counts from then, as a wait does, so that a chain of them loses no time.
    const double fraction = tasks.exactClockOf(tick.scope) - static_cast<double>(tasks.clockOf(tick.scope));
    lateBy = tasks.ticksPassedIn(tick.scope) > 0 ? 0 : fraction;
    serial = ++tasks.serial;
    for (Track& track : tracks) {
        const Value now = Value(target).isHandle() ? tick.get(target, track.key, track.hint)
                                                   : tick.memory.get(target, track.key);
        explained(
            [] { return "a tween must start from a number"; }, [&] { track.from = fromScript<double>(tick, now); });
        tasks.claims.push_back({target, track.key, serial});
    }
    if (seconds <= 0) finish(tick);
    return seconds <= 0;
}

bool TweenStep::advance(Tick& tick) {
    if (isGone(tick, target)) return true;
    const double elapsed = tick.play.tasks.exactClockOf(tick.scope) - static_cast<double>(began) - lateBy;
    const auto length = static_cast<double>(toTicks(seconds));
    const bool isOver = elapsed > length - 1e-6;
    const bool mayTravel = areTravelsWanted() && Value(target).isHandle() && tick.api.classOf(target).part;
    const Id<Thing> id = mayTravel ? Id<Thing>{idOf(target)} : Id<Thing>();
    const Vec2 from = id ? Vec2{tick.thing(id).x, tick.thing(id).y} : Vec2();
    show(tick, ease(easing, direction, isOver ? 1 : maths::clamp(elapsed / length, 0, 1)));
    if (const Thing* thing = tick.play.things.pool.find(id); thing && from != Vec2{thing->x, thing->y}) {
        const bool beganInThisTick = elapsed < tick.play.tasks.ticksPassedIn(tick.scope);
        if (beganInThisTick) forgetTravel(id);
        noteTweenTravel(tick.play, id, *thing, from);
    }
    if (isOver) noteLateness(tick, tick.scope, static_cast<i64>(elapsed - length + 1e-6));
    return isOver;
}

void TweenStep::finish(Tick& tick) {
    if (!isGone(tick, target)) show(tick, 1);
}

void TweenStep::show(Tick& tick, double progress) {
    for (Track& track : tracks) {
        const double number = maths::lerp(track.from, track.to, progress);
        if (!Value(target).isHandle()) {
            tick.memory.set(target, track.key, Value::number(number));
            continue;
        }
        const Member& member = tick.member(target, track.key, track.hint);
        if (!member.field) continue;
        // Some easings overshoot.
        const double within = maths::clamp(number, member.field->min, member.field->max);
        setMember(
            tick, target, member, Value::number(member.type->form == Form::Integer ? std::round(within) : within));
    }
}

Step tweenStep(Tick& tick, Ref target, TableRef goals, double seconds, std::optional<Easing> easing,
    std::optional<EasingDirection> direction) {
    if (isGone(tick, target))
        raise("{}", Value(target).isHandle() ? "this thing was destroyed"
                                             : "a tween needs a thing, a table, the camera or the like");
    TweenStep tween{.target = target,
        .seconds = seconds,
        .easing = easing.value_or(Easing::Linear),
        .direction = direction.value_or(EasingDirection::Out)};
    tick.memory.forEach(goals, [&](Value key, Value goal) { addTracks(tick, tween, key, goal); });
    return Step::of(std::move(tween));
}

Id<Task> startTween(Tick& tick, Ref target, TableRef goals, double seconds, std::optional<Easing> easing,
    std::optional<EasingDirection> direction) {
    if (!Value(target).isHandle()) raise("tween needs its object first: call it with a colon, as in thing:tween(...)");
    return startStep(tick, tweenStep(tick, target, goals, seconds, easing, direction));
}

Function tweenMethod() {
    return function<&startTween>("tween", "goals, seconds, easing, direction",
        "Glides numbers and colours to `goals`, linearly by default; the direction is "
        "\"out\" by default. It takes a property over from any earlier tween.");
}

void settleClaims(Tick& tick) {
    Tasks& tasks = tick.play.tasks;
    if (tasks.claims.empty()) return;
    std::ranges::sort(tasks.claims, {}, claimOrder);
    // Most glides are of things that nothing has claimed, which this tells without a look at their tasks.
    thread_local std::vector<bool> claimed;
    claimed.assign(tick.play.things.pool.slots(), false);
    for (const Claim& claim : tasks.claims) {
        if (const Value target = claim.target; target.isHandle() && idOf(target).index < claimed.size())
            claimed[idOf(target).index] = true;
    }
    for (auto& [id, fast] : tasks.stepping) {
        if (fast.thing && fast.thing.index < claimed.size() && !claimed[fast.thing.index]) continue;
        fast = {};
        if (Task* task = tasks.pool.find(id)) yieldClaimed(task->step, tasks.claims);
    }
    tasks.claims.clear();
}

const Type& Claim::describe() {
    static const Type type = record<Claim>("Claim", "",
        {internal("target", &Claim::target), internal("key", &Claim::key),
            internal("serial", &Claim::serial, Cosmetic | Serial)});
    return type;
}

const Type& TweenStep::Track::describe() {
    static const Type type = record<Track>("Track", "",
        {internal("key", &Track::key), internal("from", &Track::from, Unmerged), internal("to", &Track::to)});
    return type;
}

const Type& TweenStep::describe() {
    using T = TweenStep;
    static const Type type = record<T>("TweenStep", "",
        {internal("target", &T::target), internal("tracks", &T::tracks), internal("seconds", &T::seconds),
            internal("easing", &T::easing), internal("direction", &T::direction),
            internal("began", &T::began, Cosmetic | Instant),
            internal("lateBy", &T::lateBy, Cosmetic | Unmerged).range(0, 1),
            internal("serial", &T::serial, Cosmetic | Serial)},
        {}, {.role = StepRole::of<T>()});
    return type;
}

} // namespace clew
