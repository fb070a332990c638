// Fields that the code has renamed, added or revised, and values that went from a local to a field or the other way.

#include "luawe/update/mover.h"
#include "luawe/update/objects/reshaper.h"
#include "luawe/update/succession.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

namespace clew::update {

void renameFields(Side& side, const luawe::Constructors& constructors) {
    if (!side.program().succession) return;
    luawe::Reshaper reshaper(side.program(), constructors, side.memory());
    const std::unordered_set<u64> heldByState = side.heldByState();
    for (const Value object : side.objects) {
        if (object.is(luawe::Tag::Table) && side.hasIdentity(object) && !heldByState.contains(object.bits))
            reshaper.renameFields(object);
    }
}

luawe::GameReader Merge::oldGame() {
    return {[this](luawe::LocalId id) {
                const auto found = saved.fileLocals.find(id.key());
                return found == saved.fileLocals.end() ? std::nullopt : std::optional(found->second);
            },
        [this](Value table, Value key) { return data_.formerField(tick.memory, table, key); }};
}

luawe::GameReader Merge::mergedGame(luawe::Mover& mover) {
    return {[this, &mover](luawe::LocalId id) {
                const auto merged = importer.fileLocals.find(id.key());
                return merged != importer.fileLocals.end() ? merged->second : mover.findFileLocal(id);
            },
        [this](Value table, Value key) { return tick.memory.get(table, key); }};
}

void Merge::noteTablesOfPlay(luawe::Reshaper& reshaper) {
    std::vector<Value> booted;
    for (const auto& [was, own] : played.pairs) {
        if (own.is(luawe::Tag::Table) && saved.hasIdentity(own)) booted.push_back(own);
    }
    // The order does not matter: the best is taken only if it has no equal.
    for (const auto& [id, table] : data_.successors) {
        if (table.is(luawe::Tag::Table)) booted.push_back(table);
    }
    luawe::GameReader old = oldGame();
    luawe::DefinitionFinder definitions(tick.memory, constructors, std::move(booted), old.field);
    old.definitions = &definitions;
    old.isGone = [&](std::string_view text) { return tick.game.program.start.findString(text).isNil(); };
    const std::unordered_set<u64> heldByState = saved.heldByState();
    for (const Value object : saved.objects) {
        if (!object.is(luawe::Tag::Table) || !saved.hasIdentity(object)) continue;
        // What the boot made by chance is not merged either.
        const std::optional<Value> former = played.before(object);
        const std::optional<Value> twin = former ? edits.after(*former) : std::nullopt;
        if (!twin || chance_.keepsAllOf(*twin))
            reshaper.noteFields(tick.vm, object, old, !heldByState.contains(object.bits));
        reshaper.renewOrigin(object);
    }
}

std::optional<Value> Merge::takenFromField(std::string_view name) const {
    std::vector<Value> held;
    for (const auto& [id, stored] : base.fileLocals) held.push_back(luawe::contentsOf(base.memory(), stored));
    for (const auto& [local, value] : base.removedLocals) held.push_back(value);
    std::vector<Value> found;
    for (const Value table : held) {
        const Value was = table.is(luawe::Tag::Table) ? base.memory().get(table, name) : Value();
        const std::optional<Value> own = was.isNil() ? std::nullopt : played.after(table);
        const std::optional<Value> twin = edits.after(table);
        if (!own || (twin && twin->is(luawe::Tag::Table) && !fresh.memory().get(*twin, name).isNil())) continue;
        if (const Value value = tick.memory.get(*own, name); !played.same(was, value)) found.push_back(value);
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

std::string Merge::fieldForLocal(const std::string& name) const {
    const luawe::Program& program = tick.vm.program;
    const auto keysSetIn = [&](const luawe::FunctionCode* function) {
        std::set<std::string_view> keys;
        for (u32 pc = function ? function->entry : 0; function && pc < function->end; ++pc) {
            if (program.code[pc].op == luawe::Op::SetField)
                keys.insert(tick.memory.text(program.constants[program.code[pc].d]));
        }
        return keys;
    };
    std::optional<std::set<std::string_view>> common;
    for (const luawe::FunctionCode& function : program.functions) {
        const auto upvalue = std::ranges::find(function.upvalues, name, &luawe::Variable::name);
        if (!program.scripts[function.script].isRetired || upvalue == function.upvalues.end()) continue;
        const auto assigns = [&](const luawe::Instruction& in) {
            return in.op == luawe::Op::SetUpCell && in.b == upvalue->slot;
        };
        if (std::ranges::none_of(std::span(program.code).first(function.end).subspan(function.entry), assigns))
            continue;
        const std::set<std::string_view> old = keysSetIn(&function);
        std::set<std::string_view> keys = keysSetIn(successorOf(program, function));
        std::erase_if(
            keys, [&](std::string_view key) { return old.contains(key) || (common && !common->contains(key)); });
        common = std::move(keys);
    }
    return common && common->size() == 1 ? std::string(*common->begin()) : name;
}

void Merge::moveLocalsIntoFields() {
    for (const auto& [local, own] : saved.removedLocals) {
        const auto was = base.removedLocals.find(local);
        const bool isUntouched = was != base.removedLocals.end() && played.same(was->second, own) &&
                                 (!saved.hasIdentity(own) || edits.after(was->second));
        if (isUntouched || own.isFunction()) continue;
        const std::string name = fieldForLocal(local);
        std::vector<Value> homes;
        for (const auto& [id, stored] : fresh.fileLocals) {
            const Value table = luawe::contentsOf(fresh.memory(), stored);
            if (!table.is(luawe::Tag::Table) || !fresh.hasIdentity(table) || fresh.memory().get(table, name).isNil())
                continue;
            // Under another name, it must also begin as the local did.
            if (name != local &&
                (was == base.removedLocals.end() || !edits.same(was->second, fresh.memory().get(table, name))))
                continue;
            const std::optional<Value> former = edits.before(table);
            const bool isNew = !former || base.memory().get(*former, name).isNil();
            // A module is a local of its own file, and of each that requires it.
            if (isNew && std::ranges::count(homes, table) == 0) homes.push_back(table);
        }
        if (homes.size() != 1) continue;
        const Value home = importer.bring(homes[0]);
        importer.finish();
        if (!tick.memory.object<luawe::Table>(home).frozen) tick.memory.set(home, name, own);
    }
}

} // namespace clew::update
