#pragma once

#include "core/describe/caller.h"

namespace clew::rules {

/// Tables, sorted by their `priority` and then their `speed`, highest first. Ties keep their order.
std::vector<Ref> battleOrder(Caller& caller, const std::vector<Ref>& actions);

} // namespace clew::rules
