#pragma once

#include "kits/adventure/adventuring.h"

namespace clew::solver {

/// One room with those hotspots, each at a place of its own. `win` is an ending.
inline testing::Files room(
    std::string_view locals, std::string_view hotspots, std::string_view scene = "", std::string_view setup = "") {
    return adventure::adventureOf(fmt::format(R"(local win = a.ending({{ name = "win" }}) {}
        local hotspots = {{ {} }}
        for i, each in hotspots do each.area = each.area or {{ i * 30, 20, 25, 25 }} end
        a.scene({{ name = "room", hotspots = hotspots, {} }})
        a.setup({{ scene = "room", player = ada, {} }}))",
        locals, hotspots, scene, setup));
}

inline testing::Outcome solve(const testing::Files& files, std::string_view flags = "") {
    return testing::TempFolder(files).shell(fmt::format("clew solve {}", flags));
}

} // namespace clew::solver
