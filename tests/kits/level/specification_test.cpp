// The four scripts of the specification, unchanged, played as it describes them.

#include "sim/kinds/label.h"
#include "sim/tick.h"
#include "support/outside.h"

#include <set>

namespace clew::testing {
namespace {

class Specification : public ::testing::Test {
protected:
    void SetUp() override {
        if (sharedFolder().empty()) GTEST_SKIP();
    }

    static Playing start(const std::string& name, const std::string& level = "") {
        return Playing(
            Files{{level.empty() ? "main.luau" : name, readFile(sharedFolder() / "spec/luawe-scripts" / name)},
                {"game.mwl", manifest("kit=level") + level}});
    }

    static std::vector<Id<Thing>> ofKind(const World& world, std::string_view kind) {
        std::vector<Id<Thing>> found;
        world.play.things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
            if (world.game->api.kinds[thing.kind].type->name == kind) found.push_back(id);
        });
        return found;
    }

    static const Thing& only(const World& world, std::string_view kind) {
        return *world.play.things.pool.find(ofKind(world, kind).at(0));
    }

    static std::string words(World world) {
        Requests requests;
        Tick tick(world, requests);
        u8 hint = 0;
        const Value text = tick.get(tick.handleOf(ofKind(world, "text").at(0)), tick.name("text"), hint);
        return std::string(tick.memory.text(text));
    }

    static Playing maze() {
        return start("maze.luau", "[level]\nid=maze\nscripts=maze.luau\n[text]\nname=clock\ny=-3\n[/text]\n[/level]\n");
    }

    static std::set<std::pair<double, double>> floors(const World& world) {
        std::set<std::pair<double, double>> places;
        for (const Id<Thing> id : ofKind(world, "floor"))
            places.emplace(world.play.things.pool.find(id)->x, world.play.things.pool.find(id)->y);
        return places;
    }
};

TEST_F(Specification, TheBeatIsCountedAndKicksOnEveryFourth) {
    Playing playing = start("beat.luau");
    playing.run(120);
    EXPECT_EQ(playing.printed, "bar 1 begins\n");
    EXPECT_EQ(words(playing.world), "Beat 3");
    EXPECT_EQ(playing.world.play.camera.pulsing.began, 0);
    playing.run(1);
    EXPECT_EQ(playing.printed, "bar 1 begins\nbar 2 begins\n");
    EXPECT_EQ(words(playing.world), "Beat 4");
    EXPECT_EQ(playing.world.play.camera.pulsing.began, 120);
    EXPECT_EQ(playing.errors, "");
}

TEST_F(Specification, TheButtonOpensTheDoor) {
    Playing playing = start("door.luau");
    playing.run(21, "0 down right\n20 up right");
    EXPECT_EQ(playing.printed, "the button was pressed\n");
    EXPECT_EQ(only(playing.world, "deco").alpha, 0.3);
    playing.run(120, "60 down right\n119 up right");
    EXPECT_EQ(playing.printed, "the button was pressed\nthe door is open\n");
    EXPECT_EQ(only(playing.world, "block").y, -3);
    EXPECT_GT(only(playing.world, "cube").x, 7);
    EXPECT_EQ(playing.world.run.tries, 1);
}

TEST_F(Specification, TheDoorIsInTheWayUntilItHasMoved) {
    Playing playing = start("door.luau");
    playing.run(1, "0 down right");
    // The cube cannot get there before the door has gone, so it is put there.
    World& world = playing.world;
    world.play.things.pool.find(ofKind(world, "cube")[0])->x = 4;
    EXPECT_EQ(playing.run(5).world.run.tries, 2);
}

TEST_F(Specification, ThreeLivesLastThreeSecondsEach) {
    Playing playing = start("lives.luau");
    playing.run(60, "0 down right\n40 up right");
    EXPECT_EQ(words(playing.world), "Lives: 2");
    EXPECT_EQ(only(playing.world, "cube").w, 0.7);
    EXPECT_EQ(words(playing.run(140).world), "Lives: 2");
    EXPECT_EQ(words(playing.run(30).world), "Lives: 1");
    EXPECT_EQ(words(playing.run(180).world), "Lives: 0");
    EXPECT_EQ(playing.world.run.tries, 1);
    EXPECT_EQ(words(playing.run(180).world), "Lives: 3");
    EXPECT_EQ(playing.world.run.tries, 2);
    EXPECT_EQ(playing.errors, "");
}

TEST_F(Specification, TheMazeComesBackAsItWasWhenTimeRunsOut) {
    Playing playing = maze();
    const auto built = floors(playing.run(10).world);
    EXPECT_EQ(built.size(), 45 + 44);
    EXPECT_EQ(words(playing.run(1790).world), "0.1");
    EXPECT_EQ(words(playing.run(5).world), "30.0");
    EXPECT_EQ(playing.world.run.tries, 2);
    EXPECT_EQ(floors(playing.world), built);
}

TEST_F(Specification, TheMazeCanBeWon) {
    Playing playing = maze();
    const auto places = floors(playing.run(10).world);
    const Vec2 goal{only(playing.world, "deco").x, only(playing.world, "deco").y};
    const std::array<std::pair<Vec2, std::string>, 4> ways = {
        {{{1, 0}, "right"}, {{-1, 0}, "left"}, {{0, 1}, "down"}, {{0, -1}, "up"}}};
    std::vector<std::string> route;
    const std::function<bool(Vec2, Vec2)> search = [&](Vec2 at, Vec2 came) {
        return at == goal || std::ranges::any_of(ways, [&](const auto& way) {
            const Vec2 corridor = at + way.first * 1.5;
            if (way.first == came * -1 || !places.contains({corridor.x, corridor.y}) ||
                !search(at + way.first * 3, way.first))
                return false;
            route.insert(route.begin(), way.second);
            return true;
        });
    };
    ASSERT_TRUE(search({}, {}));
    for (const std::string& action : route) {
        playing.run(30, "0 down " + action);
        playing.run(1, "0 up " + action);
    }
    EXPECT_THAT(playing.printed, ::testing::MatchesRegex("out in [0-9.]+ seconds\n"));
    EXPECT_EQ(playing.world.run.tries, 1);
}

} // namespace
} // namespace clew::testing
