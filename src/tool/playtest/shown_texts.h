#pragma once

#include "sim/world.h"

#include <set>

namespace clew::playtest {

/// A text that is put together in play may be another at every look, so only this many are kept.
constexpr size_t uncataloguedLimit = 100;

/// Adds the words that are on the screen or in the log, and that none of the game's catalogues has. A game with no
/// catalogue has none.
void findUncatalogued(const World& world, std::set<std::string>& found);

} // namespace clew::playtest
