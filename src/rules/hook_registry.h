#pragma once // Public.

#include "core/caller.h"

namespace clew::rules {

struct HookHandler {
    std::string on;
    Hook run;
    std::string source;
    double order = 0;
    u32 handle = 0;
    static const Type& describe();
};

/// The places where a game's rules let a value be changed, and what changes it at each.
class HookRegistry {
public:
    static HookRegistry make() { return {}; }

    u32 add(const HookHandler& handler);
    bool remove(u32 handle);
    u32 removeSource(const std::string& source);
    /// A handler that is added meanwhile waits for the next time, and one that is removed does not run.
    Ref apply(Caller& caller, const std::string& hook, Ref value, Rest more);

    static const Type& describe();

private:
    std::vector<HookHandler> handlers_; ///< By order, and then by age.
    u32 lastHandle_ = 0;
};

} // namespace clew::rules
