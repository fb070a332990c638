#include "luawe/update/loop_header.h"

#include "luawe/update/mover.h"

namespace clew::luawe {
namespace {

struct HeaderReader {
    using Known = std::optional<Value>;

    const Memory& memory;
    const Program& program;
    const StoppedFrame& frame;
    const FieldReader& field;
    std::array<Known, 256> registers{};

    void takeLocalsBelow(u8 index) {
        for (const Variable* local : localsAt(program, frame.pc)) {
            if (local->slot < index && isKnown(frame.registers[local->slot]))
                registers[local->slot] = frame.registers[local->slot];
        }
    }

    [[nodiscard]] Known inCell(Known cell) const { return cell ? Known(contentsOf(memory, *cell)) : std::nullopt; }

    [[nodiscard]] Known at(Known table, Known key) const {
        return table && key && table->is(Tag::Table) ? Known(field(*table, *key)) : std::nullopt;
    }

    template <class Operation> static Known combined(Known left, Known right, Operation operation) {
        if (!left || !right || !left->isNumber() || !right->isNumber()) return std::nullopt;
        return Value::number(operation(left->asNumber(), right->asNumber()));
    }

    [[nodiscard]] Known resultOf(const Instruction& in) const {
        const Known b = registers[in.b];
        const Known other = operandsOf(in.op) & ConstantD ? Known(program.constants[in.d]) : registers[in.c];
        switch (in.op) {
        case Op::Move: return b;
        case Op::Load: return other;
        case Op::GetGlobal: return memory.globals[in.d];
        case Op::GetUpvalue:
        case Op::GetUpCell: return inCell(memory.object<Closure>(frame.function).upvalues()[in.b]);
        case Op::GetCell: return inCell(b);
        case Op::GetField:
        case Op::GetIndex: return at(b, other);
        case Op::GetItem: return at(b, Value::number(in.d + 1));
        case Op::Add:
        case Op::AddK: return combined(b, other, std::plus());
        case Op::Sub:
        case Op::SubK: return combined(b, other, std::minus());
        case Op::Mul:
        case Op::MulK: return combined(b, other, std::multiplies());
        case Op::Length:
            if (!b || !b->is(Tag::Table)) return std::nullopt;
            return Value::number(static_cast<double>(memory.items(*b).size()));
        default: return std::nullopt;
        }
    }
};

} // namespace

std::vector<u32> numericLoopsAround(const Program& program, u32 pc) {
    std::vector<u32> prepares;
    const FunctionCode* function = program.functionAt(pc);
    for (const Loop loop : function ? loopsOf(program, *function) : std::vector<Loop>()) {
        if (loop.holds(pc) && program.code[loop.last].op == Op::ForLoop) prepares.push_back(loop.first - 1);
    }
    return prepares;
}

LoopHeader readLoopHeader(
    const Memory& memory, const Program& program, const StoppedFrame& frame, u32 prepare, const FieldReader& field) {
    const u8 index = program.code[prepare].a;
    HeaderReader reader{memory, program, frame, field};
    reader.takeLocalsBelow(index);
    const Extent statement = program.sites[prepare].node;
    const auto isInHeader = [&](u32 pc) {
        return program.sites[pc].node.begin >= statement.begin && program.sites[pc].node.end <= statement.end;
    };
    u32 pc = prepare;
    while (pc > program.functionAt(prepare)->entry && isInHeader(pc - 1)) --pc;

    Value counted;
    for (; pc < prepare; ++pc) {
        const Instruction& in = program.code[pc];
        if (operandsOf(in.op) & JumpsD) return {};
        if (in.a < index) continue;
        if (in.a == index + 1) counted = in.op == Op::Length ? reader.registers[in.b].value_or(Value()) : Value();
        reader.registers[in.a] = reader.resultOf(in);
    }
    return {reader.registers[index], reader.registers[index + 1], reader.registers[index + 2], counted};
}

bool outrunsTable(
    const Memory& memory, const Program& program, const StoppedFrame& frame, u32 prepare, Value oldLimit, Value limit) {
    const u8 index = program.code[prepare].a;
    const FieldReader field = [&](Value table, Value key) { return memory.get(table, key); };
    HeaderReader before{memory, program, frame, field};
    before.takeLocalsBelow(index);
    HeaderReader after = before;
    before.registers[index] = oldLimit;
    after.registers[index] = limit;
    for (u32 pc = prepare + 1; pc <= prepare + program.code[prepare].d; ++pc) {
        const Instruction& in = program.code[pc];
        if (in.a <= index || (in.op != Op::Call && !(operandsOf(in.op) & SetsA))) continue;
        const std::optional<Value> was = before.registers[in.a] = before.resultOf(in);
        const std::optional<Value> is = after.registers[in.a] = after.resultOf(in);
        if (in.op == Op::GetIndex && was && is && !was->isNil() && is->isNil()) return true;
    }
    return false;
}

} // namespace clew::luawe
