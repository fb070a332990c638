#include "kits/platformer/side_view.h"
#include "kits/platformer/solve.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"

namespace clew::testing {
namespace {

/// A level whose coins and goal are placed by cell. It prints "won" or "hurt".
SideView courseOf(std::string_view cells, std::string_view hero, const std::string& script) {
    return {cells, hero, R"(
        local function put(tags, x, y)
            return things.new("rect", { tags = tags, x = x * 32 + 16, y = y * 32 + 16, w = 16, h = 16 })
        end
        hero.hurt:once(function() print("hurt") end)
        hero.touched:connect(function(it)
            if it:is("coin") then it:destroy() end
            if it:is("goal") and things.count("coin") == 0 then print("won") end
        end))" + script};
}

/// Whether the search finds a way, which must then win when it is played.
bool isWinnable(SideView game) {
    const platformer::Solution solution = *platformer::solveLevel(game.world, false);
    EXPECT_FALSE(solution.cutShort);
    for (const Input& input : solution.inputs) game.tick(input);
    EXPECT_THAT(game.printed, Not(HasSubstr("hurt")));
    EXPECT_EQ(game.printed.ends_with("won\n"), solution.complete);
    return solution.complete;
}

TEST(Search, UsesTheHerosOwnAbilities) {
    const auto overGap = [](size_t cells, std::string_view abilities) {
        return isWinnable(courseOf(".\n.\n.\n####" + std::string(cells, '.') + "####",
            fmt::format("x = 20, y = 96, {}", abilities), fmt::format(" put('goal', {}, 2)", cells + 7)));
    };
    EXPECT_TRUE(overGap(7, ""));
    EXPECT_FALSE(overGap(7, "speed = 200"));
    EXPECT_FALSE(overGap(10, ""));
    EXPECT_TRUE(overGap(9, "canDash = true"));
    EXPECT_TRUE(overGap(13, "airJumps = 1"));

    const char* wall = ".\n.\n....##\n....##\n....##\n######";
    EXPECT_TRUE(isWinnable(courseOf(wall, "x = 20, y = 160", " put('goal', 5, 1)")));
    EXPECT_FALSE(isWinnable(courseOf(wall, "x = 20, y = 160, jumpSpeed = 400", " put('goal', 5, 1)")));
}

TEST(Search, NoFallIsFastEnoughToPassAThinDanger) {
    const auto pastWire = [](int width) {
        return isWinnable(courseOf(".\n.\n.\n.\n.\n.\n.\n.\n##", "x = 32, y = 0, hurtScale = 0.1",
            fmt::format(
                " put('goal', 0, 7) things.new('rect', {{ y = 150, w = {}, h = 1, tags = 'danger' }})", width)));
    };
    EXPECT_TRUE(pastWire(20));
    EXPECT_FALSE(pastWire(4000));
}

TEST(Search, TakesTheFarCoinBeforeADropWithNoWayBack) {
    EXPECT_TRUE(isWinnable(courseOf(".\n.\n#.##################\n#.#\n#.#\n#.#\n#.#\n#......#\n########",
        "x = 80, y = 64", " put('coin', 1, 5) put('coin', 18, 1) put('goal', 6, 7)")));
}

TEST(Search, WaitsForTimetablesAndRidesPlatforms) {
    const char* tunnel = "############\n............\n############";
    const std::string beam =
        " put('goal', 11, 1) things.new('mover', { x = 200, y = 48, w = 40, h = 32, tags = 'danger', ";
    EXPECT_TRUE(isWinnable(courseOf(tunnel, "x = 20, y = 64", beam + "on = 3, off = 0.6 })")));
    EXPECT_FALSE(isWinnable(courseOf(tunnel, "x = 20, y = 64, jumpSpeed = 0", beam + "on = 3, off = 0.1 })")));

    const char* chasm = ".\n.\n.\n###....................###";
    EXPECT_TRUE(isWinnable(courseOf(chasm, "x = 20, y = 96", R"( put("goal", 25, 2)
        things.new("mover", { x = 600, y = 104, w = 48, h = 16, solid = true, speed = 120,
            path = { { x = -400, y = 0 } } }))")));
    EXPECT_TRUE(isWinnable(courseOf(chasm, "x = 20, y = 96", R"( put("coin", 25, 2) put("goal", 0, 1)
        for x = 220, 620, 130 do
            things.new("mover", { x = x, y = 104, w = 40, h = 16, oneWay = true, fallsAfter = 0.3, returnsAfter = 4 })
        end)")));
}

TEST(Search, NamesWhatCannotBeReachedAndWhereOneIsStuck) {
    const SideView game = courseOf(
        ".\n.\n###..###....###\n###..###....#.#\n###..###....###\n###..#######\n###..#\n######", "x = 20, y = 64",
        " put('coin', 13, 3).name = 'walled' put('coin', 1, 0) put('goal', 14, 1)");
    const platformer::Solution solution = *platformer::solveLevel(game.world);
    EXPECT_FALSE(solution.complete);
    ASSERT_EQ(solution.missed.size(), 1);
    EXPECT_EQ(solution.missed[0].what, "walled");
    ASSERT_EQ(solution.deadEnds.size(), 1);
    EXPECT_NEAR(solution.deadEnds[0].x, 128, 32);
    EXPECT_EQ(solution.deadEnds[0].y, 224 - 12);
}

TEST(Search, TriesItsRouteAgainstTheGamesScripts) {
    const auto solved = [](const std::string& script) {
        return *platformer::solveLevel(
            courseOf(".\n.\n.\n############", "x = 20, y = 96", " put('coin', 3, 2) put('goal', 11, 2) " + script)
                .world);
    };
    const auto at = [](const char* cell, const char* action) {
        return fmt::format("put('trigger', {}, 2).h = 500 hero.touched:connect(function(it) if it:is('trigger') then "
                           "{} end end)",
            cell, action);
    };
    const platformer::Solution plain = solved("");
    EXPECT_TRUE(plain.complete && !plain.divertedAt && !plain.goalGoneAt);
    EXPECT_NEAR(solved(at("6", "hero:teleport(20, 96)")).divertedAt.value_or(Vec2()).x, 6 * 32, 16);
    EXPECT_TRUE(solved(at("6", "hero:destroy()")).divertedAt);
    EXPECT_FALSE(solved(at("11", "hero:destroy()")).divertedAt);
    for (const char* change : {"goal:destroy()", "goal.y -= 300", "goal.collides = false", "goal.tags = nil"}) {
        const std::string action = fmt::format("for _, goal in things.all('goal') do {} end", change);
        EXPECT_NEAR(solved(at("6", action.c_str())).goalGoneAt.value_or(Vec2()).x, 11.5 * 32, 16) << change;
    }
    EXPECT_FALSE(solved("hero.touched:connect(function(it) it:destroy() end)").goalGoneAt);
    const platformer::Solution frozen = solved(at("6", "time.freeze(0.2)"));
    EXPECT_FALSE(frozen.divertedAt);
    EXPECT_EQ(frozen.inputs.size(), plain.inputs.size() + 12);
}

TEST(Search, AScriptCanDriveItsRouteAndLimitItsWork) {
    SideView game = courseOf(".\n.\n.....^\n##########", "x = 20, y = 96", R"( put("coin", 3, 0) put("goal", 9, 2)
        print(hero:search(10).cutShort)
        hero:drive(hero:search().inputs))");
    EXPECT_EQ(game.run(300).printed, "true\nwon\n");
    const char* farApart =
        "things.new('rect', { x = 1e8, tags = 'coin' }) things.new('hero', { w = 8, h = 8 }):search()";
    EXPECT_THAT(Playing(farApart, "kit=platformer").run(1).errors, HasSubstr("too large to search"));
    EXPECT_FALSE(platformer::solveLevel(Playing("", "kit=platformer").run(1).world));
}

TEST(Search, SpreadOverTicksFindsTheSameRouteThoughItIsSavedInEach) {
    // It must go back for the far coin, and give up the walled one.
    SideView game = courseOf(".\n.\n#.##################\n#.#\n#.#...###\n#.#...#.#\n#.#######\n#......#\n########",
        "x = 80, y = 64", R"( put("coin", 1, 5) put("coin", 18, 1) put("coin", 7, 5) put("goal", 6, 7)
        wait(0.1)
        local whole, search, parts, route = hero:search(), hero:newSearch(), 0, nil
        repeat
            wait()
            route, parts = search:advance(700), parts + 1
        until route
        print(parts > 20, #route.missed, #route.inputs > 200, table.concat(route.inputs) == table.concat(whole.inputs)))");
    for (int i = 0; i < 2000 && game.printed.empty() && game.errors.empty(); ++i) {
        World loaded = load(game.world.game, save(game.run(1).world)).world;
        ASSERT_EQ(hash(loaded), hash(game.world));
        game.world = std::move(loaded);
    }
    EXPECT_EQ(game.printed + game.errors, "true\t1\ttrue\ttrue\n");
}

TEST(Search, SpreadOverTicksBeginsAgainIfTheLevelChangesButNotForEver) {
    const std::string begun = R"( local goal = put("goal", 9, 2) wait(0.1)
        local search = hero:newSearch()
        search:advance(1) )";
    const auto said = [&](const char* then) {
        SideView game = courseOf(".\n.\n.\n##########", "x = 20, y = 96", begun + then);
        game.run(200);
        return game.printed + std::exchange(game.errors, "");
    };
    EXPECT_EQ(
        said("print(search:advance(1e6).complete) goal.y = -500 print(search:advance(1e6).complete)"), "true\nfalse\n");
    EXPECT_THAT(said("while not search:advance(1) do goal.x += 1 end"), HasSubstr("pause its scope"));
}

constexpr std::string_view doorTags = R"(
    [door]
    letter=<
    side=left
    [/door]
    [door]
    letter=>
    side=right
    [/door]
    [door]
    letter=t
    side=top
    [/door]
    [door]
    letter=b
    side=bottom
    [/door]
    [marker]
    letter=c
    kind=middle
    [/marker]
)";

std::string roomTag(std::string_view id, int difficulty, std::string_view cells) {
    return fmt::format("[room]\nid={}\ndifficulty={}\ncells=\"{}\"\n[/room]\n", id, difficulty, cells);
}

TEST(Generator, JoinsEveryRoomToAPathFromTopToBottom) {
    Playing game(sideViewFiles(".", R"(
        local ground, used = map:tiles("ground"), {}
        for seed = 1, 60 do
            local columns, rows = seed % 5 + 1, seed % 4 + 1
            local blueprint = { seed = `seed {seed}`, columns = columns, rows = rows, difficulty = 5 }
            local plan = require("@clew/platformer").generate(ground, blueprint)
            assert(map.columns == columns * 3 and map.rows == rows * 3)
            assert(plan.rooms[1].row == 0 and plan.rooms[plan.pathLength].row == rows - 1)
            local seen = {}
            local function flood(x, y)
                assert(x >= 0 and y >= 0 and x < map.columns and y < map.rows, "a door leads outside")
                if seen[x * 100 + y] or ground:get(x, y) then return end
                seen[x * 100 + y] = true
                flood(x - 1, y) flood(x + 1, y) flood(x, y - 1) flood(x, y + 1)
            end
            flood(map:cellAt(plan.spawns[1].x, plan.spawns[1].y))
            assert(#plan.spawns == #plan.rooms)
            for i, room in plan.rooms do
                assert(seen[(room.column * 3 + 1) * 100 + room.row * 3 + 1], "a room is cut off")
                used[room.id] = true
            end
            for i, room in require("@clew/platformer").generate(ground, blueprint).rooms do
                assert(room.id == plan.rooms[i].id and room.column == plan.rooms[i].column)
            end
        end
        print(used.cross, used.bend, used.hard))",
        std::string(doorTags) + roomTag("cross", 1, "#t#\n<c>\n#b#") + roomTag("bend", 5, "#t#\n<c#\n###") +
            roomTag("hard", 6, "#t#\n<c>\n#b#")));
    EXPECT_EQ(game.run(1).errors, "");
    EXPECT_EQ(game.printed, "true\ttrue\tnil\n");
}

TEST(Generator, ChoosesFramesByTheEdgesAndCornersThatAreBare) {
    Files files = sideViewFiles(".", R"(
        local ground = map:tiles("ground")
        require("@clew/platformer").generate(ground, { columns = 1, rows = 1 })
        for y = 0, 2 do print(ground:get(0, y), ground:get(1, y), ground:get(2, y)) end)",
        std::string(doorTags) + roomTag("cell", 1, "###\n#.#\n###"));
    EXPECT_EQ(Playing(files).run(1).printed, "0\t8\t0\n2\tnil\t1\n0\t4\t0\n");
    files["cave.mwl"].insert(files["cave.mwl"].find("edges=yes"), "corners=yes\n");
    EXPECT_EQ(Playing(files).run(1).printed, "34\t8\t26\n2\tnil\t1\n20\t4\t16\n");
}

TEST(Generator, SaysWhatIsWrongWithItsRooms) {
    const auto withRooms = [](const std::string& rooms) {
        return sideViewFiles(".", "require('@clew/platformer').generate(map:tiles('ground'), 'x')",
            std::string(doorTags) + roomTag("first", 1, "###\n<c>\n###") + rooms);
    };
    EXPECT_THAT(problemsOf(withRooms(roomTag("low", 1, "###\n###"))), HasSubstr("'low' has 2 rows, but 'first' has 3"));
    EXPECT_THAT(problemsOf(withRooms(roomTag("thin", 1, "###\n##\n###"))), HasSubstr("row 1 of the room 'thin' has 2"));
    EXPECT_THAT(
        problemsOf(withRooms(roomTag("odd", 1, "###\n#?#\n###"))), HasSubstr("has '?', which is the letter of no"));
    EXPECT_THAT(Playing(withRooms("")).run(1).errors, HasSubstr("or less has doors on these sides: "));
}

} // namespace
} // namespace clew::testing
