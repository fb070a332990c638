#pragma once

#include "content/maps/tile_grid.h"
#include "core/memory/shared.h"

namespace clew {

/// A number for each cell, as play has changed it. Only the squares of cells in which something has changed are
/// kept, and copies of a World share those until one of them changes again.
class CellEdits {
public:
    /// The numbers before any change. With no cells they are all 0.
    struct Original {
        CellArea area;
        const std::vector<u32>* cells = nullptr;

        [[nodiscard]] u32 at(i32 x, i32 y) const {
            return cells && area.holds(x, y) ? (*cells)[area.indexOf(x, y)] : 0;
        }
    };

    /// For many cells that are near each other.
    class Reader {
    public:
        Reader(const CellEdits& edits, const Original& original) : edits_(edits), original_(original) {}

        u32 operator()(i32 x, i32 y) {
            if (edits_.squares_.empty()) return original_.at(x, y);
            if (const u64 key = keyOf(x, y); key != key_) square_ = edits_.find(key_ = key);
            return square_ ? (*square_)[indexOf(x, y)] : original_.at(x, y);
        }

    private:
        const CellEdits& edits_;
        Original original_;
        u64 key_ = ~u64{0};
        const std::array<u32, 256>* square_ = nullptr;
    };

    /// Gives how many bytes that added.
    size_t set(i32 x, i32 y, u32 value, const Original& original);
    /// Every cell that has changed is in one of these.
    [[nodiscard]] std::vector<CellArea> areas() const;
    /// It changes when any cell does, and is quick while few have.
    [[nodiscard]] u64 fingerprint() const;
    [[nodiscard]] bool empty() const { return squares_.empty(); }

    static const Type& describe();

private:
    static constexpr i32 side = 16;
    using Cells = std::array<u32, 256>;

    struct Square {
        u64 key = 0;
        Shared<Cells> cells;

        static const Type& describe();
    };

    static u64 keyOf(i32 x, i32 y) {
        return static_cast<u64>((y >> 4) + (1 << 28)) << 32 | static_cast<u32>((x >> 4) + (1 << 28));
    }
    static size_t indexOf(i32 x, i32 y) { return (y & (side - 1)) * side + (x & (side - 1)); }
    [[nodiscard]] const Cells* find(u64 key) const;

    std::vector<Square> squares_; ///< By key.
};

} // namespace clew
