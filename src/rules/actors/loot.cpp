#include "rules/actors/loot.h"

#include "rules/rule.h"

namespace clew::rules {

std::vector<Held<Item>> rollLoot(Caller& caller, const LootTable& table, std::optional<double> level, Random& random) {
    std::vector<double> weights;
    for (const Loot& entry : table.entries) {
        const bool fits = !level || (*level >= entry.minLevel && *level <= entry.maxLevel.value_or(*level));
        weights.push_back(fits ? entry.weight : 0);
    }
    std::vector<Held<Item>> dropped;
    for (u32 roll = 0; roll < table.rolls; ++roll) {
        caller.spend(1 + weights.size());
        const std::optional<size_t> chosen = random.number() < table.chance ? random.weighted(weights) : std::nullopt;
        if (!chosen) continue;
        const Loot& entry = table.entries[*chosen];
        if (entry.item.empty() || random.number() >= entry.chance) continue;
        const auto count = static_cast<u32>(
            random.integer(entry.quantity, std::max(entry.quantity, entry.maxQuantity)));
        const bool stacks = definitionOf<ItemKind>(caller, entry.item).stackable;
        caller.spend(stacks ? 64 : u64{count} * 64);
        for (u32 left = count; left > 0; left -= stacks ? left : 1)
            dropped.push_back(Item::make(caller, entry.item, stacks ? left : 1));
    }
    return dropped;
}

const Type& Loot::describe() {
    static const Type type = plainRecord<Loot>("loot", "One entry of a loot table.",
        {
            field("item", &Loot::item, "The id of what drops. With none, nothing does.").naming(&ItemKind::describe),
            field("weight", &Loot::weight, "How likely it is to be picked.").range(0),
            field("chance", &Loot::chance, "That it drops, once picked.").range(0, 1),
            field("quantity", &Loot::quantity, "How many, or the fewest.").range(0, 1e6),
            field("maxQuantity", &Loot::maxQuantity, "The most, if that is more.").range(0, 1e6),
            field("minLevel", &Loot::minLevel, "It is never picked below this level."),
            field("maxLevel", &Loot::maxLevel, "Nor above this one."),
        });
    return type;
}

const Type& LootTable::describe() {
    static const Type type = plainRecord<LootTable>("loot_table", "What may drop. A list of entries will do for one.",
        {
            field("loot", &LootTable::entries, "Its entries."),
            field("id", &LootTable::id, "Its name in scripts.").with(Required),
            field("chance", &LootTable::chance, "That a roll picks anything.").range(0, 1),
            field("rolls", &LootTable::rolls, "How many times it is tried.").range(0, 1000),
        });
    return type;
}

} // namespace clew::rules
