#include "kits/adventure/view/hud.h"

#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/speech.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/play/verbs.h"
#include "kits/adventure/view/draw.h"
#include "sim/text/i18n.h"
#include "sim/view/draw_context.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

using ui::Gesture;
using ui::holdsPoint;
using ui::Look;

Vec2 pointerIn(const DrawContext& context) { return context.play.kit<ui::Interface>().pointer; }

/// Whole pixels, with the same gap all round.
Rect cellOf(const Look& look, const Rect& box, size_t index, size_t columns, size_t rows) {
    const Rect inside = box.grown(-look.stroke);
    const auto edge = [](double length, size_t part, size_t parts) {
        return std::round(length * static_cast<double>(part) / static_cast<double>(parts));
    };
    const double left = edge(inside.w, index % columns, columns);
    const double top = edge(inside.h, index / columns, rows);
    return look
        .along({inside.x, inside.y + top, inside.w, edge(inside.h, index / columns + 1, rows) - top}, left,
            edge(inside.w, index % columns + 1, columns) - left)
        .grown(-look.stroke);
}

void pickVerb(Tick& tick, const Look& look, const Verb& verb) {
    Adventure::of(tick).verb = verb.name;
    Adventure::of(tick).hasChosenVerb = true;
    Adventure::of(tick).held = {};
    ui::announce(tick, look, {});
}

const Line* boxedLine(const Adventure& state) {
    const auto found = std::ranges::find_if(state.lines, &Line::boxed);
    return found == state.lines.end() ? nullptr : &*found;
}

/// Null unless a dialog is asking.
const Choice* choiceAt(const Adventure& state, u32 position) {
    const Dialog* dialog = state.definitions->find<Dialog>(state.talk.dialog);
    if (!dialog) return nullptr;
    const auto node = std::ranges::find(dialog->nodes, state.talk.node, &Node::name);
    return node != dialog->nodes.end() && position < node->choices.size() ? &node->choices[position] : nullptr;
}

double portraitRoomFor(const Look& look, const Character* speaker) {
    return speaker && !speaker->portrait.empty() ? 3 * look.line + look.unit : 0;
}

} // namespace

void drawItem(Painter& painter, const Look& look, const Item& item, const Rect& box) {
    if (const Asset* sheet = look.world.game->content.find(AssetKind::Image, item.image)) {
        const Clip* clip = sheet->findClip(item.clip);
        if (!clip) return look.picture(painter, item.image, item.frame, box);
        const double seconds = std::fmod(toSeconds(look.world.play.time.clock), clip->frames.back().ends);
        return look.picture(painter, item.image, clip->frameAt(seconds), box);
    }
    const Painter::Brush whole = painter.brush;
    look.plate(painter, box, colorOfName(item.name));
    painter.clipTo(box);
    const Lines lines = look.lines(item.label);
    look.write(painter, lines, box, lines.extent().x > box.w ? Align::Start : Align::Center, colors::white);
    painter.brush = whole;
}

Vec2 VerbBar::measure(Tick& tick, const Look& look, double /*room*/) const {
    const ScratchList<const Verb*> verbs = Adventure::of(tick).definitions->offeredVerbs();
    double widest = 0;
    for (const Verb* each : verbs) widest = maths::max(widest, look.lines(each->label).extent().x);
    return {columns * (widest + 3 * look.unit),
        std::ceil(static_cast<double>(verbs.size()) / columns) * (look.line + 2 * look.unit)};
}

void VerbBar::arrange(Tick& tick, const Look& look) {
    buttons.resize(Adventure::of(tick).definitions->offeredVerbs().size());
    for (size_t i = 0; i < buttons.size(); ++i)
        buttons[i] = cellOf(look, box, i, columns, (buttons.size() + columns - 1) / columns);
}

bool VerbBar::act(Tick& tick, const Look& look, const Gesture& gesture) const {
    const ScratchList<const Verb*> verbs = Adventure::of(tick).definitions->offeredVerbs();
    for (size_t i = 0; gesture.kind == Gesture::Kind::Press && i < std::min(verbs.size(), buttons.size()); ++i) {
        if (holdsPoint(buttons[i], gesture.point)) {
            pickVerb(tick, look, *verbs[i]);
            return true;
        }
    }
    return false;
}

void VerbBar::draw(DrawContext& context, const Look& look) const {
    const auto& state = context.play.kit<Adventure>();
    const ScratchList<const Verb*> verbs = state.definitions->offeredVerbs();
    if (plate) context.painter.rectangle(box, color.value_or(look.theme.panel));
    for (size_t i = 0; i < std::min(verbs.size(), buttons.size()); ++i) {
        const bool isChosen = verbs[i]->name == state.verb;
        const bool isPointed = lit && holdsPoint(buttons[i], pointerIn(context));
        look.plate(context.painter, buttons[i], isChosen ? look.theme.highlight : look.theme.control,
            isPointed ? look.theme.accent : colors::clear);
        look.write(context.painter, look.lines(verbs[i]->label), buttons[i], Align::Center,
            isChosen ? look.theme.onHighlight : look.theme.text);
    }
}

const Type& VerbBar::describe() {
    static const Type type = ui::widgetType<VerbBar>("VerbBar", "A button for each verb.",
        {field("columns", &VerbBar::columns, "Of buttons.").range(1, 64),
            field("plate", &VerbBar::plate, "Whether there is one behind them."),
            internal("buttons", &VerbBar::buttons, Cosmetic)});
    return type;
}

Vec2 VerbCoin::slice(const Look& look, size_t index, size_t count) const {
    return box.centre() +
           Vec2::heading(360.0 * static_cast<double>(index) / static_cast<double>(count) - 90) * (reach(look) * 0.8);
}

void VerbCoin::refresh(Tick& tick, const Look& /*look*/) {
    if (isBusy(tick)) openAt.reset();
    focusable = modal = openAt.has_value();
    blocks = modal || alwaysVisible;
}

Vec2 VerbCoin::measure(Tick& /*tick*/, const Look& look, double /*room*/) const {
    return Vec2{2.8, 2.8} * (blocks ? reach(look) : 0);
}

void VerbCoin::arrange(Tick& /*tick*/, const Look& look) {
    if (!openAt) return;
    box.x = std::round(maths::clamp(openAt->x - box.w / 2, 0, look.screen.w - box.w));
    box.y = std::round(maths::clamp(openAt->y - box.h / 2, 0, look.screen.h - box.h));
}

void VerbCoin::listen(Tick& tick, const Look& /*look*/) {
    if (alwaysVisible || Adventure::of(tick).held) return;
    // A long touch is the secondary button, and any other trigger needs a control.
    if (trigger != "secondary") offerAction(tick, trigger);
    const Unoffered byLongTouch(tick);
    if (openAt && claimPress(tick, trigger)) return openAt.reset();
    const Vec2 pointer = tick.run.controls.pointer;
    const Mark* mark = markAt(tick.world, pointer);
    if (openAt || (hotspotOnly && !mark) || ui::isBlockedAt(tick, pointer) || !claimPress(tick, trigger)) return;
    openAt = pointer;
    target = hotspotOnly ? mark->name : "";
    pointed.reset();
}

bool VerbCoin::act(Tick& tick, const Look& look, const Gesture& gesture) {
    const Shared<Definitions> definitions = Adventure::of(tick).definitions;
    const ScratchList<const Verb*> verbs = definitions->offeredVerbs();
    const auto count = static_cast<u32>(verbs.size());
    if (count == 0) {
        openAt.reset();
        return false;
    }
    if (gesture.kind >= Gesture::Kind::Hover) {
        const Vec2 way = gesture.point - box.centre();
        const double turns = maths::atan2(way.x, -way.y) / (2 * maths::pi) + 1;
        pointed = static_cast<u32>(std::round(turns * count)) % count;
        if (way.length() > 1.4 * reach(look) || way.length() < 0.15 * reach(look)) pointed.reset();
    } else if (gesture.kind <= Gesture::Kind::Down) {
        const bool onward = gesture.kind == Gesture::Kind::Right || gesture.kind == Gesture::Kind::Down;
        pointed = pointed ? (*pointed + (onward ? 1 : count - 1)) % count : 0;
    }
    if (gesture.kind == Gesture::Kind::Cancel) openAt.reset();
    if (gesture.kind != Gesture::Kind::Press && gesture.kind != Gesture::Kind::Confirm) return true;
    openAt.reset();
    if (!pointed || *pointed >= count) return true;
    pickVerb(tick, look, *verbs[*pointed]);
    if (Targets(tick).find(target)) invoke(tick, verbs[*pointed]->name, std::exchange(target, {}), {});
    return true;
}

void VerbCoin::narrate(const World& world, ui::Narration& out) const {
    const ScratchList<const Verb*> verbs = world.play.kit<Adventure>().definitions->offeredVerbs();
    if (pointed && *pointed < verbs.size()) out.item = {verbs[*pointed]->label};
}

void VerbCoin::draw(DrawContext& context, const Look& look) const {
    if (!blocks) return;
    const auto& state = context.play.kit<Adventure>();
    const ScratchList<const Verb*> verbs = state.definitions->offeredVerbs();
    context.painter.ellipse(box.centre(), Vec2{1, 1} * reach(look), color.value_or(look.theme.panel).faded(0.85));
    context.painter.ellipse(box.centre(), Vec2{1, 1} * reach(look), look.theme.border, look.stroke);
    context.painter.ellipse(box.centre(), Vec2{1.5, 1.5} * look.stroke, look.theme.accent);
    for (size_t i = 0; i < verbs.size(); ++i) {
        const Lines lines = look.lines(keyedOr(labels, verbs[i]->name, verbs[i]->label));
        const Vec2 middle = slice(look, i, verbs.size());
        const Rect plate = Rect::around({std::round(middle.x), std::round(middle.y)},
            {std::ceil(lines.extent().x / 2 + look.unit), std::ceil(lines.extent().y / 2)});
        const bool isChosen = verbs[i]->name == state.verb;
        look.plate(context.painter, plate, isChosen ? look.theme.highlight : look.theme.control,
            lit && pointed == i ? look.theme.accent : colors::clear);
        look.write(context.painter, lines, plate, Align::Center, isChosen ? look.theme.onHighlight : look.theme.text);
    }
}

const Type& VerbCoin::describe() {
    using C = VerbCoin;
    static const Type type = ui::widgetType<C>("VerbCoin", "The verbs in a ring, which opens at the pointer.",
        {
            field("radius", &C::radius, "0 suits the text.").range(0, 1e4),
            field("trigger", &C::trigger, "The action that opens and closes it."),
            field("hotspotOnly", &C::hotspotOnly,
                "It opens only over a hotspot, and the verb that is picked is done to that."),
            field("alwaysVisible", &C::alwaysVisible, "It stays open, where its anchor puts it."),
            field("labels", &C::labels, "From a verb to a shorter word for it."),
            internal("openAt", &C::openAt, Cosmetic),
            internal("target", &C::target, Cosmetic),
            internal("pointed", &C::pointed, Cosmetic),
        });
    return type;
}

Vec2 InventoryBar::measure(Tick& /*tick*/, const Look& look, double room) const {
    const double side = slotSize > 0 ? slotSize : h > 0 ? h / rows : 2 * look.line + 2 * look.unit;
    return {maths::min(room, side * (columns > 0 ? columns : 6) + look.line), side * rows};
}

void InventoryBar::arrange(Tick& tick, const Look& look) {
    const Rect rail = look.atEnd(box, look.line);
    const Rect shelf = look.along(box, 0, box.w - rail.w);
    const auto across = columns > 0 ? columns
                                    : static_cast<u32>(maths::clamp(
                                          std::round(shelf.w / (slotSize > 0 ? slotSize : box.h / rows)), 1, 64));
    arrows = {{{rail.x, rail.y, rail.w, rail.h / 2}, {rail.x, rail.y + rail.h / 2, rail.w, rail.h / 2}}};
    slots.resize(size_t{across} * rows);
    for (size_t i = 0; i < slots.size(); ++i) slots[i] = cellOf(look, shelf, i, across, rows);

    const auto count = static_cast<u32>(carried(Adventure::of(tick)).size());
    const u32 pace = rows == 1 ? 1 : across;
    const u32 last = count > slots.size() ? (count - static_cast<u32>(slots.size()) + pace - 1) / pace * pace : 0;
    first = std::exchange(known, count) < count ? last : std::min(first / pace * pace, last);
}

Handle<Item> InventoryBar::itemAt(const Adventure& state, Vec2 point) const {
    const ScratchList<Handle<Item>> items = carried(state);
    for (size_t i = 0; i < slots.size() && first + i < items.size(); ++i) {
        if (holdsPoint(slots[i].grown(1), point)) return items[first + i];
    }
    return {};
}

void InventoryBar::listen(Tick& tick, const Look& /*look*/) const {
    const Handle<Item> item = itemAt(Adventure::of(tick), tick.run.controls.pointer);
    const Unoffered byLongTouch(tick);
    if (item && !Adventure::of(tick).held && claimPress(tick, "secondary")) inspectItem(tick, item);
}

bool InventoryBar::act(Tick& tick, const Look& look, const Gesture& gesture) {
    Adventure& state = Adventure::of(tick);
    const bool presses = gesture.kind == Gesture::Kind::Press;
    const double by = gesture.kind == Gesture::Kind::Wheel              ? gesture.notches
                      : presses && holdsPoint(arrows[0], gesture.point) ? -1
                      : presses && holdsPoint(arrows[1], gesture.point) ? 1
                                                                        : 0;
    const auto pace = static_cast<u32>(rows == 1 ? 1 : slots.size() / rows);
    if (by != 0) {
        first = by > 0 ? first + pace : first - std::min(first, pace);
        return true;
    }

    const Handle<Item> item = presses ? itemAt(state, gesture.point) : Handle<Item>();
    if (!item) return false;
    ui::announce(tick, look, {});
    // With no verb bar there is no way to leave "look" but by a hotspot, and the secondary button looks instead.
    const VerbCoin* coin = shownWidget<VerbCoin>(tick.play);
    if (state.verb == "look" && !state.held && (!coin || !coin->hotspotOnly)) {
        inspectItem(tick, item);
    } else if (state.held && pairingOf(*state.definitions, state.held.name, item.name)) {
        combineItems(tick, Handle<Item>(state.held), item);
    } else {
        holdItem(tick, item == state.held ? Handle<Item>() : item);
        readAloud(tick, sentence(state.held ? "In hand: {item}" : "Put away: {item}")
                            .with("item", state.definitions->get<Item>(item.name).label));
    }
    return true;
}

void InventoryBar::draw(DrawContext& context, const Look& look) const {
    const auto& state = context.play.kit<Adventure>();
    const ScratchList<Handle<Item>> items = carried(state);
    if (plate) context.painter.rectangle(box, color.value_or(look.theme.panel));
    for (size_t i = 0; i < slots.size(); ++i) {
        const Item* item = first + i < items.size() ? state.definitions->find<Item>(items[first + i].name) : nullptr;
        const bool isPointed = item && lit && holdsPoint(slots[i], pointerIn(context));
        look.plate(context.painter, slots[i],
            item && item->name == state.held.name ? look.theme.highlight : look.theme.backdrop,
            isPointed ? look.theme.accent : look.theme.control);
        if (item) drawItem(context.painter, look, *item, slots[i].grown(-look.stroke));
    }
    look.arrow(context.painter, arrows[0].centre(), {0, -1}, first > 0 ? look.theme.accent : look.theme.control);
    look.arrow(context.painter, arrows[1].centre(), {0, 1},
        first + slots.size() < items.size() ? look.theme.accent : look.theme.control);
}

const Type& InventoryBar::describe() {
    using I = InventoryBar;
    static const Type type = ui::widgetType<I>("InventoryBar",
        "The player's items, which scroll. A click takes one in hand, or uses the one in hand on it; look and the "
        "secondary button describe it.",
        {
            field("rows", &I::rows, "Of slots.").range(1, 64),
            field("columns", &I::columns, "0 is as many as fit.").range(0, 64),
            field("slotSize", &I::slotSize, "0 suits its height.").range(0, 1e4),
            field("plate", &I::plate, "Whether there is one behind them."),
            internal("first", &I::first, Cosmetic).range(0, 1e6),
            internal("known", &I::known, Cosmetic),
            internal("slots", &I::slots, Cosmetic),
            internal("arrows", &I::arrows, Cosmetic),
        });
    return type;
}

void DialogBox::refresh(Tick& tick, const Look& /*look*/) {
    const Adventure& state = Adventure::of(tick);
    const std::vector<u32> none;
    const std::vector<u32>& offered = state.talk.asks && !state.talk.answer ? state.talk.offered : none;
    if (listed != offered) {
        listed = offered;
        rows = {};
    }
    focusable = blocks = modal = !listed.empty() || boxedLine(state);
}

Vec2 DialogBox::measure(Tick& tick, const Look& look, double room) {
    const Adventure& state = Adventure::of(tick);
    rows.ends.clear();
    if (!modal) return {room, 0};
    for (const u32 each : listed) {
        if (const Choice* choice = choiceAt(state, each))
            rows.add(look, look.lines(choice->text, room - 5 * look.unit).extent().y + look.stroke);
    }
    double height = maths::min(rows.length(), look.screen.h * 0.45);
    if (const Line* line = listed.empty() ? boxedLine(state) : nullptr) {
        const double portrait = portraitRoomFor(look, state.definitions->find<Character>(line->speaker));
        height = maths::max(portrait - look.unit,
            look.line + look.lines(line->reveal.text, room - 5 * look.unit - portrait).extent().y);
    }
    // It hides the whole of a HUD that is under it.
    const double hud = look.roomBelow > 0 ? 0 : look.screen.h - viewOf(tick.game, *state.definitions).bottom();
    return {room, maths::max(height + 2 * look.unit, hud)};
}

void DialogBox::arrange(Tick& /*tick*/, const Look& look) { rows.place(box.grown(-look.unit)); }

bool DialogBox::act(Tick& tick, const Look& look, const Gesture& gesture) {
    if (listed.empty())
        return (gesture.kind == Gesture::Kind::Press || gesture.kind == Gesture::Kind::Confirm) && hurryLines(tick);
    const ui::Rows::Outcome outcome = rows.act(tick, look, gesture);
    if (outcome == ui::Rows::Outcome::Chosen && rows.cursor < listed.size()) {
        Adventure::of(tick).talk.answer = listed[rows.cursor];
        ui::announce(tick, look, {});
    }
    return outcome != ui::Rows::Outcome::Unused;
}

void DialogBox::narrate(const World& world, ui::Narration& out) const {
    const Choice* choice = rows.cursor < listed.size() ? choiceAt(world.play.kit<Adventure>(), listed[rows.cursor])
                                                       : nullptr;
    if (!choice) return;
    out.item = {choice->text};
    out.addPosition(rows.cursor, listed.size());
}

void DialogBox::draw(DrawContext& context, const Look& look) const {
    if (!modal) return;
    const auto& state = context.play.kit<Adventure>();
    Painter& painter = context.painter;
    painter.rectangle(box, look.theme.backdrop);
    look.panel(painter, box);
    rows.draw(painter, look, true, [&](size_t row, const Rect& place, Color ink) {
        if (const Choice* choice = row < listed.size() ? choiceAt(state, listed[row]) : nullptr)
            look.write(painter, look.lines(choice->text, box.w - 5 * look.unit), place, Align::Start, ink);
    });
    const Line* line = listed.empty() ? boxedLine(state) : nullptr;
    if (!line) return;
    const Character* speaker = state.definitions->find<Character>(line->speaker);
    const double portrait = portraitRoomFor(look, speaker);
    const Rect inside{box.x + 2 * look.unit, box.y + look.unit, box.w - 4 * look.unit, look.line};
    const Rect pen = look.along(inside, portrait, inside.w - portrait);
    const Lines words = look.lines(line->reveal.text, box.w - 5 * look.unit - portrait);
    if (portrait > 0)
        look.picture(
            painter, speaker->portrait, 0, look.along({inside.x, inside.y, inside.w, 3 * look.line}, 0, 3 * look.line));
    if (speaker)
        look.write(painter, look.lines(speaker->label, 0, 1, true), pen, Align::Start,
            speaker->color.value_or(look.theme.accent));
    look.write(painter, words, {pen.x, pen.bottom(), pen.w, words.extent().y}, Align::Start, look.theme.text,
        line->reveal.visible(context.world));
    if (line->reveal.isWhole)
        look.arrow(painter, look.atEnd({inside.x, box.bottom() - 2 * look.unit, inside.w, 0}, look.unit).centre(),
            {0, 1}, look.theme.accent);
}

const Type& DialogBox::describe() {
    static const Type type = ui::widgetType<DialogBox>("DialogBox",
        "The open dialog's lines, and then its choices. It takes all input while it shows either.",
        {internal("rows", &DialogBox::rows, Cosmetic), internal("listed", &DialogBox::listed, Cosmetic)});
    return type;
}

} // namespace clew::adventure
