#pragma once

// The dialogue stage: a backdrop and figures, which are sprites in the layer "stage".

#include "kits/rpg/state.h"

namespace clew::rpg {

enum class Slot : u8 { FarLeft, Left, Center, Right, FarRight };
const Type& describe(Slot);

/// An empty image fades to none.
void setBackdrop(Tick& tick, const std::string& image);
/// One that is there already only changes what it is told to.
void showFigure(Tick& tick, const std::string& character, std::optional<Slot> slot, const std::string& expression);
/// With no name, every one.
void hideFigure(Tick& tick, const std::string& character);
/// Nobody unless it is on the stage.
Id<Thing> figureOf(Tick& tick, const std::string& character);
void setExpression(Tick& tick, const std::string& character, const std::string& expression);
/// Dims the others. With nobody who is on the stage, it dims none.
void spotlight(Tick& tick, const std::string& character);

/// Moves the fades on by that many seconds, and says whether they are all over.
bool fadeStage(Tick& tick, double seconds);

} // namespace clew::rpg
