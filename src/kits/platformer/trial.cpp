#include "kits/platformer/trial.h"

#include "sim/tick.h"

#include <algorithm>
#include <set>

namespace clew::platformer {
namespace {

/// In pixels.
constexpr double tolerance = 4;

/// A route as the Course has it.
struct Way {
    std::vector<Rect> boxes; ///< The hero's, after each tick.
    /// How many of those the game must keep to. A little before the last prize, it may well take the hero elsewhere.
    size_t binding = 0;
    std::vector<const Course::Feature*> goals; ///< Those that it touches.

    Way(Course& course, std::span<const u8> buttons) {
        constexpr size_t margin = 8;
        std::set<u32> touched;
        Runner runner = course.start;
        for (const u8 held : buttons) {
            Course::Trail trail;
            course.advance(runner, held, trail);
            boxes.push_back(runner.motion.box);
            for (const u32 prize : trail.prizes) {
                const Course::Feature& feature = course.features[prize];
                const bool isNew = touched.insert(prize).second;
                if (isNew || feature.goal) binding = boxes.size() - std::min(boxes.size(), margin);
                if (isNew && feature.goal) goals.push_back(&feature);
            }
        }
    }
};

void disarmEnemies(Play& play) {
    const Tags danger = findTag(play, "danger");
    play.things.pool.forEach([&](Id<Thing>, Thing& thing) {
        if (Course::isEnemy(play, thing, danger)) thing.collides = false;
    });
}

/// It is asked before the tick, since a script may remove a goal in the tick in which it is touched.
bool isAboutToTouch(const Play& play, const Rect& hero, const Course::Feature& goal) {
    const Thing* thing = play.things.pool.find(goal.id);
    return thing && isTagged(*thing, findTag(play, "goal")) && (thing->collides || !goal.collides) &&
           play.things.shapeOf(*thing, play.objects).bounds().meets(hero.grown(tolerance));
}

} // namespace

void tryRoute(
    World world, Id<Thing> hero, Course& course, std::span<const u8> buttons, RouteFinder::Solution& solution) {
    const Way way(course, buttons);
    Play& play = world.play;
    const Id<Scope> scope = play.things.pool.find(hero)->scope;
    std::vector<Input>& inputs = solution.inputs;
    bool needsGoal = !way.goals.empty();
    for (size_t tick = 0, next = 0; tick < way.boxes.size(); ++tick) {
        const Rect expected = way.boxes[tick];
        needsGoal &= std::ranges::none_of(
            way.goals, [&](const Course::Feature* goal) { return isAboutToTouch(play, expected, *goal); });
        if (!needsGoal && tick >= way.binding) break;

        const i64 before = play.tasks.clockOf(scope);
        const auto isHeldUp = [&] { return play.things.pool.find(hero) && play.tasks.clockOf(scope) == before; };
        for (int held = 0; held < 10 * ticksPerSecond && isHeldUp(); ++held) {
            if (held > 0) inputs.insert(inputs.begin() + static_cast<i64>(next), Input());
            disarmEnemies(play);
            step(world, inputs[next++]);
        }
        const Thing* thing = play.things.pool.find(hero);
        if (thing && (boxOf(play, *thing).centre() - expected.centre()).length() <= tolerance) continue;
        solution.divertedAt = expected.centre();
        return;
    }
    if (needsGoal) solution.goalGoneAt = way.goals.back()->box.centre();
}

} // namespace clew::platformer
