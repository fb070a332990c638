// What the engine itself says to a player. A game's catalogues translate these under the context "clew".
#pragma once

#include "content/phrasebook.h"
#include "text/text.h"

namespace clew {

inline Text sentence(std::string english) { return {.source = std::move(english), .context = "clew"}; }
/// It has every one.
const Phrasebook& hungarianSentences();

} // namespace clew
