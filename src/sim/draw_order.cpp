#include "sim/draw_order.h"

#include "sim/maps/map.h"

#include <algorithm>
#include <tuple>

namespace clew {

std::span<const DrawRun> drawOrder(const World& world) {
    const Play& play = world.play;
    const Things& things = play.things;
    const std::vector<Layer>& layers = play.screen.layers;
    const u8 mapKind = world.game->api.kindOf(PlacedMap::describe());
    std::array<u32, Screen::layerLimit> places{};
    for (size_t i = 0; i < layers.size(); ++i) {
        for (size_t j = 0; j < layers.size(); ++j)
            places[i] += std::pair(layers[j].depth, j) < std::pair(layers[i].depth, i) ? 1 : 0;
    }

    thread_local std::vector<DrawRun> runs;
    runs.clear();
    DrawRun run;
    for (u32 i = 0; i < things.order.size(); ++i) {
        things.lookAhead(i, 3);
        const Thing* thing = things.pool.find(things.order[i]);
        if (!thing || play.stages.hides(play.tasks, thing->scope)) continue;
        const Thing* root = thing;
        const Thing* figure = thing; // What is on a map stands by itself.
        double depth = thing->depth;
        bool visible = thing->visible && thing->alpha > 0;
        things.forEachAncestor(*thing, [&](const Thing& above) {
            if (figure == root && above.kind != mapKind) figure = &above;
            root = &above;
            depth += above.depth;
            visible &= above.visible;
        });
        const Layer& layer = layers[root->layer];
        if (!visible || !layer.visible) continue;
        const double y = layer.sortByY ? figure->y : 0;
        if (i == 0 || run.end != i || run.layer != root->layer || run.depth != depth || run.y != y) {
            if (run.end > run.first) runs.push_back(run);
            run = {places[root->layer], root->layer, depth, y, i, i};
        }
        ++run.end;
    }
    if (run.end > run.first) runs.push_back(run);

    const auto key = [](const DrawRun& each) { return std::tie(each.place, each.depth, each.y, each.first); };
    if (!std::ranges::is_sorted(runs, {}, key)) std::ranges::sort(runs, {}, key);
    return runs;
}

} // namespace clew
