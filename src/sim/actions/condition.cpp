#include "sim/actions/condition.h"

#include "content/mwl/expression.h"
#include "core/describe.h"
#include "core/strings.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/binding/expression.h"
#include "sim/solving/watcher.h"
#include "sim/tick.h"

namespace clew {
namespace {

bool isFlagSet(Tick& tick, std::string_view name) {
    if (tick.watcher) tick.watcher->willCompare({});
    return tick.memory.get(tick.play.state.flags, name).isTruthy();
}

Condition conditionFrom(Tick& tick, Value value, int depth);

void addPart(Tick& tick, Condition& to, std::string kind, Value value, int depth) {
    if (kind == "all" || kind == "any" || kind == "none") {
        for (const Ref each : fromScript<std::vector<Ref>>(tick, value))
            (kind == "all" ? to.all : kind == "any" ? to.any : to.none).push_back(conditionFrom(tick, each, depth + 1));
        return;
    }
    if (kind == "var") {
        to.var = fromScript<std::string>(tick, value);
        return;
    }
    if (kind == "equals") {
        to.equals = value;
        return;
    }

    const bool denies = kind.size() > 3 && kind.starts_with("not") && isUpper(kind[3]);
    if (denies) kind = toLower(kind[3]) + kind.substr(4);
    std::vector<std::string_view> kinds = {"all", "any", "none", "var", "equals"};
    for (const FactKind& each : tick.api.facts) kinds.push_back(each.name);
    if (std::ranges::find(kinds.begin() + 5, kinds.end(), kind) == kinds.end())
        raise("a condition has no '{:.64}'{}", kind, suggestion(kind, kinds));
    const bool isList = value.is(luawe::Tag::Table) && !tick.memory.items(value).empty();
    for (const Ref each : isList ? fromScript<std::vector<Ref>>(tick, value) : std::vector<Ref>{value})
        to.facts.push_back({kind, kind == "knows" ? subjectIn(tick, each) : nameIn(tick, each), !denies});
}

Condition conditionFrom(Tick& tick, Value value, int depth) {
    if (depth > 32) raise("conditions are nested more than 32 deep");
    tick.vm.spend(64);
    if (value.isFunction()) return {.test = {value}};
    if (value.isBoolean()) return value.isTruthy() ? Condition() : Condition{.none = {Condition()}};
    if (!value.is(luawe::Tag::Table)) return {fromScript<std::string>(tick, value)};
    Condition made;
    tick.memory.forEach(
        value, [&](Value key, Value part) { addPart(tick, made, fromScript<std::string>(tick, key), part, depth); });
    return made;
}

/// A table that is compared may have an __eq, and a kit may work a fact out in any way.
bool mayCallScripts(const Condition& condition) {
    const auto isOpenEnded = [](const Condition::Fact& fact) { return fact.kind != "flag"; };
    return !condition.test.isNil() || Value(condition.equals).is(luawe::Tag::Table) ||
           std::ranges::any_of(condition.facts, isOpenEnded) || std::ranges::any_of(condition.all, mayCallScripts) ||
           std::ranges::any_of(condition.any, mayCallScripts) || std::ranges::any_of(condition.none, mayCallScripts);
}

} // namespace

bool Condition::holds(Tick& tick) const {
    const auto isTrue = [&](const Condition& each) { return each.holds(tick); };
    const auto isSo = [&](const Fact& fact) {
        const auto kind = std::ranges::find(tick.api.facts, fact.kind, &FactKind::name);
        return kind != tick.api.facts.end() && kind->holds(tick, fact.name) == fact.wanted;
    };
    if (!var.empty()) {
        if (tick.watcher) tick.watcher->willCompare(equals);
        const Value value = tick.memory.get(tick.play.state.vars, var);
        if (equals.isNil() ? !value.isTruthy() : !tick.vm.equal(value, equals)) return false;
    }
    if ((!flag.empty() && !isFlagSet(tick, flag)) || !std::ranges::all_of(facts, isSo)) return false;
    if (all.empty() && any.empty() && none.empty()) return test.isNil() || tick.vm.call(test, {}).isTruthy();
    // A script that a part calls may replace this very condition.
    const std::optional<Condition> copy = mayCallScripts(*this) ? std::optional(*this) : std::nullopt;
    const Condition& own = copy ? *copy : *this;
    return std::ranges::all_of(own.all, isTrue) && (own.any.empty() || std::ranges::any_of(own.any, isTrue)) &&
           std::ranges::none_of(own.none, isTrue) && (own.test.isNil() || tick.vm.call(own.test, {}).isTruthy());
}

std::string nameIn(Tick& tick, Value value) {
    if (value.is(luawe::Tag::Table))
        value = tick.memory.get(value, "name");
    else if (value.isHandle())
        value = getMember(tick, value, memberOf(tick, value, tick.name("name")));
    return fromScript<std::string>(tick, value);
}

std::string subjectIn(Tick& tick, Value value) {
    const Member* own = value.isHandle() ? tick.api.findMember(tick.api.classOf(value), tick.name("knownAs")) : nullptr;
    return nameIn(tick, own ? getMember(tick, value, *own) : value);
}

void declareConditions(Api& api) {
    api.converter({&Condition::describe(),
        [](Tick& tick, void* object, Value value) {
            *static_cast<Condition*>(object) = value.isNil() ? Condition() : conditionFrom(tick, value, 0);
            return true;
        },
        [](Tick& tick, const void* object) {
            return Value::boolean(static_cast<const Condition*>(object)->holds(tick));
        },
        "string | boolean | ((...any) -> ...any) | { [any]: any } | nil", "boolean"});
    api.facts.push_back({"flag", isFlagSet});
    api.facts.push_back({"test", [](Tick& tick, std::string_view text) { return evaluateInGame(tick, text).isTrue(); },
        [](Tick& /*tick*/, std::string_view text) { checkExpression(text); }});
    api.facts.push_back({"knows", knowsOf});
    api.facts.push_back(
        {"visited", [](Tick& tick, std::string_view name) { return countOf(tick, "visits", name, 1) > 0; }});
    api.facts.push_back({"place", [](Tick& tick, std::string_view name) { return tick.play.state.place == name; }});
    api.facts.push_back({"stage", [](Tick& tick, std::string_view name) { return tick.play.stages.current() == name; },
        [](Tick& tick, std::string_view name) { stageNamed(tick.play.stages, name); }});
}

const Type& Condition::Fact::describe() {
    static const Type type = record<Fact>(
        "Fact", "", {internal("kind", &Fact::kind), internal("name", &Fact::name), internal("wanted", &Fact::wanted)});
    return type;
}

const Type& Condition::describe() {
    using C = Condition;
    static const Type type = record<C>("Condition",
        "A flag's name; a function that cannot wait; or a table whose parts must all hold: flag, knows, visited, "
        "place, stage, test with an expression, "
        "and a kit's own, each also as notFlag and so on, var with equals, and the lists all, any and none.",
        {internal("flag", &C::flag), internal("test", &C::test), internal("facts", &C::facts), internal("var", &C::var),
            internal("equals", &C::equals), internal("all", &C::all), internal("any", &C::any),
            internal("none", &C::none)},
        {}, {.parse = [](void* self, std::string_view text) { *static_cast<C*>(self) = {std::string(text)}; }});
    return type;
}

} // namespace clew
