#include "ui/interface.h"
#include "ui/layout.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

struct ScrollBox : Widget {
    static constexpr bool clips = true;

    double scroll = 0;
    double length = 0; ///< Of all that is in it.
    double heldAt = 0; ///< Where the pointer was, while it drags.
    Ref followed;      ///< The focus, as it was last scrolled into view.

    ScrollBox() { blocks = true; }

    static double railRoom(const Look& look) { return 4 * look.stroke; }

    /// Finds whether any widget inside can have the focus, and which has.
    static void survey(const Play& play, const Widget& widget, bool& hasControls, Found& focus, int depth = 0) {
        for (const Ref each : widget.children) {
            const Found child = findWidget(play, each);
            if (!child || !child->shown || depth > nestingLimit) continue;
            hasControls |= child->focusable;
            if (each == play.kit<Interface>().focus) focus = child;
            survey(play, *child, hasControls, focus, depth + 1);
        }
    }

    Vec2 measure(Tick& tick, const Look& look, double room) {
        double widest = 0;
        length = -look.unit;
        for (const Found child : shownChildren(tick, *this)) {
            const Vec2 size = measureWidget(tick, look, child, room - railRoom(look));
            widest = maths::max(widest, size.x);
            length += size.y + look.unit;
        }
        return {widest + railRoom(look), maths::clamp(length, 0, 8 * look.line)};
    }

    void place(Tick& tick, const Look& look) {
        scroll = maths::clamp(scroll, 0, maths::max(0, length - box.h));
        double top = box.y - std::round(scroll);
        for (const Found child : shownChildren(tick, *this)) {
            giveBox(tick, look, child, look.along({box.x, top, box.w, child->wanted.y}, 0, box.w - railRoom(look)));
            top += child->wanted.y + look.unit;
        }
    }
    void arrange(Tick& tick, const Look& look) {
        place(tick, look);
        bool hasControls = false;
        Found focus;
        survey(tick.play, *this, hasControls, focus);
        // Keys scroll one that has only words.
        focusable = !hasControls && length > box.h;
        if (std::exchange(followed, focus ? focus->self : Ref()) == followed || !focus) return;
        scroll += maths::min(maths::max(0, focus->box.bottom() - box.bottom()), focus->box.y - box.y);
        place(tick, look);
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        using Kind = Gesture::Kind;
        Ref& grabbed = tick.play.kit<Interface>().grabbed;
        if (gesture.kind == Kind::Press) heldAt = gesture.point.y;
        // A drag that began on a control is taken from it, once it is plainly a drag.
        const bool drags = gesture.kind == Kind::Drag &&
                           (grabbed == self || std::fabs(gesture.point.y - heldAt) > look.unit);
        if (drags && length > box.h) grabbed = self;
        const double by = drags                         ? std::exchange(heldAt, gesture.point.y) - gesture.point.y
                          : gesture.kind == Kind::Wheel ? maths::clamp(gesture.notches, -100, 100) * 2 * look.line
                          : focusable && gesture.kind == Kind::Down ? 3 * look.line
                          : focusable && gesture.kind == Kind::Up   ? -3 * look.line
                                                                    : 0;
        const double before = std::exchange(scroll, maths::clamp(scroll + by, 0, maths::max(0, length - box.h)));
        return scroll != before;
    }

    void draw(DrawContext& context, const Look& look) const {
        if (length <= box.h) return;
        const Rect rail = look.atEnd(box, 2 * look.stroke);
        context.painter.rectangle({rail.x, box.y + box.h * scroll / length, rail.w, box.h * box.h / length},
            color.value_or(lit && focusable ? look.theme.accent : look.theme.faint), look.stroke);
    }
};

} // namespace

const Type& scrollBoxType() {
    static const Type type = widgetType<ScrollBox>("ScrollBox",
        "Its children from top to bottom, of which it shows 8 lines, or its `h`. The wheel, a drag or the focus "
        "scrolls it.",
        {field("scroll", &ScrollBox::scroll, "How far down it is.").range(0, 1e9).with(Cosmetic),
            internal("length", &ScrollBox::length, Cosmetic), internal("heldAt", &ScrollBox::heldAt, Cosmetic),
            internal("followed", &ScrollBox::followed, Cosmetic)});
    return type;
}

} // namespace clew::ui
