#include "editor/models/search.h"

#include "core/strings.h"
#include "text/casing.h"

namespace clew::editor {
namespace {

/// In lower case, but for the few characters whose length that would change, so that offsets hold for both.
std::string loweredInPlace(std::string_view text) {
    std::string lower(text);
    for (size_t at = 0; at < text.size();) {
        const size_t begin = at;
        decodeUtf8(text, at);
        const size_t length = at - begin;
        if (length == 1)
            lower[begin] = toLower(text[begin]);
        else if (const std::string letter = lowerCased(text.substr(begin, length), ""); letter.size() == length)
            lower.replace(begin, length, letter);
    }
    return lower;
}

} // namespace

std::vector<Search::Match> Search::matchesIn(std::string_view text) const {
    std::vector<Match> matches;
    if (wanted.empty()) return matches;
    const std::string whole = matchesCase ? std::string(text) : loweredInPlace(text);
    const std::string part = matchesCase ? wanted : loweredInPlace(wanted);
    const auto isInWord = [&](size_t at) {
        return at < text.size() && (isWordCharacter(text[at]) || (text[at] & 0x80) != 0);
    };
    for (size_t at = 0; (at = whole.find(part, at)) != std::string::npos;) {
        if (isWholeWord && ((at > 0 && isInWord(at - 1)) || isInWord(at + part.size()))) {
            ++at;
            continue;
        }
        matches.push_back({at, at + part.size()});
        at += part.size();
    }
    return matches;
}

std::string withReplaced(std::string_view text, std::span<const Search::Match> matches, std::string_view replacement) {
    std::string changed;
    size_t at = 0;
    for (const auto& [begin, end] : matches) {
        changed.append(text.substr(at, begin - at)).append(replacement);
        at = end;
    }
    return changed.append(text.substr(at));
}

} // namespace clew::editor
