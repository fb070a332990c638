#pragma once

#include "luawe/code/program.h"

#include <set>

namespace clew::luawe {

/// Which calls wait, as far as the names of what they call can tell.
class Waits {
public:
    /// Goes by the retired scripts too, or else only by the others.
    Waits(const Program& program, bool withRetired);

    /// Whether an instruction calls something of the name of a function that waits.
    [[nodiscard]] bool waits(u32 pc) const;
    /// The same, or else it calls what no function is named after, such as an argument.
    [[nodiscard]] bool mayWait(u32 pc) const;

private:
    [[nodiscard]] std::string_view calleeAt(u32 pc) const;

    const Program& program_;
    // Copies, since the Program gains functions while this lasts.
    std::set<std::string, std::less<>> waiting_;
    std::set<std::string, std::less<>> known_;
    std::set<std::string, std::less<>> prompt_; ///< The whole names of the natives that do not wait.
};

} // namespace clew::luawe
