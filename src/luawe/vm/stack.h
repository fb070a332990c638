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

inline bool Vm::isWatched() const { return observer_ || probe || (tier_ && tier_->watching > 0); }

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

/// If the next instruction is a stub's Call of a closure, does it as the interpreter would.
inline void Vm::passStubCall() {
    const Instruction* const code = program.code.data();
    if (pc_ >= code + stubsEnd || pc_->op != Op::Call) return;
    Value* const function = base_ + pc_->a;
    if (!function->is(Tag::Closure) || work_ <= 0 || frame_ >= frameLimit_ || function >= limit_) return;
    const Closure& closure = memory.object<Closure>(*function);
    --work_;
    *frame_++ = {pc_ + 1, base_};
    base_ = function + 1;
    for (Value* missing = top_; missing < base_ + closure.parameters; ++missing) *missing = {};
    pc_ = code + closure.entry;
}

constexpr unsigned bitOf(Stub stub) { return 1U << static_cast<unsigned>(stub); }
constexpr unsigned threadStubs = bitOf(Stub::Task) | bitOf(Stub::Resume) | bitOf(Stub::Wrap);

/// Starts a stub's frame, whose function and arguments already lie from `base` to top_.
inline void Vm::enter(Stub stub, Value* base) {
    reserve(top_);
    pushFrame();
    base_ = base;
    pc_ = &program.code[2 * static_cast<size_t>(stub)];
}

inline std::optional<Stub> Vm::stubOf(const Frame& frame) const {
    if (!frame.pc || program.positionOf(frame.pc) >= stubsEnd) return std::nullopt;
    return static_cast<Stub>(program.positionOf(frame.pc) / 2);
}

/// The innermost frame that is one of `stubs`, or null. The running frame counts: it is written just past
/// the others for the purpose.
inline Vm::Frame* Vm::innermost(unsigned stubs) const {
    *frame_ = {pc_, base_};
    const Instruction* const code = program.code.data();
    for (Frame* frame = frame_; frame > stack_->frames; --frame) {
        if (frame->pc < code + stubsEnd && (bitOf(stubAt(static_cast<u32>(frame->pc - code))) & stubs)) return frame;
    }
    return nullptr;
}

} // namespace clew::luawe
