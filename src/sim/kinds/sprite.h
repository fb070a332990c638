#pragma once

#include "content/assets/asset.h"
#include "sim/actions/step.h"

namespace clew {

void declareSprite(Api& api);
/// Its members need no part, so a kit's own kind can have them too.
const Type& spriteType();
/// Whether all that it does is to turn a sprite's frames.
bool isPlayingClip(const Task& task);
Step animationStep(Tick& tick, Id<Thing> sprite, Name clip, std::optional<double> speed);

/// A frame's size in the world's units. Warns of a missing image, and gives the size of its placeholder.
Vec2 sizeOfPicture(Tick& tick, Name image, u32 frame);

} // namespace clew
