#include "editor/views/colouring.h"

#include "core/strings.h"
#include "import/mwl/lines.h"

#include <algorithm>

namespace clew::editor {
namespace {

/// Just past `closing`, or else the end of the text.
size_t past(std::string_view text, size_t from, std::string_view closing) {
    const size_t found = text.find(closing, from);
    return found == std::string_view::npos ? text.size() : found + closing.size();
}

/// Where a [[long]] string that opens at `at` ends, or 0 if none opens.
size_t pastLongBracket(std::string_view text, size_t at) {
    const size_t second = text.find_first_not_of('=', at + 1);
    if (second == std::string_view::npos || text[at] != '[' || text[second] != '[') return 0;
    return past(text, second, ']' + std::string(second - at - 1, '=') + ']');
}

size_t pastQuote(std::string_view text, size_t opening) {
    size_t at = opening + 1;
    while (at < text.size() && text[at] != text[opening] && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

} // namespace

std::vector<Phrase> colourLuawe(std::string_view text) {
    static const std::vector<std::string_view> keywords = splitWords(
        "and break const continue do else elseif end export false for function if in local nil not or repeat return "
        "then true until while");
    std::vector<Phrase> phrases;
    for (size_t at = 0; at < text.size();) {
        const char first = text[at];
        size_t end = at + 1;
        Phrase::Sort sort = Phrase::Plain;
        if (text.substr(at).starts_with("--")) {
            sort = Phrase::Comment;
            end = pastLongBracket(text, at + 2);
            if (end == 0) end = past(text, at, "\n");
        } else if (first == '"' || first == '\'' || first == '`' || pastLongBracket(text, at) != 0) {
            sort = Phrase::String;
            end = first == '[' ? pastLongBracket(text, at) : pastQuote(text, at);
        } else if (isWordCharacter(first)) {
            while (end < text.size() && (isWordCharacter(text[end]) || (isDigit(first) && text[end] == '.'))) ++end;
            sort = isDigit(first)                                                ? Phrase::Number
                   : std::ranges::count(keywords, text.substr(at, end - at)) > 0 ? Phrase::Keyword
                   : text.substr(end).starts_with('(')                           ? Phrase::Call
                                                                                 : Phrase::Plain;
        }
        if (phrases.empty() || phrases.back().sort != sort) phrases.push_back({at, sort});
        at = end;
    }
    return phrases;
}

std::vector<Phrase> colourMwl(std::string_view text) {
    std::vector<Phrase> phrases(1);
    for (const mwl::Line& line : mwl::linesOf(text)) {
        if (line.text.empty()) continue;
        const size_t begin = line.text.data() - text.data();
        const bool isMacro = line.text[0] == '{' || !mwl::directiveOf(line.text).empty();
        phrases.push_back({begin, isMacro               ? Phrase::Call
                                  : line.text[0] == '#' ? Phrase::Comment
                                  : line.text[0] == '[' ? Phrase::Keyword
                                                        : Phrase::Plain});
        if (const size_t equals = line.text.find('=');
            equals != std::string_view::npos && phrases.back().sort == Phrase::Plain)
            phrases.push_back(
                {begin + equals + 1, parseNumber(line.text.substr(equals + 1)) ? Phrase::Number : Phrase::String});
    }
    return phrases;
}

} // namespace clew::editor
