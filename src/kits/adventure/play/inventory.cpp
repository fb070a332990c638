#include "kits/adventure/play/inventory.h"

#include "sim/binding/convert.h"
#include "sim/progress/records.h"
#include "sim/tasks/event.h"

namespace clew::adventure {

namespace {

const std::string& carrierOr(const Adventure& state, const Handle<Character>& carrier) {
    return (carrier ? carrier : state.player).name;
}

} // namespace

bool carries(const Adventure& state, std::string_view item, const Handle<Character>& carrier) {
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

void addItem(Tick& tick, const Handle<Item>& item, const Handle<Character>& carrier) {
    Adventure& state = Adventure::of(tick);
    if (carries(state, state.definitions->get<Item>(item.name).name, carrier)) return;
    const Holding added{carrierOr(state, carrier), item.name, ++state.serial};
    const auto order = [](const Holding& each) { return std::tie(each.carrier, each.item); };
    state.holdings.insert(std::ranges::upper_bound(state.holdings, order(added), {}, order), added);
    addToCount(tick, "known", "item:" + item.name);
    if (added.carrier == state.player.name) fire(tick, state.gained, {toScript(tick, item)});
}

void removeItem(Adventure& state, const Handle<Item>& item, const Handle<Character>& carrier) {
    const std::string& name = state.definitions->get<Item>(item.name).name;
    std::erase_if(state.holdings,
        [&](const Holding& each) { return each.item == name && each.carrier == carrierOr(state, carrier); });
    if (!carries(state, state.held.name)) state.held = {};
}

void holdItem(Adventure& state, const Handle<Item>& item) {
    if (!item || carries(state, item.name)) state.held = item;
}

} // namespace clew::adventure
