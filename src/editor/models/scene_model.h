#pragma once

#include "editor/workspace.h"
#include "kits/adventure/definitions/definitions.h"

namespace clew::editor {

/// An adventure's definitions, as its main script leaves them. Null if it is no adventure, or fails.
std::shared_ptr<const adventure::Definitions> definitionsOf(const std::shared_ptr<const Game>& game);

/// The areas of one scene: those in its [outlines], and those of its script that they do not replace.
class SceneModel {
public:
    struct Shape {
        enum Sort : u8 { Hotspot, Exit, Floor, Hole };
        static constexpr std::array tagNames = {"hotspot", "exit", "floor", "hole"};

        Sort sort = Hotspot;
        std::string name; ///< For an exit, where it leads.
        std::vector<Vec2> corners;
        std::optional<Vec2> walkTo;
        std::optional<Address> address; ///< It has none while only the script has it.

        /// A script's floors have no names, so nothing can take their place.
        [[nodiscard]] bool isFixed() const { return !address && sort >= Floor; }
        [[nodiscard]] bool isBox() const;
        [[nodiscard]] bool contains(Vec2 point) const;
    };

    SceneModel(Workspace& workspace, std::string sceneName) : name(std::move(sceneName)), workspace_(workspace) {}

    /// After each import. `book` is null if the game fails, and the script's shapes then stay as they were.
    void follow(const adventure::Definitions* definitions);
    /// Gives where it now is.
    Address write(const Shape& shape, std::string_view run);

    std::string name;
    std::vector<Shape> shapes;

private:
    std::vector<Shape> readDrawn();
    void findScripted(const adventure::Definitions& definitions, std::span<const Shape> drawn);

    Workspace& workspace_;
    std::string file_ = "outlines.mwl";
    std::optional<Address> address_;
    std::vector<Shape> scripted_;
};

} // namespace clew::editor
