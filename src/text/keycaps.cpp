#include "text/keycaps.h"

namespace clew {

void drawIcon(Painter& painter, Styled::Icon icon, Vec2 centre, double side, Color color) {
    using enum Styled::Icon;
    const double half = side / 2;
    const double stroke = maths::max(side / 7, 1 / painter.scale());
    const auto at = [&](double x, double y) { return centre + Vec2{x, y} * half; };
    const auto arrow = [&](Vec2 heading) {
        const Vec2 ahead = heading * half;
        const Vec2 base = centre - ahead * 0.7;
        painter.polygon(std::array{centre + ahead * 0.9, base + ahead.turned(), base - ahead.turned()}, color);
    };
    switch (icon) {
    case Left: return arrow({-1, 0});
    case Right: return arrow({1, 0});
    case Up: return arrow({0, -1});
    case Down: return arrow({0, 1});
    case Menu:
        for (const double y : {-0.7, 0.0, 0.7}) painter.rectangle(Rect::around(at(0, y), {half, stroke / 2}), color);
        return;
    case Stick:
        painter.ellipse(centre, Vec2{half, half} * 1.1, color, stroke * 0.7);
        return painter.ellipse(centre, Vec2{half, half} * 0.55, color);
    case Cross:
        painter.path(std::array{at(-0.8, -0.8), at(0.8, 0.8)}, color, stroke);
        return painter.path(std::array{at(0.8, -0.8), at(-0.8, 0.8)}, color, stroke);
    case Circle: return painter.ellipse(centre, Vec2{half, half} * 0.9, color, stroke);
    case Square: return painter.rectangle(Rect::around(centre, Vec2{half, half} * 0.75), color, 0, stroke);
    case Triangle: return painter.polygon(std::array{at(0, -0.85), at(0.85, 0.6), at(-0.85, 0.6)}, color, stroke);
    case None:
    case Edge: return;
    }
}

Color drawKeycap(Painter& painter, const Rect& box, bool isRound, Color color) {
    painter.rectangle(box, color, maths::min(box.w, box.h) * (isRound ? 0.5 : 0.2));
    const Color fill = color.times(painter.brush.tint);
    painter.brush.tint = Color::rgb(0xFFFFFF, fill.a);
    return 2 * fill.r + 5 * fill.g + fill.b > 8 * 110 ? Color::rgb(0x15131F) : colors::white;
}

} // namespace clew
