#pragma once

#include "rules/grid/grid.h"
#include "rules/overworld/maps.h"

namespace clew::rules {

/// The [location] tag.
struct Location {
    std::string id;
    std::string name;
    std::string map;
    i32 x = 0;
    i32 y = 0;
    std::string leadsTo;
    std::optional<std::string> spawn;
    std::string needs;
    static const Type& describe();
};

/// The ways from one map to another, and which of them the player has taken.
class Overworld {
public:
    static Overworld make() { return {}; }

    void add(Caller& caller, const Location& location);
    [[nodiscard]] std::vector<Location> locations(Caller& caller) const;
    [[nodiscard]] std::optional<Location> at(Caller& caller, Cell cell, const std::optional<std::string>& map) const;
    /// Nothing if there is no way from there, or it is shut.
    std::optional<Location> travel(Caller& caller, Maps& maps, Cell from);
    [[nodiscard]] bool isVisited(const std::string& id) const;

    static const Type& describe();

private:
    std::vector<Location> added_;
    std::vector<std::string> visited_;
};

} // namespace clew::rules
