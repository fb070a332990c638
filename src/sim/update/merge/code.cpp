// Variables are merged while their closures and frames are still in the old code. Then those move.

#include "luawe/serialise/serialiser.h"
#include "luawe/update/mover.h"
#include "luawe/update/objects/reshaper.h"
#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "sim/saves/exact.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

using luawe::contentsOf;
using luawe::LocalId;

std::optional<Value> findIn(std::span<const Side::Variable> variables, LocalId id) {
    const auto found = std::ranges::find(variables, id, &Side::Variable::id);
    return found == variables.end() ? std::nullopt : std::optional(found->stored);
}

std::optional<Value> findIn(const std::map<u64, Value>& fileLocals, LocalId id) {
    const auto found = fileLocals.find(id.key());
    return found == fileLocals.end() ? std::nullopt : std::optional(found->second);
}

bool isRetired(const luawe::Program& program, u32 pc) {
    const luawe::FunctionCode* function = program.functionAt(pc);
    return function && program.scripts[function->script].isRetired;
}

/// The fields that a function reads, and so do those inside it, if it is retired.
void addNamesInOldCode(const luawe::Program& program, u32 entry, std::unordered_set<u64>& names) {
    if (!isRetired(program, entry)) return;
    for (u32 pc = entry; pc < program.functionAt(entry)->end; ++pc) {
        const luawe::Instruction& in = program.code[pc];
        if (in.op == luawe::Op::GetField || in.op == luawe::Op::Method) names.insert(program.constants[in.d].bits);
        if (in.op == luawe::Op::Closure) addNamesInOldCode(program, program.functions[in.d].entry, names);
    }
}

/// `lacks` has why each closure that did not move could not.
Diagnostics leftoversAmong(std::span<const Value> objects, const Tick& tick, const luawe::Mover& mover,
    const std::unordered_map<u64, std::string>& lacks) {
    const luawe::Program& program = tick.vm.program;
    std::map<u32, std::string> messages;
    std::unordered_set<u64> running;
    for (const Value object : objects) {
        if (!object.is(luawe::Tag::Thread)) continue;
        for (const luawe::StoppedFrame& frame : luawe::framesOf(tick.memory, program, object)) {
            if (!isRetired(program, frame.pc)) continue;
            running.insert(frame.function.bits);
            messages[frame.pc] = "a task goes on in the old code from here, since " + mover.obstacleAt(frame.pc);
        }
    }
    Diagnostics leftovers;
    for (const auto& [pc, message] : messages) leftovers.push_back(program.problemAt(pc, message));
    messages.clear();
    for (const Value object : objects) {
        const auto lack = lacks.find(object.bits);
        if (lack == lacks.end() || running.contains(object.bits)) continue;
        messages[tick.memory.object<luawe::Closure>(object).entry] = fmt::format(
            "a function stays in the old code, since {}", lack->second);
    }
    for (const auto& [pc, message] : messages)
        leftovers.push_back(program.problemAtFunction(*program.functionAt(pc), message));
    return leftovers;
}

} // namespace

void Merge::mergeVariable(u64 keyOfLocal, Value was, Value is, Value& own) {
    const Value now = contentsOf(fresh.memory(), is);
    const bool hasChanged = changes.locals.contains(keyOfLocal) || changes.fields.contains({own.bits, Value().bits});
    if (!luawe::isKnown(own) || hasChanged || chance_.keepsVariable(keyOfLocal) ||
        !takesNew(contentsOf(base.memory(), was), now, contentsOf(tick.memory, own)))
        return;
    noteRewording(contentsOf(base.memory(), was), now);
    const Value value = importer.bring(now);
    (own.is(luawe::Tag::Cell) ? tick.memory.object<luawe::Cell>(own).value : own) = value;
}

void Merge::mergeFileLocals(luawe::Mover& mover) {
    const luawe::Program& program = tick.vm.program;
    tick.memory.fileLocals = {};
    for (u32 script = 0; script < program.scripts.size() && !program.scripts[script].isRetired; ++script) {
        for (const luawe::Variable& local : program.functions[program.scripts[script].lastFunction].locals) {
            const LocalId id{script, local.declaredAt};
            const std::optional<Value> was = findIn(base.fileLocals, id);
            const std::optional<Value> is = findIn(fresh.fileLocals, id);
            std::optional<Value> own = findIn(saved.fileLocals, id);
            if (local.isConstant || (!own && !is)) continue;
            if (!own && !was) own = takenFromField(local.name);
            if (!own) own = importer.bring(*is);
            if (was && is) mergeVariable(id.key(), *was, *is, *own);

            if (local.inCell && !own->is(luawe::Tag::Cell)) own = tick.memory.cell(*own);
            if (!local.inCell) own = contentsOf(tick.memory, *own);
            importer.fileLocals[id.key()] = *own;
            if (program.succession) mover.setFileLocal(id, *own);
        }
    }
}

void Merge::mergeClosure(Value closure) {
    const std::optional<Value> former = played.before(closure);
    const std::optional<Value> twin = former ? edits.after(*former) : std::nullopt;
    const std::vector<Side::Variable> old = twin ? base.variablesOf(*former) : std::vector<Side::Variable>();
    const std::vector<Side::Variable> now = twin ? fresh.variablesOf(*twin) : std::vector<Side::Variable>();
    const luawe::FunctionCode& function = *tick.vm.program.functionAt(
        tick.memory.object<luawe::Closure>(closure).entry);
    for (const luawe::Variable& upvalue : function.upvalues) {
        const std::optional<LocalId> id = luawe::successorOf(
            tick.vm.program, LocalId{function.script, upvalue.declaredAt});
        if (!id) continue;
        const std::optional<Value> was = findIn(old, *id) ? findIn(old, *id) : findIn(base.fileLocals, *id);
        const std::optional<Value> is = findIn(now, *id) ? findIn(now, *id) : findIn(fresh.fileLocals, *id);
        if (!was || !is) continue;
        Value own = tick.memory.object<luawe::Closure>(closure).upvalues()[upvalue.slot];
        mergeVariable(id->key(), *was, *is, own);
        tick.memory.object<luawe::Closure>(closure).upvalues()[upvalue.slot] = own;
    }
}

void Merge::mergeFrames(const Triple& thread) {
    const luawe::Program& program = tick.vm.program;
    const std::vector<BootRecord::Frame> oldFrames = base.framesOf(thread.base);
    const std::vector<Side::Variable> old = base.variablesOf(thread.base);
    const std::vector<Side::Variable> now = fresh.variablesOf(thread.fresh);
    std::vector<luawe::StoppedFrame> frames = luawe::framesOf(tick.memory, program, thread.saved);
    size_t depth = 0;
    for (luawe::StoppedFrame& frame : frames) {
        const luawe::FunctionCode* function = program.functionAt(frame.pc);
        if (!function) continue;
        for (const luawe::Variable* local : luawe::localsAt(program, frame.pc)) {
            const std::optional<LocalId> id = luawe::successorOf(program, LocalId{function->script, local->declaredAt});
            const std::optional<Value> was = id ? findIn(old, *id) : std::nullopt;
            const std::optional<Value> is = id ? findIn(now, *id) : std::nullopt;
            if (was && is) mergeVariable(id->key(), *was, *is, frame.registers[local->slot]);
        }
        // The frames inside this one are the boot's only while it is still in the same call.
        if (depth >= oldFrames.size() || oldFrames[depth++].stop.extent() != program.sites[frame.pc].node) break;
    }
    if (!frames.empty()) luawe::setFrames(tick.memory, program, thread.saved, frames);
}

Diagnostics Merge::moveCode(luawe::Mover& mover, luawe::Reshaper& reshaper) {
    const luawe::Program& program = tick.vm.program;
    const luawe::GameReader now = mergedGame(mover);
    if (!program.succession) {
        reshaper.reviseFields(tick.vm, now);
        return {};
    }
    mover.evaluateFileLocals();
    for (const Value object : saved.objects) {
        if (object.is(luawe::Tag::Thread)) mover.detach(object);
    }

    std::unordered_map<u64, std::string> lacks = keepCallbacksWithoutArguments();
    for (const Value object : saved.objects) {
        if (!object.is(luawe::Tag::Closure) || !isRetired(program, tick.memory.object<luawe::Closure>(object).entry))
            continue;
        const std::optional<Value> former = played.before(object);
        const std::optional<Value> twin = former ? edits.after(*former) : std::nullopt;
        const auto upvalueOfTwin = [&](u8 slot) -> std::optional<Value> {
            if (!twin) return std::nullopt;
            const Value value = importer.bring(fresh.memory().object<luawe::Closure>(*twin).upvalues()[slot]);
            importer.finish();
            return value;
        };
        if (std::optional<std::string> lack = mover.moveClosure(object, upvalueOfTwin))
            lacks[object.bits] = lack->empty() ? "the new code does not have it"
                                               : fmt::format("it never captured '{}', which the new one needs", *lack);
    }
    // A new local may read a new field, and a new field a local that only a frame can give.
    reshaper.reviseFields(tick.vm, now);
    for (const Value object : saved.objects) {
        if (object.is(luawe::Tag::Thread)) mover.moveFrames(object);
    }
    defineNewFunctions(mover);

    reshaper.reviseFields(tick.vm, now);
    const std::vector<Value> reachable = reachableIn(tick.game, tick.play, luawe::Purpose::Copy);
    Diagnostics leftovers = leftoversAmong(reachable, tick, mover, lacks);
    if (!leftovers.empty()) keepMethodsOfOldCode(reachable);
    return leftovers;
}

/// Old code may still call a method that was deleted, or by the name that it had.
void Merge::keepMethodsOfOldCode(std::span<const Value> reachable) {
    const luawe::Program& program = tick.vm.program;
    std::unordered_set<u64> names;
    for (const Value object : reachable) {
        if (object.is(luawe::Tag::Closure))
            addNamesInOldCode(program, tick.memory.object<luawe::Closure>(object).entry, names);
    }
    const std::vector<Value>& newConstants = tick.game.program.constants;
    for (size_t known = 0; std::exchange(known, names.size()) < names.size();) {
        for (const auto& [table, name, closure] : removedMethods_) {
            const u32 entry = tick.memory.object<luawe::Closure>(closure).entry;
            // New code must not find an override that its author took away.
            const bool isWithdrawn = isRetired(program, entry) && std::ranges::count(newConstants, name) > 0;
            if (!names.contains(name.bits) || isWithdrawn || !tick.memory.get(table, name).isNil()) continue;
            const bool wasFrozen = tick.memory.setFrozen(table, false);
            tick.memory.set(table, name, closure);
            tick.memory.setFrozen(table, wasFrozen);
            addNamesInOldCode(program, entry, names);
        }
    }
}

/// A new function that a file defines below its first wait is not the boot's. But the code around it is sure to call
/// it.
void Merge::defineNewFunctions(luawe::Mover& mover) {
    const luawe::Program& program = tick.vm.program;
    std::map<u32, u32> passed;
    for (const Value object : saved.objects) {
        if (!object.is(luawe::Tag::Thread)) continue;
        for (const luawe::StoppedFrame& frame : luawe::framesOf(tick.memory, program, object)) {
            const luawe::FunctionCode* function = program.functionAt(frame.pc);
            if (function && function == &program.functions[program.scripts[function->script].lastFunction])
                passed[function->script] = frame.pc;
        }
    }
    std::set<const luawe::FunctionCode*> booted;
    for (const Value object : fresh.objects) booted.insert(fresh.functionOf(object));
    for (const auto& [old, script] : program.succession->replaced) {
        const auto frame = passed.find(script);
        mover.defineNewFunctions(script, frame == passed.end() ? ~0U : frame->second,
            [&](const luawe::FunctionCode& function) { return booted.contains(&function); });
    }
}

} // namespace clew::update
