#include "rules/actors/inventory.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

constexpr int containerDepthLimit = 16;
constexpr double loadOfOne = 1e12;

[[noreturn]] void raiseTooDeep() {
    raise("containers are more than {} deep in each other, which is the limit", containerDepthLimit);
}

bool isItem(Caller& caller, Ref what) { return caller.objectOf(Item::describe(), what) != nullptr; }

/// The id of a kind, as a script gave it.
std::string kindNamed(Caller& caller, Ref what) {
    return definitionOf<ItemKind>(caller, valueIn<std::string>(caller, what)).id;
}

} // namespace

/// Every change to an inventory is made through one of these, and is undone unless it fits and is kept.
class Inventory::Trial {
public:
    Trial(Caller& given, Inventory& changed) : caller(given) {
        caller.spend(24);
        for (Inventory* each : changed.outward(caller))
            limited_.push_back({each, each->capacity < largestNumber ? each->load(caller) : 0, each->items_.size()});
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() {
        for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) apply(*change);
    }

    Caller& caller;

    void setQuantity(Held<Item> handle, u32 quantity) {
        Item& item = handle.in(caller);
        Change change = changeTo(handle, item.holder.isNil() ? nullptr : &item.holder.in(caller));
        change.quantity = quantity;
        make(change);
    }
    /// Takes some off a stack, as an item that is in no inventory.
    Held<Item> split(Held<Item> handle, u32 quantity) {
        Item part = handle.in(caller);
        setQuantity(handle, part.quantity - quantity);
        part.quantity = quantity;
        part.holder = {};
        return Held<Item>::make(caller, part);
    }
    void append(Inventory& inventory, Held<Item> handle) {
        Change change = changeTo(handle, &inventory);
        change.action = Change::Action::Insert;
        change.position = inventory.items_.size();
        change.rank = change.kind->stacks.size();
        make(change);
    }
    void drop(Held<Item> handle) {
        Inventory& inventory = handle.in(caller).holder.in(caller);
        Change change = changeTo(handle, &inventory);
        change.action = Change::Action::Erase;
        change.position = inventory.items_.positionOf(handle);
        change.rank = change.kind->stacks.positionOf(handle);
        caller.spend(std::min(change.position, inventory.items_.size() - change.position) / 4);
        if (change.rank == change.kind->stacks.size()) raise("the state of this inventory is corrupt");
        make(change);
    }

    /// An inventory that is over a limit already may stay so, as long as it gets no worse.
    Outcome finish(bool keep) {
        for (const auto& [inventory, load, size] : limited_) {
            const size_t count = inventory->items_.size();
            if (count > size && static_cast<double>(count) > inventory->slots) return Outcome::denied("full");
            // Weights such as 0.1 are not exact.
            const auto most = static_cast<Load>(inventory->capacity * loadOfOne) + 1000;
            if (inventory->capacity < largestNumber && inventory->load(caller) > std::max(load, most))
                return Outcome::denied("heavy");
        }
        if (keep) changes_.clear();
        return {};
    }

private:
    struct Before {
        Inventory* inventory;
        Load load;
        size_t size;
    };
    struct Change {
        enum class Action : u8 { Resize, Insert, Erase };
        Held<Item> handle;
        Item* item = nullptr;
        Inventory* inventory = nullptr;
        Index::Kind* kind = nullptr;
        Action action = Action::Resize;
        u32 quantity = 0;
        size_t position = 0;
        size_t rank = 0; ///< Among the stacks of its kind.
    };

    Change changeTo(Held<Item> handle, Inventory* inventory) const {
        Item& item = handle.in(caller);
        return {handle, &item, inventory, inventory ? &kindIn(inventory->index(caller), caller, item) : nullptr};
    }
    void make(const Change& change) { apply(changes_.emplace_back(change)); }

    /// Makes the change, and turns it into its opposite. It cannot refuse.
    static void apply(Change& change) {
        Item& item = *change.item;
        i64 gained = item.quantity;
        if (change.action == Change::Action::Resize) {
            std::swap(item.quantity, change.quantity);
            gained = i64{item.quantity} - change.quantity;
            if (!change.inventory) return;
        }
        Inventory& inventory = *change.inventory;
        Index& index = *inventory.index_.get();
        SlidingList<Held<Item>>& stacks = change.kind->stacks;
        if (change.action == Change::Action::Insert) {
            inventory.items_.insert(change.position, change.handle);
            stacks.insert(change.rank, change.handle);
            if (!item.contents.isNil()) index.containers.push_back(item.contents);
            item.holder = inventory.self_;
            change.action = Change::Action::Erase;
        } else if (change.action == Change::Action::Erase) {
            inventory.items_.erase(change.position);
            stacks.erase(change.rank);
            if (!item.contents.isNil()) std::erase(index.containers, item.contents);
            item.holder = {};
            gained = -gained;
            change.action = Change::Action::Insert;
        }
        change.kind->count += gained;
        index.load += change.kind->weight * gained;
    }

    std::vector<Before> limited_;
    std::vector<Change> changes_;
};

Inventory::Index::Kind& Inventory::kindIn(Index& index, Caller& caller, const Item& item) {
    Index::Kind& kind = index.kinds[item.id];
    kind.weight = static_cast<Load>(std::round(maths::min(item.kind(caller).weight, 1e12) * loadOfOne));
    return kind;
}

Inventory::Index& Inventory::index(Caller& caller) const {
    if (Index* known = index_.get()) return *known;
    Index made;
    for (const Held<Item> each : items_) {
        const Item& item = each.in(caller);
        Index::Kind& kind = made.kinds[item.id];
        kind.stacks.insert(kind.stacks.size(), each);
        kind.count += item.quantity;
        if (!item.contents.isNil()) made.containers.push_back(item.contents);
    }
    for (auto& [id, kind] : made.kinds)
        made.load += kindIn(made, caller, kind.stacks.begin()->in(caller)).weight * kind.count;
    return index_.make() = std::move(made);
}

Inventory::Load Inventory::load(Caller& caller, int depth) const {
    if (depth > containerDepthLimit) raiseTooDeep();
    const Index& own = index(caller);
    caller.spend(1 + own.containers.size());
    Load sum = own.load;
    for (const Held<Inventory> each : own.containers) sum += each.in(caller).load(caller, depth + 1);
    return sum;
}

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
        if (chain.size() > containerDepthLimit) raiseTooDeep();
        chain.push_back(&outer.in(caller));
    }
    return chain;
}

bool Inventory::isInside(Caller& caller, Held<Item> container) {
    return std::ranges::any_of(outward(caller), [&](const Inventory* each) { return each->container_ == container; });
}

double Inventory::weight(Caller& caller) const {
    // To nine places, so that three thirds are one.
    const Load rounded = (load(caller) + 500) / 1000;
    return static_cast<double>(rounded) / (loadOfOne / 1000);
}

double Inventory::count(Caller& caller, const std::string& id) const {
    caller.spend(8);
    const auto& kinds = index(caller).kinds;
    const auto found = kinds.find(id);
    if (found != kinds.end() && found->second.count > 0) return static_cast<double>(found->second.count);
    definitionOf<ItemKind>(caller, id);
    return 0;
}

bool Inventory::has(Caller& caller, const std::string& id, std::optional<u32> quantity) const {
    return count(caller, id) >= quantity.value_or(1);
}

Held<Item> Inventory::find(Caller& caller, const std::string& id) const {
    return count(caller, id) == 0 ? Held<Item>() : *index(caller).kinds[id].stacks.begin();
}

void Inventory::put(Trial& trial, Held<Item> item) {
    Caller& caller = trial.caller;
    const Item& added = item.in(caller);
    if (added.kind(caller).stackable) {
        for (const Held<Item> each : index(caller).kinds[added.id].stacks) {
            caller.spend(2);
            if (!each.in(caller).stacksWith(added)) continue;
            trial.setQuantity(each, each.in(caller).quantity + added.quantity);
            return trial.setQuantity(item, 0);
        }
    }
    trial.append(*this, item);
}

bool Inventory::putNew(Trial& trial, const std::string& id, u32 quantity) {
    Caller& caller = trial.caller;
    const bool stacks = definitionOf<ItemKind>(caller, id).stackable;
    if (!stacks && quantity > slots) return false;
    if (!stacks && quantity > 10'000) raise("at most 10000 items that do not stack can be made at once");
    caller.spend(stacks ? 32 : u64{quantity} * 32);
    for (u32 left = quantity; left > 0; left -= stacks ? left : 1)
        put(trial, Item::make(caller, id, stacks ? left : 1));
    return true;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes this inventory through the trial.
bool Inventory::consume(Trial& trial, const std::string& id, u32 quantity) {
    if (!has(trial.caller, id, quantity)) return false;
    while (quantity > 0) {
        const Held<Item> first = find(trial.caller, id);
        const u32 held = first.in(trial.caller).quantity;
        if (quantity >= held)
            trial.drop(first);
        else
            trial.setQuantity(first, held - quantity);
        quantity -= std::min(quantity, held);
    }
    return true;
}

Held<Item> Inventory::takeOut(Trial& trial, Ref what, std::optional<u32> quantity) {
    Caller& caller = trial.caller;
    const bool given = isItem(caller, what);
    const Held<Item> item = given ? Held<Item>{what} : find(caller, valueIn<std::string>(caller, what));
    if (item.isNil() || item.in(caller).holder != self_) return {};
    const u32 wanted = quantity.value_or(given ? item.in(caller).quantity : 1);
    if (wanted < 1 || wanted > item.in(caller).quantity) return {};
    if (wanted < item.in(caller).quantity) return trial.split(item, wanted);
    trial.drop(item);
    return item;
}

Outcome Inventory::add(Caller& caller, Ref what, std::optional<u32> quantity) {
    Trial trial(caller, *this);
    if (!isItem(caller, what))
        return putNew(trial, kindNamed(caller, what), quantity.value_or(1)) ? trial.finish(true)
                                                                            : Outcome::denied("full");

    Held<Item> item{what};
    const Item& added = item.in(caller);
    if (quantity.value_or(1) < 1 || quantity.value_or(1) > added.quantity) return Outcome::denied("missing");
    if (added.worn) return Outcome::denied("worn");
    if (added.holder == self_) return {};
    if (isInside(caller, item)) return Outcome::denied("itself");
    if (quantity && *quantity < added.quantity)
        item = trial.split(item, *quantity);
    else if (!added.holder.isNil())
        trial.drop(item);
    put(trial, item);
    return trial.finish(true);
}

Outcome Inventory::remove(Caller& caller, Ref what, std::optional<u32> quantity) {
    Trial trial(caller, *this);
    const bool done = isItem(caller, what) ? !takeOut(trial, what, quantity).isNil()
                                           : consume(trial, valueIn<std::string>(caller, what), quantity.value_or(1));
    return done ? trial.finish(true) : Outcome::denied("missing");
}

Held<Item> Inventory::take(Caller& caller, Ref what, std::optional<u32> quantity) {
    Trial trial(caller, *this);
    const Held<Item> taken = takeOut(trial, what, quantity);
    return trial.finish(true).ok ? taken : Held<Item>();
}

Held<Item> Inventory::trade(Caller& caller, Held<Item> out, Held<Item> in) {
    Trial trial(caller, *this);
    const Held<Item> taken = takeOut(trial, out, 1);
    if (taken.isNil()) return {};
    if (!in.isNil() && in.in(caller).holder.isNil()) {
        if (isInside(caller, in)) return {};
        put(trial, in);
    }
    return trial.finish(true).ok ? taken : Held<Item>();
}

Outcome Inventory::follow(Caller& caller, const Recipe& recipe, bool keep) {
    Trial trial(caller, *this);
    for (const auto& [id, quantity] : recipe.tools) {
        if (!has(caller, id, quantity)) return Outcome::denied("missing");
    }
    for (const auto& [id, quantity] : recipe.ingredients) {
        if (!consume(trial, id, quantity)) return Outcome::denied("missing");
    }
    for (const auto& [id, quantity] : recipe.results) {
        if (!putNew(trial, id, quantity)) return Outcome::denied("full");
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
    static const Type type = countingOwnWork(ruleObject<T>("Inventory",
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
            function<&T::remove>("remove", "item, quantity", "By default one of a kind, or all of an Item."),
            function<&T::take>("take", "item, quantity", "The same from one stack, but gives what it took, or nil."),
            function<&T::count>("count", "id", "How many it has, not counting those in containers."),
            function<&T::has>("has", "id, quantity", "Whether it has that many, or one."),
            function<&T::find>("find", "id", "The first stack of that kind, or nil."),
            function<&T::craft>("craft", "recipe", "Swaps the ingredients for the results."),
            function<&T::canCraft>("canCraft", "recipe", "What craft would say."),
        }));
    return type;
}

} // namespace clew::rules
