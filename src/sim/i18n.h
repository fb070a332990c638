#pragma once

#include "sim/binding/api.h"
#include "text/text.h"

namespace clew {

struct World;

/// The player's choice, or else the game's own.
std::string_view languageOf(const World& world);
/// Lays the texts out again if the language is no longer the one that they were laid out in.
void followLanguage(Tick& tick);
void declareI18n(Api& api);

} // namespace clew
