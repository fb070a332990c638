#pragma once

#include "core/maths/geometry3.h"
#include "sim/basics.h"

namespace clew::scene3d {

/// The direction of a compass bearing, tipped down by `pitch`. Both are in degrees.
Vec3 directionOf(double yaw, double pitch);

/// A camera's place and lens, for a screen of some size.
struct Lens {
    Vec3 eye;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    double distance = 1;
    Vec2 spread; ///< Half of what is seen, across and up: at a depth of 1 or, if it is orthographic, at any.
    bool isOrthographic = false;
    Vec2 screen;

    /// The depths between which things are seen.
    [[nodiscard]] double nearest() const { return isOrthographic ? -10 * distance : distance / 100; }
    [[nodiscard]] double furthest() const { return 60 * distance; }
    /// Rightward, upward and forward from the eye.
    [[nodiscard]] Vec3 seen(Vec3 point) const {
        return {(point - eye).dot(right), (point - eye).dot(up), (point - eye).dot(forward)};
    }
    /// Nothing for a point that is behind it.
    [[nodiscard]] std::optional<Vec2> toScreen(Vec3 point) const;
    [[nodiscard]] Ray3 rayThrough(Vec2 onScreen) const;
};

/// The global `camera3d`.
struct Camera3 {
    struct Pose {
        Vec3 target;
        double yaw = 0;
        double pitch = 0;
        double distance = 0;
        double fov = 0;
    };

    double x = 0;
    double y = 0;
    double z = 0;
    double yaw = 0;
    double pitch = 40;
    double distance = 18;
    double fov = 40;
    bool orthographic = false;
    bool orbits = false;
    double minDistance = 3;
    double maxDistance = 80;
    Id<Thing> followed;
    double lag = 0;
    std::optional<Vec2> grip; ///< Where the pointer was pressed or, once it drags, where it last was.
    bool isDragging = false;
    std::optional<Pose> previous; ///< As the tick began. It is not saved.

    [[nodiscard]] Pose pose() const { return {{x, y, z}, yaw, pitch, distance, fov}; }
    /// `share` of the way from the last tick but one to the last.
    [[nodiscard]] Lens lens(Vec2 screen, double share = 1) const;
    static const Type& describe();
};

/// Turns the camera by a drag, and zooms it by the wheel. True if the pointer was let go without a drag.
bool handleCamera(Tick& tick, Camera3& camera);
void followWithCamera(Tick& tick, Camera3& camera);

} // namespace clew::scene3d
