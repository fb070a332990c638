#include "kits/platformer/solve.h"

#include "kits/platformer/figure.h"
#include "kits/platformer/trial.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::platformer {
namespace {

std::vector<Input> inputsFor(const World& world, const Hero& hero, const std::vector<u8>& ticks) {
    std::vector<Input> inputs;
    u8 before = readIntent(world, hero.player).held;
    for (const u8 held : ticks) {
        Input& input = inputs.emplace_back();
        for (size_t button = 0; button < buttonNames.size(); ++button) {
            if (((held ^ before) >> button & 1) == 0) continue;
            input.push_back({.kind = held >> button & 1 ? InputEvent::Kind::Down : InputEvent::Kind::Up,
                .text = std::string(buttonNames[button]),
                .number = std::max<u8>(hero.player, 1)});
        }
        before = held;
    }
    return inputs;
}

/// A simulated tick is about eight of a script's steps, but one search always fits within the usual limit.
u64 stepsOf(u64 work) { return 3000 + std::min<u64>(8 * work, 60'000'000); }

} // namespace

std::optional<Solution> solveLevel(const World& world, bool isThorough) {
    const Play& play = world.play;
    const auto heroOfId = [&](Id<Thing> id) {
        const Thing* thing = play.things.pool.find(id);
        return thing ? play.objects.get<Hero>(thing->part) : nullptr;
    };
    const auto first = std::ranges::find_if(play.things.order, heroOfId);
    if (first == play.things.order.end()) return std::nullopt;

    Course course(world, *first);
    const Route route = findRoute(course);
    Solution solution{route.complete, route.cutShort, inputsFor(world, *heroOfId(*first), route.inputs)};
    solution.enemies = course.enemies;
    for (const Id<Thing> id : route.missed) {
        const Thing& thing = *play.things.pool.find(id);
        const Name name = !thing.name.isNil()     ? thing.name
                          : !thing.madeAs.isNil() ? thing.madeAs
                                                  : world.game->api.kinds[thing.kind].name;
        solution.missed.push_back({std::string(play.memory.text(name)), play.things.placement(thing).origin});
    }
    if (isThorough && route.complete) tryRoute(world, *first, course, route.inputs, solution);
    if (isThorough && std::ranges::any_of(course.features, &Course::Feature::goal)) {
        course.work = 0;
        const std::optional<std::vector<Vec2>> places = findDeadEnds(course);
        solution.cutShort |= !places;
        solution.deadEnds = places.value_or(std::vector<Vec2>());
    }
    return solution;
}

Route searchFromScript(Tick& tick, Id<Thing> hero, std::optional<u32> limit) {
    Course course(tick.world, hero);
    if (limit) course.workLimit = std::min<u64>(course.workLimit, *limit);
    Route route = findRoute(course);
    tick.vm.spend(stepsOf(course.work));
    return route;
}

std::optional<Route> RouteSearch::advance(Tick& tick, u32 ticks) {
    Course course(tick.world, hero);
    if (limit) course.workLimit = std::min<u64>(course.workLimit, *limit);
    // An update may change the level once or twice, but one that is running would never be finished.
    if (const u64 now = course.hash(); std::exchange(level, now) != now) {
        if (beginnings >= 4) raise("the level keeps changing under this search; pause its scope until that is over");
        ++beginnings;
        progress = {};
    }
    const u64 before = progress.work;
    std::optional<Route> route = findRoute(course, progress, std::max<u32>(ticks, 1));
    tick.vm.spend(stepsOf(progress.work - before + progress.nodes.size()) + 20'000);
    return route;
}

const Type& RouteSearch::describe() {
    using S = RouteSearch;
    static const Type type = record<S>("RouteSearch", "A hero's search, to be done a little in each tick.",
        {internal("hero", &S::hero), internal("limit", &S::limit), internal("level", &S::level),
            internal("beginnings", &S::beginnings), internal("progress", &S::progress)},
        {function<&S::advance>("advance", "ticks",
            "Tries about that many more. Gives the route once it is over, and nil until then. If the level or the hero "
            "has changed it begins again, so pause their scope.")},
        {.passing = Passing::Object});
    return type;
}

std::vector<Vec2> deadEndsFromScript(Tick& tick, Id<Thing> hero, std::optional<Id<Thing>> target) {
    Course course(tick.world, hero, target.value_or(Id<Thing>()));
    const std::optional<std::vector<Vec2>> places = findDeadEnds(course);
    tick.vm.spend(stepsOf(course.work));
    if (!places) raise("this level is too large to search: the limit is {} ticks", course.workLimit);
    return *places;
}

} // namespace clew::platformer
