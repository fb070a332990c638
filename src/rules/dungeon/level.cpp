#include "rules/dungeon/level.h"

#include "core/strings.h"
#include "rules/dungeon/generators.h"
#include "rules/dungeon/targeting.h"
#include "rules/grid/grid_members.h"

namespace clew::rules {

Level Level::make(Caller& caller, i64 width, i64 height, const Options& options) {
    Level level;
    level.grid_ = Grid::sized(options.shape, width, height);
    caller.spend(level.grid_.size() / 8);
    level.cells_ = Shared(std::string(level.grid_.size(), static_cast<char>(level.codeOf(caller, options.fill))));
    return level;
}

Level Level::fromRows(Caller& caller, const std::vector<std::string>& rows, const Options& options) {
    const size_t width = rows.empty() ? 0 : countCharacters(rows[0]);
    Level level = make(caller, static_cast<i64>(width), std::ssize(rows), options);
    const std::vector<Terrain> known = Terrain::all(caller);
    caller.spend(u64{level.grid_.size()} * known.size());
    for (i32 y = 0; y < level.grid_.height; ++y) {
        const std::string_view row = rows[y];
        if (countCharacters(row) != width)
            raise("row {} has {} characters, but the first has {}", y + 1, countCharacters(row), width);
        size_t at = 0;
        for (i32 x = 0; x < level.grid_.width && at < row.size(); ++x) {
            const size_t first = at;
            decodeUtf8(row, at);
            const std::string_view glyph = row.substr(first, at - first);
            const Terrain* terrain = findBy(known, &Terrain::glyph, glyph);
            if (!terrain && glyph == " ") continue;
            if (!terrain) level.marks.push_back({x, y, std::string(glyph)});
            level.setCode({x, y}, level.codeOf(caller, terrain ? terrain->id : "floor"));
        }
    }
    return level;
}

u8 Level::codeOf(Caller& caller, const std::string& id) {
    if (const Terrain* found = findBy(palette_, &Terrain::id, id)) return static_cast<u8>(found - palette_.data());
    if (palette_.size() == lockedBit - 1) raise("a level can have {} kinds of terrain", palette_.size());
    palette_.push_back(Terrain::named(caller, id));
    return static_cast<u8>(palette_.size() - 1);
}

void Level::setCode(Cell cell, u8 code) {
    const u8 before = codeAt(cell);
    if (before == code) return;
    if (before & lockedBit) std::erase_if(locks_, [&](const Mark& each) { return Cell{each.x, each.y} == cell; });
    cells_.edit()[grid_.indexOf(cell)] = static_cast<char>(code);
    for (const bool doors : {false, true}) {
        if (jumpGrids_[doors]) jumpGrids_[doors].edit().setOpen(cell, costOf(code, doors) > 0);
    }
}

const Terrain* Level::terrainOf(u8 code) const {
    const size_t position = code & ~lockedBit;
    return position < palette_.size() ? &palette_[position] : nullptr;
}

double Level::costOf(u8 code, bool doors) const {
    const Terrain& terrain = palette_[code & ~lockedBit];
    return !(code & lockedBit) && (terrain.passable || (doors && !terrain.opensTo.empty())) ? terrain.cost : 0;
}

Level::ByCode<double> Level::costs(bool doors) const {
    ByCode<double> table{};
    for (size_t code = 0; code < palette_.size(); ++code) table[code] = costOf(static_cast<u8>(code), doors);
    return table;
}

Level::ByCode<bool> Level::opaque() const {
    ByCode<bool> table{};
    for (size_t code = 0; code < palette_.size(); ++code)
        table[code] = table[code | lockedBit] = !palette_[code].transparent;
    return table;
}

const JumpGrid& Level::jumpGrid(bool doors) const {
    if (!jumpGrids_[doors]) {
        const ByCode<double> cost = costs(doors);
        JumpGrid made(grid_);
        for (i32 y = 0; y < grid_.height; ++y) {
            for (i32 x = 0; x < grid_.width; ++x) made.setOpen({x, y}, cost[codeAt({x, y})] > 0);
        }
        jumpGrids_[doors] = Shared(std::move(made));
    }
    return *jumpGrids_[doors];
}

std::optional<std::string> Level::get(Cell cell) const {
    return grid_.holds(cell) ? std::optional(at(cell).id) : std::nullopt;
}

std::optional<Terrain> Level::terrain(Cell cell) const {
    return grid_.holds(cell) ? std::optional(at(cell)) : std::nullopt;
}

void Level::set(Caller& caller, Cell cell, const std::string& id) {
    static_cast<void>(grid_.checked(cell));
    setCode(cell, codeOf(caller, id));
}

void Level::fill(Caller& caller, Cell corner, i32 width, i32 height, const std::string& id) {
    const u8 code = codeOf(caller, id);
    for (i32 y = std::max(corner.y, 0); y < std::min<i64>(i64{corner.y} + height, grid_.height); ++y) {
        caller.spend(1 + std::clamp(width, 0, grid_.width));
        for (i32 x = std::max(corner.x, 0); x < std::min<i64>(i64{corner.x} + width, grid_.width); ++x)
            setCode({x, y}, code);
    }
}

Cells Level::find(Caller& caller, const std::string& id) const {
    const Terrain* wanted = findBy(palette_, &Terrain::id, id);
    if (!wanted) {
        Terrain::named(caller, id);
        return {};
    }
    caller.spend(grid_.size() / 2);
    Cells found;
    for (u32 i = 0; i < grid_.size(); ++i) {
        if (terrainOf(codes()[i]) == wanted) found.push_back(grid_.cellOf(i));
    }
    return found;
}

std::optional<Cell> Level::randomFloor(Caller& caller, const std::optional<Room>& room, Random& random) const {
    const Room area = room.value_or(Room{.w = grid_.width, .h = grid_.height});
    caller.spend(static_cast<u64>(area.w) * area.h / 2);
    Cells floors;
    for (i32 y = area.y; y < area.y + area.h; ++y) {
        for (i32 x = area.x; x < area.x + area.w; ++x) {
            if (isPassable({x, y}) && !isDoor({x, y})) floors.push_back({x, y});
        }
    }
    return floors.empty() ? std::nullopt : std::optional(floors[random.below(floors.size())]);
}

std::vector<std::string> Level::rows(Caller& caller) const {
    caller.spend(2 * u64{grid_.size()});
    std::vector<std::string> lines(grid_.height);
    for (u32 i = 0; i < grid_.size(); ++i) {
        const std::string& glyph = terrainOf(codes()[i])->glyph;
        lines[grid_.cellOf(i).y] += glyph.empty() ? "?" : glyph;
    }
    return lines;
}

void Level::check() const {
    const std::string_view cells = cells_ ? std::string_view(*cells_) : "";
    if (cells.size() != grid_.size() || palette_.size() >= lockedBit ||
        !std::ranges::all_of(cells, [&](char code) { return terrainOf(static_cast<u8>(code)) != nullptr; }))
        raise("a Level's cells do not fit it");
}

const Type& Room::describe() {
    static const Type type = plainRecord<Room>("Room", "A rectangle of floor.",
        {
            field("x", &Room::x, "Its first column.").range(0, Grid::sideLimit),
            field("y", &Room::y, "Its first row.").range(0, Grid::sideLimit),
            field("w", &Room::w, "Its width.").range(0, Grid::sideLimit),
            field("h", &Room::h, "Its height.").range(0, Grid::sideLimit),
            field("center", &Room::centre, "Its middle cell."),
        });
    return type;
}

const Type& Mark::describe() {
    static const Type type = plainRecord<Mark>("Mark", "A cell with a word.",
        {
            field("x", &Mark::x, "Its column."),
            field("y", &Mark::y, "Its row."),
            field("name", &Mark::name, "The character that stood there, or the key of a lock."),
        });
    return type;
}

const Type& Level::Options::describe() {
    static const Type type = plainRecord<Options>("LevelOptions", "A shape alone will do.",
        {
            field("shape", &Options::shape, "Of its cells; square unless given."),
            field("fill", &Options::fill, "The terrain that it starts as; wall unless given."),
        });
    return type;
}

const Type& Level::describe() {
    using T = Level;
    static const Type type = GridMembers<T>::addedTo(ruleObject<T>("Level",
        "A grid of terrain. What is outside is neither passable nor transparent.",
        {
            field("rooms", &T::rooms, "Those that the generator made, in order.").with(ReadOnly),
            field("marks", &T::marks, "The characters in its rows that were no terrain's.").with(ReadOnly),
            field("locks", &T::locks_, "Its locked doors, each with its key.").with(ReadOnly),
            internal("grid", &T::grid_),
            internal("palette", &T::palette_),
            internal("cells", &T::cells_),
        },
        {
            function<&T::make>("new", "width, height, options", "All of one terrain."),
            function<&T::fromRows>("fromRows", "rows, options",
                "From glyphs. A space is the fill, and any other character is floor with a mark."),
            function<&T::get>("get", "cell", "The id of its terrain, or nil outside."),
            function<&T::terrain>("terrain", "cell", "The whole of its terrain, or nil outside."),
            function<&T::set>("set", "cell, terrain", "Changes one cell."),
            function<&T::fill>(
                "fill", "corner, width, height, terrain", "Changes as much of a rectangle as is inside."),
            function<&T::isPassable>("isPassable", "cell", "A shut door is not."),
            function<&T::isTransparent>("isTransparent", "cell", "Whether it can be seen through."),
            function<&T::find>("find", "terrain", "Every cell that has it, row by row."),
            function<&T::randomFloor>("randomFloor", "room, random", "A passable cell that is no door, or nil."),
            function<&T::rows>("rows", "", "Its glyphs."),
            function<&connectLevel>("connect", "terrain", "Digs floor, or that, until every passable cell is joined."),
            function<&T::isDoor>("isDoor", "cell", "Open or shut."),
            function<&T::open>("open", "cell", "False unless it was a shut door that is not locked."),
            function<&T::close>("close", "cell", "False unless it was an open door."),
            function<&T::lock>("lock", "cell, key", "Shuts a door and locks it. Paths go round it."),
            function<&T::unlock>("unlock", "cell, key", "With that key, or with none by force. False if it fails."),
            function<&T::keyOf>("keyOf", "cell", "The key of a locked door, or nil."),
            function<&sees>("sees", "from, to, radius", "Whether a line is clear. It is the same both ways."),
            function<&lineBetween>("line", "from, to", "The cells after `from`, up to `to`, through anything."),
            function<&shotBetween>("shot", "from, to, targets",
                "The same line, until it meets a cell that is neither passable nor transparent, or hits a target."),
            function<&burstAround>("burst", "center, radius", "The cells in sight of it, but for walls, row by row."),
            function<&coneFrom>("cone", "from, towards, radius, degrees",
                "Those of a burst within an angle, which is 90 unless given. It leaves out `from`."),
        }));
    return type;
}

} // namespace clew::rules
