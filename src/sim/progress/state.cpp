#include "sim/progress/state.h"
#include "sim/binding/expression.h"

#include "sim/saves/named.h"
#include "sim/solving/watcher.h"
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
        raise("a migration leads to a version from 2 up to the manifest's, which is {}", current);
    std::vector<Migration>& migrations = tick.play.state.migrations;
    migrations.insert(std::ranges::upper_bound(migrations, version, {}, &Migration::version), {version, function});
}

void defineWithin(Tick& tick, const std::string& name, Value value, Value seen, int depth) {
    luawe::Memory& memory = tick.memory;
    tick.vm.spend(1 + name.size() / 16);
    if ((!value.isFunction() && !value.is(luawe::Tag::Table)) || !memory.get(seen, value).isNil()) return;
    if (depth > 200) raise("it is nested more than 200 deep, which is the limit");
    memory.set(seen, value, Value::boolean(true));
    memory.set(tick.play.state.defined, name, value);
    if (value.isFunction()) return;
    memory.forEach(value, [&](Value key, Value item) {
        if (!key.is(luawe::Tag::String) && !key.isNumber()) return;
        std::string path = name + '.';
        tick.vm.appendText(path, key);
        defineWithin(tick, path, item, seen, depth + 1);
    });
}

Ref defineByName(Tick& tick, const std::string& name, Ref given) {
    const Value value = given;
    if (!value.isFunction() && !value.is(luawe::Tag::Table))
        raise("only a function or a table needs a name, not a {}", tick.vm.fullTypeName(value));
    TableRef& defined = tick.play.state.defined;
    if (defined.isNil()) defined = {tick.memory.table()};
    if (!tick.memory.get(defined, name).isNil()) raise("'{:.64}' is defined already", name);
    defineWithin(tick, name, value, tick.memory.table(), 0);
    return value;
}

Datum evaluateText(Tick& tick, const std::string& expression) { return evaluateInGame(tick, expression); }

} // namespace

void setPlace(Tick& tick, const std::string& place) {
    addToCount(tick, "visits", place);
    tick.play.state.place = place;
    tick.play.state.placeTitle = {};
}

void holdState(Tick& tick) {
    State& state = tick.play.state;
    if (state.holds == 0) {
        const Unwatched unwatched(tick);
        state.committed = captureNamed(tick.world);
        tick.vm.count(1500 + 4 * state.committed.size());
    }
    ++state.holds;
}

void releaseState(Tick& tick) {
    State& state = tick.play.state;
    if (state.holds > 0 && --state.holds == 0) state.committed.clear();
}

void commitState(Tick& tick) {
    State& state = tick.play.state;
    const Unwatched unwatched(tick);
    if (state.holds > 0) state.committed = captureNamed(tick.world);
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
    static const Type type = withRecords(record<State>("state",
        "The game's progress, by name. Conditions read it, migrations can reshape it, and no update changes what it "
        "holds.",
        {
            field("flags", &State::flags, "What has happened, by name.").with(ReadOnly),
            field("vars", &State::vars,
                "Numbers, strings, tables of them, colours, generators, rule objects and named things, by name.")
                .with(ReadOnly),
            field("place", &State::place, "Where the player is. A save's header shows it.")
                .setBy(function<&setPlace>("place", "value"))
                .with(Unmerged),
            field("placeTitle", &State::placeTitle,
                "What players see of it, in a top bar or a list of saves. Setting `place` clears it.")
                .with(Cosmetic | Unmerged),
            internal("records", &State::records, Cosmetic | Unmerged),
            internal("migrations", &State::migrations),
            internal("defined", &State::defined),
            internal("defaults", &State::defaults, Cosmetic),
            internal("originals", &State::originals, Cosmetic),
            internal("awaited", &State::awaited, Unmerged),
            internal("holdCount", &State::holds, Unmerged),
            internal("committed", &State::committed, Cosmetic | Unmerged),
        },
        {
            function<&evaluateText>("evaluate", "expression", "One of MWL's expressions, over the vars and flags."),
            function<&commitState>("commit", "",
                "Inside a foreground task or a level, makes the data as it is now what a fresh start would begin "
                "from."),
            function<&defineByName>("define", "name, value",
                "Names a function, or a table and all in it, and returns it. A game that begins anew from a "
                "save's named data finds it by that name."),
            function<&addMigration>("migrate", "version, migration",
                "The function gets the data of a save from before `version`, and changes it in place."),
        },
        {.check =
                [](const void* self) {
                    const auto& state = *static_cast<const State*>(self);
                    if (state.flags.isNil() || state.vars.isNil() || state.originals.isNil()) raise("it has no state");
                },
            .locate = locateInPlay<&Play::state>}));
    return type;
}

} // namespace clew
