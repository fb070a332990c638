#include "draw/transition.h"

#include "core/bytes/hash.h"
#include "core/describe.h"
#include "draw/painter.h"

namespace clew {
namespace {

/// With no soft edge, so that no seam shows between two.
void fillExactly(Painter& painter, const Rect& rect, Color color) { painter.gradient(rect, color, color); }

void drawWipe(Painter& painter, Rect area, const Cover& cover) {
    using enum Transition;
    const bool isAcross = cover.transition == WipeLeft || cover.transition == WipeRight;
    const bool isAtEnd = (cover.transition == WipeLeft || cover.transition == WipeUp) != cover.isLifting;
    double& length = isAcross ? area.w : area.h;
    if (isAtEnd) (isAcross ? area.x : area.y) += length * (1 - cover.amount);
    length *= cover.amount;
    fillExactly(painter, area, cover.color);
}

void drawIris(Painter& painter, const Rect& area, const Cover& cover) {
    const double outer = Vec2{area.w, area.h}.length() / 2 + 2;
    const double width = outer * cover.amount;
    const Painter::Brush brush = painter.brush;
    painter.clipTo(area);
    painter.ellipse(area.centre(), Vec2{1, 1} * (outer - width / 2), cover.color, width);
    painter.brush = brush;
}

void drawDissolve(Painter& painter, const Rect& area, const Cover& cover) {
    constexpr int rows = 18;
    const int columns = static_cast<int>(maths::clamp(std::round(rows * area.w / area.h), 1, 8 * rows));
    const Vec2 size{area.w / columns, area.h / rows};
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (static_cast<double>(mixBits(x + 1, y + 1) >> 40) / 0x1p24 < cover.amount)
                fillExactly(painter, {area.x + x * size.x, area.y + y * size.y, size.x, size.y}, cover.color);
        }
    }
}

} // namespace

void drawCover(Painter& painter, const Rect& area, const Cover& cover) {
    constexpr int slats = 10;
    if (cover.amount <= 0 || area.w <= 0 || area.h <= 0) return;
    switch (cover.amount >= 1 ? Transition::Fade : cover.transition) {
    case Transition::Fade: return painter.rectangle(area, cover.color.faded(cover.amount));
    case Transition::Iris: return drawIris(painter, area, cover);
    case Transition::Dissolve: return drawDissolve(painter, area, cover);
    case Transition::Blinds:
        for (int i = 0; i < slats; ++i)
            drawWipe(painter, {area.x, area.y + i * area.h / slats, area.w, area.h / slats}, cover);
        return;
    default: return drawWipe(painter, area, cover);
    }
}

const Type& describe(Transition /*tag*/) {
    static const Type type = choice<Transition>("Transition", "How one picture is covered, and the next uncovered.",
        {"fade", "wipeLeft", "wipeRight", "wipeUp", "wipeDown", "iris", "blinds", "dissolve"});
    return type;
}

} // namespace clew
