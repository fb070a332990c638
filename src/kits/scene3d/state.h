#pragma once

#include "core/maths/color.h"
#include "kits/scene3d/camera.h"

namespace clew::scene3d {

/// All of the kit's state but its things.
struct Scene {
    Camera3 camera;
    Color sky = Color::rgb(0x9fd0f0);
    Color skyLight = Color::rgb(0xa0acc0);
    Color groundLight = Color::rgb(0x706860);
    Color sunColor = Color::rgb(0xe0d8c0);
    double sunYaw = 40;
    double sunPitch = 50;
    bool shadows = true;
    std::optional<Color> fogColor;
    double fogNear = 0;
    double fogFar = 0;
    bool antialias = true;
    u32 pixelSize = 0;
    EventSlot clicked;

    /// The grounds and terrains among the first `thingsSeen` things, of which that was the last. See floors.cpp.
    std::vector<Id<Thing>> floors;
    u32 thingsSeen = 0;
    Id<Thing> lastSeen;

    static const Type& describe();
};

} // namespace clew::scene3d
