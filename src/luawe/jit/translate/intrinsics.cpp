// The core library's commonest functions, in their commonest uses. Each must do just what its native does, to the bit.

#include "luawe/jit/translate/translator.h"

#include "core/maths.h"
#include "core/strings.h"
#include "luawe/vm/vm.h"

namespace clew::luawe::jit {
namespace {

constexpr int mostArguments = 4;

double interpolated(double a, double b, double t) { return maths::lerp(a, b, t); }

/// How a buffer's function has a number.
struct Encoding {
    std::string_view name;
    u32 bytes;
    Rep rep;
    Width width;
};
constexpr Encoding encodings[] = {{"i8", 1, Rep::I32, Width::I8}, {"u8", 1, Rep::I32, Width::U8},
    {"i16", 2, Rep::I32, Width::I16}, {"u16", 2, Rep::I32, Width::U16}, {"i32", 4, Rep::I32, Width::All},
    {"u32", 4, Rep::I32, Width::All}, {"f32", 4, Rep::F32, Width::All}, {"f64", 8, Rep::F64, Width::All}};

/// What a function is likeliest to be given.
Types expectedBy(std::string_view name, int position) {
    if (name.starts_with("vector.")) return name == "vector.create" ? numberType : typesOf(Tag::Vector);
    if (name.starts_with("buffer.")) return position == 0 ? typesOf(Tag::Buffer) : numberType;
    if (name.starts_with("string.")) return position == 0 ? typesOf(Tag::String) : numberType;
    if (name.starts_with("math.") || name.starts_with("bit32.")) return numberType;
    return name == "assert" || name.starts_with("type") ? 0 : tableType;
}

bool isIntrinsic(const Native& native) {
    constexpr std::string_view names[] = {"assert", "ipairs", "pairs", "setmetatable", "type", "typeof", "table.remove",
        "string.byte", "math.min", "math.max", "math.clamp", "math.lerp", "bit32.btest", "bit32.extract",
        "vector.create", "vector.dot", "vector.cross", "vector.magnitude", "vector.normalize", "buffer.len"};
    const std::string_view name = native.name;
    const bool isOfBuffer = (name.starts_with("buffer.read") || name.starts_with("buffer.write")) &&
                            isDigit(name.back());
    if (name == "math.random") return true;
    return native.watchedFrom == Watching::All && (native.kernel || isOfBuffer || std::ranges::count(names, name) > 0);
}

} // namespace

bool Translator::intrinsic(const Native& native, int count) {
    const std::string_view name = native.name;
    if (!isIntrinsic(native) || (count == 0 && name != "math.random") || count > mostArguments ||
        (name == "table.remove" && count > 1))
        return false;
    std::vector<Operand> arguments;
    for (int i = 0; i < count; ++i) arguments.push_back(read(in_.a + 1 + i, expectedBy(name, i)));
    reserveWork(2);
    std::optional<std::vector<Operand>> results;
    if (name.starts_with("buffer.")) {
        results = bufferFunction(name.substr(7), arguments);
    } else if (name.starts_with("vector.")) {
        if (const std::optional<Operand> result = vectorFunction(name.substr(7), arguments)) results = {*result};
    } else if (name == "math.random") {
        if (const std::optional<Operand> result = randomNumber(arguments)) results = {*result};
    } else if (name.starts_with("math.") || name.starts_with("bit32.")) {
        if (const std::optional<Operand> result = numberFunction(native, arguments)) results = {*result};
    } else {
        results = baseFunction(name, arguments);
    }
    if (!results) return false;
    spend();
    deliver(*frame_, *results);
    return true;
}

std::optional<std::vector<Operand>> Translator::baseFunction(
    std::string_view name, std::span<const Operand> arguments) {
    const Operand& first = arguments[0];
    const Temp object = first.temp();
    if (name == "assert") {
        guard(isTruthy(first));
        return std::vector(arguments.begin(), arguments.end());
    }
    if (name.starts_with("type")) {
        if (first.kind == Kind::Any || first.is(Tag::Proxy)) return std::nullopt;
        const Value sample = first.isNumber() ? Value::realNumber(0) : Value(first.stacked().tag);
        const std::string_view text = Vm::typeName(sample);
        // A script that compares it with a name has that name among its constants.
        const Value string = program_.start.findString(text);
        if (string.isNil()) return std::nullopt;
        spend(static_cast<u32>(text.size() / 8));
        return std::vector{constant(string)};
    }
    if (name == "string.byte") {
        if (!first.is(Tag::String) || arguments.size() != 2 || !arguments[1].isNumber()) return std::nullopt;
        const Temp position = ir_.plus(wholeOf(numberOf(arguments[1])), -1);
        guard({Relation::Below, position, ir_.load(Rep::I32, inHeap(object, offsetof(String, length)), alias::fixed)});
        spend();
        const Address place = inHeap(ir_.operate(Code::Add, object, position), sizeof(String));
        return std::vector{Operand::whole(ir_.load(Rep::I32, place, alias::fixed, Width::U8))};
    }
    if (!first.is(Tag::Table)) return std::nullopt;
    if (name == "ipairs") return std::vector{constant(program_.known.nextItem), first, constant(Value::realNumber(0))};
    if (name == "pairs") return std::vector{constant(program_.known.next), first, constant({})};
    if (name == "setmetatable") {
        if (arguments.size() != 2 || !arguments[1].is(Tag::Table)) return std::nullopt;
        guard(equals(tableMember(object, offsetof(Table, metatable)), 0));
        guardWritable(object);
        barrier(arguments[1]);
        ir_.store(inHeap(object, offsetof(Table, metatable)), arguments[1].temp(), alias::metatable, alias::metatable);
        return std::vector{first};
    }

    guardWritable(object);
    const Temp count = tableMember(object, offsetof(Table, length));
    guard(!equals(count, 0));
    const Temp left = ir_.plus(count, -1);
    const Operand removed = loadValue(itemAddress(object, left), alias::item, 0);
    ir_.storeUncached(inHeap(object, offsetof(Table, length)), left);
    // Of an array that is now empty, this reads the item that has gone.
    const Temp last = ir_.operate(Code::Sub, left, ir_.compare(!equals(left, 0)));
    ir_.callIf(
        !isPresent(itemAddress(object, last)), 0, {Runtime::trimArray, Effect::Some, uncached}, {machineTemp, object});
    ir_.forget(alias::array);
    return std::vector{removed};
}

/// For math and bit32.
std::optional<Operand> Translator::numberFunction(const Native& native, std::span<const Operand> arguments) {
    if (!std::ranges::all_of(arguments, &Operand::isNumber)) return std::nullopt;
    const std::string_view name = std::string_view(native.name).substr(native.name.find('.') + 1);
    std::vector<Temp> x;
    for (const Operand& argument : arguments) x.push_back(numberOf(argument));
    if (name == "min" || name == "max") {
        for (size_t i = 1; i < x.size(); ++i) x[0] = ir_.operate(name == "min" ? Code::Min : Code::Max, x[0], x[i]);
        return Operand::number(x[0]);
    }
    if (name == "clamp" || name == "lerp") {
        if (x.size() != 3) return std::nullopt;
        if (name == "lerp") return Operand::number(ir_.call({interpolated}, {x[0], x[1], x[2]}));
        guard({Relation::AtMost, x[1], x[2]});
        return Operand::number(ir_.operate(Code::Min, ir_.operate(Code::Max, x[0], x[1]), x[2]));
    }
    if (name == "btest") {
        if (x.size() != 2) return std::nullopt;
        const Temp left = bitsOfNumber(x[0]);
        const Temp tag = ir_.plus(
            ir_.compare({Relation::SharesBits, left, bitsOfNumber(x[1])}), static_cast<u32>(Tag::False));
        return Operand::any(
            ir_.operate(Code::ShiftLeft, ir_.convert(Code::Extend, Rep::I64, tag), ir_.constant(Rep::I64, 32)));
    }
    if (name == "extract") {
        const double position = x.size() > 1 ? ir_.numberOf(x[1]).value_or(-1) : -1;
        const double width = x.size() > 2 ? ir_.numberOf(x[2]).value_or(0) : 1;
        if (!(position >= 0 && width >= 1 && position + width <= 32)) return std::nullopt;
        const Temp shifted = *bitOperation("rshift", x[0], ir_.number(std::floor(position)));
        return Operand::number(*bitOperation("band", shifted, ir_.number(~0U >> (32 - static_cast<int>(width)))));
    }

    const bool takesTwo = name == "pow" || name == "fmod" || name == "atan2" ||
                          (native.name[0] == 'b' && name != "bnot");
    if (x.size() != (takesTwo ? 2 : 1)) return std::nullopt;
    constexpr std::pair<std::string_view, Code> direct[] = {
        {"floor", Code::Floor}, {"ceil", Code::Ceil}, {"abs", Code::Abs}, {"sqrt", Code::Sqrt}};
    for (const auto& [own, code] : direct) {
        if (name == own) return Operand::number(ir_.operate(code, x[0]));
    }
    if (name == "bnot") return Operand::number(*bitOperation("bxor", x[0], ir_.number(-1)));
    if (const std::optional<Temp> bits = takesTwo ? bitOperation(name, x[0], x[1]) : std::nullopt)
        return Operand::number(*bits);
    return Operand::number(ir_.call({native.kernel}, {x[0], takesTwo ? x[1] : ir_.number(0)}));
}

/// `select(n, ...)` for one value, from its Vararg on. The others need not be copied.
bool Translator::selectOfExtras() {
    constexpr u32 mostExtras = 63;
    const Instruction& call = program_.code[frame_->pc + 1];
    if (in_.b != 0 || call.op != Op::Call || call.a + 2 != in_.a || call.c != 2) return false;
    if (slot(slotOf(call.a)).value != constant(program_.builtin("select"))) return false;
    const Operand hash = constant(program_.start.findString("#"));
    const bool counts = hash.is(Tag::String) && slot(slotOf(call.a + 1)).value == hash;
    const Temp count = ir_.load(Rep::I32, stackAddress(-2), alias::fixed);
    guard({Relation::Below, count, ir_.int32(mostExtras + 1)});
    reserveWork(mostExtras / 8 + 1);
    Operand result = Operand::whole(count);
    if (!counts) {
        const Operand wanted = read(call.a + 1, numberType);
        if (!wanted.isNumber()) return false;
        const Temp position = ir_.plus(wholeOf(numberOf(wanted)), -1);
        guard({Relation::Below, position, count});
        Temp below = ir_.operate(Code::ShiftLeft, ir_.operate(Code::Sub, count, position), ir_.int32(3));
        if (pointerRep == Rep::I64) below = ir_.convert(Code::Extend, Rep::I64, below);
        result = loadValue({ir_.operate(Code::Sub, stackPointer(-2), below)}, uncached, 0);
    }
    ir_.add({.code = Code::Spend,
        .in = {ir_.convert(Code::Extend, Rep::I64, ir_.operate(Code::ShiftRight, count, ir_.int32(3)))}});
    state_.credit -= mostExtras / 8;
    spend();
    write(call.a, result);
    jumpTo(frame_->pc + 2);
    return true;
}

std::optional<Operand> Translator::randomNumber(std::span<const Operand> arguments) {
    if (arguments.size() > 2 || !std::ranges::all_of(arguments, &Operand::isNumber)) return std::nullopt;
    std::array range = {ir_.int32(1), ir_.int32(0)};
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Temp number = numberOf(arguments[i]);
        if (arguments[i].kind != Kind::Whole)
            guard({Relation::Less, ir_.operate(Code::Abs, number), ir_.number(0x1p31)});
        range[i + 2 - arguments.size()] = ir_.convert(Code::Truncate, Rep::I32, number);
    }
    if (!arguments.empty()) guard({Relation::AtMost, range[0], range[1]});
    return storable(
        Operand::number(ir_.call({Runtime::random, Effect::Some, uncached}, {machineTemp, range[0], range[1]})));
}

std::optional<Operand> Translator::vectorFunction(std::string_view name, std::span<const Operand> arguments) {
    if (name == "create") {
        if (arguments.size() < 2 || !std::ranges::all_of(arguments, &Operand::isNumber)) return std::nullopt;
        std::array<Temp, 3> made{};
        for (size_t i = 0; i < 3; ++i)
            made[i] = ir_.convert(
                Code::Narrow, Rep::F32, i < arguments.size() ? numberOf(arguments[i]) : ir_.number(0));
        return Operand::vector(made);
    }
    const bool takesTwo = name == "dot" || name == "cross";
    if (arguments.size() != (takesTwo ? 2 : 1) || !std::ranges::all_of(arguments, &Operand::isVector))
        return std::nullopt;
    const std::array<Temp, 3> a = floatsOf(arguments.front());
    const std::array<Temp, 3> b = floatsOf(arguments.back());
    const auto product = [&](size_t i, size_t j) { return ir_.operate(Code::Mul, a[i % 3], b[j % 3]); };
    std::array<Temp, 3> made{};
    if (name == "cross") {
        for (size_t i = 0; i < 3; ++i) {
            const Temp first = product(i + 1, i + 2);
            made[i] = ir_.operate(Code::Sub, first, product(i + 2, i + 1));
        }
        return Operand::vector(made);
    }
    Temp sum = product(0, 0);
    for (size_t i = 1; i < 3; ++i) sum = ir_.operate(Code::Add, sum, product(i, i));
    if (name != "dot") sum = ir_.operate(Code::Sqrt, sum);
    if (name != "normalize") return Operand::number(ir_.convert(Code::Widen, Rep::F64, sum));
    const Temp scale = ir_.operate(Code::Div, ir_.constant(Rep::F32, std::bit_cast<u32>(1.0F)), sum);
    for (size_t i = 0; i < 3; ++i) made[i] = ir_.operate(Code::Mul, a[i], scale);
    return Operand::vector(made);
}

std::optional<std::vector<Operand>> Translator::bufferFunction(
    std::string_view name, std::span<const Operand> arguments) {
    const bool writes = name.starts_with("write");
    const size_t count = name == "len" ? 1 : writes ? 3 : 2;
    if (arguments.size() != count || !arguments[0].is(Tag::Buffer) ||
        !std::ranges::all_of(arguments.subspan(1), &Operand::isNumber))
        return std::nullopt;
    const Temp size = ir_.load(Rep::I32, inHeap(arguments[0].temp(), offsetof(Buffer, length)), alias::fixed);
    if (name == "len") return std::vector{Operand::whole(size)};

    const Encoding& encoding = *std::ranges::find(encodings, name.substr(writes ? 5 : 4), &Encoding::name);
    const Temp offset = wholeOf(numberOf(arguments[1]));
    guard({Relation::Below, offset, size});
    if (encoding.bytes > 1) guard({Relation::Below, size, ir_.plus(offset, encoding.bytes), false});
    const Address place = inHeap(ir_.operate(Code::Add, arguments[0].temp(), offset), sizeof(Buffer));
    if (writes) {
        const Temp number = numberOf(arguments[2]);
        if (isFloat(encoding.rep)) guard({Relation::Ordered, number, number});
        const Temp value = encoding.rep == Rep::I32   ? bitsOfNumber(number)
                           : encoding.rep == Rep::F32 ? ir_.convert(Code::Narrow, Rep::F32, number)
                                                      : number;
        ir_.storeUncached(place, value, encoding.width);
        return std::vector<Operand>();
    }
    const Temp value = ir_.load(encoding.rep, place, uncached, encoding.width);
    if (encoding.rep == Rep::F64) return std::vector{Operand::number(value)};
    if (encoding.rep == Rep::F32) return std::vector{Operand::number(ir_.convert(Code::Widen, Rep::F64, value))};
    return std::vector{encoding.name == "u32" ? Operand::number(ir_.convert(Code::FromUnsigned, Rep::F64, value))
                                              : Operand::whole(value)};
}

} // namespace clew::luawe::jit
