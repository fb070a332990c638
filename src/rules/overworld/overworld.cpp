#include "rules/overworld/overworld.h"

#include "rules/rule.h"

namespace clew::rules {

void Overworld::add(Caller& caller, const Location& location) {
    if (location.id.empty()) raise("a location needs its 'id'");
    if (findBy(added_, &Location::id, location.id) || findDefinition<Location>(caller, location.id))
        raise("there is a location '{:.64}' already", location.id);
    added_.push_back(location);
}

std::vector<Location> Overworld::locations(Caller& caller) const {
    std::vector<Location> all = allDefinitions<Location>(caller);
    all.insert(all.end(), added_.begin(), added_.end());
    return all;
}

std::optional<Location> Overworld::at(Caller& caller, Cell cell, const std::optional<std::string>& map) const {
    for (const Location& each : locations(caller)) {
        if (Cell{each.x, each.y} == cell && (!map || each.map.empty() || each.map == map)) return each;
    }
    return std::nullopt;
}

std::optional<Location> Overworld::travel(Caller& caller, Maps& maps, Cell from) {
    std::optional<Location> way = at(caller, from, maps.currentId.value_or(""));
    if (!way || way->leadsTo.empty() || (!way->needs.empty() && !caller.flagNamed(way->needs))) return std::nullopt;
    maps.enter(caller, way->leadsTo, way->spawn);
    if (!isVisited(way->id)) visited_.push_back(way->id);
    return way;
}

bool Overworld::isVisited(const std::string& id) const { return contains(visited_, id); }

const Type& Location::describe() {
    static const Type type = plainRecord<Location>("location", "A place on one map that may lead to another.",
        {
            field("id", &Location::id, "Its name in scripts and saves.").with(Required),
            field("name", &Location::name, "For the player."),
            field("map", &Location::map, "The map that it is on. With none it is on them all."),
            field("x", &Location::x, "Its column."),
            field("y", &Location::y, "Its row."),
            field("leadsTo", &Location::leadsTo, "The map that it leads to."),
            field("spawn", &Location::spawn, "The name of the place where one arrives."),
            field("needs", &Location::needs, "The one of state.flags without which it is shut."),
        });
    return type;
}

const Type& Overworld::describe() {
    using T = Overworld;
    static const Type type = ruleObject<T>("Overworld", "The ways between a World's maps.",
        {
            computed<&T::locations>("locations", "The game's, and then those that were added."),
            internal("added", &T::added_),
            internal("visited", &T::visited_),
        },
        {
            function<&T::make>("new", "", "It has every location that the game defines."),
            function<&T::add>("add", "location", "One that was found in play, such as generated stairs."),
            function<&T::at>("at", "cell, map", "The location there, or nil."),
            function<&T::travel>("travel", "world, cell",
                "Enters the map that this cell of the current one leads to. Gives the location, or else nil."),
            function<&T::isVisited>("isVisited", "id", "Whether anyone has travelled by that location."),
        });
    return type;
}

} // namespace clew::rules
