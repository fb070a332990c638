#pragma once

// Areas, their events, and what starts those.

#include "kits/rpg/state.h"

namespace clew {
struct CellArea;
struct TileMap;
} // namespace clew

namespace clew::rpg {

/// Those of the content, and then those that scripts have defined.
size_t eventCount(Tick& tick);
const MapEvent& eventAt(Tick& tick, size_t position);
CellArea cellsOfEvent(const TileMap& map, const MapEvent& event);
void addWalker(Tick& tick, u32 position);
/// Gives it the look of its page.
void dressWalker(Tick& tick, Walker& walker);

/// Null if it has none. It is good until a script runs.
const Page* activePage(Tick& tick, const Walker& walker);
bool answersTo(Tick& tick, const Walker& walker, Trigger trigger);
/// While an event or any other foreground task runs, or a message is shown, the player cannot move.
bool isBusy(Tick& tick);

/// A cell of an area: that of an object in its map, or else one given outright.
struct Spot {
    std::string object;
    Cell cell;

    /// Refuses an object that the area does not have.
    [[nodiscard]] Cell in(Tick& tick, const std::string& area) const;
    static bool read(Tick& tick, void* object, Value value);
    static const Type& describe();
};

/// Refuses an event that must have a cell and has none.
void checkEvent(Tick& tick, const MapEvent& event);

/// The player's sprite, and the scope of parallel events.
void prepareWalkers(Tick& tick);
void enterArea(Tick& tick, const std::string& id, const Spot& spot, std::optional<Facing> facing);
/// The kit's part of a save's named data.
void writeWhereabouts(const Rpg& rpg, DataWriter& out);
void readWhereabouts(Tick& tick, Value saved);
/// For the events that scripts have defined since it last ran.
void addNewWalkers(Tick& tick);
/// Finds each event's active page.
void turnPages(Tick& tick);
/// Queues an event's active page.
void startEvent(Tick& tick, size_t walker);
/// Autorun and parallel pages.
void startDueEvents(Tick& tick);

void startQuest(Tick& tick, const std::string& id);
bool advanceQuest(Tick& tick, const std::string& id);
/// Passes the stages that are met.
void updateQuests(Tick& tick);

} // namespace clew::rpg
