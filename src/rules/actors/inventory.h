#pragma once

#include "core/memory/cache.h"
#include "core/memory/sliding_list.h"
#include "rules/actors/item.h"
#include "rules/outcome.h"

#include <map>

namespace clew::rules {

using Quantities = std::vector<Keyed<u32>>;

/// The [recipe] tag.
struct Recipe {
    std::string id;
    std::string name;
    Quantities ingredients;
    Quantities tools;
    Quantities results;
    static const Type& describe();
};

/// Items and money. An item is in one inventory at most, and every change is made whole or not at all.
/// Where a function takes a Ref, that is an Item or the id of a kind.
class Inventory {
public:
    struct Options {
        Limit capacity;
        Limit slots;
        double money = 0;
        static const Type& describe();
    };
    static Held<Inventory> make(Caller& caller, const Options& options);
    static Held<Inventory> inside(Caller& caller, Held<Item> container, double capacity);

    double capacity = largestNumber;
    double slots = largestNumber;
    double money = 0;

    [[nodiscard]] double weight(Caller& caller) const;
    [[nodiscard]] double count(Caller& caller, const std::string& id) const;
    [[nodiscard]] bool has(Caller& caller, const std::string& id, std::optional<u32> quantity) const;
    [[nodiscard]] Held<Item> find(Caller& caller, const std::string& id) const;

    Outcome add(Caller& caller, Ref what, std::optional<u32> quantity);
    Outcome remove(Caller& caller, Ref what, std::optional<u32> quantity);
    /// Takes some of a stack out, as an item of its own. Nil if there are too few.
    Held<Item> take(Caller& caller, Ref what, std::optional<u32> quantity);
    /// Takes one of `out`, and puts in `in` unless that is nil. Nil if that does not fit.
    Held<Item> trade(Caller& caller, Held<Item> out, Held<Item> in);

    Outcome craft(Caller& caller, const Recipe& recipe) { return follow(caller, recipe, true); }
    Outcome canCraft(Caller& caller, const Recipe& recipe) { return follow(caller, recipe, false); }

    static const Type& describe();

private:
    class Trial;
    /// In millionths of a millionth. Whole numbers add up the same in any order.
    __extension__ using Load = __int128;
    struct Index {
        struct Kind {
            SlidingList<Held<Item>> stacks; ///< Oldest first.
            u64 count = 0;
            Load weight = 0; ///< Of one.
        };
        std::map<std::string, Kind, std::less<>> kinds;
        std::vector<Held<Inventory>> containers;
        Load load = 0; ///< Without what is in those.
    };

    Index& index(Caller& caller) const;
    static Index::Kind& kindIn(Index& index, Caller& caller, const Item& item);
    [[nodiscard]] Load load(Caller& caller, int depth = 0) const;

    // These take no notice of the limits.
    void put(Trial& trial, Held<Item> item);
    bool putNew(Trial& trial, const std::string& id, u32 quantity);
    bool consume(Trial& trial, const std::string& id, u32 quantity);
    Held<Item> takeOut(Trial& trial, Ref what, std::optional<u32> quantity);
    /// This one, and each that holds it in turn.
    std::vector<Inventory*> outward(Caller& caller);
    bool isInside(Caller& caller, Held<Item> container);
    Outcome follow(Caller& caller, const Recipe& recipe, bool keep);

    SlidingList<Held<Item>> items_;
    Held<Inventory> self_;
    Held<Item> container_;
    mutable Cache<Index> index_;
};

} // namespace clew::rules
