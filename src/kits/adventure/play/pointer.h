#pragma once

// What the mouse, a finger, the keys and a gamepad do to the scene.

#include "kits/adventure/state.h"

namespace clew::adventure {

Transform sceneToScreen(const World& world);
/// What has that point of the screen, as of the last tick, or null.
const Mark* markAt(const World& world, Vec2 point);
/// The name of the hotspot that a click at that point of the scene would be on now.
std::optional<std::string> hotspotAt(Tick& tick, Vec2 point);

/// Before the widgets: moves the pointer by stick, and turns a button or a long touch into a click.
void steerPointer(Tick& tick);
/// After them: whatever they have left.
void obeyPlayer(Tick& tick);
/// Brings the marks and the hint up to date.
void markTargets(Tick& tick);

} // namespace clew::adventure
