#pragma once

#include "rules/actors/inventory.h"

namespace clew::rules {

struct Stock {
    std::string item;
    std::optional<double> price;
    std::optional<u32> quantity;

    void check() const;
    static const Type& describe();
};

/// The [shop] tag.
struct ShopKind {
    std::vector<Stock> stock;
    std::string id;
    std::string name;
    double buysAt = 0.5;
    std::optional<double> money;
    static const Type& describe();
};

/// A trade is made whole or not at all.
struct Shop {
    std::string name;
    std::vector<Stock> stock;
    double buysAt = 0.5;
    std::optional<double> money;

    static Shop make(Caller& caller, const ShopKind& kind);
    [[nodiscard]] double price(Caller& caller, const std::string& id) const;
    /// What it pays for one.
    [[nodiscard]] double offer(Caller& caller, const std::string& id) const;
    Outcome buy(Caller& caller, Inventory& buyer, const std::string& id, std::optional<u32> quantity);
    Outcome sell(Caller& caller, Inventory& seller, Ref what, std::optional<u32> quantity);
    void restock(Caller& caller, const Stock& line);

    static const Type& describe();
};

} // namespace clew::rules
