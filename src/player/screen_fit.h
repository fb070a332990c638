#pragma once

#include "content/manifest.h"
#include "sim/input/controls.h"

namespace clew {

/// Where a game's picture lies in a window, and what room that leaves for controls.
struct ScreenFit {
    Rect viewport;      ///< In pixels.
    double density = 1; ///< Pixels to a point.
    // These are in points.
    Rect safe;
    Rect picture;
    Rect below; ///< Empty unless the screen is upright.
    Handheld handheld;

    /// On a touch screen that is upright the picture is near the top. Otherwise it is in the middle of the safe area.
    static ScreenFit of(const Manifest& manifest, const Rect& safe, double density, bool isHandheld);
    /// With the picture where a program has put it.
    static ScreenFit at(const Rect& viewport, double density);

    [[nodiscard]] bool isUpright() const { return below.h > 0; }
    /// From the game's pixels to points.
    [[nodiscard]] Transform fromGame(const Manifest& manifest) const {
        return Transform::placing({picture.x, picture.y}, 0, {picture.w / manifest.width, picture.h / manifest.height});
    }
    bool operator==(const ScreenFit&) const = default;
};

} // namespace clew
