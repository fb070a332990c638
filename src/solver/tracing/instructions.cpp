// What a Tracer does at each instruction. It either does the instruction's work itself, or pins every token that the
// instruction would see and leaves the rest to the interpreter.

#include "core/memory/temporarily.h"
#include "sim/binding/access.h"
#include "solver/tracing/tracer.h"
#include "ui/widget.h"

namespace clew::solver {

using luawe::Op;
using luawe::Tag;

bool Tracer::isWords(Value value) const { return tick_->play.objects.get<Text>(value) != nullptr; }

Value Tracer::tainted(const Role& role, Value value, bool isTyped) {
    // Until the first tick is over nothing has been merged, so all is exact but what differs between players.
    const bool isExact = !basis_.roots && trace.draws.empty() && !role.aspect.starts_with("the player's");
    const Type* type = value.isHandle() ? tick_->api.classOf(value).type : nullptr;
    if (isExact || type == &Task::describe() || type == &Text::describe()) return value;
    return symbols_.leaf({.sort = Source::Sort::Aspect, .role = role, .site = site_}, value, isTyped);
}

Value Tracer::getMember(Value object, Value key) {
    const Value handle = concrete(object);
    const Member* member = tick_->api.findMember(tick_->api.classOf(handle), key);
    if (member && !member->field) {
        const bool isNative = member->function.is(Tag::Native);
        const luawe::Program& program = tick_->vm.program;
        if (!isNative || !isLeftOut(basis_.roles.ofNative(program, program.natives[member->function.payload()])))
            pin(object);
        return member->function;
    }
    const Role role = member ? basis_.roles.ofField(*member) : Role();
    const bool isHidden = isLeftOut(role);
    if (!isHidden) pin(object);
    if (role.aspect == aspects::things && member->type->form == Form::Ref && tick_->memory.text(key) == "data")
        inspect(role, site_);
    u8 hint = 0;
    coordinate_.reset();
    const Temporarily showing(showing_, isHidden ? role : Role());
    const Value value = tick_->get(handle, key, hint);
    if (coordinate_) return symbols_.leaf(*std::exchange(coordinate_, {}), value);
    if (!isHidden) return value;
    const Form form = member->type->form;
    const Value result = tainted(role, value, form == Form::Number || form == Form::Integer || form == Form::String);
    return symbols_.isTyped(result) ? symbols_.mix(result, std::array{result, object}) : result;
}

void Tracer::setMember(Value handle, Value key, Value value) {
    const Member* member = tick_->api.findMember(tick_->api.classOf(concrete(handle)), key);
    const Role role = member ? basis_.roles.ofField(*member) : Role();
    const ui::Found widget = ui::findWidget(tick_->play, concrete(handle));
    const bool isShown = member && member->field && isWording(*member->type) ? !keeps(aspects::words)
                         : widget && basis_.roles.isInTheWay(*widget.widget) ? false
                                                                             : isLeftOut(role);
    if (!isShown) {
        std::set<u64> seen;
        pin(handle);
        expose(pin(value), seen);
        ++changes;
    }
    u8 hint = 0;
    const Temporarily showing(showing_, isShown ? Role{Role::Sort::Shows, role.aspect} : Role());
    tick_->set(concrete(handle), key, concrete(value), hint);
}

bool Tracer::index(Value& object, Value key, Value& result) {
    const luawe::Memory& memory = tick_->memory;
    if (concrete(object).isHandle()) {
        result = getMember(object, pin(key));
        return true;
    }
    if (concrete(object).is(Tag::String) && symbols_.isTyped(object)) {
        result = rawGet(tick_->vm.program.known.strings, pin(key));
        return true;
    }
    object = pin(object);
    if (object.is(Tag::Table) && Symbols::isToken(key) && concrete(key).isNumber()) {
        const auto& table = memory.object<luawe::Table>(object);
        if (table.used == 0 && table.metatable == 0 && concrete(key).asNumber() > table.length) {
            survey(object, Survey::Keys);
            symbols_.compare(Term::Op::Less, Value::number(table.length), key);
            result = {};
            return true;
        }
    }
    key = pin(key);
    Value holder = object;
    for (int depth = 0; depth < 8 && holder.is(Tag::Table); ++depth) {
        const Value found = load(holder, key, rawGet(holder, key));
        const Temporarily own(isOwnDoing_, true);
        holder = concrete(found).isNil() ? memory.metamethod(holder, luawe::Meta::Index) : Value();
        if (holder.isNil()) {
            result = found;
            return true;
        }
    }
    return false;
}

bool Tracer::assign(Value& object, Value key, Value& value) {
    key = pin(key);
    if (concrete(object).isHandle()) {
        setMember(object, key, value);
        return true;
    }
    object = pin(object);
    const bool isPlain = object.is(Tag::Table) && !tick_->memory.object<luawe::Table>(object).frozen && !key.isNil();
    const Temporarily own(isOwnDoing_, true);
    if (!isPlain || (!tick_->memory.metamethod(object, luawe::Meta::NewIndex).isNil() &&
                        load(object, key, rawGet(object, key)).isNil())) {
        value = pin(value);
        return false;
    }
    tick_->memory.set(object, key, store(object, key, value));
    return true;
}

bool Tracer::arithmetic(const luawe::Instruction& in, Value* r, Value k) {
    const bool hasSecond = (luawe::operandsOf(in.op) & luawe::ReadsC) != 0;
    Value a = r[in.b];
    Value b = hasSecond ? r[in.c] : Value::number(0);
    if (!Symbols::isToken(a) && !Symbols::isToken(b)) return false;
    Term term{Term::Op::Kernel};
    if (in.op <= Op::PowK) {
        term.op = static_cast<Term::Op>(static_cast<int>(in.op) - static_cast<int>(hasSecond ? Op::Add : Op::AddK));
        b = hasSecond ? b : k;
        if (!hasSecond && in.c != 0) std::swap(a, b);
    } else if (in.op == Op::Negate) {
        term.op = Term::Op::Mul;
        b = Value::number(-1);
    } else {
        constexpr std::array known = {kernels::floor, kernels::sqrt, kernels::abs};
        term.kernel = in.op <= Op::Abs   ? known[static_cast<size_t>(in.op) - static_cast<size_t>(Op::Floor)]
                      : in.op == Op::Min ? kernels::min
                      : in.op == Op::Max ? kernels::max
                                         : tick_->vm.program.natives[k.payload()].kernel;
    }
    if (concrete(a).isNumber() && concrete(b).isNumber()) {
        r[in.a] = symbols_.calculate(term, a, b);
        return true;
    }
    r[in.b] = pin(r[in.b]);
    if (hasSecond) r[in.c] = pin(r[in.c]);
    return false;
}

bool Tracer::join(const luawe::Instruction& in, Value* r) {
    const std::span<Value> pieces(r + in.b, r + in.c + 1);
    const auto isPlain = [&](Value piece) {
        const Value value = concrete(piece);
        return value.isNumber() || value.is(Tag::String) || (in.op == Op::Interpolate && !value.is(Tag::Table));
    };
    if (!std::ranges::all_of(pieces, isPlain)) {
        for (Value& piece : pieces) piece = pin(piece);
        if (std::ranges::any_of(pieces, [&](Value piece) { return isWords(piece); })) inspects(aspects::words);
        return false;
    }
    std::string text;
    for (Value& piece : pieces) {
        tick_->vm.appendText(text, concrete(piece));
        if (isWords(piece) && !keeps(aspects::words)) piece = tainted({Role::Sort::Shows, aspects::words}, {}, true);
    }
    tick_->vm.spend(text.size() / 8);
    r[in.a] = symbols_.mix(tick_->memory.string(text), pieces);
    return true;
}

std::optional<bool> Tracer::test(const luawe::Instruction& in, Value* r, Value k) {
    const bool hasSecond = in.op <= Op::JumpLe;
    Value a = r[in.a];
    Value b = hasSecond ? r[in.b] : k;
    if (isWords(a) || isWords(b)) inspects(aspects::words);
    if (!Symbols::isToken(a) && !Symbols::isToken(b)) return std::nullopt;
    const bool isEquality = in.op == Op::JumpEq || in.op == Op::TestIs || in.op == Op::TestEq;
    const bool areTyped = symbols_.isTyped(a) && symbols_.isTyped(b);
    if (concrete(a).isNumber() && concrete(b).isNumber()) {
        if (in.op == Op::TestGt || in.op == Op::TestGe) std::swap(a, b);
        const bool isStrict = in.op == Op::JumpLt || in.op == Op::TestLt || in.op == Op::TestGt;
        return symbols_.compare(isEquality ? Term::Op::Equal : isStrict ? Term::Op::Less : Term::Op::LessOrEqual, a, b);
    }
    if (isEquality && areTyped && luawe::Vm::typeName(concrete(a)) != luawe::Vm::typeName(concrete(b))) return false;
    r[in.a] = pin(a);
    if (hasSecond) r[in.b] = pin(b);
    return std::nullopt;
}

void Tracer::loopOver(const luawe::Instruction* pc, Value* r) {
    const Value* state = r + pc->a;
    if (!state[0].is(Tag::Marker) || !state[1].is(Tag::Table)) return;
    const luawe::Program& program = tick_->vm.program;
    const luawe::Registers& live = program.live[program.positionOf(pc + 1 + pc->d)];
    survey(state[1], live[pc->a + 3] || live[pc->a + 4] ? Survey::Order : Survey::Keys);
    luawe::Cursor cursor{state[2].payload()};
    if (luawe::Entry pair; tick_->memory.next(tick_->memory.object<luawe::Table>(state[1]), cursor, pair))
        pin(load(state[1], pair.key, pair.value));
}

void Tracer::watchUnfollowed(const luawe::Instruction& in, const Value* r) {
    switch (in.op) {
    case Op::SetGlobal: return silence(addressOfGlobal(in.d));
    case Op::SetUpCell: return silence(addressOf(tick_->memory.object<luawe::Closure>(r[-1]).upvalues()[in.b], {}));
    case Op::SetField:
        return silence(r[in.b].isHandle() ? std::nullopt : addressOf(r[in.b], tick_->vm.program.constants[in.d]));
    case Op::SetIndex: return silence(r[in.b].isHandle() ? std::nullopt : addressOf(r[in.b], r[in.c]));
    default: return;
    }
}

const luawe::Instruction* Tracer::before(const luawe::Instruction* pc, Value* r, Value* top) {
    const luawe::Instruction& in = *pc;
    const luawe::Program& program = tick_->vm.program;
    luawe::Memory& memory = tick_->memory;
    site_ = program.positionOf(pc);
    if (isMuted()) {
        if (blindness > 0) watchUnfollowed(in, r);
        return nullptr;
    }
    const Value k = luawe::operandsOf(in.op) & luawe::ConstantD ? program.constants[in.d] : Value();
    const auto cellOf = [&] {
        return in.op == Op::GetCell || in.op == Op::SetCell ? r[in.b]
                                                            : memory.object<luawe::Closure>(r[-1]).upvalues()[in.b];
    };
    const auto doneIf = [&](bool isDone) { return isDone ? pc + 1 : nullptr; };
    const auto pinAll = [&](size_t first, size_t count) {
        for (Value& each : std::span(r + first, count)) each = pin(each);
        return nullptr;
    };
    // A script that a native has called is followed, whatever that native is.
    const Temporarily enclosing(enclosing_, showing_.hasAspect() ? showing_ : enclosing_);
    const Temporarily showing(showing_, Role());
    switch (in.op) {
    case Op::GetGlobal:
        r[in.a] = basis_.roots ? loadVariable(addressOfGlobal(in.d), memory.globals[in.d]) : memory.globals[in.d];
        return pc + 1;
    case Op::SetGlobal:
        memory.globals[in.d] = basis_.roots ? storeVariable(addressOfGlobal(in.d), memory.globals[in.d], r[in.a])
                                            : pin(r[in.a]);
        return pc + 1;
    case Op::GetUpCell:
    case Op::GetCell: r[in.a] = load(cellOf(), {}, rawGet(cellOf(), {})); return pc + 1;
    case Op::SetUpCell:
    case Op::SetCell: {
        const Value stored = store(cellOf(), {}, r[in.a]);
        memory.barrier(stored);
        memory.object<luawe::Cell>(cellOf()).value = stored;
        return pc + 1;
    }
    case Op::NewCell: {
        const Value value = r[in.b];
        r[in.a] = memory.cell(concrete(value));
        store(r[in.a], {}, value);
        return pc + 1;
    }
    case Op::Method: {
        Value object = r[in.b];
        if (!index(object, k, r[in.a])) return pinAll(in.b, 1);
        r[in.a + 1] = object;
        return pc + 1;
    }
    case Op::GetField: return doneIf(index(r[in.b], k, r[in.a]));
    case Op::GetItem: return doneIf(index(r[in.b], Value::number(in.d + 1), r[in.a]));
    case Op::GetIndex: return index(r[in.b], r[in.c], r[in.a]) ? pc + 1 : pinAll(in.c, 1);
    case Op::InitField:
    case Op::SetField: return doneIf(assign(r[in.b], k, r[in.a]));
    case Op::SetItem: return doneIf(assign(r[in.b], Value::number(in.d + 1), r[in.a]));
    case Op::SetIndex: return assign(r[in.b], r[in.c], r[in.a]) ? pc + 1 : pinAll(in.c, 1);
    case Op::SetList:
        for (Value* each = r + in.b; each < (in.c == 0 ? top : r + in.b + in.c - 1); ++each)
            *each = store(r[in.a], Value::number(static_cast<double>(in.d + 1 + (each - r - in.b))), *each);
        return nullptr;
    case Op::Append:
        pinAll(in.b, 1);
        survey(r[in.b], Survey::Keys, true);
        if (basis_.roots && basis_.roots->numberOf(r[in.b])) noteChange();
        if (!r[in.b].is(Tag::Table) || !Symbols::isToken(r[in.c])) return pinAll(in.c, 1);
        memory.append(r[in.b], store(r[in.b], Value::number(memory.object<luawe::Table>(r[in.b]).length + 1), r[in.c]));
        return pc + 1;
    case Op::Closure:
        for (const luawe::Capture capture : program.functions[in.d].captures) {
            if (capture.fromRegister && capture.index != in.a) pinAll(capture.index, 1);
        }
        return nullptr;
    case Op::Length:
        survey(concrete(r[in.b]), Survey::Keys);
        if (!Symbols::isToken(r[in.b]) || !concrete(r[in.b]).is(Tag::String)) return pinAll(in.b, 1);
        r[in.a] = symbols_.mix(
            Value::number(static_cast<double>(memory.text(concrete(r[in.b])).size())), {r + in.b, 1});
        return pc + 1;
    case Op::Concat:
    case Op::Interpolate: return doneIf(join(in, r));
    case Op::Not: return symbols_.isTyped(r[in.b]) ? nullptr : pinAll(in.b, 1);
    case Op::JumpIf:
    case Op::JumpIfNot: return symbols_.isTyped(r[in.a]) ? nullptr : pinAll(in.a, 1);
    case Op::ForPrepare:
    case Op::EachPrepare: return pinAll(in.a, 3);
    case Op::EachLoop: loopOver(pc, r); return nullptr;
    case Op::EachTest: return pinAll(in.a + 3, 1);
    case Op::Call: return pinAll(in.a, 1);
    default: break;
    }
    if (in.op >= Op::Add && in.op <= Op::Math2) return doneIf(arithmetic(in, r, k));
    const std::optional<bool> result = in.op >= Op::JumpEq && in.op <= Op::TestGe ? test(in, r, k) : std::nullopt;
    if (!result) return nullptr;
    if (in.op <= Op::JumpLe) return *result == (in.c != 0) ? pc + 1 + in.d : pc + 1;
    return *result == (in.c != 0) ? pc + 2 + pc[1].d : pc + 2;
}

void Tracer::returns(std::span<Value> results) {
    for (Value& each : results) each = pin(each);
}

} // namespace clew::solver
