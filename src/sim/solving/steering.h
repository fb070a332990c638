#pragma once

// The input that plays a game by named commands, and moves its time.

#include "sim/solving/solvable.h"

namespace clew {

class Game;

/// The kit whose commands play the game, or null.
const Solvable* solvableKitOf(const Game& game);
/// The one that is asking the player something, or null if the game is busy.
const Solvable* askingKit(Tick& tick);

/// Still, Age, Hurry and Reseed, before the clocks advance.
void readSteering(Tick& tick, const InputEvent& event);
/// An empty command leaves a stage that hides the world.
void obeyCommand(Tick& tick, const std::string& command);

} // namespace clew
