// The full meaning of each instruction, for whatever the interpreter's fast cases leave over: conversions,
// metamethods, growth and errors. A metamethod runs in a frame of its own, under Stub::Operator, and
// finishOperator completes the instruction with its result.

#include "luawe/vm/stack.h"

#include "core/strings.h"
#include "luawe/vm/numbers.h"

#include <algorithm>
#include <utility>

namespace clew::luawe {
namespace {

constexpr int metatableChainLimit = 100;

Meta arithmeticOf(Op op, Op first) { return static_cast<Meta>(static_cast<int>(op) - static_cast<int>(first)); }

/// Luau adds and subtracts two vectors, and multiplies and divides by a vector or a number.
std::optional<Vector> vectorArithmetic(const Memory& memory, Meta meta, Value a, Value b) {
    const auto partsOf = [&](Value value) -> std::optional<Vector> {
        if (value.is(Tag::Vector)) return memory.object<Vector>(value);
        if (!value.isNumber() || meta < Meta::Mul) return std::nullopt;
        const auto scale = static_cast<float>(value.asNumber());
        return Vector{scale, scale, scale};
    };
    const std::optional<Vector> u = partsOf(a);
    const std::optional<Vector> v = partsOf(b);
    if (!u || !v || (meta > Meta::Idiv && meta != Meta::Unm)) return std::nullopt;
    switch (meta) {
    case Meta::Add: return Vector{u->x + v->x, u->y + v->y, u->z + v->z};
    case Meta::Sub: return Vector{u->x - v->x, u->y - v->y, u->z - v->z};
    case Meta::Mul: return Vector{u->x * v->x, u->y * v->y, u->z * v->z};
    case Meta::Div: return Vector{u->x / v->x, u->y / v->y, u->z / v->z};
    case Meta::Idiv: return Vector{std::floor(u->x / v->x), std::floor(u->y / v->y), std::floor(u->z / v->z)};
    default: return Vector{-u->x, -u->y, -u->z};
    }
}

std::string describeKey(const Vm& vm, Value key) {
    return key.is(Tag::String) ? fmt::format("'{:.64}'", vm.memory.text(key)) : std::string(vm.fullTypeName(key));
}

} // namespace

void Vm::slowInstruction() {
    const Instruction& in = pc_[-1];
    Value* r = base_;
    const Value k = operandsOf(in.op) & ConstantD ? program.constants[in.d] : Value();
    u8 unusedHint = 0;
    u8& hint = const_cast<u8&>(in.c);
    top_ = r + memory.object<Closure>(r[-1]).registers;

    switch (in.op) {
    case Op::Method: r[in.a + 1] = r[in.b]; [[fallthrough]];
    case Op::GetField: index(r[in.b], k, hint); break;
    case Op::GetIndex: index(r[in.b], r[in.c], unusedHint); break;
    case Op::GetItem: index(r[in.b], Value::realNumber(in.d + 1), unusedHint); break;
    case Op::InitField:
    case Op::SetField: assign(r[in.b], k, r[in.a], hint); break;
    case Op::SetIndex: assign(r[in.b], r[in.c], r[in.a], unusedHint); break;
    case Op::SetItem: assign(r[in.b], Value::realNumber(in.d + 1), r[in.a], unusedHint); break;
    case Op::NewCell: r[in.a] = memory.cell(r[in.b]); break;
    case Op::NewTable:
        r[in.a] = memory.table(NewTable::items(in), in.b);
        memory.object<Table>(r[in.a]).origin = NewTable::origin(in);
        break;
    case Op::Closure: {
        const FunctionCode& function = program.functions[in.d];
        newClosure(function, memory.heap.allocate(sizeof(Closure) + function.captures.size() * sizeof(Value)));
        break;
    }
    case Op::Negate: arithmetic(Meta::Unm, r[in.b], r[in.b]); break;
    case Op::Length: length(r[in.b]); break;
    case Op::Concat: concatenate(); break;
    case Op::Interpolate: interpolate(); break;
    case Op::Floor:
    case Op::Sqrt:
    case Op::Abs:
    case Op::Math1: r[in.a] = call(k, {r[in.b]}); break;
    case Op::Min:
    case Op::Max:
    case Op::Math2: r[in.a] = call(k, {r[in.b], r[in.c]}); break;
    case Op::Append:
        if (r[in.b].is(Tag::Table))
            memory.append(r[in.b], r[in.c]);
        else
            call(k, {r[in.b], r[in.c]});
        break;
    case Op::JumpEq: compare(Meta::Eq, r[in.a], r[in.b]); break;
    case Op::JumpLt: compare(Meta::Lt, r[in.a], r[in.b]); break;
    case Op::JumpLe: compare(Meta::Le, r[in.a], r[in.b]); break;
    case Op::TestLt: compare(Meta::Lt, r[in.a], k); break;
    case Op::TestLe: compare(Meta::Le, r[in.a], k); break;
    case Op::TestGt: compare(Meta::Lt, k, r[in.a]); break;
    case Op::TestGe: compare(Meta::Le, k, r[in.a]); break;
    case Op::ForPrepare: prepareFor(); break;
    case Op::EachPrepare: prepareEach(); break;
    case Op::Rejoin: rejoin(); break;
    default:
        // Only a doctored save can put something else where a cell or a loop's table should be.
        if (in.op < Op::Add || in.op > Op::PowK) raise("the state of this script is corrupt");
        if (in.op < Op::AddK)
            arithmetic(arithmeticOf(in.op, Op::Add), r[in.b], r[in.c]);
        else
            arithmetic(arithmeticOf(in.op, Op::AddK), in.c ? k : r[in.b], in.c ? r[in.b] : k);
    }
    collectIfDue();
}

void Vm::callOperator(Value function, std::initializer_list<Value> arguments) {
    Value* base = base_ + memory.object<Closure>(base_[-1]).registers;
    base[0] = function;
    top_ = std::ranges::copy(arguments, base + 1).out;
    enter(Stub::Operator, base);
}

void Vm::finishOperator(Value result) {
    const Instruction& in = pc_[-1];
    top_ = base_ + memory.object<Closure>(base_[-1]).registers;
    if (in.op == Op::Concat) {
        // The marker is where concatenate() left off.
        Value* gap = std::find(base_ + in.b, base_ + in.c, Value(Tag::Marker));
        *gap = result;
        concatenate();
    } else if (operandsOf(in.op) & SetsA) {
        if (in.op == Op::Length && !result.isNumber()) raise("'__len' must return a number");
        base_[in.a] = result;
    } else if (operandsOf(in.op) & JumpsD) {
        if (result.isTruthy() == (in.c != 0)) pc_ += in.d;
    } else if (in.op >= Op::TestIs && result.isTruthy() != (in.c != 0)) {
        ++pc_;
    }
}

void Vm::index(Value object, Value key, u8& hint) {
    Value& result = base_[pc_[-1].a];
    for (int depth = 0; depth < metatableChainLimit; ++depth) {
        if (object.isHandle()) {
            result = host.get(object, key, hint);
            return;
        }
        if (object.is(Tag::String)) object = program.known.strings;
        if (object.is(Tag::Vector) && key.is(Tag::String) && memory.text(key).size() == 1) {
            const Vector& vector = memory.object<Vector>(object);
            if (const char axis = toLower(memory.text(key)[0]); axis >= 'x' && axis <= 'z') {
                result = Value::number(axis == 'x' ? vector.x : axis == 'y' ? vector.y : vector.z);
                return;
            }
        }
        const Value found = object.is(Tag::Table) ? memory.get(object, key) : Value();
        const Value fallback = found.isNil() ? memory.metamethod(object, Meta::Index) : Value();
        if (!object.is(Tag::Table) && fallback.isNil())
            raise("attempt to index {} with {}", typeName(object), describeKey(*this, key));
        if (fallback.isNil()) {
            result = found;
            return;
        }
        if (fallback.isFunction()) return callOperator(fallback, {object, key});
        object = fallback;
    }
    raise("'__index' chain too long; possible loop");
}

void Vm::assign(Value object, Value key, Value value, u8& hint) {
    for (int depth = 0; depth < metatableChainLimit; ++depth) {
        if (object.isHandle()) return host.set(object, key, value, hint);
        const Value fallback = memory.metamethod(object, Meta::NewIndex);
        if (object.is(Tag::Table) && (fallback.isNil() || !memory.get(object, key).isNil()))
            return memory.set(object, key, value);
        if (fallback.isNil()) raise("attempt to index {} with {}", typeName(object), describeKey(*this, key));
        if (fallback.isFunction()) return callOperator(fallback, {object, key, value});
        object = fallback;
    }
    raise("'__newindex' chain too long; possible loop");
}

void Vm::arithmetic(Meta meta, Value a, Value b) {
    Value& result = base_[pc_[-1].a];
    if (a.is(Tag::Vector) || b.is(Tag::Vector)) {
        const auto converted = [this](Value value) {
            const std::optional<double> number = value.is(Tag::String) ? toNumber(value) : std::nullopt;
            return number ? Value::number(*number) : value;
        };
        if (const std::optional<Vector> vector = vectorArithmetic(memory, meta, converted(a), converted(b))) {
            result = memory.vector(*vector);
            return;
        }
    } else if (const std::optional<double> x = toNumber(a), y = toNumber(b); x && y) {
        result = Value::number(meta == Meta::Unm ? -*x : calculate(static_cast<Arithmetic>(meta), *x, *y));
        return;
    }

    Value handler = memory.metamethod(a, meta);
    if (handler.isNil()) handler = memory.metamethod(b, meta);
    if (!handler.isNil()) return callOperator(handler, {a, b});
    const std::string_view name = metaNames[static_cast<size_t>(meta)].substr(2);
    if (fullTypeName(a) == fullTypeName(b)) raise("attempt to perform arithmetic ({}) on {}", name, fullTypeName(a));
    raise("attempt to perform arithmetic ({}) on {} and {}", name, fullTypeName(a), fullTypeName(b));
}

void Vm::length(Value value) {
    if (const Value handler = memory.metamethod(value, Meta::Len); !handler.isNil())
        return callOperator(handler, {value});
    if (!value.is(Tag::Table) && !value.is(Tag::String))
        raise("attempt to get length of a {} value", fullTypeName(value));
    base_[pc_[-1].a] = Value::realNumber(
        value.is(Tag::Table) ? memory.object<Table>(value).length : memory.object<String>(value).length);
}

/// Works from the right. Operands that are used up become markers, so it can go on after a metamethod.
void Vm::concatenate() {
    constexpr Value usedUp(Tag::Marker);
    const auto isText = [](Value value) { return value.is(Tag::String) || value.isNumber(); };
    Value* const first = base_ + pc_[-1].b;
    Value* last = std::find(first + 1, base_ + pc_[-1].c + 1, usedUp) - 1;
    while (last > first) {
        const Value a = last[-1];
        const Value b = last[0];
        if (!isText(a) || !isText(b)) {
            Value handler = memory.metamethod(a, Meta::Concat);
            if (handler.isNil()) handler = memory.metamethod(b, Meta::Concat);
            if (handler.isNil()) raise("attempt to concatenate {} with {}", fullTypeName(a), fullTypeName(b));
            last[-1] = last[0] = usedUp;
            return callOperator(handler, {a, b});
        }
        Value* run = last - 1;
        while (run > first && isText(run[-1])) --run;
        // The pieces are alive while the whole is made.
        u64 size = 0;
        u64 longest = 0;
        for (const Value piece : std::span(run, last + 1)) {
            const u64 own = piece.isNumber() ? 0 : memory.text(piece).size();
            size += own;
            longest = std::max(longest, own);
        }
        memory.heap.checkSize(size + longest);
        scratch_.clear();
        if (size > scratch_.capacity()) scratch_.reserve(size);
        for (Value& piece : std::span(run, last + 1)) appendText(scratch_, std::exchange(piece, usedUp));
        spend(scratch_.size() / 8);
        *run = memory.string(scratch_);
        last = run;
    }
    base_[pc_[-1].a] = *first;
}

void Vm::interpolate() {
    // A __tostring may need the scratch buffer too.
    std::string text;
    text.swap(scratch_);
    text.clear();
    for (const Value piece : std::span(base_ + pc_[-1].b, base_ + pc_[-1].c + 1)) appendText(text, piece);
    spend(text.size() / 8);
    base_[pc_[-1].a] = memory.string(text);
    text.swap(scratch_);
}

/// Either settles the comparison in `result` and gives nil, or gives the metamethod that must.
Value Vm::comparer(Meta meta, Value a, Value b, bool& result) {
    if (meta == Meta::Eq) {
        result = memory.rawEqual(a, b) || (a.isHandle() && b.isHandle() && host.equal(a, b));
    } else if (a.isNumber() && b.isNumber()) {
        result = meta == Meta::Lt ? a.asNumber() < b.asNumber() : a.asNumber() <= b.asNumber();
        return {};
    } else if (a.is(Tag::String) && b.is(Tag::String)) {
        spend(std::min(memory.text(a).size(), memory.text(b).size()) / 64);
        result = meta == Meta::Lt ? memory.text(a) < memory.text(b) : memory.text(a) <= memory.text(b);
        return {};
    }
    const Value handler = memory.metamethod(a, meta);
    if (!handler.isNil() && handler == memory.metamethod(b, meta)) return handler;
    if (meta == Meta::Eq) return {};
    if (meta == Meta::Le && !memory.metamethod(a, Meta::Lt).isNil() && b.is(Tag::Table)) {
        result = !less(b, a);
        return {};
    }
    raise("attempt to compare {} {} {}", fullTypeName(a), meta == Meta::Lt ? "<" : "<=", fullTypeName(b));
}

void Vm::compare(Meta meta, Value a, Value b) {
    bool result = false;
    const Value handler = comparer(meta, a, b, result);
    if (handler.isNil())
        finishOperator(Value::boolean(result));
    else
        callOperator(handler, {a, b});
}

bool Vm::equal(Value a, Value b) {
    bool result = false;
    const Value handler = comparer(Meta::Eq, a, b, result);
    return handler.isNil() ? result : call(handler, {a, b}).isTruthy();
}

bool Vm::less(Value a, Value b) {
    bool result = false;
    const Value handler = comparer(Meta::Lt, a, b, result);
    return handler.isNil() ? result : call(handler, {a, b}).isTruthy();
}

/// Converts the loop's three values to numbers and runs the instruction again.
void Vm::prepareFor() {
    Value* values = base_ + pc_[-1].a;
    for (const std::string_view name : {"initial value", "limit", "step"}) {
        const std::optional<double> number = toNumber(*values);
        if (!number) raise("invalid 'for' {} (number expected, got {})", name, fullTypeName(*values));
        *values++ = Value::number(*number);
    }
    --pc_;
}

/// A loop over a table keeps a marker, the table and a cursor; the marker is 1 if it stops as ipairs does.
void Vm::prepareEach() {
    Value* state = base_ + pc_[-1].a;
    const Value subject = state[0];
    if (const Value handler = memory.metamethod(subject, Meta::Iter); !handler.isNil()) {
        state[0] = handler;
        state[1] = subject;
        return;
    }
    const bool asItems = subject == program.known.nextItem && state[2] == Value::realNumber(0);
    if (subject.is(Tag::Table) && memory.metamethod(subject, Meta::Call).isNil()) {
        state[1] = subject;
    } else if (!subject.isFunction() && !subject.is(Tag::Table)) {
        raise("attempt to iterate over a {} value", fullTypeName(subject));
    } else if (!state[1].is(Tag::Table) || (!asItems && (subject != program.known.next || !state[2].isNil()))) {
        pc_ += pc_[-1].d;
        return;
    }
    state[0] = Value(Tag::Marker, asItems ? 1 : 0);
    state[2] = Value(Tag::Marker, 0);
    pc_ += pc_[-1].d;
}

} // namespace clew::luawe
