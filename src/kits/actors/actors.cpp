#include "kits/actors/actors.h"

#include "rules/actors/advancement.h"
#include "rules/actors/appearances.h"
#include "rules/actors/barrier.h"
#include "rules/actors/charges.h"
#include "rules/actors/equipment_slots.h"
#include "rules/actors/loot.h"
#include "rules/actors/shop.h"
#include "rules/actors/skill_check.h"
#include "rules/actors/status_effect.h"
#include "rules/rule.h"
#include "rules/stats/progression.h"
#include "sim/binding/rule_kit.h"

namespace clew::actors {
namespace {

/// The kit's content.
struct Definitions {
    std::vector<rules::ItemKind> items;
    std::vector<rules::Affix> affixes;
    std::vector<rules::Status> statuses;
    std::vector<rules::Recipe> recipes;
    std::vector<rules::LootTable> lootTables;
    std::vector<rules::ShopKind> shops;
    std::vector<rules::Track> tracks;
    static const Type& describe();
};

struct Module {
    Shared<Definitions> added;
    static const Type& describe();
};

using ActorsKit = RuleKit<Module, Definitions>;

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("ActorsDefinitions", "The actors kit's tags, as a script gives them.",
        {
            field("item", &Definitions::items, "Kinds of item."),
            field("affix", &Definitions::affixes, "Enchantments and curses."),
            field("status", &Definitions::statuses, "Conditions that pass."),
            field("recipe", &Definitions::recipes, "Ways to make items."),
            field("loot_table", &Definitions::lootTables, "What may drop."),
            field("shop", &Definitions::shops, "Shops as they start."),
            field("advancement", &Definitions::tracks, "Tracks of tiers."),
        });
    return type;
}

const Type& Module::describe() {
    static const Type type = record<Module>("actors", "Stats, items, and all else that a character has.",
        {
            internal("added", &Module::added),
        },
        {
            ActorsKit::define(),
            function<&rules::rollDice>("roll", "dice, random", "The sum of dice such as \"d20\" or \"2d6+1\"."),
            function<&rules::SkillCheck::make>("skillCheck", "skill, difficulty, dice, random",
                "Whether the skill and a roll of the dice, or of a d20, reach the difficulty."),
            function<&rules::rollLoot>("rollLoot", "table, level, random",
                "New items. Each roll asks whether anything drops, and then which entry of that level."),
            function<&rules::rollAffix>(
                "rollAffix", "affixes, random", "One of those, or of all, by weight. Nil if no weight is above 0."),
            function<&rules::matchesContext>("matchesContext", "affix, context", "Whether it fires."),
            function<&rules::applyAffix>("applyAffix", "item, affix",
                "In place of any other, whose curse goes with it. A curse that the item had with no affix stays."),
            function<&rules::removeAffix>("removeAffix", "item", "If it had one, it is no longer cursed."),
            function<&rules::copyAffix>(
                "copyAffix", "from, to", "The affix and the curse. From an item with none, this is removeAffix."),
            function<&rules::StatusEffect::apply>("applyStatusEffect", "stats, clock, status, timing",
                "Gives the stats its modifiers for as long as it has an entry in the clock."),
        });
    return type;
}

} // namespace

const Kit& kit() {
    static const ActorsKit made("@clew/actors",
        {&rules::Advancement::describe(), &rules::Appearances::describe(), &rules::Barrier::describe(),
            &rules::Charges::describe(), &rules::EquipmentSlots::describe(), &rules::Inventory::describe(),
            &rules::Item::describe(), &rules::Progression::describe(), &rules::Shop::describe(),
            &rules::StatBlock::describe(), &rules::StatusEffect::describe(), &rules::TurnClock::describe()});
    return made;
}

} // namespace clew::actors
