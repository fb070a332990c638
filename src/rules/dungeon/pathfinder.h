#pragma once // Public.

#include "rules/dungeon/field_of_view.h"

namespace clew::rules {

/// How a walker may step.
struct Moves {
    bool diagonal = true;
    bool cutCorners = false;
    double diagonalCost = 1;
    bool doors = true;
    static const Type& describe();
};

/// The cost of the way from every cell to the nearest of some goals.
struct DistanceMap {
    Grid grid;
    Shared<std::vector<double>> distances; ///< -1 where there is no way.

    [[nodiscard]] double at(Cell cell) const { return grid.holds(cell) ? (*distances)[grid.indexOf(cell)] : -1; }
    [[nodiscard]] std::optional<Cell> farthest(Caller& caller) const;
    void check() const;
    static const Type& describe();
};

/// Finds ways through a level as it is at the time. `blocked` cells are taken, by monsters perhaps: a path may
/// end on one, but never goes through one.
struct Pathfinder {
    using Blocked = std::optional<Cells>;

    Held<Level> level;
    Moves moves;

    static Pathfinder make(Held<Level> level, const Moves& moves) { return {level, moves}; }

    /// The cheapest path, without its start. Empty if there is none.
    [[nodiscard]] Cells find(Caller& caller, Cell from, Cell to, const Blocked& blocked) const;
    [[nodiscard]] std::optional<Cell> step(Caller& caller, Cell from, Cell to, const Blocked& blocked) const;
    /// The cells that are one step away and free.
    [[nodiscard]] Cells exits(Caller& caller, Cell from, const Blocked& blocked) const;
    [[nodiscard]] DistanceMap distanceMap(Caller& caller, const Cells& goals, const Blocked& blocked) const;
    [[nodiscard]] std::optional<Cell> descend(
        Caller& caller, const DistanceMap& map, Cell from, const Blocked& blocked) const;
    [[nodiscard]] std::optional<Cell> climb(
        Caller& caller, const DistanceMap& map, Cell from, const Blocked& blocked) const;
    /// To the nearest cell that has not been seen, through cells that have.
    [[nodiscard]] Cells autoExplore(Caller& caller, Cell from, const FieldOfView& view, const Blocked& blocked) const;

    static const Type& describe();
};

} // namespace clew::rules
