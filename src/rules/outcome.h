#pragma once

#include "core/describe/type.h"

namespace clew::rules {

/// Whether something that a player tried was done. If not, nothing has changed.
struct Outcome {
    bool ok = true;
    std::optional<std::string> reason;

    static Outcome denied(std::string_view why) { return {false, std::string(why)}; }
    static const Type& describe();
};

} // namespace clew::rules
