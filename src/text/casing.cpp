#include "text/casing.h"

#include "content/language/language.h"
#include "core/strings.h"
#include "text/typeset.h"

// cmake/dependencies makes these from musl's.
extern "C" unsigned clew_towlower(unsigned character); // NOLINT(readability-identifier-naming)
extern "C" unsigned clew_towupper(unsigned character); // NOLINT(readability-identifier-naming)

namespace clew {
namespace {

bool hasCase(char32_t c) { return clew_towlower(c) != c || clew_towupper(c) != c; }

} // namespace

std::string upperCased(std::string_view text, std::string_view language) {
    const bool isTurkic = isAmong(language, "tr az");
    Styled out;
    for (const char32_t c : Styled::plain(text).characters) {
        if (c == U'ß')
            out.characters += U"SS";
        else
            out.characters += isTurkic && c == 'i' ? U'İ' : c == U'ı' ? U'I' : char32_t{clew_towupper(c)};
    }
    return out.text();
}

std::string lowerCased(std::string_view text, std::string_view language) {
    const bool isTurkic = isAmong(language, "tr az");
    Styled out = Styled::plain(text);
    std::u32string& all = out.characters;
    for (size_t i = 0; i < all.size(); ++i) {
        const bool endsWord = i > 0 && hasCase(all[i - 1]) && (i + 1 == all.size() || !hasCase(all[i + 1]));
        all[i] = all[i] == U'Σ' && endsWord  ? U'ς'
                 : isTurkic && all[i] == 'I' ? U'ı'
                 : all[i] == U'İ'            ? U'i'
                                             : char32_t{clew_towlower(all[i])};
    }
    return out.text();
}

std::string folded(std::string_view text, std::string_view language) {
    constexpr std::u32string_view spaces = U" \t\n\u00A0\u202F\u3000";
    std::string out;
    for (const char32_t c : Styled::plain(lowerCased(upperCased(text, language), language)).characters) {
        if (spaces.find(c) != std::u32string_view::npos)
            out += out.ends_with(' ') ? "" : " ";
        else if (!isInvisible(c))
            appendUtf8(out, c == U'’' ? U'\'' : c);
    }
    return std::string(trim(out));
}

} // namespace clew
