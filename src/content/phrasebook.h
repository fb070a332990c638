#pragma once

#include "core/type.h"

namespace clew {

/// Which form of a word goes with a number, as gettext says it.
struct PluralRule {
    u32 forms = 2;
    std::string expression = "n != 1"; ///< In C, of `n`.

    /// From a header such as "nplurals=2; plural=n != 1;". Refuses a malformed one.
    static PluralRule parse(std::string_view header);
    /// The rule that gettext's catalogues usually have in that language.
    static PluralRule usualFor(std::string_view language);
    /// The first for whatever is not one of the forms, as in gettext.
    [[nodiscard]] u32 formFor(u64 n) const;
    [[nodiscard]] std::string header() const;
    static const Type& describe();
};

/// One .po file, or a .pot file, which has no language and no translations.
struct Phrasebook {
    struct Phrase {
        std::string key;
        std::vector<std::string> forms; ///< None until it is translated.
        static const Type& describe();
    };

    std::string language;
    PluralRule plural;
    std::vector<Phrase> phrases; ///< By key.

    static std::string keyOf(std::string_view context, std::string_view source);
    [[nodiscard]] const Phrase* find(std::string_view key) const;
    static const Type& describe();
};

/// A language tag as Clew keeps it, such as "pt-BR" for "pt_br". Refuses anything that is not one.
std::string languageTag(std::string_view typed);
/// "pt" for "pt-BR".
inline std::string_view baseLanguage(std::string_view tag) { return tag.substr(0, tag.find('-')); }
/// Whether the base of a tag is among `languages`, which have spaces between them.
bool isAmong(std::string_view tag, std::string_view languages);
inline bool isRightToLeft(std::string_view tag) { return isAmong(tag, "ar he fa ur ps sd ug yi dv ckb"); }

} // namespace clew
