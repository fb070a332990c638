#pragma once

#include "core/maths/random.h"
#include "core/memory/shared.h"
#include "rules/grid/jump_grid.h"

namespace clew::rules {

/// The [terrain] tag.
struct Terrain {
    std::string id;
    std::string glyph;
    bool passable = true;
    bool transparent = true;
    double cost = 1;
    std::string opensTo;
    std::string closesTo;
    u32 frame = 0;

    /// The game's own, and then those that are built in.
    static std::vector<Terrain> all(Caller& caller);
    /// Refuses an unknown id.
    static Terrain named(Caller& caller, const std::string& id);
    void checkIn(Caller& caller) const;
    static const Type& describe();
};

struct Room {
    i32 x = 0;
    i32 y = 0;
    i32 w = 0;
    i32 h = 0;
    Cell centre;
    static const Type& describe();
};

/// A cell with a word: the key of a lock, or the character that stood there in a level's rows.
struct Mark {
    i32 x = 0;
    i32 y = 0;
    std::string name;
    static const Type& describe();
};

/// A grid of terrain. Copies share their cells until one is changed.
class Level {
public:
    /// A cell is one byte: a position in the palette, and this bit.
    static constexpr u8 lockedBit = 128;
    /// Something to know about a cell, by its byte.
    template <class T> using ByCode = std::array<T, 256>;

    struct Options {
        GridShape shape = GridShape::Square;
        std::string fill = "wall";
        static const Type& describe();
    };
    static Level make(Caller& caller, i64 width, i64 height, const Options& options);
    static Level fromRows(Caller& caller, const std::vector<std::string>& rows, const Options& options);

    std::vector<Room> rooms;
    std::vector<Mark> marks;

    [[nodiscard]] const Grid& grid() const { return grid_; }
    static bool isDiagonal() { return true; }
    [[nodiscard]] const u8* codes() const { return cells_ ? reinterpret_cast<const u8*>(cells_->data()) : nullptr; }
    [[nodiscard]] u8 codeAt(Cell cell) const { return codes()[grid_.indexOf(cell)]; }
    /// Adds the terrain to the palette if need be.
    u8 codeOf(Caller& caller, const std::string& id);
    void setCode(Cell cell, u8 code);
    /// Null for a code that is not in use.
    [[nodiscard]] const Terrain* terrainOf(u8 code) const;
    /// What it costs to step onto each, or 0 if nobody can. `doors` are those that are shut and not locked.
    [[nodiscard]] ByCode<double> costs(bool doors) const;
    [[nodiscard]] ByCode<bool> opaque() const;
    [[nodiscard]] const JumpGrid& jumpGrid(bool doors) const;

    [[nodiscard]] std::optional<std::string> get(Cell cell) const;
    [[nodiscard]] std::optional<Terrain> terrain(Cell cell) const;
    void set(Caller& caller, Cell cell, const std::string& id);
    void fill(Caller& caller, Cell corner, i32 width, i32 height, const std::string& id);
    [[nodiscard]] bool isPassable(Cell cell) const { return grid_.holds(cell) && at(cell).passable; }
    [[nodiscard]] bool isTransparent(Cell cell) const { return grid_.holds(cell) && at(cell).transparent; }
    [[nodiscard]] Cells find(Caller& caller, const std::string& id) const;
    [[nodiscard]] std::optional<Cell> randomFloor(
        Caller& caller, const std::optional<Room>& room, Random& random) const;
    [[nodiscard]] std::vector<std::string> rows(Caller& caller) const;

    // doors.cpp
    [[nodiscard]] bool isDoor(Cell cell) const;
    bool open(Caller& caller, Cell cell);
    bool close(Caller& caller, Cell cell);
    void lock(Caller& caller, Cell cell, const std::string& key);
    bool unlock(Cell cell, const std::optional<std::string>& key);
    [[nodiscard]] std::optional<std::string> keyOf(Cell cell) const;

    void check() const;
    static const Type& describe();

private:
    [[nodiscard]] const Terrain& at(Cell cell) const { return palette_[codeAt(cell) & ~lockedBit]; }
    [[nodiscard]] double costOf(u8 code, bool doors) const;

    Grid grid_;
    std::vector<Terrain> palette_;
    Shared<std::string> cells_;
    std::vector<Mark> locks_;
    /// Without and with doors. Each is made when first wanted, and no result or count of work depends on that.
    mutable std::array<Shared<JumpGrid>, 2> jumpGrids_;
};

} // namespace clew::rules
