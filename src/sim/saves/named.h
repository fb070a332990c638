#pragma once

// The part of a save that a game can begin anew from, when the rest cannot be carried on. To a migration it is one
// table:
//
//     { flags = {}, vars = {}, place = "", things = { door = { y = 3 }, key = false }, cleared = { ... } }
//
// It also has `records`, the counts behind state.visits, count and knows, and `kits`, with a table for each that keeps
// one. `things` has what play changed in each named thing, or false for one that it destroyed. `cleared` has the names
// that the game's start gave a value and play set to nil. A migration sets `fresh` to ask for such a beginning.

#include "core/diagnostic.h"
#include "sim/basics.h"

namespace clew {

struct World;

/// The named data as it is now.
std::string captureNamed(const World& world);
/// In a game that has just booted: migrates a capture from `version`, and puts it in place of the defaults.
/// True if a migration asked for that, or did what only that can do.
bool resumeNamed(Tick& tick, std::string_view captured, u32 version);
/// In a World that has been merged: runs the migrations on its own flags and vars. Refuses if one of them asks for a
/// fresh start, or changes what only that can: the place, or a kit's data.
void migrateInPlace(Tick& tick, u32 version);
/// Runs the migrations that come after `version`.
void migrate(Tick& tick, Value saved, u32 version);

/// For a named thing that has just been made.
void rememberOriginal(Tick& tick, Id<Thing> id);
/// For a name whose thing's scope may have closed.
void forgetOriginal(Tick& tick, std::string_view name);

} // namespace clew
