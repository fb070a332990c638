#pragma once

#include "core/describe/ref.h"
#include "text/text.h"

namespace clew {

class Api;
class Tick;
struct World;

/// The player's choice, or else the game's own.
std::string_view languageOf(const World& world);
Translator translatorOf(const World& world);
/// Lays the texts out again if the language is no longer the one that they were laid out in.
void followLanguage(Tick& tick);
/// Counts as work, and as memory.
Words wordsOf(Tick& tick, const Text& text, bool asMarkup = false);

/// Has it spoken, if the player has asked for that, and unless the game is being hurried.
void readAloud(Tick& tick, const Text& text);
/// Its words with no markup, as they would be spoken.
std::string spokenWordsOf(const World& world, const Text& text);

/// As i18n.t gives it to a script.
Ref textObject(Tick& tick, Text text);
void declareI18n(Api& api);

} // namespace clew
