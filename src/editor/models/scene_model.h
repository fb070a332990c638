#pragma once

#include "editor/workspace.h"
#include "kits/adventure/definitions/definitions.h"

namespace clew::editor {

/// An adventure's definitions, as its main script leaves them. Null if it is no adventure, or fails.
std::shared_ptr<const adventure::Definitions> definitionsOf(const std::shared_ptr<const Game>& game);

/// The areas of one scene, which are those in its [outlines] and those of its script that they do not replace, and the
/// characters who stand in it.
class SceneModel {
public:
    struct Shape {
        enum Sort : u8 { Hotspot, Exit, Floor, Hole, Character };
        static constexpr std::array names = {"hotspot", "exit", "floor", "hole", "character"};

        Sort sort = Hotspot;
        std::string name; ///< For an exit, where it leads.
        std::vector<Vec2> corners;
        std::optional<Vec2> walkTo;
        std::optional<Address> address; ///< It has none while only the script has it.
        Vec2 feet;                      ///< Of a character.
        std::optional<adventure::Heading> facing;
        adventure::Origin origin; ///< The definition that has it, if a script does.
        size_t position = 0;      ///< Among the script's shapes.
        bool isShared = false;    ///< Other scenes may have it too.

        /// Nothing in [outlines] can take the place of a script's floor, hole or character, so it is changed there.
        [[nodiscard]] bool isChangedInScript() const { return !address && sort >= Floor; }
        /// What the script gives.
        [[nodiscard]] std::vector<Vec2> points() const { return sort == Character ? std::vector{feet} : corners; }
        [[nodiscard]] bool isBox() const;
        [[nodiscard]] bool contains(Vec2 point) const;
    };

    SceneModel(Workspace& workspace, std::string sceneName) : name(std::move(sceneName)), workspace_(workspace) {}

    /// After each import. `definitions` is null if the game fails, and the script's shapes then stay as they were.
    void follow(const adventure::Definitions* definitions);
    /// Into [outlines]. Gives where it now is.
    Address write(const Shape& shape, std::string_view run);

    /// Where a script has the numbers of one of `shapes`, or else the definition that it is part of.
    [[nodiscard]] Diagnostic placeOf(const Shape& shape) const;
    /// Why that one cannot be changed in its script, with the place. Nothing if it probably can.
    [[nodiscard]] std::optional<Diagnostic> whyFixed(const Shape& shape) const;
    /// Changes its numbers in the script, if the game then has it as it is given. Otherwise it says why not.
    std::optional<Diagnostic> rewrite(const Shape& shape);

    std::string name;
    std::vector<Shape> shapes;

private:
    struct Written;
    std::vector<Shape> readDrawn();
    [[nodiscard]] std::vector<Shape> scriptedIn(const adventure::Definitions& definitions) const;
    /// Each place that has the same numbers, the likeliest first.
    [[nodiscard]] std::vector<Written> writingsOf(const Shape& shape) const;

    Workspace& workspace_;
    std::string file_ = "outlines.mwl";
    std::optional<Address> address_;
    std::vector<Shape> drawn_;
    std::vector<Shape> scripted_;
    bool isCurrent_ = false;
};

} // namespace clew::editor
