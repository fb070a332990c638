#include "sim/saves/exact.h"
#include "support/cave.h"
#include "support/updating.h"

namespace clew::testing {
namespace {

const std::string pyramid = R"(
    local physics = require("@clew/physics")
    things.new("rigidBody", { type = "static", y = 10, w = 4000, h = 20 })
    local boxes = {}
    for row = 0, ROWS - 1 do
        for column = 0, ROWS - 1 - row do
            local x, y = (column + row / 2) * 25, -12 - 24 * row
            table.insert(boxes, things.new("rigidBody", { x = x, y = y, w = 24, h = 24, data = { x = x, y = y } }))
        end
    end
)";

std::string pyramidOf(int rows) { return fmt::format("local ROWS = {}\n{}", rows, pyramid); }

TEST(Physics, APyramidOf210BoxesStandsForAMinuteAndSleeps) {
    Playing playing(pyramidOf(20) + R"(
        wait(60)
        local asleep, strayed = 0, 0
        for _, box in boxes do
            asleep += if box.asleep then 1 else 0
            strayed = math.max(strayed, box:distanceTo(box.data.x, box.data.y))
        end
        print(asleep, if strayed < 4 then "stands" else strayed))");
    EXPECT_EQ(playing.run(3601).printed, "210\tstands\n");
}

TEST(Physics, AChainOf30LinksHolds) {
    Playing playing(R"(
        require("@clew/physics")
        local links, widest = {}, 0
        for i = 1, 30 do
            links[i] = things.new("rigidBody", { x = 16 * i - 8, w = 20, h = 6, shape = "capsule" })
            things.new("joint", { body = links[i], other = links[i - 1], anchor = { 16 * i - 16, 0 } })
        end
        for _ = 1, 600 do
            wait()
            for i = 2, 30 do
                local gap = vector.create(links[i]:toWorld(-8, 0)) - vector.create(links[i - 1]:toWorld(8, 0))
                widest = math.max(widest, vector.magnitude(gap))
            end
        end
        print(if widest < 3 then "holds" else widest, links[30].y > 200))");
    EXPECT_EQ(playing.run(601).printed, "holds\ttrue\n");
}

/// A ball wrecks a pyramid in a cave, among every shape and joint, while things come, go and change.
Files collapse() {
    return caveGame(
        "#..................# #..................# #..................# #..................# #..................# "
        "#..................# #.............../#.# #....|......../###.# ####################",
        R"(
        local physics = require("@clew/physics")
        local all, heard = {}, 0
        local function body(properties)
            local made = things.new("rigidBody", properties)
            made.collided:connect(function(_, impact) state.vars.heard = (state.vars.heard or 0) + impact.speed end)
            table.insert(all, made)
            return made
        end
        for row = 0, 5 do
            for column = 0, 5 - row do body({ x = 110 + (column + row / 2) * 13, y = 122 - 12 * row, w = 12, h = 12 }) end
        end
        body({ x = 250, y = 40, points = { { -10, -10 }, { 0, 0 }, { 10, -10 }, { 10, 10 }, { -10, 10 } } })
        body({ x = 150, y = 60, w = 40, h = 40, sensor = true, type = "static" })
        body({ x = 220, y = 110, w = 30, h = 4, type = "kinematic", spin = 200 })
        for i, kind in { "revolute", "distance", "prismatic", "weld", "wheel", "mouse" } do
            local a, b = body({ x = 30 * i, y = 10, w = 14, h = 6, shape = "capsule" }), body({ x = 30 * i + 9, y = 24, radius = 5 })
            things.new("joint", { type = kind, body = a, other = b, motorSpeed = 40, max = 30, breakForce = 4000 })
        end
        wait(0.7)
        body({ x = 30, y = 100, radius = 7, density = 9, vx = 1500 })
        while true do
            wait(0.1)
            local any = random.pick(all)
            if not any.alive then continue end
            random.pick({
                function() any:destroy() end,
                function() any.scale = 1.3 end,
                function() any.y -= 40 end,
                function() any.type = random.pick({ "static", "dynamic", "kinematic" }) end,
                function() any:applyImpulse(20, -40, any.x + 3, any.y) end,
                function() map:tiles("Walls"):set(random.integer(1, 18), 7, 0) end,
                function() body({ x = any.x, y = 5, radius = 4, bounce = 0.8 }) end,
                function() time.scale = random.pick({ 0.5, 1, 2 }) end,
            })()
        end)");
}

TEST(Physics, ASaveAtAnyTickOfACollapseHasTheSameFuture) {
    for (const u64 seed : {1, 2}) {
        Playing playing(collapse(), {.seed = seed});
        // The first goes on in one Box2D world. The others begin a new one at every tick.
        World saved = playing.world;
        World copied = playing.world;
        World spare;
        for (int i = 0; i < 240; ++i) {
            playing.run(1);
            step(saved, {});
            step(copied, {});
            std::swap(spare = copied, copied);
            if (seed == 1) saved = load(saved.game, save(saved)).world;
            ASSERT_EQ(hash(saved), hash(playing.world)) << i << ": " << *firstDifference(saved, playing.world);
            ASSERT_EQ(hash(copied), hash(playing.world)) << i << ": " << *firstDifference(copied, playing.world);
        }
        EXPECT_EQ(playing.errors, "");
        EXPECT_GT(playing.world.play.memory.get(playing.world.play.state.vars, "heard").asNumber(), 2000);
    }
}

TEST(Physics, AnUpdateChangesBodiesAndJointsInPlay) {
    EXPECT_EQ(Updating(R"(
        local physics = require("@clew/physics")
        local floor = things.new("rigidBody", { type = "static", y = <<110|210>>, w = 400, h = 20 })
        local box = things.new("rigidBody", { w = 20, h = <<20|40>> })
        <<|local extra = things.new("rigidBody", { name = "extra", x = 100, radius = 5 })>>
        local bob = things.new("rigidBody", { x = 900, y = 50, radius = 5 })
        things.new("joint", { type = "distance", body = bob, otherAnchor = { 900, 0 }, length = <<50|80>> })
        wait(5)
        print(math.round(box.y), math.round(things.find("extra").y), math.round(bob.y)))")
                  .next(),
        "180\t195\t80\n");
}

TEST(Physics, AnUpdateThatChangesNothingOfItKeepsItsFuture) {
    const std::string script = pyramidOf(6) + R"(
        wait(2.3)
        things.new("rigidBody", { x = -90, y = -30, radius = 12, density = 9, vx = 900 })
        wait(2)
        print("<<old|new>>", boxes[21].x, boxes[21].y))";
    const std::string unchanged = Playing(versionOf({{"main.luau", script}}, 1)).run(300).printed;
    EXPECT_THAT(unchanged, HasSubstr("new"));
    EXPECT_EQ(Updating(script).next(), unchanged);
}

TEST(Physics, TooManyBodiesInOnePlaceAreRefused) {
    Playing playing("require('@clew/physics') for _ = 1, 5000 do things.new('rigidBody', { radius = 9 }) end");
    EXPECT_THAT(playing.run(1).errors, HasSubstr("pairs of bodies overlap"));
}

} // namespace
} // namespace clew::testing
