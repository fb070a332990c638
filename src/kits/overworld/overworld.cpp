#include "kits/overworld/overworld.h"

#include "rules/overworld/day_cycle.h"
#include "rules/overworld/encounters.h"
#include "rules/overworld/overworld.h"
#include "rules/rule.h"
#include "rules/stats/turn_clock.h"
#include "sim/binding/rule_kit.h"

namespace clew::overworld {
namespace {

/// The kit's content.
struct Definitions {
    std::vector<rules::Location> locations;
    std::vector<rules::EncounterTable> encounterTables;
    std::vector<rules::Schedule> schedules;
    static const Type& describe();
};

struct Module {
    Shared<Definitions> added;
    static const Type& describe();
};

using OverworldKit = RuleKit<Module, Definitions>;

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("OverworldDefinitions",
        "The overworld kit's tags, as a script gives them.",
        {
            field("location", &Definitions::locations, "Ways between maps."),
            field("encounter_table", &Definitions::encounterTables, "What may be met."),
            field("schedule", &Definitions::schedules, "Days and nights."),
        });
    return type;
}

const Type& Module::describe() {
    static const Type type = record<Module>("overworld", "Maps, the ways between them, and time passing.",
        {
            internal("added", &Module::added),
        },
        {
            OverworldKit::define(),
            function<&rules::rollEncounter>("rollEncounter", "table, time, random",
                "Rolls whether there is one, and then which of those for that time of day. Nil for none."),
        });
    return type;
}

} // namespace

const Kit& kit() {
    static const OverworldKit made(
        "@clew/overworld", {&rules::DayCycle::describe(), &rules::Maps::describe(), &rules::Overworld::describe(),
                               &rules::TurnClock::describe()});
    return made;
}

} // namespace clew::overworld
