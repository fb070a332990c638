#include "editor/models/variables.h"

#include "core/strings.h"

#include <unordered_set>

namespace clew::editor {
namespace {

using ValueTag = luawe::Tag;

ScriptVariable variableAt(Tick& tick, const luawe::Variable& variable, u32 script, Value& slot, bool isAssignable) {
    Value* storage = variable.inCell && slot.is(ValueTag::Cell) ? &tick.memory.object<luawe::Cell>(slot).value : &slot;
    return {variable.name, script, *storage, variable.inCell || isAssignable ? storage : nullptr};
}

ScriptVariable constantOf(Tick& tick, const luawe::Variable& variable, u32 script) {
    using Sort = luawe::Constant::Kind;
    const luawe::Constant& constant = variable.constant;
    const Value value = constant.kind == Sort::Number    ? Value::number(constant.number)
                        : constant.kind == Sort::String  ? tick.memory.findString(constant.text)
                        : constant.kind == Sort::Builtin ? tick.vm.program.builtin(constant.text)
                        : constant.kind == Sort::Nil     ? Value()
                                                         : Value::boolean(constant.kind == Sort::True);
    return {variable.name, script, value};
}

/// Calls `visit(variable, found)` for each upvalue.
template <class Visit> void forEachUpvalue(Tick& tick, Value function, Visit visit) {
    auto& closure = tick.memory.object<luawe::Closure>(function);
    const luawe::FunctionCode& code = *tick.vm.program.functionAt(closure.entry);
    for (const luawe::Variable& each : code.upvalues)
        visit(each, variableAt(tick, each, code.script, closure.upvalues()[each.slot], false));
}

/// Calls `visit(code, pc, registers)` for each frame of a script's function, from the innermost.
template <class Visit> void forEachFrame(Tick& tick, Value value, Visit visit) {
    const auto& thread = tick.memory.object<luawe::Thread>(value);
    const std::span slots(tick.memory.heap.at<Value>(thread.block), thread.slots);
    const auto* frames = reinterpret_cast<const luawe::SavedFrame*>(slots.data() + slots.size());
    for (u32 i = thread.frames; i-- > 1;) {
        // The slots begin one past the stub's first register, and a function lies just under its own.
        if (const luawe::FunctionCode* code = tick.vm.program.functionAt(frames[i].pc - 1))
            visit(*code, frames[i].pc - 1, slots.subspan(frames[i].base - 2));
    }
}

template <class Visit>
void forEachLocal(Tick& tick, const luawe::FunctionCode& code, u32 pc, std::span<Value> frame, Visit visit) {
    for (const luawe::Variable& each : code.locals) {
        if (pc - code.entry < each.from || pc - code.entry >= each.to) continue;
        if (each.isConstant)
            visit(each, constantOf(tick, each, code.script));
        else if (each.slot + 1U < frame.size())
            visit(each, variableAt(tick, each, code.script, frame[each.slot + 1], true));
    }
}

/// Calls `visit` once for each closure and thread that the game can reach.
void forEachReachable(Tick& tick, const std::function<void(Value)>& visit) {
    luawe::Memory& memory = tick.memory;
    std::vector<Value> pending = memory.globals;
    pending.insert(pending.end(), memory.modules.begin(), memory.modules.end());
    const auto addRefs = [&](const Type& type, const void* object) {
        forEachRef(
            type, object, [](void* list, Ref ref) { static_cast<std::vector<Value>*>(list)->emplace_back(ref); },
            &pending);
    };
    const auto addAll = [&](const Value* first, size_t count) { pending.insert(pending.end(), first, first + count); };
    addRefs(Play::describe(), &tick.play);
    for (std::unordered_set<u64> seen; !pending.empty();) {
        const Value value = pending.back();
        pending.pop_back();
        if ((!value.isObject() && !value.isHandle()) || value.is(ValueTag::String) || !seen.insert(value.bits).second)
            continue;
        if (const Objects::Object* object = tick.play.objects.find(value)) addRefs(Any::describe(), &object->value);
        if (value.is(ValueTag::Cell) || value.is(ValueTag::Proxy))
            pending.push_back(memory.object<luawe::Cell>(value).value);
        if (value.is(ValueTag::Bound))
            addAll(memory.object<luawe::Bound>(value).values(), memory.object<luawe::Bound>(value).count);
        if (value.is(ValueTag::Table)) {
            memory.forEach(value, [&](Value key, Value item) { pending.insert(pending.end(), {key, item}); });
            if (const u32 metatable = memory.object<luawe::Table>(value).metatable)
                pending.emplace_back(ValueTag::Table, metatable);
        }
        if (value.is(ValueTag::Closure))
            addAll(memory.object<luawe::Closure>(value).upvalues(), memory.object<luawe::Closure>(value).count);
        if (value.is(ValueTag::Thread))
            addAll(memory.heap.at<Value>(memory.object<luawe::Thread>(value).block),
                memory.object<luawe::Thread>(value).slots);
        if (value.is(ValueTag::Closure) || value.is(ValueTag::Thread)) visit(value);
    }
}

} // namespace

std::vector<StoppedFrame> framesOf(Tick& tick, Value thread) {
    const luawe::Program& program = tick.vm.program;
    std::vector<StoppedFrame> frames;
    if (!thread.is(ValueTag::Thread)) return frames;
    forEachFrame(tick, thread, [&](const luawe::FunctionCode& code, u32 pc, std::span<Value> frame) {
        StoppedFrame& found = frames.emplace_back(
            StoppedFrame{code.name, program.scripts[code.script].source.problem(program.sites[pc].at, "")});
        const auto add = [&](const luawe::Variable&, const ScriptVariable& variable) {
            found.variables.push_back(variable);
        };
        forEachLocal(tick, code, pc, frame, add);
        if (frame[0].is(ValueTag::Closure)) forEachUpvalue(tick, frame[0], add);
    });
    return frames;
}

std::vector<ScriptVariable> fileVariables(Tick& tick) {
    const luawe::Program& program = tick.vm.program;
    std::vector<ScriptVariable> found;
    std::vector<ScriptVariable> inRegisters;
    const auto into = [](std::vector<ScriptVariable>& list) {
        return [&list](const luawe::Variable& variable, const ScriptVariable& each) {
            if (variable.ofFile) list.push_back(each);
        };
    };
    forEachReachable(tick, [&](Value value) {
        if (value.is(ValueTag::Closure)) return forEachUpvalue(tick, value, into(found));
        forEachFrame(tick, value, [&](const luawe::FunctionCode& code, u32 pc, std::span<Value> frame) {
            forEachLocal(tick, code, pc, frame, into(inRegisters));
        });
    });
    // A function's copy comes before the register that it was taken from, since setting that would not reach it.
    found.insert(found.end(), inRegisters.begin(), inRegisters.end());
    for (const luawe::FunctionCode& code : program.functions) {
        for (const luawe::Variable& each : code.locals) {
            if (each.ofFile && each.isConstant) found.push_back(constantOf(tick, each, code.script));
        }
    }
    Value* global = tick.memory.globals.data();
    for (u32 script = 0; script < program.scripts.size(); ++script) {
        for (const std::string& name : program.scripts[script].globals) {
            if (name != "_G") found.push_back({name, script, *global, global});
            ++global;
        }
    }

    std::erase_if(
        found, [&](const ScriptVariable& each) { return program.scripts[each.script].source.name.starts_with('@'); });
    const std::optional<u32> main = program.findScript(tick.game.content.manifest.main.name);
    const auto order = [&](const ScriptVariable& each) {
        return std::tuple(each.script != main, each.script, each.name);
    };
    std::ranges::stable_sort(found, {}, order);
    found.erase(std::ranges::unique(found, {}, order).begin(), found.end());
    return found;
}

std::string summaryOf(Tick& tick, Value value, int depth) {
    constexpr size_t longest = 300;
    if (value.is(ValueTag::String)) return fmt::format("\"{:.{}}\"", tick.memory.text(value), longest);
    if (value.is(ValueTag::Closure)) {
        const luawe::FunctionCode& code = *tick.vm.program.functionAt(tick.memory.object<luawe::Closure>(value).entry);
        const luawe::Program::Script& script = tick.vm.program.scripts[code.script];
        return fmt::format(
            "function, in {}:{}", script.source.name, script.lineOf(tick.vm.program.sites[code.entry].at));
    }
    std::string text;
    if (!value.is(ValueTag::Table)) {
        tick.vm.appendText(text, value);
        return text;
    }
    size_t count = 0;
    tick.memory.forEach(value, [&](Value key, Value item) {
        if (++count; depth == 0 || text.size() > longest) return;
        const bool isName = key.is(ValueTag::String) && isPlainName(tick.memory.text(key));
        text += count > 1 ? ", " : "";
        if (key != Value::number(static_cast<double>(count)))
            text += isName ? fmt::format("{} = ", tick.memory.text(key))
                           : fmt::format("[{}] = ", summaryOf(tick, key, 0));
        text += summaryOf(tick, item, depth - 1);
    });
    if (count == 0) return "{}";
    return depth == 0 ? fmt::format("{{ {} item{} }}", count, count == 1 ? "" : "s")
                      : fmt::format("{{ {}{} }}", text, text.size() > longest ? ", …" : "");
}

} // namespace clew::editor
