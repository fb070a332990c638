#pragma once

// The scripts and the base that a game's saves have in common are stored once, as documents beside the slots.

#include "session/store.h"

namespace clew {

/// Stores a save's shared parts, and gives the save without them. `isNew` is set if the store lacked any.
std::string withoutSharedParts(Store& store, std::string_view save, bool& isNew);
/// The save with those of its parts that the store has. Bytes that are no good save are given back as they are.
std::string withSharedParts(Store& store, std::string save);
/// Erases the parts that no save refers to.
void eraseUnusedParts(Store& store);

/// A save that a user names, which may be a slot's own file. Refuses if it cannot be read.
std::string readSaveFile(const Path& file);

} // namespace clew
