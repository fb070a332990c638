// Going into compiled code, and coming back.

#include "luawe/jit/tier.h"
#include "luawe/vm/stack.h"

namespace clew::luawe {
namespace {

/// Compiled code wants this much of the stack to be ready past its frame, for the calls that it has inlined.
constexpr ptrdiff_t inliningReach = 512;

/// Reads an exit's items, in order.
class ExitReader {
public:
    ExitReader(const jit::Exit& exit, const u64* cells) : next_(exit.parts.data()), cells_(cells) {}

    Value valueOf(const jit::Exit::Item& item, Memory& memory) {
        switch (item.kind) {
        case jit::Kind::Any: return Ref{part()};
        case jit::Kind::Number: return Value::number(std::bit_cast<double>(part()));
        case jit::Kind::Whole: return Value::realNumber(static_cast<i32>(part()));
        case jit::Kind::Tagged: return Value(item.tag, static_cast<u32>(part()));
        case jit::Kind::Vector: break;
        }
        return memory.vector({floatPart(), floatPart(), floatPart()});
    }

private:
    u64 part() {
        const jit::Exit::Part& own = *next_++;
        return own.cell < 0 ? own.bits : cells_[own.cell];
    }
    float floatPart() { return std::bit_cast<float>(static_cast<u32>(part())); }

    const jit::Exit::Part* next_;
    const u64* cells_;
};

} // namespace

void Vm::keepToInterpreter() {
    if (!tier_) return;
    tier_->rest(workDone());
    program.tiers.giveBack(std::move(tier_));
}

void Vm::keepToInterpreterAt(std::span<const u32> pcs) {
    if (!tier_ || std::ranges::equal(tier_->avoided, pcs)) return;
    tier_ = std::make_unique<jit::Tier>(program, program.tiers.compiling);
    tier_->avoided.assign(pcs.begin(), pcs.end());
}

/// A shortcut for C++'s calls of a compiled function, and its resuming of a task, which need no interpreter at all.
bool Vm::finishesCompiled(const Frame* floor) {
    passStubCall();
    if (++tier_->heat()[program.positionOf(pc_)] > tier_->warm) runCompiled();
    if (frame_ != floor || pc_->op != Op::Finish) return false;
    return finish(static_cast<Stub>(pc_++->a));
}

/// From an entry that is warm.
void Vm::runCompiled() {
    for (;;) {
        const u32 pc = program.positionOf(pc_);
        void* code = tier_->codeAt(pc);
        if (code)
            tier_->heat()[pc] = tier_->warm;
        else if (code = tier_->arrive(pc, host, workDone()); !code)
            return;
        if (base_ + inliningReach > limit_ && base_ < stack_->slots + Stack::slotCount / 2)
            growStack(base_ + inliningReach);
        copyToMachine();
        jit::Exit* exit = jit::Executable::run(*this, code);
        if (thrown_) [[unlikely]]
            std::rethrow_exception(std::exchange(thrown_, nullptr));
        if (exit) return takeExit(*exit);
        while (pc_->op == Op::Finish && stubAt(program.positionOf(pc_)) > Stub::Task)
            finish(static_cast<Stub>(pc_++->a));
        if (++tier_->heat()[program.positionOf(pc_)] <= tier_->warm) return;
    }
}

void Vm::takeExit(jit::Exit& exit) {
    Value* const first = base_;
    for (const jit::Exit::Caller caller : exit.callers) *frame_++ = {&program.code[caller.pc], first + caller.base};
    base_ = first + exit.base;
    work_ -= exit.owed;
    // If a vector finds no room, the error is this instruction's.
    pc_ = &program.code[exit.pc] + 1;
    ExitReader reader(exit, cells_);
    for (const jit::Exit::Item& item : exit.items) first[item.slot] = reader.valueOf(item, memory);
    if (exit.top >= 0) top_ = first + exit.top;

    if (memory.heap.newBytes() > memory.nextCollection) {
        const bool needsTop = jit::takesOpenList(pc_[-1]) || pc_[-1].op == Op::EnterVararg;
        Value* const top = needsTop ? top_ : base_;
        top_ = std::max(top, base_ + memory.object<Closure>(base_[-1]).registers);
        collectSome();
        if (needsTop) top_ = top;
    } else {
        tier_->noteExit(exit, workDone());
    }
    --pc_;
}

} // namespace clew::luawe
