#include "sim/binding/objects.h"

#include "core/describe/footprint.h"

namespace clew {

void shadeRefs(luawe::Memory& memory, const Type& type, const void* object) {
    forEachRef(type, object, [](void* context, Ref ref) { static_cast<luawe::Memory*>(context)->shade(ref); }, &memory);
}

Value Objects::add(luawe::Memory& memory, u32 kind, Any value) {
    memory.heap.charge(sizeof(Object) + ownedBytes(Any::describe(), &value));
    if (free_.empty()) {
        if (slots_.size() >> idIndexBits)
            throw luawe::Exhausted(fmt::format(
                "scripts are holding more than {} of the engine's objects, which is the limit", slots_.size()));
        free_.push_back(static_cast<u32>(slots_.size()));
        slots_.emplace_back();
    }
    const u32 index = free_.back();
    free_.pop_back();
    slots_[index] = {std::move(value)};
    return Value::handle({kind, 0, index});
}

u64 Objects::bytes() const {
    u64 total = 0;
    for (const Object& object : slots_)
        total += object.value ? sizeof(Object) + ownedBytes(Any::describe(), &object.value) : 0;
    return total;
}

void Objects::mark(luawe::Memory& memory, Value handle) {
    Object* object = find(handle);
    if (!object || std::exchange(object->marked, true)) return;
    memory.shade(object->owner);
    shadeRefs(memory, Any::describe(), &object->value);
}

void Objects::shadeMarked(luawe::Memory& memory) const {
    for (const Object& object : slots_) {
        if (object.marked) shadeRefs(memory, Any::describe(), &object.value);
    }
}

void Objects::sweep() {
    while (!slots_.empty() && !slots_.back().marked) slots_.pop_back();
    free_.clear();
    for (auto index = static_cast<u32>(slots_.size()); index-- > 0;) {
        if (std::exchange(slots_[index].marked, false)) continue;
        slots_[index] = {};
        free_.push_back(index);
    }
}

} // namespace clew
