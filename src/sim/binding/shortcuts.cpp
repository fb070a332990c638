// The commonest uses of a handle, for the interpreter: a thing's numbers and data, and any function. access.cpp has
// their whole meaning.

#include "sim/tick.h"

namespace clew {
namespace {

const Member* hintedMember(const Api& api, Value handle, Value key, u8 hint) {
    const std::vector<Member>& members = api.classOf(handle).members;
    return hint < members.size() && members[hint].key == key ? &members[hint] : nullptr;
}

} // namespace

Value Tick::peek(Value handle, Value key, u8 hint) {
    const Member* member = hintedMember(api, handle, key, hint);
    if (!member) return {};
    if (member->shortcut == Member::Shortcut::None) return member->function;
    Value value;
    // A loop over many things mostly takes them in the order of their slots.
    play.things.pool.prefetch<1>(idOf(handle).index + 8);
    if (const Thing* found = play.things.pool.find(idOf(handle)))
        std::memcpy(&value.bits, reinterpret_cast<const char*>(found) + member->offset, sizeof value.bits);
    return value;
}

bool Tick::poke(Value handle, Value key, Value value, u8 hint) {
    const Member* member = hintedMember(api, handle, key, hint);
    if (!member || member->shortcut != Member::Shortcut::Number) return false;
    const double number = value.asNumber();
    Thing* found = play.things.pool.find(idOf(handle));
    if (!found || !(number >= member->field->min && number <= member->field->max)) return false;
    *static_cast<double*>(member->field->in(found)) = number;
    if (member->traits & Notifies) space.moved({idOf(handle)});
    return true;
}

} // namespace clew
