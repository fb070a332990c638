#include "rules/dungeon/generators.h"

#include "rules/grid/search.h"
#include "rules/rule.h"

namespace clew::rules {
namespace {

/// Refuses a terrain that would break the promise.
u8 walkableCode(Caller& caller, Level& level, const std::string& id) {
    const u8 code = level.codeOf(caller, id);
    if (level.costs(true)[code] == 0) raise("'{}' cannot be walked on, so it cannot join a level", id);
    return code;
}

Room randomRoom(const DungeonOptions& options, Random& random) {
    const auto side = [&](i32 room) {
        return static_cast<i32>(random.integer(std::min(options.minRoom, room), std::min(options.maxRoom, room)));
    };
    Room room;
    room.w = side(options.width - 2);
    room.h = side(options.height - 2);
    room.x = static_cast<i32>(random.integer(1, options.width - 1 - room.w));
    room.y = static_cast<i32>(random.integer(1, options.height - 1 - room.h));
    room.centre = {room.x + room.w / 2, room.y + room.h / 2};
    return room;
}

bool areClose(const Room& a, const Room& b, i32 margin) {
    return a.x < b.x + b.w + margin && b.x < a.x + a.w + margin && a.y < b.y + b.h + margin && b.y < a.y + a.h + margin;
}

/// The cells before and after one in its row or column are its neighbours among hexes too.
void digCorridor(Caller& caller, Level& level, Cell from, Cell to, const std::string& floor, Random& random) {
    const Cell corner = random.below(2) == 0 ? Cell{to.x, from.y} : Cell{from.x, to.y};
    for (const Cell end : {from, to}) {
        level.fill(caller, {std::min(end.x, corner.x), std::min(end.y, corner.y)}, std::abs(end.x - corner.x) + 1,
            std::abs(end.y - corner.y) + 1, floor);
    }
}

/// In the gaps, one cell wide, where corridors come through a room's walls.
void hangDoors(Caller& caller, Level& level, const DungeonOptions& options, Random& random) {
    const u8 wall = level.codeOf(caller, options.wall);
    const u8 floor = level.codeOf(caller, options.floor);
    const u8 door = walkableCode(caller, level, options.door);
    const auto hang = [&](Cell cell, i32 dx, i32 dy) {
        if (level.grid().isBorder(cell)) return;
        const auto is = [&](i32 x, i32 y, u8 code) { return level.codeAt({cell.x + x, cell.y + y}) == code; };
        if (is(0, 0, floor) && is(dx, dy, wall) && is(-dx, -dy, wall) && is(dy, dx, floor) && is(-dy, -dx, floor) &&
            random.number() < options.doors)
            level.setCode(cell, door);
    };
    for (const Room& room : level.rooms) {
        for (i32 x = room.x; x < room.x + room.w; ++x) {
            hang({x, room.y - 1}, 1, 0);
            hang({x, room.y + room.h}, 1, 0);
        }
        for (i32 y = room.y; y < room.y + room.h; ++y) {
            hang({room.x - 1, y}, 0, 1);
            hang({room.x + room.w, y}, 0, 1);
        }
    }
}

} // namespace

Level generateDungeon(Caller& caller, const DungeonOptions& options, Random& random) {
    Level level = Level::make(caller, options.width, options.height, {options.shape, options.wall});
    walkableCode(caller, level, options.floor);
    std::vector<Room>& rooms = level.rooms;
    for (u32 tried = 0; tried < options.rooms * options.tries && rooms.size() < options.rooms; ++tried) {
        caller.spend(8 + rooms.size());
        const Room room = randomRoom(options, random);
        if (std::ranges::any_of(rooms, [&](const Room& other) { return areClose(room, other, options.margin); }))
            continue;
        level.fill(caller, {room.x, room.y}, room.w, room.h, options.floor);
        if (!rooms.empty()) digCorridor(caller, level, rooms.back().centre, room.centre, options.floor, random);
        rooms.push_back(room);
    }
    for (u32 link = 0; link < options.extraLinks && rooms.size() > 2; ++link) {
        const size_t first = random.below(rooms.size());
        const size_t second = (first + 1 + random.below(rooms.size() - 1)) % rooms.size();
        digCorridor(caller, level, rooms[first].centre, rooms[second].centre, options.floor, random);
    }
    if (options.doors > 0) hangDoors(caller, level, options, random);
    return level;
}

Level generateCave(Caller& caller, const CaveOptions& options, Random& random) {
    Level level = Level::make(caller, options.width, options.height, {options.shape, options.wall});
    const Grid& grid = level.grid();
    const u8 floor = walkableCode(caller, level, options.floor);
    caller.spend(u64{grid.size()} * (1 + options.rounds * 4));
    std::vector<u8> rock(grid.size());
    for (u32 i = 0; i < grid.size(); ++i) rock[i] = grid.isBorder(grid.cellOf(i)) || random.number() < options.walls;

    // In each round a cell becomes whatever most of it and its neighbours are.
    for (u32 round = 0; round < options.rounds; ++round) {
        const std::vector<u8> before = rock;
        for (u32 i = 0; i < grid.size(); ++i) {
            if (grid.isBorder(grid.cellOf(i))) continue;
            const Grid::Neighbours around = grid.neighbours(grid.cellOf(i), true);
            size_t count = before[i];
            for (const Cell each : around) count += before[grid.indexOf(each)];
            rock[i] = count * 2 > around.count;
        }
    }
    if (!contains(rock, 0)) rock[grid.indexOf({grid.width / 2, grid.height / 2})] = 0;
    for (u32 i = 0; i < grid.size(); ++i) {
        if (!rock[i]) level.setCode(grid.cellOf(i), floor);
    }
    connectLevel(caller, level, options.floor);
    return level;
}

u32 connectLevel(Caller& caller, Level& level, const std::optional<std::string>& terrain) {
    const Grid& grid = level.grid();
    const u8 floor = walkableCode(caller, level, terrain.value_or("floor"));
    const Level::ByCode<double> costs = level.costs(true);
    const auto isOpen = [&](Cell cell) { return costs[level.codeAt(cell) & ~Level::lockedBit] > 0; };
    caller.spend(grid.size());
    Cells open;
    for (u32 i = 0; i < grid.size(); ++i) {
        if (isOpen(grid.cellOf(i))) open.push_back(grid.cellOf(i));
    }
    if (open.empty()) return 0;

    Search search(caller, grid);
    search.offer(open[0], open[0], 0);
    while (const std::optional<Cell> at = search.next()) {
        for (const Cell next : grid.neighbours(*at, false)) {
            // Open cells go first among equals, so that one tunnel serves the whole of a pocket.
            const double digging = isOpen(next) ? 0 : grid.isBorder(next) ? grid.size() : 1;
            search.offer(next, *at, search.cost(*at) + digging, isOpen(next) ? 0 : 0.5);
        }
    }
    std::vector<u8> joined(grid.size());
    u32 dug = 0;
    for (Cell cell : open) {
        for (; !std::exchange(joined[grid.indexOf(cell)], 1); cell = search.from(cell)) {
            if (isOpen(cell)) continue;
            level.setCode(cell, floor);
            ++dug;
        }
    }
    return dug;
}

void DungeonOptions::check() const {
    if (minRoom > maxRoom) raise("'minRoom' cannot be more than 'maxRoom'");
}

const Type& DungeonOptions::describe() {
    using T = DungeonOptions;
    static const Type type = plainRecord<T>("DungeonOptions",
        "Each room is joined to the one before by a bent corridor.",
        {
            field("width", &T::width, "64 unless given.").range(3, Grid::sideLimit),
            field("height", &T::height, "40 unless given.").range(3, Grid::sideLimit),
            field("shape", &T::shape, "Of its cells."),
            field("rooms", &T::rooms, "The most that it has; 14 unless given.").range(1, 10'000),
            field("minRoom", &T::minRoom, "The shortest side of one; 4 unless given.").range(1, Grid::sideLimit),
            field("maxRoom", &T::maxRoom, "The longest; 10 unless given.").range(1, Grid::sideLimit),
            field("tries", &T::tries, "At placing each; 6 unless given.").range(1, 1000),
            field("margin", &T::margin, "The wall between two; 2 unless given.").range(0, Grid::sideLimit),
            field("extraLinks", &T::extraLinks, "Corridors that make loops; 3 unless given.").range(0, 10'000),
            field("doors", &T::doors, "The share of doorways that get a door; none unless given.").range(0, 1),
            field("wall", &T::wall, "The terrain for walls."),
            field("floor", &T::floor, "The terrain for floors."),
            field("door", &T::door, "The terrain for doors."),
        });
    return type;
}

const Type& CaveOptions::describe() {
    using T = CaveOptions;
    static const Type type = plainRecord<T>("CaveOptions", "Noise is smoothed, and then its pockets are joined.",
        {
            field("width", &T::width, "64 unless given.").range(3, Grid::sideLimit),
            field("height", &T::height, "40 unless given.").range(3, Grid::sideLimit),
            field("shape", &T::shape, "Of its cells."),
            field("walls", &T::walls, "The share of the noise that is rock; 0.45 unless given.").range(0, 1),
            field("rounds", &T::rounds, "Of smoothing; 4 unless given.").range(0, 100),
            field("wall", &T::wall, "The terrain for walls."),
            field("floor", &T::floor, "The terrain for floors."),
        });
    return type;
}

} // namespace clew::rules
