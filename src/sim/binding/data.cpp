#include "sim/binding/data.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "luawe/compiler/compile.h"
#include "luawe/vm/call.h"
#include "sim/binding/expression.h"
#include "sim/tick.h"

#include <algorithm>
#include <set>

namespace clew {
namespace {

using DatumSort = Datum::Sort;

Value frozen(luawe::Memory& memory, Value table) {
    memory.object<luawe::Table>(table).frozen = true;
    return table;
}

/// `functionFor` gives the value of a hook or an expression.
Value valueOfDatum(luawe::Memory& memory, const Datum& datum, const std::function<Value(const Datum&)>& functionFor) {
    if (datum.isNil()) return {};
    if (datum.sort == DatumSort::Boolean) return Value::boolean(datum.isTrue());
    if (datum.sort == DatumSort::Number) return Value::number(datum.number);
    if (datum.sort == DatumSort::String) return memory.string(datum.text);
    if (datum.sort != DatumSort::Table) return functionFor(datum);

    const auto listed = static_cast<u32>(std::ranges::count(datum.items, "", &Datum::key));
    const Value table = memory.table(
        listed, static_cast<u32>(datum.items.size()) - listed + (datum.text.empty() ? 0 : 1));
    std::map<std::string_view, std::vector<Value>> byTag;
    if (!datum.text.empty()) memory.set(table, "tag", memory.string(datum.text));
    for (const Datum& item : datum.items) {
        const Value value = valueOfDatum(memory, item, functionFor);
        if (!item.key.empty())
            memory.set(table, item.key, value);
        else if (!value.isNil())
            memory.append(table, value);
        if (item.key.empty() && item.sort == DatumSort::Table && !item.text.empty()) byTag[item.text].push_back(value);
    }
    for (const auto& [tag, children] : byTag) {
        if (memory.get(table, tag).isNil()) memory.set(table, tag, frozen(memory, memory.list(children)));
    }
    return frozen(memory, table);
}

/// Files each definition under its tag, and then freezes all of `data`.
void addRoots(luawe::Memory& memory, Value data, std::span<const Datum> roots,
    const std::function<Value(const Datum&)>& functionFor) {
    for (const Datum& root : roots) {
        const Value value = valueOfDatum(memory, root, functionFor);
        if (!value.is(luawe::Tag::Table)) continue;
        if (memory.get(data, root.text).isNil()) memory.set(data, root.text, memory.table());
        const Value group = memory.get(data, root.text);
        if (const Value id = memory.get(value, "id"); id.is(luawe::Tag::String))
            memory.set(group, id, value);
        else
            memory.append(group, value);
    }
    memory.forEach(data, [&](Value, Value group) { frozen(memory, group); });
    frozen(memory, data);
}

int evaluateBound(luawe::Call& call) {
    Tick& tick = static_cast<Tick&>(call.vm.host);
    const std::string_view expression = call.memory.text(call.bound()[0]);
    const Datum result = call[0].isNil() ? evaluateInGame(tick, expression)
                                         : evaluateWith(tick, expression, call.table(0));
    return call.give(toScript(tick, result));
}

/// A script of its own whose body passes the call on, since a module's functions exist only once it has run.
Value addHook(luawe::Program& program, const std::string& name) {
    auto [file, function] = Definitions::splitHook(name);
    std::erase_if(file, [](char c) { return c == ']' || c == '\n'; });
    if (!std::ranges::all_of(function, isWordCharacter)) function.clear();
    std::string title = fmt::format("hook {}", name);
    std::ranges::replace(title, '/', '.');
    return program.add(*luawe::compile({title, fmt::format("return require([[./{}]])['{}'](...)", file, function)}));
}

} // namespace

Datum datumOfValue(const luawe::Memory& memory, Value value) {
    if (value.isNumber()) return Datum::of(value.asNumber());
    if (value.is(luawe::Tag::String)) return Datum::of(memory.text(value));
    return value.isNil() ? Datum() : Datum::boolean(value.isTruthy());
}

Value toScript(Tick& tick, const Datum& datum) {
    tick.vm.spend(datum.items.size());
    return valueOfDatum(tick.memory, datum, [](const Datum&) { return Value(); });
}

Converter datumConverter() {
    return {&Datum::describe(), [](Tick&, void*, Value) { return false; },
        [](Tick& tick, const void* datum) { return toScript(tick, *static_cast<const Datum*>(datum)); }, "any", "any"};
}

std::map<std::string, Value, std::less<>> declareData(luawe::Program& program, const Definitions& definitions) {
    luawe::Memory& memory = program.start;
    std::map<std::string, Value, std::less<>> hooks;
    for (const Definitions::Use& use : definitions.hooks) {
        if (!hooks.contains(use.name)) hooks[use.name] = addHook(program, use.name);
    }
    const u32 evaluator = program.addNative({"expression", evaluateBound}).payload();
    const std::function<Value(const Datum&)> functionFor = [&](const Datum& datum) {
        return datum.sort == DatumSort::Hook ? hooks.at(datum.text)
                                             : memory.bound(evaluator, std::array{memory.string(datum.text)});
    };

    const Value data = memory.table();
    for (const auto& [tag, schema] : definitions.schemas) {
        if (tag != "*") memory.set(data, tag, memory.table());
    }
    addRoots(memory, data, definitions.roots, functionFor);
    program.define("data", data);
    return hooks;
}

std::map<u64, Value> copyOfData(luawe::Memory& memory, const Game& game, std::span<const Datum> roots) {
    const std::vector<luawe::Native>& natives = game.program.natives;
    const auto evaluator = static_cast<u32>(
        std::ranges::find(natives, &evaluateBound, &luawe::Native::body) - natives.begin());
    const Value data = memory.table();
    addRoots(memory, data, roots, [&](const Datum& datum) {
        if (datum.sort != DatumSort::Hook) return memory.bound(evaluator, std::array{memory.string(datum.text)});
        const auto found = game.hooks.find(datum.text);
        return found == game.hooks.end() ? Value() : found->second;
    });
    std::map<u64, Value> tables;
    std::set<u64> seen;
    luawe::nameTables(memory, data, hashBytes("data"),
        [&](Value table, u64 id) { return seen.insert(table.bits).second && tables.emplace(id, table).second; });
    return tables;
}

void checkHooks(Tick& tick, const Definitions& definitions, Diagnostics& problems) {
    const Content& content = tick.game.content;
    std::map<std::string, std::optional<std::vector<std::string>>> exported; // Nothing if the module would not load.
    for (const Definitions::Use& use : definitions.hooks) {
        const auto [file, function] = Definitions::splitHook(use.name);
        const std::optional<u32> script = tick.game.program.findScript(file);
        if (!content.has(AssetKind::Script, file) || file == content.manifest.main.name) {
            problems.push_back(use.place.problem(
                script ? "a hook must be in a module, not in the main script"
                       : "a hook is written module.function, and " + content.missing(AssetKind::Script, file)));
            continue;
        }
        const auto [entry, isNew] = exported.try_emplace(file);
        std::optional<std::vector<std::string>>& names = entry->second;
        // One that needs a running game to load cannot be looked into. Playing will tell.
        if (isNew && script) {
            tick.guarded([&] {
                const Value module = tick.vm.call(tick.game.program.scripts[*script].body, {});
                names.emplace();
                if (!module.is(luawe::Tag::Table)) return;
                tick.memory.forEach(module, [&](Value key, Value value) {
                    if (key.is(luawe::Tag::String) && value.isFunction()) names->emplace_back(tick.memory.text(key));
                });
            });
        }
        if (names && std::ranges::find(*names, function) == names->end()) {
            problems.push_back(use.place.problem(fmt::format("the table that {} returns has no function '{}'{}", file,
                function, suggestion(function, std::vector<std::string_view>(names->begin(), names->end())))));
        }
    }
}

} // namespace clew
