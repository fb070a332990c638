// What a container needs to lay its children out.
#pragma once

#include "ui/widget.h"

namespace clew::ui {

ScratchList<Found> shownChildren(const Tick& tick, const Widget& widget);
/// Sets its `wanted`, and gives that.
Vec2 measureWidget(Tick& tick, const Look& look, Found widget, double room);
void giveBox(Tick& tick, const Look& look, Found widget, const Rect& box);
/// Measures it, and places it in `area` by its anchor.
void anchorWithin(Tick& tick, const Look& look, Found widget, const Rect& area);

} // namespace clew::ui
