#include "rules/actors/item.h"

#include "rules/actors/inventory.h"
#include "rules/rule.h"

namespace clew::rules {

void ItemKind::check() const {
    if (capacity && (stackable || *capacity < 0)) raise("a container has a capacity of 0 or more, and does not stack");
}

Held<Item> Item::make(Caller& caller, const std::string& id, std::optional<u32> quantity) {
    const auto& kind = definitionOf<ItemKind>(caller, id);
    const u32 count = quantity.value_or(1);
    if (count != 1 && !kind.stackable) raise("'{}' does not stack, so its quantity is 1", id);
    if (count < 1 || count > largestQuantity) raise("a quantity is from 1 to {}", largestQuantity);
    const Held<Item> made = Held<Item>::make(
        caller, {.id = id, .quantity = count, .identified = kind.unknownName.empty(), .cursed = kind.cursed});
    if (kind.capacity) made.in(caller).contents = Inventory::inside(caller, made, *kind.capacity);
    return made;
}

const ItemKind& Item::kind(Caller& caller) const {
    static const ItemKind forgotten;
    const auto* found = findDefinition<ItemKind>(caller, id);
    return found ? *found : forgotten;
}

std::string Item::name(Caller& caller) const {
    const ItemKind& own = kind(caller);
    return !identified && !own.unknownName.empty() ? own.unknownName : own.name.empty() ? id : own.name;
}

std::optional<std::string> Item::slot(Caller& caller) const {
    const std::string& own = kind(caller).slot;
    return own.empty() ? std::nullopt : std::optional(own);
}

double Item::weight(Caller& caller) const {
    return kind(caller).weight * quantity + (contents.isNil() ? 0 : contents.in(caller).weight(caller));
}

bool Item::stacksWith(const Item& other) const {
    return id == other.id && identified == other.identified && cursed == other.cursed && affix == other.affix &&
           level == other.level && data == other.data && u64{quantity} + other.quantity <= largestQuantity;
}

std::optional<Affix> Item::affixFor(Caller& caller, const AffixContext& context) const {
    const Affix* own = affix ? findDefinition<Affix>(caller, *affix) : nullptr;
    return own && matchesContext(*own, context) ? std::optional(*own) : std::nullopt;
}

const Type& ItemKind::describe() {
    using T = ItemKind;
    static const Type type = plainRecord<T>("item", "A kind of item.",
        {
            field("id", &T::id, "Its name in scripts and saves.").with(Required),
            field("name", &T::name, "For the player."),
            field("unknownName", &T::unknownName, "With one, new items are unidentified and go by it."),
            field("description", &T::description, "For the player."),
            field("image", &T::image, "Its picture.").with(NamesImage),
            field("icon", &T::icon, "Its picture in a list.").with(NamesImage),
            field("frame", &T::frame, "Of the image."),
            field("slot", &T::slot, "Where it is worn."),
            field("stackable", &T::stackable, "Those that are alike make one stack."),
            field("cursed", &T::cursed, "New items are cursed."),
            field("weight", &T::weight, "Of one.").range(0),
            field("price", &T::price, "Of one, in a shop that sets no other.").range(0),
            field("capacity", &T::capacity, "With one it is a container, and holds that much weight."),
            field("stats", &T::stats, "Numbers for scripts."),
            field("effect", &T::effects, "What it does to the stats of whoever wears it."),
        });
    return type;
}

const Type& Item::describe() {
    static const Type type = ruleObject<Item>("Item", "One thing that can be carried, or one stack of them.",
        {
            field("id", &Item::id, "Of its kind.").with(ReadOnly),
            computed<&Item::kind>("kind", "Its definition."),
            computed<&Item::name>("name", "What the player knows it as."),
            computed<&Item::slot>("slot", "Where it is worn."),
            computed<&Item::weight>("weight", "Of the whole stack, with any contents."),
            field("quantity", &Item::quantity, "How many. 0 once it has joined another stack.")
                .with(ReadOnly)
                .range(0, largestQuantity),
            field("identified", &Item::identified, "Whether the player knows what it is."),
            field("cursed", &Item::cursed, "Once worn, it cannot be taken off."),
            field("worn", &Item::worn, "It is in a slot, and so in no inventory.").with(ReadOnly),
            field("affix", &Item::affix, "The id of its affix.").with(ReadOnly),
            field("level", &Item::level, "How far it is enchanted, for scripts."),
            field("data", &Item::data, "Anything of a script's own."),
            field("contents", &Item::contents, "What it holds, if it is a container.").with(ReadOnly),
            field("holder", &Item::holder, "The inventory that it is in, if any.").with(ReadOnly),
        },
        {
            function<&Item::make>("new", "id, quantity", "One that is in no inventory."),
            function<&Item::identify>("identify", "", "True if it was unknown until now."),
            function<&Item::affixFor>("affixFor", "context", "Its affix, if it has one that fires in this context."),
        });
    return type;
}

} // namespace clew::rules
