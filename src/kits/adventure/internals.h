#pragma once

// What the kit's own files need of acts.cpp, dialog.cpp and define.cpp.

#include "kits/adventure/acts.h"

namespace clew::adventure {

/// Flashes what needItem would.
bool hasNeeded(Tick& tick, const Handle<Item>& item);
/// Enters the first scene, and queues the setup's start and finale.
Step opening();
/// See Solvable::isQuiet.
bool isQuietAct(Tick& tick, const Any& step);
bool changesStory(const Any& step);
bool isOffered(Tick& tick, u32 choice);
/// Positions among the open node's choices.
std::vector<u32> choicesOffered(Tick& tick);
std::string recordOfChoice(const Dialog& dialog, const Node& node, const Choice& choice);

/// Makes the steps known to saves.
void declareActs(Api& api);
void declareDialogActs(Api& api);
void definePresetVerbs(Tick& tick);

/// Once all are defined: derives exits, and reports each mention of what does not exist. False if there is any.
bool checkDefinitions(Tick& tick);
/// These refuse a step that names a node, or a prop, which nothing has. `around` is the definition that it is in.
void checkNodeOf(const Any& step, const Definitions& definitions, const Dialog* around);
void checkPropOf(const Any& step, const Definitions& definitions, const Scene* around);

} // namespace clew::adventure
