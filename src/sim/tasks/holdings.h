#pragma once

#include "sim/tasks/task.h"

#include <unordered_map>

namespace clew {

/// What each scope owns. It is worked out when a tick first asks, so closing many scopes costs no more than all that
/// they own. Some of what it lists may be gone.
class Holdings {
public:
    struct Owned {
        std::vector<Id<Scope>> scopes;
        std::vector<Id<Task>> tasks;
        std::vector<Id<Thing>> things;
        std::vector<std::string> originals; ///< Their names.
    };

    /// The scope and all that are inside it, each after its parent.
    std::vector<Id<Scope>> familyOf(Tick& tick, Id<Scope> id);
    /// It is good after familyOf. The root scope's lists only its scopes.
    Owned take(Id<Scope> id);
    /// Where something new must be added, or null if nothing has asked yet. New things are found without that.
    Owned* listsOf(Id<Scope> id) { return isBuilt_ ? &owned_[keyOf(id)] : nullptr; }

private:
    static u64 keyOf(Id<Scope> id) { return u64{id.index} << 32 | id.generation; }
    void catchUp(Tick& tick);

    std::unordered_map<u64, Owned> owned_;
    size_t thingsSeen_ = 0;
    bool isBuilt_ = false;
};

} // namespace clew
