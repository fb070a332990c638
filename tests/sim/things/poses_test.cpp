#include "support/playing.h"

namespace clew::testing {
namespace {

TEST(Poses, AThingIsInterpolatedFromWhereTheLastTickLeftIt) {
    Playing playing(R"(
        things.new("rect", { name = "early", x = 100000.25, vx = 60, spin = 120 })
        things.new("rect", { name = "jumpy", y = 500 })
        local late = things.new("rect", { name = "late", y = 900, vx = 60 })
        things.new("rect", { life = 3 / 60 }).destroyed:connect(function() late.x += 10 end)
        wait(2 / 60)
        things.find("jumpy"):teleport(50, 500))");
    const auto halfway = [&](const char* name) { return playing.thing(name).transformAt(0.5).origin.x; };
    playing.run(3);
    EXPECT_EQ(halfway("early"), 100002.75);
    EXPECT_EQ(playing.thing("early").turned, 2);
    EXPECT_EQ(halfway("jumpy"), 50);
    EXPECT_EQ(halfway("late"), 7.5) << "it was moved again after its velocity had moved it";
    playing.run(1);
    EXPECT_EQ(halfway("late"), 13.5);
    EXPECT_EQ(halfway("jumpy"), 50);
}

TEST(Poses, ThingsInARunMoveAsLoneOnesDo) {
    const auto played = [](const std::string& isAlone) {
        Playing playing("local isAlone = " + isAlone + R"(
            local scopes, all = { Scope.new(), Scope.new(), Scope.new() }, {}
            scopes[2].timeScale, scopes[3].timeScale = 0.3, 2.5
            for i = 1, 300 do
                scopes[i // 13 % 3 + 1]:spawn(function()
                    all[i] = things.new("rect", { vx = math.random() * 99, vy = -i, spin = i % 3 * 77,
                        drag = i // 5 % 3, life = i % 4 * math.random(12) / 60 })
                    if isAlone then things.new("group") end
                end)
            end
            for _ = 1, 20 do
                wait()
                for _, it in all do
                    print(it.alive and string.format("%.17g %.17g %.17g %.17g", it.x, it.y, it.rotation, it.life))
                end
            end)");
        EXPECT_EQ(playing.run(22).errors, "");
        return playing.printed;
    };
    const std::string inRuns = played("false");
    EXPECT_EQ(std::ranges::count(inRuns, '\n'), 6000);
    EXPECT_TRUE(inRuns == played("true"));
}

TEST(Poses, TweensOfThingsGiveTheNumbersThatTweensOfTablesDo) {
    Playing playing(R"(
        local scopes, twins = { Scope.new(), Scope.new() }, {}
        scopes[2].timeScale = 0.3
        local easings, directions = { "linear", "sine", "quad", "back", "elastic", "bounce" }, { "in", "out", "inOut" }
        local goals = { { x = 9 }, { x = -7, y = 300 }, { y = 1, rotation = 90, x = 5 } }
        local differing, moving = 0, 0
        for _ = 1, 40 do
            for _ = 1, 30 do
                local thing, twin = things.new("rect"), { x = 0, y = 0, rotation = 0 }
                local goal, seconds = goals[math.random(3)], math.random(2) == 1 and math.random(30) / 60 or 2e6
                local easing, direction = easings[math.random(6)], directions[math.random(3)]
                twins[thing] = twin
                scopes[math.random(2)]:spawn(function()
                    thing:tween(goal, seconds, easing, direction)
                    task.spawn(Step.tween(twin, goal, seconds, easing, direction))
                end)
            end
            wait()
            for thing, twin in twins do
                for key, value in twin do
                    differing += thing[key] == value and 0 or 1
                    moving += value == 0 and 0 or 1
                end
            end
        end
        print(differing, moving > 20000))");
    EXPECT_EQ(playing.run(42).printed, "0\ttrue\n");
    EXPECT_EQ(playing.errors, "");
}

TEST(Poses, ThingsKeepTheirOrderWhenSerialsRunOut) {
    Playing playing(R"(wait()
        for _, name in { "a", "b", "c" } do things.new("rect", { name = name }) end
        for _, thing in things.at(0, 0) do print(thing.name) end)");
    playing.run(1).world.play.things.serial = ~u32{0} - 2;
    EXPECT_EQ(playing.run(1).printed, "a\nb\nc\n");
}

} // namespace
} // namespace clew::testing
