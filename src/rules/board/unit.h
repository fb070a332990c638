#pragma once

#include "core/memory/shared.h"
#include "rules/board/scenario.h"

namespace clew::rules {

struct Unit {
    std::string typeId;
    std::string side;
    std::optional<std::string> id;
    std::optional<std::string> name;
    i32 x = 0;
    i32 y = 0;
    double hp = 0;
    double moves = 0;
    double experience = 0;
    bool acted = false;
    bool leader = false;
    bool loyal = false;
    Ref data;

    [[nodiscard]] Cell cell() const { return {x, y}; }
    [[nodiscard]] const UnitType& type(Caller& caller) const;
    [[nodiscard]] double maxHp(Caller& caller) const { return type(caller).hitpoints; }
    [[nodiscard]] std::optional<double> resistance(Caller& caller, const std::string& damageType) const;
    [[nodiscard]] bool canAdvance(Caller& caller) const;
    void advance(Caller& caller, const std::optional<std::string>& into);

    static const Type& describe();
};

/// One player of a board.
struct Side : SideSetup {
    bool out = false;
    std::vector<Held<Unit>> recallList;
    Shared<std::string> explored; ///< A byte for each cell, once it has had a unit.

    [[nodiscard]] bool isAllyOf(const Side& other) const {
        return id == other.id || (!team.empty() && team == other.team);
    }
    static const Type& describe();
};

} // namespace clew::rules
