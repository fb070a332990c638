#include "kits/platformer/controller.h"

namespace clew::platformer {
namespace {

i32 wholeTicks(double seconds) { return static_cast<i32>(seconds * ticksPerSecond + 0.5); }
double toward(double from, double to, double most) { return maths::clamp(to, from - most, from + most); }
void countDown(i32& ticks) { ticks = std::max(ticks - 1, 0); }

} // namespace

Intent Intent::of(u8 held, u8 before) {
    return {
        (held & button::right ? 1.0 : 0.0) - (held & button::left ? 1.0 : 0.0), held, static_cast<u8>(held & ~before)};
}

/// True if it is on a ladder, and has moved.
bool Controller::climb(const Terrain& terrain, const Intent& intent, Motion& motion, Gait& gait) const {
    const double way = (intent.held & button::down ? 1 : 0) - (intent.held & button::up ? 1 : 0);
    if (!gait.climbing && (way == 0 || gait.offLadder > 0 || gait.dashing > 0)) return false;
    Rect& box = motion.box;
    const double middle = box.centre().x;
    std::optional<Rect> ladder = terrain.ladderAt({middle, box.bottom() + (way > 0 ? 0 : -1.0 / 256)});
    if (!ladder && way <= 0) ladder = terrain.ladderAt({middle, box.y});
    gait.climbing = ladder.has_value();
    if (!ladder) return false;

    // It comes to the ladder's middle, so that it fits through a hole of one cell.
    const double pace = abilities.climbSpeed / ticksPerSecond;
    Vec2 by{way == 0 ? intent.across * pace : toward(0, ladder->centre().x - middle, pace), way * pace};
    const bool leavesTop = box.bottom() + by.y <= ladder->y && !terrain.ladderAt({middle, ladder->y - 1});
    if (leavesTop) by.y = ladder->y - box.bottom();
    Passage through = passage;
    through.ledges = false;
    slide(terrain, through, motion, by);
    motion.velocity = {};
    motion.grounded |= leavesTop && box.bottom() == ladder->y;
    gait.climbing = !motion.grounded;
    gait.jumping = false;
    return true;
}

void Controller::jump(const Intent& intent, Motion& motion, Gait& gait, Feats& feats) const {
    const bool hasFooting = motion.grounded || gait.climbing || gait.coyote > 0;
    if (gait.buffer > 0 && (hasFooting || gait.airJumpsUsed < abilities.airJumps)) {
        feats = {.jumped = true, .inAir = !hasFooting};
        if (!hasFooting) ++gait.airJumpsUsed;
        if (gait.climbing) gait.offLadder = 12;
        motion.velocity.y = -abilities.jumpSpeed;
        gait.buffer = gait.coyote = gait.dashing = 0;
        motion.grounded = gait.climbing = false;
        gait.jumping = true;
    }
    if (gait.jumping && !(intent.held & button::jump)) {
        motion.velocity.y = maths::max(motion.velocity.y, -abilities.hopSpeed);
        gait.jumping = false;
    }
}

/// True while a dash sets the velocity.
bool Controller::dash(const Intent& intent, Motion& motion, Gait& gait, Feats& feats) const {
    if (abilities.canDash && (intent.pressed & button::dash) && gait.resting == 0 && !gait.dashUsed) {
        gait.dashing = wholeTicks(abilities.dashTime);
        gait.resting = gait.dashing + wholeTicks(abilities.dashRest);
        gait.dashUsed = feats.dashed = true;
        gait.jumping = gait.climbing = false;
    }
    if (gait.dashing == 0) return false;
    motion.velocity = {gait.facingLeft ? -abilities.dashSpeed : abilities.dashSpeed, 0};
    return true;
}

/// Gives the distance.
double Controller::run(const Intent& intent, Motion& motion) const {
    const double before = motion.velocity.x;
    const double rate = intent.across == 0 ? abilities.braking : abilities.acceleration;
    motion.velocity.x = toward(before, intent.across * abilities.speed, rate / ticksPerSecond);
    return (before + motion.velocity.x) / (2 * ticksPerSecond);
}

Feats Controller::step(const Terrain& terrain, const Intent& intent, Motion& motion, Gait& gait) const {
    Passage way = passage;
    way.nudge = abilities.cornerNudge;
    ride(terrain, way, motion);
    if (intent.across != 0 && gait.dashing == 0) gait.facingLeft = intent.across < 0;
    if (intent.pressed & button::jump) gait.buffer = wholeTicks(abilities.jumpBuffer) + 1;
    if (motion.grounded && gait.buffer > 0 && (intent.held & button::down)) {
        way.ledges = false;
        way.ledges = !isClearBelow(terrain, way, motion.box, 1);
        if (!way.ledges) gait.buffer = 0;
    }

    Feats feats;
    jump(intent, motion, gait, feats);
    if (dash(intent, motion, gait, feats)) {
        slide(terrain, way, motion, {motion.velocity.x / ticksPerSecond, motion.grounded ? 1.0 / 256 : 0});
        if (--gait.dashing == 0) motion.velocity.x = toward(0, motion.velocity.x, abilities.speed);
    } else if (!climb(terrain, intent, motion, gait)) {
        const double across = run(intent, motion);
        slide(terrain, way, motion, {across, fall(motion, gravity, maxFall)});
    }
    if (motion.normal.x * motion.velocity.x < 0) motion.velocity.x = 0;
    if (motion.normal.y * motion.velocity.y < 0) motion.velocity.y = 0;

    for (i32* ticks : {&gait.coyote, &gait.buffer, &gait.resting, &gait.offLadder}) countDown(*ticks);
    if (motion.grounded || gait.climbing) {
        // One more, since the tick in which it leaves the ground counts down too.
        gait.coyote = wholeTicks(abilities.coyoteTime) + 1;
        gait.airJumpsUsed = 0;
        gait.dashUsed = gait.jumping = false;
    }
    if (!way.ledges) gait.coyote = 0;
    gait.held = intent.held;
    return feats;
}

const Type& Abilities::describe() {
    using A = Abilities;
    constexpr double fastest = 1e5;
    static const Type type = record<A>("Abilities", "",
        {
            field("speed", &A::speed, "How fast it runs; 300 by default.").range(0, fastest),
            field("acceleration", &A::acceleration, "Speed gained in a second; 2000.").range(0),
            field("braking", &A::braking, "Speed lost in a second with no direction held; 1500.").range(0),
            field("jumpSpeed", &A::jumpSpeed, "Upward, as a jump begins; 500, which rises 104 pixels.")
                .range(0, fastest),
            field("hopSpeed", &A::hopSpeed, "What letting go of jump cuts that to; 250.").range(0, fastest),
            field("coyoteTime", &A::coyoteTime, "Seconds after leaving the ground in which it can jump; 0.1.")
                .range(0, 60),
            field("jumpBuffer", &A::jumpBuffer, "Seconds that a press waits for the ground; 0.1.").range(0, 60),
            field("cornerNudge", &A::cornerNudge, "Pixels that it slips sideways to rise past a corner; 4.").range(0),
            field("airJumps", &A::airJumps, "1 is a double jump; 0."),
            field("canDash", &A::canDash, "Whether the action \"dash\" works. It does once in each jump."),
            field("dashSpeed", &A::dashSpeed, "How fast a dash is; 700.").range(0, fastest),
            field("dashTime", &A::dashTime, "Seconds that one lasts; 0.15.").range(0, 60),
            field("dashRest", &A::dashRest, "Seconds between two; 0.5.").range(0, 60),
            field("climbSpeed", &A::climbSpeed, "On a ladder; 160.").range(0, fastest),
        });
    return type;
}

const Type& Gait::describe() {
    using G = Gait;
    constexpr double longest = 1e6;
    static const Type type = record<G>("Gait", "",
        {internal("coyote", &G::coyote).range(0, longest), internal("buffer", &G::buffer).range(0, longest),
            internal("dashing", &G::dashing).range(0, longest), internal("resting", &G::resting).range(0, longest),
            internal("offLadder", &G::offLadder).range(0, longest), internal("airJumpsUsed", &G::airJumpsUsed),
            internal("held", &G::held), internal("dashUsed", &G::dashUsed), internal("jumping", &G::jumping),
            internal("climbing", &G::climbing), internal("facingLeft", &G::facingLeft)});
    return type;
}

} // namespace clew::platformer
