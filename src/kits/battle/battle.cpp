#include "kits/battle/battle.h"

#include "rules/battle/battle_order.h"
#include "rules/battle/party.h"
#include "rules/battle/stat_stages.h"
#include "rules/battle/type_matrix.h"
#include "rules/rule.h"
#include "sim/binding/rule_kit.h"

namespace clew::battle {
namespace {

/// The kit's content.
struct Definitions {
    std::vector<rules::Species> allSpecies;
    std::vector<rules::BattleMove> moves;
    std::vector<rules::Matchup> matchups;
    std::vector<rules::Evolution> evolutions;
    static const Type& describe();
};

struct Module {
    Shared<Definitions> added;
    static const Type& describe();
};

using BattleKit = RuleKit<Module, Definitions>;

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("BattleDefinitions", "The battle kit's tags, as a script gives them.",
        {
            field("species", &Definitions::allSpecies, "Kinds of creature."),
            field("battle_move", &Definitions::moves, "What they can do."),
            field("type_matchup", &Definitions::matchups, "The type chart."),
            field("evolution", &Definitions::evolutions, "What they become."),
        });
    return type;
}

const Type& Module::describe() {
    static const Type type = record<Module>("battle",
        "Creatures, parties and the order of a fight. It has no formula for damage.",
        {
            internal("added", &Module::added),
        },
        {
            BattleKit::define(),
            function<&rules::battleOrder>("battleOrder", "actions",
                "A new list of those tables: by `priority` and then by `speed`, highest first. Ties keep their order."),
        });
    return type;
}

} // namespace

const Kit& kit() {
    static const BattleKit made(
        "@clew/battle", {&rules::Creature::describe(), &rules::Party::describe(), &rules::StatBlock::describe(),
                            &rules::StatStages::describe(), &rules::TypeMatrix::describe()});
    return made;
}

} // namespace clew::battle
