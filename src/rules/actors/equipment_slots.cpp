#include "rules/actors/equipment_slots.h"

#include "core/diagnostic.h"
#include "core/strings.h"
#include "rules/rule.h"

namespace clew::rules {
namespace {

/// "ring1" and "ring2" both take a "ring".
bool slotTakes(std::string_view slot, std::string_view wanted) {
    return slot.starts_with(wanted) && std::ranges::all_of(slot.substr(wanted.size()), isDigit);
}

} // namespace

EquipmentSlots EquipmentSlots::make(const std::vector<std::string>& names, std::optional<Held<StatBlock>> stats) {
    if (names.size() > 256) raise("there can be at most 256 slots");
    EquipmentSlots made;
    for (const std::string& name : names) {
        if (findBy(made.slots_, &Slot::name, name)) raise("there is a slot '{:.64}' already", name);
        made.slots_.push_back({name});
    }
    made.stats_ = stats.value_or(Held<StatBlock>());
    return made;
}

size_t EquipmentSlots::positionOf(std::string_view name) const {
    if (const Slot* slot = findBy(slots_, &Slot::name, name)) return slot - slots_.data();
    std::vector<std::string_view> names;
    names.reserve(slots_.size());
    for (const Slot& slot : slots_) names.emplace_back(slot.name);
    raise("there is no slot '{:.64}'{}", name, suggestion(name, names));
}

std::string EquipmentSlots::slotFor(Caller& caller, const Item& item) const {
    const std::string& wanted = item.kind(caller).slot;
    if (wanted.empty()) raise("'{}' has no slot of its own, so one must be named", item.id);
    const auto rank = [&](const Slot& slot) { return slot.item.isNil() + 2 * !isLocked(caller, slot.name); };
    const Slot* best = nullptr;
    for (const Slot& slot : slots_) {
        if (slotTakes(slot.name, wanted) && (!best || rank(slot) > rank(*best))) best = &slot;
    }
    return best ? best->name : wanted;
}

EquipmentSlots::Swap EquipmentSlots::equip(Caller& caller, Held<Item> item, const std::optional<std::string>& slot) {
    Slot& target = slots_[positionOf(slot ? *slot : slotFor(caller, item.in(caller)))];
    const std::string& wanted = item.in(caller).kind(caller).slot;
    if (!wanted.empty() && !slotTakes(target.name, wanted)) return {};
    if (isLocked(caller, target.name) || item.in(caller).worn || item.in(caller).quantity == 0) return {};
    const Held<Item> previous = target.item;
    if (const Held<Inventory> from = item.in(caller).holder; !from.isNil()) {
        item = from.in(caller).trade(caller, item, previous);
        if (item.isNil()) return {};
    }
    if (!previous.isNil()) previous.in(caller).worn = false;
    item.in(caller).worn = true;
    target.item = item;
    refresh(caller);
    return {true, previous};
}

EquipmentSlots::Swap EquipmentSlots::unequip(
    Caller& caller, const std::string& slot, std::optional<Held<Inventory>> into) {
    const Held<Item> previous = get(slot);
    if (previous.isNil() || isLocked(caller, slot)) return {};
    Item& item = previous.in(caller);
    item.worn = false;
    item.worn = into && !into->in(caller).add(caller, previous, {}).ok;
    if (item.worn) return {};
    slots_[positionOf(slot)].item = {};
    refresh(caller);
    return {true, previous};
}

bool EquipmentSlots::isLocked(Caller& caller, const std::string& slot) const {
    const Slot& found = slots_[positionOf(slot)];
    return found.locked || (!found.item.isNil() && found.item.in(caller).cursed);
}

void EquipmentSlots::lock(const std::string& slot, std::optional<bool> locked) {
    slots_[positionOf(slot)].locked = locked.value_or(true);
}

std::vector<Keyed<Held<Item>>> EquipmentSlots::worn() const {
    std::vector<Keyed<Held<Item>>> all;
    for (const Slot& slot : slots_) {
        if (!slot.item.isNil()) all.push_back({slot.name, slot.item});
    }
    return all;
}

void EquipmentSlots::refresh(Caller& caller) const {
    if (stats_.isNil()) return;
    StatBlock& stats = stats_.in(caller);
    for (const Slot& slot : slots_) {
        const std::string source = "equipment:" + slot.name;
        caller.spend(stats.modifiers().size());
        stats.removeSource(source);
        if (slot.item.isNil()) continue;
        for (const Effect& effect : slot.item.in(caller).kind(caller).effects) {
            caller.spend(stats.modifiers().size());
            stats.addModifier(effect.modifier(source));
        }
    }
}

const Type& EquipmentSlots::Slot::describe() {
    static const Type type = plainRecord<Slot>(
        "Slot", "", {internal("name", &Slot::name), internal("item", &Slot::item), internal("locked", &Slot::locked)});
    return type;
}

const Type& EquipmentSlots::Swap::describe() {
    static const Type type = plainRecord<Swap>("Swap", "Two results.",
        {
            field("ok", &Swap::ok, "Whether it was done."),
            field("previous", &Swap::previous, "The item that came off, if any."),
        },
        {}, Passing::Spread);
    return type;
}

const Type& EquipmentSlots::describe() {
    using T = EquipmentSlots;
    static const Type type = ruleObject<T>("EquipmentSlots",
        "What someone wears. A slot with a cursed item is locked. An unknown slot is an error.",
        {
            computed<&T::worn>("worn", "The items, by slot."),
            field("stats", &T::stats_, "The block that their effects modify.").with(ReadOnly),
            internal("slots", &T::slots_),
        },
        {
            function<&T::make>("new", "slots, stats", R"(Slots such as "ring1" and "ring2" both take a "ring".)"),
            function<&T::equip>("equip", "item, slot",
                "Puts it in its own slot, or that one. It leaves its inventory, and what came off goes there."),
            function<&T::unequip>("unequip", "slot, inventory", "Takes its item off, and into the inventory if given."),
            function<&T::get>("get", "slot", "Its item, or nil."),
            function<&T::isLocked>("isLocked", "slot", "Whether it refuses a change."),
            function<&T::lock>("lock", "slot, locked", "Locks it whatever it holds, or with false undoes that."),
            function<&T::refresh>("refresh", "", "Applies the items' effects anew, as after an update of the game."),
        });
    return type;
}

} // namespace clew::rules
