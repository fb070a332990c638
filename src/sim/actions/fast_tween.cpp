#include "sim/actions/fast_tween.h"

#include "sim/actions/tween.h"
#include "sim/things/travel.h"
#include "sim/tick.h"

namespace clew {
namespace {

static_assert(sizeof(Stepping) == 80);

u32 packedScope(Id<Scope> id) { return id.index << idGenerationBits | id.generation; }
Id<Scope> unpackedScope(u32 bits) { return {{bits >> idGenerationBits, bits & ((1U << idGenerationBits) - 1)}}; }

/// Tweens that start together mostly share a few timings, and each of those is eased only once.
class EasedTimings {
public:
    /// NaN if the tween has not begun, or is at its last tick.
    double progressAt(FastTween::Timing timing, double now) {
        const auto bits = std::bit_cast<u64>(timing);
        Entry& entry = entries_[bits * 0x9e3779b97f4a7c15 >> (64 - indexBits)];
        if (entry.timing != bits || std::bit_cast<u64>(entry.now) != std::bit_cast<u64>(now))
            entry = {bits, now, workOut(timing, now)};
        return entry.progress;
    }

private:
    static double workOut(FastTween::Timing timing, double now) {
        const double elapsed = now - timing.began;
        const double length = timing.length;
        if (elapsed < 0 || elapsed > length - 1e-6) return std::numeric_limits<double>::quiet_NaN();
        return ease(
            static_cast<Easing>(timing.easing), static_cast<EasingDirection>(timing.direction), elapsed / length);
    }

    struct Entry {
        u64 timing = ~u64{0}; ///< There is no such easing.
        double now = 0;
        double progress = 0;
    };
    static constexpr int indexBits = 8;
    std::array<Entry, 1 << indexBits> entries_;
};

/// Sets a tween's numbers in its thing. Tweens mostly come in runs that have the same fields.
class TrackSetter {
public:
    void show(const FastTween& fast, Thing& thing, double progress) {
        const auto fields = std::bit_cast<u32>(std::array{fast.count, fast.fields[0], fast.fields[1], fast.fields[2]});
        if (std::exchange(fields_, fields) != fields) lookUp(fast);
        if (fast.count >= 2) {
            // As maths::lerp and maths::clamp would give each.
            const Pair from{fast.tracks[0].from, fast.tracks[1].from};
            const Pair to{fast.tracks[0].to, fast.tracks[1].to};
            const Pair numbers = progress == 1 ? to : from + (to - from) * progress;
            const Pair low{min_[0], min_[1]};
            const Pair high{max_[0], max_[1]};
            const Pair raised = numbers > low ? numbers : low;
            const Pair within = high < raised ? high : raised;
            numberIn(thing, 0) = within[0];
            numberIn(thing, 1) = within[1];
        }
        if (fast.count % 2 == 0) return;
        const size_t last = fast.count - 1;
        numberIn(thing, last) = maths::clamp(
            maths::lerp(fast.tracks[last].from, fast.tracks[last].to, progress), min_[last], max_[last]);
    }

private:
    static_assert(FastTween::room == 3);

    void lookUp(const FastTween& fast) {
        for (size_t i = 0; i < fast.count; ++i) {
            const Field& field = Thing::describe().fields[fast.fields[i]];
            offsets_[i] = field.offset;
            min_[i] = field.min;
            max_[i] = field.max;
        }
    }
    double& numberIn(Thing& thing, size_t track) const {
        return *reinterpret_cast<double*>(reinterpret_cast<char*>(&thing) + offsets_[track]);
    }

    u32 fields_ = 0;
    std::array<u32, FastTween::room> offsets_{};
    std::array<double, FastTween::room> min_{};
    std::array<double, FastTween::room> max_{};
};

} // namespace

FastTween FastTween::of(const Tick& tick, const Task& task) {
    const auto* tween = task.step.any.as<TweenStep>();
    if (!tween || task.owner || tween->lateBy != 0 || !Value(tween->target).isHandle() || tween->tracks.size() > room)
        return {};
    const Class& owner = tick.api.classOf(tween->target);
    const i64 length = toTicks(tween->seconds);
    if (!owner.part || length < 0 || length >> Timing::lengthBits != 0 || !std::in_range<i32>(tween->began) ||
        unpackedScope(packedScope(task.scope)) != task.scope)
        return {};

    FastTween fast{.thing = {idOf(tween->target)},
        .timing = {static_cast<i32>(tween->began), static_cast<u32>(length), static_cast<u32>(tween->easing),
            static_cast<u32>(tween->direction)},
        .scope = packedScope(task.scope)};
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
    const Stepping* const stepping = tasks.stepping.data();
    thread_local EasedTimings eased;
    TrackSetter setter;
    const bool notesTravels = areTravelsWanted();
    u32 lastScope = 0;
    const Scope* scope = nullptr;
    double now = 0;
    for (size_t i = first; i < end; ++i) {
        constexpr size_t ahead = 24;
        if (i + 2 * ahead < end) {
            __builtin_prefetch(&stepping[i + 2 * ahead]);
            things.prefetch<1>(stepping[i + ahead].fast.thing.index);
        }
        const FastTween& fast = stepping[i].fast;
        Thing* thing = things.find(fast.thing);
        if (!thing || !tasks.pool.find(stepping[i].task)) return i;
        if (!scope || fast.scope != lastScope) {
            lastScope = fast.scope;
            scope = tasks.scopes.find(unpackedScope(lastScope));
            if (!scope) return i;
            now = static_cast<double>(scope->clock) + scope->fraction;
        }
        if (scope->stopped) continue;
        const double progress = eased.progressAt(fast.timing, now);
        if (std::isnan(progress)) return i;
        const Vec2 from{thing->x, thing->y};
        setter.show(fast, *thing, progress);
        if (notesTravels) noteTweenTravel(tick.play, fast.thing, *thing, from);
        tick.space.moved(fast.thing);
    }
    return end;
}

const Type& Stepping::describe() {
    static const Type type = record<Stepping>("Stepping", "", {internal("task", &Stepping::task)});
    return type;
}

} // namespace clew
