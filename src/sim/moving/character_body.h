#pragma once

#include "sim/moving/slide.h"

namespace clew {

class Api;
struct Play;

/// A thing whose velocity slides it along what is solid, and which can find its own way.
struct CharacterBody {
    Tags blockedBy;
    Tags pushes;
    bool flies = false;
    double bounce = 0;
    EventSlot bumped;
    Vec2 travel; ///< How fast it really went in the last tick.

    Id<Task> walk;
    Vec2 stride;        ///< What its walk adds to this tick's motion.
    double wayLeft = 0; ///< Of that walk. Of two that meet, the one with less goes first.
    bool arrived = false;
    Vec2 goal; ///< Of its last walk.

    static const Type& describe();
};

/// Nothing unless it is a character body.
std::optional<Blockers> blockersOf(const Play& play, Id<Thing> id);
/// Whether it is a character body on its way somewhere.
bool isWalking(const Play& play, const Thing& thing);

/// Those that `moveThings` came to.
void moveCharacterBodies(Tick& tick);
void declareCharacterBody(Api& api);

} // namespace clew
