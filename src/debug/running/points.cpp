#include "debug/running/points.h"

namespace clew::debug {

Requests Points::run(World& world, const Input& input) {
    now = {world.run.tick, 0};
    tries_ = world.run.tries;
    loads_ = std::ranges::count(input, InputEvent::Kind::Load, &InputEvent::kind) > 0;
    Requests requests = step(world, input, *this);
    if (world.run.tries != tries_) {
        Requests ignored;
        Tick tick(world, ignored);
        replaced(tick);
    }
    return requests;
}

void Points::attach(luawe::Vm& vm) {
    vm.keepToInterpreter();
    foundWithin_.reset();
    Tick& tick = tickOf(vm);
    const bool isAnotherTry = std::exchange(tries_, tick.run.tries) != tick.run.tries;
    if (std::exchange(loads_, false) || isAnotherTry) replaced(tick);
}

void Points::pass(luawe::Vm& vm, const Point& point) {
    reach(tickOf(vm), point);
    ++now.point;
    if (point.sort != Point::Sort::Instruction) foundWithin_.reset();
}

void Points::before(luawe::Vm& vm, u32 pc) {
    if (pc < luawe::stubsEnd) foundWithin_.reset();
    pass(vm, {pc < luawe::stubsEnd ? Point::Sort::Stub : Point::Sort::Instruction, pc});
}

void Points::fails(luawe::Vm& vm, const Diagnostic& failure) { pass(vm, {Point::Sort::Failure, 0, &failure}); }

void Points::enters(luawe::Vm& vm, u8 begun) {
    phase = static_cast<Phase>(begun);
    pass(vm, {Point::Sort::Phase});
}

FrameId Points::frameIn(Tick& tick) {
    if (std::exchange(foundWithin_, tick.task) != tick.task) {
        const auto [thread, begins] = tick.vm.runningTask();
        task_ = taskRunning(tick, thread);
        taskBegins_ = begins;
    }
    return {task_, static_cast<u32>(tick.vm.mark().frames - taskBegins_)};
}

Id<Task> taskRunning(const Tick& tick, Value thread) {
    const Pool<Task>& pool = tick.play.tasks.pool;
    if (thread.isNil()) return {};
    if (const Task* current = pool.find(tick.task); current && current->thread == thread) return tick.task;
    Id<Task> found;
    pool.forEach([&](Id<Task> id, const Task& task) { found = task.thread == thread ? id : found; });
    return found;
}

void stepExactly(World& world, const Input& input) {
    class Interpreting final : public luawe::Probe {
        void attach(luawe::Vm& vm) override {
            vm.keepToInterpreter();
            vm.probe = nullptr;
        }
        void before(luawe::Vm& /*vm*/, u32 /*pc*/) override {}
    } probe;
    step(world, input, probe);
}

std::string_view nameOf(Phase phase) {
    constexpr std::array names = {"the input or a kit", "an input event", "a tween or another step", "a task's waking",
        "a kit's movement", "velocity", "a character body's movement", "a touch", "a kit or the camera",
        "a restore or a restart"};
    return names[static_cast<size_t>(phase)];
}

} // namespace clew::debug
