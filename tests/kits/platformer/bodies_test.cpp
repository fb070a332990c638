#include "kits/platformer/side_view.h"

namespace clew::testing {
namespace {

constexpr const char* longFloor = ".\n.\n.\n.\n####################";

TEST(Bodies, OneThatFalls50PixelsATickRestsExactlyOnAThinFloor) {
    for (int start = 0; start < 50; start += 7) {
        Playing game(sideViewFiles(".\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n####",
            fmt::format(
                "map.scale = 0.5\nthings.new('body', {{ name = 'b', w = 8, h = 8, x = 20, y = {}, vy = 3000 }})",
                start)));
        EXPECT_EQ(game.run(20).thing("b").y, 192 - 4);
        EXPECT_EQ(game.thing("b").vy, 0);
    }
}

TEST(Bodies, NoSpeedGetsOutOfARoomOrIntoItsRock) {
    Playing game(sideViewFiles("##########\n#........#\n#..#..=..#\n#...../#.#\n#.\\../##.#\n##########", R"(
        local balls = {}
        for i = 1, 12 do
            balls[i] = things.new("body", { x = 40 + i * 18, y = 44, w = i, h = 13 - i, bounce = 0.9, solid = true })
        end
        time.ticked:connect(function()
            for _, ball in balls do
                if random.chance(0.1) then ball:launch(random.number(360), 10 ^ random.number(1, 6)) end
                assert(ball.x > 32 and ball.x < 288 and ball.y > 32 and ball.y < 160, "it is out")
                local x, y = map:cellAt(ball)
                assert(map:tiles("ground"):get(x, y) ~= 0, "it is in the rock")
                assert(#ball:overlapping() == 0, "it is in another")
            end
        end))"));
    EXPECT_EQ(game.run(400).errors, "");
}

TEST(Bodies, GroupsChooseWhatBlocks) {
    SideView game(longFloor, "x = 20, y = 128, blockedBy = 'crate'", R"(
        things.new("body", { x = 100, y = 112, w = 32, h = 32, solid = true, tags = "friend" })
        things.new("body", { x = 200, y = 112, w = 32, h = 32, solid = true, tags = "crate" }))");
    EXPECT_EQ(game.after(90, "0 down right").x, 200 - 16 - 10);
}

TEST(Bodies, AShotStrikesWhatItPassesInOneTickInOrder) {
    SideView game(longFloor, "x = 20, y = 128", R"(
        for _, x in { 300, 200, 900 } do
            things.new("body", { x = x, y = 50, w = 2, h = 2, gravity = 0, tags = "foe" })
        end
        things.new("body", { y = 50, w = 2, h = 2, vx = 30000, gravity = 0, strikes = "foe",
            struck = function(foe) print(foe.x) end }))");
    EXPECT_EQ(game.printed, "200\n300\n");
    EXPECT_EQ(game.run(9).printed, "200\n300\n900\n");
}

TEST(Bodies, AFallingHeroIsHurtByEveryThinDanger) {
    for (const bool isTile : {false, true}) {
        Playing game(sideViewFiles(isTile ? ".\n^\n.\n.\n#" : ".\n.\n.\n.\n#", fmt::format(R"(
            if not {} then things.new("rect", {{ x = 16, y = 48, h = 2, tags = "danger" }}) end
            local hurt = 0
            for i = 1, 30 do
                local hero = things.new("hero", {{ x = 16, y = -100 - i, w = 4, h = 4, vy = 1800, maxFall = 1800 }})
                hero.hurt:once(function() hurt += 1 end)
            end
            wait(0.5)
            print(hurt))",
                                                                                   isTile)));
        EXPECT_EQ(game.run(40).printed, "30\n");
    }
}

TEST(Bodies, AFastDangerHurtsButOneThatIsPlacedDoesNot) {
    SideView game(longFloor, "x = 320, y = 128", R"(
        hero.hurt:connect(function(danger) print(danger.name) end)
        things.new("rect", { name = "shot", x = 100, y = 120, w = 2, h = 2, vx = 9000, tags = "danger" })
        things.new("mover", { name = "saw", x = 330, y = 20, w = 2, h = 2, tags = "danger", speed = 1200,
            repeats = "restart", path = { { 100, 0 }, { 100, 200 }, { -20, 200 } } })
        local placed = things.new("rect", { name = "placed", x = 200, y = 120, w = 2, h = 2, tags = "danger" })
        wait(0.2)
        placed.x = 400
        wait(0.2)
        hero.x = 450
        wait()
        hero.x = 320)");
    EXPECT_EQ(game.run(90).printed, "shot\n");
}

TEST(Bodies, APatrolTurnsAtWallsAndEdges) {
    SideView game(
        ".\n#\n######", "y = -1e6", "things.new('body', { name = 'b', x = 99, y = 54, w = 20, h = 20, patrol = 90 })");
    double least = 99, most = 99;
    for (int i = 0; i < 400; ++i) {
        least = std::min(least, game.run(1).thing("b").x);
        most = std::max(most, game.thing("b").x);
    }
    EXPECT_EQ(least, 42);
    EXPECT_NEAR(most, 182, 2);
    EXPECT_EQ(game.thing("b").y, 54);
}

TEST(Bodies, OneOutOfViewSleeps) {
    SideView game(longFloor, "x = 20, y = 128", R"(
        things.new("body", { name = "b", x = 5000, w = 8, h = 8, sleeps = true })
        wait(1)
        camera.x = 5000)");
    EXPECT_EQ(game.run(50).thing("b").y, 0);
    EXPECT_GT(game.run(20).thing("b").y, 0);
}

TEST(Movers, OneOutOfViewSleepsAndKeepsToItsTimetable) {
    SideView game(longFloor, "x = 20, y = 128", R"(
        for _, name in { "awake", "sleeper" } do
            things.new("mover", { name = name, x = 5000, w = 8, h = 8, speed = 50, sleeps = name == "sleeper", path = { { x = 5200, y = 0 } } })
        end
        wait(1)
        print(things.find("sleeper").asleep)
        camera.x = 5000
        wait(0.1)
        print(things.find("sleeper").asleep))");
    EXPECT_EQ(game.run(80).printed, "true\nfalse\n");
    EXPECT_EQ(game.thing("sleeper").x, game.thing("awake").x);
}

TEST(Movers, APlatformCarriesAHeroAllTheWayRound) {
    for (const char* sort : {"solid", "oneWay"}) {
        SideView game(".", "x = 5, y = -8",
            fmt::format(R"(things.new("mover", {{ name = "lift", w = 64, h = 16,
            {} = true, speed = 400, repeats = "loop", path = {{ {{ x = 90, y = -70 }}, {{ x = 90, y = 200 }} }} }}))",
                sort));
        game.run(10);
        const double beside = game.hero().x - game.thing("lift").x;
        for (int i = 0; i < 200; ++i) {
            game.run(1);
            ASSERT_EQ(game.hero().y, game.thing("lift").y - 8) << sort << i;
            ASSERT_EQ(game.hero().x - game.thing("lift").x, beside);
        }
    }
}

TEST(Movers, OnePushesAHeroAndCrushesItAgainstAWall) {
    SideView game(".\n.....#\n######", "x = 100, y = 64", R"(
        things.new("mover", { x = 40, y = 48, w = 32, h = 32, solid = true, vx = 60 })
        hero.hurt:once(function(by) print(by, hero.x) end))");
    EXPECT_EQ(game.after(59).x, 126);
    EXPECT_EQ(game.printed, "");
    EXPECT_EQ(game.run(30).printed, "nil\t150\n");
}

TEST(Movers, OneFallsOnceItIsStoodOnAndComesBack) {
    SideView game(longFloor, "x = 100, y = 32", R"(
        things.new("mover", { x = 100, y = 40, w = 64, h = 16, oneWay = true, fallsAfter = 0.5, returnsAfter = 1,
            switched = function(present) print(present, time.tick) end }))");
    EXPECT_EQ(game.after(29).y, 32);
    EXPECT_EQ(game.after(100).y, 128);
    EXPECT_EQ(game.printed, "false\t30\ntrue\t90\n");
}

TEST(Movers, AHazardHurtsOnlyWhileItIsOn) {
    SideView game(longFloor, "x = 100, y = 128", R"(
        things.new("mover", { x = 100, y = 120, w = 8, h = 8, tags = "danger", on = 0.25, off = 0.75 })
        local ticks = 0
        hero.hurt:connect(function() ticks += 1 end)
        wait(1)
        ticks = 0
        wait(2)
        print(ticks))");
    EXPECT_EQ(game.run(200).printed, "30\n");
}

TEST(Heroes, DangerousTilesAndTheAbyssHurt) {
    const std::string script = "hero.hurt:once(function(by) print(by, hero.x // 32) end)";
    EXPECT_EQ(SideView(".\n....^\n########", "x = 20, y = 64", script).run(60, "0 down right").printed, "nil\t3\n");
    EXPECT_EQ(SideView(".\n#", "x = 200", script).run(60).printed, "nil\t6\n");
}

} // namespace
} // namespace clew::testing
