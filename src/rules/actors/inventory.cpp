#include "rules/actors/inventory.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

constexpr int containerDepthLimit = 16;

[[noreturn]] void refuseDepth() {
    refuse("containers are more than {} deep in each other, which is the limit", containerDepthLimit);
}

bool isItem(Caller& caller, Ref what) { return caller.objectOf(Item::describe(), what) != nullptr; }

/// The id of a kind, as a script gave it.
std::string kindNamed(Caller& caller, Ref what) {
    return definitionOf<ItemKind>(caller, valueIn<std::string>(caller, what)).id;
}

} // namespace

/// Changes to inventories, which are undone unless they fit and are kept.
class Inventory::Trial {
public:
    Trial(Caller& caller, Inventory& changed) : caller_(caller) {
        for (Inventory* each : changed.outward(caller))
            limited_.push_back({each, each->weight(caller), each->items_.size()});
        watch(changed);
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() {
        for (auto& [inventory, items] : lists_) inventory->items_ = std::move(items);
        for (const ItemBefore& before : items_) {
            before.item->quantity = before.quantity;
            before.item->holder = before.holder;
        }
    }

    void watch(Inventory& inventory) {
        lists_.emplace_back(&inventory, inventory.items_);
        for (const Held<Item> each : inventory.items_) watch(each.in(caller_));
    }
    void watch(Item& item) { items_.push_back({&item, item.quantity, item.holder}); }

    /// An inventory that is over a limit already may stay so, as long as it gets no worse.
    Outcome finish(bool keep) {
        for (const auto& [inventory, weight, size] : limited_) {
            const size_t count = inventory->items_.size();
            if (count > size && static_cast<double>(count) > inventory->slots) return Outcome::denied("full");
            // Weights such as 0.1 do not add up exactly.
            if (inventory->weight(caller_) > maths::max(weight, inventory->capacity) + 1e-9)
                return Outcome::denied("heavy");
        }
        if (keep) lists_.clear(), items_.clear();
        return {};
    }

private:
    struct Load {
        Inventory* inventory;
        double weight;
        size_t size;
    };
    struct ItemBefore {
        Item* item;
        u32 quantity;
        Held<Inventory> holder;
    };
    Caller& caller_;
    std::vector<Load> limited_;
    std::vector<std::pair<Inventory*, std::vector<Held<Item>>>> lists_;
    std::vector<ItemBefore> items_;
};

Held<Inventory> Inventory::make(Caller& caller, const Options& options) {
    const Held<Inventory> held = Held<Inventory>::make(caller, {});
    Inventory& made = held.in(caller);
    made.capacity = options.capacity.most;
    made.slots = options.slots.most;
    made.money = options.money;
    return made.self_ = held;
}

Held<Inventory> Inventory::inside(Caller& caller, Held<Item> container, double capacity) {
    const Held<Inventory> held = make(caller, {.capacity = {bounded(capacity)}});
    held.in(caller).container_ = container;
    return held;
}

std::vector<Inventory*> Inventory::outward(Caller& caller) {
    std::vector<Inventory*> chain{this};
    while (!chain.back()->container_.isNil()) {
        const Held<Inventory> outer = chain.back()->container_.in(caller).holder;
        if (outer.isNil()) break;
        if (chain.size() > containerDepthLimit) refuseDepth();
        chain.push_back(&outer.in(caller));
    }
    return chain;
}

bool Inventory::isInside(Caller& caller, Held<Item> container) {
    return std::ranges::any_of(outward(caller), [&](const Inventory* each) { return each->container_ == container; });
}

double Inventory::weightAt(Caller& caller, int depth) const {
    if (depth > containerDepthLimit) refuseDepth();
    caller.spend(1 + items_.size());
    double sum = 0;
    for (const Held<Item> item : items_) sum += item.in(caller).weightAt(caller, depth);
    return sum;
}

double Inventory::count(Caller& caller, const std::string& id) const {
    caller.spend(items_.size());
    double sum = 0;
    for (const Held<Item> each : items_) sum += each.in(caller).id == id ? each.in(caller).quantity : 0;
    if (sum == 0) definitionOf<ItemKind>(caller, id);
    return sum;
}

bool Inventory::has(Caller& caller, const std::string& id, std::optional<u32> quantity) const {
    return count(caller, id) >= quantity.value_or(1);
}

Held<Item> Inventory::find(Caller& caller, const std::string& id) const {
    if (count(caller, id) == 0) return {};
    return *std::ranges::find_if(items_, [&](Held<Item> each) { return each.in(caller).id == id; });
}

void Inventory::put(Caller& caller, Held<Item> item) {
    Item& added = item.in(caller);
    if (added.kind(caller).stackable) {
        caller.spend(items_.size());
        for (const Held<Item> each : items_) {
            if (!each.in(caller).stacksWith(added)) continue;
            each.in(caller).quantity += std::exchange(added.quantity, 0);
            return;
        }
    }
    items_.push_back(item);
    added.holder = self_;
}

bool Inventory::putNew(Caller& caller, const std::string& id, u32 quantity) {
    const bool stacks = definitionOf<ItemKind>(caller, id).stackable;
    if (!stacks && quantity > slots) return false;
    if (!stacks && quantity > 10'000) refuse("at most 10000 items that do not stack can be made at once");
    caller.spend(stacks ? 32 : u64{quantity} * 32);
    for (u32 left = quantity; left > 0; left -= stacks ? left : 1)
        put(caller, Item::make(caller, id, stacks ? left : 1));
    return true;
}

void Inventory::drop(Caller& caller, Held<Item> item) {
    item.in(caller).holder = {};
    caller.spend(items_.size() / 4);
    std::erase(items_, item);
}

bool Inventory::consume(Caller& caller, const std::string& id, u32 quantity) {
    if (!has(caller, id, quantity)) return false;
    while (quantity > 0) {
        const Held<Item> first = find(caller, id);
        Item& stack = first.in(caller);
        const u32 taken = std::min(quantity, stack.quantity);
        quantity -= taken;
        if (taken == stack.quantity)
            drop(caller, first);
        else
            stack.quantity -= taken;
    }
    return true;
}

Outcome Inventory::add(Caller& caller, Ref what, std::optional<u32> quantity) {
    Trial trial(caller, *this);
    if (!isItem(caller, what))
        return putNew(caller, kindNamed(caller, what), quantity.value_or(1)) ? trial.finish(true)
                                                                             : Outcome::denied("full");

    Held<Item> item{what};
    Item& added = item.in(caller);
    if (quantity.value_or(1) < 1 || quantity.value_or(1) > added.quantity) return Outcome::denied("missing");
    if (added.worn) return Outcome::denied("worn");
    if (contains(items_, item)) return {};
    if (isInside(caller, item)) return Outcome::denied("itself");
    trial.watch(added);
    if (quantity && *quantity < added.quantity) {
        added.quantity -= *quantity;
        Item part = added;
        part.quantity = *quantity;
        part.holder = {};
        item = Held<Item>::make(caller, part);
    } else if (!added.holder.isNil()) {
        trial.watch(added.holder.in(caller));
        added.holder.in(caller).drop(caller, item);
    }
    put(caller, item);
    return trial.finish(true);
}

Outcome Inventory::remove(Caller& caller, Ref what, std::optional<u32> quantity) {
    const bool done = isItem(caller, what) ? !take(caller, what, quantity).isNil()
                                           : consume(caller, valueIn<std::string>(caller, what), quantity.value_or(1));
    return done ? Outcome() : Outcome::denied("missing");
}

Held<Item> Inventory::take(Caller& caller, Ref what, std::optional<u32> quantity) {
    const bool given = isItem(caller, what);
    const Held<Item> item = given ? Held<Item>{what} : find(caller, valueIn<std::string>(caller, what));
    if (!contains(items_, item)) return {};
    Item& stack = item.in(caller);
    const u32 wanted = quantity.value_or(given ? stack.quantity : 1);
    if (wanted < 1 || wanted > stack.quantity) return {};
    if (wanted == stack.quantity) return drop(caller, item), item;
    stack.quantity -= wanted;
    Item part = stack;
    part.quantity = wanted;
    part.holder = {};
    return Held<Item>::make(caller, part);
}

Held<Item> Inventory::trade(Caller& caller, Held<Item> out, Held<Item> in) {
    Trial trial(caller, *this);
    const Held<Item> taken = take(caller, out, 1);
    if (taken.isNil()) return {};
    if (!in.isNil() && in.in(caller).holder.isNil()) {
        if (isInside(caller, in)) return {};
        trial.watch(in.in(caller));
        put(caller, in);
    }
    return trial.finish(true).ok ? taken : Held<Item>();
}

Outcome Inventory::follow(Caller& caller, const Recipe& recipe, bool keep) {
    Trial trial(caller, *this);
    for (const auto& [id, quantity] : recipe.tools) {
        if (!has(caller, id, quantity)) return Outcome::denied("missing");
    }
    for (const auto& [id, quantity] : recipe.ingredients) {
        if (!consume(caller, id, quantity)) return Outcome::denied("missing");
    }
    for (const auto& [id, quantity] : recipe.results) {
        if (!putNew(caller, id, quantity)) return Outcome::denied("full");
    }
    return trial.finish(keep);
}

const Type& Recipe::describe() {
    static const Type type = plainRecord<Recipe>("recipe", "A way to make items out of others.",
        {
            field("id", &Recipe::id, "Its name in scripts.").with(Required),
            field("name", &Recipe::name, "For the player."),
            field("ingredients", &Recipe::ingredients, "What it uses up, as in herb:2, water.")
                .naming(&ItemKind::describe),
            field("tools", &Recipe::tools, "What it needs and leaves.").naming(&ItemKind::describe),
            field("results", &Recipe::results, "What it makes.").naming(&ItemKind::describe),
        });
    return type;
}

const Type& Inventory::Options::describe() {
    static const Type type = plainRecord<Options>("InventoryOptions", "A limit that is left out does not apply.",
        {
            field("capacity", &Options::capacity, "The weight that it holds."),
            field("slots", &Options::slots, "The number of stacks that it holds."),
            field("money", &Options::money, "What it starts with.").range(0),
        });
    return type;
}

const Type& Inventory::describe() {
    using T = Inventory;
    static const Type type = ruleObject<T>("Inventory",
        "Items and money. `item` is an Item or the id of a kind. A change is made whole or not at all, and the "
        "reasons are \"missing\", \"heavy\", \"full\", \"worn\", and \"itself\" for a bag that would hold itself.",
        {
            field("items", &T::items_, "Its stacks, oldest first.").with(ReadOnly),
            computed<&T::weight>("weight", "Of all that it holds, within containers too."),
            field("capacity", &T::capacity, "The weight that it holds.").range(0),
            field("slots", &T::slots, "The number of stacks that it holds.").range(0),
            field("money", &T::money, "For shops.").range(0),
            internal("self", &T::self_),
            internal("container", &T::container_),
        },
        {
            function<&T::make>("new", "options", "An empty one."),
            function<&T::add>("add", "item, quantity", "Makes new items, or moves an Item here from wherever it is."),
            function<&T::remove>("remove", "item, quantity", "Unless told, one of a kind, or all of an Item."),
            function<&T::take>("take", "item, quantity", "The same from one stack, but gives what it took, or nil."),
            function<&T::count>("count", "id", "How many it has, not counting those in containers."),
            function<&T::has>("has", "id, quantity", "Whether it has that many, or one."),
            function<&T::find>("find", "id", "The first stack of that kind, or nil."),
            function<&T::craft>("craft", "recipe", "Swaps the ingredients for the results."),
            function<&T::canCraft>("canCraft", "recipe", "What craft would say."),
        });
    return type;
}

} // namespace clew::rules
