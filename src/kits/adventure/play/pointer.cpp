#include "kits/adventure/play/pointer.h"

#include "core/maths/shape.h"
#include "kits/adventure/acts.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/speech.h"
#include "kits/adventure/play/stepping.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/play/verbs.h"
#include "kits/adventure/view/hud.h"
#include "sim/text/i18n.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

constexpr i64 longTouch = ticksPerSecond / 2;

bool hasWindow(Tick& tick) { return ui::isBlockedAt(tick, {-1e9, -1e9}); }

void clickScene(Tick& tick, Vec2 pointer) {
    Adventure& state = Adventure::of(tick);
    if (const Mark* mark = markAt(tick.world, pointer)) {
        // A second click on an exit saves the walk.
        const bool repeats = mark->sort == Mark::Sort::Exit && state.errand && state.errand->target == mark->name;
        if (repeats && state.player) return arrive(state.actor(state.player.name));
        const std::string name = mark->name;
        const Targets targets(tick);
        if (const Targets::Target* target = targets.find(name))
            invoke(tick, targets.verbOfClick(*target), name, Handle<Item>(state.held));
    } else if (state.definitions->setup.walkOnClick && state.player &&
               ui::holdsPoint(viewOf(tick.game, *state.definitions), pointer)) {
        state.errand.reset();
        sendTo(tick, state.player.name, screenToWorld(tick, pointer));
    }
}

void nextVerb(Adventure& state) {
    const ScratchList<const Verb*> verbs = state.definitions->offeredVerbs();
    const auto now = std::ranges::find(verbs, state.verb, &Verb::name);
    if (!verbs.empty()) state.verb = (*(now == verbs.end() || now + 1 == verbs.end() ? verbs.begin() : now + 1))->name;
    state.hasChosenVerb = true;
    state.held = {};
}

bool isOnPanel(const Adventure& state, Vec2 point) {
    return std::ranges::any_of(state.panelAreas, [&](const Area& each) { return polygonHolds(each.corners, point); });
}

void composeHint(Tick& tick, const Targets& targets) {
    Adventure& state = Adventure::of(tick);
    const Vec2 pointer = tick.run.controls.pointer;
    const auto* bar = shownWidget<InventoryBar>(tick.play);
    const Handle<Item> slot = bar ? bar->itemAt(state, pointer) : Handle<Item>();
    const Mark* mark = ui::isBlockedAt(tick, pointer) && !isOnPanel(state, pointer) ? nullptr
                                                                                    : markAt(tick.world, pointer);
    const Targets::Target* target = mark ? targets.find(mark->name) : nullptr;

    const Text none;
    const std::string verb = state.held ? "use" : target ? targets.verbOfClick(*target) : state.verb;
    const Text& label = target                       ? mark->label
                        : slot && slot != state.held ? state.definitions->get<Item>(slot.name).label
                                                     : none;
    const bool isFree = !isBusy(tick) && !hasWindow(tick);
    state.hovers = isFree && (target || slot);
    state.pointing = isFree && target ? target->hotspot->cursor : Pointing::Default;
    Text& hint = tick.play.kit<ui::Interface>().hint;
    if (!isFree || (label.empty() && !state.held))
        hint = {};
    else
        writeSentence(hint, *state.definitions, verb, state.held, label,
            target && !state.held && targets.leavesBy(*target, verb));
}

} // namespace

Transform sceneToScreen(const World& world) { return world.play.camera.pose().toScreen(world.game->screenSize()); }

const Mark* markAt(const World& world, Vec2 point) {
    const auto& state = world.play.kit<Adventure>();
    const bool reachesScene = ui::holdsPoint(viewOf(*world.game, *state.definitions), point) &&
                              !isOnPanel(state, point);
    const Vec2 inScene = sceneToScreen(world).inverse()(point);
    const auto found = std::ranges::find_if(state.marks, [&](const Mark& mark) {
        return mark.sort == Mark::Sort::Panel ? polygonHolds(mark.area.corners, point)
                                              : reachesScene && polygonHolds(mark.area.corners, inScene);
    });
    return found == state.marks.end() ? nullptr : &*found;
}

std::optional<std::string> hotspotAt(Tick& tick, Vec2 point) {
    const Targets targets(tick);
    const Vec2 onScreen = sceneToScreen(tick.world)(point);
    const bool isCovered = std::ranges::any_of(
        targets.panels, [&](const HotspotPanel* each) { return polygonHolds(each->area.corners, onScreen); });
    tick.vm.spend(8 * targets.all.size());
    for (const Targets::Target& each : targets.all) {
        if ((each.panel || !isCovered) && polygonHolds(targets.areaOf(each).corners, each.panel ? onScreen : point))
            return each.hotspot->name;
    }
    return std::nullopt;
}

void steerPointer(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    Controls& controls = tick.run.controls;
    const Ending* ending = state.definitions->find<Ending>(state.ending.name);
    if (isBusy(tick) && !state.ending) offerAction(tick, "skip");
    offerAction(tick, "click");
    const Unoffered byPointing(tick);
    if (ending && !(ending->title.empty() && ending->text.empty()) && ++state.sinceEnd > ticksPerSecond &&
        (claimPress(tick, "click") || claimPress(tick, "confirm")))
        restartFor(tick, "title");
    if (isBusy(tick) && !state.ending && claimPress(tick, "skip")) tick.play.tasks.skipping = tick.play.tasks.isBusy();
    if (hasWindow(tick) || !tick.play.kit<ui::Interface>().focus.isNil() || !state.outcomes.empty()) return;

    const Vec2 screen = tick.game.screenSize();
    if (tick.run.settings.selfVoicing || isHeld(tick, "reveal")) {
        for (const auto& [action, by] : {std::pair{"left", -1}, {"up", -1}, {"right", 1}, {"down", 1}}) {
            if (claimPress(tick, action) && !isBusy(tick)) stepPointer(tick, by);
        }
    } else if (const Vec2 stick = readStick(tick, {}, {}, {}, {}, {}); stick != Vec2()) {
        const Vec2 moved = (controls.pointer == Vec2() ? screen / 2 : controls.pointer) +
                           stick * (toSeconds(screen.y) * (state.hovers ? 0.4 : 0.9));
        controls.pointer = {maths::clamp(moved.x, 1, screen.x - 1), maths::clamp(moved.y, 1, screen.y - 1)};
    }
    if (claimPress(tick, "confirm")) tapAction(tick, "click");
    if (state.touched > 0 && (!isHeld(tick, "click") || ++state.touched > longTouch || controls.fingers.size() > 1)) {
        if (controls.fingers.size() <= 1) tapAction(tick, state.touched > longTouch ? "secondary" : "click");
        state.touched = 0;
    }
    if (!isBusy(tick) && isOnPanel(state, controls.pointer) && claimPress(tick, "click") &&
        markAt(tick.world, controls.pointer))
        clickScene(tick, controls.pointer);
}

void obeyPlayer(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    if (tick.run.controls.hardware == Hardware::Touch && !isBusy(tick) && !tick.requests.isMuffled) {
        if (!otherPlayers(tick).empty()) offerAction(tick, "switch");
        if (state.definitions->setup.layout == Layout::None) offerAction(tick, "verb");
    }
    const Unoffered byPointing(tick);
    if (claimPress(tick, "debugMenu")) startScript(tick, "@clew/adventure-debug.luau");
    if (isBusy(tick)) {
        if (state.outcomes.empty() && claimPress(tick, "click")) hurryLines(tick);
        return;
    }
    if (claimPress(tick, "verb")) {
        nextVerb(state);
        // Over a hotspot, the hint has the verb.
        if (const Verb* verb = state.definitions->find<Verb>(state.verb); verb && !state.hovers)
            readAloud(tick, verb->label);
    }
    if (claimPress(tick, "secondary")) {
        if (!state.held && state.definitions->find<Verb>("look")) state.verb = "look";
        state.held = {};
    }
    if (claimPress(tick, "switch")) {
        if (const std::vector<Handle<Character>> others = otherPlayers(tick); !others.empty())
            return enqueue(tick, switchTo(others[0]));
    }
    // A finger's tap is known for one only once it lifts.
    const bool isFinger = !tick.run.controls.fingers.empty() && isHeld(tick, "click");
    if (!claimPress(tick, "click")) return;
    if (isFinger)
        state.touched = 1;
    else
        clickScene(tick, tick.run.controls.pointer);
}

void markTargets(Tick& tick) {
    const Targets targets(tick);
    Adventure& state = Adventure::of(tick);
    // Each is written over the last tick's, whose storage it keeps.
    state.panelAreas.resize(targets.panels.size());
    for (size_t i = 0; i < targets.panels.size(); ++i) state.panelAreas[i] = targets.panels[i]->area;
    state.marks.resize(targets.all.size());
    for (size_t i = 0; i < targets.all.size(); ++i) {
        const Targets::Target& target = targets.all[i];
        Mark& mark = state.marks[i];
        mark.sort = target.panel       ? Mark::Sort::Panel
                    : target.character ? Mark::Sort::Character
                    : target.exit      ? Mark::Sort::Exit
                                       : Mark::Sort::Hotspot;
        mark.name = target.hotspot->name;
        mark.label = targets.labelOf(target);
        targets.writeArea(mark.area, target);
    }
    composeHint(tick, targets);
}

} // namespace clew::adventure
