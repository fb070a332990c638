#pragma once

#include "rules/actors/inventory.h"

namespace clew::rules {

/// What someone wears. A worn item is in no inventory, and its effects are modifiers of the wearer's stats.
class EquipmentSlots {
public:
    struct Slot {
        std::string name;
        Held<Item> item;
        bool locked = false;
        static const Type& describe();
    };

    struct Swap {
        bool ok = false;
        Held<Item> previous;
        static const Type& describe();
    };

    static EquipmentSlots make(const std::vector<std::string>& names, std::optional<Held<StatBlock>> stats);

    /// What was there goes into the inventory that the item came from, and must fit.
    Swap equip(Caller& caller, Held<Item> item, const std::optional<std::string>& slot);
    Swap unequip(Caller& caller, const std::string& slot, std::optional<Held<Inventory>> into);
    [[nodiscard]] Held<Item> get(const std::string& slot) const { return slots_[positionOf(slot)].item; }
    [[nodiscard]] bool isLocked(Caller& caller, const std::string& slot) const;
    void lock(const std::string& slot, std::optional<bool> locked);
    [[nodiscard]] std::vector<Keyed<Held<Item>>> worn() const;
    /// Makes the modifiers anew from the items' kinds.
    void refresh(Caller& caller) const;

    static const Type& describe();

private:
    /// Refuses an unknown slot.
    [[nodiscard]] size_t positionOf(std::string_view name) const;
    [[nodiscard]] std::string slotFor(Caller& caller, const Item& item) const;

    std::vector<Slot> slots_;
    Held<StatBlock> stats_;
};

} // namespace clew::rules
