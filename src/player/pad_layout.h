// Which on-screen controls a game gets, and where they go.
#pragma once

#include "content/content.h"
#include "player/screen_fit.h"

namespace clew {

struct PadControl {
    enum class Kind : u8 {
        Stick,
        Thumb, ///< A round button.
        Small, ///< One of the rest, in a grid.
        Menu,
        Back,
        More, ///< Opens and shuts that grid, where it has no room of its own.
    };
    Kind kind = Kind::Thumb;
    std::vector<size_t> actions; ///< A stick has left, right, up and down, and More those of the grid.
    Rect box;                    ///< In points.
    bool isInTray = false;       ///< It is there only while More is open.

    [[nodiscard]] ActionSet actionSet() const;
};

/// For the actions that the game has been seen to use.
std::vector<PadControl> layOutPad(const Content& content, ActionSet used, const ScreenFit& fit);

} // namespace clew
