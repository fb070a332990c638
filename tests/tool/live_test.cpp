#include "core/strings.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"
#include "tool/live/live.h"

namespace clew::testing {
namespace {

World carriedOver(const World& world, const Files& files) {
    Result<Successor> next = carryOver(world, gameOf(files));
    if (!next) raise("{}", next.problem().text());
    return load(next->game, next->save).world;
}

TEST(LiveReload, KeepsTheWholeWorldWhenOnlyCommentsChange) {
    Playing playing("local n = 0 while true do n += 1 wait() end");
    playing.run(9);
    EXPECT_EQ(
        hash(carriedOver(playing.world, {{"main.luau", "-- Counts.\nlocal n = 0 while true do n += 1 wait() end"}})),
        hash(playing.world));
}

TEST(LiveReload, KeepsTheLevelThePlayersPlaceAndTheVarsWhenCodeChanges) {
    Files files = {{"game.mwl", manifest("kit=level")}, {"main.luau", "state.vars.n = 1"},
        {"l.mwl", "[level]\nid=a\nscripts=a.luau\n[/level]\n[level]\nid=b\n[floor]\nw=99\n[/floor]\n[/level]"},
        {"a.luau", "state.vars.n = 5 level.win()"}};
    Playing playing(files);
    playing.run(40, "9 down right\n39 up right");
    files["main.luau"] = "state.vars.n = 2 time.ticked:connect(function() print(level.id, player.x, state.vars.n) end)";
    EXPECT_EQ(Playing(carriedOver(playing.world, files)).run(1).printed,
        fmt::format("b\t{}\t5\n", playing.world.play.things.pool[0].x));
    EXPECT_GT(playing.world.play.things.pool[0].x, 2);
}

TEST(LiveReload, AFightGoesOnWithANewNumberFunctionAndLine) {
    const auto version = [](int damage, const char* armour, const char* taunt) {
        return Files{{"main.luau", fmt::format(R"(
            local DAMAGE = {}
            local function hurt(boss) boss.health -= DAMAGE{} end
            wait()
            local boss = {{ health = 100 }}
            while true do wait(1) hurt(boss) print("{}", boss.health) end)",
                                       damage, armour, taunt)}};
    };
    Playing playing(version(10, "", "Is that all?"));
    playing.run(150);
    EXPECT_EQ(Playing(carriedOver(playing.world, version(30, " - 5", "Ouch!"))).run(60).printed, "Ouch!\t55\n");
}

TEST(LiveReload, GivesThePlaceOfWhatFailsInTheNewCode) {
    for (const char* script :
        {"\nerror('at once') while true do wait() end", "while true do wait()\nerror('soon') end"}) {
        Result<Successor> next = carryOver(
            Playing("while true do wait() end").run(1).world, gameOf({{"main.luau", script}}));
        ASSERT_FALSE(next);
        EXPECT_EQ(fmt::format("{}:{}", next.problem().file, next.problem().line), "main.luau:2");
    }
}

TEST(LiveReload, RewindsThroughReloadsAndStaysInTheNewCode) {
    const auto counting = [](int by) {
        return gameOf({{"main.luau", fmt::format("local n = 0 while true do wait() n += {} print(n) end", by)}});
    };
    std::optional<Session> session(std::in_place, counting(1), Session::Options{.rewinds = true});
    const auto play = [&](int ticks) {
        std::string printed;
        for (int i = 0; i < ticks; ++i) printed = session->advance().printed;
        return printed;
    };
    for (const int by : {100, 10'000}) {
        play(50);
        Result<Successor> next = carryOver(session->world(), counting(by));
        std::shared_ptr<Past> past = session->handOver();
        session.emplace(next->game, Session::Options{.save = next->save, .rewinds = true, .past = std::move(past)});
    }
    EXPECT_EQ(play(10), "105049\n");
    EXPECT_EQ(session->earliestTick(), 0);

    World recalled;
    session->recall(recalled, 60);
    EXPECT_EQ(Playing(recalled).run(1).printed, "11049\n");
    ASSERT_TRUE(session->rewind(30));
    EXPECT_EQ(play(1), "13049\n");
    ASSERT_TRUE(session->rewind(61));
    EXPECT_EQ(play(1), "10019\n");

    const Recording played = session->recording();
    Session again(session->world().game, {.replay = played});
    while (again.isReplaying()) EXPECT_TRUE(again.advance().errors.empty());
    EXPECT_EQ(hash(again.world()), hash(session->world()));
}

TEST(LiveReload, ReplaysTheInputsOfEverySessionOnTheNewCode) {
    const auto counting = [](int by) {
        return gameOf({{"main.luau",
            fmt::format("state.vars.n = 0 input.began:connect(function() state.vars.n += {} end)", by)}});
    };
    const Input tap = {{InputEvent::Kind::Down, "left"}, {InputEvent::Kind::Up, "left"}};
    Played played;
    Session first(counting(1), {});
    first.advance();
    first.advance(tap);
    Result<Successor> next = carryOver(first.world(), counting(10));
    played.keep(first);
    Session second(next->game, {.save = next->save});
    second.advance(tap);
    const auto countIn = [](const World& world) {
        return world.play.memory.get(world.play.state.vars, "n").asNumber();
    };
    EXPECT_EQ(countIn(second.world()), 11);
    Result<Successor> again = played.replay(second, counting(100));
    EXPECT_EQ(countIn(load(again->game, again->save).world), 200);
}

TEST(Timeline, RecallsAnyTickAndChangesNothing) {
    Session session(
        gameOf({{"main.luau", "while true do state.vars.n = random.number() wait() end"}}), {.rewinds = true});
    std::vector<u64> hashes;
    for (int i = 0; i < 70; ++i) {
        hashes.push_back(hash(session.world()));
        session.advance({{InputEvent::Kind::Point, "", 1.0 * i}});
    }
    World past;
    for (const i64 tick : {69, 0, 41, 20, 63}) {
        session.recall(past, tick);
        EXPECT_EQ(hash(past), hashes[tick]) << tick;
    }
    EXPECT_EQ(session.world().run.tick, 70);
}

TEST(Profile, NamesTheFunctionThatCostsMost) {
    const TempFolder scratch({{"game.mwl", manifest()},
        {"main.luau",
            "local function cheap() end\nlocal function dear()\n"
            "table.sort(string.split(string.rep('b,a,', 5000)))\nend\nwhile true do cheap() dear() wait() end"}});
    const std::string out = scratch.shell("clew run --headless --ticks 30 --profile").out;
    EXPECT_THAT(out, HasSubstr("over 30 ticks"));
    EXPECT_THAT(std::string(splitWords(out, "\n").at(2)), ::testing::ContainsRegex("dear +main.luau:3"));
}

} // namespace
} // namespace clew::testing
