#pragma once

#include "editor/views/inspector.h"
#include "sim/world.h"

namespace clew::editor {

/// One [level] as it is before any script runs, and where each of its things is written.
class LevelModel {
public:
    struct Piece {
        Id<Thing> id;
        std::optional<Address> address; ///< One that a macro or the kit makes has none, and cannot be edited here.
    };

    /// The [level] tags among the workspace's.
    static std::vector<const Tag*> levelsIn(const Workspace& workspace);
    /// Adds one to the file that has the last, and gives its id.
    static std::string addLevel(Workspace& workspace, const std::string& stem, std::string_view run);

    LevelModel(Workspace& workspace, size_t index);

    World world;
    std::optional<Address> address;
    std::vector<Piece> pieces;

    Thing& thingOf(const Piece& piece) { return world.play.things.pool[piece.id.index]; }
    [[nodiscard]] const Piece* pieceAt(const Address& wanted) const;
    /// The one that is drawn in front at that point, or null.
    const Piece* pieceUnder(Vec2 point);
    std::array<Vec2, 4> outlineOf(const Piece& piece);
    /// All that its tag can say. Trying a value changes the World, so it shows at once.
    std::vector<Property> propertiesOf(const Piece& piece);
};

} // namespace clew::editor
