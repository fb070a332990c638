#include "kits/platformer/mover.h"

#include "kits/platformer/figure.h"
#include "sim/view/draw_context.h"

namespace clew::platformer {
namespace {

/// A platform that will fall shakes first. Its drop is only drawn, since it holds nobody by then.
void drawMover(DrawContext& context, const Thing& thing) {
    const auto& mover = context.partOf<Mover>(thing);
    Rect box = thing.box();
    if (mover.hasFallen(mover.stood)) {
        const double seconds = toSeconds(mover.stood - toTicks(mover.fallsAfter)) + toSeconds(context.alpha - 1);
        box.y += 600 * seconds * seconds;
        context.painter.brush.tint = context.painter.brush.tint.faded(maths::max(0, 1 - seconds * 2));
    } else if (!mover.present) {
        return;
    } else if (mover.stood > 0) {
        box.x += mover.stood / 2 % 2 == 0 ? 1 : -1;
    }
    drawFigure(context, thing, box);
}

} // namespace

double Mover::length() const {
    double sum = 0;
    Vec2 from;
    for (const Vec2 to : path) sum += (to - std::exchange(from, to)).length();
    return repeats == Repeat::Loop ? sum + from.length() : sum;
}

Vec2 Mover::along(double distance) const {
    Vec2 from;
    for (size_t i = 0; i < path.size() + (repeats == Repeat::Loop ? 1 : 0); ++i) {
        const Vec2 to = i < path.size() ? path[i] : Vec2{};
        const double leg = (to - from).length();
        if (distance < leg) return from + (to - from) * (distance / leg);
        distance -= leg;
        from = to;
    }
    return from;
}

double Mover::lap() const {
    if (path.empty() || speed == 0) return 0;
    return (length() / speed + pause) * (repeats == Repeat::Bounce ? 2 : 1);
}

double Mover::period() const { return maths::max(lap(), off > 0 ? on + off : 0); }

Mover::Moment Mover::at(i64 ticks) const {
    const double seconds = toSeconds(ticks) + phase + 1e-9;
    Moment moment{.present = off == 0 || std::fmod(seconds, on + off) < on};
    const double whole = lap();
    if (!(whole > 0)) return moment;
    const double into = std::fmod(seconds, whole);
    const bool isReturning = repeats == Repeat::Bounce && into >= whole / 2;
    moment.offset = snapped(along(isReturning ? maths::max(0, length() - (into - whole / 2) * speed) : into * speed));
    if (repeats == Repeat::Restart && into >= whole - pause) moment.present = false;
    return moment;
}

Vec2 advanceMover(const Play& play, Thing& thing, Mover& mover) {
    const auto keepTo = [&](const Mover::Moment& moment) {
        if (!mover.path.empty()) {
            thing.x = mover.home.x + moment.offset.x;
            thing.y = mover.home.y + moment.offset.y;
        }
        const bool wasPresent = std::exchange(mover.present, moment.present && !mover.hasFallen(mover.stood));
        if (mover.present != wasPresent) thing.collides = mover.present;
        const Rect box = boxOf(play, thing);
        const Vec2 before = std::exchange(mover.corner, {box.x, box.y});
        if (!wasPresent) thing.jump();
        return wasPresent ? mover.corner - before : Vec2{};
    };
    // Its phase may put it elsewhere, which is no movement.
    if (mover.age == 0) {
        mover.home = {thing.x, thing.y};
        keepTo(mover.at(0));
        thing.jump();
    }
    if (mover.stood > 0 && mover.hasReturned(++mover.stood)) mover.stood = 0;
    if (mover.path.empty()) {
        thing.x += thing.vx / ticksPerSecond;
        thing.y += thing.vy / ticksPerSecond;
    }
    return keepTo(mover.at(++mover.age));
}

void declareMover(Api& api) {
    api.kind(
        {.type = &Mover::describe(), .draw = drawMover, .init = initFigure, .drawsOutside = true, .movesItself = true});
}

const Type& describe(Mover::Repeat /*tag*/) {
    static const Type type = choice<Mover::Repeat>("Repeat",
        "What a mover does at the end of its path: goes back along it, goes on to its start, or vanishes and "
        "begins again, as a bullet would.",
        {"bounce", "loop", "restart"});
    return type;
}

const Type& Mover::describe() {
    using M = Mover;
    static const Type type = likeSprite(record<M>("mover",
        "A sprite that keeps to a timetable: a platform if it is solid, and a hazard if it is tagged \"danger\".",
        {
            field("path", &M::path, "Points to go through, from where it begins. A map's polyline gives it its own."),
            field("speed", &M::speed, "Along the path; 60 by default.").range(0, 1e5),
            field("repeats", &M::repeats, "What it does at the path's end."),
            field("pause", &M::pause, "Seconds that it waits there.").range(0, 3600),
            field("on", &M::on, "Seconds that it is present for, if it has an `off`.").range(0, 3600),
            field("off", &M::off, "Seconds that it is then away for.").range(0, 3600),
            field("phase", &M::phase, "Seconds into its timetable that it begins.").range(0, 3600),
            field("solid", &M::solid, "Whether it stops, carries and pushes bodies."),
            field("oneWay", &M::oneWay, "Whether it is solid only from above."),
            field("fallsAfter", &M::fallsAfter, "Above 0, it falls this many seconds after a hero lands on it.")
                .range(0, 3600),
            field("returnsAfter", &M::returnsAfter, "Above 0, it is back this many seconds later.").range(0, 3600),
            field("sleeps", &M::sleeps,
                "Whether it has no events, and stops nothing, while it is out of view. It keeps to its timetable."),
            field("asleep", &M::asleep, "Whether that is so now.").with(ReadOnly),
            field("present", &M::present, "False while it is away or fallen, and so unseen and harmless.")
                .with(ReadOnly),
            field("switched", &M::switched, "Happens as `present` changes, with that and then itself."),
            internal("age", &M::age).range(0),
            internal("stood", &M::stood).range(0),
            internal("home", &M::home),
            internal("corner", &M::corner),
        }));
    return type;
}

} // namespace clew::platformer
