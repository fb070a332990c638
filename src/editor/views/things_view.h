#pragma once

#include "editor/models/stage.h"
#include "editor/views/value_tree.h"

namespace clew::editor {

/// The things of a running game, and what is in an adventure's scene.
class ThingsView {
public:
    ThingsView(Debugging& debugging, Log& log) : debugging_(debugging), members_(debugging, log) {}

    /// Gives a place in a script that was clicked.
    std::optional<Diagnostic> show();
    /// Selects what is in front at a point of the screen, in the game's pixels.
    void pick(const World& world, Vec2 point);
    /// Around what is selected. `toWindow` is from the game's pixels.
    void mark(const World& world, const Transform& toWindow) const;

private:
    void showThings(Tick& tick, std::span<const StagePiece> pieces);
    void showMembers();

    Debugging& debugging_;
    ValueTree members_;
    Id<Thing> thing_;
    std::string piece_; ///< The title of a StagePiece, if that is selected in place of a thing.
    std::string filter_;
};

} // namespace clew::editor
