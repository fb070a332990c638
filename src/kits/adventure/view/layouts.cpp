// The sets of widgets that an adventure can start with. Each has a name, so a game can change or close it.

#include "kits/adventure/play/travel.h"
#include "kits/adventure/view/hud.h"
#include "ui/widgets/kinds.h"

namespace clew::adventure {

namespace {

ui::Widget& addNamed(Tick& tick, const Type& type, const char* name) {
    ui::Widget& widget = *ui::findWidget(tick.play, ui::addWidget(tick, Any(type)));
    widget.name = name;
    return widget;
}

template <class T> T& addNamed(Tick& tick, const char* name) {
    return static_cast<T&>(addNamed(tick, T::describe(), name));
}

void putAtFoot(ui::Widget& widget, ui::Anchor anchor, double width, double height) {
    widget.anchor = anchor;
    widget.w = width;
    widget.h = height;
}

void addRichWidgets(Tick& tick, Vec2 screen, double foot) {
    const double split = std::round(screen.x * 0.6);
    addNamed(tick, ui::topBarType(), "topBar");
    putAtFoot(addNamed(tick, ui::chatLogType(), "log"), ui::Anchor::BottomLeft, split, foot);
    auto& inventory = addNamed<InventoryBar>(tick, "inventory");
    putAtFoot(inventory, ui::Anchor::BottomRight, screen.x - split, foot);
    inventory.rows = 2;
    auto& wheel = addNamed<VerbCoin>(tick, "verbs");
    wheel.alwaysVisible = true;
    wheel.anchor = ui::Anchor::Right;
    wheel.layer = ui::layers::hud;
    ui::Widget& panel = addNamed(tick, characterPanelType(), "playerPanel");
    panel.x = std::round(screen.y * 0.02);
    panel.y = std::round(screen.y * 0.11);
}

} // namespace

void layOutHud(Tick& tick) {
    const Definitions& definitions = *Adventure::of(tick).definitions;
    const Layout layout = definitions.setup.layout;
    const Vec2 screen = tick.game.screenSize();
    const double foot = maths::max(screen.y - viewOf(tick.game, definitions).bottom(), std::round(screen.y * 0.1));
    const Within inRoot(tick, rootScope, {});
    addNamed(tick, overlayType(), "overlay");
    if (layout == Layout::None) return;

    if (layout == Layout::Default) {
        const double split = std::round(screen.x * 0.36);
        putAtFoot(addNamed<VerbBar>(tick, "verbs"), ui::Anchor::BottomLeft, split, foot);
        putAtFoot(addNamed<InventoryBar>(tick, "inventory"), ui::Anchor::BottomRight, screen.x - split, foot);
    } else if (layout == Layout::Radial) {
        addNamed<VerbCoin>(tick, "verbs").hotspotOnly = true;
        putAtFoot(addNamed<InventoryBar>(tick, "inventory"), ui::Anchor::BottomLeft, screen.x, foot);
    } else {
        addRichWidgets(tick, screen, foot);
    }
    addNamed(tick, ui::statusLineType(), "status").y = foot;
    addNamed(tick, speechBubbleType(), "speech");
    addNamed<DialogBox>(tick, "dialog");
    addNamed(tick, cursorType(), "cursor");
}

} // namespace clew::adventure
