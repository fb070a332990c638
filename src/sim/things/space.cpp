// A hashed grid for each size of thing, with cells four times as wide from one to the next. A thing is in
// the one cell that holds its centre, in the first grid whose cells are as large as it is. Things that are long and
// thin, and those that move afterwards, are in a BoxIndex instead.

#include "sim/things/space.h"

#include "core/maths/box_index.h"
#include "sim/world.h"

#include <algorithm>
#include <numeric>

namespace clew {
namespace {

constexpr int levelCount = 12;
constexpr u32 itemsInBatch = 4;
/// Of a thing's length to its width.
constexpr double longestShape = 8;
/// Putting one thing in, in loop rounds.
constexpr u64 placingWork = 8;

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
    BoxIndex others;
    size_t movesSeen = 0;
    std::vector<u8> hasMoved;          ///< For each slot of the pool.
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
                for (u32 i = at; i < at + itemsInBatch; ++i) {
                    const Item& item = items[i];
                    candidates[candidateCount] = item.id;
                    candidateCount += int{i < end} & int{item.edges.meets(wanted)} & int{item.row >= top} &
                                      int{item.row <= bottom};
                }
            } while ((at += itemsInBatch) < end);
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

/// The positions of the things with some tags.
struct Space::Positions {
    u64 tags = 0;
    u32 searches = 0;
    size_t movesSeen = 0;
    BoxIndex index;
};

/// So that a steady game allocates nothing here.
std::vector<std::unique_ptr<Space::Grid>>& Space::spareGrids() {
    thread_local std::vector<std::unique_ptr<Grid>> spares;
    return spares;
}

Space::Space(const Play& play, Tags only) : play_(play), only_(only) {}

Space::~Space() {
    if (grid_) spareGrids().push_back(std::move(grid_));
}

void Space::watchAsScenery(Id<Thing> id) {
    isScenery_.resize(std::max<size_t>(isScenery_.size(), id.index + 1));
    isScenery_[id.index] = isWatching_ = true;
}

void Space::allMoved() {
    hasStirred = hasSceneryMoved_ = true;
    isBuilt_ = isWatching_ = false;
    moved_.clear();
    positions_.clear();
}

void Space::build() {
    if (!grid_) {
        if (spareGrids().empty()) spareGrids().push_back(std::make_unique<Grid>());
        grid_ = std::move(spareGrids().back());
        spareGrids().pop_back();
    }
    Grid& grid = *grid_;
    const Things& things = play_.things;
    grid.others.clear();
    grid.movesSeen = moved_.size();
    grid.hasMoved.assign(things.pool.slots(), 0);
    grid.placed.clear();
    double exponents = 0;
    things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        things.pool.prefetch<4>(id.index + 8);
        if (!thing.collides || !only_.admits(thing.tags)) return;
        const Rect bounds = things.shapeOf(thing, play_.objects).bounds();
        if (maths::max(bounds.w, bounds.h) > longestShape * maths::min(bounds.w, bounds.h))
            return grid.others.put(id.index, bounds);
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
        ++level.count;
        level.largest = maths::max(level.largest, size);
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
    grid.items.resize(grid.placed.size() + itemsInBatch);
    grid.candidates.resize(grid.items.size());
    for (const Grid::Placed& each : grid.placed)
        grid.items[--grid.bucketStarts[each.bucket]] = {Grid::Edges(each.bounds), each.id, rowOf(each)};
    work_ += things.pool.slots() + placingWork * grid.placed.size();
    isBuilt_ = isWatching_ = true;
}

void Space::noteMoved(Id<Thing> id) {
    hasSceneryMoved_ |= id.index < isScenery_.size() && isScenery_[id.index];
    moved_.push_back(id);
    // By then it is no more work to begin again.
    if (moved_.size() > 4 * size_t{play_.things.pool.slots()} + 64) allMoved();
}

ScratchList<Id<Thing>> Space::movedSince(size_t& seen) {
    ScratchList<Id<Thing>> ids;
    ids.assign(moved_.begin() + static_cast<ptrdiff_t>(std::exchange(seen, moved_.size())), moved_.end());
    std::ranges::sort(ids, {}, [](Id<Thing> id) { return std::pair(id.index, id.generation); });
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    const size_t most = (Things::ancestorLimit + 1) * (ids.size() + play_.things.pool.slots());
    for (size_t i = 0; i < ids.size() && i < most; ++i) {
        const Thing* thing = play_.things.pool.find(ids[i]);
        if (thing && !thing->children.isNil())
            play_.memory.forEach(thing->children,
                [&](Value child, Value) { ids.push_back({{child.asHandle().index, child.asHandle().generation}}); });
    }
    std::erase_if(ids, [this](Id<Thing> id) { return !play_.things.pool.find(id); });
    work_ += 4 * placingWork * ids.size();
    return ids;
}

void Space::catchUp() {
    const Things& things = play_.things;
    if (!isBuilt_ || moved_.size() - grid_->movesSeen > things.pool.size() / 4 + 8) return build();
    Grid& grid = *grid_;
    if (grid.movesSeen == moved_.size()) return;
    grid.hasMoved.resize(things.pool.slots());
    for (const Id<Thing> id : movedSince(grid.movesSeen)) {
        const Thing& thing = things.pool[id.index];
        grid.hasMoved[id.index] = 1;
        if (thing.collides)
            grid.others.put(id.index, things.shapeOf(thing, play_.objects).bounds());
        else
            grid.others.remove(id.index);
    }
}

std::span<const Id<Thing>> Space::candidates(const Rect& area) {
    catchUp();
    Grid& grid = *grid_;
    grid.candidateCount = 0;
    for (int level = 0; level < grid.levelsUsed; ++level) {
        if (grid.levels[level].count > 0) grid.search(level, area);
    }
    work_ += grid.candidateCount;
    if (grid.others.isEmpty()) return {grid.candidates.data(), grid.candidateCount};

    const auto hasMoved = [&](Id<Thing> id) { return grid.hasMoved[id.index] != 0; };
    const auto first = grid.candidates.begin();
    grid.candidateCount = std::remove_if(first, first + static_cast<ptrdiff_t>(grid.candidateCount), hasMoved) - first;
    grid.others.forEachMeeting(area, [&](u32 index) {
        if (grid.candidateCount == grid.candidates.size()) grid.candidates.emplace_back();
        grid.candidates[grid.candidateCount++] = play_.things.pool.idAt(index);
    });
    work_ += grid.candidateCount;
    return {grid.candidates.data(), grid.candidateCount};
}

Id<Thing> Space::nearest(Vec2 point, Tags tags, double range) {
    const Things& things = play_.things;
    const auto positionOf = [&](const Thing& thing) {
        return thing.parent ? things.placement(thing).origin : Vec2{thing.x, thing.y};
    };
    Id<Thing> best;
    const auto consider = [&](Id<Thing> id, const Thing& thing) {
        if (thing.dying || !tags.admits(thing.tags) || play_.screen.layers[things.rootOf(thing).layer].onScreen) return;
        const double distance = (positionOf(thing) - point).length();
        if (distance < range || (distance == range && (!best || thing.serial < things.pool[best.index].serial))) {
            range = distance;
            best = id;
        }
    };

    // An index is worth making only for a tick that asks often.
    constexpr u32 searchesWithoutIndex = 8;
    constexpr size_t fewThings = 64;
    auto own = std::ranges::find(positions_, tags.bits, &Positions::tags);
    if (own == positions_.end() && things.pool.size() > fewThings) own = positions_.insert(own, {tags.bits});
    if (own == positions_.end() || ++own->searches <= searchesWithoutIndex) {
        work_ += things.pool.slots();
        things.pool.forEach(consider);
        return best;
    }

    const auto place = [&](Id<Thing> id, const Thing& thing) {
        const Vec2 at = positionOf(thing);
        if (tags.admits(thing.tags))
            own->index.put(id.index, {at.x, at.y, 0, 0});
        else
            own->index.remove(id.index);
    };
    if (own->searches == searchesWithoutIndex + 1) {
        things.pool.forEach(place);
        own->movesSeen = moved_.size();
        work_ += placingWork * things.pool.slots();
        isWatching_ = true;
    }
    for (const Id<Thing> id : movedSince(own->movesSeen)) place(id, things.pool[id.index]);
    own->index.forEachWithin(point, range, [&](u32 index) {
        work_ += 2;
        if (things.pool.occupied(index)) consider(things.pool.idAt(index), things.pool[index]);
    });
    return best;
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
