// Lines, options and commands.

#include "content/language/yarn_markup.h"
#include "core/strings.h"
#include "import/yarn/scanner.h"

#include <algorithm>
#include <array>
#include <utility>

namespace clew::yarn {
namespace {

constexpr size_t placeholderLimit = 200;

/// Finds the colon that ends a speaker's name, as a line's characters go by.
struct ColonFinder {
    std::optional<size_t> colon;
    bool isInMarkup = false;
    bool isInQuotes = false;

    void pass(std::string_view before, std::string_view rest) {
        const char c = rest[0];
        if (c == '"' && isInMarkup) isInQuotes = !isInQuotes;
        if ((c == '[' || c == ']') && !isInQuotes) isInMarkup = c == '[';
        if (c != ':' || isInMarkup || colon) return;
        const bool isInTime = !before.empty() && isDigit(before.back()) && rest.size() > 1 && isDigit(rest[1]);
        if (!isInTime && !rest.starts_with(R"(:\/)")) colon = before.size();
    }
};

void splitOffSpeaker(Line& line, size_t colon) {
    const std::string_view whole = line.source;
    const std::string_view speaker = trim(whole.substr(0, colon));
    const std::string_view said = trim(whole.substr(colon + 1));
    if (speaker.empty() || said.empty()) return;
    if (speaker.find('[') != std::string_view::npos && !render(speaker, "en").mistake.empty()) return;
    line.speaker = speaker;
    line.source = std::string(said);
}

/// A word that is not quoted is a number or a truth if it looks like one.
void guessType(Expression& piece) {
    const std::string_view digits = std::string_view(piece.text).substr(piece.text.starts_with('-') ? 1 : 0);
    const bool isPadded = digits.size() > 1 && digits[0] == '0' && isDigit(digits[1]);
    const bool isNumber = !isPadded && digits.size() <= 15 &&
                          digits.find_first_not_of("0123456789.") == std::string_view::npos && parseNumber(digits);
    if (isNumber) piece.kind = Expression::Kind::Number;
    if (piece.text == "true" || piece.text == "false") piece.kind = Expression::Kind::Bool;
}

} // namespace

Statement Scanner::statement() {
    skipSpaces();
    Statement made{.at = offset()};
    if (accept("<<")) {
        readCommand(made);
        while (!isDone() && rest_.starts_with('#')) readTag(made.text);
        return made;
    }
    if (accept("->"))
        made.kind = Statement::Kind::Option;
    else if (accept("=>"))
        made.kind = Statement::Kind::Item;
    readText(made);
    readTrailers(made);
    return made;
}

void Scanner::readText(Statement& made) {
    skipSpaces();
    const u32 begin = offset();
    Line& line = made.text;
    ColonFinder finder;
    while (!rest_.empty() && rest_[0] != '#' && !rest_.starts_with("//") && !rest_.starts_with("<<")) {
        const char c = rest_[0];
        if (c == '\\') {
            readEscape(line.source);
        } else if (c == '{') {
            readPlaceholder(line);
        } else {
            finder.pass(line.source, rest_);
            line.source.append(c == '}' ? 2 : 1, take(1)[0]);
        }
        if (!isSpace(c)) line.end = offset();
    }
    line.source.resize(trim(line.source).size());
    if (line.source.empty())
        fail(rest_.starts_with('#') ? R"(a tag follows a line's words; write \# for the sign itself)"
                                    : "this needs some words");
    if (finder.colon && made.kind != Statement::Kind::Option) splitOffSpeaker(line, *finder.colon);
    if (line.source.find('[') == std::string::npos) return;
    if (std::string mistake = render(line.source, "en").mistake; !mistake.empty())
        throw Mistake{begin, std::move(mistake)};
}

void Scanner::readEscape(std::string& source) {
    take(1);
    const char c = rest_.empty() ? ' ' : rest_[0];
    const auto isOneOf = [c](std::string_view all) { return all.find(c) != std::string_view::npos; };
    if (isOneOf("{}"))
        source.append(2, take(1)[0]);
    else if (isOneOf("<>#/:"))
        source += take(1);
    else if (isOneOf(R"([]\"%)"))
        source.append("\\").append(take(1));
    else
        source += R"(\\)";
}

void Scanner::readPlaceholder(Line& line) {
    if (line.values.size() == placeholderLimit)
        fail(fmt::format("this line has more than {} values, which is the limit", placeholderLimit));
    take(1);
    Expression value = interpolated();
    const bool isNamed = value.kind == Expression::Kind::Variable && isPlainName(value.text);
    const std::string key = isNamed ? value.text : std::to_string(line.values.size());
    line.source += fmt::format("{{{}}}", key);
    if (std::ranges::count(line.values, key, &Placeholder::name) == 0) line.values.push_back({key, std::move(value)});
}

void Scanner::readTrailers(Statement& made) {
    while (!isDone()) {
        if (rest_.starts_with('#')) {
            readTag(made.text);
        } else if (!rest_.starts_with("<<")) {
            fail(R"(words cannot follow a tag or a condition; write \# or \< for the signs themselves)");
        } else if (made.value || made.isOnce) {
            fail("a line has only one condition; join them with `and`");
        } else {
            take(2);
            made.isOnce = accept("once");
            if (!made.isOnce && !accept("if"))
                fail("only <<if>> or <<once>> may follow a line's words; a command goes on a line of its own");
            made.value = made.isOnce ? onceCondition() : expression();
            expect(">>");
        }
        made.text.end = offset();
    }
}

void Scanner::readTag(Line& line) {
    const u32 at = offset();
    take(1);
    size_t length = 0;
    const auto ends = [](std::string_view rest) {
        return isSpace(rest[0]) || rest[0] == '#' || rest.starts_with("<<") || rest.starts_with("//");
    };
    while (length < rest_.size() && !ends(rest_.substr(length))) ++length;
    const std::string_view tag = take(length);
    if (tag.empty()) throw Mistake{at, R"(a tag needs a name; write \# for the sign itself)"};
    if (!tag.starts_with("line:") && !tag.starts_with("shadow:")) {
        line.tags.emplace_back(tag);
        return;
    }
    if (!line.id.empty()) throw Mistake{at, "this line has an id already"};
    line.isShadow = tag.starts_with("shadow:");
    line.id = tag.substr(tag.find(':') + 1);
    if (line.id.empty()) throw Mistake{at, "an id must follow the colon"};
}

std::optional<Expression> Scanner::onceCondition() { return accept("if") ? std::optional(expression()) : std::nullopt; }

void Scanner::readCommand(Statement& made) {
    skipSpaces();
    if (!readKeyword(made)) {
        made.kind = Statement::Kind::Command;
        for (; !rest_.starts_with(">>") && !rest_.empty(); skipSpaces()) made.words.push_back(word());
        if (made.words.empty()) failToFind("a command");
    }
    expect(">>");
}

bool Scanner::readKeyword(Statement& made) {
    using enum Statement::Kind;
    static constexpr auto keywords = std::to_array<std::pair<std::string_view, Statement::Kind>>(
        {{"if", If}, {"elseif", ElseIf}, {"else", Else}, {"endif", EndIf}, {"once", Once}, {"endonce", EndOnce},
            {"set", Set}, {"declare", Declare}, {"call", Call}, {"jump", Jump}, {"detour", Detour}, {"return", Return},
            {"stop", Stop}, {"enum", Enum}, {"case", Case}, {"endenum", EndEnum}});
    const std::string_view first = rest_.substr(0, rest_.find_first_of(" \t>($!{"));
    const auto* found = std::ranges::find(keywords, first, &std::pair<std::string_view, Statement::Kind>::first);
    if (found == keywords.end()) return false;
    made.kind = found->second;
    // <<stop music>> is the game's own.
    if (made.kind == Stop && !trim(rest_.substr(first.size())).starts_with(">>")) return false;
    take(first.size());

    if (made.kind == If || made.kind == ElseIf || made.kind == Call) made.value = expression();
    if (made.kind == Call && made.value->kind != Expression::Kind::Call)
        throw Mistake{made.value->at, "<<call>> takes a function, as in <<call ring(3)>>"};
    if (made.kind == Else && accept("if")) throw Mistake{made.at, "write <<elseif ...>> as one word"};
    if (made.kind == Once) made.value = onceCondition();
    if (made.kind == Set || made.kind == Declare) readAssignment(made);
    if (made.kind == Jump || made.kind == Detour) readDestination(made);
    if (made.kind == Enum || made.kind == Case) made.name = name("a name");
    if (made.kind == Case && accept("=")) made.value = expression();
    return true;
}

void Scanner::readAssignment(Statement& made) {
    skipSpaces();
    const u32 at = offset();
    made.name = variable();
    for (const std::string_view compound : {"+=", "-=", "*=", "/=", "%="}) {
        if (made.kind != Statement::Kind::Set || !accept(compound)) continue;
        made.value = {Expression::Kind::Operation, offset() - 2, {compound[0]}};
        made.value->operands.push_back({Expression::Kind::Variable, at, made.name});
        made.value->operands.push_back(expression());
        return;
    }
    if (!accept("=") && !accept("to")) failToFind("'=' or 'to'");
    made.value = expression();
    if (made.kind == Statement::Kind::Declare && accept("as")) made.typeName = name("a type");
}

void Scanner::readDestination(Statement& made) {
    if (accept("{")) {
        made.value = interpolated();
        return;
    }
    const u32 at = offset();
    const auto isInTitle = [](char c) { return isNameCharacter(c) || c == '.'; };
    const std::string_view title = take(std::ranges::find_if_not(rest_, isInTitle) - rest_.begin());
    if (title.empty()) failToFind("a node's title, or an expression in braces");
    made.value = {Expression::Kind::String, at, std::string(title)};
}

Word Scanner::word() {
    Word made;
    const u32 at = offset();
    const bool isQuoted = accept("\"");
    bool isInWords = false;
    while (isQuoted ? !rest_.starts_with('"') : !rest_.empty() && !isSpace(rest_[0]) && !rest_.starts_with(">>")) {
        if (rest_.empty()) throw Mistake{at, "this string is never closed"};
        if (rest_[0] == '{') {
            take(1);
            made.pieces.push_back(interpolated());
            isInWords = false;
            continue;
        }
        if (rest_.size() > 1 && rest_[0] == '\\' &&
            std::string_view(R"("\{}>)").find(rest_[1]) != std::string_view::npos)
            take(1);
        if (!std::exchange(isInWords, true)) made.pieces.push_back({Expression::Kind::String, offset()});
        made.pieces.back().text += take(1);
    }
    take(isQuoted ? 1 : 0);
    if (isQuoted && !isInWords) made.pieces.push_back({Expression::Kind::String, at});
    if (!isQuoted && isInWords && made.pieces.size() == 1) guessType(made.pieces[0]);
    return made;
}

} // namespace clew::yarn
