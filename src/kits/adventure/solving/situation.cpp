#include "kits/adventure/solving/situation.h"

#include "core/bytes/bytes.h"
#include "core/maths/shape.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/play/verbs.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {
namespace {

/// The carrier and the item of a fact.
std::pair<std::string, std::string> holdingNamed(std::string_view name) {
    const size_t gap = name.find('\n');
    return {std::string(name.substr(1, gap - 1)), std::string(name.substr(gap + 1))};
}

} // namespace

void readPosition(Tick& tick, std::string_view character) {
    if (tick.watcher && character == Adventure::of(tick).player.name) tick.watcher->readsFact(Watcher::position);
}

void changePosition(Tick& tick, std::string_view character) {
    if (tick.watcher && character == Adventure::of(tick).player.name) tick.watcher->writesFact(Watcher::position);
}

bool countsSpeakers(Tick& tick) { return isKept(tick, aspects::acquaintance) || isKept(tick, clew::aspects::known); }

bool mayBePresent(const Adventure& state, const Character& character) {
    const Scene* scene = state.here();
    if (!scene || character.bodiless) return false;
    if (const Actor& actor = state.cast[&character - state.definitions->characters.data()]; actor.scene)
        return *actor.scene == scene->name;
    return scene->actors &&
           std::ranges::any_of(*scene->actors, [&](const Role& role) { return role.character.name == character.name; });
}

Solvable::Fact readFact(Tick& tick, std::string_view name) {
    Adventure& state = Adventure::of(tick);
    if (name == Watcher::position) return state.player ? state.actor(state.player.name).at : Vec2();
    const std::pair<std::string, std::string> holding = holdingNamed(name);
    return std::ranges::any_of(state.holdings,
        [&](const Holding& each) { return each.carrier == holding.first && each.item == holding.second; });
}

void writeFact(Tick& tick, std::string_view name, const Solvable::Fact& value) {
    Adventure& state = Adventure::of(tick);
    if (name != Watcher::position) {
        const auto [carrier, item] = holdingNamed(name);
        setCarried(state, item, carrier, std::get<bool>(value));
    } else if (state.player) {
        state.actor(state.player.name).at = std::get<Vec2>(value);
    }
}

void digestSituation(Tick& tick, ByteWriter& out) {
    const Adventure& state = Adventure::of(tick);
    for (size_t i = 0; i < state.cast.size(); ++i) {
        const Character& character = state.definitions->characters[i];
        const Actor& actor = state.cast[i];
        const bool isPlaced = character.name != state.player.name && (actor.scene || mayBePresent(state, character));
        const bool isWalking = !actor.path.empty();
        out.fixed(isWalking && (isPlaced || character.name == state.player.name) ? actor.path.front()
                  : isPlaced                                                     ? actor.at
                                                                                 : Vec2());
    }
    out.fixed(state.focus.value_or(Vec2{-1, -1}));
    if (isKept(tick, aspects::held)) out.string(state.held.name);
    if (isKept(tick, aspects::verb)) out.string(state.verb);
    if (!isKept(tick, aspects::inventory)) return;
    for (const Character& carrier : state.definitions->characters) {
        for (const Handle<Item>& item : carried(state, {carrier.name})) out.string(item.name);
        out.string("");
    }
    for (const Holding& each : state.holdings) out.string(each.item);
}

std::span<const Bearing> ownBearings() {
    using enum Bearing::Sort;
    static constexpr auto all = std::to_array<Bearing>({
        {"adventure.say", Shows, aspects::acquaintance},
        {"Character.say", Shows, aspects::acquaintance},
        {"Character.mutter", Shows, aspects::acquaintance},
        {"Character.face", Decorates, aspects::poses},
        {"Character.facing", Decorates, aspects::poses},
        {"Character.pose", Decorates, aspects::poses},
        {"Character.play", Decorates, aspects::poses},
        {"adventure.animate", Decorates, aspects::poses},
        {"adventure.held", Shows, aspects::held},
        {"adventure.selectedVerb", Shows, aspects::verb},
        {"adventure.inventory", Shows, aspects::inventory},
        {"adventure.commands", Shows, aspects::inventory},
        {"Character.items", Shows, aspects::inventory},
        {"adventure.has", Reads},
        {"adventure.need", Reads},
    });
    return all;
}

std::optional<Solvable::Ground> groundOf(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene* scene = state.here();
    if (!scene || !state.player || !definitions->setup.walkOnClick) return std::nullopt;
    const Vec2 size = sizeOf(tick.game, *definitions, *scene);
    Solvable::Ground ground{.bounds = {0, 0, size.x, size.y}};
    ground.holds = [definitions, scene](Vec2 point) {
        const auto holds = [&](const Patch& patch) { return polygonHolds(patch.area.corners, point); };
        const std::vector<Patch>& floors = floorsOf(*definitions, *scene);
        return (floors.empty() || std::ranges::any_of(floors, holds)) &&
               std::ranges::none_of(
                   scene->holes, [&](const Patch& hole) { return hole.when.isEmpty() && holds(hole); });
    };
    std::vector<Area> covered;
    for (const Targets targets(tick, {}, Targets::Conditions::Ignored); const Targets::Target& each : targets.all) {
        if (!each.panel) covered.push_back(targets.areaOf(each));
        if (each.hotspot->walkTo || each.exit)
            ground.stands.push_back(nearestFloor(
                state, each.exit ? thresholdOf(tick.game, *definitions, *scene, *each.exit) : *each.hotspot->walkTo));
    }
    ground.isBare = [covered](Vec2 point) {
        return std::ranges::none_of(covered, [&](const Area& area) { return polygonHolds(area.corners, point); });
    };
    ground.stands.push_back(definitions->get<Character>(state.player.name).start);
    return ground;
}

} // namespace clew::adventure
