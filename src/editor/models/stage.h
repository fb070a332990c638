#pragma once

// An adventure's scene is not made of things, but it is listed and picked from in the same way.

#include "sim/world.h"

namespace clew::editor {

/// A character, a hotspot, an exit, a prop or a carried item.
struct StagePiece {
    std::string title;         ///< Its kind and its name, which tell it from the others.
    std::vector<Vec2> corners; ///< On the screen, if it is there.
    std::vector<std::pair<std::string, std::string>> facts;
    Diagnostic place; ///< Of the definition that has it.
};

/// Those of the scene that the player is in, the likeliest to be meant by a click first. None if it is no adventure.
std::vector<StagePiece> stageOf(const World& world);
/// The title of the first that is at that point of the screen, or nothing.
std::string pieceAt(const World& world, Vec2 point);

} // namespace clew::editor
