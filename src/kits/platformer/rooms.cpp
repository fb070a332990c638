#include "kits/platformer/rooms.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew::platformer {

std::vector<std::vector<std::string_view>> Room::letters() const {
    std::vector<std::vector<std::string_view>> rows;
    for (const std::string_view line : splitWords(cells, "\n")) {
        std::vector<std::string_view>& row = rows.emplace_back();
        for (size_t at = 0; at < line.size();) {
            const size_t from = at;
            decodeUtf8(line, at);
            row.push_back(line.substr(from, at - from));
        }
    }
    return rows;
}

void Rooms::check(const Content& content, Diagnostics& problems) const {
    std::vector<std::string_view> known = {".", " "};
    for (const Door& door : doors) known.emplace_back(door.letter);
    for (const Marker& marker : markers) known.emplace_back(marker.letter);
    for (const MapSpec& map : content.mapSpecs) {
        for (const MapSpec::Tile& tile : map.tiles) known.emplace_back(tile.letter);
    }
    for (const Room& room : list) {
        room.place.attempt(problems, [&] {
            const auto rows = room.letters(), model = list[0].letters();
            if (rows.empty()) raise("the room '{}' has no cells", room.id);
            if (model.empty()) return;
            if (rows.size() != model.size())
                raise("the room '{}' has {} rows, but '{}' has {}", room.id, rows.size(), list[0].id, model.size());
            for (size_t y = 0; y < rows.size(); ++y) {
                if (rows[y].size() != model[0].size())
                    raise("row {} of the room '{}' has {} cells, but the first of '{}' has {}", y, room.id,
                        rows[y].size(), list[0].id, model[0].size());
                for (const std::string_view letter : rows[y]) {
                    if (std::ranges::find(known, letter) == known.end())
                        raise("row {} of the room '{}' has '{}', which is the letter of no [tile], [door] or [marker]",
                            y, room.id, letter);
                }
            }
        });
    }
}

const Type& describe(Side /*tag*/) {
    static const Type type = choice<Side>("RoomSide", "Of a room.", {"left", "right", "top", "bottom"});
    return type;
}

const Type& Door::describe() {
    static const Type type = record<Door>("door",
        "A letter whose tile depends on whether the room is joined to its neighbour. A room's doors are its exits.",
        {
            field("letter", &Door::letter, "In a room's cells.").with(Required),
            field("side", &Door::side, "Where the neighbour is.").with(Required),
            field("open", &Door::open, "The letter of its tile if they are joined."),
            field(
                "closed", &Door::closed, "And if they are not. A place with no room is filled with the first door's."),
        });
    return type;
}

const Type& Marker::describe() {
    static const Type type = record<Marker>("marker", "A letter that is a spawn point.",
        {
            field("letter", &Marker::letter, "In a room's cells.").with(Required),
            field("kind", &Marker::kind, "For scripts to read.").with(Required),
            field("chance", &Marker::chance, "How often it is among a level's spawns.").range(0, 1),
            field("tile", &Marker::tile, "The letter of the tile in its cell."),
        });
    return type;
}

const Type& Room::describe() {
    static const Type type = record<Room>("room", "A template for platformer.generate. All are of one size.",
        {
            field("id", &Room::id, "Its name.").with(Required),
            field("difficulty", &Room::difficulty, "It is left out of easier levels.").range(1, 10),
            field("mirrors", &Room::mirrors, "Whether it may also be used mirrored."),
            field("cells", &Room::cells, "In quotes, a line for each row, in the letters of tiles, doors and markers.")
                .with(Required),
            internal("place", &Room::place),
        });
    return type;
}

const Type& Rooms::describe() {
    static const Type type = record<Rooms>("Rooms", "",
        {field("door", &Rooms::doors, "The exits of rooms."), field("marker", &Rooms::markers, "Their spawn points."),
            field("room", &Rooms::list, "The templates.")});
    return type;
}

} // namespace clew::platformer
