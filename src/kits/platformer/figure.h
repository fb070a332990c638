#pragma once

// What the kit's kinds have in common: each is a sprite with an upright box.

#include "kits/platformer/terrain.h"
#include "sim/kinds/sprite.h"

namespace clew {
struct Play;
} // namespace clew

namespace clew::platformer {

/// Its hit shape or else its own box, in the world. Turning and flipping the thing leave this as it is.
Rect boxOf(const Play& play, const Thing& thing);
/// Moves the thing so that its box, which was `from`, is `to`.
void moveBox(Thing& thing, const Rect& from, const Rect& to);
/// No bits if no thing has had that tag. As a filter that would let everything through, so use `isTagged`.
Tags findTag(const Play& play, std::string_view name);
inline bool isTagged(const Thing& thing, Tags tags) { return (thing.tags.bits & tags.bits) != 0; }

void initFigure(Tick& tick, Thing& thing);
/// Its picture or, with none, a rectangle.
void drawFigure(DrawContext& context, const Thing& thing, const Rect& box);

} // namespace clew::platformer
