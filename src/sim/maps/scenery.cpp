#include "sim/maps/scenery.h"

#include "sim/kinds/sprite.h"
#include "sim/tick.h"

namespace clew {

std::vector<Outline> Scenery::Item::shapes() const {
    std::vector<Outline> all = object->solids;
    for (Outline& shape : all) {
        for (Vec2& point : shape) point = placement(point);
    }
    return all;
}

void Scenery::add(const World& world, const PlacedMap& placed) {
    const std::vector<TileMap>& maps = world.game->content.maps;
    if (placed.index >= maps.size() || maps[placed.index].derived.solids.empty()) return;
    const Things& things = world.play.things;
    const u8 sprite = world.game->api.kindOf(spriteType());
    for (const u32 position : maps[placed.index].derived.solids) {
        const Thing* thing = position < placed.objects.size() ? things.pool.find(placed.objects[position]) : nullptr;
        // The shapes of a coin's tile, or of an enemy's, are no wall.
        if (!thing || thing->kind != sprite || !thing->madeAs.isNil()) continue;
        const Rect box = thing->box();
        Item item{placed.objects[position], &maps[placed.index].objectAt(position),
            things.placement(*thing) * Transform::placing({box.x, box.y}, 0, {box.w, box.h})};
        Rect shares{0, 0, 1, 1};
        for (const Outline& shape : item.object->solids) {
            for (const Vec2 point : shape) shares = shares.spanning({point.x, point.y, 0, 0});
        }
        item.bounds = item.placement.bounds(shares);
        if (!std::isfinite(item.bounds.right() + item.bounds.bottom())) continue;
        widest_ = maths::max(widest_, item.bounds.w);
        items_.push_back(item);
    }
    std::ranges::stable_sort(items_, {}, [](const Item& item) { return item.bounds.x; });
}

const Scenery& Scenery::of(Tick& tick, Id<Thing> map) {
    if (tick.space.takeSceneryMoved()) tick.sceneries.clear();
    for (const auto& [known, scenery] : tick.sceneries) {
        if (known == map) return *scenery;
    }
    const auto made = std::make_shared<Scenery>();
    made->add(tick.world, tick.part<PlacedMap>(map));
    tick.vm.spend(16 * made->items_.size());
    for (const Item& item : made->items_) {
        Id<Thing> id = item.id;
        for (int depth = 0; depth <= Things::ancestorLimit && tick.play.things.pool.find(id);
            ++depth, id = tick.thing(id).parent)
            tick.space.watchAsScenery(id);
    }
    return *tick.sceneries.emplace_back(map, made).second;
}

} // namespace clew
