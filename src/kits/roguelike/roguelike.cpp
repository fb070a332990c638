#include "kits/roguelike/roguelike.h"

#include "rules/dungeon/generators.h"
#include "rules/dungeon/pathfinder.h"
#include "rules/dungeon/scheduler.h"
#include "rules/dungeon/trigger_tracker.h"
#include "rules/rule.h"
#include "rules/stats/turn_clock.h"
#include "sim/binding/rule_kit.h"

namespace clew::roguelike {
namespace {

/// The kit's content.
struct Definitions {
    std::vector<rules::Terrain> terrains;
    static const Type& describe();
};

struct Module {
    Shared<Definitions> added;
    static const Type& describe();
};

using RoguelikeKit = RuleKit<Module, Definitions>;

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("RoguelikeDefinitions",
        "The roguelike kit's tags, as a script gives them.",
        {
            field("terrain", &Definitions::terrains, "Kinds of cell."),
        });
    return type;
}

const Type& Module::describe() {
    static const Type type = record<Module>("roguelike",
        "Levels, sight, paths and turns on a grid of squares or hexes.",
        {
            internal("added", &Module::added),
        },
        {
            RoguelikeKit::define(),
            function<&rules::Terrain::named>(
                "terrain", "id", "One [terrain], built in or not. An unknown id is an error."),
            function<&rules::generateDungeon>(
                "generateDungeon", "options, random", "Rooms and corridors inside a solid border, all connected."),
            function<&rules::generateCave>(
                "generateCave", "options, random", "Caverns inside a solid border, all connected."),
        });
    return type;
}

} // namespace

const Kit& kit() {
    static const RoguelikeKit made(
        "@clew/roguelike", {&rules::DistanceMap::describe(), &rules::FieldOfView::describe(), &rules::Level::describe(),
                               &rules::Pathfinder::describe(), &rules::Scheduler::describe(),
                               &rules::TriggerTracker::describe(), &rules::TurnClock::describe()});
    return made;
}

} // namespace clew::roguelike
