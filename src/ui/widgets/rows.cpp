#include "ui/widgets/rows.h"

namespace clew::ui {

Rect Rows::boxOf(size_t row) const {
    const double top = row == 0 ? 0 : ends[row - 1];
    return {area.x, area.y + top - std::round(scroll), area.w, ends[row] - top};
}

std::optional<u32> Rows::rowAt(Vec2 point) const {
    const auto row = static_cast<u32>(
        std::ranges::find_if(ends, [&](double end) { return end > point.y - area.y + scroll; }) - ends.begin());
    return holdsPoint(area, point) && row < ends.size() ? std::optional(row) : std::nullopt;
}

void Rows::place(const Rect& room) {
    area = {room.x, room.y, maths::max(room.w, 0), maths::max(room.h, 0)};
    cursor = ends.empty() ? 0 : std::min(cursor, static_cast<u32>(ends.size() - 1));
    if (std::exchange(follows, false) && !ends.empty())
        scroll = maths::clamp(scroll, ends[cursor] - area.h, cursor == 0 ? 0 : ends[cursor - 1]);
    scroll = maths::clamp(scroll, 0, maths::max(0, length() - area.h));
}

Rows::Outcome Rows::act(Tick& tick, const Look& look, const Gesture& gesture, bool wraps) {
    using Kind = Gesture::Kind;
    const auto count = static_cast<u32>(ends.size());
    const auto moveTo = [&](std::optional<u32> row) {
        if (!row || std::exchange(cursor, *row) == *row) return Outcome::Used;
        if (!look.theme.moveSound.name.empty()) playOnce(tick, look.theme.moveSound.name);
        return Outcome::Moved;
    };
    if (cursor >= count) return Outcome::Unused;
    switch (gesture.kind) {
    case Kind::Up:
    case Kind::Down:
        if (!wraps && cursor == (gesture.kind == Kind::Up ? 0 : count - 1)) return Outcome::Unused;
        follows = true;
        return moveTo((cursor + (gesture.kind == Kind::Down ? 1 : count - 1)) % count);
    case Kind::Confirm: return Outcome::Chosen;
    case Kind::Press:
        heldAt = gesture.point.y;
        dragged = 0;
        [[fallthrough]];
    case Kind::Hover: return moveTo(rowAt(gesture.point));
    case Kind::Drag: {
        const double by = std::exchange(heldAt, gesture.point.y).value_or(gesture.point.y) - gesture.point.y;
        if (length() > area.h) {
            scroll += by;
            dragged += std::fabs(by);
        }
        return Outcome::Used;
    }
    case Kind::Release:
        return std::exchange(heldAt, {}) && dragged < look.size && rowAt(gesture.point) == cursor ? Outcome::Chosen
                                                                                                  : Outcome::Used;
    case Kind::Wheel: scroll += maths::clamp(gesture.notches, -100, 100) * look.line * 2; return Outcome::Used;
    default: return Outcome::Unused;
    }
}

bool Rows::actAsList(Tick& tick, const Look& look, const Gesture& gesture, Value changed, Value chosen) {
    // Passing over a list does not change what is selected in it.
    const Outcome outcome = gesture.kind == Gesture::Kind::Hover ? Outcome::Used : act(tick, look, gesture, false);
    if (outcome == Outcome::Moved) fire(tick, changed, {Value::number(cursor + 1)});
    if (outcome == Outcome::Chosen) announce(tick, look, chosen, {Value::number(cursor + 1)});
    return outcome != Outcome::Unused;
}

void Rows::drawEach(Painter& painter, const Look& look, bool lit,
    const std::function<void(size_t, const Rect&, Color)>& drawRow) const {
    const Painter::Brush whole = painter.brush;
    if (length() > area.h) painter.clipTo(area);
    for (size_t row = 0; row < ends.size(); ++row) {
        const Rect box = boxOf(row);
        if (!box.meets(area)) continue;
        if (row == cursor) look.plate(painter, box, lit ? look.theme.highlight : look.theme.control);
        drawRow(row, {box.x + look.unit, box.y, box.w - 2 * look.unit, box.h},
            row == cursor && lit ? look.theme.onHighlight : look.theme.text);
    }
    painter.brush = whole;
    if (length() > area.h && area.h > 0) {
        const Rect rail = look.along(area, area.w + look.stroke, 2 * look.stroke);
        painter.rectangle({rail.x, area.y + area.h * scroll / length(), rail.w, area.h * area.h / length()},
            look.theme.faint, look.stroke);
    }
}

const Type& Rows::describe() {
    static const Type type = record<Rows>("Rows", "",
        {internal("cursor", &Rows::cursor), internal("scroll", &Rows::scroll), internal("ends", &Rows::ends),
            internal("area", &Rows::area), internal("heldAt", &Rows::heldAt), internal("dragged", &Rows::dragged),
            internal("follows", &Rows::follows)});
    return type;
}

} // namespace clew::ui
