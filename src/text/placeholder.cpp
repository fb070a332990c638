#include "text/placeholder.h"

#include "core/strings.h"

#include <algorithm>

namespace clew {

std::optional<Placeholder> Placeholder::at(std::string_view text) {
    constexpr size_t longest = 256;
    if (!text.starts_with('{') || text.starts_with("{sound:")) return std::nullopt;
    const size_t end = text.substr(0, longest).find_first_of("{}", 1);
    if (end == std::string_view::npos || text[end] != '}') return std::nullopt;

    Placeholder found{text.substr(0, end + 1)};
    std::string_view rest = text.substr(1, end - 1);
    found.name = rest.substr(0,
        std::ranges::find_if(rest, [](char c) { return !isWordCharacter(c) && c != '.' && c != '-'; }) - rest.begin());
    rest.remove_prefix(found.name.size());
    found.showsName = rest.starts_with('=');
    rest.remove_prefix(found.showsName ? 1 : 0);
    if (rest.starts_with("!s") || rest.starts_with("!r") || rest.starts_with("!a")) {
        found.conversion = rest[1];
        rest.remove_prefix(2);
    }
    if (found.name.empty() || (!rest.empty() && rest[0] != ':')) return std::nullopt;
    found.spec = rest.substr(rest.empty() ? 0 : 1);
    return found;
}

std::vector<Placeholder> Placeholder::allIn(std::string_view text) {
    std::vector<Placeholder> all;
    for (size_t from = text.find('{'); from != std::string_view::npos; from = text.find('{', from + 1)) {
        if (text.substr(from).starts_with("{{"))
            ++from;
        else if (const std::optional<Placeholder> slot = at(text.substr(from)))
            all.push_back(*slot);
    }
    return all;
}

} // namespace clew
