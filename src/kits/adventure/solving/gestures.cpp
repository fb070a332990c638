// Carries out a named command as a player would, a click at a time, through whichever widgets the game has.

#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/stepping.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/play/verbs.h"
#include "kits/adventure/solving/commands.h"
#include "kits/adventure/view/hud.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

using EventKind = InputEvent::Kind;

Input clickOn(Vec2 point) { return {{EventKind::Click, {}, std::floor(point.x), std::floor(point.y)}}; }

Input secondaryOn(Vec2 point) {
    Input input = tapOf("secondary");
    input.insert(input.begin(), {EventKind::Point, {}, std::floor(point.x), std::floor(point.y)});
    return input;
}

Input walkToward(Tick& tick, const Mark& mark) {
    if (!isOutOfView(tick, mark))
        raise("no click can reach the hotspot '{}': it is covered, or out of view", mark.name);
    const std::optional<Vec2> floor = floorToward(tick, mark);
    if (!floor) raise("there is no bare floor to click on the way to the hotspot '{}'", mark.name);
    return clickOn(*floor);
}

Input selectVerb(Tick& tick, const std::string& verb) {
    const ScratchList<const Verb*> verbs = Adventure::of(tick).definitions->offeredVerbs();
    const auto index = static_cast<size_t>(std::ranges::find(verbs, verb, &Verb::name) - verbs.begin());
    if (index == verbs.size()) return tapOf("secondary");
    if (const auto* bar = shownWidget<VerbBar>(tick.play); bar && index < bar->buttons.size())
        return clickOn(bar->buttons[index].centre());
    if (const auto* coin = shownWidget<VerbCoin>(tick.play); coin && coin->blocks)
        return clickOn(coin->slice(ui::Look(tick.world, coin->modal), index, verbs.size()));
    return tapOf("verb");
}

/// Its slot, or else the arrow that brings it nearer.
std::pair<Vec2, bool> reachItem(Tick& tick, const std::string& item) {
    const auto* bar = shownWidget<InventoryBar>(tick.play);
    if (!bar) raise("no inventory bar is showing");
    const ScratchList<Handle<Item>> items = carried(Adventure::of(tick));
    const auto index = static_cast<size_t>(std::ranges::find(items, item, &Handle<Item>::name) - items.begin());
    if (index >= bar->first && index < bar->first + bar->slots.size())
        return {bar->slots[index - bar->first].centre(), true};
    return {bar->arrows[index < bar->first ? 0 : 1].centre(), false};
}

/// Nothing once that item, or none, is in hand.
std::optional<Input> takeInHand(Tick& tick, const std::string& item) {
    const Adventure& state = Adventure::of(tick);
    if (state.held.name == item) return std::nullopt;
    if (state.held) return tapOf("secondary");
    const auto* coin = shownWidget<VerbCoin>(tick.play);
    if (state.verb == "look" && (!coin || !coin->hotspotOnly)) return selectVerb(tick, "use");
    return clickOn(reachItem(tick, item).first);
}

Solvable::Gesture towardHotspot(Tick& tick, const Move& move) {
    const Adventure& state = Adventure::of(tick);
    const auto mark = std::ranges::find(state.marks, move.target, &Mark::name);
    if (mark == state.marks.end()) return {};
    const auto* coin = shownWidget<VerbCoin>(tick.play);
    if (coin && coin->openAt) return {selectVerb(tick, move.verb), true};
    const std::optional<Vec2> point = findClickable(tick, *mark);
    if (!point) return {state.isScrolling ? Input() : walkToward(tick, *mark)};
    if (std::optional<Input> input = takeInHand(tick, move.item)) return {std::move(*input)};
    const Targets targets(tick);
    const Targets::Target& target = *targets.find(move.target);
    if (!move.item.empty() || state.verb == move.verb ||
        (targets.leavesBy(target, move.verb) && targets.leavesBy(target, targets.verbOfClick(target))))
        return {clickOn(*point), true};
    return {coin && coin->hotspotOnly && mark->sort != Mark::Sort::Panel ? secondaryOn(*point)
                                                                         : selectVerb(tick, move.verb)};
}

Solvable::Gesture towardChoice(Tick& tick, u32 choice) {
    const auto* box = shownWidget<DialogBox>(tick.play);
    if (!box) raise("no dialog box is showing");
    const auto row = static_cast<u32>(std::ranges::find(box->listed, choice) - box->listed.begin());
    if (row >= box->rows.ends.size()) return {};
    const Vec2 middle = box->rows.boxOf(row).centre();
    if (box->rows.rowAt({std::floor(middle.x), std::floor(middle.y)}) == row) return {clickOn(middle), true};
    return {tapOf("down")};
}

/// Nothing if the floor cannot be clicked there.
std::optional<Solvable::Gesture> towardPoint(Tick& tick, Vec2 point) {
    const Vec2 seen = sceneToScreen(tick.world)(point);
    const bool isBare = ui::holdsPoint(viewOf(tick.game, *Adventure::of(tick).definitions), seen) &&
                        !markAt(tick.world, seen) && !ui::isBlockedAt(tick, seen);
    return isBare ? std::optional(Solvable::Gesture{clickOn(seen), true}) : std::nullopt;
}

} // namespace

std::optional<Solvable::Gesture> gestureToward(Tick& tick, const std::string& command) {
    Adventure& state = Adventure::of(tick);
    const Move move = moveNamed(tick, command);
    using Gesture = Solvable::Gesture;
    if (move.sort == Move::Sort::Outcome || move.rushes) return std::nullopt;
    if (move.sort == Move::Sort::Choose) return towardChoice(tick, move.choice);
    // The player's own click is on its way.
    if (state.player && !state.actor(state.player.name).path.empty()) return Gesture();
    if (move.sort == Move::Sort::Walk) return towardPoint(tick, move.point);
    if (move.sort == Move::Sort::Verb) return towardHotspot(tick, move);
    if (move.sort == Move::Sort::Become) return Gesture{tapOf("switch"), otherPlayers(tick)[0].name == move.target};
    if (move.sort == Move::Sort::Select)
        return state.verb == move.verb ? Gesture{{}, true} : Gesture{selectVerb(tick, move.verb)};
    if (std::optional<Input> input = takeInHand(tick, move.sort == Move::Sort::Inspect ? "" : move.item))
        return Gesture{std::move(*input)};
    if (move.sort == Move::Sort::Hold) return Gesture{{}, true};
    const auto [point, isSlot] = reachItem(tick, move.sort == Move::Sort::Combine ? move.target : move.item);
    return Gesture{isSlot && move.sort == Move::Sort::Inspect ? secondaryOn(point) : clickOn(point), isSlot};
}

} // namespace clew::adventure
