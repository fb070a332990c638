#include "kits/adventure/play/verbs.h"

#include "kits/adventure/acts.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/solving/situation.h"
#include "sim/solving/watcher.h"
#include "text/sentences.h"
#include "ui/interface.h"

namespace clew::adventure {

namespace {

const Step* ifAny(const Step* step) { return step && step->any ? step : nullptr; }

void queueAnswer(Tick& tick, const Command& command, Step answer, bool leaves = false) {
    Adventure& state = Adventure::of(tick);
    state.current = command;
    ui::addToLog(tick, {sentenceFor(*state.definitions, command, leaves), ui::LogLine::Kind::Action});
    if (answer.any)
        enqueue(tick, std::move(answer));
    else
        ui::flashLine(tick, sentence(command.item ? "Those two do not go together." : "Nothing comes of that."));
}

/// Where the player must stand for a verb, if anywhere.
std::optional<Vec2> standFor(
    Tick& tick, const Targets& targets, const Targets::Target& target, const Command& command) {
    Adventure& state = Adventure::of(tick);
    const bool leaves = !command.item && targets.leavesBy(target, command.verb);
    if (command.verb == "look" && !command.item) return std::nullopt;
    if (target.hotspot->walkTo || !state.definitions->setup.walkOnClick || target.panel) return target.hotspot->walkTo;
    if (leaves) return thresholdOf(tick.game, *state.definitions, *state.here(), *target.exit);
    if (!target.character || target.character->name == state.player.name) return std::nullopt;
    readPosition(tick, state.player.name);
    const Rect box = targets.areaOf(target).bounds();
    const Rect own = boxOf(state, state.definitions->get<Character>(state.player.name));
    return Vec2{box.centre().x + (own.centre().x < box.centre().x ? -1 : 1) * (box.w + own.w) * 0.6, box.bottom()};
}

} // namespace

Targets::Targets(Tick& tick, const Wanted& wanted, Conditions conditions)
    : tick_(tick), definitions_(Adventure::of(tick).definitions), scene_(Adventure::of(tick).here()) {
    if (!scene_) return;
    const bool ignores = conditions == Conditions::Ignored;
    const auto holds = [&](const Condition& condition) { return ignores || condition.holds(tick); };
    const auto isWanted = [&](const Hotspot& hotspot) { return !wanted || wanted(hotspot); };
    for (const HotspotPanel& panel : definitions_->panels) {
        if ((wanted && std::ranges::none_of(panel.hotspots, wanted)) || !holds(panel.when)) continue;
        panels.push_back(&panel);
        for (const Hotspot& each : panel.hotspots) {
            if (isWanted(each) && holds(each.when)) all.push_back({.hotspot = &each, .panel = &panel});
        }
    }
    for (const Character& each : definitions_->characters) {
        if (!each.hotspot || each.name == Adventure::of(tick).player.name || !isWanted(*each.hotspot)) continue;
        if ((ignores ? mayBePresent(Adventure::of(tick), each) : isPresent(tick, each.name)) &&
            holds(each.hotspot->when))
            all.push_back({.hotspot = &*each.hotspot, .character = &each});
    }
    for (const Hotspot& each : scene_->hotspots) {
        if (!isWanted(each) || !holds(each.when)) continue;
        if (each.exit && *each.exit < scene_->exits.size()) {
            all.push_back({&each, &scene_->exits[*each.exit]});
        } else if (!each.area.corners.empty()) {
            all.push_back({&each});
        } else {
            for (const Prop& prop : scene_->props) {
                if (prop.name != each.name || !holds(prop.when)) continue;
                all.push_back({.hotspot = &each, .prop = &prop});
                if (!ignores) break;
            }
        }
    }
}

Targets::Wanted Targets::named(std::string_view name) {
    return [name](const Hotspot& hotspot) { return hotspot.name == name; };
}

const Targets::Target* Targets::find(std::string_view name) const {
    const auto found = std::ranges::find_if(all, [&](const Target& each) { return each.hotspot->name == name; });
    return found == all.end() ? nullptr : &*found;
}

Area Targets::areaOf(const Target& target) const {
    Area area;
    writeArea(area, target);
    return area;
}

void Targets::writeArea(Area& area, const Target& target) const {
    const Adventure& state = Adventure::of(tick_);
    if (!target.hotspot->area.corners.empty())
        area = target.hotspot->area;
    else if (target.character)
        area.setBox(boxOf(state, state.definitions->get<Character>(target.character->name)));
    else if (target.prop)
        area.setBox(boxOf(tick_.game.content, *target.prop));
    else if (!target.exit)
        area.corners.clear();
    else if (target.exit->area.corners.empty())
        area.setBox(stripOf(tick_.game, *definitions_, *scene_, *target.exit));
    else
        area = target.exit->area;
}

const Text& Targets::labelOf(const Target& target) const {
    static const Text back = sentence("Back");
    if (!target.exit || !target.hotspot->label.empty()) return target.hotspot->label;
    const Unwatched unwatched(tick_);
    const Scene* beyond = definitions_->find<Scene>((target.exit->to ? target.exit->to : previousScene(tick_)).name);
    return beyond ? beyond->title : back;
}

const Step* Targets::ownAnswer(const Target& target, const std::string& verb, const Handle<Item>& item) const {
    const Hotspot& hotspot = *target.hotspot;
    if (item) {
        for (const Step* step :
            {findKeyed(hotspot.useWith, item.name), findKeyed(definitions_->get<Item>(item.name).useWith, hotspot.name),
                &hotspot.useWithAny, &definitions_->setup.useWithFail}) {
            if (ifAny(step)) return step;
        }
        return nullptr;
    }
    const Step* own = verb == "look"   ? &hotspot.look
                      : verb == "use"  ? &hotspot.use
                      : verb == "talk" ? &hotspot.talk
                      : verb == "take" ? &hotspot.take
                      : verb == "give" ? &hotspot.give
                                       : nullptr;
    if (ifAny(own) || ifAny(own = findKeyed(hotspot.verbs, verb))) return own;
    if (target.exit)
        return ifAny(verb == "look"   ? &definitions_->setup.exitLook
                     : verb == "take" ? &definitions_->setup.exitTake
                                      : nullptr);
    const Verb* chosen = definitions_->find<Verb>(verb);
    return chosen ? ifAny(&chosen->fallback) : nullptr;
}

std::string Targets::verbOfClick(const Target& target) const {
    const Adventure& state = Adventure::of(tick_);
    const bool goes = target.exit && state.verb == "look" && !state.hasChosenVerb && !ownAnswer(target, "look", {});
    return goes ? "use" : state.verb;
}

Step Targets::answerTo(const Target& target, const std::string& verb, const Handle<Item>& item) const {
    if (const Step* own = ownAnswer(target, verb, item)) return *own;
    if (item || !target.exit) return {};
    if (verb == "look") return say({}, sentence("That is the way to {target}."));
    return Step::when(target.exit->needs, goTo(target.exit->to, target.exit->arrive), target.exit->blocked);
}

Text sentenceFor(const Definitions& definitions, const Command& command, bool leaves) {
    Text made;
    writeSentence(made, definitions, command.verb, command.item, command.label, leaves);
    return made;
}

void writeSentence(Text& out, const Definitions& definitions, const std::string& verb, const Handle<Item>& item,
    const Text& label, bool leaves) {
    static const Text going = sentence("Go to {target}").with("target", Text());
    static const Text doing = sentence("{verb} {target}").with("verb", Text()).with("target", Text());
    static const Text applying =
        sentence("{verb} {item} on {target}").with("verb", Text()).with("item", Text()).with("target", Text());
    const auto write = [&](const Text& frame, std::initializer_list<const Text*> values) {
        auto slot = (out = frame).values.begin();
        for (const Text* each : values) (slot++)->text = *each;
    };
    const Verb* chosen = definitions.find<Verb>(verb);
    const Item* held = definitions.find<Item>(item.name);
    if (leaves)
        write(going, {&label});
    else if (!chosen)
        out = label;
    else if (!held || label.empty())
        write(doing, {&chosen->label, held ? &held->label : &label});
    else
        write(applying, {&chosen->label, &held->label, &label});
}

void invoke(Tick& tick, const std::string& verb, const std::string& target, const Handle<Item>& item) {
    Adventure& state = Adventure::of(tick);
    const Targets targets(tick, Targets::named(target));
    const Targets::Target* found = targets.find(target);
    if (!found) {
        std::vector<std::string_view> names;
        for (const Targets every(tick); const Targets::Target& each : every.all) names.push_back(each.hotspot->name);
        raise("there is no hotspot '{:.64}' here now{}", target, suggestion(target, names));
    }
    const Command command{item ? "use" : verb, item, target, targets.labelOf(*found)};
    state.held = {};
    state.hasChosenVerb = false;
    state.errand = command;
    if (state.player && isPresent(tick, state.player.name)) {
        const std::optional<Vec2> stand = standFor(tick, targets, *found, command);
        if (!stand) putAt(state.actor(state.player.name), state.actor(state.player.name).at);
        // Only a place that the author chose can be out of reach.
        if (stand && !sendTo(tick, state.player.name, *stand) && found->hotspot->walkTo) {
            state.errand.reset();
            const Step& excuse = state.definitions->setup.unreachable;
            return queueAnswer(tick, command, excuse.any ? excuse : flash(sentence("That is out of reach.")));
        }
        if (tick.play.tasks.hurrying) arrive(state.actor(state.player.name));
    }
    runErrand(tick);
}

void runErrand(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    if (!state.errand || (state.player && !state.actor(state.player.name).path.empty())) return;
    const Command command = *std::exchange(state.errand, {});
    const Targets targets(tick, Targets::named(command.target));
    const Targets::Target* target = targets.find(command.target);
    if (!target) return;
    if (state.player && !target->panel) {
        Actor& actor = state.actor(state.player.name);
        const Rect box = targets.areaOf(*target).bounds();
        if (target->hotspot->facing)
            turn(actor, *target->hotspot->facing);
        else
            turnToward(actor, {box.centre().x, maths::clamp(actor.at.y, box.y, box.bottom())});
    }
    queueAnswer(tick, command, targets.answerTo(*target, command.verb, command.item),
        !command.item && targets.leavesBy(*target, command.verb));
}

const Step* pairingOf(const Definitions& definitions, const std::string& item, const std::string& other) {
    if (item == other) return ifAny(&definitions.get<Item>(item).useSelf);
    const Step* own = ifAny(findKeyed(definitions.get<Item>(item).useWith, other));
    return own ? own : ifAny(findKeyed(definitions.get<Item>(other).useWith, item));
}

void inspectItem(Tick& tick, const Handle<Item>& item) {
    const Item& seen = Adventure::of(tick).definitions->get<Item>(item.name);
    queueAnswer(
        tick, {"look", {}, item.name, seen.label}, say({}, seen.description.empty() ? seen.label : seen.description));
}

void combineItems(Tick& tick, const Handle<Item>& item, const Handle<Item>& other) {
    Adventure& state = Adventure::of(tick);
    const Step* pairing = pairingOf(*state.definitions, item.name, other.name);
    queueAnswer(tick,
        {"use", item, other.name, item == other ? Text() : state.definitions->get<Item>(other.name).label},
        pairing ? *pairing : Step());
    state.held = {};
}

std::vector<Handle<Character>> otherPlayers(Tick& tick) {
    const Shared<Definitions> definitions = Adventure::of(tick).definitions;
    const std::vector<Character>& all = definitions->characters;
    const auto own = static_cast<size_t>(
        std::ranges::find(all, Adventure::of(tick).player.name, &Character::name) - all.begin());
    std::vector<Handle<Character>> others;
    for (size_t i = 1; own < all.size() && i < all.size(); ++i) {
        const Character& each = all[(own + i) % all.size()];
        if (each.playable && each.playable->holds(tick)) others.push_back({each.name});
    }
    return others;
}

} // namespace clew::adventure
