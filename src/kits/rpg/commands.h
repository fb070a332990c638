#pragma once

// The commands of events. Each is a step whose description is also its MWL tag.

#include "kits/rpg/state.h"

namespace clew::rpg {

/// Those that are tags.
std::span<const Type* const> commandTypes();
void declareCommands(Api& api);
/// The commands as scripts call them. Each stops the running task until it is over.
std::vector<Function> commandFunctions();

/// For a page that does anything.
Step stepOfPage(Tick& tick, const Page& page, std::string_view event);
/// Whether any commands of an event or a passage are running or queued.
bool isTelling(const update::Merge& merge);
/// Lets those that are go on as the new game has them.
void reviseCommands(update::Merge& merge, const std::vector<Tag>& was, const std::vector<Tag>& is);
/// Adds what is wrong with them, and with those inside them, to `problems`.
void checkCommands(Tick& tick, const std::vector<Tag>& commands, Diagnostics& problems);

} // namespace clew::rpg
