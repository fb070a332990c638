#include "import/fluent/syntax.h"

#include "core/strings.h"
#include "import/imported.h"

#include <algorithm>

namespace clew::fluent {
namespace {

using Kind = Element::Kind;

class Parser {
public:
    explicit Parser(const Source& source) : source_(source), text_(source.text) {}

    void file(Entries& entries, Diagnostics& skipped) {
        u32 line = 1;
        const size_t before = skipped.size();
        for (size_t start = 0; skipBlank(), at_ < text_.size();) {
            line += static_cast<u32>(std::count(&text_[start], &text_[at_], '\n'));
            start = at_;
            try {
                entry(entries, {source_.name, line, 1});
            } catch (const Misread& misread) {
                if (skipped.size() - before == mistakeLimit)
                    raise("this has over {} mistakes, so the rest is not read", mistakeLimit);
                skipped.push_back(misread.problem);
                at_ = start;
                depth_ = 0;
                skipToNextEntry();
            }
        }
    }

private:
    static constexpr size_t mistakeLimit = 200;

    void skipLine() { at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1; }

    void skipToNextEntry() {
        skipLine();
        while (at_ < text_.size() && !isLetter(next()) && next() != '-' && next() != '#') skipLine();
    }

    void entry(Entries& entries, const Place& place) {
        if (at_ > 0 && text_[at_ - 1] != '\n')
            fail("a message begins at the start of a line, and the rest of it is indented with spaces");
        if (next() == '#') return skipLine();
        const bool isTerm = take("-");
        const std::string id = (isTerm ? "-" : "") + name();
        bool hasWords = false;
        for (std::string key = id;; key = id + '.' + name()) {
            skipSpaces();
            if (!take("=")) fail("expected =");
            Pattern words = pattern();
            if (words.empty() && key != id) fail("this attribute has no words");
            hasWords |= !words.empty();
            if (!words.empty() && !entries.try_emplace(key, Entry{std::move(words), place}).second)
                throw Misread(place.problem(fmt::format("this language has '{:.64}' already", key)));
            if (skipBlank(); !take(".")) break;
        }
        if (!hasWords) throw Misread(place.problem(fmt::format("'{:.64}' has no words", id)));
    }

    [[noreturn]] void fail(std::string message) const { throw Misread(source_.problem(at_, std::move(message))); }
    [[nodiscard]] char next(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    [[nodiscard]] size_t pastAny(std::string_view characters) const {
        return std::min(text_.find_first_not_of(characters, at_), text_.size());
    }
    void skipSpaces() { at_ = pastAny(" "); }
    void skipBlank() { at_ = pastAny(" \n"); }
    bool take(std::string_view symbol) {
        const bool isThere = text_.substr(at_).starts_with(symbol);
        at_ += isThere ? symbol.size() : 0;
        return isThere;
    }
    void expect(std::string_view symbol) {
        if (skipBlank(); !take(symbol)) fail(fmt::format("expected {}", symbol));
    }
    std::string upTo(size_t end) {
        const size_t start = std::exchange(at_, end);
        return std::string(text_.substr(start, end - start));
    }

    std::string name() {
        if (!isLetter(next())) fail(next() == '\t' ? "Fluent indents with spaces, not tabs" : "expected a name");
        size_t length = 0;
        while (isWordCharacter(next(length)) || next(length) == '-') ++length;
        return upTo(at_ + length);
    }

    [[nodiscard]] bool isAtLiteral() const { return next() == '"' || isDigit(next(next() == '-' ? 1 : 0)); }

    std::string literal() {
        if (!isAtLiteral()) fail("expected a number, or a text in quotes");
        if (!take("\"")) return upTo(std::min(text_.find_first_not_of("0123456789.", at_ + 1), text_.size()));
        std::string words;
        while (!take("\"")) {
            if (next() == '\n' || at_ == text_.size()) fail("this quote is never closed");
            const int digits = take("\\u") ? 4 : take("\\U") ? 6 : 0;
            char32_t character = 0;
            for (int i = 0; i < digits; ++i) {
                if (digitValue(next()) >= 16) fail(fmt::format("expected {} hexadecimal digits", digits));
                character = character * 16 + digitValue(text_[at_++]);
            }
            if (digits > 0)
                appendUtf8(
                    words, character > 0x10FFFF || (character >= 0xD800 && character < 0xE000) ? 0xFFFD : character);
            else if (take("\\") && next() != '"' && next() != '\\')
                fail(R"(this is no escape; write \\ for a backslash)");
            else
                words += text_[at_++];
        }
        return words;
    }

    /// It goes on through lines that are indented, and loses the indent that they all have.
    Pattern pattern() {
        Pattern parts;
        std::vector<size_t> lineStarts;
        size_t common = text_.size();
        for (skipSpaces(); at_ < text_.size();) {
            if (next() == '{') {
                parts.push_back(placeable());
            } else if (next() == '}') {
                if (depth_ > 0) fail("a select's closing brace goes on a line of its own");
                fail(R"(this brace closes nothing; write {"}"} to show one)");
            } else if (next() != '\n') {
                parts.push_back({Kind::Words, upTo(std::min(text_.find_first_of("{}\n", at_), text_.size()))});
            } else {
                const size_t first = pastAny(" \n");
                const size_t indent = first - text_.rfind('\n', first - 1) - 1;
                const char begins = next(first - at_);
                if (begins != '{' && (indent == 0 || first == text_.size() ||
                                         std::string_view("[*.}").find(begins) != std::string_view::npos))
                    break;
                const auto breaks = static_cast<size_t>(std::ranges::count(upTo(first), '\n'));
                common = std::min(common, indent);
                lineStarts.push_back(parts.size());
                parts.push_back(
                    {Kind::Words, std::string(parts.empty() ? 0 : breaks, '\n') + std::string(indent, ' ')});
            }
        }
        for (const size_t each : lineStarts) parts[each].text.resize(parts[each].text.size() - common);
        if (!parts.empty() && text_[at_ - 1] == ' ')
            parts.back().text.erase(parts.back().text.find_last_not_of(' ') + 1);
        return parts;
    }

    Element placeable() {
        ++at_;
        Element inner = expression();
        if (skipBlank(); take("->")) inner = select(std::move(inner));
        expect("}");
        return inner;
    }

    Element select(Element selector) {
        Element whole{.kind = Kind::Select};
        whole.parts.push_back(std::move(selector));
        deepen();
        for (skipBlank(); next() == '[' || next() == '*'; skipBlank()) {
            Element variant{.kind = Kind::Variant, .isDefault = take("*")};
            expect("[");
            skipBlank();
            variant.text = isAtLiteral() ? literal() : name();
            expect("]");
            variant.parts = pattern();
            if (variant.parts.empty()) fail("this variant has no words");
            whole.parts.push_back(std::move(variant));
        }
        --depth_;
        if (std::ranges::count_if(whole.parts, &Element::isDefault) != 1)
            fail("a select needs one default variant, which has a * before it");
        return whole;
    }

    void deepen() {
        if (++depth_ > nestingLimit)
            fail(fmt::format("this is nested more than {} deep, which is the limit", nestingLimit));
    }

    Element expression() {
        deepen();
        skipBlank();
        Element made = next() == '{'   ? placeable()
                       : isAtLiteral() ? Element{Kind::Words, literal()}
                       : take("$")     ? Element{Kind::Variable, name()}
                                       : referenceOrCall();
        --depth_;
        return made;
    }

    Element referenceOrCall() {
        const bool isTerm = take("-");
        Element made{Kind::Reference, (isTerm ? "-" : "") + name()};
        if (take(".")) made.text += '.' + name();
        if (skipBlank(); next() != '(') return made;
        if (!isTerm && made.text != "NUMBER") fail(fmt::format("the only function is NUMBER, not {:.64}", made.text));
        for (++at_; skipBlank(), !take(")");) {
            Element argument = expression();
            if (skipBlank(); argument.kind == Kind::Reference && take(":")) {
                skipBlank();
                made.options[argument.text] = literal();
            } else {
                made.parts.push_back(std::move(argument));
            }
            if (skipBlank(); next() != ')') expect(",");
        }
        if (!isTerm && made.parts.size() != 1) fail("NUMBER takes one value");
        made.kind = isTerm ? Kind::Reference : Kind::Number;
        return made;
    }

    const Source& source_;
    std::string_view text_;
    size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

void parse(const Source& source, Entries& entries, Diagnostics& skipped) { Parser(source).file(entries, skipped); }

} // namespace clew::fluent
