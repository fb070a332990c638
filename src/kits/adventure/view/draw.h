#pragma once

#include "kits/adventure/definitions/definitions.h"

namespace clew {
class Painter;
struct DrawContext;
} // namespace clew

namespace clew::adventure {

/// For whatever has no picture. It is dark enough to write on in white.
Color colorOfName(std::string_view name);
/// Someone with no picture. `stride` is from -1 to 1.
void drawFigure(Painter& painter, const Character& character, const Rect& box, bool looksLeft, double stride);
/// All up to the cast's depth, which goes under the world's things, or all in front of it.
void drawScene(DrawContext& context, bool front);

} // namespace clew::adventure
