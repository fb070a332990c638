#pragma once

// The widgets that the player works the verbs with. hud.cpp has them.

#include "kits/adventure/state.h"
#include "ui/interface.h"
#include "ui/widget.h"
#include "ui/widgets/rows.h"

namespace clew::adventure {

struct VerbBar : ui::Widget {
    u32 columns = 2;
    bool plate = true;
    std::vector<Rect> buttons;

    VerbBar() {
        blocks = true;
        anchor = ui::Anchor::BottomLeft;
    }
    Vec2 measure(Tick& tick, const ui::Look& look, double room) const;
    void arrange(Tick& tick, const ui::Look& look);
    bool act(Tick& tick, const ui::Look& look, const ui::Gesture& gesture) const;
    void draw(DrawContext& context, const ui::Look& look) const;
    static const Type& describe();
};

struct VerbCoin : ui::Widget {
    double radius = 0;
    bool alwaysVisible = false;
    bool hotspotOnly = false;
    std::string trigger = "secondary";
    std::vector<Keyed<Text>> labels;
    std::optional<Vec2> openAt;
    std::string target;
    std::optional<u32> pointed;

    VerbCoin() { layer = ui::layers::menu; }
    [[nodiscard]] double reach(const ui::Look& look) const { return radius > 0 ? radius : std::round(look.size * 2.6); }
    [[nodiscard]] Vec2 slice(const ui::Look& look, size_t index, size_t count) const;
    void refresh(Tick& tick, const ui::Look& look);
    Vec2 measure(Tick& tick, const ui::Look& look, double room) const;
    void arrange(Tick& tick, const ui::Look& look);
    void listen(Tick& tick, const ui::Look& look);
    void narrate(const World& world, ui::Narration& out) const;
    bool act(Tick& tick, const ui::Look& look, const ui::Gesture& gesture);
    void draw(DrawContext& context, const ui::Look& look) const;
    static const Type& describe();
};

struct InventoryBar : ui::Widget {
    u32 rows = 1;
    u32 columns = 0;
    double slotSize = 0;
    bool plate = true;
    u32 first = 0; ///< The item in the first slot.
    u32 known = 0; ///< How many there were a tick ago.
    std::vector<Rect> slots;
    std::array<Rect, 2> arrows{};

    InventoryBar() {
        blocks = true;
        anchor = ui::Anchor::BottomRight;
    }
    Vec2 measure(Tick& tick, const ui::Look& look, double room) const;
    void arrange(Tick& tick, const ui::Look& look);
    [[nodiscard]] Handle<Item> itemAt(const Adventure& state, Vec2 point) const;
    void listen(Tick& tick, const ui::Look& look) const;
    bool act(Tick& tick, const ui::Look& look, const ui::Gesture& gesture);
    void draw(DrawContext& context, const ui::Look& look) const;
    static const Type& describe();
};

struct DialogBox : ui::Widget {
    ui::Rows rows;
    std::vector<u32> listed; ///< The choices that `rows` stands for.

    DialogBox() {
        anchor = ui::Anchor::Bottom;
        wShare = 1;
        layer = ui::layers::dialog;
    }
    void refresh(Tick& tick, const ui::Look& look);
    Vec2 measure(Tick& tick, const ui::Look& look, double room);
    void arrange(Tick& tick, const ui::Look& look);
    bool act(Tick& tick, const ui::Look& look, const ui::Gesture& gesture);
    void narrate(const World& world, ui::Narration& out) const;
    void draw(DrawContext& context, const ui::Look& look) const;
    static const Type& describe();
};

// displays.cpp has these, which only show things.
const Type& speechBubbleType();
const Type& characterPanelType();
const Type& cursorType();
const Type& overlayType();

/// Its picture, or a tile with the start of its label.
void drawItem(Painter& painter, const ui::Look& look, const Item& item, const Rect& box);
/// Makes the widgets of the setup's layout. layouts.cpp has it.
void layOutHud(Tick& tick);

/// The front one of those that were shown in the last tick, or null.
template <class T> T* shownWidget(const Play& play) {
    const std::vector<Ref>& shown = play.kit<ui::Interface>().shown;
    for (auto each = shown.rbegin(); each != shown.rend(); ++each) {
        if (T* found = const_cast<Objects&>(play.objects).get<T>(*each); found && found->shown) return found;
    }
    return nullptr;
}

} // namespace clew::adventure
