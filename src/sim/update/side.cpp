#include "sim/update/side.h"

#include "core/serialise/layout.h"
#include "luawe/update/mover.h"
#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "sim/saves/play_serialiser.h"
#include "sim/tick.h"

#include <set>

namespace clew::update {
namespace {

using luawe::FunctionCode;
using luawe::LocalId;

const FunctionCode* latestOf(const luawe::Program& program, const FunctionCode* function) {
    const FunctionCode* successor = function ? luawe::successorOf(program, *function) : nullptr;
    return successor ? successor : function;
}

/// The keys of the locals that each file declares once in a run.
std::set<u64> singleLocalsOf(const luawe::Program& program) {
    std::set<u64> keys;
    for (u32 script = 0; script < program.scripts.size() && !program.scripts[script].isRetired; ++script) {
        const FunctionCode& file = program.functions[program.scripts[script].lastFunction];
        const std::vector<luawe::Loop> loops = luawe::loopsOf(program, file);
        for (const luawe::Variable& local : file.locals) {
            const u32 pc = file.entry + (local.declaration.count > 0 ? local.declaration.begin : local.from);
            if (std::ranges::none_of(loops, [&](luawe::Loop loop) { return loop.holds(pc); }))
                keys.insert(LocalId{script, local.declaredAt}.key());
        }
    }
    return keys;
}

/// Adds the keys of the locals that a `for` loop gives anew in each round.
void addLocalsOfRounds(const luawe::Program& program, const FunctionCode& function, std::set<u64>& keys) {
    for (const luawe::Loop loop : luawe::loopsOf(program, function)) {
        if (program.code[loop.last].op == luawe::Op::Loop) continue;
        for (const luawe::Variable& local : function.locals) {
            if (loop.holds(function.entry + local.from)) keys.insert(LocalId{function.script, local.declaredAt}.key());
        }
    }
}

} // namespace

const FunctionCode* functionNamed(const luawe::Program& program, const BootRecord::Node& node) {
    const std::optional<u32> found = luawe::findFunction(program, node.script, node.extent());
    return found ? latestOf(program, &program.functions[*found]) : nullptr;
}

void Side::survey() {
    ByteWriter out;
    PlaySerialiser serialiser(out, *world.game, play(), luawe::Purpose::Store);
    serialiser.serialisePlay();
    serialiser.serialiseValue(play().origins);
    serialiser.serialise(BootRecord::describe(), &record);
    serialiser.finish();
    objects.assign(serialiser.objects().begin(), serialiser.objects().end());

    std::set<u64> single = singleLocalsOf(program());
    fileLocals.clear();
    for (const Value object : objects) {
        for (const auto& [id, stored] : variablesOf(object)) {
            if (!single.contains(id.key()) || fileLocals.try_emplace(id.key(), stored).first->second == stored)
                continue;
            single.erase(id.key());
            fileLocals.erase(id.key());
        }
    }
    findRemovedLocals();
}

void Side::findRemovedLocals() {
    removedLocals.clear();
    std::map<u64, std::string_view> names;
    for (u32 script = 0; script < program().scripts.size(); ++script) {
        for (const luawe::Variable& local : program().functions[program().scripts[script].lastFunction].locals) {
            const LocalId id{script, local.declaredAt};
            if (!local.isConstant && !luawe::successorOf(program(), id)) names[id.key()] = local.name;
        }
    }
    for (const Value object : names.empty() ? std::span<const Value>() : objects) {
        for (const auto& [id, stored] : ownVariablesOf(object)) {
            if (const auto name = names.find(id.key()); name != names.end())
                removedLocals.emplace(name->second, luawe::contentsOf(memory(), stored));
        }
    }
}

std::unordered_set<u64> Side::heldByState() const {
    const State& state = play().state;
    std::unordered_set<u64> defined;
    std::unordered_set<u64> held;
    if (!state.defined.isNil()) memory().forEach(state.defined, [&](Value, Value each) { defined.insert(each.bits); });
    for (std::vector<Value> pending{state.flags, state.vars}; !pending.empty();) {
        const Value value = pending.back();
        pending.pop_back();
        const Type* type = contentsOf(value).type;
        const bool isTable = value.is(luawe::Tag::Table) && !memory().object<luawe::Table>(value).frozen;
        const bool isData = isTable || (type && (type->isRule || type == &Color::describe()));
        if (!isData || defined.contains(value.bits) || !held.insert(value.bits).second || !isTable) continue;
        memory().forEach(value, [&](Value, Value item) { pending.push_back(item); });
    }
    return held;
}

bool Side::isEntity(Value value) const {
    const Type* type = value.isHandle() ? api().classOf(value).type : nullptr;
    return type == &Thing::describe() || type == &Task::describe() || type == &Scope::describe();
}

bool Side::hasIdentity(Value value) const {
    if (value.isHandle()) return isEntity(value) || play().objects.find(value);
    if (value.is(luawe::Tag::Table)) return !memory().heap.isPermanent(value.payload());
    return value.isObject() && !value.is(luawe::Tag::String) && !value.is(luawe::Tag::Vector);
}

std::string_view Side::bytesOf(Value value) const {
    return value.is(luawe::Tag::Buffer) ? memory().object<luawe::Buffer>(value).view() : std::string_view();
}

Value Side::handleOf(const Type& entity, RawId id) const {
    const Thing* thing = &entity == &Thing::describe() ? play().things.pool.find(id) : nullptr;
    const std::optional<u32> kind = thing ? api().kinds[thing->kind].classIndex
                                          : api().findClass(entity, Class::Sort::Entity);
    const Value handle = kind && id ? Value::handle({*kind, id.generation, id.index}) : Value();
    return contentsOf(handle).data ? handle : Value();
}

Side::Described Side::contentsOf(Value handle) const {
    Play& own = const_cast<Play&>(play());
    if (Objects::Object* object = own.objects.find(handle)) return {object->value.type(), object->value.data()};
    if (!isEntity(handle)) return {};
    const Type* type = api().classOf(handle).type;
    void* data = nullptr;
    if (type == &Thing::describe()) data = own.things.pool.find(idOf(handle));
    if (type == &Task::describe()) data = own.tasks.pool.find(idOf(handle));
    if (type == &Scope::describe()) data = own.tasks.scopes.find(idOf(handle));
    return {data ? type : nullptr, data};
}

std::vector<BootRecord::Frame> Side::framesOf(Value thread) const { return record.framesOf(program(), play(), thread); }

const FunctionCode* Side::functionOf(Value value) const {
    if (value.is(luawe::Tag::Thread)) {
        if (const std::vector<BootRecord::Frame> frames = framesOf(value); !frames.empty())
            return functionNamed(program(), frames[0].function);
        const auto& thread = memory().object<luawe::Thread>(value);
        if (thread.status == luawe::Thread::Status::Fresh) value = *memory().heap.at<Value>(thread.block);
    }
    if (!value.is(luawe::Tag::Closure)) return nullptr;
    return latestOf(program(), program().functionAt(memory().object<luawe::Closure>(value).entry));
}

std::vector<Side::Variable> Side::variablesOf(Value closureOrThread) const {
    // Two boots that wait in a loop's first round may be at different items, so what they hold there is not compared.
    std::set<u64> ofRounds;
    if (closureOrThread.is(luawe::Tag::Thread)) {
        for (const BootRecord::Frame& frame : framesOf(closureOrThread)) {
            if (const FunctionCode* function = functionNamed(program(), frame.function))
                addLocalsOfRounds(program(), *function, ofRounds);
        }
    }
    std::vector<Variable> variables;
    for (const auto& [id, stored] : ownVariablesOf(closureOrThread)) {
        const std::optional<LocalId> successor = luawe::successorOf(program(), id);
        if (successor && !ofRounds.contains(successor->key())) variables.push_back({*successor, stored});
    }
    return variables;
}

std::vector<Side::Variable> Side::ownVariablesOf(Value closureOrThread) const {
    std::vector<Variable> variables;
    const auto add = [&](LocalId id, Value stored) {
        if (luawe::isKnown(stored)) variables.push_back({id, stored});
    };
    if (closureOrThread.is(luawe::Tag::Closure)) {
        auto& closure = memory().object<luawe::Closure>(closureOrThread);
        const FunctionCode& function = *program().functionAt(closure.entry);
        for (const luawe::Variable& upvalue : function.upvalues)
            add({function.script, upvalue.declaredAt}, closure.upvalues()[upvalue.slot]);
    } else if (closureOrThread.is(luawe::Tag::Thread)) {
        for (const BootRecord::Frame& frame : framesOf(closureOrThread)) {
            for (const BootRecord::Local& local : frame.locals)
                add({frame.function.script, local.declaredAt}, local.value);
        }
    }
    return variables;
}

void forEachPart(const Type& type, void* object, const std::function<bool(const Type&, void*)>& visit) {
    if (type.form < Form::String || !visit(type, object)) return;
    if (type.form == Form::Any) {
        if (Any& any = *static_cast<Any*>(object)) forEachPart(*any.type(), any.data(), visit);
    } else if (type.form == Form::Record) {
        for (const Layout::Slot& slot : Layout::of(type).slots) forEachPart(*slot.type, slot.field->in(object), visit);
    } else if (type.form == Form::List && type.element().form >= Form::String) {
        for (size_t i = 0; i < type.list.size(object); ++i)
            forEachPart(type.element(), type.elementOf(object, i), visit);
    }
}

} // namespace clew::update
