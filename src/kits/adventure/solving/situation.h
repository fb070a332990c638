#pragma once

// What a solver is told of an adventure's state. See Solvable and Watcher.

#include "kits/adventure/state.h"
#include "sim/solving/solvable.h"

namespace clew::adventure {

// Each comes before the use, and matters only for the player.
void readPosition(Tick& tick, std::string_view character);
void changePosition(Tick& tick, std::string_view character);
/// Whether a solver must follow who has spoken.
bool countsSpeakers(Tick& tick);
/// Whether they are in this scene, or would be if their role's condition held.
bool mayBePresent(const Adventure& state, const Character& character);

Solvable::Fact readFact(Tick& tick, std::string_view name);
void writeFact(Tick& tick, std::string_view name, const Solvable::Fact& value);
void digestSituation(Tick& tick, ByteWriter& out);
std::span<const Bearing> ownBearings();
std::optional<Solvable::Ground> groundOf(Tick& tick);

} // namespace clew::adventure
