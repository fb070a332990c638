// Arithmetic and comparisons.

#include "luawe/jit/translate/translator.h"

#include "luawe/vm/numbers.h"

namespace clew::luawe::jit {
namespace {

double power(double a, double b) { return calculate(Arithmetic::Pow, a, b); }

} // namespace

bool Translator::arithmetic() {
    const Meta meta = metaOf(in_.op);
    const bool hasConstant = in_.op >= Op::AddK && in_.op != Op::Negate;
    Operand a = read(in_.b, seen_->b);
    Operand b = in_.op == Op::Negate ? a : hasConstant ? constant(program_.constants[in_.d]) : read(in_.c, seen_->c);
    if (a.isNumber() && b.isNumber()) {
        write(in_.a, Operand::number(calculation(meta, numberOf(a), numberOf(b))));
        return true;
    }
    if (hasConstant && in_.c) std::swap(a, b);
    return vectorArithmetic(meta, a, b) || callOperator(meta, a, b);
}

/// Of two doubles, or of two floats.
Temp Translator::calculation(Meta meta, Temp a, Temp b) {
    switch (meta) {
    case Meta::Add: return ir_.operate(Code::Add, a, b);
    case Meta::Sub: return ir_.operate(Code::Sub, a, b);
    case Meta::Mul: return ir_.operate(Code::Mul, a, b);
    case Meta::Div: return ir_.operate(Code::Div, a, b);
    case Meta::Idiv: return ir_.operate(Code::Floor, ir_.operate(Code::Div, a, b));
    case Meta::Mod: return ir_.operate(Code::Sub, a, ir_.operate(Code::Mul, calculation(Meta::Idiv, a, b), b));
    case Meta::Pow: return ir_.numberOf(b) == 2.0 ? ir_.operate(Code::Mul, a, a) : ir_.call({power}, {a, b});
    default: return ir_.operate(Code::Negate, a);
    }
}

bool Translator::vectorArithmetic(Meta meta, const Operand& a, const Operand& b) {
    const auto fits = [&](const Operand& value) { return value.isVector() || (value.isNumber() && meta >= Meta::Mul); };
    if (!fits(a) || !fits(b) || meta == Meta::Mod || meta == Meta::Pow) return false;
    const auto spread = [&](const Operand& value) {
        if (value.isVector()) return floatsOf(value);
        const Temp scale = ir_.convert(Code::Narrow, Rep::F32, numberOf(value));
        return std::array{scale, scale, scale};
    };
    std::array<Temp, 3> made = spread(a);
    const std::array<Temp, 3> other = spread(b);
    for (size_t i = 0; i < 3; ++i) made[i] = calculation(meta, made[i], other[i]);
    write(in_.a, Operand::vector(made));
    return true;
}

bool Translator::mathFunction() {
    const bool takesTwo = (operandsOf(in_.op) & ReadsC) != 0;
    std::array arguments = {read(in_.b, seen_->b), Operand()};
    if (takesTwo) arguments[1] = read(in_.c, seen_->c);
    const Native& native = program_.natives[program_.constants[in_.d].payload()];
    const std::optional<Operand> result = numberFunction(native, std::span(arguments).first(takesTwo ? 2 : 1));
    if (!result) return false;
    // For a NaN, the interpreter makes a real call, which is work.
    write(in_.a, storable(*result));
    return true;
}

/// As toBits.
Temp Translator::bitsOfNumber(Temp number) {
    if (const Node node = ir_[number]; node.code == Code::FromSigned || node.code == Code::FromUnsigned)
        return node.in[0];
    if (!(std::fabs(ir_.numberOf(number).value_or(NAN)) < 0x1p62))
        guard({Relation::Less, ir_.operate(Code::Abs, number), ir_.number(0x1p62)});
    return ir_.convert(Code::Low, Rep::I32, ir_.convert(Code::Truncate, Rep::I64, number));
}

/// One of bit32's functions, on two doubles.
std::optional<Temp> Translator::bitOperation(std::string_view name, Temp a, Temp b) {
    constexpr std::pair<std::string_view, Code> operations[] = {{"band", Code::And}, {"bor", Code::Or},
        {"bxor", Code::Xor}, {"lshift", Code::ShiftLeft}, {"rshift", Code::ShiftRight}, {"arshift", Code::ShiftSigned},
        {"lrotate", Code::RotateLeft}};
    const auto* found = std::ranges::find(operations, name, &std::pair<std::string_view, Code>::first);
    if (found == std::end(operations)) return std::nullopt;
    const double by = ir_.numberOf(b).value_or(-1);
    if (found->second >= Code::ShiftLeft && !(by >= 0 && by < 32 && by == std::floor(by))) return std::nullopt;
    const Temp left = bitsOfNumber(a);
    return ir_.convert(Code::FromUnsigned, Rep::F64, ir_.operate(found->second, left, bitsOfNumber(b)));
}

bool Translator::comparison() {
    const u32 pc = frame_->pc;
    const bool isTest = in_.op >= Op::TestIs;
    const Operand a = read(in_.a, seen_->a);
    const Operand b = isTest ? constant(program_.constants[in_.d]) : read(in_.b, seen_->b);
    std::optional<Condition> condition;
    switch (in_.op) {
    case Op::JumpLt:
    case Op::TestLt: condition = order(Relation::Less, a, b); break;
    case Op::JumpLe:
    case Op::TestLe: condition = order(Relation::AtMost, a, b); break;
    case Op::TestGt: condition = order(Relation::Less, b, a); break;
    case Op::TestGe: condition = order(Relation::AtMost, b, a); break;
    default: condition = equality(a, b);
    }
    if (!condition) return false;
    const u32 next = isTest ? pc + 2 : pc + 1;
    branch(in_.c ? *condition : !*condition, next + program_.code[next - 1].d, next);
    return true;
}

std::optional<Condition> Translator::order(Relation relation, const Operand& a, const Operand& b) {
    if (a.kind == Kind::Whole && b.kind == Kind::Whole) return Condition{relation, a.temp(), b.temp()};
    if (a.isNumber() && b.isNumber()) return Condition{relation, numberOf(a), numberOf(b)};
    if (!a.is(Tag::String) || !b.is(Tag::String)) return std::nullopt;
    // The interpreter counts no work for short ones, but does stop here if an error has overspent it.
    reserveWork(1);
    const bool isLess = relation == Relation::Less;
    const Temp answer = ir_.call(
        {Runtime::stringIsLess}, {machineTemp, (isLess ? a : b).temp(), (isLess ? b : a).temp()});
    guard(!equals(answer, Runtime::refused));
    return equals(answer, isLess);
}

Condition Translator::equality(const Operand& a, const Operand& b) {
    if (a.isNumber() && b.isNumber()) return *order(Relation::Equal, a, b);
    if (a.isVector() && b.isVector()) {
        const std::array<Temp, 3> first = floatsOf(a);
        const std::array<Temp, 3> second = floatsOf(b);
        Temp all = ir_.int32(1);
        for (size_t i = 0; i < 3; ++i) {
            const Temp atMost = ir_.compare({Relation::AtMost, first[i], second[i]});
            all = ir_.operate(
                Code::And, ir_.operate(Code::And, atMost, ir_.compare({Relation::AtMost, second[i], first[i]})), all);
        }
        return !equals(all, 0);
    }
    // Any other value is a NaN when it is taken for a double.
    if (a.isNumber() && b.kind == Kind::Any)
        return {Relation::Equal, numberOf(a), ir_.convert(Code::FromBits, Rep::F64, b.temp())};
    if (b.isNumber() && a.kind == Kind::Any) return equality(b, a);
    const auto isPlain = [](const Operand& value) {
        return value.isNumber() || (value.kind == Kind::Tagged && value.tag != Tag::Table && value.tag != Tag::Proxy &&
                                       value.tag != Tag::Vector);
    };
    if (isPlain(a) || isPlain(b)) {
        if (a.kind == Kind::Any || b.kind == Kind::Any) return {Relation::Equal, bitsOf(a), bitsOf(b)};
        return a.kind == b.kind && a.tag == b.tag ? Condition{Relation::Equal, a.temp(), b.temp()} : always(false);
    }

    const Callee equal(Runtime::equal, Effect::None, uncached);
    const Temp first = bitsOf(storable(a));
    const Temp second = bitsOf(storable(b));
    Temp answer = 0;
    if (a.is(Tag::Table)) {
        // Offset 0 is no table, but what lies where its filter would be is as good as anything.
        const Temp metatable = tableMember(a.temp(), offsetof(Table, metatable));
        const Temp filter = ir_.operate(
            Code::And, tableMember(metatable, offsetof(Table, filter)), ir_.int32(Table::filterBit(keyOf(Meta::Eq))));
        const Temp mayHaveEq = ir_.operate(Code::Mul, filter, ir_.compare(!equals(metatable, 0)));
        answer = ir_.callIf(
            !equals(mayHaveEq, 0), ir_.compare({Relation::Equal, first, second}), equal, {machineTemp, first, second});
    } else {
        answer = ir_.call(equal, {machineTemp, first, second});
    }
    guard(!equals(answer, Runtime::refused));
    return !equals(answer, 0);
}

} // namespace clew::luawe::jit
