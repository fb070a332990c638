#pragma once

#include "core/maths/color.h"
#include "core/maths/geometry.h"
#include "sim/basics.h"

namespace clew {

/// The global `camera`, or a viewport's.
struct Camera {
    struct Pose {
        Vec2 centre;
        double zoom = 1;
        double rotation = 0;

        /// From the world to a screen of that size. A layer with parallax 0 stays where it is at the start.
        [[nodiscard]] Transform toScreen(Vec2 size, double parallax = 1) const;
    };

    /// A shake, pulse or flash, which dies away by itself.
    struct Kick {
        double strength = 0;
        i64 began = 0;
        i64 ticks = 1;

        [[nodiscard]] double strengthAt(double alpha, i64 clock) const;
        /// A weak one does not cut a strong one short.
        void start(i64 clock, double wanted, double seconds);
        static const Type& describe();
    };

    double x = 0;
    double y = 0;
    double zoom = 1;
    double rotation = 0;
    std::optional<Rect> bounds;
    double deadZoneX = 0;
    double deadZoneY = 0;
    Id<Thing> target;
    double lag = 0;
    Kick shaking;
    Kick pulsing;
    Kick flashing;
    Color flashColor;
    bool enabled = true;
    std::optional<Vec2> viewSize; ///< A viewport's.
    std::optional<Pose> previous; ///< A tick ago, for drawing.
    std::optional<Pose> settled;  ///< A viewport's, as the last tick ended.

    [[nodiscard]] Pose pose() const { return {{x, y}, zoom, rotation}; }
    /// Between ticks, and with the shake and the pulse.
    [[nodiscard]] Pose shown(double alpha, i64 clock, Vec2 screenSize) const;
    static const Type& describe();
};

void followWithCamera(Tick& tick, std::optional<Id<Thing>> target, std::optional<double> lag);
/// Follows its target and keeps to its bounds.
void moveCamera(Tick& tick, Camera& camera);
Vec2 screenToWorld(Tick& tick, Vec2 point);

} // namespace clew
