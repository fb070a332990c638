#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {

Registers registersSetBy(const Instruction& in) {
    const auto from = [](size_t first) { return ~Registers() << first; };
    switch (in.op) {
    case Op::Method: return Registers(3) << in.a;
    case Op::Concat: return from(in.b).set(in.a);
    case Op::ForLoop: return Registers(1) << in.a;
    case Op::EachLoop:
    case Op::EachTest: return from(in.a + 2);
    case Op::ForPrepare:
    case Op::EachPrepare:
    case Op::Call:
    case Op::Vararg: return from(in.a);
    default: return Registers(operandsOf(in.op) & SetsA) << in.a;
    }
}

void Translator::translateInstruction() {
    if (!seen_->has(Feedback::Reached)) return exit(Exit::Reason::Unseen);
    if (isFull()) {
        prepareToLeave();
        return transfer(ir_.pointer(&program_.code[frame_->pc]), stackPointer(frame_->base));
    }
    if (seen_->has(Feedback::Generic) || !specialise()) generic();
}

bool Translator::specialise() {
    const u32 next = frame_->pc + 1;
    const auto upvalue = [&](Types seen) {
        return loadValue(inHeap(read(-1).temp(), sizeof(Closure) + in_.b * sizeof(Value)), alias::fixed, seen);
    };
    const auto global = [&] {
        return Address{ir_.load(pointerRep, inMachine(offsetof(Machine, globals_)), alias::fixed)} +
               in_.d * sizeof(Value);
    };
    switch (in_.op) {
    case Op::Move: write(in_.a, read(in_.b, seen_->b)); return true;
    case Op::Load: write(in_.a, constant(program_.constants[in_.d])); return true;
    case Op::GetGlobal: write(in_.a, loadValue(global(), alias::global, seen_->result)); return true;
    case Op::SetGlobal: {
        const Operand value = readStorable(in_.a, seen_->a);
        storeValue(global(), value, alias::global, 0);
        ir_.written |= alias::global;
        return true;
    }
    case Op::GetUpvalue: write(in_.a, upvalue(seen_->result)); return true;
    case Op::GetUpCell:
    case Op::SetUpCell: return accessCell(upvalue(typesOf(Tag::Cell)), in_.op == Op::SetUpCell);
    case Op::GetCell:
    case Op::SetCell: return accessCell(read(in_.b, typesOf(Tag::Cell)), in_.op == Op::SetCell);
    case Op::NewCell: {
        const Operand value = readStorable(in_.b, seen_->b);
        const Temp cell = allocate(granule);
        storeValue(inHeap(cell), value, alias::cell, 0);
        write(in_.a, Operand::tagged(Tag::Cell, cell));
        return true;
    }
    case Op::GetField:
    case Op::Method: return getField();
    case Op::SetField: return setField();
    case Op::InitField: return initField();
    case Op::GetIndex:
    case Op::GetItem: return getIndex();
    case Op::SetIndex:
    case Op::SetItem:
    case Op::Append: return setIndex();
    case Op::NewTable: return newTable();
    case Op::SetList: return setList();
    case Op::Closure: return makeClosure();
    case Op::Length: return length();
    case Op::Not: {
        const Temp tag = ir_.plus(ir_.compare(!isTruthy(read(in_.b))), static_cast<u32>(Tag::False));
        const Temp bits = ir_.operate(
            Code::ShiftLeft, ir_.convert(Code::Extend, Rep::I64, tag), ir_.constant(Rep::I64, 32));
        write(in_.a, ir_.bitsOf(bits) ? constant(Ref{*ir_.bitsOf(bits)}) : Operand::any(bits));
        return true;
    }
    case Op::Loop:
        reserveWork(1);
        spend();
        [[fallthrough]];
    case Op::Jump: jumpTo(next + in_.d); return true;
    case Op::JumpIf: branch(isTruthy(read(in_.a, seen_->a)), next + in_.d, next); return true;
    case Op::JumpIfNot: branch(!isTruthy(read(in_.a, seen_->a)), next + in_.d, next); return true;
    case Op::ForPrepare: return forPrepare();
    case Op::ForLoop: return forLoop();
    case Op::EachPrepare: return eachPrepare();
    case Op::EachLoop: return eachLoop();
    case Op::EachTest: {
        const Operand control = read(in_.a + 3);
        // Running it again after this does no harm.
        write(in_.a + 2, control);
        branch(isNil(control), next, next + in_.d);
        return true;
    }
    case Op::Call: return call();
    case Op::Vararg: return selectOfExtras();
    case Op::Return:
    case Op::ReturnOne: return returnValues();
    case Op::Reach: {
        const Temp isTraced = ir_.load(Rep::I32, inMachine(offsetof(Machine, isTraced_)), uncached);
        ir_.callIf(
            !equals(isTraced, 0), 0, {Runtime::reach, Effect::Some, uncached}, {machineTemp, ir_.int32(frame_->pc)});
        return true;
    }
    default:
        if (in_.op >= Op::Add && in_.op <= Op::Negate) return arithmetic();
        if (in_.op >= Op::Floor && in_.op <= Op::Math2) return mathFunction();
        return in_.op >= Op::JumpEq && in_.op <= Op::TestGe && comparison();
    }
}

bool Translator::accessCell(const Operand& cell, bool writes) {
    if (!cell.is(Tag::Cell)) return false;
    if (!writes) {
        write(in_.a, loadValue(inHeap(cell.temp()), alias::cell, seen_->result));
        return true;
    }
    const Operand value = readStorable(in_.a, seen_->a);
    barrier(value);
    storeValue(inHeap(cell.temp()), value, alias::cell, alias::cell);
    return true;
}

bool Translator::makeClosure() {
    const FunctionCode& function = program_.functions[in_.d];
    const auto bytes = static_cast<u32>((function.captures.size() / 2 + 1) * granule);
    if (bytes > Heap::largestSmall) return false;
    std::vector<Operand> captured;
    for (const Capture capture : function.captures) {
        if (!capture.fromRegister)
            captured.push_back(
                loadValue(inHeap(read(-1).temp(), sizeof(Closure) + capture.index * sizeof(Value)), alias::fixed, 0));
        else
            captured.push_back(capture.index == in_.a ? Operand() : readStorable(capture.index));
    }
    const Operand made = Operand::tagged(Tag::Closure, allocate(bytes));
    const u32 counts = function.parameters | function.registers << 8 | static_cast<u32>(captured.size()) << 16;
    ir_.store(inHeap(made.temp(), offsetof(Closure, entry)), ir_.int32(function.entry), alias::fixed, 0);
    ir_.storeUncached(inHeap(made.temp(), offsetof(Closure, parameters)), ir_.int32(counts));
    for (size_t i = 0; i < captured.size(); ++i) {
        const Operand& value = captured[i].isLoaded() ? captured[i] : made;
        storeValue(inHeap(made.temp(), sizeof(Closure) + i * sizeof(Value)), value, alias::fixed, 0);
    }
    write(in_.a, made);
    return true;
}

/// Has the interpreter run this instruction. If that does not come to where it usually does, the region ends.
void Translator::generic() {
    u32 next = frame_->pc + 1;
    if (in_.op == Op::EachPrepare && isReached(next + in_.d)) next += in_.d;
    const bool returns = in_.op == Op::Return || in_.op == Op::ReturnOne || in_.op == Op::EnterVararg;
    if (in_.op == Op::Call)
        callRuntime({Runtime::call}, std::nullopt);
    else if (in_.op == Op::Concat || in_.op == Op::Interpolate || in_.op == Op::EachPrepare)
        callRuntime({Runtime::slow}, next);
    else
        callRuntime({Runtime::step}, returns ? 0 : next);
    if (returns) return exit(Exit::Reason::Routine);

    const Registers set = registersSetBy(in_);
    for (i32 index = frame_->base; index + 1 < std::ssize(state_.slots); ++index) {
        if (index - frame_->base >= std::ssize(set) || set[index - frame_->base]) slot(index) = {};
    }
    if (in_.op == Op::Interpolate) slot(slotOf(in_.a)).value = {Kind::Tagged, Tag::String};
    if (next != frame_->pc + 1) jumpTo(next);
}

} // namespace clew::luawe::jit
