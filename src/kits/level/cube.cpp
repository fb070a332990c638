#include "kits/level/cube.h"

#include "kits/level/pieces.h"
#include "kits/level/progress.h"
#include "sim/tasks/event.h"
#include "sim/things/queries.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::level {
namespace {

using Fate = Cube::Fate;

double cubeSize(Thing& thing) { return thing.w; }
void setCubeSize(Thing& thing, double size) { thing.w = thing.h = size; }

void revive(Cube& cube) {
    if (cube.fate == Fate::Sunk || cube.fate == Fate::Struck)
        raise("revive works only in a player.hurt handler, before its first wait");
    cube.fate = Fate::Alive;
}

bool isInPlay(Tick& tick) {
    return tick.play.kit<Progress>().phase == Progress::Phase::Playing &&
           !tick.play.tasks.isStopped(tick.play.kit<Progress>().scope);
}

bool isOverFloor(Tick& tick) {
    // Two floors that meet leave no crack between them, however their edges were rounded.
    const Shape foot = Shape::circle(tick.play.things.placement(tick.thing(cubeId)).origin, 1e-6);
    return std::ranges::any_of(tick.space.near(foot.bounds(), Tags::named(tick, "floor")),
        [&](const Space::Found& floor) { return floor.shape.overlaps(foot); });
}

void hurtCube(Tick& tick, Id<Thing> by) {
    auto& cube = tick.part<Cube>(cubeId);
    cube.fate = Fate::Hurting;
    fire(tick, cube.hurt, {tick.handleOf(by)});
    if (cube.fate != Fate::Hurting) return;
    cube.fate = isInPlay(tick) ? (by ? Fate::Struck : Fate::Sunk) : Fate::Alive;
    if (cube.fate == Fate::Alive) return;
    playOnce(tick, by ? "@hurt" : "@splash");
    failLevel(tick);
}

} // namespace

Vec2 findOrMakeStart(Tick& tick, Vec2 otherwise) {
    const Name name = tick.name("start");
    std::optional<Id<Thing>> id = findThing(tick, name);
    if (!id) {
        id = makeThing(tick, tick.api.kindOf(floorKind()), [&](Id<Thing> made) {
            Thing& floor = tick.thing(made);
            floor.x = otherwise.x;
            floor.y = otherwise.y;
            floor.w = floor.h = 3;
            renameThing(tick, made, name);
        });
    }
    const Thing& start = tick.thing(*id);
    return tick.play.things.placement(start)(start.box().centre());
}

void resetCube(Tick& tick, Vec2 at) {
    Thing& thing = tick.thing(cubeId);
    thing.x = at.x;
    thing.y = at.y;
    thing.vx = thing.vy = thing.rotation = 0;
    thing.w = thing.h = thing.alpha = thing.scaleX = thing.scaleY = 1;
    thing.visible = true;
    thing.jump();
    tick.space.moved(cubeId);
    auto& cube = tick.part<Cube>(cubeId);
    cube = {.hurt = cube.hurt};
}

void moveCube(Tick& tick) {
    if (!isInPlay(tick)) return;
    auto& cube = tick.part<Cube>(cubeId);
    Thing& thing = tick.thing(cubeId);
    const Vec2 stick = readStick(tick, {}, {}, {}, {}, {});
    const double speed = cube.speed * tick.play.tasks.rateOf(tick.play.kit<Progress>().scope);
    thing.x += stick.x * speed / ticksPerSecond;
    thing.y += stick.y * speed / ticksPerSecond;
    cube.heading = cube.heading + (stick - cube.heading) * 0.25;
}

void meetThings(Tick& tick) {
    if (!isInPlay(tick)) return;
    for (const Id<Thing> coin : thingsOverlapping(tick, cubeId, Tags::named(tick, "coin"))) {
        ++tick.play.kit<Progress>().coins;
        playOnce(tick, "@coin");
        destroyThing(tick, coin);
    }
    if (isInPlay(tick) && !thingsOverlapping(tick, cubeId, Tags::named(tick, "goal")).empty()) {
        playOnce(tick, "@win");
        winLevel(tick);
    }
    if (!isInPlay(tick) || tick.part<Cube>(cubeId).god) return;
    const ThingList dangers = thingsOverlapping(tick, cubeId, Tags::named(tick, "danger"));
    if (!dangers.empty())
        hurtCube(tick, dangers[0]);
    else if (!isOverFloor(tick))
        hurtCube(tick, {});
}

const Type& describe(Fate /*tag*/) {
    static const Type type = choice<Fate>("Fate", "", {"alive", "hurting", "sunk", "struck"});
    return type;
}

const Type& Cube::describe() {
    static const Type type = record<Cube>("cube",
        "The global `player`, and the only thing of its kind. Each level's start puts its place, size, "
        "speed and god mode back.",
        {
            computed<&cubeSize>("size", "Sets both w and h.")
                .setBy(function<&setCubeSize>("size", "value"))
                .range(0)
                .with(Notifies),
            field("speed", &Cube::speed, "In tiles a second."),
            field("god", &Cube::god, "While it is true, nothing hurts."),
            field("hurt", &Cube::hurt,
                "Happens in every tick that it touches a danger, with that thing, or is over water, "
                "with nil. Unless a handler revives it, the level fails."),
            internal("fate", &Cube::fate),
            internal("heading", &Cube::heading, Cosmetic),
        },
        {function<&revive>("revive", "", "Inside a `hurt` handler, saves it this once.")},
        {.changed = Thing::describe().changed});
    return type;
}

} // namespace clew::level
