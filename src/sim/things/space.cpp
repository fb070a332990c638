// A hashed grid for each size of thing, with cells four times as wide from one to the next. A thing is in
// the one cell that holds its centre, in the first grid whose cells are as large as it is. Things that move
// afterwards go on a list, which is searched whole until it is long enough to be worth a new grid.

#include "sim/things/space.h"

#include "sim/world.h"

#include <algorithm>
#include <numeric>

namespace clew {
namespace {

constexpr int levelCount = 12;
constexpr u32 batch = 4;

i32 cellOf(double position, double cell) {
    return static_cast<i32>(std::floor(maths::clamp(position / cell, -1e9, 1e9)));
}

} // namespace

struct Space::Grid {
    /// Rounding keeps the order of numbers, so rectangles that meet still do as these.
    struct Edges {
        Edges() = default;
        explicit Edges(const Rect& rect)
            : left(static_cast<float>(rect.x)), top(static_cast<float>(rect.y)),
              right(static_cast<float>(rect.right())), bottom(static_cast<float>(rect.bottom())) {}

        /// Most do not, on any one of the four sides, so it takes no branch.
        [[nodiscard]] bool meets(const Edges& other) const {
            return int{left <= other.right} + int{other.left <= right} + int{top <= other.bottom} +
                       int{other.top <= bottom} ==
                   4;
        }

        float left = 0, top = 0, right = 0, bottom = 0;
    };

    struct Item {
        Edges edges;
        Id<Thing> id;
        i32 row = 0;
    };
    struct Placed {
        Rect bounds;
        Id<Thing> id;
        u32 bucket = 0;
        int level = 0;
    };

    std::array<double, levelCount> cells{};
    /// Each has its own buckets, side by side. The last also has whatever is larger, and is always searched whole.
    struct Level {
        u32 count = 0;
        u32 firstBucket = 0;
        u32 mask = 0;
        u32 rowStride = 1;
        double largest = 0;

        /// The cells of a row have buckets side by side, so a search reads them as one stretch.
        [[nodiscard]] u32 bucketOf(i32 column, i32 row) const {
            return firstBucket + ((static_cast<u32>(column) + static_cast<u32>(row) * rowStride) & mask);
        }
    };
    std::array<Level, levelCount> levels;
    int levelsUsed = 0;
    std::vector<Placed> placed;
    std::vector<Item> items;       ///< By bucket, and then a batch of none.
    std::vector<u32> bucketStarts; ///< And then the end of the last.
    std::vector<Id<Thing>> moved;
    std::vector<u32> movedGeneration;  ///< For each slot of the pool.
    std::vector<Id<Thing>> candidates; ///< With room for all.
    size_t candidateCount = 0;
    std::vector<Found> found;

    /// Where things are cannot be predicted, so this tests a few items more than it must and saves the branches.
    void search(int number, const Rect& area) {
        const Level& level = levels[number];
        const Edges wanted(area);
        const auto stretch = [&](u32 at, u32 end, i32 top, i32 bottom) {
            do {
#pragma GCC unroll 4
                for (u32 i = at; i < at + batch; ++i) {
                    const Item& item = items[i];
                    candidates[candidateCount] = item.id;
                    candidateCount += int{i < end} & int{item.edges.meets(wanted)} & int{item.row >= top} &
                                      int{item.row <= bottom};
                }
            } while ((at += batch) < end);
        };
        const double cell = cells[number];
        const Rect reach = area.grown(level.largest * 0.501);
        const i32 left = cellOf(reach.x, cell), right = cellOf(reach.right(), cell);
        const i32 top = cellOf(reach.y, cell), bottom = cellOf(reach.bottom(), cell);
        const u32 begin = bucketStarts[level.firstBucket], end = bucketStarts[level.firstBucket + level.mask + 1];
        if (number == levelCount - 1 || (right - left + 1.0) * (bottom - top + 1.0) * 2 > level.count)
            return stretch(begin, end, std::numeric_limits<i32>::min(), std::numeric_limits<i32>::max());
        for (i32 row = top; row <= std::max(bottom, top + 1); ++row) {
            const u32 first = level.bucketOf(left, row), last = level.bucketOf(right, row);
            if (first > last) stretch(bucketStarts[first], end, row, row);
            stretch(first > last ? begin : bucketStarts[first], bucketStarts[last + 1], row, row);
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
    grid.placed.clear();
    double exponents = 0;
    things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        things.pool.prefetch<4>(id.index + 8);
        if (!thing.collides) return;
        const Rect bounds = things.shapeOf(thing, play_.objects).bounds();
        grid.placed.push_back({bounds, id});
        exponents += std::ilogb(maths::clamp(maths::max(bounds.w, bounds.h), 0.01, 1e6));
    });

    // The finest cells are a few times the usual size of a thing.
    double cell = std::ldexp(
        3, static_cast<int>(exponents / static_cast<double>(std::max<size_t>(grid.placed.size(), 1))));
    for (double& each : grid.cells) each = std::exchange(cell, cell * 4);
    grid.levels = {};
    grid.levelsUsed = 0;
    for (Grid::Placed& each : grid.placed) {
        const double size = maths::max(each.bounds.w, each.bounds.h);
        while (each.level < levelCount - 1 && !(size < grid.cells[each.level] * 0.99)) ++each.level;
        Grid::Level& level = grid.levels[each.level];
        ++level.count, level.largest = maths::max(level.largest, size);
        grid.levelsUsed = std::max(grid.levelsUsed, each.level + 1);
    }
    u32 buckets = 0;
    for (Grid::Level& level : grid.levels) {
        level.mask = std::bit_ceil(level.count + 1) - 1;
        level.rowStride = static_cast<u32>(std::sqrt(level.mask)) | 1;
        level.firstBucket = std::exchange(buckets, buckets + level.mask + 1);
    }

    // Each count becomes its bucket's end, and filling the bucket moves that to its start.
    const auto rowOf = [&](const Grid::Placed& each) { return cellOf(each.bounds.centre().y, grid.cells[each.level]); };
    grid.bucketStarts.assign(buckets + 1, 0);
    for (Grid::Placed& each : grid.placed) {
        each.bucket = grid.levels[each.level].bucketOf(
            cellOf(each.bounds.centre().x, grid.cells[each.level]), rowOf(each));
        ++grid.bucketStarts[each.bucket];
    }
    std::partial_sum(grid.bucketStarts.begin(), grid.bucketStarts.end(), grid.bucketStarts.begin());
    grid.items.resize(grid.placed.size() + batch);
    grid.candidates.resize(grid.items.size());
    for (const Grid::Placed& each : grid.placed)
        grid.items[--grid.bucketStarts[each.bucket]] = {Grid::Edges(each.bounds), each.id, rowOf(each)};
    built_ = true;
}

void Space::noteMoved(Id<Thing> id) {
    Grid& grid = *grid_;
    const Thing* thing = play_.things.pool.find(id);
    if (id.index >= grid.movedGeneration.size()) grid.movedGeneration.resize(id.index + 1);
    if (!thing) return;
    if (std::exchange(grid.movedGeneration[id.index], id.generation) != id.generation) grid.moved.push_back(id);
    if (!thing->children.isNil() || grid.moved.size() * grid.moved.size() > 256 + 4 * grid.items.size()) built_ = false;
}

std::span<const Id<Thing>> Space::candidates(const Rect& area) {
    if (!built_) build();
    Grid& grid = *grid_;
    grid.candidateCount = 0;
    for (int level = 0; level < grid.levelsUsed; ++level) {
        if (grid.levels[level].count > 0) grid.search(level, area);
    }
    if (!grid.moved.empty()) {
        const auto hasMoved = [&](Id<Thing> id) { return grid.movedGeneration[id.index] != 0; };
        grid.candidates.resize(grid.items.size() + grid.moved.size());
        const auto end = std::remove_if(
            grid.candidates.begin(), grid.candidates.begin() + grid.candidateCount, hasMoved);
        grid.candidateCount = std::ranges::copy(grid.moved, end).out - grid.candidates.begin();
    }
    return {grid.candidates.data(), grid.candidateCount};
}

const Thing* Space::admitted(Id<Thing> id, Tags tags, bool onScreen) const {
    const Thing* thing = play_.things.pool.find(id);
    return thing && thing->collides && !thing->dying && tags.admits(thing->tags) &&
                   play_.screen.layers[play_.things.rootOf(*thing).layer].onScreen == onScreen
               ? thing
               : nullptr;
}

std::span<const Space::Found> Space::near(const Rect& area, Tags tags, bool onScreen) {
    const std::span<const Id<Thing>> ids = candidates(area);
    std::vector<Found>& found = grid_->found;
    found.clear();
    for (const Id<Thing> id : ids) {
        const Thing* thing = admitted(id, tags, onScreen);
        if (!thing) continue;
        const Shape shape = play_.things.shapeOf(*thing, play_.objects);
        if (shape.bounds().meets(area)) found.push_back({id, thing, shape});
    }
    std::ranges::sort(found, {}, [](const Found& each) { return std::pair(each.thing->serial, each.id.index); });
    return found;
}

} // namespace clew
