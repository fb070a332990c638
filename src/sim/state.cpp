#include "sim/state.h"

#include "sim/saves/named.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

bool conditionHolds(Tick& tick, const Condition& condition) { return condition.holds(tick); }

Type withRecords(Type type) {
    std::ranges::copy(recordFunctions(), std::back_inserter(type.functions));
    type.functions.push_back(function<&conditionHolds>("holds", "condition", "Whether it does now."));
    return type;
}

void addMigration(Tick& tick, u32 version, Hook function) {
    const u32 current = tick.game.content.manifest.version;
    if (version < 2 || version > current)
        refuse("a migration leads to a version from 2 up to the manifest's, which is {}", current);
    std::vector<Migration>& migrations = tick.play.state.migrations;
    migrations.insert(std::ranges::upper_bound(migrations, version, {}, &Migration::version), {version, function});
}

} // namespace

void setPlace(Tick& tick, const std::string& place) {
    addToCount(tick, "visits", place);
    tick.play.state.place = place;
}

void holdState(Tick& tick) {
    State& state = tick.play.state;
    if (state.holds == 0) state.committed = captureNamed(tick.world, tick.requests.warnings);
    ++state.holds;
}

void releaseState(Tick& tick) {
    State& state = tick.play.state;
    if (state.holds > 0 && --state.holds == 0) state.committed.clear();
}

void commitState(Tick& tick) {
    State& state = tick.play.state;
    if (state.holds > 0) state.committed = captureNamed(tick.world, tick.requests.warnings);
    tick.vm.spend(state.committed.size());
}

const Type& Original::describe() {
    static const Type type = record<Original>(
        "Original", "", {internal("thing", &Original::thing), internal("part", &Original::part)});
    return type;
}

const Type& Migration::describe() {
    static const Type type = record<Migration>(
        "Migration", "", {internal("version", &Migration::version), internal("function", &Migration::function)});
    return type;
}

const Type& State::describe() {
    static const Type type = withRecords(
        record<State>("state", "The named data that a save keeps even after the game is updated.",
            {
                field("flags", &State::flags, "What has happened, by name.").with(ReadOnly),
                field("vars", &State::vars,
                    "Numbers, strings, tables of them, colours, generators and named things, by name.")
                    .with(ReadOnly),
                field("place", &State::place, "Where the player is. A save's header shows it.")
                    .setBy(function<&setPlace>("place", "value")),
                internal("records", &State::records, Cosmetic),
                internal("migrations", &State::migrations),
                internal("defaults", &State::defaults),
                internal("originals", &State::originals),
                internal("awaited", &State::awaited),
                internal("holdCount", &State::holds),
                internal("committed", &State::committed),
            },
            {
                function<&commitState>("commit", "",
                    "Inside a foreground task or a level, makes the data as it is now what a save falls back to."),
                function<&addMigration>("migrate", "version, migration",
                    "The function gets the data of a save from before `version`, and changes it in place."),
            },
            {.check =
                    [](const void* self) {
                        const auto& state = *static_cast<const State*>(self);
                        if (state.flags.isNil() || state.vars.isNil() || state.originals.isNil())
                            refuse("it has no state");
                    },
                .locate = locateInPlay<&Play::state>}));
    return type;
}

} // namespace clew
