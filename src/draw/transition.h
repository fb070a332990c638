#pragma once

#include "core/describe/type.h"
#include "core/maths/color.h"
#include "core/maths/geometry.h"

namespace clew {

class Painter;

enum class Transition : u8 { Fade, WipeLeft, WipeRight, WipeUp, WipeDown, Iris, Blinds, Dissolve };
const Type& describe(Transition);

/// A transition, part of the way through.
struct Cover {
    Transition transition = Transition::Fade;
    Color color;
    double amount = 0;
    bool isLifting = false; ///< A wipe goes on the way that it came.
};

void drawCover(Painter& painter, const Rect& area, const Cover& cover);

} // namespace clew
