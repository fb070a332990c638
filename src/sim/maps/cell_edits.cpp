#include "sim/maps/cell_edits.h"

#include "core/bytes/hash.h"

#include <algorithm>

namespace clew {

const CellEdits::Cells* CellEdits::find(u64 key) const {
    const auto found = std::ranges::lower_bound(squares_, key, {}, &Square::key);
    return found != squares_.end() && found->key == key ? &*found->cells : nullptr;
}

size_t CellEdits::set(i32 x, i32 y, u32 value, const Original& original) {
    if (Reader(*this, original)(x, y) == value) return 0;
    auto square = std::ranges::lower_bound(squares_, keyOf(x, y), {}, &Square::key);
    const bool isNew = square == squares_.end() || square->key != keyOf(x, y);
    if (isNew) {
        Cells cells{};
        for (i32 i = 0; i < side * side; ++i) cells[i] = original.at((x & -side) + i % side, (y & -side) + i / side);
        square = squares_.insert(square, {keyOf(x, y), Shared(cells)});
    }
    square->cells.edit()[indexOf(x, y)] = value;
    return isNew ? sizeof(Cells) : 0;
}

std::vector<CellArea> CellEdits::areas() const {
    const auto cellOf = [](u64 half) { return (static_cast<i32>(half & 0x1FFF'FFFF) - (1 << 28)) % (1 << 26) * side; };
    std::vector<CellArea> all;
    for (const Square& square : squares_) all.push_back({cellOf(square.key), cellOf(square.key >> 32), side, side});
    return all;
}

u64 CellEdits::fingerprint() const {
    const auto hashOfCells = [](const Cells& cells) {
        return hashBytes({reinterpret_cast<const char*>(cells.data()), sizeof cells});
    };
    u64 hash = 0;
    for (const Square& square : squares_) hash = mixBits(hash ^ square.key, square.cells.hash(hashOfCells));
    return hash;
}

const Type& CellEdits::Square::describe() {
    static const Type type = record<Square>("Square", "",
        {internal("key", &Square::key), internal("cells", &Square::cells)}, {}, {.check = [](const void* self) {
            if (!static_cast<const Square*>(self)->cells) raise("it has a map's edits with no cells");
        }});
    return type;
}

const Type& CellEdits::describe() {
    static const Type type = record<CellEdits>(
        "CellEdits", "", {internal("squares", &CellEdits::squares_)}, {}, {.check = [](const void* self) {
            if (!std::ranges::is_sorted(static_cast<const CellEdits*>(self)->squares_, {}, &Square::key))
                raise("it has a map's edits out of order");
        }});
    return type;
}

} // namespace clew
