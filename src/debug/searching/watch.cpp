#include "debug/searching/watch.h"

namespace clew::debug {

Watch::Watch(Timeline& timeline, Target watched, Moment moment) : target(std::move(watched)) {
    if (target.sort == Target::Sort::Object) identity_.emplace(timeline, target.holder, moment);
}

void Watch::noteChangeAt(i64 tick, const Game& game) {
    const std::optional<u32> script = game.program.findScript(target.script);
    if (identity_) isLost = !identity_->survivesChangeAt(tick, game);
    if (target.sort == Target::Sort::Local) isLost = !script || game.program.scripts[*script].digest != target.digest;
}

void Watch::findVariable(const luawe::Program& program) {
    global_.reset();
    to_ = 0;
    for (const luawe::Program::Script& script : program.scripts) {
        if (script.source.name != target.script) continue;
        const auto global = std::ranges::find(script.globals, target.variable);
        if (target.sort == Target::Sort::Global && global != script.globals.end() && !global_)
            global_ = script.slots[global - script.globals.begin()];
        if (target.sort != Target::Sort::Local || script.digest != target.digest) continue;
        for (u32 i = script.firstFunction; i <= script.lastFunction; ++i) {
            const std::vector<luawe::Variable>& locals = program.functions[i].locals;
            const auto local = std::ranges::find(locals, target.declaredAt, &luawe::Variable::declaredAt);
            if (local == locals.end()) continue;
            slot_ = local->slot;
            from_ = program.functions[i].entry + local->from;
            to_ = program.functions[i].entry + local->to;
        }
    }
}

void Watch::begin(const Timeline::Segment& segment, Tick& tick) {
    findVariable(tick.vm.program);
    holder_ = identity_ ? Value() : target.holder;
    coming_ = identity_ ? identity_->lifeIn(segment) : std::nullopt;
    if (coming_ && coming_->from == Moment{segment->tick(), 0}) holder_ = std::exchange(coming_, {})->object;
    last_.reset();
    if (target.sort == Target::Sort::Local) return;
    last_ = read(tick);
    lastSummary_ = last_->summary(tick);
}

Reading Watch::read(Tick& tick) const {
    return global_ ? Reading::of(tick, tick.memory.globals[*global_]) : readThrough(tick, holder_, target.keys);
}

std::optional<std::string> Watch::compare(Tick& tick, Reading reading) {
    if (reading == last_) return std::nullopt;
    const std::string before = std::exchange(lastSummary_, reading.summary(tick));
    last_ = std::move(reading);
    return fmt::format("{} from {} to {}", target.name, before, lastSummary_);
}

std::optional<std::string> Watch::reach(Tick& tick, Moment now, bool mayHaveChanged) {
    const bool comes = coming_ && now >= coming_->from;
    if (comes) holder_ = std::exchange(coming_, {})->object;
    if (!mayHaveChanged && !comes) return std::nullopt;
    // A restart boots again.
    if (identity_ && holder_.isNil() && !coming_) holder_ = identity_->originIn(tick.world);
    return compare(tick, read(tick));
}

std::optional<std::string> Watch::reachInFrame(Tick& tick, u32 pc) {
    if (pc < from_ || pc >= to_) {
        last_.reset();
        return std::nullopt;
    }
    Reading reading = Reading::of(tick, tick.vm.running(1)[0].registers[slot_]);
    if (last_) return compare(tick, std::move(reading));
    lastSummary_ = reading.summary(tick);
    last_ = std::move(reading);
    if (pc != from_) return std::nullopt;
    return fmt::format("{} to {}, its first value", target.name, lastSummary_);
}

std::optional<std::string> Watch::replaced(Tick& tick, Moment now) {
    findVariable(tick.vm.program);
    if (target.sort == Target::Sort::Local) {
        last_.reset();
        return std::nullopt;
    }
    if (identity_) holder_ = identity_->originIn(tick.world);
    // Strings and tables have other places now, so only what they read as can be compared.
    const std::string before = lastSummary_;
    const std::optional<std::string> change = reach(tick, now, true);
    return lastSummary_ == before ? std::nullopt : change;
}

void Watch::sweeps(Tick& tick) {
    if (!identity_ || holder_.isNil() || !isAboutToBeFreed(tick, holder_)) return;
    holder_ = {};
    last_ = Reading();
    lastSummary_ = "nil";
}

} // namespace clew::debug
