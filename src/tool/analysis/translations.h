#pragma once

#include "import/game_files.h"
#include "sim/game.h"

namespace clew {

struct TranslationReport {
    Diagnostics wrong;   ///< Placeholders, plural forms, glyphs and sounds.
    Diagnostics missing; ///< The game's own texts.
    Diagnostics advice;
};
TranslationReport checkTranslations(const Game& game, const GameFiles& files);

/// What differs between two wordings' placeholders, or nothing. Their order does not count.
std::string differenceInPlaceholders(std::string_view base, std::string_view translation, bool mayDropCount = false);

} // namespace clew
