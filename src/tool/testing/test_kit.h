#pragma once

#include "sim/kit.h"

namespace clew {

/// Gives a game the module "@clew/test". It does nothing until its state names a script.
const Kit& testKit();

/// The kit's state, and the module. The runner sets the first two before the first tick.
struct Testing {
    std::string script;
    std::optional<u32> chosen; ///< With none, the script only lists its cases.
    std::vector<std::string> cases;
    u32 site = 0; ///< Of the chosen case; see Vm::site.
    static const Type& describe();
};

/// In a tick's Requests::messages: the runner is to let an action go at that tick. The World cannot be left to
/// remember it, since it may be restored meanwhile.
struct Release {
    std::string action;
    i64 tick = 0;
    static const Type& describe();
};

} // namespace clew
