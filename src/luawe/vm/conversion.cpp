// Values as names, numbers and text.

#include "core/strings.h"
#include "luawe/vm/numbers.h"
#include "luawe/vm/vm.h"

namespace clew::luawe {
namespace {

/// An address would differ after a load.
u64 labelOf(Vm& vm, Value value) {
    Memory& memory = vm.memory;
    if (!value.isObject()) return value.is(Tag::Native) ? vm.program.natives[value.payload()].id : 0;
    // A save does not hold the Program's own tables, and so could not hold their numbers.
    if (value.is(Tag::Table) && memory.heap.isPermanent(value.payload())) return vm.program.permanentTableOf(value).id;
    const auto [found, isNew] = memory.labels.try_emplace(value.payload());
    if (isNew) found->second = ++memory.lastLabel;
    return found->second;
}

} // namespace

std::string_view Vm::typeName(Value value) {
    if (value.isNumber()) return "number";
    if (value.isFunction()) return "function";
    switch (value.tag()) {
    case Tag::Nil: return "nil";
    case Tag::False:
    case Tag::True: return "boolean";
    case Tag::String: return "string";
    case Tag::Table: return "table";
    case Tag::Thread: return "thread";
    case Tag::Vector: return "vector";
    case Tag::Buffer: return "buffer";
    default: return "userdata";
    }
}

std::string_view Vm::fullTypeName(Value value) const {
    return value.isHandle() ? host.typeName(value) : typeName(value);
}

std::optional<double> Vm::toNumber(Value value) const {
    if (value.isNumber()) return value.asNumber();
    if (!value.is(Tag::String)) return std::nullopt;
    const std::string_view text = memory.text(value);
    if (text.empty() || text.size() > 15 || !std::ranges::all_of(text, isDigit)) return parseNumber(text);
    double whole = 0;
    for (const char digit : text) whole = whole * 10 + digitValue(digit);
    return whole;
}

void Vm::appendText(std::string& text, Value value) {
    if (value.is(Tag::String)) {
        memory.heap.checkSize(u64{text.size()} + memory.text(value).size());
        text += memory.text(value);
    } else if (value.isNumber()) {
        appendNumber(text, value.asNumber());
    } else if (value.isBoolean()) {
        text += value.isTruthy() ? "true" : "false";
    } else if (value.is(Tag::Vector)) {
        const Vector vector = memory.object<Vector>(value);
        appendNumber(text, vector.x);
        appendNumber(text += ", ", vector.y);
        appendNumber(text += ", ", vector.z);
    } else if (const Value handler = memory.metamethod(value, Meta::ToString); !handler.isNil()) {
        const Value made = call(handler, {value});
        if (!made.is(Tag::String) && !made.isNumber()) raise("'__tostring' must return a string");
        appendText(text, made);
    } else if (value.isHandle()) {
        text += host.toString(value);
    } else if (value.isNil()) {
        text += "nil";
    } else {
        text += fmt::format("{}: 0x{:016x}", typeName(value), labelOf(*this, value));
    }
}

} // namespace clew::luawe
