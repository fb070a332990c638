#include "sim/maps/walls.h"

#include "core/bytes/hash.h"
#include "sim/maps/scenery.h"
#include "sim/tick.h"

#include <algorithm>
#include <tuple>

namespace clew {
namespace {

/// Takes out what two solids share, and joins what lies in one upright or level line.
class Welder {
public:
    void weld(std::vector<Wall>& walls, size_t first) {
        for (const Wall& wall : std::span(walls).subspan(first)) sort(wall);
        walls.resize(first);
        addStraight(walls);
        addSlanting(walls);
    }

private:
    struct End {
        bool isUpright;
        double line;
        double along;
        int change;
    };
    struct Slant {
        Wall leftward;
        int way;
    };

    void sort(const Wall& wall) {
        const auto [from, to] = wall;
        if (from.x == to.x) {
            ends_.insert(ends_.end(), {{true, from.x, from.y, 1}, {true, from.x, to.y, -1}});
        } else if (from.y == to.y) {
            ends_.insert(ends_.end(), {{false, from.y, from.x, 1}, {false, from.y, to.x, -1}});
        } else {
            slants_.push_back(from.x > to.x ? Slant{wall, 1} : Slant{{to, from}, -1});
        }
    }

    void addStraight(std::vector<Wall>& walls) {
        const auto place = [](const End& end) { return std::tuple(end.isUpright, end.line, end.along); };
        std::ranges::sort(ends_, {}, place);
        int winding = 0;
        Vec2 began;
        for (size_t i = 0; i < ends_.size();) {
            const End& end = ends_[i];
            const double before = maths::sign(winding);
            for (; i < ends_.size() && place(ends_[i]) == place(end); ++i) winding += ends_[i].change;
            if (maths::sign(winding) == before) continue;
            // Adding 0 turns -0 into 0, since either may have been sorted first.
            const Vec2 at = (end.isUpright ? Vec2{end.line, end.along} : Vec2{end.along, end.line}) + Vec2{};
            if (before != 0) walls.push_back(before > 0 ? Wall{began, at} : Wall{at, began});
            began = at;
        }
    }

    void addSlanting(std::vector<Wall>& walls) {
        const auto place = [](const Slant& slant) {
            return std::tuple(slant.leftward.from.x, slant.leftward.from.y, slant.leftward.to.x, slant.leftward.to.y);
        };
        std::ranges::sort(slants_, {}, place);
        for (size_t i = 0; i < slants_.size();) {
            const Wall& wall = slants_[i].leftward;
            int winding = 0;
            for (; i < slants_.size() && slants_[i].leftward == wall; ++i) winding += slants_[i].way;
            const Wall plain{wall.from + Vec2{}, wall.to + Vec2{}};
            if (winding != 0) walls.push_back(winding > 0 ? plain : Wall{plain.to, plain.from});
        }
    }

    ScratchList<End> ends_;
    ScratchList<Slant> slants_;
};

class WallFinder {
public:
    WallFinder(const World& world, const Rect& area, bool overLow, std::vector<Wall>& walls)
        : world_(world), area_(area), overLow_(overLow), walls_(walls), first_(walls.size()) {}

    u64 work = 0;

    void addTiles(const PlacedMap& map) {
        for (const Id<Thing> id : map.layers) {
            const Thing* thing = world_.play.things.pool.find(id);
            std::optional<LayerView> view = thing ? LayerView::of(world_, *thing) : std::nullopt;
            if (!view || (overLow_ && view->placed.low) || (!view->placed.solid && view->map.facts.empty())) continue;
            const size_t before = walls_.size();
            addLayer(*view, world_.play.things.placement(*thing));
            needsWelding_ |= before > first_ && walls_.size() > before;
        }
    }

    void addScenery(const Scenery& scenery) {
        scenery.eachMeeting(area_, [&](const Scenery::Item& item) {
            if (!world_.play.things.pool.find(item.id)) return;
            toWorld_ = {};
            for (const Outline& shape : item.shapes()) addOutline(shape);
        });
    }

    void finish() {
        if (needsWelding_) Welder().weld(walls_, first_);
        work += 8 * (walls_.size() - first_);
    }

private:
    void addLayer(LayerView& view, const Transform& toWorld) {
        if (toWorld.xAxis.cross(toWorld.yAxis) == 0) return;
        toWorld_ = toWorld;
        const Vec2 cell = view.layer.grid.cell;
        const CellArea cells = view.cellsReaching(toWorld.inverse().bounds(area_).grown(maths::max(cell.x, cell.y)));
        work += 2 * cells.count();
        // It has a rim of the neighbours, so that the area's own edge is no wall.
        const CellArea rimmed{cells.left - 1, cells.top - 1, cells.columns + 2, cells.rows + 2};
        isFull_.assign(cells.count() > 0 ? rimmed.count() : 0, 0);
        if (isFull_.empty()) return;
        for (i32 y = rimmed.top; y < rimmed.bottom(); ++y) {
            for (i32 x = rimmed.left; x < rimmed.right(); ++x) {
                const bool isSolid = view.isSolid(x, y);
                if (isSolid && fillsCell(view, view.at(x, y))) {
                    isFull_[rimmed.indexOf(x, y)] = 1;
                } else if ((isSolid || !view.layer.loose.empty()) && cells.holds(x, y)) {
                    for (const Outline& shape : view.shapesAt(x, y)) addOutline(shape);
                }
            }
        }
        addRuns(view.layer.grid, cells, rimmed, false);
        addRuns(view.layer.grid, cells, rimmed, true);
    }

    static bool fillsCell(const LayerView& view, CellCode code) {
        if (view.layer.grid.shape != GridShape::Square) return false;
        const TileFacts* facts = view.map.derived.hasShapes && !code.isEmpty() ? view.map.factsOf(code.tile())
                                                                               : nullptr;
        return !facts || facts->fillsCell || (facts->shapes.empty() && facts->lines.empty());
    }

    /// The walls between the full cells and the others, along the rows or else down the columns.
    void addRuns(const TileGrid& grid, const CellArea& cells, const CellArea& rimmed, bool isUpright) {
        const i32 lines = isUpright ? cells.columns : cells.rows;
        const i32 length = isUpright ? cells.rows : cells.columns;
        const size_t along = isUpright ? rimmed.columns : 1;
        const size_t across = isUpright ? 1 : rimmed.columns;
        for (i32 line = 0; line <= lines; ++line) {
            const auto corner = [&](i32 at) {
                return grid.corner(cells.left + (isUpright ? line : at), cells.top + (isUpright ? at : line));
            };
            const u8* after = &isFull_[rimmed.indexOf(cells.left, cells.top) + line * across];
            const u8* before = after - across;
            int side = 0;
            i32 began = 0;
            for (i32 at = 0; at <= length; ++at) {
                const int now = at == length ? 0 : after[at * along] - before[at * along];
                if (now == side) continue;
                if (side != 0) addWall(corner(began), corner(at), (side > 0) == isUpright);
                side = now;
                began = at;
            }
        }
    }

    void addOutline(const Outline& shape) {
        double area = 0;
        for (size_t i = 0; i < shape.size(); ++i)
            area += (shape[i] - shape[0]).cross(shape[(i + 1) % shape.size()] - shape[0]);
        for (size_t i = 0; i < shape.size(); ++i) addWall(shape[i], shape[(i + 1) % shape.size()], area < 0);
        needsWelding_ = true;
        work += 32;
    }

    void addWall(Vec2 from, Vec2 to, bool isReversed) {
        const bool isMirrored = toWorld_.xAxis.cross(toWorld_.yAxis) < 0;
        const Wall wall = isReversed == isMirrored ? Wall{toWorld_(from), toWorld_(to)}
                                                   : Wall{toWorld_(to), toWorld_(from)};
        if (wall.from != wall.to && std::isfinite((wall.to - wall.from).length())) walls_.push_back(wall);
    }

    const World& world_;
    Rect area_;
    bool overLow_;
    std::vector<Wall>& walls_;
    size_t first_;
    bool needsWelding_ = false;
    Transform toWorld_;
    ScratchList<u8> isFull_;
};

/// Calls `visit(id, placed)` for each map that is in the world.
template <class Visit> void eachMapInWorld(Tick& tick, Visit visit) {
    const Play& play = tick.play;
    if (!tick.maps) {
        tick.maps.emplace();
        const u8 kind = tick.api.kindOf(PlacedMap::describe());
        for (size_t i = 0; i < play.things.order.size() && !tick.game.content.maps.empty(); ++i) {
            const Thing* thing = play.things.pool.find(play.things.order[i]);
            if (thing && thing->kind == kind) tick.maps->push_back(play.things.order[i]);
        }
    }
    tick.vm.count(4 * tick.maps->size());
    for (const Id<Thing> id : *tick.maps) {
        const Thing* thing = play.things.pool.find(id);
        const auto* placed = thing ? play.objects.get<PlacedMap>(thing->part) : nullptr;
        if (placed && placed->index < tick.game.content.maps.size() && !play.stages.hides(play.tasks, thing->scope) &&
            !play.screen.layers[play.things.rootOf(*thing).layer].onScreen)
            visit(id, *placed);
    }
}

bool hasScenery(const World& world, const PlacedMap& placed) {
    const std::vector<TileMap>& maps = world.game->content.maps;
    return placed.index < maps.size() && !maps[placed.index].derived.solids.empty();
}

u64 mixedWith(u64 hash, const Transform& transform) {
    return hashBytes({reinterpret_cast<const char*>(&transform), sizeof transform}, hash);
}

} // namespace

std::array<Wall, 4> wallsOf(const Shape& box) {
    const Vec2 across = box.axis * box.half.x;
    const Vec2 down = box.axis.turned() * box.half.y;
    const std::array corners = {
        box.centre - across - down, box.centre + across - down, box.centre + across + down, box.centre - across + down};
    return {{{corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[3]}, {corners[3], corners[0]}}};
}

std::vector<Id<Thing>> mapsInWorld(Tick& tick) {
    std::vector<Id<Thing>> maps;
    eachMapInWorld(tick, [&](Id<Thing> id, const PlacedMap&) { maps.push_back(id); });
    return maps;
}

void findWalls(Tick& tick, const Rect& area, bool overLow, std::vector<Wall>& walls) {
    WallFinder finder(tick.world, area, overLow, walls);
    eachMapInWorld(tick, [&](Id<Thing> id, const PlacedMap& placed) {
        finder.addTiles(placed);
        if (hasScenery(tick.world, placed)) finder.addScenery(Scenery::of(tick, id));
    });
    finder.finish();
    tick.vm.spend(finder.work);
}

void findTallWalls(const World& world, const Thing& map, const Rect& area, std::vector<Wall>& walls) {
    const auto* placed = world.play.objects.get<PlacedMap>(map.part);
    if (!placed) return;
    WallFinder finder(world, area, true, walls);
    finder.addTiles(*placed);
    if (hasScenery(world, *placed)) {
        Scenery scenery;
        scenery.add(world, *placed);
        finder.addScenery(scenery);
    }
    finder.finish();
}

u64 fingerprintOfWalls(Tick& tick) {
    const Things& things = tick.play.things;
    u64 hash = 0;
    eachMapInWorld(tick, [&](Id<Thing> map, const PlacedMap& placed) {
        hash = mixBits(hash, tick.game.content.maps[placed.index].fingerprint);
        for (const Id<Thing> id : placed.layers) {
            const Thing* thing = things.pool.find(id);
            const auto* layer = thing ? tick.play.objects.get<PlacedLayer>(thing->part) : nullptr;
            if (!layer) continue;
            hash = mixBits(mixedWith(hash, things.placement(*thing)), 2 * layer->area.count() + (layer->solid ? 1 : 0));
            hash = mixBits(mixBits(hash, layer->cells.fingerprint()), layer->values.fingerprint());
        }
        if (!hasScenery(tick.world, placed)) return;
        for (const Scenery::Item& item : Scenery::of(tick, map).items()) {
            if (things.pool.find(item.id)) hash = mixedWith(hash, item.placement);
        }
    });
    return hash;
}

} // namespace clew
