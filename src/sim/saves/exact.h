#pragma once

// The walk over a whole World, behind the exact part of a save and behind the hash.

#include "sim/world.h"

namespace clew {

std::string packWorld(const World& world);
/// Refuses bytes that do not make a World of this game that is safe to step and to draw.
World unpackWorld(std::shared_ptr<const Game> game, std::string_view bytes);

/// Equal for two Worlds that have the same future, whatever their garbage and on whichever platform.
u64 hash(const World& world);
/// A path such as "play.things.pool.items[3].x", or nothing if the hashes are equal.
std::optional<std::string> firstDifference(const World& a, const World& b);

/// Copies a value, and all that it refers to, from one Play into another.
Value carryValue(const Game& game, const Play& from, Value value, Play& to);

} // namespace clew
