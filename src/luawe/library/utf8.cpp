#include "luawe/library/library.h"

#include "core/strings.h"

namespace clew::luawe {
namespace {

bool continuesAt(std::string_view text, i64 at) {
    return at >= 0 && at < std::ssize(text) && (text[at] & 0xC0) == 0x80;
}

char32_t decodeOrRaise(std::string_view text, size_t& at) {
    const std::optional<char32_t> character = decodeUtf8(text, at);
    if (!character) raise("invalid UTF-8 code");
    return *character;
}

int fromCodePoints(Call& call) {
    std::string text;
    for (int i = 0; i < call.count; ++i) {
        const i64 code = call.integer(i);
        if (code < 0 || code > 0x10FFFF) call.badArgument(i, "value out of range");
        appendUtf8(text, static_cast<char32_t>(code));
    }
    return call.giveString(text);
}

int codePoints(Call& call) {
    const std::string_view text = call.string(0);
    const i64 first = fromEitherEnd(call.integer(1, 1), text.size());
    const i64 last = fromEitherEnd(call.integer(2, first), text.size());
    if (first < 1) call.badArgument(1, "out of range");
    if (last > std::ssize(text)) call.badArgument(2, "out of range");
    int count = 0;
    for (auto at = static_cast<size_t>(first - 1); at < static_cast<size_t>(last); ++count)
        call.push(Value::number(decodeOrRaise(text, at)));
    call.vm.spend(count);
    return count;
}

int characterCount(Call& call) {
    const std::string_view text = call.string(0);
    const i64 first = fromEitherEnd(call.integer(1, 1), text.size());
    const i64 last = fromEitherEnd(call.integer(2, -1), text.size());
    if (first < 1 || first > std::ssize(text) + 1) call.badArgument(1, "initial position out of string");
    if (last > std::ssize(text)) call.badArgument(2, "final position out of string");
    call.vm.spend(std::max<i64>(last - first, 0));
    double count = 0;
    for (auto at = static_cast<size_t>(first - 1); at < static_cast<size_t>(last); ++count) {
        if (!decodeUtf8(text, at)) return call.give(Value(), Value::number(static_cast<double>(at)));
    }
    return call.giveNumber(count);
}

int characterOffset(Call& call) {
    const std::string_view text = call.string(0);
    i64 steps = call.integer(1);
    i64 at = fromEitherEnd(call.integer(2, steps >= 0 ? 1 : std::ssize(text) + 1), text.size()) - 1;
    if (at < 0 || at > std::ssize(text)) call.badArgument(2, "position out of range");
    if (steps != 0 && continuesAt(text, at)) raise("initial position is a continuation byte");
    while (at > 0 && continuesAt(text, at)) --at;
    const int direction = steps > 0 ? 1 : -1;
    for (steps = steps > 0 ? steps - 1 : -steps; steps > 0; --steps) {
        if (at == (direction > 0 ? std::ssize(text) : 0)) return call.give(Value());
        do {
            call.vm.spend(1);
            at += direction;
        } while (at > 0 && continuesAt(text, at));
    }
    return call.giveNumber(static_cast<double>(at + 1));
}

int nextCharacter(Call& call) {
    const std::string_view text = call.string(0);
    i64 start = std::max<i64>(call.integer(1), 0);
    while (start > 0 && continuesAt(text, start)) ++start;
    if (start >= std::ssize(text)) return 0;
    auto at = static_cast<size_t>(start);
    const char32_t character = decodeOrRaise(text, at);
    if (continuesAt(text, static_cast<i64>(at))) raise("invalid UTF-8 code");
    return call.give(Value::number(static_cast<double>(start + 1)), Value::number(character));
}

} // namespace

void openUtf8(Program& program) {
    using namespace std::string_view_literals;
    program.known.nextCharacter = program.addNative({.name = "utf8.codes", .body = nextCharacter, .owner = "iterator"});
    program.define("utf8", program.library("utf8",
                               {
                                   {"char", fromCodePoints},
                                   {"codepoint", codePoints},
                                   {"codes",
                                       [](Call& c) {
                                           c.string(0);
                                           return c.give(c.vm.program.known.nextCharacter, c[0], Value::number(0));
                                       }},
                                   {"len", characterCount},
                                   {"offset", characterOffset},
                               },
                               {{"charpattern", program.start.string("[\0-\x7F\xC2-\xF4][\x80-\xBF]*"sv)}}));
}

} // namespace clew::luawe
