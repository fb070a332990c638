#pragma once

#include "kits/scene3d/state.h"
#include "kits/scene3d/view/frame.h"

namespace clew::scene3d {

/// What the camera and the sun can see.
class Outlook {
public:
    Outlook(const Scene& scene, const Lens& given);

    Lens lens;

    /// Whether a sphere may be in view, or cast a shadow into it.
    [[nodiscard]] bool matters(Vec3 centre, double radius) const;
    [[nodiscard]] Frame::Setting setting() const;

private:
    const Scene& scene_;
    Vec2 slant_; ///< How much further than its radius a sphere reaches across a side of the view.
    Lens sun_;   ///< An orthographic one.
    bool hasShadows_;
};

/// In linear light.
Frame::Setting::Four lightOf(Color color, double strength = 1);

} // namespace clew::scene3d
