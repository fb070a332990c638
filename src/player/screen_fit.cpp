#include "player/screen_fit.h"

#include "render/renderer.h"

namespace clew {
namespace {

/// Points above the picture, for the menu's button and the page's.
constexpr double topBar = 52;
/// With less than this under the picture, thumbs have no room there.
constexpr double leastRoomBelow = 170;

Rect scaled(const Rect& rect, double by) { return {rect.x * by, rect.y * by, rect.w * by, rect.h * by}; }

} // namespace

ScreenFit ScreenFit::at(const Rect& viewport, double density) {
    const Rect picture = scaled(viewport, 1 / density);
    return {viewport, density, picture, picture};
}

ScreenFit ScreenFit::of(const Manifest& manifest, const Rect& safe, double density, bool isHandheld) {
    const Rect room = scaled(safe, density);
    Rect viewport = viewportFor(manifest, static_cast<int>(std::round(room.w)), static_cast<int>(std::round(room.h)));
    const double spare = safe.h - viewport.h / density - topBar - leastRoomBelow;
    const bool isUpright = isHandheld && spare >= 0;
    viewport.x += std::round(room.x);
    viewport.y = std::round(room.y + (isUpright ? (topBar + spare / 8) * density : viewport.y));

    ScreenFit fit = at(viewport, density);
    fit.safe = safe;
    if (isUpright) fit.below = {safe.x, fit.picture.bottom(), safe.w, safe.bottom() - fit.picture.bottom()};
    // A recording has these, so they are kept short.
    const double point = manifest.width / fit.picture.w;
    if (isHandheld)
        fit.handheld = {
            maths::min(std::round(point * 1000) / 1000, 100), maths::min(std::floor(fit.below.h * point), 1e5)};
    return fit;
}

} // namespace clew
