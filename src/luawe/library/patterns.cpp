#include "luawe/library/library.h"

#include "core/strings.h"
#include "luawe/library/matcher.h"

namespace clew::luawe {
namespace {

Value positionValue(size_t position) { return Value::realNumber(static_cast<double>(position)); }

int pushCaptures(Call& call, const Matcher& matcher, int least) {
    const int count = std::max(matcher.captureCount(), least);
    for (int i = 0; i < count; ++i) call.push(matcher.capture(i));
    return count;
}

/// Removes a leading ^ from the pattern, and says whether there was one.
bool takeAnchor(std::string_view& pattern) {
    const bool anchored = pattern.starts_with('^');
    if (anchored) pattern.remove_prefix(1);
    return anchored;
}

bool isMagic(char c) { return !isLetter(c) && std::string_view("^$*+?.([%-").find(c) != std::string_view::npos; }

template <bool GivePositions> int search(Call& call) {
    const std::string_view text = call.string(0);
    std::string_view pattern = call.string(1);
    auto start = static_cast<size_t>(std::max<i64>(fromEitherEnd(call.integer(2, 1), text.size()), 1) - 1);
    if (GivePositions && (call[3].isTruthy() || std::ranges::none_of(pattern, isMagic))) {
        for (; start + pattern.size() <= text.size(); ++start) {
            if (!pattern.empty() && text[start] != pattern[0]) {
                call.vm.spend(start % 8 == 0 ? 1 : 0);
                continue;
            }
            call.vm.spend(1 + pattern.size() / 64);
            if (text.substr(start).starts_with(pattern))
                return call.give(positionValue(start + 1), positionValue(start + pattern.size()));
        }
        return call.give(Value());
    }

    const bool anchored = takeAnchor(pattern);
    for (Matcher matcher(call.vm, text, pattern); start <= text.size(); ++start) {
        if (!anchored) start = matcher.firstHopeful(start);
        if (const std::optional<size_t> end = matcher.matchAt(start)) {
            if (!GivePositions) return pushCaptures(call, matcher, 1);
            call.give(positionValue(start + 1), positionValue(*end));
            return 2 + pushCaptures(call, matcher, 0);
        }
        if (anchored) break;
    }
    return call.give(Value());
}

/// Bound to the text, the pattern and where to go on from.
int nextMatch(Call& call) {
    const std::span<Value> state = call.bound();
    if (state.size() != 3 || !state[0].is(Tag::String) || !state[1].is(Tag::String))
        raise("the state of this gmatch is corrupt");
    const std::string_view text = call.memory.text(state[0]);
    Matcher matcher(call.vm, text, call.memory.text(state[1]));
    for (size_t start = state[2].payload(); start <= text.size(); ++start) {
        start = matcher.firstHopeful(start);
        if (const std::optional<size_t> end = matcher.matchAt(start)) {
            state[2] = Value(Tag::Marker, static_cast<u32>(std::max(*end, start + 1)));
            return pushCaptures(call, matcher, 1);
        }
    }
    return 0;
}

int eachMatch(Call& call) {
    call.string(0);
    call.string(1);
    return call.give(
        call.memory.bound(call.vm.program.known.nextMatch.payload(), std::array{call[0], call[1], Value(Tag::Marker)}));
}

void appendExpansion(Call& call, const Matcher& matcher, std::string_view whole, std::string& out) {
    const std::string_view form = call.string(2);
    for (size_t i = 0; i < form.size(); ++i) {
        const bool escaped = form[i] == '%';
        const char c = !escaped ? form[i] : ++i < form.size() ? form[i] : '\0';
        if (!escaped || c == '%')
            out += c;
        else if (c == '0')
            out += whole;
        else if (isDigit(c))
            call.vm.appendText(out, matcher.capture(c - '1'));
        else
            raise("invalid use of '%' in replacement string");
        call.memory.heap.checkSize(out.size());
    }
    call.vm.spend(form.size() / 8);
}

void appendReplacement(Call& call, const Matcher& matcher, std::string_view whole, std::string& out) {
    Value replacement = call[2];
    if (replacement.is(Tag::Table)) {
        const Value key = matcher.capture(0);
        for (int depth = 0; replacement.is(Tag::Table) && depth < nestingLimit; ++depth) {
            const Value table = replacement;
            replacement = call.memory.get(table, key);
            if (!replacement.isNil()) break;
            replacement = call.memory.metamethod(table, Meta::Index);
            if (!replacement.isFunction()) continue;
            replacement = call.vm.call(replacement, {table, key});
            break;
        }
    } else if (replacement.isFunction()) {
        std::array<Value, 32> captures;
        const int count = std::max(matcher.captureCount(), 1);
        for (int i = 0; i < count; ++i) captures[i] = matcher.capture(i);
        replacement = call.vm.call(replacement, std::span(captures).first(count));
    } else {
        return appendExpansion(call, matcher, whole, out);
    }
    if (!replacement.isTruthy())
        out += whole;
    else if (replacement.is(Tag::String) || replacement.isNumber())
        call.vm.appendText(out, replacement);
    else
        raise("invalid replacement value (a {})", call.vm.fullTypeName(replacement));
}

int substitute(Call& call) {
    const std::string_view text = call.string(0);
    std::string_view pattern = call.string(1);
    if (!call[2].is(Tag::String) && !call[2].isNumber() && !call[2].is(Tag::Table) && !call[2].isFunction())
        call.badType(2, "string/function/table");
    const i64 most = call.integer(3, std::ssize(text) + 1);
    const bool anchored = takeAnchor(pattern);

    Matcher matcher(call.vm, text, pattern);
    ScratchString out;
    size_t at = 0;
    i64 count = 0;
    while (count < most) {
        const size_t hopeful = anchored ? at : matcher.firstHopeful(at);
        out += text.substr(at, hopeful - at);
        at = hopeful;
        const std::optional<size_t> end = matcher.matchAt(at);
        if (end) {
            ++count;
            appendReplacement(call, matcher, text.substr(at, *end - at), out);
        }
        if (end > at)
            at = *end;
        else if (at < text.size())
            out += text[at++];
        else
            break;
        if (anchored) break;
    }
    call.giveString(out.append(text.substr(at)));
    return 1 + call.giveNumber(static_cast<double>(count));
}

} // namespace

std::vector<Native> patternFunctions(Program& program) {
    program.known.nextMatch = program.addNative({"string.nextMatch", nextMatch});
    return {{"find", search<true>}, {"match", search<false>}, {"gmatch", eachMatch}, {"gsub", substitute}};
}

} // namespace clew::luawe
