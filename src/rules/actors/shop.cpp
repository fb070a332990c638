#include "rules/actors/shop.h"

#include "rules/rule.h"

namespace clew::rules {

void Stock::check() const { notNegative(price.value_or(0), "a price"); }

Shop Shop::make(Caller& caller, const ShopKind& kind) {
    Shop shop{.name = kind.name, .buysAt = kind.buysAt, .money = kind.money};
    for (const Stock& line : kind.stock) shop.restock(caller, line);
    return shop;
}

double Shop::price(Caller& caller, const std::string& id) const {
    const Stock* line = findBy(stock, &Stock::item, id);
    return line && line->price ? *line->price : definitionOf<ItemKind>(caller, id).price;
}

double Shop::offer(Caller& caller, const std::string& id) const { return std::floor(price(caller, id) * buysAt); }

Outcome Shop::buy(Caller& caller, Inventory& buyer, const std::string& id, std::optional<u32> quantity) {
    const u32 count = quantity.value_or(1);
    const double cost = price(caller, id) * count;
    Stock* line = findBy(stock, &Stock::item, id);
    if (!line || line->quantity.value_or(count) < count) return Outcome::denied("stock");
    if (cost > buyer.money) return Outcome::denied("money");
    if (Outcome added = buyer.add(caller, refTo(caller, id), count); !added.ok) return added;
    buyer.money -= cost;
    if (money) *money = bounded(*money + cost);
    if (line->quantity) *line->quantity -= count;
    return {};
}

Outcome Shop::sell(Caller& caller, Inventory& seller, Ref what, std::optional<u32> quantity) {
    const auto* item = static_cast<const Item*>(caller.objectOf(Item::describe(), what));
    const std::string id = item ? item->id : valueIn<std::string>(caller, what);
    const u32 count = quantity.value_or(1);
    const double payment = offer(caller, id) * count;
    if (payment <= 0) return Outcome::denied("unwanted");
    if (payment > money.value_or(payment)) return Outcome::denied("money");
    if (Outcome removed = seller.remove(caller, what, count); !removed.ok) return removed;
    seller.money = bounded(seller.money + payment);
    if (money) *money -= payment;
    if (Stock* line = findBy(stock, &Stock::item, id); line && line->quantity)
        *line->quantity = static_cast<u32>(std::min<u64>(u64{*line->quantity} + count, largestQuantity));
    return {};
}

void Shop::restock(Caller& caller, const Stock& line) {
    caller.spend(stock.size());
    const auto& kind = definitionOf<ItemKind>(caller, line.item);
    Stock* found = findBy(stock, &Stock::item, line.item);
    Stock& kept = (found ? *found : stock.emplace_back()) = line;
    kept.price = line.price.value_or(kind.price);
}

const Type& Stock::describe() {
    static const Type type = plainRecord<Stock>("stock", "One thing that a shop sells.",
        {
            field("item", &Stock::item, "The id of its kind.").with(Required).naming(&ItemKind::describe),
            field("price", &Stock::price, "Of one. The item's own unless given."),
            field("quantity", &Stock::quantity, "How many are left. With none it never runs out."),
        });
    return type;
}

const Type& ShopKind::describe() {
    using T = ShopKind;
    static const Type type = plainRecord<T>("shop", "A shop as it starts. A list of stock will do for one.",
        {
            field("stock", &T::stock, "What it sells."),
            field("id", &T::id, "Its name in scripts.").with(Required),
            field("name", &T::name, "For the player."),
            field("buysAt", &T::buysAt, "The share of a price that it pays, rounded down.").range(0, 1000),
            field("money", &T::money, "What it has to pay with. With none it never runs out."),
        });
    return type;
}

const Type& Shop::describe() {
    static const Type type = ruleObject<Shop>("Shop",
        "Trades with an Inventory, whole or not at all. Beside an inventory's own, the reasons are \"stock\", "
        "\"money\", and \"unwanted\" for what it would pay nothing for.",
        {
            field("name", &Shop::name, "For the player."),
            field("stock", &Shop::stock, "What it sells.").with(ReadOnly),
            field("buysAt", &Shop::buysAt, "The share of a price that it pays.").range(0, 1000),
            field("money", &Shop::money, "What it has to pay with, unless that has no end."),
        },
        {
            function<&Shop::make>("new", "shop", "Fully stocked."),
            function<&Shop::price>("price", "id", "What it asks for one."),
            function<&Shop::offer>("offer", "id", "What it pays for one."),
            function<&Shop::buy>("buy", "inventory, id, quantity", "The inventory's owner buys that many, or one."),
            function<&Shop::sell>("sell", "inventory, item, quantity", "Its owner sells that many, or one."),
            function<&Shop::restock>("restock", "stock", "Adds or replaces the line for one item."),
        });
    return type;
}

} // namespace clew::rules
