#pragma once

#include "sim/game.h"
#include "sim/solving/watcher.h"
#include "ui/widget.h"

#include <unordered_map>

namespace clew::solver {

/// What a native or a field has to do with the outcome. It is a Bearing, with the cases that only the engine has.
struct Role {
    enum class Sort : u8 {
        Changes,
        Reads,
        Shows,
        Decorates,
        Skipped,
        Computes, ///< Its one result depends on its arguments alone.
        Passes,   ///< It looks into no table, and may call or start the functions that it is given.
        Reshapes, ///< It rearranges the table that is its first argument.
        Draws,    ///< It gives a random number.
        Counts,   ///< It gives a Record's count.
        Speaks,   ///< It Changes, but its strings are only words.
        Restarts,
        Leaves, ///< For a World that the solver knows nothing of.
    };
    Sort sort = Sort::Changes;
    std::string_view aspect;
    bool makes = false; ///< Its result is a new object, which says nothing about the aspect.

    [[nodiscard]] bool hasAspect() const { return sort == Sort::Shows || sort == Sort::Decorates; }
};

class Roles {
public:
    explicit Roles(const Game& game);

    [[nodiscard]] const Role& ofNative(const luawe::Program& program, const luawe::Native& native) const {
        return natives_[&native - program.natives.data()];
    }
    [[nodiscard]] const Role& ofField(const Member& member) const { return fields_.at(&member); }
    /// Whether it can come between the player and a command.
    [[nodiscard]] bool isInTheWay(const ui::Widget& widget) const {
        return widget.modal || (widget.blocks && isPointAndClick_);
    }

private:
    [[nodiscard]] Role named(std::string_view name, Role::Sort otherwise) const;

    std::map<std::string, Role, std::less<>> listed_;
    std::vector<Role> natives_;
    std::unordered_map<const Member*, Role> fields_;
    bool isPointAndClick_;
};

/// The engine's own screens pause, save and load, which the solver leaves aside.
bool isGamesOwn(const luawe::Program& program, u32 site);

/// Whether it holds nothing but words for the player.
bool isWording(const Type& type);

} // namespace clew::solver
