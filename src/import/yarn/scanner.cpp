#include "import/yarn/scanner.h"

#include "core/strings.h"

#include <algorithm>
#include <utility>

namespace clew::yarn {

bool isNameCharacter(char c) { return isWordCharacter(c) || (c & 0x80) != 0; }

std::string_view Scanner::take(size_t length) { return std::exchange(rest_, rest_.substr(length)).substr(0, length); }

void Scanner::skipSpaces() {
    while (!rest_.empty() && isSpace(rest_[0])) take(1);
}

bool Scanner::isDone() {
    skipSpaces();
    return rest_.empty() || rest_.starts_with("//");
}

void Scanner::expectDone() {
    if (!isDone()) failToFind("the end of the line");
}

bool Scanner::accept(std::string_view token) {
    skipSpaces();
    if (!rest_.starts_with(token)) return false;
    const bool goesOn = rest_.size() > token.size() && isNameCharacter(rest_[token.size()]);
    if (goesOn && isLetter(token.back())) return false;
    take(token.size());
    return true;
}

void Scanner::expect(std::string_view token) {
    if (!accept(token)) failToFind(fmt::format("'{}'", token));
}

void Scanner::failToFind(std::string_view what) {
    skipSpaces();
    if (rest_.empty()) fail(fmt::format("expected {} before the line ends", what));
    const size_t length = rest_.starts_with(">>") ? 2
                                                  : std::ranges::find_if_not(rest_, isNameCharacter) - rest_.begin();
    fail(fmt::format("expected {}, got '{:.40}'", what, rest_.substr(0, std::max<size_t>(length, 1))));
}

std::string Scanner::name(std::string_view what) {
    skipSpaces();
    if (rest_.starts_with("“") || rest_.starts_with("„") || rest_.starts_with("‘") || rest_.starts_with('\''))
        fail(R"(a string goes between straight double quotes, as in "this")");
    if (rest_.empty() || !isNameCharacter(rest_[0]) || isDigit(rest_[0])) failToFind(what);
    return std::string(take(std::ranges::find_if_not(rest_, isNameCharacter) - rest_.begin()));
}

std::string Scanner::variable() {
    if (!accept("$")) failToFind("a variable, which begins with $");
    return name("the variable's name");
}

} // namespace clew::yarn
