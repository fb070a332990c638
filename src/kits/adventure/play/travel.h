#pragma once

// The scene that the player is in: entering it, and what goes on in it by itself.

#include "kits/adventure/state.h"

namespace clew::adventure {

constexpr double fadeSeconds = 0.25;

/// The part of the screen that shows the scene.
Rect viewOf(const Game& game, const Definitions& definitions);
Vec2 sizeOf(const Game& game, const Definitions& definitions, const Scene& scene);
/// Where the view comes to rest while the player stands there.
Vec2 scrollFor(Tick& tick, const Scene& scene, Vec2 feet);
Rect boxOf(const Content& content, const Prop& prop);
Area areaOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit);
/// Along its side of the scene, for one with no area of its own.
Rect stripOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit);
/// Where one stands to leave by it.
Vec2 thresholdOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit);

/// Changes the scene at once, and queues the old one's `leave` and the new one's `enter`.
void enterScene(Tick& tick, const Handle<Scene>& scene, std::optional<Vec2> arrival);
/// Puts those who belong in the scene in their places, the player as having come from `last`.
void placeCast(Tick& tick, const Handle<Scene>& last, std::optional<Vec2> arrival);
/// Only puts its music, props and ambience in place.
void dressScene(Tick& tick);
void sampleTriggers(Tick& tick);
/// Brings what is drawn up to date: layers, props and the camera.
void showScene(Tick& tick);

} // namespace clew::adventure
