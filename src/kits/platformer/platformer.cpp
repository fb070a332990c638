#include "kits/platformer/platformer.h"

#include "kits/platformer/body.h"
#include "kits/platformer/figure.h"
#include "kits/platformer/generator.h"
#include "kits/platformer/mover.h"
#include "kits/platformer/physics.h"
#include "kits/platformer/rooms.h"
#include "kits/platformer/solve.h"
#include "sim/things/travel.h"
#include "sim/tick.h"

namespace clew::platformer {
namespace {

/// The kit's state, and its module.
struct Platformer {
    double wakingMargin = 96;

    static const Type& describe() {
        static const Type type = record<Platformer>("platformer", "What is not on the kit's things.",
            {field("wakingMargin", &Platformer::wakingMargin,
                "How far beyond the view a body or a mover that `sleeps` is awake; 96 by default.")
                    .range(0)},
            {function<&generateLevel>("generate", "layer, blueprint",
                "Fills a layer of a [tilemap] with rooms, and resizes its map. A path of open doors leads from the "
                "top row to the bottom one, and every other room is joined to that.")},
            {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Platformer>(); }});
        return type;
    }
};

class PlatformerKit final : public Kit, public RouteFinder {
public:
    PlatformerKit() : Kit({.name = "platformer", .state = &Platformer::describe(), .content = &Rooms::describe()}) {}

    void declare(Api& api) const override {
        api.singleton("@clew/platformer", Platformer::describe());
        declareBodies(api);
        declareMover(api);
        api.object(RouteSearch::describe());
    }
    void addActions(std::vector<Action>& actions) const override {
        actions.push_back({"jump", {{"space"}, {"z"}, {"k"}, {"pad:south"}}});
        actions.push_back({"dash", {{"c"}, {"l"}, {"leftShift"}, {"pad:rightShoulder"}}});
    }
    void check(Tick& tick, Diagnostics& problems) const override {
        tick.game.contentOf<Rooms>().check(tick.game.content, problems);
    }
    void begin(Tick& tick) const override {
        if (findTag(tick.play, "danger").bits != 0) wantTravels();
    }
    void move(Tick& tick) const override { moveFigures(tick, tick.play.kit<Platformer>().wakingMargin); }
    void settle(Tick& tick) const override { hurtHeroes(tick); }
    [[nodiscard]] std::optional<Solution> solveLevel(const World& world) const override {
        return platformer::solveLevel(world);
    }
};

} // namespace

const Kit& kit() {
    static const PlatformerKit platformer;
    return platformer;
}

} // namespace clew::platformer
