#pragma once

// What the player can do, by name: for the solver, for tests and for the debug menu.

#include "kits/adventure/state.h"
#include "sim/solvable.h"

namespace clew::adventure {

struct Move {
    enum class Sort : u8 { Verb, Inspect, Combine, Choose, Become, Outcome };
    Sort sort = Sort::Verb;
    std::string verb;
    std::string item;
    std::string target;
    u32 choice = 0;
};

bool isSettled(Tick& tick);
std::vector<std::string> listCommands(Tick& tick);
/// Refuses a command that is not in that list.
Move moveNamed(Tick& tick, const std::string& command);
/// Until the game is settled again, nothing takes time.
void applyCommand(Tick& tick, const std::string& command);
std::vector<Solvable::Milestone> milestonesOf(const Definitions& definitions);

/// gestures.cpp has it.
Solvable::Gesture gestureToward(Tick& tick, const std::string& command);

} // namespace clew::adventure
