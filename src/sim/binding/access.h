#pragma once

// Reading, writing and calling the members of handles, as scripts do.

#include "sim/binding/api.h"

namespace clew {

/// These refuse a member that the handle does not have, and a handle whose entity is gone.
const Member& memberOf(const Tick& tick, Value handle, Value key);
Value getMember(Tick& tick, Value handle, const Member& member);
void setMember(Tick& tick, Value handle, const Member& member, Value value);

/// Where a field is kept, or null if it is computed.
const void* storedMember(Tick& tick, Value handle, const Member& member);
/// Shows what a computed field's getter gives, and makes no script value of it.
void readComputed(Tick& tick, Value handle, const Member& member, const std::function<void(const void*)>& read);
/// Sets a member from the text of an MWL attribute.
void setMemberFromText(Tick& tick, Value handle, std::string_view key, std::string_view text);

/// The body of every native that the Api makes.
int callBinding(luawe::Call& call);

} // namespace clew
