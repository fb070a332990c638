#include "luawe/code/liveness.h"

namespace clew::luawe {
namespace {

/// The registers from `first` up to, but not including, `end`.
Registers run(size_t first, size_t end) {
    return end <= first ? Registers() : ~Registers() >> (256 - (end - first)) << first;
}

/// The end of a list of values at `first`. An open one runs up to what the previous instruction left.
size_t endOfList(const Instruction* in, size_t first, u8 count) { return count == 0 ? in[-1].a : first + count - 1; }

Registers liveAfter(const Instruction* in, const Registers* live) {
    switch (in->op) {
    case Op::Return:
    case Op::ReturnOne: return {};
    case Op::Jump:
    case Op::Loop: return live[1 + in->d];
    case Op::EachLoop: return live[1] | live[3] | live[1 + in->d];
    default:
        if (in->op >= Op::TestIs && in->op <= Op::TestGe) return live[1] | live[2];
        return operandsOf(in->op) & JumpsD ? live[1] | live[1 + in->d] : live[1];
    }
}

Registers liveBefore(const Instruction* in, Registers live, std::span<const FunctionCode> functions) {
    const unsigned operands = operandsOf(in->op);
    const size_t a = in->a;
    if (operands & SetsA) live.reset(a);
    switch (in->op) {
    case Op::Method: live.reset(a + 1); break;
    case Op::SetList: live |= run(in->b, endOfList(in, in->b, in->c)); break;
    case Op::Closure:
        for (const Capture capture : functions[in->d].captures) {
            if (capture.fromRegister && capture.index != a) live.set(capture.index);
        }
        break;
    case Op::Concat:
    case Op::Interpolate: live |= run(in->b, in->c + 1); break;
    case Op::ForPrepare:
    case Op::ForLoop:
    case Op::EachPrepare: live |= run(a, a + 3); break;
    case Op::EachLoop: live = (live & run(0, a)) | run(a, a + 3); break;
    case Op::EachTest: live.reset(a + 2).set(a + 3); break;
    case Op::Call: live = (live & run(0, a)) | run(a, endOfList(in, a + 1, in->b)); break;
    case Op::Return: live |= run(a, endOfList(in, a, in->b)); break;
    case Op::Vararg: live &= ~run(a, in->b == 0 ? 256 : a + in->b - 1); break;
    default: break;
    }
    if (operands & ReadsA) live.set(a);
    if (operands & ReadsB) live.set(in->b);
    if (operands & ReadsC) live.set(in->c);
    return live;
}

} // namespace

Registers registersReadBy(const Instruction* in, std::span<const FunctionCode> functions) {
    return liveBefore(in, {}, functions);
}

void findLiveRegisters(
    std::span<const Instruction> code, std::span<const FunctionCode> functions, std::vector<Registers>& live) {
    const size_t known = live.size();
    live.resize(code.size());
    for (const FunctionCode& function : functions) {
        for (bool grew = function.entry >= known; grew;) {
            grew = false;
            for (u32 pc = function.end; pc-- > function.entry;) {
                const Registers before = liveBefore(&code[pc], liveAfter(&code[pc], &live[pc]), functions);
                grew |= before != live[pc];
                live[pc] = before;
            }
        }
    }
}

} // namespace clew::luawe
