#pragma once

#include "core/describe/caller.h"

#include <functional>

namespace clew::rules {

struct HookHandler {
    std::string on;
    Hook run;
    std::string source;
    double order = 0;
    u32 handle = 0;
    bool original = false; ///< The registry was made with it.
    static const Type& describe();
};

/// The places where a game's rules let a value be changed, and what changes it at each.
class HookRegistry {
public:
    static HookRegistry make(Caller& caller, const std::optional<std::vector<HookHandler>>& handlers);

    u32 add(const HookHandler& handler);
    bool remove(u32 handle);
    u32 removeSource(const std::string& source);
    /// A handler that is added meanwhile waits for the next time, and one that is removed does not run.
    Ref apply(Caller& caller, const std::string& hook, Ref value, Rest more);
    /// Handlers are matched by hook and source. It takes their lost functions, and the originals that it never had.
    void inherit(const HookRegistry& fresh);

    static const Type& describe();

private:
    u32 removeIf(const std::function<bool(const HookHandler&)>& isGoing);

    std::vector<HookHandler> handlers_; ///< By order, and then by age.
    std::vector<std::string> removed_;  ///< The hooks and sources of originals.
    u32 lastHandle_ = 0;
};

} // namespace clew::rules
