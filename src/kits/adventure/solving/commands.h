#pragma once

// What the player can do, by name: for the solver, for tests and for the debug menu.

#include "kits/adventure/state.h"
#include "sim/solving/solvable.h"

namespace clew::adventure {

struct Move {
    enum class Sort : u8 { Verb, Inspect, Combine, Choose, Become, Outcome, Hold, Select, Walk };
    Sort sort = Sort::Verb;
    std::string verb;
    std::string item;
    std::string target;
    u32 choice = 0;
    Vec2 point;
    bool rushes = false; ///< The exit is clicked twice, which saves the walk.
};

bool isSettled(Tick& tick);
std::vector<std::string> listCommands(Tick& tick);
/// Refuses a command that is not in that list.
void checkListed(Tick& tick, const std::string& command);
/// It also knows those that nothing answers, "hold ITEM", "hold nothing", "select VERB" and "walk X Y".
Move moveNamed(Tick& tick, const std::string& command);
void applyCommand(Tick& tick, const std::string& command);
/// See Solvable::candidates and Solvable::allows.
std::vector<std::string> listCandidates(Tick& tick);
bool isAllowed(Tick& tick, const std::string& command);
std::vector<Solvable::Milestone> milestonesOf(const Definitions& definitions);

/// gestures.cpp has it.
std::optional<Solvable::Gesture> gestureToward(Tick& tick, const std::string& command);

} // namespace clew::adventure
