#include "rules/dungeon/level.h"

#include "core/diagnostic.h"
#include "core/strings.h"
#include "rules/rule.h"

namespace clew::rules {

std::vector<Terrain> Terrain::all(Caller& caller) {
    static const std::vector<Terrain> builtIn = {
        {.id = "wall", .glyph = "#", .passable = false, .transparent = false},
        {.id = "floor", .glyph = "."},
        {.id = "door", .glyph = "+", .passable = false, .transparent = false, .opensTo = "open_door"},
        {.id = "open_door", .glyph = "'", .closesTo = "door"},
    };
    std::vector<Terrain> found = allDefinitions<Terrain>(caller);
    caller.spend(40 * (found.size() + builtIn.size()));
    for (const Terrain& each : builtIn) {
        if (!findBy(found, &Terrain::id, each.id)) found.push_back(each);
    }
    return found;
}

Terrain Terrain::named(Caller& caller, const std::string& id) {
    const std::vector<Terrain> known = all(caller);
    if (const Terrain* found = findBy(known, &Terrain::id, id)) return *found;
    std::vector<std::string_view> ids;
    ids.reserve(known.size());
    for (const Terrain& each : known) ids.emplace_back(each.id);
    raise("there is no terrain '{:.64}'{}", id, suggestion(id, ids));
}

void Terrain::checkIn(Caller& caller) const {
    if (countCharacters(glyph) > 1) raise("a glyph is one character, not '{:.64}'", glyph);
    for (const std::string& other : {opensTo, closesTo}) {
        if (!other.empty()) named(caller, other);
    }
}

const Type& Terrain::describe() {
    static const Type type = plainRecord<Terrain>("terrain",
        "What a cell of a Level is. Four are built in, unless defined anew: wall #, floor ., door + and open_door '.",
        {
            field("id", &Terrain::id, "Its name in scripts and saves.").with(Required),
            field("glyph", &Terrain::glyph, "Its character in a level's rows."),
            field("passable", &Terrain::passable, "It can be walked on."),
            field("transparent", &Terrain::transparent, "It can be seen through."),
            field("cost", &Terrain::cost, "Of stepping onto it, to a path.").range(1, 1000),
            field("opensTo", &Terrain::opensTo, "With one it is a shut door, which becomes that terrain."),
            field("closesTo", &Terrain::closesTo, "With one it is an open door."),
            field("frame", &Terrain::frame, "For scripts that draw it."),
        });
    return type;
}

} // namespace clew::rules
