#include "sim/binding/expression.h"

#include "content/mwl/expression.h"
#include "core/strings.h"
#include "sim/binding/data.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// A name such as "unit.hp" is a key as it stands, or else a path.
Value valueAtPath(Tick& tick, Value table, std::string_view name) {
    const Value whole = tick.fieldOf(table, name);
    if (!whole.isNil() || name.find('.') == std::string_view::npos) return whole;
    for (const std::string_view part : splitWords(name, "."))
        table = table.is(luawe::Tag::Table) ? tick.memory.get(table, part) : Value();
    return table;
}

Datum callInExpression(Tick& tick, std::string_view name, Value function, const std::vector<Datum>& arguments) {
    if (function.isNil()) function = tick.game.program.builtin(fmt::format("math.{}", name));
    if (!function.isFunction()) raise("there is no function '{:.64}'; state.define gives one a name", name);
    std::vector<Value> values;
    for (const Datum& argument : arguments) values.push_back(toScript(tick, argument));
    return datumOfValue(tick.memory, tick.vm.call(function, values));
}

Datum evaluateCopy(Tick& tick, std::string_view expression, const NameLookup& lookUp) {
    // A script that it calls may move or free the text.
    const ScratchString copy(expression);
    tick.spend(copy.size());
    return evaluate(copy, lookUp);
}

} // namespace

Datum evaluateInGame(Tick& tick, std::string_view expression) {
    return evaluateCopy(tick, expression, [&](std::string_view name, const std::vector<Datum>* arguments) {
        const State& state = tick.play.state;
        if (arguments) {
            const Value defined = tick.fieldOf(state.defined, name);
            return callInExpression(
                tick, name, defined.isFunction() ? defined : valueAtPath(tick, state.vars, name), *arguments);
        }
        for (const auto ofKit : tick.api.expressionNames) {
            if (Datum found = ofKit(tick, name); !found.isNil()) return found;
        }
        Value value = valueAtPath(tick, state.vars, name);
        if (value.isNil()) value = tick.fieldOf(state.flags, name);
        return value.isNil() ? Datum::of(0.0) : datumOfValue(tick.memory, value);
    });
}

Datum evaluateWith(Tick& tick, std::string_view expression, Value names) {
    return evaluateCopy(tick, expression, [&](std::string_view name, const std::vector<Datum>* arguments) {
        const Value value = valueAtPath(tick, names, name);
        return arguments ? callInExpression(tick, name, value, *arguments) : datumOfValue(tick.memory, value);
    });
}

} // namespace clew
