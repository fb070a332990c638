#pragma once

// Moving from cell to cell. A walker is named by its position among the kit's, which a script can change.

#include "content/maps/tile_grid.h"
#include "kits/rpg/state.h"

namespace clew::rpg {

/// Refuses an id that is neither "player" nor an event of this area.
size_t findWalker(Tick& tick, std::string_view id);
Cell ahead(Cell cell, Facing facing);
Facing facingFrom(Cell from, Cell to);

/// A sprite of the current scope.
Id<Thing> makeSprite(Tick& tick);
void showImage(Tick& tick, Id<Thing> sprite, std::string_view image, u32 frame);

/// Puts it there with no step between.
void placeWalker(Tick& tick, Walker& walker, Cell cell);
/// Moves its sprite to where it is, and shows the frame for what it is doing.
void poseWalker(Tick& tick, const Walker& walker);
/// False if the way is blocked, when it only turns.
bool startStride(Tick& tick, Walker& walker, Stride stride);
/// Does at once all that it has been ordered to.
void hurryWalker(Tick& tick, Walker& walker);
/// One tick of every stride, order and route.
void advanceWalkers(Tick& tick);

/// Every cell that a walker could get to, as things stand. The player's ways end where a touch would start an event.
class Ways {
public:
    Ways(Tick& tick, const Walker& walker);

    /// These are last first, as orders are.
    [[nodiscard]] std::optional<Route> to(Cell cell) const;
    /// Onto it, or up to it and then into it if it is solid.
    [[nodiscard]] std::optional<Route> to(const Walker& other) const;

private:
    enum Mark : u8 {
        Reached = 4,
        Blocked = 8,
        Ends = 16
    }; ///< The two bits below are the Facing that it is entered by.

    [[nodiscard]] u8 at(Cell cell) const {
        return area_.holds(cell.x, cell.y) ? marks_[area_.indexOf(cell.x, cell.y)] : u8{Blocked};
    }

    CellArea area_;
    Cell start_;
    std::vector<u8> marks_;
};

} // namespace clew::rpg
