#include "sim/actions/fast_tween.h"

#include "sim/actions/tween.h"
#include "sim/tick.h"

namespace clew {

FastTween FastTween::of(const Tick& tick, const Task& task) {
    const auto* tween = task.step.any.as<TweenStep>();
    if (!tween || task.owner || tween->lateBy != 0 || !Value(tween->target).isHandle() || tween->tracks.size() > room)
        return {};
    const Class& owner = tick.api.classOf(tween->target);
    const i64 length = toTicks(tween->seconds);
    if (!owner.part || !std::in_range<u32>(length)) return {};

    FastTween fast{
        {idOf(tween->target)}, task.scope, tween->began, static_cast<u32>(length), tween->easing, tween->direction};
    for (const TweenStep::Track& track : tween->tracks) {
        const Member* member = tick.api.findMember(owner, track.key);
        if (!member || member->shortcut != Member::Shortcut::Number) return {};
        fast.fields[fast.count] = static_cast<u8>(member->field - Thing::describe().fields.data());
        fast.tracks[fast.count++] = {track.from, track.to};
    }
    return fast;
}

size_t advanceFastTweens(Tick& tick, size_t first, size_t end) {
    const Tasks& tasks = tick.play.tasks;
    Pool<Thing>& things = tick.play.things.pool;
    const Field* const fields = Thing::describe().fields.data();
    constexpr size_t ahead = 16;
    for (size_t i = first; i < end; ++i) {
        if (i + ahead < end) things.prefetch<1>(tasks.stepping[i + ahead].fast.thing.index);
        const auto& [task, fast] = tasks.stepping[i];
        Thing* thing = things.find(fast.thing);
        const Scope* scope = tasks.scopes.find(fast.scope);
        if (!thing || !scope || !tasks.pool.find(task)) return i;
        if (scope->stopped) continue;
        const double elapsed = static_cast<double>(scope->clock) + scope->fraction - static_cast<double>(fast.began);
        if (elapsed < 0 || elapsed > fast.length - 1e-6) return i;

        const double progress = ease(fast.easing, fast.direction, elapsed / fast.length);
        for (size_t track = 0; track < fast.count; ++track) {
            const Field& field = fields[fast.fields[track]];
            *static_cast<double*>(field.in(thing)) = maths::clamp(
                maths::lerp(fast.tracks[track].from, fast.tracks[track].to, progress), field.min, field.max);
        }
        tick.space.moved(fast.thing);
    }
    return end;
}

const Type& Stepping::describe() {
    static const Type type = record<Stepping>("Stepping", "", {internal("task", &Stepping::task)});
    return type;
}

} // namespace clew
