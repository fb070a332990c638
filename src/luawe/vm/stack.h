#pragma once

// For the Vm's own files only.

#include "luawe/jit/tier.h"
#include "luawe/vm/call.h"
#include "luawe/vm/trace.h"

#include <cstdlib>

namespace clew::luawe {

/// Past a frame's base, the stack is always cleared this far: all its registers, and a few results.
constexpr ptrdiff_t frameReach = 256 + 32;
/// Lets an error handler run after the stack has overflowed.
constexpr u32 spareFrames = 64;

/// Never moves, so the interpreter and natives can hold pointers into it. Its pages cost nothing until used.
struct Vm::Stack {
    static constexpr size_t slotCount = size_t{callDepthLimit + spareFrames} * 256;

    Value* slots = static_cast<Value*>(std::malloc((slotCount + frameReach) * sizeof(Value)));
    Frame* frames = static_cast<Frame*>(std::malloc((callDepthLimit + 2 * spareFrames) * sizeof(Frame)));

    Stack() = default;
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;
    ~Stack() {
        std::free(slots);
        std::free(frames);
    }
};

/// Brackets a run of the interpreter that C++ starts. An error leaves the frames as they are, for whoever
/// catches it to read and unwind.
class Vm::Nested {
public:
    explicit Nested(Vm& vm) : vm_(vm), outer_(vm.trace ? vm.trace->running.load(std::memory_order_relaxed) : 0) {
        if (vm.nesting_ == nestedCallLimit) {
            vm.hasOverflowed_ = true;
            raise("stack overflow: more than {} calls are nested inside the engine's own", nestedCallLimit);
        }
        ++vm.nesting_;
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() {
        --vm_.nesting_;
        if (vm_.trace) vm_.trace->running.store(outer_, std::memory_order_relaxed);
    }

private:
    Vm& vm_;
    u32 outer_;
};

inline bool Vm::isWatched() const { return observer_ || (tier_ && tier_->watching > 0); }

inline void Vm::pushFrame() {
    if (frame_ >= frameLimit_) overflow();
    *frame_++ = {pc_, base_};
}

inline void Vm::popFrame() {
    --frame_;
    pc_ = frame_->pc;
    base_ = frame_->base;
}

/// Gives results to the Call instruction that the running frame is in.
[[gnu::always_inline]] inline void Vm::deliver(const Value* values, ptrdiff_t count) {
    Value* to = base_ + pc_[-1].a;
    const ptrdiff_t wanted = pc_[-1].c == 0 ? count : pc_[-1].c - 1;
    top_ = to + wanted;
    if (wanted == 1 && count > 0) [[likely]] {
        *to = *values;
        return;
    }
    for (ptrdiff_t i = 0; i < wanted; ++i) to[i] = i < count ? values[i] : Value();
}

[[gnu::always_inline]] inline void Vm::callNative(Value* function, const Native& native) {
    Call call(*this, function + 1, native);
    const int count = watching >= native.watchedFrom ? callWatched(call) : native.body(call);
    collectIfDue();
    if (count != Call::transferred) deliver(top_ - count, count);
}

constexpr unsigned bitOf(Stub stub) { return 1U << static_cast<unsigned>(stub); }
constexpr unsigned threadStubs = bitOf(Stub::Task) | bitOf(Stub::Resume) | bitOf(Stub::Wrap);

} // namespace clew::luawe
