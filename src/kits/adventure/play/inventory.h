#pragma once

#include "kits/adventure/state.h"

namespace clew::adventure {

// Each character has items of their own. With no carrier, these mean the player.

bool carries(Tick& tick, std::string_view item, const Handle<Character>& carrier = {});
/// In the order of picking up.
ScratchList<Handle<Item>> carried(const Adventure& state, const Handle<Character>& carrier = {});
void addItem(Tick& tick, const Handle<Item>& item, const Handle<Character>& carrier = {});
void removeItem(Tick& tick, const Handle<Item>& item, const Handle<Character>& carrier = {});
/// Puts it in the player's hand, if they carry it. Nobody empties the hand.
void holdItem(Tick& tick, const Handle<Item>& item);
/// For a solver, which takes each item that each character may carry for a fact.
void setCarried(Adventure& state, const std::string& item, const std::string& carrier, bool isCarried);

} // namespace clew::adventure
