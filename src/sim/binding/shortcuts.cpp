// The commonest uses of a handle, for the interpreter and compiled code: a thing's numbers and data, and any function.
// access.cpp has their whole meaning.

#include "sim/tick.h"

namespace clew {

Value Tick::peek(Value handle, Value key, u8& hint) {
    const Member* member = api.findMember(api.classOf(handle), key, hint);
    if (!member) return {};
    if (member->shortcut == Member::Shortcut::None) return member->function;
    Value value;
    // A loop over many things mostly takes them in the order of their slots.
    play.things.pool.prefetch<1>(idOf(handle).index + 8);
    if (const Thing* found = play.things.pool.find(idOf(handle)))
        std::memcpy(&value.bits, reinterpret_cast<const char*>(found) + member->offset, sizeof value.bits);
    return value;
}

bool Tick::poke(Value handle, Value key, Value value, u8& hint) {
    const Member* member = api.findMember(api.classOf(handle), key, hint);
    if (!member || member->shortcut != Member::Shortcut::Number) return false;
    const double number = value.asNumber();
    Thing* found = play.things.pool.find(idOf(handle));
    if (!found || !(number >= member->field->min && number <= member->field->max)) return false;
    *static_cast<double*>(member->field->in(found)) = number;
    if (member->traits & Notifies) space.moved({idOf(handle)});
    return true;
}

void Tick::showRecords(luawe::Records& records) {
    Pool<Thing>& pool = play.things.pool;
    records = {reinterpret_cast<char*>(pool.items()), pool.generations(), pool.slots(), space.isWatching(),
        api.isThingClass.data(), &space.hasStirred};
}

std::optional<luawe::RecordField> Tick::recordField(Value key) {
    const Member* member = nullptr;
    // A kind may have a member of its own by that name.
    for (const Kind& kind : api.kinds) {
        member = api.findMember(api.classes[kind.classIndex], key);
        if (!member || member->shortcut == Member::Shortcut::None) return std::nullopt;
    }
    return luawe::RecordField{sizeof(Thing), member->offset, member->shortcut == Member::Shortcut::Number,
        (member->traits & Notifies) != 0, member->field->min, member->field->max};
}

} // namespace clew
