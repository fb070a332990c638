#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

struct Tabs : Widget {
    std::vector<Text> items;
    std::vector<Ref> pages;
    u32 selected = 1;
    EventSlot changed;

    Tabs() { focusable = blocks = true; }

    void refresh(Tick& tick, const Look& /*look*/) {
        selected = std::clamp<u32>(selected, 1, std::max<u32>(1, items.size()));
        for (size_t i = 0; i < pages.size(); ++i) {
            const Found page = findWidget(tick.play, pages[i]);
            if (!page) raise("each of a Tabs's pages must be a widget");
            page->visible = i + 1 == selected;
        }
    }

    Vec2 measure(Tick& tick, const Look& look, double room) const {
        tick.vm.spend(items.size());
        double widest = 0;
        for (const Text& item : items) widest = maths::max(widest, look.lines(item).extent().x);
        return {maths::min(room, (widest + 3 * look.unit) * static_cast<double>(items.size())),
            look.line + 1.5 * look.unit};
    }
    [[nodiscard]] Rect boxOf(const Look& look, size_t tab) const {
        const double width = std::floor(box.w / static_cast<double>(items.size()));
        return look.along(box, width * static_cast<double>(tab), width);
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        const auto count = static_cast<u32>(items.size());
        u32 next = gesture.sideways(look) != 0 && count > 0
                       ? (selected - 1 + count + gesture.sideways(look)) % count + 1
                       : 0;
        for (u32 i = 0; gesture.kind == Gesture::Kind::Release && i < count; ++i) {
            if (holdsPoint(boxOf(look, i), gesture.point)) next = i + 1;
        }
        if (next != 0 && std::exchange(selected, next) != next) announce(tick, look, changed, {Value::number(next)});
        return next != 0;
    }

    void narrate(const World& /*world*/, Narration& out) const {
        if (selected > items.size()) return;
        out.item = {items[selected - 1]};
        out.addPosition(selected - 1, items.size());
    }

    void draw(DrawContext& context, const Look& look) const {
        const double rule = 2 * look.stroke;
        context.painter.rectangle({box.x, box.bottom() - look.stroke, box.w, look.stroke}, look.theme.border);
        for (size_t i = 0; i < items.size(); ++i) {
            const Rect tab = boxOf(look, i);
            const bool isSelected = i + 1 == selected;
            if (isSelected) {
                look.plate(context.painter, {tab.x, tab.y, tab.w, tab.h - rule},
                    lit ? look.theme.highlight : look.theme.control);
                context.painter.rectangle({tab.x, tab.bottom() - rule, tab.w, rule}, color.value_or(look.theme.accent));
            }
            look.write(context.painter, look.within(items[i], tab.w - look.unit), tab, Align::Center,
                !isSelected ? look.theme.faint
                : lit       ? look.theme.onHighlight
                            : look.theme.text);
        }
    }
};

} // namespace

const Type& tabsType() {
    static const Type type = widgetType<Tabs>("Tabs",
        "A strip of titles, of which a click or left and right choose one.",
        {field("items", &Tabs::items, "Its titles."),
            field("pages", &Tabs::pages,
                "A widget for each. Only the chosen one is visible. Put them in a container after it."),
            field("selected", &Tabs::selected, "From 1.").range(1, 1e9),
            field("changed", &Tabs::changed, "Happens with the number of the one that the player chose.")});
    return type;
}

} // namespace clew::ui
