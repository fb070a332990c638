#include "luawe/compiler/lexer.h"

#include "core/strings.h"

#include <algorithm>
#include <array>

namespace clew::luawe {
namespace {

constexpr std::array<std::string_view, 21> reservedWords = {"and", "break", "do", "else", "elseif", "end", "false",
    "for", "function", "if", "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while"};

/// Longest first, so that the first match is the right one.
constexpr std::array<std::string_view, 17> longSymbols = {
    "...", "..=", "//=", "..", "//", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "->", "::"};

/// Operators from other languages, and how Luawe spells them.
constexpr std::array<std::array<std::string_view, 2>, 4> foreignSymbols = {
    {{"!=", "~="}, {"&&", "and"}, {"||", "or"}, {"!", "not"}}};

} // namespace

Lexer::Lexer(std::string_view text, std::vector<Span>* tokens) : text_(text), tokens_(tokens) {
    if (text_.starts_with("#!")) at_ = static_cast<u32>(std::min(text_.find('\n'), text_.size()));
    token_ = scan();
}

const Token& Lexer::peek() {
    if (!peeked_) peeked_ = scan();
    return *peeked_;
}

Token Lexer::take() {
    Token taken = std::move(token_);
    previousEnd_ = taken.span.end;
    token_ = peeked_ ? std::move(*peeked_) : scan();
    peeked_.reset();
    return taken;
}

bool Lexer::accept(std::string_view word) {
    if (!token_.is(word)) return false;
    take();
    return true;
}

void Lexer::expect(std::string_view word, std::string_view context) {
    if (!accept(word)) unexpected(fmt::format("'{}' {}", word, context));
}

void Lexer::close(std::string_view word, const Token& opener) {
    if (accept(word)) return;
    const auto line = std::ranges::count(text_.substr(0, opener.span.begin), '\n') + 1;
    unexpected(fmt::format("'{}' to close the '{}' on line {}", word, opener.spelling, line));
}

Token Lexer::expectName(std::string_view what) {
    if (token_.kind != Token::Kind::Name) unexpected(what);
    return take();
}

void Lexer::splitToken() {
    previousEnd_ = ++token_.span.begin;
    token_.spelling.remove_prefix(1);
}

void Lexer::unexpected(std::string_view wanted) const {
    std::string found = fmt::format("'{}'", token_.spelling.substr(0, 40));
    if (token_.kind >= Token::Kind::String) found = token_.kind > Token::Kind::TemplateBegin ? "'}'" : "a string";
    if (token_.kind == Token::Kind::End) found = "the end of the file";
    throw SyntaxError{token_.span.begin, fmt::format("expected {}, got {}", wanted, found)};
}

bool Lexer::startsLine() const {
    return text_.substr(previousEnd_, token_.span.begin - previousEnd_).find('\n') != std::string_view::npos;
}

Lexer::Nesting::Nesting(Lexer& lexer) : lexer_(lexer) {
    if (lexer.depth_ == nestingLimit) {
        throw SyntaxError{
            lexer.token_.span.begin, fmt::format("this is nested too deeply: the limit is {} levels", nestingLimit)};
    }
    ++lexer.depth_;
}

Token Lexer::scan() {
    skipBlank();
    Token token;
    token.span.begin = at_;
    if (at_ < text_.size()) scanBody(token);
    token.span.end = at_;
    token.spelling = text_.substr(token.span.begin, at_ - token.span.begin);
    if (tokens_ && token.kind != Token::Kind::End) tokens_->push_back(token.span);
    return token;
}

void Lexer::scanBody(Token& token) {
    const char c = current();
    const std::string_view rest = text_.substr(at_);
    if (isDigit(c) || (c == '.' && isDigit(current(1)))) return scanNumber(token);
    if (isWordCharacter(c)) {
        while (isWordCharacter(current())) ++at_;
        const bool reserved = std::ranges::binary_search(reservedWords, rest.substr(0, at_ - token.span.begin));
        token.kind = reserved ? Token::Kind::Symbol : Token::Kind::Name;
        return;
    }

    token.kind = Token::Kind::String;
    if (c == '"' || c == '\'' || c == '`') return scanQuoted(token, c);
    if (c == '[' && scanLongBracket(token.text)) return;
    if (c == '{') braces_.push_back(false);
    if (c == '}' && !braces_.empty()) {
        const bool resumesTemplate = braces_.back();
        braces_.pop_back();
        if (resumesTemplate) {
            token.kind = Token::Kind::TemplateEnd;
            return scanQuoted(token, '`');
        }
    }

    token.kind = Token::Kind::Symbol;
    for (const auto& [foreign, ours] : foreignSymbols) {
        if (rest.starts_with(foreign))
            throw SyntaxError{at_, fmt::format("unexpected '{}'; did you mean '{}'?", foreign, ours)};
    }
    if (static_cast<u8>(c) >= 0x80) {
        size_t length = 0;
        const u32 character = decodeUtf8(rest, length).value_or(0xFFFD);
        throw SyntaxError{at_, fmt::format("unexpected '{}' (U+{:04X}); outside strings and comments, use plain ASCII",
                                   rest.substr(0, length), character)};
    }
    const auto* symbol = std::ranges::find_if(longSymbols, [&](std::string_view s) { return rest.starts_with(s); });
    at_ += symbol == longSymbols.end() ? 1 : symbol->size();
}

void Lexer::skipBlank() {
    for (;;) {
        while (isSpace(current())) ++at_;
        if (current() != '-' || current(1) != '-') return;
        at_ += 2;
        if (std::string ignored; current() == '[' && scanLongBracket(ignored)) continue;
        while (at_ < text_.size() && current() != '\n') ++at_;
    }
}

void Lexer::scanNumber(Token& token) {
    const char base = current() == '0' ? toLower(current(1)) : '\0';
    std::string digits;
    const auto inExponent = [&] {
        return (current() == '+' || current() == '-') && base != 'x' && toLower(digits.back()) == 'e';
    };
    for (; isWordCharacter(current()) || (current() == '.' && base != 'x') || inExponent(); ++at_) {
        if (current() != '_') digits += current();
    }

    std::optional<double> number;
    if (base != 'b') {
        number = parseNumber(digits);
    } else if (digits.size() > 2 && digits.find_first_not_of("01", 2) == std::string::npos) {
        number = 0;
        for (const char bit : digits.substr(2)) number = *number * 2 + digitValue(bit);
    }
    if (!number) throw SyntaxError{token.span.begin, fmt::format("'{:.40}' is not a number", digits)};
    token.kind = Token::Kind::Number;
    token.number = *number;
}

void Lexer::scanQuoted(Token& token, char quote) {
    for (++at_; current() != quote;) {
        if (at_ >= text_.size() || current() == '\n') {
            throw SyntaxError{token.span.begin, fmt::format("this string has no closing {} on its line", quote)};
        }
        const char c = text_[at_++];
        if (c == '{' && quote == '`') {
            if (current() == '{')
                throw SyntaxError{at_ - 1, "'{{' is not allowed in a template; write \\{ for a brace"};
            token.kind = token.kind == Token::Kind::String ? Token::Kind::TemplateBegin : Token::Kind::TemplateMiddle;
            braces_.push_back(true);
            return;
        }
        if (c == '\\')
            scanEscape(token.text);
        else
            token.text += c;
    }
    ++at_;
}

void Lexer::scanEscape(std::string& text) {
    const u32 start = at_ - 1;
    const auto digits = [&](int base, int least, int most, u32 largest) {
        u64 value = 0;
        int count = 0;
        for (; count < most && digitValue(current()) < base; ++count) value = value * base + digitValue(text_[at_++]);
        if (count < least || value > largest) throw SyntaxError{start, "this escape is malformed"};
        return static_cast<u32>(value);
    };

    const char c = current();
    if (isDigit(c)) {
        text += static_cast<char>(digits(10, 1, 3, 255));
        return;
    }
    if (at_ < text_.size()) ++at_;
    if (c == 'x') {
        text += static_cast<char>(digits(16, 2, 2, 255));
    } else if (c == 'u') {
        const bool opened = current() == '{';
        at_ += opened ? 1 : 0;
        appendUtf8(text, digits(16, 1, 15, 0x10FFFF));
        if (!opened || current() != '}') throw SyntaxError{start, "expected an escape such as \\u{2764}"};
        ++at_;
    } else if (c == 'z') {
        while (isSpace(current())) ++at_;
    } else {
        const size_t known = std::string_view("abfnrtv").find(c);
        text += known == std::string_view::npos ? c : "\a\b\f\n\r\t\v"[known];
    }
}

bool Lexer::scanLongBracket(std::string& text) {
    size_t level = 0;
    while (current(level + 1) == '=') ++level;
    if (current(level + 1) != '[') return false;
    const std::string closer = ']' + std::string(level, '=') + ']';
    const size_t begin = at_ + closer.size() + (current(closer.size()) == '\n' ? 1 : 0);
    const size_t end = text_.find(closer, begin);
    if (end == std::string_view::npos) throw SyntaxError{at_, fmt::format("this is never closed by '{}'", closer)};
    text = text_.substr(begin, end - begin);
    at_ = static_cast<u32>(end + closer.size());
    return true;
}

} // namespace clew::luawe
