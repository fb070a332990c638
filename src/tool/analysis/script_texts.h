#pragma once

#include "tool/analysis/texts.h"

namespace clew {

/// Adds the texts that scripts write where the descriptions want one, so it knows any kit, and those under the usual
/// names that docs/translating.md lists.
void findTextsInScripts(const Game& game, std::vector<FoundText>& found);

} // namespace clew
