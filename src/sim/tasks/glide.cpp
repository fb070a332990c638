#include "sim/tasks/glide.h"

#include "sim/tasks/tween.h"
#include "sim/tick.h"

namespace clew {

Glide Glide::of(const Tick& tick, const Task& task) {
    const auto* tween = task.step.any.as<TweenStep>();
    if (!tween || task.owner || !Value(tween->target).isHandle() || tween->tracks.size() > room) return {};
    const Class& owner = tick.api.classOf(tween->target);
    const i64 length = toTicks(tween->seconds);
    if (!owner.part || !std::in_range<u32>(length)) return {};

    Glide glide{
        {idOf(tween->target)}, task.scope, tween->began, static_cast<u32>(length), tween->easing, tween->direction};
    for (const TweenStep::Track& track : tween->tracks) {
        const Member* member = tick.api.findMember(owner, track.key);
        if (!member || member->shortcut != Member::Shortcut::Number) return {};
        glide.fields[glide.count] = static_cast<u8>(member->field - Thing::describe().fields.data());
        glide.tracks[glide.count++] = {track.from, track.to};
    }
    return glide;
}

size_t advanceGlides(Tick& tick, size_t first, size_t end) {
    const Tasks& tasks = tick.play.tasks;
    Pool<Thing>& things = tick.play.things.pool;
    const Field* const fields = Thing::describe().fields.data();
    constexpr size_t ahead = 16;
    for (size_t i = first; i < end; ++i) {
        if (i + ahead < end) things.prefetch<1>(tasks.stepping[i + ahead].glide.thing.index);
        const auto& [task, glide] = tasks.stepping[i];
        Thing* thing = things.find(glide.thing);
        const Scope* scope = tasks.scopes.find(glide.scope);
        if (!thing || !scope || !tasks.pool.find(task)) return i;
        if (scope->stopped) continue;
        const i64 elapsed = scope->clock - glide.began;
        if (elapsed < 0 || elapsed >= glide.length) return i;

        const double progress = ease(glide.easing, glide.direction, static_cast<double>(elapsed) / glide.length);
        for (size_t track = 0; track < glide.count; ++track) {
            const Field& field = fields[glide.fields[track]];
            *static_cast<double*>(field.in(thing)) = maths::clamp(
                maths::lerp(glide.tracks[track].from, glide.tracks[track].to, progress), field.min, field.max);
        }
        tick.space.moved(glide.thing);
    }
    return end;
}

const Type& Stepping::describe() {
    static const Type type = record<Stepping>("Stepping", "", {internal("task", &Stepping::task)});
    return type;
}

} // namespace clew
