// How a level looks. The brush is tinted with each thing's colour, so the greys here are shades of it.

#include "kits/level/look.h"

#include "core/bytes/hash.h"
#include "kits/level/cube.h"
#include "kits/level/pieces.h"
#include "kits/level/progress.h"
#include "sim/tasks/event.h"
#include "sim/view/draw_context.h"
#include "text/lines.h"

namespace clew::level {
namespace {

using Phase = Progress::Phase;

constexpr Color shadow = Color::rgb(0x000000, 56);
constexpr Color ink = Color::rgb(0x1D2B3A);

constexpr Color shade(u8 level) { return {level, level, level}; }
Rect lowered(Rect rect, double by) { return {rect.x, rect.y + by, rect.w, rect.h}; }

/// Makes the brush paint colours as they are given, at the thing's own opacity.
void untint(Painter& painter) { painter.brush.tint = {255, 255, 255, painter.brush.tint.a}; }

bool isInView(const Painter& painter, const Rect& rect) {
    return painter.brush.transform.bounds(rect).meets(painter.target());
}

/// Seconds since the level's phase began.
double phaseAge(const DrawContext& context) {
    return maths::max(0, context.nowIn(rootScope) - toSeconds(context.play.kit<Progress>().since));
}

/// A box that stands a little above the ground.
void slab(Painter& painter, const Rect& box, double radius) {
    const double side = maths::min(0.16, box.h / 5);
    painter.rectangle(lowered(box, side * 0.8), shadow, radius);
    painter.rectangle(box, shade(176), radius);
    painter.rectangle({box.x, box.y, box.w, box.h - side}, colors::white, radius);
}

void drawWaves(DrawContext& context) {
    Painter& painter = context.painter;
    const Rect view = painter.brush.transform.inverse().bounds(painter.target()).grown(2);
    painter.gradient(view, Color::rgb(0xFFFFFF, 14), Color::rgb(0x000018, 50));
    constexpr double gap = 2.5;
    const Vec2 first{std::floor(view.x / gap), std::floor(view.y / gap)};
    if (!(view.w * view.h < 20'000)) return;
    for (int row = 0; row <= view.h / gap + 1; ++row) {
        for (int column = 0; column <= view.w / gap + 1; ++column) {
            const Vec2 cell = first + Vec2{static_cast<double>(column), static_cast<double>(row)};
            const u64 bits = mixBits(std::bit_cast<u64>(cell.x + 0.0), std::bit_cast<u64>(cell.y + 0.0));
            const auto chance = [&](int byte) { return static_cast<double>(bits >> 8 * byte & 255) / 255; };
            const double swell = std::sin(context.now() * (0.6 + chance(0) * 0.5) + chance(1) * 7);
            const Vec2 at = (cell + Vec2{chance(2), chance(3)}) * gap + Vec2{swell * 0.2, 0};
            const double half = 0.18 + 0.22 * chance(4) + swell * 0.08;
            if (swell > -0.4)
                painter.rectangle(Rect::around(at, {half, 0.04}), colors::white.faded(0.13 * (swell + 0.4)), 0.04);
        }
    }
}

void drawFallenCube(DrawContext& context, const Thing& thing, Cube::Fate fate) {
    Painter& painter = context.painter;
    const double t = maths::min(phaseAge(context) / 0.5, 1);
    if (fate == Cube::Fate::Struck) {
        for (int i = 0; i < 9; ++i) {
            const Vec2 at = Vec2::heading(i * 40 + 11) * ((1 - (1 - t) * (1 - t)) * (0.9 + i % 3 * 0.45));
            painter.rectangle(
                Rect::around(at, Vec2{0.2, 0.2} * (1 - t)), i % 2 == 0 ? colors::white : shade(190), 0.05);
        }
        return;
    }
    painter.rectangle(
        Rect::around({0, t * 0.3}, Vec2{thing.w, thing.h} * ((1 - t) / 2)), shade(200).faded(1 - t), 0.15);
    untint(painter);
    for (const double reach : {1.0, 1.7})
        painter.ellipse({}, Vec2{1, 0.8} * (0.3 + reach * t), colors::white.faded(0.8 * (1 - t)), 0.08);
}

} // namespace

void drawWater(DrawContext& context) {
    drawWaves(context);
    Painter& painter = context.painter;
    const u8 floor = context.world.game->api.kindOf(floorKind());
    const Color water = context.play.screen.background;
    const double lap = 0.03 * std::sin(context.now() * 2);
    // Each pass goes round every floor, so floors that meet have one shore.
    for (int pass = 0; pass < 3; ++pass) {
        context.play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
            if (thing.kind != floor || !thing.visible) return;
            painter.brush.transform = context.toLayer * context.placement(thing);
            painter.brush.tint = colors::white.faded(thing.alpha * thing.alpha);
            const Rect foot = lowered(thing.box(), 0.28);
            if (!isInView(painter, foot.grown(1))) return;
            if (pass == 0) painter.rectangle(foot.grown(0.36 - lap), water.mixed(colors::white, 0.1), 0.45);
            if (pass == 1) painter.rectangle(foot.grown(0.1 + lap), water.mixed(colors::white, 0.55), 0.18);
            if (pass == 2)
                painter.rectangle({foot.x, foot.y - 0.2, foot.w, foot.h + 0.2}, thing.color.mixed(ink, 0.42), 0.07);
        });
    }
}

void drawVeil(DrawContext& context) {
    const auto& progress = context.play.kit<Progress>();
    const Rules& rules = context.world.game->contentOf<Levels>().rules;
    const Vec2 size = context.world.game->screenSize();
    const double age = phaseAge(context);
    const auto closing = [&](double pause) { return pause > 0 ? 1 - (pause - age) / 0.2 : 0; };
    double veil = 0;
    if (progress.phase == Phase::Failing) veil = closing(rules.failPause) * 0.6;
    if (progress.phase == Phase::Winning && progress.next < context.world.game->contentOf<Levels>().list.size())
        veil = closing(rules.winPause);
    if (progress.phase == Phase::Opening || progress.phase == Phase::Leaving) veil = 1;
    if (progress.phase == Phase::Playing && progress.index > 0) veil = 1 - age / 0.25;

    const auto* listening = context.play.objects.get<Event>(progress.finished);
    const bool saysSo = progress.phase == Phase::Finished && (!listening || listening->listeners.empty());
    if (saysSo) veil = maths::min(age * 2, 0.55);
    if (veil > 0) context.painter.rectangle({0, 0, size.x, size.y}, ink.faded(maths::min(veil, 1)));
    if (!saysSo) return;
    const Lines words(context.world.game->fonts, "You win!", {.size = size.y / 7, .bold = true});
    words.draw(
        context.painter, (size - words.extent()) / 2, Align::Center, colors::white.faded(maths::min(age * 3, 1)));
}

void drawFloor(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    const Rect box = thing.box();
    painter.rectangle(box, colors::white);
    if (thing.alpha < 1) return;

    // The chequers are anchored to where the floor was made, to the tile, so neighbours continue each other's.
    const bool moves = thing.parent || thing.rotation != 0 ||
                       (thing.isInterpolated() && (thing.strideX != 0 || thing.strideY != 0));
    const Vec2 anchor = moves || std::fmod(std::fabs(thing.x + box.x) * 2, 1) != 0 ||
                                std::fmod(std::fabs(thing.y + box.y) * 2, 1) != 0
                            ? Vec2{box.x, box.y}
                            : Vec2{-thing.x - 0.5, -thing.y - 0.5};
    const Rect seen = painter.brush.transform.inverse().bounds(painter.target()).clipped(box);
    if (!(seen.w * seen.h < 5000 && seen.w < 500 && seen.h < 500)) return;
    const Vec2 first{std::floor(seen.x - anchor.x), std::floor(seen.y - anchor.y)};
    for (int row = 0; row <= seen.h + 1; ++row) {
        for (int column = std::fmod(first.x + first.y + row, 2) == 0 ? 0 : 1; column <= seen.w + 1; column += 2) {
            const Rect tile = Rect{anchor.x + first.x + column, anchor.y + first.y + row, 1, 1}.clipped(box);
            if (tile.w > 0 && tile.h > 0) painter.rectangle(tile, shade(245));
        }
    }
}

void drawBlock(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    const Rect box = thing.box();
    if (!isInView(painter, box.grown(1))) return;
    slab(painter, box, 0.12);
    const double inset = maths::min(0.2, maths::min(box.w, box.h) / 4);
    painter.rectangle({box.x + inset, box.y + inset, box.w - inset * 2, box.h - inset * 2.7}, shade(218), 0.06);
}

void drawSaw(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    if (!isInView(painter, thing.box().grown(1))) return;
    const Vec2 centre = thing.box().centre();
    const double radius = maths::min(thing.w, thing.h) / 2;
    constexpr size_t teeth = 12;
    std::array<Vec2, teeth * 2> blade;
    for (size_t i = 0; i < blade.size(); ++i) {
        const double turn = std::floor(i / 2.0) / teeth +
                            (i % 2 == 0 ? 0 : 0.9 / teeth); // NOLINT(bugprone-integer-division)
        blade[i] = centre +
                   Vec2::heading(360 * (turn + context.nowIn(thing.scope) * 0.9)) * (radius * (i % 2 == 0 ? 0.8 : 1.1));
    }
    const Color own = painter.brush.tint;
    untint(painter);
    painter.ellipse(centre + Vec2{0, 0.12}, {radius, radius}, shadow);
    painter.polygon(blade, Color::rgb(0x56657A));
    painter.ellipse(centre, Vec2{radius, radius} * 0.68, Color::rgb(0xC9D3DF));
    painter.brush.tint = own;
    painter.ellipse(centre, Vec2{radius, radius} * 0.42, colors::white);
    painter.ellipse(centre, Vec2{radius, radius} * 0.14, shade(110));
}

void drawDeco(DrawContext& context, const Thing& thing) { context.painter.rectangle(thing.box(), colors::white, 0.14); }

void drawCoin(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    const double time = context.nowIn(thing.scope) * 3 + static_cast<double>(thing.serial % 16);
    const Vec2 radii = Vec2{thing.w * (0.35 + 0.65 * std::fabs(std::cos(time))), thing.h} * 0.32;
    const Vec2 centre = thing.box().centre() + Vec2{0, 0.04 * std::sin(time) - 0.05};
    painter.ellipse(thing.box().centre() + Vec2{0, thing.h * 0.36}, {radii.x, thing.h * 0.08}, shadow);
    painter.ellipse(centre, radii, shade(196));
    painter.ellipse(centre, radii * 0.78, colors::white);
    painter.rectangle(Rect::around(centre, {radii.x * 0.16, radii.y * 0.42}), shade(205), 0.04);
}

void drawGoal(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    const Rect box = thing.box();
    if (!isInView(painter, box.grown(1))) return;
    const double ripple = std::fmod(maths::max(context.nowIn(thing.scope), 0) * 0.8, 1);
    painter.rectangle(box.grown(ripple * 0.5), colors::white.faded(0.6 * (1 - ripple)), 0.2 + ripple * 0.4, 0.08);
    painter.rectangle(box, colors::white, 0.2);
    std::array<Vec2, 10> star;
    for (size_t i = 0; i < star.size(); ++i) {
        star[i] = box.centre() + Vec2::heading(static_cast<double>(i) * 36 - 90 + 8 * std::sin(context.now() * 2)) *
                                     (maths::min(box.w, box.h) * (i % 2 == 0 ? 0.36 : 0.17));
    }
    untint(painter);
    painter.polygon(star, colors::white);
}

void drawCube(DrawContext& context, const Thing& thing) {
    Painter& painter = context.painter;
    const auto& cube = context.partOf<Cube>(thing);
    if (cube.fate == Cube::Fate::Sunk || cube.fate == Cube::Fate::Struck)
        return drawFallenCube(context, thing, cube.fate);

    const Vec2 look = cube.heading;
    const double stretch = 0.05 * (std::fabs(look.x) - std::fabs(look.y));
    const bool cheers = context.play.kit<Progress>().phase == Phase::Winning ||
                        context.play.kit<Progress>().phase == Phase::Finished;
    const Vec2 hop{0, cheers ? -0.3 * std::fabs(std::sin(phaseAge(context) * 8)) : 0};
    painter.brush.transform = painter.brush.transform * Transform::placing(thing.box().centre() + hop, 0,
                                                            {thing.w * (1 + stretch), thing.h * (1 - stretch)});
    slab(painter, {-0.5, -0.5, 1, 1}, 0.2);
    untint(painter);
    const bool blinks = cheers || std::fmod(context.now() + 1, 3.4) < 0.1;
    for (const double side : {-0.17, 0.17})
        painter.rectangle(Rect::around(Vec2{side, -0.1} + look * 0.13, {0.065, blinks ? 0.03 : 0.12}), ink, 0.065);
}

} // namespace clew::level
