#include "sim/view/stacking.h"

#include "sim/maps/map.h"
#include "sim/view/targets.h"

namespace clew {

Stacking::Stacking(const World& world) : Stacking(world, world.play.screen.visibleLayers(true, true)) {
    targetKind_.reset();
}

Stacking::Stacking(const World& world, const Thing& target, const Thing* mask) : Stacking(world, ~u64{0}) {
    target_ = &target;
    mask_ = mask;
}

Stacking::Stacking(const World& world, u64 shown)
    : world_(world), mapKind_(world.game->api.kindOf(PlacedMap::describe())),
      targetKind_(world.game->api.kindOf(renderTargetType())), layers_(shown) {
    const std::vector<Layer>& layers = world.play.screen.layers;
    for (size_t i = 0; i < layers.size(); ++i) {
        for (size_t j = 0; j < layers.size(); ++j)
            places_[i] += std::pair(layers[j].depth, j) < std::pair(layers[i].depth, i) ? 1 : 0;
    }
}

std::optional<Stacking::Standing> Stacking::of(const Thing& thing) const {
    const Play& play = world_.play;
    const Thing* root = &thing;
    const Thing* figure = &thing; // What is on a map stands by itself.
    double depth = thing.depth;
    const Thing* target = nullptr;
    bool visible = (thing.visible || &thing == mask_) && thing.alpha > 0 && !play.stages.hides(play.tasks, thing.scope);
    play.things.forEachAncestor(thing, [&](const Thing& above) {
        if (!target && above.kind == targetKind_) target = &above;
        if (!target && figure == root && above.kind != mapKind_) figure = &above;
        root = &above;
        if (target) return;
        depth += above.depth;
        visible &= above.visible || &above == mask_;
    });
    const Layer& layer = play.screen.layers[root->layer];
    if (!visible || target != target_ || (layers_ >> root->layer & 1) == 0) return std::nullopt;
    return Standing{{places_[root->layer], depth, layer.sortByY ? figure->y : 0}, &layer};
}

std::optional<Id<Thing>> Stacking::frontAt(Vec2 onScreen, const std::function<bool(const Thing&, Vec2)>& fits) const {
    const Play& play = world_.play;
    std::optional<Id<Thing>> front;
    DrawOrder::Key frontKey;
    for (const Id<Thing> id : play.things.order) {
        const Thing* thing = play.things.pool.find(id);
        const std::optional<Standing> standing = thing ? of(*thing) : std::nullopt;
        if (!standing || (front && standing->key < frontKey)) continue;
        const Transform toScreen = play.camera.pose().toScreen(world_.game->screenSize(), standing->layer->parallax);
        if (fits(*thing, standing->layer->onScreen ? onScreen : toScreen.inverse()(onScreen))) {
            front = id;
            frontKey = standing->key;
        }
    }
    return front;
}

} // namespace clew
