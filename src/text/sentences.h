// What the engine itself says to a player. A game's catalogues translate these under the context "clew".
#pragma once

#include "content/phrasebook.h"
#include "text/text.h"

namespace clew {

inline Text sentence(std::string english) { return {.source = std::move(english), .context = "clew"}; }
/// Each has every one. They come last among a Game's phrasebooks.
const std::vector<Phrasebook>& builtInPhrasebooks();
/// Those that a game can show if it uses these modules, such as "@clew/screens".
std::vector<Text> sentencesUsing(std::span<const std::string> modules);

} // namespace clew
