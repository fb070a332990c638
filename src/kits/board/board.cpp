#include "kits/board/board.h"

#include "rules/board/board.h"
#include "rules/rule.h"
#include "sim/binding/rule_kit.h"

namespace clew::board {
namespace {

/// The kit's content.
struct Definitions {
    std::vector<rules::TerrainType> terrainTypes;
    std::vector<rules::MoveType> moveTypes;
    std::vector<rules::UnitType> unitTypes;
    std::vector<rules::Scenario> scenarios;
    static const Type& describe();
};

struct Module {
    Shared<Definitions> added;
    static const Type& describe();
};

using BoardKit = RuleKit<Module, Definitions>;

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("BoardDefinitions", "The board kit's tags, as a script gives them.",
        {
            field("terrain_type", &Definitions::terrainTypes, "Kinds of ground."),
            field("movetype", &Definitions::moveTypes, "How units get on with them."),
            field("unit_type", &Definitions::unitTypes, "Kinds of unit."),
            field("scenario", &Definitions::scenarios, "Boards as they start."),
        });
    return type;
}

const Type& Module::describe() {
    static const Type type = record<Module>("board",
        "Tactics on hexes or squares: moving, fog, villages and recruits. It has no formula for fighting.",
        {
            internal("added", &Module::added),
        },
        {
            BoardKit::define(),
        });
    return type;
}

} // namespace

const Kit& kit() {
    static const BoardKit made(
        "@clew/board", {&rules::Board::describe(), &rules::Side::describe(), &rules::Unit::describe()});
    return made;
}

} // namespace clew::board
