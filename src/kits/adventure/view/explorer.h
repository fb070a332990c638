#pragma once

#include "kits/adventure/state.h"

namespace clew::adventure {

/// One part of what the game declares.
struct Finding {
    std::string name;
    std::string value;
    bool opens = false;
    std::optional<Step> action;

    static const Type& describe();
};

/// The parts of whatever `path` leads to, through the number of one part after another.
std::vector<Finding> explore(Tick& tick, const std::vector<u32>& path);

} // namespace clew::adventure
