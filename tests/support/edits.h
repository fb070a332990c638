#pragma once

// Random edits of a game's files. Each leaves them as they were if it finds nothing to change.

#include "core/maths/random.h"
#include "support/playing.h"

namespace clew::testing {

/// Renames a local or a function, inserts what does nothing, reorders definitions, wraps a statement in a block, or
/// moves a function to another file.
void editKeepingMeaning(Files& files, Random& random);
/// Deletes, repeats, moves or changes a part of a script, or changes a line of content. The game may no longer be made.
void editAnyhow(Files& files, Random& random);

} // namespace clew::testing
