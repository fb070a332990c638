#include "import/mwl/macro.h"

#include "core/strings.h"

#include <algorithm>

namespace clew::mwl {
namespace {

/// At spaces outside quotes, braces and round brackets. A _ stays with the quote after it.
std::vector<std::string_view> splitArguments(std::string_view text) {
    std::vector<std::string_view> pieces;
    while (!(text = trim(text)).empty()) {
        size_t end = 0;
        for (int depth = 0, quotes = 0; end < text.size(); ++end) {
            const char c = text[end];
            quotes += c == '"' ? 1 : 0;
            if (quotes % 2 == 1) continue;
            depth += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
            const bool marksText = end > 0 && text[end - 1] == '_' && (end == 1 || text[end - 2] == '=');
            if (isSpace(c) && depth <= 0 && !(marksText && trim(text.substr(end)).starts_with('"'))) break;
        }
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return pieces;
}

} // namespace

Arguments Macro::bind(std::string_view use, const std::function<std::string(std::string_view)>& expand) const {
    Arguments arguments = parameters;
    size_t position = 0;
    for (std::string_view given : splitArguments(use)) {
        const size_t equals = given.find('=');
        auto parameter = std::ranges::find(arguments, given.substr(0, equals), &Arguments::value_type::first);
        if (equals != std::string_view::npos && parameter != arguments.end())
            given.remove_prefix(equals + 1);
        else if (position < arguments.size())
            parameter = arguments.begin() + static_cast<ptrdiff_t>(position++);
        else
            raise("{} takes {} arguments; put one that has spaces in quotes or round brackets", name, arguments.size());
        if (given.starts_with('(') && given.ends_with(')')) given = given.substr(1, given.size() - 2);
        parameter->second = expand(given);
    }
    return arguments;
}

Macro readMacro(std::span<const Line> lines, size_t& at, const Frame& frame) {
    const size_t first = at;
    const auto end = std::find_if(lines.begin() + static_cast<ptrdiff_t>(first) + 1, lines.end(),
        [](const Line& line) { return directiveOf(line.text) == "enddef" || directiveOf(line.text) == "define"; });
    if (end == lines.end() || directiveOf(end->text) != "enddef") raise("this #define has no #enddef");
    at = end - lines.begin();

    const std::vector<std::string_view> words = splitWords(lines[first].text);
    if (words.size() < 2 || !std::ranges::all_of(std::span(words).subspan(1), isName))
        raise("expected #define NAME, and then the names of any parameters");
    Macro macro{words[1], {}, lines.subspan(first + 1, at - first - 1), frame.file, frame.placeOf(lines[first])};
    for (const std::string_view name : std::span(words).subspan(2)) macro.parameters.emplace_back(name, "");
    for (const Line& line : macro.body) {
        if (directiveOf(line.text) != "arg") continue;
        const std::string_view rest = trim(line.text.substr(4));
        const std::string_view name = rest.substr(0, rest.find_first_of(" \t="));
        macro.parameters.emplace_back(name, trim(rest.substr(std::min(name.size() + 1, rest.size()))));
    }
    constexpr size_t parameterLimit = 64;
    if (macro.parameters.size() > parameterLimit) raise("a macro can have {} parameters", parameterLimit);
    return macro;
}

std::string_view withoutQuotes(std::string_view value) {
    const std::string_view bare = value.starts_with('_') ? trim(value.substr(1)) : value;
    return bare.size() >= 2 && bare.starts_with('"') && bare.ends_with('"') ? bare.substr(1, bare.size() - 2) : value;
}

} // namespace clew::mwl
