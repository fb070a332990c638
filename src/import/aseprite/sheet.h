#pragma once

// What an Aseprite file and its export have in common.

#include "content/assets/asset.h"
#include "content/assets/bitmap.h"

namespace clew::aseprite {

struct FrameTag {
    enum class Direction : u8 { Forward, Reverse, PingPong, PingPongReverse };
    std::string name;
    u32 from = 0;
    u32 to = 0;
    Direction direction = Direction::Forward;
    u32 repeats = 0; ///< 0 is for ever. Each way of a ping-pong counts as one.
};

/// One for each tag, and "all" for every frame in order.
std::vector<Clip> clipsOf(std::vector<FrameTag> tags, std::span<const double> seconds);
/// Where frames of one size go in a sheet. Refuses too many.
std::vector<Rect> layOut(size_t count, i32 width, i32 height);
Bitmap sheetFor(std::span<const Rect> frames);

} // namespace clew::aseprite
