// examples/roguelite, over many levels. CLEW_ALL_LEVELS=1 takes the full counts in place of a sample.

#include "kits/platformer/solve.h"
#include "session/session.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

int levelCount(int sample, int all) { return std::getenv("CLEW_ALL_LEVELS") ? all : sample; }

/// The game with another main script, whose `begin(seed, level)` runs in a new scope for each line that is typed.
/// It sets `state.place` once it has its level.
Playing pluckWith(const std::string& script) {
    Files files = filesIn(home / "examples/roguelite");
    files["main.luau"] = script + R"(
        local scope = Scope.new()
        input.typed:connect(function(number)
            scope:close()
            scope, state.place = Scope.new(), "waiting"
            scope:spawn(begin, `seed {number}`, tonumber(number) % 12 + 1)
        end))";
    Playing game(std::move(files));
    game.run(1);
    return game;
}

void makeLevel(Playing& game, int number) {
    game.tick({{InputEvent::Kind::Blur}, {InputEvent::Kind::Type, std::to_string(number)}});
    while (game.world.play.state.place == "waiting" && game.errors.empty()) game.run(1);
}

// The game searches with the slowest mix of upgrades, and makes a level again if that fails.
TEST(Roguelite, EveryCoinAndTheExitCanBeReached) {
    Playing game = pluckWith(R"(
        local hens, levels, upgrades = require("./hen"), require("./level"), require("./upgrades")
        local function begin(seed, number)
            local made = levels.build(seed, number)
            state.place = seed
            assert(table.concat(made.route.inputs) == table.concat(made.hen:search().inputs), seed)
            assert(made.hen.speed < 230 and made.hen.jumpSpeed < 470 and made.route.complete, seed)
            assert(things.count("coin") >= 4 and things.count("goal") == 1, seed)
            hens.equip(made.hen, upgrades.stats({}))
            assert(made.hen.speed == 300 and made.hen:search().complete, seed)
            if made.attempts > 1 then print(seed) end
        end)");
    const int count = levelCount(48, 10'000);
    for (int i = 0; i < count && game.errors.empty(); ++i) makeLevel(game, i);
    EXPECT_EQ(game.errors, "");
    const auto remade = std::ranges::count(game.printed, '\n');
    RecordProperty("remade", static_cast<int>(remade));
    EXPECT_LE(remade, count / 48) << game.printed;
}

TEST(Roguelite, NoPlaceCutsTheHenOffFromTheStart) {
    Playing game = pluckWith(R"(
        local function begin(seed, number)
            local hen = require("./level").build(seed, number).hen
            state.place = seed
            for _, place in hen:deadEnds(hen) do print(seed, place.x, place.y) end
        end)");
    for (int i = 0; i < levelCount(2, 40); ++i) makeLevel(game, i * 5 + 1);
    EXPECT_EQ(game.errors + game.printed, "");
}

TEST(Roguelite, TheInputsThatAreFoundFinishTheLevel) {
    Playing game = pluckWith(R"(
        local play, run = require("./play"), require("./run")
        local MIXES = {
            {},
            { heavy_armor = true, nest_egg = true, bantam = true },
            { light_boots = true, spring_heels = true, flutter = true, road_runner = true, show_off = true },
        }
        local function begin(seed, number)
            profile.set("bought", MIXES[#seed % 2 + number % 2 + 1])
            local now = run.begin(seed)
            now.level = number
            local playing = task.spawn(play)
            repeat wait() until now.coinsInLevel > 0
            state.place = seed
            for _, each in things.all("enemy, powerup") do each:destroy() end
            playing:wait()
            print(now.level - number, now.coinsLeft, now.maxHp - now.hp)
        end)");
    for (int i = 0; i < levelCount(6, 200); ++i) {
        game.printed.clear();
        makeLevel(game, i * 5);
        const platformer::Solution solution = *platformer::solveLevel(game.world, false);
        for (const Input& input : solution.inputs) game.tick(input);
        ASSERT_EQ(game.run(60).errors, "");
        EXPECT_EQ(game.printed, "1\t0\t0\n") << i * 5;
    }
}

TEST(Roguelite, AnUpgradeThatWasBoughtIsThereWhenTheProgramStartsAgain) {
    const Files files = filesIn(home / "examples/roguelite");
    const std::shared_ptr<const Game> game = gameOf(files);
    const auto runVar = [](const World& world, std::string_view key) {
        const luawe::Memory& memory = world.play.memory;
        const Value run = memory.get(world.play.state.vars, "run");
        return run.isNil() ? run : memory.get(run, key);
    };
    const auto speedOfHen = [](const World& world) {
        double speed = 0;
        world.play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
            if (const auto* hero = world.play.objects.get<platformer::Hero>(thing.part)) speed = hero->abilities.speed;
        });
        return speed;
    };

    const TempFolder scratch;
    FolderStore store(scratch.path);
    Recording demo = *Recording::parse({"demo", files.at("tests/demo.input")}, game->content);
    Session first(game, {.seed = demo.seed.value_or(0), .store = &store});
    bool hasDiedInLevel4 = false;
    while (first.world().run.tick < demo.length()) {
        ASSERT_TRUE(first.advance(demo.inputAt(first.world().run.tick)).errors.empty());
        if (runVar(first.world(), "level") != Value::number(4)) continue;
        // Until the level has its coins, it is being searched with every drawback.
        if (runVar(first.world(), "coinsLeft") == Value::number(0)) continue;
        ASSERT_EQ(speedOfHen(first.world()) == 0 ? 300 : speedOfHen(first.world()), 300);
        hasDiedInLevel4 |= runVar(first.world(), "hp") == Value::number(0);
    }
    EXPECT_TRUE(hasDiedInLevel4);
    EXPECT_THAT(first.close(), ::testing::IsEmpty());

    Session second(game, {.store = &store});
    const Recording newRun = *Recording::parse({"input", "5 down confirm\n6 up confirm"}, game->content);
    for (i64 tick = 0; tick < 60; ++tick) ASSERT_TRUE(second.advance(newRun.inputAt(tick)).errors.empty());
    EXPECT_EQ(second.world().play.state.place, "Level 1");
    EXPECT_NEAR(speedOfHen(second.world()), 330, 1e-9);
}

} // namespace
} // namespace clew::testing
