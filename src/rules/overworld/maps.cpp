#include "rules/overworld/maps.h"

#include "core/diagnostic.h"
#include "rules/rule.h"

namespace clew::rules {

size_t Maps::positionOf(std::string_view id) const {
    if (const Entry* found = findBy(maps_, &Entry::id, id)) return found - maps_.data();
    std::vector<std::string_view> ids;
    ids.reserve(maps_.size());
    for (const Entry& each : maps_) ids.emplace_back(each.id);
    raise("there is no map '{:.64}'{}", id, suggestion(id, ids));
}

void Maps::define(const std::string& id, Hook build, const Options& options) {
    Entry* found = findBy(maps_, &Entry::id, id);
    Entry& entry = found ? *found : maps_.emplace_back(Entry{id});
    entry.build = build;
    entry.persistent = options.persistent;
}

Ref Maps::enter(Caller& caller, const std::string& id, const std::optional<std::string>& arrival) {
    // Maps are never removed, so the position outlasts the builder.
    const size_t at = positionOf(id);
    if (maps_[at].value.isNil() || !maps_[at].persistent) {
        if (maps_[at].build.isNil()) raise("the map '{}' has lost its builder in an update: define it again", id);
        const Ref built = caller.callHook(maps_[at].build, std::array{refTo(caller, id)});
        if (built.isNil()) raise("the builder of the map '{}' returned nothing", id);
        maps_[at].value = built;
    }
    if (currentId && currentId != id) {
        if (Entry& left = maps_[positionOf(*currentId)]; !left.persistent) left.value = {};
    }
    currentId = id;
    spawn = arrival;
    return maps_[at].value;
}

void Maps::unload(const std::string& id) {
    if (currentId == id) raise("'{}' is the current map, so it cannot be unloaded", id);
    maps_[positionOf(id)].value = {};
}

const Type& Maps::Options::describe() {
    static const Type type = plainRecord<Options>("MapOptions", "How long a map lasts.",
        {field("persistent", &Options::persistent, "It is built once and kept; with false, built at every visit.")});
    return type;
}

const Type& Maps::Entry::describe() {
    static const Type type = plainRecord<Entry>("MapEntry", "",
        {internal("id", &Entry::id), internal("build", &Entry::build), internal("persistent", &Entry::persistent),
            internal("value", &Entry::value)});
    return type;
}

const Type& Maps::describe() {
    static const Type type = ruleObject<Maps>("World", "A game's maps. A map is whatever its builder returns.",
        {
            computed<&Maps::current>("current", "The map that was last entered."),
            field("currentId", &Maps::currentId, "Its id.").with(ReadOnly),
            field("spawn", &Maps::spawn, "The name of the place where it was entered.").with(ReadOnly),
            internal("maps", &Maps::maps_),
        },
        {
            function<&Maps::make>("new", "", "With no maps."),
            function<&Maps::define>("define", "id, build, options",
                "`build` gets the id when the map is needed, and cannot wait. Defining it again keeps what was built."),
            function<&Maps::enter>("enter", "id, spawn", "Makes it the current map, built if need be, and gives it."),
            function<&Maps::get>("get", "id", "The map, or nil while it is not built."),
            function<&Maps::isLoaded>("isLoaded", "id", "Whether it is built."),
            function<&Maps::unload>("unload", "id", "Forgets a map other than the current one."),
        });
    return type;
}

} // namespace clew::rules
