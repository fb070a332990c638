#pragma once

#include "kits/level/levels.h"
#include "sim/basics.h"

namespace clew::level {

/// The kit's state, and the global `level`.
struct Progress {
    enum class Phase : u8 { Opening, Playing, Failing, Winning, Leaving, Finished };

    Phase phase = Phase::Opening;
    i64 since = 0; ///< When the phase began, on the root scope's clock.
    u32 index = 0;
    u32 next = 0;
    Id<Scope> scope;
    i64 began = 0;     ///< On its scope's clock.
    i64 songBegan = 0; ///< On the Play's, and later by every pause.
    i64 beats = 0;
    u32 coins = 0;
    EventSlot opened;
    EventSlot beat;
    EventSlot failed;
    EventSlot won;
    EventSlot finished;

    static const Type& describe();
};

const Type& describe(Progress::Phase);

struct LevelSpec;
struct Levels;

/// Of the level that is being played.
const LevelSpec& specOf(Tick& tick);
std::optional<u32> findLevel(const Levels& levels, std::string_view id);

/// Makes the current level's scope, things and camera, and starts its song.
void buildLevel(Tick& tick, const LevelSpec& spec, Diagnostics& problems);
void startLevelScripts(Tick& tick, const LevelSpec& spec);
/// Opens a level that is due.
void openIfDue(Tick& tick);
void announceBeats(Tick& tick);
/// Carries out a fail or a win whose pause is over.
void leaveIfDue(Tick& tick);
/// Goes to the level that a save was in.
void resumeLevel(Tick& tick);

void failLevel(Tick& tick);
void winLevel(Tick& tick);

} // namespace clew::level
