#pragma once

#include "sim/binding/api.h"

namespace clew {

/// The kind "text".
void declareLabel(Api& api);
/// Lays every text out again, after the language has changed.
void measureLabels(Tick& tick);

/// Refuses a font that the game does not have.
void checkFont(const Tick& tick, std::string_view path);
/// The size of text that was given none, in the world's units.
double defaultTextSize(const Tick& tick);

} // namespace clew
