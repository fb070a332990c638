#pragma once

#include "rules/dungeon/level.h"

namespace clew::rules {

/// For a transparent `to`, this is whether a FieldOfView at `from` would have it.
bool sees(Caller& caller, const Level& level, Cell from, Cell to, std::optional<double> radius);
/// Where it could pass either side, it takes the one that is clear.
Cells lineBetween(Caller& caller, const Level& level, Cell from, Cell to);
Cells shotBetween(Caller& caller, const Level& level, Cell from, Cell to, const std::optional<Cells>& targets);
Cells burstAround(Caller& caller, const Level& level, Cell centre, double radius);
Cells coneFrom(
    Caller& caller, const Level& level, Cell from, Cell towards, double radius, std::optional<double> degrees);

} // namespace clew::rules
