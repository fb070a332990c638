#pragma once

#include "core/type.h"

namespace clew {

/// Words for the player, in one language or several.
struct Text {
    struct Translation {
        std::string language;
        std::string words;
        static const Type& describe();
    };

    std::string source; ///< In the game's own language, and the last resort for any other.
    std::vector<Translation> translations;

    /// Tries "pt-BR", then "pt", then any other kind of "pt", then the source.
    [[nodiscard]] std::string_view in(std::string_view language) const;

    static const Type& describe();
};

/// A language tag as Clew keeps it, such as "pt-BR" for "pt_br". Refuses anything that is not one.
std::string languageTag(std::string_view typed);

} // namespace clew
