#include "luawe/vm/stack.h"

#include "luawe/jit/tier.h"
#include "luawe/vm/observer.h"

#include <algorithm>
#include <limits>

namespace clew::luawe {

std::vector<std::unique_ptr<Vm::Stack>>& Vm::spareStacks() {
    thread_local std::vector<std::unique_ptr<Stack>> stacks;
    return stacks;
}

Vm::Vm(Memory& memoryToUse, const Program& programToRun, Host& hostToAsk, std::optional<i64> work)
    : memory(memoryToUse), program(programToRun), host(hostToAsk), tier_(program.tiers.borrow(program)),
      workLimit_(work.value_or(std::numeric_limits<i64>::max())) {
    work_ = workLimit_;
    if (spareStacks().empty()) spareStacks().push_back(std::make_unique<Stack>());
    stack_ = std::move(spareStacks().back());
    spareStacks().pop_back();
    base_ = top_ = limit_ = stack_->slots;
    std::fill_n(limit_, frameReach, Value());
    frame_ = stack_->frames;
    frameLimit_ = frame_ + callDepthLimit + 2; // A task's stub and its caller do not count.
}

Vm::~Vm() {
    keepToInterpreter();
    if (observer_) memory.observer = nullptr;
    memory.heap.releaseOldBlocks();
    spareStacks().push_back(std::move(stack_));
}

/// The collector reads every slot below top_, written or not, so the stack is cleared ahead of its use.
void Vm::growStack(Value* upTo) {
    const ptrdiff_t wanted = upTo - stack_->slots + 256;
    if (wanted > static_cast<ptrdiff_t>(Stack::slotCount)) raise("stack overflow: there are too many values at once");
    std::fill(limit_ + frameReach, stack_->slots + wanted + frameReach, Value());
    limit_ = stack_->slots + wanted;
}

void Vm::overflow() { raise("stack overflow: calls are nested more than {} deep", callDepthLimit); }

void Vm::outOfWork() const {
    throw Exhausted(fmt::format("scripts took more than {} steps in one tick; does a loop need a wait()?", workLimit_));
}

/// Calls anything but a closure. The arguments end at top_.
void Vm::callValue(Value* function) {
    const auto callAsNative = [&] {
        callNative(function,
            program.natives[function->is(Tag::Native) ? function->payload() : memory.object<Bound>(*function).native]);
    };
    if (function->is(Tag::Native) || function->is(Tag::Bound)) return callAsNative();
    const Value handler = memory.metamethod(*function, Meta::Call);
    if (!handler.isFunction()) raise("attempt to call a {} value", fullTypeName(*function));
    reserve(top_ + 1);
    std::copy_backward(function, top_, top_ + 1);
    ++top_;
    *function = handler;
    if (!handler.is(Tag::Closure)) return callAsNative();

    const Closure& closure = memory.object<Closure>(handler);
    std::fill(top_, std::max(top_, function + 1 + closure.parameters), Value());
    pushFrame();
    base_ = function + 1;
    pc_ = &program.code[closure.entry];
}

int Vm::callWatched(Call& call) {
    host.beforeNative();
    const int count = observer_ ? observer_->call(call) : call.native.body(call);
    host.afterNative();
    return count;
}

void Vm::observe(Observer& given) {
    memory.observer = observer_ = &given;
    watching = Watching::All;
    keepToInterpreter();
}

/// Shows the running instruction to whoever is watching. Gives the next, if an observer has done this one's work.
const Instruction* Vm::observed() {
    const Instruction* pc = pc_ - 1;
    if (probe) {
        Value* const top = top_;
        const u32 position = program.positionOf(pc);
        if (position >= stubsEnd) top_ = std::max(top, base_ + memory.object<Closure>(base_[-1]).registers);
        probe->before(*this, position);
        top_ = top;
    }
    if (!observer_) {
        if (tier_ && tier_->watching > 0) tier_->watch(memory, host, pc, base_, top_);
        return nullptr;
    }
    if (program.positionOf(pc) < stubsEnd) {
        const auto stub = static_cast<Stub>(pc->a);
        if (pc->op == Op::Finish && (stub == Stub::Host || stub == Stub::Operator)) observer_->returns({base_, top_});
        return nullptr;
    }
    Value* const top = top_;
    top_ = std::max(top, base_ + memory.object<Closure>(base_[-1]).registers);
    const Instruction* next = observer_->before(pc, base_, top);
    top_ = top;
    return next;
}

/// Ends a stub whose function has returned. True when the interpreter must return to C++.
bool Vm::finish(Stub stub) {
    Value* base = base_;
    Value* results = base + calleeOf(stub);
    if (bitOf(stub) & threadStubs) {
        auto& thread = memory.object<Thread>(base[0]);
        if (thread.status == Thread::Status::Active) thread.status = Thread::Status::Dead;
    }
    popFrame();
    if (stub == Stub::Host || stub == Stub::Task) return true;
    if (stub == Stub::Operator) {
        finishOperator(results[0]);
        return false;
    }
    if (stub != Stub::Wrap) *--results = Value(Tag::True);
    deliver(results, top_ - results);
    return false;
}

Value Vm::call(Value function, std::span<const Value> arguments) {
    const Nested nested(*this);
    Value* base = top_;
    reserve(base + arguments.size() + 1);
    *top_++ = function;
    for (const Value argument : arguments) *top_++ = argument;
    enter(Stub::Host, base);
    execute(frame_);
    const Value result = top_ > base ? base[0] : Value();
    top_ = base;
    return result;
}

} // namespace clew::luawe
