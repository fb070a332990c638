#pragma once

#include "kits/adventure/state.h"

namespace clew::adventure {

/// Puts a line up and logs it, and gives its serial. With no speaker it is the player's.
u32 startLine(Tick& tick, const Handle<Character>& speaker, const Text& text, bool background);
void endLine(Tick& tick, u32 serial);
/// As a click does: completes the lines that the player is waiting on, or else ends them. False if there are none.
bool hurryLines(Tick& tick);
void advanceLines(Tick& tick);

} // namespace clew::adventure
