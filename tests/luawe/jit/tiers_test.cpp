// The compiling tier. scripts_test.cpp also runs every script compiled, and examples_test.cpp every demo.

#include "compare_tiers.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"

#include <fstream>
#include <thread>

namespace clew::testing {
namespace {

using luawe::Compiling;

std::shared_ptr<const Game> gameCompiled(
    Compiling compiling, const std::string& script, std::string_view attributes = "") {
    std::shared_ptr<const Game> game = gameOf({{"main.luau", script}, {"game.mwl", manifest(attributes)}});
    game->program.tiers.compiling = compiling;
    return game;
}

const std::string swarmScript = R"(
local swarm = {}
for _ = 1, 1e5 do end -- Nothing is compiled before this much work.
for i = 1, 300 do swarm[i] = things.new(if i % 3 == 0 then "rect" else "circle", { x = i, y = i % 17, data = { pull = vector.one } }) end
local function steer(thing, by)
    thing.data.pull += vector.create(by, -by)
    thing.x, thing.y = (thing.x + thing.data.pull.x) % 640, thing.y + math.random()
end
while true do
    for i, thing in swarm do
        steer(thing, i / 100)
        if i % 100 == 0 then thing.rotation += #things.inCircle(thing, 30) end
        if i == 150 then wait() end
    end
end
)";

TEST(Tiers, AgreeOnRandomPrograms) {
    const u64 first = numberFromEnvironment("CLEW_SEED", 1);
#ifdef CLEW_SANITIZE
    const u64 count = 10;
#else
    const u64 count = 100 * numberFromEnvironment("CLEW_ROUNDS", 1);
#endif
    u64 regions = 0;
    for (u64 seed = first; seed < first + count; ++seed) {
        TierComparison comparison(seed);
        ASSERT_EQ(comparison.difference(), "") << comparison.text;
        regions += comparison.regionsCompiled;
    }
    EXPECT_GT(regions, 10 * count);
}

TEST(Tiers, AgreeOnANanThatHasBeenOnTheStack) {
    const std::string script = R"(
local function wrap(n, ...) tostring(n < 1) return -vector.create(n, 1) end
kept = {}
for i = 1, 50 do kept[i] = wrap(if i % 2 == 0 then 0 / 0 else i) end)";
    EXPECT_EQ(TierComparison(0, script).difference(), "");
}

TEST(Tiers, KeepAKeyThatIsAddedWhileTheCollectorMarks) {
    const std::string script = R"(
kept = {}
for i = 1, 200 do kept[i] = { first = 1, second = nil } end
local function add(set, key) set[key] = true end
for round = 1, 200 do add(kept[round], string.rep("k", round)) end
for i = 1, 300 do kept[-i] = string.rep("x", i) end)";
    EXPECT_EQ(TierComparison(1, script).difference(), "");
}

TEST(Tiers, StopAtTheSameLineWhenAnErrorOverspendsTheWork) {
    const std::string script = R"(
a, b = "a", "b"
while true do
    pcall(error)
    if a > b then break end
end)";
    EXPECT_EQ(TierComparison(0, script).difference(), "");
}

TEST(Tiers, CompileWhatIsHotAndNothingElse) {
    Playing cold("for i = 1, 100 do local _ = i * 2 end");
    EXPECT_EQ(cold.run(2).world.game->program.tiers.regionsCompiled(), 0);
    Playing hot("local sum = 0 for i = 1, 1e6 do sum += i end print(sum)");
    EXPECT_EQ(hot.run(2).printed, "500000500000\n");
    EXPECT_EQ(hot.world.game->program.tiers.regionsCompiled(), 1);
}

TEST(Tiers, ASaveOfOneGoesOnInTheOther) {
    const std::array games = {
        gameCompiled(Compiling::Never, swarmScript), gameCompiled(Compiling::WhenHot, swarmScript)};
    Playing steady(World(games[0], {}));
    Playing moved(World(games[1], {}));
    for (size_t turn = 0; turn < 8; ++turn) {
        steady.run(25);
        moved.run(25);
        ASSERT_EQ(hash(moved.world), hash(steady.world)) << turn;
        moved.world = load(games[turn % 2], save(moved.world)).world;
    }
    EXPECT_EQ(steady.errors, "");
    EXPECT_GT(games[1]->program.tiers.regionsCompiled(), 1);
}

TEST(Tiers, WorldsOnSeveralThreadsShareOneGame) {
    const u64 wanted = hash(Playing(World(gameCompiled(Compiling::Never, swarmScript), {})).run(100).world);
    const std::shared_ptr<const Game> game = gameCompiled(Compiling::WhenHot, swarmScript);
    std::array<u64, 4> hashes{};
    std::vector<std::thread> threads;
    for (u64& own : hashes) threads.emplace_back([&] { own = hash(Playing(World(game, {})).run(100).world); });
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(hashes, ::testing::Each(wanted));
}

TEST(Tiers, RunOutOfWorkAtTheSameStep) {
    // Its one instruction meets two kinds of thing, and so misses its hint every time.
    const std::string script = R"(
local pair = { things.new("rect", { name = "box" }), things.new("circle") }
local function push(thing) thing.x += 1 end
while true do
    for _, thing in pair do push(thing) end
end)";
    for (const Compiling compiling : {Compiling::Never, Compiling::WhenHot}) {
        Playing playing(World(gameCompiled(compiling, script, "workLimit=600000"), {}));
        EXPECT_THAT(playing.run(1).errors, HasSubstr("more than 600000 steps"));
        // A round is six steps, and making the things takes a few rounds' worth.
        EXPECT_NEAR(playing.thing("box").x, 100'000, 100);
        static const double first = playing.thing("box").x;
        EXPECT_EQ(playing.thing("box").x, first);
    }
}

TEST(Tiers, DeepRecursionOverflowsAtTheSameDepth) {
    const std::string script = R"(
local depth = 0
for _ = 1, 1e6 do end
local function leaf() return 1 end
local function down() depth += leaf() return down() + 1 end
print(pcall(down))
print(depth))";
    Playing interpreted(World(gameCompiled(Compiling::Never, script), {}));
    Playing compiled(World(gameCompiled(Compiling::WhenHot, script), {}));
    EXPECT_THAT(interpreted.run(1).printed, HasSubstr("stack overflow"));
    EXPECT_EQ(compiled.run(1).printed, interpreted.printed);
    EXPECT_GT(compiled.world.game->program.tiers.regionsCompiled(), 1);
}

TEST(Tiers, NoMemoryIsWritableAndExecutable) {
    const auto count = [](std::string_view permissions) {
        std::ifstream maps("/proc/self/maps");
        int found = 0;
        for (std::string line; std::getline(maps, line);) found += line.find(permissions) != std::string::npos;
        return found;
    };
    const int before = count(" rwx");
    Playing hot("for i = 1, 1e6 do local _ = i * 2 end");
    ASSERT_GT(hot.run(1).world.game->program.tiers.regionsCompiled(), 0);
    EXPECT_EQ(count(" rwx"), before);
}

} // namespace
} // namespace clew::testing
