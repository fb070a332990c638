#pragma once

// How a hero answers the buttons. It knows no World, so the search runs the very same code.

#include "kits/platformer/sweep.h"

namespace clew::platformer {

struct Abilities {
    double speed = 300;
    double acceleration = 2000;
    double braking = 1500;
    double jumpSpeed = 500;
    double hopSpeed = 250;
    double coyoteTime = 0.1;
    double jumpBuffer = 0.1;
    double cornerNudge = 4;
    u8 airJumps = 0;
    bool canDash = false;
    double dashSpeed = 700;
    double dashTime = 0.15;
    double dashRest = 0.5;
    double climbSpeed = 160;

    static const Type& describe();
};

/// The actions that a hero hears, as bits in this order.
constexpr std::array<std::string_view, 6> buttonNames = {"left", "right", "up", "down", "jump", "dash"};
namespace button {
constexpr u8 left = 1, right = 2, up = 4, down = 8, jump = 16, dash = 32;
} // namespace button

struct Intent {
    double across = 0; ///< From -1 to 1.
    u8 held = 0;
    u8 pressed = 0;

    static Intent of(u8 held, u8 before);
};

/// What the controller remembers. Its counters are in ticks.
struct Gait {
    i32 coyote = 0;
    i32 buffer = 0;
    i32 dashing = 0;
    i32 resting = 0;
    i32 offLadder = 0; ///< After jumping from a ladder, it does not catch it again at once.
    u8 airJumpsUsed = 0;
    u8 held = 0;
    bool dashUsed = false;
    bool jumping = false;
    bool climbing = false;
    bool facingLeft = false;

    static const Type& describe();
};

/// What a hero did in one tick.
struct Feats {
    bool jumped = false;
    bool inAir = false;
    bool dashed = false;
};

struct Controller {
    Abilities abilities;
    double gravity = 0;
    double maxFall = 0;
    Passage passage;

    Feats step(const Terrain& terrain, const Intent& intent, Motion& motion, Gait& gait) const;

private:
    bool climb(const Terrain& terrain, const Intent& intent, Motion& motion, Gait& gait) const;
    void jump(const Intent& intent, Motion& motion, Gait& gait, Feats& feats) const;
    bool dash(const Intent& intent, Motion& motion, Gait& gait, Feats& feats) const;
    double run(const Intent& intent, Motion& motion) const;
};

} // namespace clew::platformer
