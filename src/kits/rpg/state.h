#pragma once

#include "core/memory/shared.h"
#include "kits/rpg/story.h"
#include "rules/grid/grid.h"
#include "sim/tick.h"

namespace clew::rpg {

/// The player, or an event in play. While it takes a step it has the cell that it is going to.
struct Walker {
    static constexpr u32 noEvent = ~0U;

    std::string id;
    i32 x = 0;
    i32 y = 0;
    i32 w = 0; ///< In cells. With 0 it is nowhere.
    i32 h = 0;
    Facing facing = Facing::Down;
    Id<Thing> sprite;
    u32 page = 0;        ///< From 1; 0 is none.
    u32 event = noEvent; ///< Among the definitions.
    bool solid = false;
    Id<Task> parallel;

    Route orders; ///< What a command has left for it to do, last first.
    u32 routeAt = 0;
    Cell from;
    u32 ticks = 0; ///< That its stride takes.
    u32 ticksLeft = 0;
    u32 walked = 0; ///< Ticks since it last stood still.

    [[nodiscard]] Cell cell() const { return {x, y}; }
    [[nodiscard]] bool covers(Cell c) const { return c.x >= x && c.y >= y && c.x < x + w && c.y < y + h; }
    [[nodiscard]] bool isIdle() const { return ticksLeft == 0 && orders.empty(); }
    static const Type& describe();
};

/// One answer that the player is offered.
struct Offer {
    Text text;
    bool disabled = false;

    static const Type& describe();
};

/// The message that is being shown.
struct Speech {
    bool open = false;
    Text text;
    std::vector<Offer> offers;
    std::optional<u32> answer; ///< The position of an offer.
    Ref box;

    static const Type& describe();
};

/// A character on the stage or, with no name, a backdrop.
struct Figure {
    std::string character;
    Id<Thing> sprite;
    bool leaving = false;

    static const Type& describe();
};

/// A part of the game that a solver does not play.
struct Minigame {
    std::vector<std::string> outcomes;
    Id<Scope> scope;
    Id<Task> task;
    Id<Task> waiter; ///< Nobody while there is none.

    static const Type& describe();
};

/// The kit's state, and what `require("@clew/rpg")` gives.
struct Rpg {
    static constexpr double veilSeconds = 0.25;

    Shared<Story> added;

    std::string area;
    Id<Scope> areaScope;
    Id<Scope> parallelScope;
    Id<Thing> map;
    std::vector<Walker> walkers{1}; ///< The player is the first.
    u32 eventsKnown = 0;            ///< Those that scripts define later have no walkers yet.
    double speed = 5;
    double veil = 0; ///< How dark a transfer has made the screen.

    Route errand;         ///< What the player has asked for and not yet done, last first.
    bool acts = false;    ///< `confirm` follows the errand.
    bool strolls = false; ///< The player's step is of its own will.
    bool wasBusy = false;

    Speech speech;
    TableRef boxStyle;
    std::vector<Figure> figures;
    std::string jump; ///< The passage that a [goto] has asked for.
    Ref answer;       ///< To the last question.

    Minigame minigame;
    Held<rules::QuestLog> quests;
    u8 calm = 0; ///< Ticks for which nothing has been going on, up to 2.
    std::optional<std::string> ending;

    EventSlot entered;
    EventSlot stepped;
    EventSlot progressed;
    EventSlot finished;

    static Rpg& of(Tick& tick) { return tick.play.kit<Rpg>(); }
    Walker& player() { return walkers[0]; }
    static const Type& describe();
};

/// Whether a command should be over at once. Parallel events keep their own time.
inline bool isHurried(Tick& tick) { return tick.play.tasks.hurrying && tick.scope != Rpg::of(tick).parallelScope; }

} // namespace clew::rpg
