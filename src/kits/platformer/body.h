#pragma once

#include "kits/platformer/controller.h"

namespace clew {
struct Play;
} // namespace clew

namespace clew::platformer {

/// Stretches a picture, and not what collides.
struct Squash {
    Vec2 scale{1, 1};
    i64 ticks = 1;
    i64 left = 0;
    static const Type& describe();
};

struct Body {
    double gravity = 1200;
    double maxFall = 900;
    double bounce = 0;
    double patrol = 0;
    bool solid = false;
    bool passesTiles = false;
    Tags blockedBy;
    Tags strikes;
    bool sleeps = false;
    bool asleep = false;
    bool grounded = false;
    bool onSlope = false;
    EventSlot landed;
    EventSlot bumped;
    EventSlot struck;
    std::vector<Id<Thing>> striking; ///< Those that it has struck and not yet parted from.
    Squash squash;

    [[nodiscard]] Passage passage(u32 self) const {
        return {.tiles = !passesTiles, .blockedBy = blockedBy, .self = self};
    }
    [[nodiscard]] Motion motion(const Play& play, const Thing& thing) const;
    static const Type& describe();
};

struct Hero {
    Body body;
    Abilities abilities;
    Gait gait;
    u8 player = 0;
    bool controlled = true;
    bool squashes = true;
    double hurtScale = 1;
    EventSlot jumped;
    EventSlot dashed;
    EventSlot hurt;
    bool crushed = false;
    u8 unheard = 0;          ///< The buttons that were pressed while its scope was stopped.
    u8 unheardFor = 0;       ///< Ticks since the last of those.
    std::vector<u8> driving; ///< The buttons for each tick to come, the next one last.

    [[nodiscard]] Controller controller(u32 self) const {
        return {abilities, body.gravity, body.maxFall, body.passage(self)};
    }
    /// The part of its box that a danger must touch.
    [[nodiscard]] Rect tenderPart(const Rect& box) const {
        return Rect::around(box.centre(), Vec2{box.w, box.h} * (hurtScale / 2));
    }
    static const Type& describe();
};

/// A body's part, or the same part of a hero's. Null for any other thing.
Body* bodyOf(Play& play, const Thing& thing);
const Body* bodyOf(const Play& play, const Thing& thing);

Intent readIntent(const World& world, u8 player);

void declareBodies(Api& api);

} // namespace clew::platformer
