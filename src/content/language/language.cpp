#include "content/language/language.h"

#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

/// Systems and shops name these by a region or an older code, where catalogues often have a script or a newer one.
std::string spelledOut(std::string_view tag) {
    if (tag == "zh-TW" || tag == "zh-HK" || tag == "zh-MO") return fmt::format("zh-Hant{}", tag.substr(2));
    if (tag == "zh-CN" || tag == "zh-SG") return fmt::format("zh-Hans{}", tag.substr(2));
    return baseLanguage(tag) == "no" ? fmt::format("nb{}", tag.substr(2)) : std::string(tag);
}

} // namespace

std::string languageTag(std::string_view typed) {
    std::string tag;
    for (const std::string_view part : splitWords(typed, "-_")) {
        const bool first = tag.empty();
        if (!first) tag += '-';
        // A region is in capitals, and a script begins with one.
        for (size_t i = 0; i < part.size(); ++i)
            tag += !first && (part.size() == 2 || (part.size() == 4 && i == 0)) ? toUpper(part[i]) : toLower(part[i]);
    }
    const size_t baseLength = baseLanguage(tag).size();
    if (!isPlainName(typed) || baseLength < 2 || baseLength > 3 || !isLetter(tag[0]))
        raise("'{:.64}' is not a language tag such as en or pt-BR", typed);
    return tag;
}

bool isAmong(std::string_view tag, std::string_view languages) {
    for (size_t at = 0; at < languages.size();) {
        const size_t end = std::min(languages.find(' ', at), languages.size());
        if (languages.substr(at, end - at) == baseLanguage(tag)) return true;
        at = end + 1;
    }
    return false;
}

size_t closeness(std::string_view wanted, std::string_view found) {
    if (wanted.substr(0, 1) != found.substr(0, 1)) return 0;
    const std::string reader = spelledOut(wanted) + '-';
    const std::string text = spelledOut(found) + '-';
    const auto alike = std::ranges::mismatch(reader, text).in2;
    const auto shared = static_cast<size_t>(std::count(text.begin(), alike, '-'));
    if (shared == 0 || alike == text.end()) return shared == 0 ? 0 : 2 * shared + 1;
    // A script or a variant that was not asked for is further away than another region is.
    const std::string_view rest = std::string_view(text).substr(text.rfind('-', alike - text.begin() - 1) + 1);
    const bool isVariant = std::ranges::any_of(
        splitWords(rest, "-"), [](std::string_view part) { return part.size() >= 4; });
    return isVariant ? std::max<size_t>(2 * shared - 2, 1) : 2 * shared;
}

} // namespace clew
