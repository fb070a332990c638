#include "sim/view/stacking.h"

#include "sim/maps/map.h"

namespace clew {

Stacking::Stacking(const World& world) : world_(world), mapKind_(world.game->api.kindOf(PlacedMap::describe())) {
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
    bool visible = thing.visible && thing.alpha > 0 && !play.stages.hides(play.tasks, thing.scope);
    play.things.forEachAncestor(thing, [&](const Thing& above) {
        if (figure == root && above.kind != mapKind_) figure = &above;
        root = &above;
        depth += above.depth;
        visible &= above.visible;
    });
    const Layer& layer = play.screen.layers[root->layer];
    if (!visible || !layer.visible) return std::nullopt;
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
