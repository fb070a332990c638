#pragma once

#include "content/language/language.h"
#include "core/describe/type.h"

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

/// Unicode's name for the form that goes with a number: zero, one, two, few, many or other.
std::string_view pluralCategory(std::string_view language, double number);

/// One .po file; one language's .ftl files; or a .pot file, which has no language and no translations.
struct Catalog {
    /// For one form to be used, the text's value of this name must be `wanted`: a word, a number or a plural category.
    struct Test {
        u32 form = 0;
        std::string name;
        std::string wanted;
        static const Type& describe();
    };
    struct Phrase {
        std::string key;
        std::vector<std::string> forms; ///< None until it is translated.
        std::vector<Test> tests;        ///< With any, the first form that fails none is used, whatever `plural` says.
        static const Type& describe();
    };

    std::string language;
    PluralRule plural;
    std::vector<Phrase> phrases; ///< By key.

    static std::string keyOf(std::string_view context, std::string_view source);
    [[nodiscard]] const Phrase* find(std::string_view key) const;
    [[nodiscard]] const Phrase* find(std::string_view context, std::string_view source) const;
    static const Type& describe();
};

} // namespace clew
