#include "ui/widgets/kinds.h"
#include "ui/widgets/rows.h"

namespace clew::ui {
namespace {

struct Dropdown : Widget {
    std::vector<Text> items;
    u32 selected = 1;
    EventSlot changed;

    Dropdown() { focusable = blocks = true; }

    [[nodiscard]] Text choice() const { return selected <= items.size() ? items[selected - 1] : Text(); }
    /// A long list takes its width from its first rows.
    [[nodiscard]] double widest(const Look& look) const {
        double most = 0;
        for (const Text& item : std::span(items).first(std::min<size_t>(items.size(), 32)))
            most = maths::max(most, look.lines(item).extent().x);
        return most;
    }
    Vec2 measure(Tick& /*tick*/, const Look& look, double room) const {
        return {
            maths::min(room, look.lines(text).extent().x + widest(look) + 6 * look.unit), look.line + 1.5 * look.unit};
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) const;

    void narrate(const World& /*world*/, Narration& out) const {
        out.item = {text};
        out.value = choice();
    }

    void draw(DrawContext& context, const Look& look) const {
        const Color ink = lit ? look.theme.onHighlight : look.theme.text;
        const Rect area{box.x + look.unit, box.y, box.w - 2 * look.unit, box.h};
        const double label = text.empty() ? 0 : look.lines(text).extent().x + look.unit;
        const Rect value = look.along(area, label, area.w - label - 2 * look.unit);
        look.plate(context.painter, box, lit ? look.theme.highlight : color.value_or(look.theme.control));
        look.write(context.painter, look.lines(text), area, Align::Start, ink);
        if (selected <= items.size())
            look.write(context.painter, look.within(items[selected - 1], value.w), value,
                text.empty() ? Align::Start : Align::End, ink);
        look.arrow(context.painter, look.atEnd(area, look.unit).centre(), {0, 1}, ink);
    }
};

Dropdown* dropdownAt(const Play& play, Ref handle) {
    const Found found = findWidget(play, handle);
    return found && play.objects.find(handle)->value.type() == &dropdownType() ? static_cast<Dropdown*>(found.widget)
                                                                               : nullptr;
}

/// The window that a dropdown opens.
struct DropdownList : Widget {
    Ref owner;
    Rows rows;

    DropdownList() {
        focusable = blocks = modal = closable = true;
        layer = layers::curtain - 1;
    }

    [[nodiscard]] const Dropdown* ownerIn(const Play& play) const { return dropdownAt(play, owner); }

    void refresh(Tick& tick, const Look& /*look*/) {
        if (const Dropdown* dropdown = ownerIn(tick.play); !dropdown || !dropdown->shown) closeWidget(tick, *this);
    }
    Vec2 measure(Tick& tick, const Look& look, double room) {
        const Dropdown* dropdown = ownerIn(tick.play);
        if (!dropdown) return {};
        tick.vm.spend(dropdown->items.size());
        rows.ends.clear();
        while (rows.ends.size() < dropdown->items.size()) rows.add(look, look.line + look.unit / 2);
        return {maths::min(room, maths::max(dropdown->box.w, dropdown->widest(look) + 4 * look.unit)),
            maths::min(rows.length() + look.unit, look.screen.h * 0.7)};
    }
    /// Under its owner, or as near to that as the screen allows.
    void arrange(Tick& tick, const Look& look) {
        if (const Dropdown* dropdown = ownerIn(tick.play)) {
            box.x = maths::clamp(dropdown->box.x, 0, look.screen.w - box.w);
            box.y = maths::clamp(dropdown->box.bottom(), 0, look.screen.h - box.h);
        }
        rows.place(box.grown(-look.unit / 2));
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        const bool isOutside = gesture.kind == Gesture::Kind::Press && !holdsPoint(box, gesture.point);
        const Rows::Outcome outcome = isOutside ? Rows::Outcome::Used : rows.act(tick, look, gesture);
        if (!isOutside && outcome != Rows::Outcome::Chosen) return outcome != Rows::Outcome::Unused;
        closeWidget(tick, *this);
        auto* dropdown = dropdownAt(tick.play, owner);
        if (dropdown && !isOutside && std::exchange(dropdown->selected, rows.cursor + 1) != rows.cursor + 1)
            announce(tick, look, dropdown->changed, {Value::number(rows.cursor + 1)});
        return true;
    }

    void narrate(const World& world, Narration& out) const {
        const Dropdown* dropdown = ownerIn(world.play);
        if (!dropdown || rows.cursor >= dropdown->items.size()) return;
        out.item = {dropdown->items[rows.cursor]};
        out.addPosition(rows.cursor, dropdown->items.size());
    }

    void draw(DrawContext& context, const Look& look) const {
        const Dropdown* dropdown = ownerIn(context.play);
        look.plate(context.painter, box, look.theme.backdrop, look.theme.border);
        rows.draw(context.painter, look, true, [&](size_t row, const Rect& area, Color ink) {
            if (dropdown && row < dropdown->items.size())
                look.write(context.painter, look.within(dropdown->items[row], area.w), area, Align::Start, ink);
        });
    }
};

bool Dropdown::act(Tick& tick, const Look& look, const Gesture& gesture) const {
    if (!gesture.activates(box) || items.empty()) return false;
    auto& list = static_cast<DropdownList&>(*findWidget(tick.play, addWidget(tick, Any(dropdownListType()))));
    list.owner = self;
    list.rows.cursor = selected - 1;
    announce(tick, look, {});
    return true;
}

} // namespace

const Type& dropdownType() {
    static const Type type = widgetType<Dropdown>("Dropdown",
        "One choice of several, which opens a list of them. Its `text` is its label.",
        {field("items", &Dropdown::items, "The choices."),
            field("selected", &Dropdown::selected, "From 1.").range(1, 1e9),
            field("changed", &Dropdown::changed, "Happens with the number of the one that the player chose.")});
    return type;
}

const Type& dropdownListType() {
    static const Type type = widgetType<DropdownList>("DropdownList", "The window that a Dropdown opens.",
        {internal("owner", &DropdownList::owner), internal("rows", &DropdownList::rows)});
    return type;
}

} // namespace clew::ui
