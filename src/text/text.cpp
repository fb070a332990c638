#include "text/text.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

std::string_view Text::in(std::string_view language) const {
    const auto baseOf = [](std::string_view tag) { return tag.substr(0, tag.find('-')); };
    for (std::string_view wanted = language;; wanted = wanted.substr(0, wanted.rfind('-'))) {
        if (const auto found = std::ranges::find(translations, wanted, &Translation::language);
            found != translations.end())
            return found->words;
        if (wanted == baseOf(wanted)) break;
    }
    for (const Translation& translation : translations) {
        if (baseOf(translation.language) == baseOf(language)) return translation.words;
    }
    return source;
}

std::string languageTag(std::string_view typed) {
    std::string tag;
    for (const std::string_view part : splitWords(typed, "-_")) {
        const bool first = tag.empty();
        if (!first) tag += '-';
        // A region is in capitals, and a script begins with one.
        for (size_t i = 0; i < part.size(); ++i)
            tag += !first && (part.size() == 2 || (part.size() == 4 && i == 0)) ? toUpper(part[i]) : toLower(part[i]);
    }
    const size_t baseLength = std::min(tag.find('-'), tag.size());
    if (!isPlainName(typed) || baseLength < 2 || baseLength > 3 || !isLetter(tag[0]))
        refuse("'{:.64}' is not a language tag such as en or pt-BR", typed);
    return tag;
}

const Type& Text::Translation::describe() {
    static const Type type = record<Translation>(
        "Translation", "", {internal("language", &Translation::language), internal("words", &Translation::words)});
    return type;
}

const Type& Text::describe() {
    static const Type type = record<Text>("Text",
        R"(Words for the player: a string, a number, or translations such as { en = "Hello", fr = "Bonjour" }.)",
        {internal("source", &Text::source), internal("translations", &Text::translations)}, {},
        {.parse = [](void* self, std::string_view words) { *static_cast<Text*>(self) = {std::string(words)}; }});
    return type;
}

} // namespace clew
