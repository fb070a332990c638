#pragma once

// The message that is being shown, in a MessageBox, and the player's answer to it.

#include "kits/rpg/state.h"

namespace clew::rpg {

struct Utterance {
    Text text;
    std::string speaker;
    std::string expression;
    ImageName portrait;
};

/// In the game's own language, whatever the player's is.
std::string plainWords(Tick& tick, const Text& text);

void openSpeech(Tick& tick, const Utterance& said, std::vector<Offer> offers);
/// Once it has been read or answered: the position of an offer, or 0 if it has none.
std::optional<u32> answerToSpeech(Tick& tick);
/// It runs no script.
void closeSpeech(Tick& tick);

} // namespace clew::rpg
