#pragma once

#include <string>
#include <string_view>

namespace clew {

/// With the apostrophes of French, Italian and Dutch, and the no-break spaces of French and German. Doing it twice
/// changes nothing, and it leaves addresses, times, placeholders and sound cues alone.
std::string typographic(std::string_view text, std::string_view language);
/// The same, in place of what `out` held.
void writeTypographic(std::string& out, std::string_view text, std::string_view language);

/// The language whose texts are the game's own, accented and two fifths longer.
constexpr std::string_view pseudoLanguage = "qps";
std::string pseudoTranslated(std::string_view text);

} // namespace clew
