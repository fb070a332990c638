#pragma once

#include "rules/actors/affix.h"
#include "rules/stats/stat_block.h"

namespace clew::rules {

class Inventory;

constexpr u32 largestQuantity = 1'000'000'000;

/// The [item] tag.
struct ItemKind {
    std::string id;
    std::string name;
    std::string unknownName;
    std::string description;
    std::string image;
    std::string icon;
    u32 frame = 0;
    std::string slot;
    bool stackable = false;
    bool cursed = false;
    double weight = 0;
    double price = 0;
    std::optional<double> capacity;
    Numbers stats;
    std::vector<Effect> effects;

    void check() const;
    static const Type& describe();
};

/// One thing that can be carried, or one stack of them.
struct Item {
    std::string id;
    u32 quantity = 1;
    bool identified = true;
    bool cursed = false;
    bool worn = false;
    std::optional<std::string> affix;
    i32 level = 0;
    Ref data;
    Held<Inventory> contents;
    Held<Inventory> holder;

    static Held<Item> make(Caller& caller, const std::string& id, std::optional<u32> quantity);

    /// An item that an update has taken from the game keeps its id and has nothing else.
    [[nodiscard]] const ItemKind& kind(Caller& caller) const;
    [[nodiscard]] std::string name(Caller& caller) const;
    [[nodiscard]] std::optional<std::string> slot(Caller& caller) const;
    [[nodiscard]] double weight(Caller& caller) const;
    [[nodiscard]] bool stacksWith(const Item& other) const;
    /// Its affix, if that fires now.
    [[nodiscard]] std::optional<Affix> affixFor(Caller& caller, const AffixContext& context) const;
    bool identify() { return !std::exchange(identified, true); }

    static const Type& describe();
};

} // namespace clew::rules
