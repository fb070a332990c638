#pragma once

#include "tool/analysis/texts.h"

#include <set>

namespace clew {

/// Adds the texts that scripts write where the descriptions want one, so it knows any kit, and those under the usual
/// names that docs/translating.md lists. A found text's speaker may be only a variable's name, so it also adds to
/// `cast` those that the game will know a speaker by.
void findTextsInScripts(const Game& game, std::vector<FoundText>& found, std::set<std::string>& cast);

} // namespace clew
