#include "luawe/library/matcher.h"

#include "core/strings.h"

#include <utility>

namespace clew::luawe {
namespace {

/// Whether `c` is in %a, %d and so on. Any other escaped character stands for itself.
constexpr bool isOfClass(char name, char c) {
    const bool printable = c > ' ' && c < 127;
    bool found = false;
    switch (toLower(name)) {
    case 'a': found = isLetter(c); break;
    case 'c': found = (c >= 0 && c < ' ') || c == 127; break;
    case 'd': found = isDigit(c); break;
    case 'g': found = printable; break;
    case 'l': found = isLower(c); break;
    case 'p': found = printable && !isLetter(c) && !isDigit(c); break;
    case 's': found = isSpace(c); break;
    case 'u': found = isUpper(c); break;
    case 'w': found = isLetter(c) || isDigit(c); break;
    case 'x': found = digitValue(c) < 16; break;
    case 'z': found = c == 0; break;
    default: return name == c;
    }
    return found != isUpper(name);
}

/// For each character, a bit for each letter whose class it is in.
constexpr std::array<u32, 256> classesOf = [] {
    std::array<u32, 256> classes{};
    for (size_t c = 0; c < classes.size(); ++c) {
        for (char name = 'a'; name <= 'z'; ++name)
            classes[c] |= u32{isOfClass(name, static_cast<char>(c))} << (name - 'a');
    }
    return classes;
}();

bool inNamedClass(char name, char c) {
    return isLower(name) ? (classesOf[static_cast<u8>(c)] >> (name - 'a') & 1) != 0 : isOfClass(name, c);
}

} // namespace

size_t Matcher::firstHopeful(size_t start) {
    size_t item = 0;
    while (patternAt(item) == '(' && patternAt(item + 1) != ')' && item < 4) ++item;
    const char c = patternAt(item);
    const char next = patternAt(item + 1);
    const bool isEscape = c == '%';
    if (c == '\0' || c == '(' || c == ')' || c == '$' || c == '[' ||
        (isEscape && (next == '\0' || next == 'b' || next == 'f' || isDigit(next))))
        return start;
    const char suffix = patternAt(item + 1 + isEscape);
    if (suffix == '?' || suffix == '*' || suffix == '-' || c == '.') return start;

    size_t at = start;
    if (!isEscape) at = std::max(start, std::min(text_.find(c, start), text_.size()));
    while (isEscape && at < text_.size() && !inNamedClass(next, text_[at])) ++at;
    // What trying each would have counted.
    vm_.spend((at - start) * (item + 1));
    return at;
}

std::optional<size_t> Matcher::matchAt(size_t start) {
    start_ = start;
    count_ = 0;
    if (!match(start, 0)) return std::nullopt;
    return end_;
}

Value Matcher::capture(int index) const {
    if (index >= std::max(count_, 1)) raise("invalid capture index");
    const Captured captured = count_ == 0 ? Captured{start_, end_, Captured::State::Closed} : captures_[index];
    if (captured.state == Captured::State::Open) raise("unfinished capture");
    if (captured.state == Captured::State::Position) return Value::number(static_cast<double>(captured.begin + 1));
    vm_.spend((captured.end - captured.begin) / 8);
    return vm_.memory.string(text_.substr(captured.begin, captured.end - captured.begin));
}

[[gnu::always_inline]] inline size_t Matcher::endOfClass(size_t item) const {
    if (pattern_[item] == '%') {
        if (item + 1 == pattern_.size()) raise("malformed pattern (ends with '%')");
        return item + 2;
    }
    if (pattern_[item] != '[') return item + 1;
    // The first member may be a closing bracket.
    size_t at = item + (patternAt(item + 1) == '^' ? 2 : 1);
    do {
        if (at >= pattern_.size()) raise("malformed pattern (missing ']')");
        at += pattern_[at] == '%' ? 2 : 1;
    } while (patternAt(at) != ']');
    vm_.spend((at - item) / 8);
    return at + 1;
}

[[gnu::always_inline]] inline bool Matcher::classHas(size_t item, size_t itemEnd, char c) const {
    if (pattern_[item] == '%') return inNamedClass(pattern_[item + 1], c);
    if (pattern_[item] != '[') return pattern_[item] == '.' || pattern_[item] == c;
    const bool negated = pattern_[item + 1] == '^';
    for (size_t at = item + (negated ? 2 : 1); at + 1 < itemEnd; ++at) {
        bool found = pattern_[at] == c;
        if (pattern_[at] == '%') {
            found = inNamedClass(pattern_[++at], c);
        } else if (pattern_[at + 1] == '-' && at + 3 < itemEnd) {
            found = static_cast<u8>(pattern_[at]) <= static_cast<u8>(c) &&
                    static_cast<u8>(c) <= static_cast<u8>(pattern_[at + 2]);
            at += 2;
        }
        if (found) return !negated;
    }
    return negated;
}

[[gnu::always_inline]] inline bool Matcher::fits(size_t at, size_t item, size_t itemEnd) const {
    return at < text_.size() && classHas(item, itemEnd, text_[at]);
}

/// Whether the text from `at` matches the pattern from `item`, leaving end_ if so.
bool Matcher::match(size_t at, size_t item) {
    if (++depth_ > nestingLimit) raise("pattern too complex");
    const bool matched = matchItems(at, item);
    --depth_;
    return matched;
}

bool Matcher::matchItems(size_t at, size_t item) {
    while (item < pattern_.size()) {
        vm_.spend(1);
        const char c = pattern_[item];
        if (c == '(') return openCapture(at, item);
        if (c == ')') return closeCapture(at, item);
        if (c == '$' && item + 1 == pattern_.size()) {
            if (at != text_.size()) return false;
            break;
        }
        if (const char next = patternAt(item + 1); c == '%' && (next == 'b' || next == 'f' || isDigit(next))) {
            if (!special(at, item)) return false;
            continue;
        }

        // Most of a pattern is plain characters.
        if (const char next = patternAt(item + 1); (isLetter(c) || c == ' ') && (isLetter(next) || next == ' ')) {
            if (at >= text_.size() || text_[at] != c) return false;
            ++at;
            ++item;
            continue;
        }

        const size_t itemEnd = endOfClass(item);
        const char suffix = patternAt(itemEnd);
        const bool here = fits(at, item, itemEnd);
        const bool optional = suffix == '?' || suffix == '*' || suffix == '-';
        if (!here && !optional) return false;
        if (here && suffix == '?' && match(at + 1, itemEnd + 1)) return true;
        if (here && (suffix == '*' || suffix == '+' || suffix == '-')) return repeat(at, item, itemEnd);
        at += optional ? 0 : 1;
        item = itemEnd + (optional ? 1 : 0);
    }
    end_ = at;
    return true;
}

bool Matcher::repeat(size_t at, size_t item, size_t itemEnd) {
    if (pattern_[itemEnd] == '-') {
        for (; !match(at, itemEnd + 1); ++at) {
            if (!fits(at, item, itemEnd)) return false;
        }
        return true;
    }
    const size_t shortest = at + (pattern_[itemEnd] == '+' ? 1 : 0);
    while (fits(at, item, itemEnd)) ++at;
    vm_.spend((at - shortest) * (1 + (itemEnd - item) / 8));
    for (; !match(at, itemEnd + 1); --at) {
        if (at == shortest) return false;
    }
    return true;
}

bool Matcher::openCapture(size_t at, size_t item) {
    if (count_ == std::ssize(captures_)) raise("too many captures");
    const bool position = patternAt(item + 1) == ')';
    captures_[count_++] = {at, at, position ? Captured::State::Position : Captured::State::Open};
    if (match(at, item + (position ? 2 : 1))) return true;
    --count_;
    return false;
}

bool Matcher::closeCapture(size_t at, size_t item) {
    int open = count_ - 1;
    while (open >= 0 && captures_[open].state != Captured::State::Open) --open;
    if (open < 0) raise("invalid pattern capture");
    captures_[open] = {captures_[open].begin, at, Captured::State::Closed};
    if (match(at, item + 1)) return true;
    captures_[open].state = Captured::State::Open;
    return false;
}

/// Matches %b, %f or a reference to a capture, and moves both positions past it.
bool Matcher::special(size_t& at, size_t& item) {
    const char kind = pattern_[item + 1];
    item += 2;
    if (kind == 'f') {
        if (patternAt(item) != '[') raise("missing '[' after '%f' in pattern");
        const size_t set = std::exchange(item, endOfClass(item));
        return !classHas(set, item, at > 0 ? text_[at - 1] : '\0') &&
               classHas(set, item, at < text_.size() ? text_[at] : '\0');
    }
    if (kind == 'b') {
        if (item + 2 > pattern_.size()) raise("malformed pattern (missing arguments to '%b')");
        const char opener = pattern_[item++];
        const char closer = pattern_[item++];
        if (at >= text_.size() || text_[at++] != opener) return false;
        int open = 1;
        for (; open > 0 && at < text_.size(); ++at) {
            vm_.spend(1);
            open += text_[at] == closer ? -1 : text_[at] == opener ? 1 : 0;
        }
        return open == 0;
    }
    const int index = kind - '1';
    if (index < 0 || index >= count_ || captures_[index].state == Captured::State::Open)
        raise("invalid capture index %{}", index + 1);
    const std::string_view earlier = text_.substr(
        captures_[index].begin, captures_[index].end - captures_[index].begin);
    vm_.spend(earlier.size() / 8);
    if (captures_[index].state == Captured::State::Position || !text_.substr(at).starts_with(earlier)) return false;
    at += earlier.size();
    return true;
}

} // namespace clew::luawe
