// A hashed grid for each size of thing, with cells four times as wide from one to the next. A thing is in
// the one cell that holds its centre, in the first grid whose cells are as large as it is. Things that move
// afterwards go on a list, which is searched whole until it is long enough to be worth a new grid.

#include "sim/things/space.h"

#include "core/hash.h"
#include "sim/world.h"

#include <algorithm>

namespace clew {
namespace {

constexpr int levelCount = 12;

i32 cellOf(double position, double cell) {
    return static_cast<i32>(std::floor(maths::clamp(position / cell, -1e9, 1e9)));
}

} // namespace

struct Space::Grid {
    struct Item {
        Rect bounds;
        Id<Thing> id;
        i32 column = 0;
        i32 row = 0;
        int level = 0;
    };

    std::array<double, levelCount> cells{};
    std::array<std::vector<Item>, levelCount> levels; ///< The last also has whatever is larger, and is never hashed.
    std::vector<Item> hashed;
    std::vector<u32> bucketEnds;
    std::vector<Id<Thing>> moved;
    std::vector<u32> movedGeneration; ///< For each slot of the pool.
    std::vector<Found> found;

    [[nodiscard]] size_t bucketOf(int level, i32 column, i32 row) const {
        return mixBits(u64{static_cast<u32>(column)} << 32 | static_cast<u32>(row), level) & (bucketEnds.size() - 1);
    }

    template <class Visit> void search(int level, const Rect& area, Visit visit) const {
        const double cell = cells[level];
        const Rect reach = area.grown(cell / 2);
        const i32 left = cellOf(reach.x, cell), right = cellOf(reach.right(), cell);
        const i32 top = cellOf(reach.y, cell), bottom = cellOf(reach.bottom(), cell);
        if (level == levelCount - 1 ||
            (right - left + 1.0) * (bottom - top + 1.0) * 2 > static_cast<double>(levels[level].size())) {
            for (const Item& item : levels[level]) visit(item);
            return;
        }
        for (i32 row = top; row <= bottom; ++row) {
            for (i32 column = left; column <= right; ++column) {
                const size_t bucket = bucketOf(level, column, row);
                for (u32 i = bucket == 0 ? 0 : bucketEnds[bucket - 1]; i < bucketEnds[bucket]; ++i) {
                    if (hashed[i].column == column && hashed[i].row == row && hashed[i].level == level)
                        visit(hashed[i]);
                }
            }
        }
    }
};

/// So that a steady game allocates nothing here.
std::unique_ptr<Space::Grid>& Space::spareGrid() {
    thread_local std::unique_ptr<Grid> spare;
    return spare;
}

Space::Space(const Play& play) : play_(play) {}

Space::~Space() {
    if (grid_) spareGrid() = std::move(grid_);
}

void Space::build() {
    if (!grid_) grid_ = spareGrid() ? std::move(spareGrid()) : std::make_unique<Grid>();
    Grid& grid = *grid_;
    const Things& things = play_.things;
    grid.moved.clear();
    grid.movedGeneration.assign(things.pool.slots(), 0);
    grid.hashed.clear();
    double exponents = 0;
    things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        if (!thing.collides) return;
        const Rect bounds = things.shapeOf(thing, play_.objects).bounds();
        grid.hashed.push_back({bounds, id});
        exponents += std::ilogb(maths::clamp(maths::max(bounds.w, bounds.h), 0.01, 1e6));
    });

    // The finest cells are a few times the usual size of a thing.
    double cell = std::ldexp(
        4, static_cast<int>(exponents / static_cast<double>(std::max<size_t>(grid.hashed.size(), 1))));
    for (int level = 0; level < levelCount; ++level, cell *= 4) {
        grid.cells[level] = cell;
        grid.levels[level].clear();
    }
    grid.bucketEnds.assign(std::bit_ceil(grid.hashed.size() * 2 + 1), 0);
    for (Grid::Item& item : grid.hashed) {
        while (
            item.level < levelCount - 1 && !(maths::max(item.bounds.w, item.bounds.h) < grid.cells[item.level] * 0.99))
            ++item.level;
        item.column = cellOf(item.bounds.centre().x, grid.cells[item.level]);
        item.row = cellOf(item.bounds.centre().y, grid.cells[item.level]);
        grid.levels[item.level].push_back(item);
        ++grid.bucketEnds[grid.bucketOf(item.level, item.column, item.row)];
    }
    // Each count becomes its bucket's start, and filling the bucket moves that to its end.
    u32 total = 0;
    for (u32& count : grid.bucketEnds) total += std::exchange(count, total);
    for (const std::vector<Grid::Item>& level : grid.levels) {
        for (const Grid::Item& item : level)
            grid.hashed[grid.bucketEnds[grid.bucketOf(item.level, item.column, item.row)]++] = item;
    }
    built_ = true;
}

void Space::noteMoved(Id<Thing> id) {
    Grid& grid = *grid_;
    const Thing* thing = play_.things.pool.find(id);
    if (id.index >= grid.movedGeneration.size()) grid.movedGeneration.resize(id.index + 1);
    if (!thing) return;
    if (std::exchange(grid.movedGeneration[id.index], id.generation) != id.generation) grid.moved.push_back(id);
    if (!thing->children.isNil() || grid.moved.size() * grid.moved.size() > 256 + 4 * grid.hashed.size())
        built_ = false;
}

std::span<const Space::Found> Space::near(const Rect& area, Tags tags, bool onScreen) {
    if (!built_) build();
    Grid& grid = *grid_;
    const Things& things = play_.things;
    grid.found.clear();
    const auto consider = [&](Id<Thing> id) {
        const Thing* thing = things.pool.find(id);
        if (!thing || !thing->collides || thing->dying || !tags.admits(thing->tags) ||
            play_.screen.layers[things.rootOf(*thing).layer].onScreen != onScreen)
            return;
        const Shape shape = things.shapeOf(*thing, play_.objects);
        if (shape.bounds().meets(area)) grid.found.push_back({id, thing, shape});
    };
    for (int level = 0; level < levelCount; ++level) {
        if (grid.levels[level].empty()) continue;
        grid.search(level, area, [&](const Grid::Item& item) {
            if (item.bounds.meets(area) && grid.movedGeneration[item.id.index] == 0) consider(item.id);
        });
    }
    for (const Id<Thing> id : grid.moved) consider(id);
    std::ranges::sort(grid.found, {}, [](const Found& each) { return std::pair(each.thing->serial, each.id.index); });
    return grid.found;
}

} // namespace clew
