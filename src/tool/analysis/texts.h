#pragma once

#include "sim/game.h"
#include "text/text.h"

namespace clew {

/// A text for the player, and where the game has it.
struct FoundText {
    Text text;
    Place place;
    std::string speaker;
};

/// Those of the MWL, and those that scripts write where only a text can go. docs/translating.md lists
/// the places. A text comes once for each use.
std::vector<FoundText> findTexts(const Game& game);
/// Those of Clew's own that the game can show.
std::vector<Text> sentencesOf(const Game& game);

} // namespace clew
