// The pictures of keys and buttons, in text and on a touch screen's controls.
#pragma once

#include "draw/painter.h"
#include "text/markup.h"

namespace clew {

/// It fits a square of that side.
void drawIcon(Painter& painter, Styled::Icon icon, Vec2 centre, double side, Color color);
/// Fills a key or a button with the colour of its text, and sets the brush for the name on it. Gives that name's
/// colour.
Color drawKeycap(Painter& painter, const Rect& box, bool isRound, Color color);

} // namespace clew
