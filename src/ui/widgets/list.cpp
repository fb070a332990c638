#include "ui/widgets/kinds.h"
#include "ui/widgets/rows.h"

namespace clew::ui {
namespace {

struct List : Widget {
    std::vector<Text> items;
    u32 visibleRows = 6;
    Rows rows;
    EventSlot changed;
    EventSlot chosen;

    List() { focusable = blocks = true; }

    static u32 selected(List& list) { return list.rows.cursor + 1; }
    static void select(List& list, u32 number) {
        list.rows.cursor = number - 1;
        list.rows.follows = true;
    }
    static double rowHeight(const Look& look) { return std::ceil(maths::max(look.line + look.unit / 2, look.finger)); }

    Vec2 measure(Tick& tick, const Look& look, double room) {
        // A long list takes its width from its first rows.
        double widest = 0;
        for (const Text& item : std::span(items).first(std::min<size_t>(items.size(), 32)))
            widest = maths::max(widest, look.lines(item).extent().x);
        tick.vm.spend(items.size());
        rows.ends.clear();
        while (rows.ends.size() < items.size()) rows.add(look, rowHeight(look));
        return {maths::min(room, widest + 4 * look.unit),
            maths::min(rows.length(), visibleRows * rowHeight(look)) + look.unit};
    }
    void arrange(Tick& /*tick*/, const Look& look) { rows.place(box.grown(-look.unit / 2)); }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        return rows.actAsList(tick, look, gesture, changed, chosen);
    }

    void narrate(const World& /*world*/, Narration& out) const {
        if (rows.cursor >= items.size()) return;
        out.item = {items[rows.cursor]};
        out.addPosition(rows.cursor, items.size());
    }

    void draw(DrawContext& context, const Look& look) const {
        look.plate(context.painter, box, look.theme.backdrop, look.theme.control);
        context.painter.clipTo(box);
        rows.draw(context.painter, look, lit, [&](size_t row, const Rect& area, Color ink) {
            if (row < items.size())
                look.write(context.painter, look.within(items[row], area.w), area, Align::Start, ink);
        });
    }
};

} // namespace

const Type& listType() {
    static const Type type = widgetType<List>("List", "Lines to choose from, which scroll.",
        {field("items", &List::items, "Its lines."),
            computed<&List::selected>("selected", "From 1.")
                .setBy(function<&List::select>("selected", "value"))
                .range(1, 1e9),
            field("rows", &List::visibleRows, "How many show at once.").range(1, 1000),
            field("changed", &List::changed, "Happens with the number of the line that the player moved to."),
            field("chosen", &List::chosen, "Happens with the number of one that they confirmed or clicked."),
            internal("state", &List::rows)});
    return type;
}

} // namespace clew::ui
