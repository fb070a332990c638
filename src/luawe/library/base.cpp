#include "luawe/library/library.h"

#include "core/strings.h"

namespace clew::luawe {
namespace {

/// A line of output costs about as much as this many loop rounds.
constexpr u64 printWork = 500;

int print(Call& call) {
    std::string line;
    for (int i = 0; i < call.count; ++i) call.vm.appendText(i > 0 ? line += '\t' : line, call[i]);
    call.vm.spend(printWork + line.size());
    call.vm.host.print(line);
    return 0;
}

int assertThat(Call& call) {
    if (call.any(0).isTruthy()) return call.count;
    raise("{}", call.string(1, "assertion failed!"));
}

int raiseError(Call& call) {
    const i64 level = call.integer(1, 1);
    const bool isText = call[0].is(Tag::String) || call[0].isNumber();
    call.vm.throwValue(isText && level > 0
                           ? call.memory.string(call.vm.where(static_cast<int>(level)).append(call.string(0)))
                           : call[0]);
}

int getMetatable(Call& call) {
    Memory& memory = call.memory;
    if (call.any(0).is(Tag::String)) return call.give(call.vm.program.known.stringMetatable);
    const Value standIn = memory.metamethod(call[0], Meta::Metatable);
    return call.give(standIn.isNil() ? memory.metatableOf(call[0]) : standIn);
}

int setMetatable(Call& call) {
    const Value table = call.table(0);
    const Value metatable = call[1];
    if (call.count < 2 || (!metatable.isNil() && !metatable.is(Tag::Table))) call.badType(1, "nil or table");
    if (!call.memory.metamethod(table, Meta::Metatable).isNil()) raise("cannot change a protected metatable");
    call.memory.checkWritable(table);
    call.memory.barrier(metatable);
    call.memory.object<Table>(table).metatable = metatable.payload();
    return call.give(table);
}

int newProxy(Call& call) {
    if (!call[0].isNil() && !call[0].isBoolean()) call.badType(0, "nil or boolean");
    return call.give(call.memory.proxy(call[0].isTruthy() ? call.memory.table() : Value()));
}

int next(Call& call) {
    const Table& table = call.memory.object<Table>(call.table(0));
    Cursor cursor = call.memory.cursorAfter(table, call[1]);
    Entry pair;
    return call.vm.nextPair(table, cursor, pair) ? call.give(pair.key, pair.value) : call.give(Value());
}

int nextItem(Call& call) {
    const Value key = Value::number(call.number(1) + 1);
    const Value item = call.memory.get(call.table(0), key);
    return item.isNil() ? 0 : call.give(key, item);
}

int rawLength(Call& call) {
    if (call[0].is(Tag::String)) return call.giveNumber(call.memory.object<String>(call[0]).length);
    if (!call[0].is(Tag::Table)) call.badArgument(0, "table or string expected");
    return call.giveNumber(call.memory.object<Table>(call[0]).length);
}

int rawSet(Call& call) {
    const Value table = call.table(0);
    const Value key = call.any(1);
    call.memory.set(table, key, call.any(2));
    return call.give(table);
}

int selectArguments(Call& call) {
    if (call[0].is(Tag::String) && call.string(0).starts_with('#')) return call.giveNumber(call.count - 1);
    const i64 wanted = call.integer(0);
    const i64 first = wanted < 0 ? call.count + wanted : std::min<i64>(wanted, call.count);
    if (first < 1) call.badArgument(0, "index out of range");
    return call.count - static_cast<int>(first);
}

int toNumber(Call& call) {
    const i64 base = call.integer(1, 10);
    if (base == 10) {
        if (call.any(0).is(Tag::String)) call.vm.spend(call.string(0).size());
        const std::optional<double> number = call.vm.toNumber(call[0]);
        return call.give(number ? Value::number(*number) : Value());
    }
    std::string_view digits = trim(call.string(0));
    if (base < 2 || base > 36) call.badArgument(1, "base out of range");
    call.vm.spend(digits.size());
    const bool negative = digits.starts_with('-');
    if (negative || digits.starts_with('+')) digits.remove_prefix(1);
    if (base == 16 && (digits.starts_with("0x") || digits.starts_with("0X"))) digits.remove_prefix(2);
    double number = 0;
    for (const char digit : digits) {
        if (digitValue(digit) >= base) return call.give(Value());
        number = number * static_cast<double>(base) + digitValue(digit);
    }
    return call.give(digits.empty() ? Value() : Value::number(negative ? -number : number));
}

int toString(Call& call) {
    if (call.any(0).is(Tag::String)) return call.give(call[0]);
    std::string text;
    call.vm.appendText(text, call[0]);
    return call.giveString(text);
}

int protectedCall(Call& call) {
    static_cast<void>(call.any(0));
    return call.protect(Stub::Protect);
}

int handledCall(Call& call) {
    static_cast<void>(call.function(1));
    return call.protect(Stub::Handle);
}

int requireModule(Call& call) {
    const Program& program = call.vm.program;
    call.vm.spend(80);
    const Program::Script* from = call.vm.runningScript();
    const auto [builtIn, index] = program.resolve(from ? from->source.name : "main", call.string(0));
    return call.give(builtIn.isNil() ? loadModule(call.vm, index) : builtIn);
}

} // namespace

Value loadModule(Vm& vm, u32 script) {
    constexpr Value loading(Tag::Marker);
    Value& module = vm.memory.modules[script];
    if (module == loading)
        raise("'{}' is required again while it is still loading: the requires form a cycle",
            vm.program.scripts[script].source.name);
    if (!module.isNil()) return module;
    module = loading;
    try {
        module = vm.call(vm.program.scripts[script].body, {});
    } catch (...) {
        module = {};
        throw;
    }
    if (module.isNil()) module = Value(Tag::True);
    return module;
}

void openBase(Program& program) {
    const std::vector<Native> functions = {
        {"assert", assertThat},
        // The collector cannot be observed, so there is nothing to wait for and nothing to count.
        {"collectgarbage", [](Call& c) { return c.giveNumber(0); }},
        {"gcinfo", [](Call& c) { return c.giveNumber(0); }},
        {"error", raiseError},
        {"getmetatable", getMetatable},
        {"ipairs", [](Call& c) { return c.give(c.vm.program.known.nextItem, c.table(0), Value::number(0)); }},
        {"newproxy", newProxy},
        {"next", next},
        {"pairs", [](Call& c) { return c.give(c.vm.program.known.next, c.table(0), Value()); }},
        {"pcall", protectedCall},
        {"print", print},
        {"rawequal",
            [](Call& c) {
                const Value a = c.any(0);
                return c.giveBoolean(c.memory.rawEqual(a, c.any(1)));
            }},
        {"rawget",
            [](Call& c) {
                const Value table = c.table(0);
                return c.give(c.memory.get(table, c.any(1)));
            }},
        {"rawlen", rawLength},
        {"rawset", rawSet},
        {"require", requireModule},
        {"select", selectArguments},
        {"setmetatable", setMetatable},
        {"tonumber", toNumber},
        {"tostring", toString},
        {"type", [](Call& c) { return c.giveString(Vm::typeName(c.any(0))); }},
        {"typeof", [](Call& c) { return c.giveString(c.vm.fullTypeName(c.any(0))); }},
        {"xpcall", handledCall},
    };
    for (const Native& function : functions) program.define(function.name, program.addNative(function));
    program.define("_VERSION", program.start.string("Luawe"));
    program.known.next = program.builtin("next");
    program.known.nextItem = program.addNative({.name = "ipairs", .body = nextItem, .owner = "iterator"});
}

void openLibraries(Program& program) {
    for (const auto open : {openBase, openDebug, openBits, openBuffer, openCoroutine, openMath, openString, openTable,
             openUtf8, openVector})
        open(program);
}

} // namespace clew::luawe
