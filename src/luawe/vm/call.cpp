#include "luawe/vm/call.h"

#include "luawe/vm/numbers.h"

namespace clew::luawe {

std::span<Value> Call::bound() const {
    if (!arguments_[-1].is(Tag::Bound)) return {};
    auto& self = memory.object<Bound>(arguments_[-1]);
    return {self.values(), self.count};
}

Value Call::any(int i) const {
    if (i >= count) raise("missing argument #{}", i + 1);
    return arguments_[i];
}

double Call::convertedNumber(int i) const {
    const std::optional<double> converted = vm.toNumber((*this)[i]);
    if (!converted) badType(i, "number");
    return *converted;
}

std::string_view Call::string(int i) {
    if ((*this)[i].isNumber()) {
        std::string text;
        appendNumber(text, arguments_[i].asNumber());
        arguments_[i] = memory.string(text);
    }
    return memory.text(tagged(i, Tag::String, "string"));
}

Value Call::function(int i) const {
    if (!(*this)[i].isFunction()) badType(i, "function");
    return arguments_[i];
}

void Call::badArgument(int i, std::string_view why) const {
    const std::string_view name = std::string_view(native.name).substr(native.name.rfind('.') + 1);
    if (i >= count) raise("missing argument #{} to '{}' ({})", i + 1, name, why);
    raise("invalid argument #{} to '{}' ({})", i + 1, name, why);
}

void Call::badType(int i, std::string_view expected) const {
    badArgument(i, i < count ? fmt::format("{} expected, got {}", expected, vm.fullTypeName(arguments_[i]))
                             : fmt::format("{} expected", expected));
}

int Call::giveString(std::string_view text) {
    vm.spend(text.size() / 8);
    return give(memory.string(text));
}

} // namespace clew::luawe
