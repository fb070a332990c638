// What self-voicing says of the widgets.
#include "sim/text/i18n.h"
#include "text/sentences.h"
#include "ui/interface.h"
#include "ui/widget.h"

namespace clew::ui {
namespace {

enum Told : u8 { PlaceTold, HintTold, HeadingTold, ItemTold, ValueTold };

Narration narrationOf(const World& world, Found widget) {
    Narration made;
    if (widget.role->narrate)
        widget.role->narrate(*widget, world, made);
    else
        (widget->focusable ? made.item : made.heading).push_back(widget->text);
    if (!widget->tooltip.empty() && widget->focusable) made.item.push_back(widget->tooltip);
    return made;
}

std::string joined(const World& world, std::span<const Text> texts) {
    std::string all;
    for (const Text& text : texts) {
        if (const std::string words = spokenWordsOf(world, text); !words.empty())
            all.append(all.empty() ? "" : ", ").append(words);
    }
    return all;
}

/// Gives whether they differ from what was last said in their place.
bool tell(Tick& tick, std::string& told, std::span<const Text> texts) {
    std::string words = joined(tick.world, texts);
    if (words == told) return false;
    readAloud(tick, Text::verbatim(told = std::move(words)));
    return true;
}

/// A label is read once, as it appears, since one that shows a score may change in every tick. What a window has
/// covered is left until that has gone.
void tellOfNewWidgets(Tick& tick, const Interface& interface) {
    const auto top = std::find_if(
        interface.shown.rbegin(), interface.shown.rend(), [&](Ref each) { return findWidget(tick.play, each)->modal; });
    const Found window = top == interface.shown.rend() ? Found() : findWidget(tick.play, *top);
    // A title screen's heading is under its menu, and appears with it.
    bool isCovered = window && window->isTold;
    for (const Ref each : interface.shown) {
        const Found widget = findWidget(tick.play, each);
        isCovered &= widget.widget != window.widget;
        if (isCovered || std::exchange(widget->isTold, true) || each == interface.focus) continue;
        readAloud(tick, Text::verbatim(joined(tick.world, narrationOf(tick.world, widget).heading)));
    }
}

} // namespace

void Narration::addPosition(size_t index, size_t count) {
    item.push_back(sentence("{number} of {count}")
            .with("number", static_cast<double>(index + 1))
            .with("count", static_cast<double>(count)));
}

void narrateChanges(Tick& tick) {
    auto& interface = tick.play.kit<Interface>();
    auto& told = interface.told;
    if (!tick.run.settings.selfVoicing) {
        for (std::string& each : told) each.clear();
        for (const Ref each : interface.shown) findWidget(tick.play, each)->isTold = false;
        return;
    }
    if (tick.play.tasks.hurrying || tick.play.tasks.skipping) return;
    tellOfNewWidgets(tick, interface);
    const Found focus = findWidget(tick.play, interface.focus);
    if (!focus) tell(tick, told[PlaceTold], {&tick.play.state.placeTitle, 1});
    tell(tick, told[HintTold], {&interface.hint, 1});
    const Narration now = focus ? narrationOf(tick.world, focus) : Narration();
    if (tell(tick, told[HeadingTold], now.heading)) told[ItemTold].clear();
    if (tell(tick, told[ItemTold], now.item)) told[ValueTold].clear();
    tell(tick, told[ValueTold], {&now.value, 1});
}

} // namespace clew::ui
