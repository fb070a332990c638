#include "debug/looking/variables.h"

#include "debug/looking/line.h"
#include "luawe/vm/frames.h"

#include <unordered_set>

namespace clew::debug {
namespace {

using luawe::FunctionCode;
using luawe::Program;
using ValueTag = luawe::Tag;

std::span<const FunctionCode> functionsOf(const Program& program, u32 script) {
    const Program::Script& owner = program.scripts[script];
    return std::span(program.functions).first(owner.lastFunction + 1).subspan(owner.firstFunction);
}

bool isInScope(const luawe::Variable& local, const FunctionCode& function, u32 pc) {
    return pc - function.entry >= local.from && pc - function.entry < local.to;
}

/// Functions have their own copies of such a local, so setting its register would not reach them.
bool isCopied(const Program& program, u32 script, const luawe::Variable& local) {
    return std::ranges::any_of(functionsOf(program, script), [&](const FunctionCode& each) {
        return std::ranges::count(each.upvalues, local.declaredAt, &luawe::Variable::declaredAt) > 0;
    });
}

Variable inSlot(Tick& tick, const luawe::Variable& declared, u32 script, Value& slot, bool isRegister) {
    if (declared.inCell && slot.is(ValueTag::Cell)) {
        Value& held = tick.memory.object<luawe::Cell>(slot).value;
        return {declared.name, script, &declared, held, slot, &held};
    }
    const bool canSet = isRegister && !isCopied(tick.vm.program, script, declared);
    return {declared.name, script, &declared, slot, {}, canSet ? &slot : nullptr};
}

Variable constantOf(Tick& tick, const luawe::Variable& declared, u32 script) {
    using Sort = luawe::Constant::Kind;
    const luawe::Constant& constant = declared.constant;
    const Value value = constant.kind == Sort::Number    ? Value::number(constant.number)
                        : constant.kind == Sort::String  ? tick.name(constant.text)
                        : constant.kind == Sort::Builtin ? tick.vm.program.builtin(constant.text)
                        : constant.kind == Sort::Nil     ? Value()
                                                         : Value::boolean(constant.kind == Sort::True);
    return {declared.name, script, &declared, value};
}

/// With the hidden ones, and without the constants, whose strings would have to be made.
std::vector<Variable> registersOf(Tick& tick, const Frame& frame) {
    const FunctionCode& function = *tick.vm.program.functionAt(frame.pc);
    std::vector<Variable> found;
    for (const luawe::Variable& each : function.locals) {
        if (!each.isConstant && isInScope(each, function, frame.pc) && each.slot < frame.count)
            found.push_back(inSlot(tick, each, function.script, frame.registers[each.slot], true));
    }
    return found;
}

std::vector<Variable> upvaluesIn(Tick& tick, Value function) {
    auto& closure = tick.memory.object<luawe::Closure>(function);
    const FunctionCode& code = *tick.vm.program.functionAt(closure.entry);
    std::vector<Variable> found;
    for (const luawe::Variable& each : code.upvalues)
        found.push_back(inSlot(tick, each, code.script, closure.upvalues()[each.slot], false));
    return found;
}

Frames waitingFrames(Tick& tick, Value thread, Id<Task> task) {
    Frames frames;
    if (!thread.is(ValueTag::Thread)) return frames;
    for (const luawe::LiveFrame& each : luawe::liveFramesOf(tick.memory, tick.vm.program, thread))
        frames.push_back({{task, each.depth}, each.pc, each.registers, each.count});
    return frames;
}

/// Calls `visit` once for each closure and thread that the game can reach.
void forEachReachable(Tick& tick, const Frames& running, const std::function<void(Value)>& visit) {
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
    for (const Frame& frame : running) addAll(frame.registers - 1, frame.count + 1);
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

/// The outermost locals of a file that any frame or function has, some of them many times.
std::vector<Variable> fileLocalsAlive(Tick& tick, const Frames& running, u32 script) {
    std::vector<Variable> found;
    const auto add = [&](const std::vector<Variable>& some) {
        std::ranges::copy_if(
            some, std::back_inserter(found), [](const Variable& each) { return each.declared->ofFile; });
    };
    const auto addFrames = [&](const Frames& frames) {
        for (const Frame& frame : frames) {
            if (tick.vm.program.functionAt(frame.pc) == &functionsOf(tick.vm.program, script).back())
                add(registersOf(tick, frame));
        }
    };
    addFrames(running);
    forEachReachable(tick, running, [&](Value value) {
        if (value.is(ValueTag::Thread)) return addFrames(waitingFrames(tick, value, {}));
        if (tick.vm.program.functionAt(tick.memory.object<luawe::Closure>(value).entry)->script == script)
            add(upvaluesIn(tick, value));
    });
    return found;
}

/// The innermost local of that name that code at `pc` can see.
const luawe::Variable* localSeenFrom(const Program& program, u32 pc, std::string_view name) {
    const FunctionCode& function = *program.functionAt(pc);
    const luawe::Variable* found = nullptr;
    for (const luawe::Variable& each : function.locals) {
        // The last instruction is the return that follows the function's block, and stands for the end of that.
        const bool lastsToHere = pc + 1 == function.end && each.to == pc - function.entry;
        if (each.name == name && (isInScope(each, function, pc) || lastsToHere)) found = &each;
    }
    const FunctionCode& file = functionsOf(program, function.script).back();
    if (found || &function == &file) return found;
    // A function's code comes before that of the one that makes it.
    for (u32 maker = function.end; maker < file.end; ++maker) {
        if (program.code[maker].op == luawe::Op::Closure && &program.functions[program.code[maker].d] == &function)
            return localSeenFrom(program, maker, name);
    }
    return nullptr;
}

std::optional<Meaning> meaningInFile(const Program& program, u32 script, std::string_view name) {
    const Program::Script& file = program.scripts[script];
    if (const luawe::Variable* local = localSeenFrom(program, program.functions[file.lastFunction].end - 1, name))
        return Meaning{script, local};
    const auto global = std::ranges::find(file.globals, name);
    if (global == file.globals.end()) return std::nullopt;
    return Meaning{script, nullptr, file.slots[global - file.globals.begin()]};
}

} // namespace

Frames runningFrames(Tick& tick) {
    Frames frames;
    Value thread;
    Id<Task> task;
    for (const luawe::LiveFrame& each : tick.vm.liveFrames()) {
        if (std::exchange(thread, each.task) != each.task) task = taskRunning(tick, thread);
        frames.push_back({{task, each.depth}, each.pc, each.registers, each.count});
    }
    return frames;
}

Frames framesOf(Tick& tick, const Frames& running, Id<Task> task) {
    const auto first = std::ranges::find(running, task, [](const Frame& each) { return each.id.task; });
    if (first != running.end()) return {first, running.end()};
    const Task* waiting = tick.play.tasks.pool.find(task);
    return waiting ? waitingFrames(tick, waiting->thread, task) : Frames();
}

std::optional<Frame> findFrame(Tick& tick, const Frames& running, FrameId id) {
    const Frames frames = framesOf(tick, running, id.task);
    const auto found = std::ranges::find(frames, id, &Frame::id);
    return found == frames.end() ? std::nullopt : std::optional(*found);
}

std::vector<Variable> localsOf(Tick& tick, const Frame& frame) {
    const FunctionCode& function = *tick.vm.program.functionAt(frame.pc);
    std::vector<Variable> found = registersOf(tick, frame);
    for (const luawe::Variable& each : function.locals) {
        if (each.isConstant && isInScope(each, function, frame.pc))
            found.push_back(constantOf(tick, each, function.script));
    }
    std::ranges::stable_sort(found, {}, [](const Variable& each) { return each.declared->declaredAt; });
    std::vector<Variable> seen;
    for (auto each = found.begin(); each != found.end(); ++each) {
        if (std::ranges::count(each + 1, found.end(), each->name, &Variable::name) == 0) seen.push_back(*each);
    }
    return seen;
}

std::vector<Variable> upvaluesOf(Tick& tick, const Frame& frame) { return upvaluesIn(tick, frame.registers[-1]); }

std::vector<Variable> variablesOfFile(Tick& tick, const Frames& running, u32 script) {
    const Program& program = tick.vm.program;
    const FunctionCode& body = functionsOf(program, script).back();
    std::vector<Variable> found = fileLocalsAlive(tick, running, script);
    for (const luawe::Variable& each : body.locals) {
        if (each.isConstant) found.push_back(constantOf(tick, each, script));
    }
    std::erase_if(found, [&](const Variable& each) {
        const luawe::Variable* seen = localSeenFrom(program, body.end - 1, each.name);
        return !seen || seen->declaredAt != each.declared->declaredAt;
    });
    const Program::Script& file = program.scripts[script];
    for (size_t i = 0; i < file.globals.size(); ++i) {
        Value& global = tick.memory.globals[file.slots[i]];
        if (file.globals[i] != "_G") found.push_back({file.globals[i], script, nullptr, global, {}, &global});
    }
    std::ranges::stable_sort(found, {}, &Variable::name);
    found.erase(std::ranges::unique(found, {}, &Variable::name).begin(), found.end());
    return found;
}

std::optional<Meaning> meaningOf(const Program& program, u32 mainScript, u32 pc, std::string_view name) {
    if (const FunctionCode* function = program.functionAt(pc)) {
        if (const luawe::Variable* local = localSeenFrom(program, pc, name)) return Meaning{function->script, local};
        mainScript = function->script;
    }
    if (const std::optional<Meaning> own = meaningInFile(program, mainScript, name)) return own;
    if (!program.builtin(name).isNil()) return std::nullopt;
    for (u32 script = 0; script < program.scripts.size(); ++script) {
        const Program::Script& other = program.scripts[script];
        const bool counts = other.source.name == Line::file ||
                            (isAuthors(other) && !other.isRetired && !isStory(other));
        if (const std::optional<Meaning> found = counts ? meaningInFile(program, script, name) : std::nullopt)
            return found;
    }
    return std::nullopt;
}

std::optional<Variable> findLocal(Tick& tick, const Frames& running, const Frame* frame, u32 script, u32 declaredAt) {
    const auto among = [&](const std::vector<Variable>& some) -> std::optional<Variable> {
        const auto found = std::ranges::find_if(some,
            [&](const Variable& each) { return each.script == script && each.declared->declaredAt == declaredAt; });
        return found == some.end() ? std::nullopt : std::optional(*found);
    };
    const auto inFrame = [&](const Frame& each) {
        const std::optional<Variable> local = among(registersOf(tick, each));
        return local ? local : among(upvaluesOf(tick, each));
    };
    if (const std::optional<Variable> own = frame ? inFrame(*frame) : std::nullopt) return own;
    for (const FunctionCode& function : functionsOf(tick.vm.program, script)) {
        const auto local = std::ranges::find(function.locals, declaredAt, &luawe::Variable::declaredAt);
        if (local == function.locals.end()) continue;
        if (local->isConstant) return constantOf(tick, *local, script);
        if (local->ofFile) return among(fileLocalsAlive(tick, running, script));
    }
    // An enclosing function that has not returned is most likely the nearest one below.
    for (const Frame& each : frame ? framesOf(tick, running, frame->id.task) : Frames()) {
        const bool isBelow = each.id.task != frame->id.task || each.id.depth < frame->id.depth;
        if (const std::optional<Variable> outer = isBelow ? inFrame(each) : std::nullopt) return outer;
    }
    return std::nullopt;
}

bool isAuthors(const Program::Script& script) {
    const std::string& name = script.source.name;
    return !name.empty() && !name.starts_with('@') && name != Line::file;
}

bool isStory(const Program::Script& script) { return script.source.name.ends_with(".yarn"); }

} // namespace clew::debug
