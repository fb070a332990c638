// Values as names, numbers and text.

#include "core/strings.h"
#include "luawe/vm/numbers.h"
#include "luawe/vm/vm.h"

namespace clew::luawe {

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
    default: return "userdata";
    }
}

std::string_view Vm::fullTypeName(Value value) const {
    return value.isHandle() ? host.typeName(value) : typeName(value);
}

std::optional<double> Vm::toNumber(Value value) const {
    if (value.isNumber()) return value.asNumber();
    return value.is(Tag::String) ? parseNumber(memory.text(value)) : std::nullopt;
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
    } else {
        // There is no address: it would differ after a load.
        text += value.isHandle() ? host.toString(value) : std::string(typeName(value));
    }
}

} // namespace clew::luawe
