#include "kits/adventure/play/inventory.h"

#include "sim/binding/convert.h"
#include "sim/progress/records.h"
#include "sim/solving/watcher.h"
#include "sim/tasks/event.h"

namespace clew::adventure {

namespace {

const std::string& carrierOr(const Adventure& state, const Handle<Character>& carrier) {
    return (carrier ? carrier : state.player).name;
}

/// Nothing if no solver is following it by itself.
std::optional<std::string> factOf(Tick& tick, std::string_view item, const Handle<Character>& carrier) {
    if (!tick.watcher || tick.watcher->keeps(aspects::inventory)) return std::nullopt;
    return fmt::format("@{}\n{}", carrierOr(Adventure::of(tick), carrier), item);
}

} // namespace

bool carries(Tick& tick, std::string_view item, const Handle<Character>& carrier) {
    const Adventure& state = Adventure::of(tick);
    if (const std::optional<std::string> fact = factOf(tick, item, carrier)) tick.watcher->readsFact(*fact);
    return std::ranges::any_of(state.holdings,
        [&](const Holding& each) { return each.item == item && each.carrier == carrierOr(state, carrier); });
}

ScratchList<Handle<Item>> carried(const Adventure& state, const Handle<Character>& carrier) {
    ScratchList<const Holding*> own;
    for (const Holding& each : state.holdings) {
        if (each.carrier == carrierOr(state, carrier)) own.push_back(&each);
    }
    sortInPlace(own, &Holding::serial);
    ScratchList<Handle<Item>> items;
    items.reserve(own.size());
    for (const Holding* each : own) items.push_back({each->item});
    return items;
}

void setCarried(Adventure& state, const std::string& item, const std::string& carrier, bool isCarried) {
    const auto order = [](const Holding& each) { return std::tie(each.carrier, each.item); };
    const auto isIt = [&](const Holding& each) { return order(each) == std::tie(carrier, item); };
    if (!isCarried) {
        std::erase_if(state.holdings, isIt);
    } else if (std::ranges::none_of(state.holdings, isIt)) {
        const auto place = std::ranges::upper_bound(state.holdings, std::tie(carrier, item), {}, order);
        state.holdings.insert(place, {carrier, item, ++state.serial});
    }
}

void addItem(Tick& tick, const Handle<Item>& item, const Handle<Character>& carrier) {
    Adventure& state = Adventure::of(tick);
    if (carries(tick, state.definitions->get<Item>(item.name).name, carrier)) return;
    if (const std::optional<std::string> fact = factOf(tick, item.name, carrier)) tick.watcher->writesFact(*fact);
    setCarried(state, item.name, carrierOr(state, carrier), true);
    addToCount(tick, "known", "item:" + item.name);
    if (carrierOr(state, carrier) == state.player.name) fire(tick, state.gained, {toScript(tick, item)});
}

void removeItem(Tick& tick, const Handle<Item>& item, const Handle<Character>& carrier) {
    Adventure& state = Adventure::of(tick);
    const std::string& name = state.definitions->get<Item>(item.name).name;
    if (const std::optional<std::string> fact = factOf(tick, name, carrier)) tick.watcher->writesFact(*fact);
    setCarried(state, name, carrierOr(state, carrier), false);
    const Unwatched unwatched(tick, !isKept(tick, aspects::held));
    if (state.held && !carries(tick, state.held.name)) state.held = {};
}

void holdItem(Tick& tick, const Handle<Item>& item) {
    if (!item || carries(tick, item.name)) Adventure::of(tick).held = item;
}

} // namespace clew::adventure
