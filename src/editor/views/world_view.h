#pragma once

#include "editor/gui.h"
#include "sim/world.h"

namespace clew::editor {

/// The things, tasks and variables of a running game at one tick.
class WorldView {
public:
    /// It looks at a copy, since reading a member can make an object. Gives a place in a script that was clicked.
    std::optional<Diagnostic> show(const World& world);
    /// Selects the thing in front at a point of the screen, in the game's pixels.
    void pick(const World& world, Vec2 point);
    /// Around the selected thing. `toWindow` is from the game's pixels.
    void mark(const World& world, const Transform& toWindow) const;

private:
    std::optional<Diagnostic> showThings(Tick& tick);
    std::optional<Diagnostic> showTasks(Tick& tick);
    static void showVariables(Tick& tick);

    World copy_;
    Id<Thing> thing_;
    std::string piece_; ///< The title of a StagePiece, if that is selected in place of a thing.
    Id<Task> task_;
    std::string filter_;
    bool hasPicked_ = false;
};

} // namespace clew::editor
