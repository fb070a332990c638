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

TEST(Poses, ThingsKeepTheirOrderWhenSerialsRunOut) {
    Playing playing(R"(wait()
        for _, name in { "a", "b", "c" } do things.new("rect", { name = name }) end
        for _, thing in things.at(0, 0) do print(thing.name) end)");
    playing.run(1).world.play.things.serial = ~u32{0} - 2;
    EXPECT_EQ(playing.run(1).printed, "a\nb\nc\n");
}

} // namespace
} // namespace clew::testing
