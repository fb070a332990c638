#pragma once

#include "core/memory/scratch.h"
#include "rules/board/unit.h"

namespace clew::rules {

/// A cell that a unit can get to, and the moves that this takes.
struct Destination {
    i32 x = 0;
    i32 y = 0;
    double cost = 0;
    static const Type& describe();
};

struct Village {
    i32 x = 0;
    i32 y = 0;
    std::optional<std::string> side;
    static const Type& describe();
};

/// A recruit or a recall, or else why there was none.
struct Muster {
    Held<Unit> unit;
    std::optional<std::string> reason;
    static const Type& describe();
};

/// Terrain, sides and their units, turn by turn. No cell has two units.
class Board {
public:
    using Piece = Held<Unit>;
    using Pieces = std::vector<Piece>;

    static Board make(Caller& caller, const Scenario& scenario);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] bool isDiagonal() const { return diagonal_; }
    [[nodiscard]] const TerrainType& terrain(Caller& caller, Cell cell) const;
    void setTerrain(Caller& caller, Cell cell, const std::string& id);

    [[nodiscard]] Held<Side> current() const { return current_ < sides_.size() ? sides_[current_] : Held<Side>(); }
    /// Refuses an unknown id.
    [[nodiscard]] Held<Side> side(Caller& caller, const std::string& id) const;
    [[nodiscard]] bool areEnemies(Caller& caller, const std::string& first, const std::string& second) const;

    Piece spawn(Caller& caller, const UnitSetup& setup);
    bool remove(Piece unit) { return std::erase(units_, unit) > 0; }
    [[nodiscard]] Piece unitAt(Caller& caller, Cell cell) const;
    [[nodiscard]] Piece find(Caller& caller, const std::string& id) const;
    [[nodiscard]] Scratch<Pieces> unitsOf(Caller& caller, const std::string& sideId) const;
    /// Those that the side can see.
    [[nodiscard]] Pieces enemiesOf(Caller& caller, const std::string& sideId) const;
    [[nodiscard]] Pieces targets(Caller& caller, const Unit& unit, std::optional<Cell> from) const;
    [[nodiscard]] double defense(Caller& caller, const Unit& unit, std::optional<Cell> at) const;

    // movement.cpp
    [[nodiscard]] bool inZoneOfControl(Caller& caller, const std::string& sideId, Cell cell) const;
    [[nodiscard]] std::vector<Destination> reach(Caller& caller, const Unit& unit) const;
    [[nodiscard]] Cells path(Caller& caller, const Unit& unit, Cell to) const;
    [[nodiscard]] Cell approach(Caller& caller, const Unit& unit, Cell target) const;
    Cells move(Caller& caller, Piece piece, Cell to);

    // fog.cpp
    [[nodiscard]] bool isVisible(Caller& caller, const std::string& sideId, Cell cell) const;
    [[nodiscard]] bool isExplored(Caller& caller, const std::string& sideId, Cell cell) const;

    // economy.cpp
    Held<Side> endTurn(Caller& caller);
    [[nodiscard]] std::vector<Village> villages(Caller& caller) const;
    [[nodiscard]] std::optional<std::string> ownerOf(Cell cell) const;
    void capture(Caller& caller, Cell cell, const std::optional<std::string>& sideId);
    [[nodiscard]] double income(Caller& caller, const std::string& sideId) const;
    [[nodiscard]] double upkeep(Caller& caller, const std::string& sideId) const;
    [[nodiscard]] Cells recruitCells(Caller& caller, const std::string& sideId) const;
    Muster recruit(Caller& caller, const std::string& sideId, const std::string& type, std::optional<Cell> at);
    Muster recall(Caller& caller, Piece piece, std::optional<Cell> at);
    void retire(Caller& caller, Piece piece);

    void check() const;
    static const Type& describe();

private:
    class Route;

    [[nodiscard]] u8 codeAt(Cell cell) const { return static_cast<u8>((*cells_)[grid_.checked(cell)]); }
    u8 codeOf(const std::string& id);
    /// Puts a unit on a cell that is free, which it takes if it is a village.
    void place(Caller& caller, Piece piece, Cell cell);
    [[nodiscard]] bool unitSees(Caller& caller, Cell eye, i32 sight, Cell cell) const;
    void look(Caller& caller, const Unit& unit, Cell from) const;
    void beginTurn(Caller& caller, Side& playing) const;
    [[nodiscard]] std::optional<Cell> musterCell(
        Caller& caller, const std::string& sideId, std::optional<Cell> at) const;

    Grid grid_;
    bool diagonal_ = false;
    std::vector<std::string> palette_; ///< Ids of terrain types.
    Shared<std::string> cells_;
    std::vector<Held<Side>> sides_;
    Pieces units_;
    std::vector<Village> owned_;
    i64 turn_ = 1;
    u32 current_ = 0;
};

} // namespace clew::rules
