#pragma once

#include "draw/draw_list.h"

namespace clew {

/// A part of an image that is too large for one texture, in the image's texels.
struct Piece {
    Rect shown;
    Rect held; ///< With a texel of each neighbour, so that no seam shows.

    static std::vector<Piece> allOf(int width, int height, int largestSide);
    /// As much of a picture's quad as shows this piece, with the piece's own texels.
    [[nodiscard]] std::optional<Corners> partOf(const Corners& quad) const;
};

} // namespace clew
