#include "luawe/vm/frames.h"

namespace clew::luawe {
namespace {

bool isStop(const Program& program, u32 pc, const Stop& stop) {
    const Op op = program.code[pc].op;
    return program.sites[pc].node == stop.node && canStopIn(op) && (op == Op::Call) == stop.isCall;
}

} // namespace

u32 registersAt(const Program& program, u32 pc) {
    return program.code[pc].op == Op::Call ? program.code[pc].a : program.functionAt(pc)->registers;
}

std::vector<StoppedFrame> framesOf(const Memory& memory, const Program& program, Value thread) {
    const auto& stopped = memory.object<Thread>(thread);
    if (stopped.status != Thread::Status::Yielded && stopped.status != Thread::Status::Waiting) return {};
    const Value* slots = memory.heap.at<Value>(stopped.block);
    std::vector<StoppedFrame> frames;
    for (const SavedFrame saved :
        std::span(reinterpret_cast<const SavedFrame*>(slots + stopped.slots), stopped.frames).subspan(1)) {
        StoppedFrame& frame = frames.emplace_back(StoppedFrame{.pc = saved.pc - 1});
        const Value* registers = slots + saved.base - 1;
        const FunctionCode* function = program.functionAt(frame.pc);
        if (!function) {
            if (calleeOf(stubAt(frame.pc)) == 1) frame.function = registers[0];
            continue;
        }
        frame.function = registers[-1];
        if (function->vararg) frame.extras.assign(registers - 2 - registers[-2].payload(), registers - 2);
        frame.registers.assign(registers, registers + registersAt(program, frame.pc));
    }
    return frames;
}

std::vector<LiveFrame> liveFramesOf(const Memory& memory, const Program& program, Value thread) {
    const auto& stopped = memory.object<Thread>(thread);
    if (stopped.status != Thread::Status::Yielded && stopped.status != Thread::Status::Waiting) return {};
    Value* slots = memory.heap.at<Value>(stopped.block);
    const auto* saved = reinterpret_cast<const SavedFrame*>(slots + stopped.slots);
    std::vector<LiveFrame> frames;
    for (u32 depth = stopped.frames; depth-- > 1;) {
        const u32 pc = saved[depth].pc - 1;
        if (pc >= stubsEnd)
            frames.push_back({pc, slots + saved[depth].base - 1, registersAt(program, pc), thread, depth});
    }
    return frames;
}

void setFrames(Memory& memory, const Program& program, Value thread, std::span<const StoppedFrame> frames) {
    std::vector<Value> stack(1); // From the first register of the thread's stub.
    std::vector<SavedFrame> saved{{2 * static_cast<u32>(Stub::Task) + 1, 0}};
    for (const StoppedFrame& frame : frames) {
        const FunctionCode* function = program.functionAt(frame.pc);
        if (!function) {
            const auto stub = stubAt(frame.pc);
            if (stub != Stub::Wrap && stub != Stub::Operator) stack.emplace_back(); // Where the native was.
            saved.push_back({frame.pc + 1, static_cast<u32>(stack.size())});
            if (calleeOf(stub) == 1) stack.push_back(frame.function);
            continue;
        }
        stack.push_back(frame.function);
        if (function->vararg) {
            stack.resize(stack.size() + function->parameters);
            stack.insert(stack.end(), frame.extras.begin(), frame.extras.end());
            stack.insert(stack.end(), {Value(Tag::Marker, static_cast<u32>(frame.extras.size())), frame.function});
        }
        saved.push_back({frame.pc + 1, static_cast<u32>(stack.size())});
        stack.insert(stack.end(), frame.registers.begin(), frame.registers.end());
    }

    memory.resizeThread(thread, static_cast<u32>(stack.size() - 1), static_cast<u32>(saved.size()));
    for (const Value value : stack) memory.barrier(value);
    Value* end = std::copy(stack.begin() + 1, stack.end(), memory.heap.at<Value>(memory.object<Thread>(thread).block));
    std::ranges::copy(saved, reinterpret_cast<SavedFrame*>(end));
}

std::vector<const Variable*> localsAt(const Program& program, u32 pc) {
    const FunctionCode& function = *program.functionAt(pc);
    const u32 position = pc - function.entry;
    const u32 count = registersAt(program, pc);
    std::vector<const Variable*> locals;
    for (const Variable& local : function.locals) {
        if (local.from > position) break;
        if (!local.isConstant && position < local.to && local.slot < count) locals.push_back(&local);
    }
    return locals;
}

std::vector<Register> registersNamedAt(const Program& program, u32 pc) {
    const FunctionCode& function = *program.functionAt(pc);
    const Registers live = program.liveWhileStopped(pc);
    std::vector<Register> registers;
    Registers unnamed = live;
    for (const Variable* local : localsAt(program, pc)) {
        registers.push_back({local->slot, Holding::local(local->declaredAt), live[local->slot], local});
        unnamed.reset(local->slot);
    }
    auto temporary = std::ranges::upper_bound(function.temporaries, pc - function.entry, {}, &Temporary::from);
    while (unnamed.any() && temporary != function.temporaries.begin()) {
        --temporary;
        if (unnamed[temporary->slot])
            registers.push_back({temporary->slot, temporary->holding, true, nullptr, temporary->constant});
        unnamed.reset(temporary->slot);
    }
    CLEW_ASSERT(unnamed.none(), "a live register has no name");
    std::ranges::sort(registers, {}, &Register::slot);
    return registers;
}

Stop stopAt(const Program& program, u32 pc) {
    Stop stop{program.sites[pc].node, program.code[pc].op == Op::Call};
    const u32 entry = program.functionAt(pc)->entry;
    // A node's instructions lie together, with only those of the nodes inside it among them.
    for (u32 earlier = pc; earlier-- > entry && program.sites[earlier].node.end > stop.node.begin;)
        stop.turn += isStop(program, earlier, stop) ? 1 : 0;
    return stop;
}

std::optional<u32> findStop(const Program& program, const FunctionCode& function, const Stop& stop) {
    u32 turn = 0;
    for (u32 pc = function.entry; pc < function.end; ++pc) {
        if (isStop(program, pc, stop) && turn++ == stop.turn) return pc;
    }
    return std::nullopt;
}

std::vector<Loop> loopsOf(const Program& program, const FunctionCode& function) {
    std::vector<Loop> loops;
    for (u32 pc = function.entry; pc < function.end; ++pc) {
        const Instruction& in = program.code[pc];
        if ((operandsOf(in.op) & JumpsD) && in.d < 0) loops.push_back({pc + 1 + in.d, pc});
    }
    return loops;
}

Value emptyClosure(Memory& memory, const FunctionCode& function, size_t room) {
    const size_t count = function.captures.size();
    const Value made(Tag::Closure, memory.heap.allocate(sizeof(Closure) + std::max(count, room) * sizeof(Value)));
    auto& closure = memory.object<Closure>(made);
    closure = {function.entry, function.parameters, function.registers, static_cast<u8>(count)};
    std::fill_n(closure.upvalues(), count, Value());
    return made;
}

} // namespace clew::luawe
