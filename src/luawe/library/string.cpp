#include "luawe/library/library.h"

#include "core/strings.h"

namespace clew::luawe {
namespace {

/// The bytes from `first` to `last`, which count from 1 and may lie outside the text.
std::string_view slice(std::string_view text, i64 first, i64 last) {
    first = std::max<i64>(fromEitherEnd(first, text.size()), 1);
    last = std::min<i64>(fromEitherEnd(last, text.size()), std::ssize(text));
    return first <= last ? text.substr(first - 1, last - first + 1) : std::string_view();
}

int substring(Call& call) {
    const std::string_view text = call.string(0);
    const i64 first = call.integer(1);
    return call.giveString(slice(text, first, call.integer(2, -1)));
}

int toBytes(Call& call) {
    const std::string_view text = call.string(0);
    const i64 first = call.integer(1, 1);
    const std::string_view bytes = slice(text, first, call.integer(2, first));
    call.vm.spend(bytes.size());
    for (const char byte : bytes) call.push(Value::realNumber(static_cast<u8>(byte)));
    return static_cast<int>(bytes.size());
}

int fromBytes(Call& call) {
    std::string text;
    for (int i = 0; i < call.count; ++i) {
        const i64 byte = call.integer(i);
        if (byte < 0 || byte > 255) call.badArgument(i, "invalid value");
        text += static_cast<char>(byte);
    }
    return call.giveString(text);
}

template <char (*Convert)(char)> int convertCase(Call& call) {
    std::string text(call.string(0));
    std::ranges::transform(text, text.begin(), Convert);
    return call.giveString(text);
}

int repeatString(Call& call) {
    const std::string_view piece = call.string(0);
    const u64 size = piece.size() * static_cast<u64>(std::max<i64>(call.integer(1), 0));
    call.memory.heap.checkSize(size);
    std::string text(size > 0 ? piece : "");
    text.reserve(size);
    while (text.size() < size) text.append(text, 0, size - text.size());
    return call.giveString(text);
}

int splitString(Call& call) {
    const std::string_view text = call.string(0);
    const std::string_view separator = call.string(1, ",");
    const Value pieces = call.memory.table();
    call.vm.spend(text.size());
    for (size_t start = 0; start < text.size() + (separator.empty() ? 0 : 1);) {
        const size_t end = separator.empty() ? start + 1 : std::min(text.find(separator, start), text.size());
        call.memory.append(pieces, call.memory.string(text.substr(start, end - start)));
        start = end + separator.size();
    }
    return call.give(pieces);
}

} // namespace

void openString(Program& program) {
    std::vector<Native> functions = {
        {"byte", toBytes},
        {"char", fromBytes},
        {"format", stringFormat},
        {"len", [](Call& c) { return c.giveNumber(static_cast<double>(c.string(0).size())); }},
        {"lower", convertCase<toLower>},
        {"rep", repeatString},
        {"reverse",
            [](Call& c) {
                const std::string_view text = c.string(0);
                return c.giveString(std::string(text.rbegin(), text.rend()));
            }},
        {"split", splitString},
        {"sub", substring},
        {"upper", convertCase<toUpper>},
    };
    for (const std::vector<Native>& more : {patternFunctions(program), packFunctions()})
        functions.insert(functions.end(), more.begin(), more.end());
    program.known.strings = program.library("string", std::move(functions));
    program.known.stringMetatable = program.library("", {}, {{"__index", program.known.strings}});
    program.define("string", program.known.strings);
}

} // namespace clew::luawe
