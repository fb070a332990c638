#include "debug/looking/snapshot.h"

namespace clew::debug {

void Snapshot::take(Tick& tick) {
    world = tick.world;
    requests = {};
    printed = tick.requests.printed.size();
    frames_.clear();
    values_.clear();
    for (const Frame& frame : runningFrames(tick)) {
        frames_.push_back({frame, values_.size() + 1});
        values_.insert(values_.end(), frame.registers - 1, frame.registers + frame.count);
    }
    for (const Value value : values_) keep(value);
}

Frames Snapshot::running() {
    Frames frames;
    for (const Held& held : frames_) frames.emplace_back(held.frame).registers = values_.data() + held.first;
    return frames;
}

Outcome Snapshot::evaluate(const Line& line, const Context& context, const std::shared_ptr<luawe::Program>& program) {
    const LinkedLine linked(line, context, world, *program);
    world.play.program = program;
    const Outcome outcome = within([&](Tick& tick) { return linked.run(tick, running()); });
    for (const Value value : outcome.values) keep(value);
    return outcome;
}

} // namespace clew::debug
