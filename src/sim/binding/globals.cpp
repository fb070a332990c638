#include "sim/binding/globals.h"

#include "content/maps/tile_grid.h"
#include "rules/grid/grid.h"
#include "rules/hook_registry.h"
#include "rules/reaction_table.h"
#include "sim/actions/tween.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/binding/data.h"
#include "sim/kinds/kinds.h"
#include "sim/saves/play_reader.h"
#include "sim/tasks/event.h"
#include "sim/text/i18n.h"
#include "sim/tick.h"
#include "sim/view/effects.h"

namespace clew {
namespace {

bool hasNumbers(Tick& tick, Value table, const Type& type) {
    return std::ranges::all_of(
        type.fields, [&](const Field& each) { return tick.memory.get(table, each.name).isNumber(); });
}

/// Whatever else the table has is its own business.
void readNumbers(Tick& tick, Value table, const Type& type, void* object) {
    for (const Field& each : type.fields)
        fieldFromScript(tick, each, each.in(object), tick.memory.get(table, each.name));
}

bool readPoint(Tick& tick, void* object, Value value) {
    Vec2& point = *static_cast<Vec2*>(object);
    if (value.is(luawe::Tag::Vector)) {
        const luawe::Vector vector = tick.memory.object<luawe::Vector>(value);
        typeOf<double>().writeNumber(&point.x, vector.x);
        typeOf<double>().writeNumber(&point.y, vector.y);
    } else if (value.isHandle() && tick.api.classOf(value).part) {
        point = tick.play.things.placement(tick.thing({idOf(value)})).origin;
    } else if (value.is(luawe::Tag::Table) && tick.memory.items(value).size() == 2) {
        const auto parts = fromScript<std::array<double, 2>>(tick, value);
        point = {parts[0], parts[1]};
    } else if (value.is(luawe::Tag::Table) && hasNumbers(tick, value, Vec2::describe())) {
        readNumbers(tick, value, Vec2::describe(), object);
    } else {
        return false;
    }
    return true;
}

/// Whatever has an x and a y stands for its cell, so a monster's own table will do.
bool readCell(Tick& tick, void* object, Value value) {
    if (value.is(luawe::Tag::Vector)) {
        const luawe::Vector vector = tick.memory.object<luawe::Vector>(value);
        const std::array<double, 2> parts = {vector.x, vector.y};
        for (size_t i = 0; i < parts.size(); ++i) {
            const Field& field = Cell::describe().fields[i];
            fieldFromScript(tick, field, field.in(object), Value::number(parts[i]));
        }
        return true;
    }
    if (!value.is(luawe::Tag::Table) && !value.isHandle()) return false;
    for (const Field& field : Cell::describe().fields) {
        const Value part = value.isHandle() ? getMember(tick, value, memberOf(tick, value, tick.name(field.name)))
                                            : tick.memory.get(value, field.name);
        fieldFromScript(tick, field, field.in(object), part);
    }
    return true;
}

bool readRect(Tick& tick, void* object, Value value) {
    if (!value.is(luawe::Tag::Table)) return false;
    if (hasNumbers(tick, value, Rect::describe())) {
        readNumbers(tick, value, Rect::describe(), object);
        return true;
    }
    if (tick.memory.items(value).size() != 4) return false;
    const auto parts = fromScript<std::array<double, 4>>(tick, value);
    *static_cast<Rect*>(object) = {parts[0], parts[1], parts[2], parts[3]};
    return true;
}

bool readLimit(Tick& /*tick*/, void* object, Value value) {
    if (!value.isNumber()) return false;
    if (!(value.asNumber() >= 0)) raise("a limit must be at least 0");
    static_cast<Limit*>(object)->most = maths::min(value.asNumber(), largestNumber);
    return true;
}

struct Os {
    static double clock(Tick& tick) { return toSeconds(tick.play.time.clock); }

    static const Type& describe() {
        static const Type type = record<Os>("os", "As much of Luau's library as a replay can have.", {},
            {function<&clock>(
                "clock", "", "Seconds of play. They go on while a scope is paused, but not within a tick.")});
        return type;
    }
};

} // namespace

void declareGlobals(Api& api) {
    for (const Type* type : {&Task::describe(), &Scope::describe(), &Layer::describe()}) api.entity(*type);
    for (const Type* type : {&Event::describe(), &Color::describe(), &Connection::describe(), &Step::describe(),
             &Generator::describe(), &Voice::describe(), &HitShape::describe(), &Original::describe(),
             &TweenStep::describe(), &removedType(), &Bus::describe(), &Camera::describe()}) {
        api.object(*type);
    }
    for (const Type* type :
        {&Color::describe(), &Event::describe(), &Scope::describe(), &Step::describe(), &Os::describe()})
        api.constructors(*type);

    for (const Type* type : {&rules::ReactionTable::describe(), &rules::HookRegistry::describe()}) {
        api.object(*type);
        api.constructors(*type);
    }

    api.singleton("things", Things::describe());
    api.singleton("camera", Camera::describe());
    api.singleton("screen", Screen::describe());
    api.singleton("input", InputApi::describe());
    api.singleton("sound", Sounds::describe());
    api.singleton("time", Time::describe());
    api.singleton("task", Tasks::describe());
    api.singleton("random", Generator::describe());
    api.singleton("state", State::describe());
    api.singleton("stages", Stages::describe());
    api.singleton("achievements", Achievements::describe());
    api.singleton("game", Lifecycle::describe());
    api.singleton("profile", ProfileLedger::describe());
    api.singleton("settings", Settings::describe());
    api.function(function<&waitFor>("wait", "seconds", "Stops this task for that long, or for one tick.").waiting());

    api.converter({.type = &Vec2::describe(),
        .read = readPoint,
        .takes = "vector | Thing | { read x: number, read y: number } | { read number }"});
    api.converter({.type = &Rect::describe(),
        .read = readRect,
        .takes = "{ read x: number, read y: number, read w: number, read h: number } | { read number }"});
    api.converter(
        {.type = &Cell::describe(), .read = readCell, .takes = "vector | Thing | { read x: number, read y: number }"});
    api.converter({.type = &Limit::describe(), .read = readLimit, .takes = "number | nil"});
    api.converter(Tags::converter());
    api.converter(datumConverter());
    declareI18n(api);
    declareSteps(api);
    declareConditions(api);
    declareKinds(api);
    declareEffects(api);
}

void declareKit(Api& api, const Kit& kit) {
    kit.declare(api);
    if (kit.traits.state != &Kit::noState() || !api.findClass(Kit::noState(), Class::Sort::Object))
        api.object(*kit.traits.state);
}

} // namespace clew
