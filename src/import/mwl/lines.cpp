#include "import/mwl/lines.h"

#include "core/strings.h"

#include <algorithm>

namespace clew::mwl {
namespace {

/// Where the line that begins `rest` ends. One that runs on and is never closed is left as one line.
size_t endOfLine(std::string_view rest) {
    const size_t newline = std::min(rest.find('\n'), rest.size());
    const std::string_view line = rest.substr(0, newline);
    size_t closing = std::string_view::npos;
    if (line.starts_with('{')) {
        // A use that is never closed must not send every later one to the end of the file.
        constexpr size_t longestUse = 1 << 14;
        closing = closingBrace(rest.substr(0, std::max(newline, longestUse)), 0);
    } else if (const size_t equals = line.find('='); equals != std::string_view::npos && !line.starts_with('#')) {
        std::string_view value = trim(line.substr(equals + 1));
        if (value.starts_with('_')) value = trim(value.substr(1));
        if (!value.starts_with('"')) return newline;
        closing = rest.find('"', value.data() - rest.data() + 1);
        while (closing != std::string_view::npos && rest.substr(closing + 1).starts_with('"'))
            closing = rest.find('"', closing + 2);
    }
    return closing == std::string_view::npos || closing < newline ? newline
                                                                  : std::min(rest.find('\n', closing), rest.size());
}

} // namespace

std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (u32 number = 1; !text.empty();) {
        const size_t indent = std::min(text.find_first_not_of(" \t"), text.size());
        text.remove_prefix(indent);
        const std::string_view line = text.substr(0, endOfLine(text));
        lines.push_back({trim(line), number, static_cast<u32>(indent + 1)});
        number += 1 + static_cast<u32>(std::ranges::count(line, '\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::string_view directiveOf(std::string_view line) {
    if (!line.starts_with('#')) return {};
    const std::string_view word = line.substr(1, line.find_first_of(" \t\"") - 1);
    constexpr std::array<std::string_view, 8> words = {
        "define", "enddef", "arg", "ifdef", "ifndef", "else", "endif", "include"};
    return std::ranges::find(words, word) == words.end() ? "" : word;
}

bool isName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && name[0] != '-' &&
           std::ranges::all_of(name, [](char c) { return isWordCharacter(c) || c == '-'; });
}

size_t closingBrace(std::string_view text, size_t opening) {
    int depth = 0;
    bool quoted = false;
    for (size_t at = opening; at < text.size(); ++at) {
        quoted ^= text[at] == '"';
        if (!quoted) depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        if (depth == 0) return at;
    }
    return std::string_view::npos;
}

} // namespace clew::mwl
