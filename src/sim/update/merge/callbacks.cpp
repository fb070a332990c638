// A function may now take as a parameter what it used to capture. Wherever play stored it, as a menu row's `run` or an
// event's handler, its caller will not pass that. So those places keep a copy of the old function.

#include "luawe/update/mover.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

using Copies = std::unordered_map<u64, Value>;

/// The name of a new parameter that was an upvalue, or null.
const std::string* findCapturedParameter(const luawe::FunctionCode& was, const luawe::FunctionCode& is) {
    for (const luawe::Variable& local : is.locals) {
        const bool isNewParameter = !local.isConstant && local.slot >= was.parameters && local.slot < is.parameters;
        if (isNewParameter && std::ranges::count(was.upvalues, local.name, &luawe::Variable::name) > 0)
            return &local.name;
    }
    return nullptr;
}

void replaceIn(const Type& type, void* object, const Copies& copies) {
    forEachPart(type, object, [&](const Type& partType, void* part) {
        const auto copy = partType.form == Form::Ref ? copies.find(static_cast<Ref*>(part)->bits) : copies.end();
        if (copy != copies.end()) *static_cast<Ref*>(part) = copy->second;
        return true;
    });
}

} // namespace

std::unordered_map<u64, std::string> Merge::keepCallbacksWithoutArguments() {
    const luawe::Program& program = tick.vm.program;
    luawe::Memory& memory = tick.memory;
    Copies copies;
    std::unordered_map<u64, std::string> reasons;
    for (const Value object : saved.objects) {
        if (!object.is(luawe::Tag::Closure)) continue;
        const luawe::FunctionCode& was = *program.functionAt(memory.object<luawe::Closure>(object).entry);
        const luawe::FunctionCode* is = successorOf(program, was);
        const std::string* name = is ? findCapturedParameter(was, *is) : nullptr;
        if (!name) continue;
        const Value copy = copies[object.bits] = luawe::copyOfClosure(memory, program, object);
        reasons[copy.bits] = fmt::format("the new one must be given '{}'", *name);
    }
    if (copies.empty()) return reasons;

    for (const Value object : saved.objects) {
        if (played.before(object) || saved.isEntity(object)) continue;
        if (const Side::Described native = saved.contentsOf(object); native.type)
            replaceIn(*native.type, native.data, copies);
        if (!object.is(luawe::Tag::Table) || memory.object<luawe::Table>(object).frozen) continue;
        memory.forEach(object, [&](Value key, Value value) {
            if (const auto copy = copies.find(value.bits); copy != copies.end()) memory.set(object, key, copy->second);
        });
    }
    tick.play.tasks.pool.forEach([&](Id<Task> id, Task& task) {
        if (!played.before(tick.handleOf(id))) replaceIn(Task::describe(), &task, copies);
    });
    return reasons;
}

} // namespace clew::update
