// Coroutines and tasks. A thread runs on top of whoever resumed it; stopping copies its part of the stack
// into the heap, and resuming copies it back. No C++ frame is ever part of a stopped thread.

#include "luawe/update/mover.h"
#include "luawe/vm/stack.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace clew::luawe {

/// The thread is in base[0], and the values to give it follow up to top_.
void Vm::startThread(Stub stub, Value* base) {
    auto& thread = memory.object<Thread>(base[0]);
    const auto* slots = memory.heap.at<Value>(thread.block);
    const ptrdiff_t count = top_ - base - 1;
    Value* values = base + 1 + thread.slots;
    if (frameLimit_ - frame_ < static_cast<ptrdiff_t>(thread.frames)) overflow();
    reserve(values + count);
    work_ -= thread.frames;
    for (ptrdiff_t i = count; i > 0; --i) values[i - 1] = base[i];
    for (u32 i = 0; i < thread.slots; ++i) base[1 + i] = slots[i];
    top_ = values + count;

    enter(stub, base);
    if (thread.status != Thread::Status::Fresh) {
        ++pc_;
        // The first saved frame is the stub that it last ran under, and this one takes its place.
        for (const SavedFrame saved :
            std::span(reinterpret_cast<const SavedFrame*>(slots + thread.slots), thread.frames).subspan(1)) {
            *frame_++ = {pc_, base_};
            pc_ = &program.code[saved.pc];
            base_ = base + saved.base;
        }
        deliver(values, count);
    }
    thread.status = Thread::Status::Active;
    thread.slots = thread.frames = 0;
}

/// Saves the frames from `stub` up and the values before `end`, and makes the stub the running frame.
void Vm::stopThread(Frame* stub, Value* end, Thread::Status status) {
    const Value owner = stub->base[0];
    const std::span<const Value> slots(stub->base + 1, end);
    const std::span<const Frame> frames(stub, frame_ + 1);
    memory.resizeThread(owner, static_cast<u32>(slots.size()), static_cast<u32>(frames.size()));

    auto& thread = memory.object<Thread>(owner);
    thread.status = status;
    auto* kept = memory.heap.at<Value>(thread.block);
    for (const Value value : slots) *kept++ = value;
    auto* saved = reinterpret_cast<SavedFrame*>(kept);
    for (const Frame& frame : frames)
        *saved++ = {program.positionOf(frame.pc), static_cast<u32>(frame.base - stub->base)};
    if (memory.marking) std::ranges::for_each(slots, [this](Value value) { memory.shade(value); });
    frame_ = stub + 1;
    popFrame();
}

std::optional<Diagnostic> Vm::resume(Value thread, std::span<const Value> values) {
    const Thread::Status status = memory.object<Thread>(thread).status;
    if (status > Thread::Status::Waiting) return std::nullopt;
    // A recursion that branches would otherwise go down to the limit again from each of its levels.
    constexpr int usualNesting = 3;
    isRunaway_ &= nesting_ > usualNesting;
    if (isRunaway_) {
        abandon(thread);
        return std::nullopt;
    }
    const Nested nested(*this);
    if (program.succession) moveFrames(*this, thread);
    Value* base = top_;
    reserve(base + values.size() + 1);
    *top_++ = thread;
    for (const Value value : values) *top_++ = value;
    const Frame* floor = frame_ + 1;
    startThread(Stub::Task, base);
    execute(floor);
    top_ = base;
    isRunaway_ |= std::exchange(hasOverflowed_, false) && failure_;
    return std::exchange(failure_, std::nullopt);
}

void Vm::abandon(Value thread) {
    auto& stopped = memory.object<Thread>(thread);
    if (stopped.status != Thread::Status::Fresh && stopped.status != Thread::Status::Waiting) return;
    const auto* slots = memory.heap.at<Value>(stopped.block);
    for (const SavedFrame saved :
        std::span(reinterpret_cast<const SavedFrame*>(slots + stopped.slots), stopped.frames)) {
        const std::optional<Stub> stub = stubOf({&program.code[saved.pc], nullptr});
        if (saved.base > 0 && (stub == Stub::Resume || stub == Stub::Wrap))
            memory.object<Thread>(slots[saved.base - 1]).status = Thread::Status::Dead;
    }
    stopped.status = Thread::Status::Dead;
    stopped.slots = stopped.frames = 0;
}

void Vm::meetBreak() {
    if (host.atBreak(program.positionOf(pc_ - 1))) {
        --pc_;
        return;
    }
    Frame* stub = innermost(bitOf(Stub::Task));
    top_ = stub->base + 1;
    stopThread(stub, top_, Thread::Status::Waiting);
}

/// Puts the running frame, which has ended a round of a retired loop, at the end of a round of the new one.
void Vm::rejoin() {
    if (program.staysInOldCode) return;
    const StoppedFrame frame{program.positionOf(pc_ - 1), base_[-1], {}, {base_, top_}};
    const std::optional<StoppedFrame> moved = Mover(*this).movedFrame(frame);
    if (!moved) return;
    reserve(base_ + moved->registers.size());
    base_[-1] = moved->function;
    top_ = std::ranges::copy(moved->registers, base_).out;
    pc_ = &program.code[moved->pc];
}

bool Vm::canWait() const {
    const Frame* stub = innermost(bitOf(Stub::Task) | bitOf(Stub::Host));
    return stub && stubOf(*stub) == Stub::Task;
}

void Vm::checkCanWait() const {
    if (!canWait())
        raise("this code cannot wait: its caller, such as require, table.sort or a condition, needs an answer at once");
}

bool Vm::canYield() const {
    const Frame* stub = innermost(threadStubs | bitOf(Stub::Host));
    return stub && stubOf(*stub) != Stub::Host && (stubOf(*stub) != Stub::Task || host.letsTaskYield());
}

Value Vm::runningThread() const {
    const Frame* stub = innermost(threadStubs);
    return stub ? stub->base[0] : Value();
}

[[gnu::flatten]] int Call::wait() {
    vm.checkCanWait();
    vm.stopThread(vm.innermost(bitOf(Stub::Task)), arguments_ - 1, Thread::Status::Waiting);
    return transferred;
}

[[gnu::flatten]] int Call::yield() {
    Vm::Frame* frame = vm.innermost(threadStubs | bitOf(Stub::Host));
    const std::optional<Stub> stub = vm.stubOf(*frame);
    if (stub == Stub::Host) raise("attempt to yield across a call from the engine");
    if (stub == Stub::Task && !vm.host.letsTaskYield())
        raise("attempt to yield outside a coroutine; a task pauses with wait()");
    vm.stopThread(frame, arguments_ - 1, Thread::Status::Yielded);
    if (stub == Stub::Task) return transferred;
    vm.popFrame();
    Value* results = arguments_;
    if (stub == Stub::Resume) *--results = Value(Tag::True);
    vm.deliver(results, arguments_ + count - results);
    return transferred;
}

[[gnu::flatten]] int Call::resume(Stub stub, Value thread, int first) {
    if (vm.program.succession) moveFrames(vm, thread);
    Value* base = arguments_ + first - 1;
    base[0] = thread;
    vm.startThread(stub, base);
    return transferred;
}

int Call::protect(Stub stub) {
    if (stub == Stub::Handle) std::swap(arguments_[0], arguments_[1]);
    vm.enter(stub, arguments_);
    return transferred;
}

} // namespace clew::luawe
