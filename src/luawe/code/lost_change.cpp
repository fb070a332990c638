#include "luawe/code/lost_change.h"

namespace clew::luawe {
namespace {

constexpr u32 lookLimit = 100;

/// Whether a Call is of a builtin that changes its first argument.
bool callsMutator(const Program& program, u32 call) {
    const Instruction& in = program.code[call];
    u32 pc = call - 1;
    while (pc > program.functionAt(call)->entry && program.code[pc].a != in.a) --pc;
    if (program.code[pc].op != Op::Load) return false;
    const Value callee = program.constants[program.code[pc].d];
    if (!callee.is(Tag::Native)) return false;
    const std::string_view name = program.natives[callee.payload()].name;
    // What `remove` returns may be all that is wanted.
    return name == "table.insert" || name == "table.sort" || name == "table.clear" ||
           (name == "table.remove" && in.c == 1);
}

} // namespace

bool isChangedAndDropped(const Program& program, u32 pc) {
    if (program.code[pc].op != Op::GetField) return false;
    const u8 table = program.code[pc].a;
    for (u32 at = pc + 1; at < pc + lookLimit && program.live[at][table]; ++at) {
        const Instruction& in = program.code[at];
        if ((operandsOf(in.op) & JumpsD) || (in.op >= Op::TestIs && in.op <= Op::TestGe)) return false;
        if (!registersReadBy(&in, program.functions)[table]) continue;
        if (in.op == Op::Call) return in.a + 1 == table && callsMutator(program, at);
        const bool stores = in.op == Op::Append || in.op == Op::SetIndex || in.op == Op::SetItem ||
                            in.op == Op::SetField;
        return stores && in.b == table && !program.live[at + 1][table];
    }
    return false;
}

} // namespace clew::luawe
