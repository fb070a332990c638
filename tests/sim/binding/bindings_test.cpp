// Calls the engine's bindings at random inside running games, with callbacks that destroy, close, finish, fail and
// allocate. Errors are expected. A crash is not, nor a future that depends on the collector or on a save.
// CLEW_ROUNDS gives it more rounds, CLEW_SEED the first of them, and CLEW_SCRIPT a file to write each script to.

#include "core/strings.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/calls.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

constexpr size_t actCount = 400;
constexpr size_t actsInATick = 12;
constexpr i64 fuzzedTicks = 20 + actCount / actsInATick;

std::string scriptOf(CallWriter& writer) {
    std::string script(CallWriter::prelude());
    std::vector<std::string> acts = writer.makeEverything();
    while (acts.size() < actCount) acts.push_back(writer.useAny());
    for (const std::string& act : acts) script += fmt::format("table.insert(acts, function() {} end)\n", act);
    return script + fmt::format(R"(
-- An act may push a stage, or freeze or close its own scope, so each tick's acts have one to themselves.
for tick = 0, (#acts - 1) // {0} do
    Scope.new({{ independent = true }}):spawn(function()
        wait(0.1 + tick / 60)
        if tick == 0 then keep(things.all()) end
        for i = tick * {0} + 1, math.min(#acts, (tick + 1) * {0}) do try(acts[i]) end
    end)
end
)",
                        actsInATick);
}

enum class Trouble : u8 { None, Collecting, Saving };

Playing playFuzzed(const std::shared_ptr<const Game>& game, u64 seed, Trouble trouble) {
    Playing playing(World(game, {seed}));
    Random random(seed);
    for (i64 tick = 0; tick < fuzzedTicks; ++tick) {
        World& world = playing.world;
        if (trouble == Trouble::Collecting && tick > 2)
            world.play.memory.heap.setStress(luawe::Heap::Stress::Incremental);
        const std::string& action = game->content.actions[random.below(game->content.actions.size())].id;
        const auto x = static_cast<double>(random.below(game->content.manifest.width));
        const auto y = static_cast<double>(random.below(game->content.manifest.height));
        playing.tick(
            {{InputEvent::Kind::Down, action}, {InputEvent::Kind::Up, action}, {InputEvent::Kind::Click, {}, x, y}});
        if (trouble == Trouble::Saving && tick % 7 == 6) world = load(game, save(world)).world;
    }
    return playing;
}

class Bindings : public ::testing::TestWithParam<std::string> {};

TEST_P(Bindings, BearAnyCallsAndCallbacks) {
    Files files = filesIn(home / GetParam());
    const std::shared_ptr<const Game> plain = gameOf(files);
    const std::vector<std::string> words = wordsOf(files);
    files["game.mwl"].insert(files["game.mwl"].find("[/game]"), "workLimit=3000000\n");
    files["main.luau"].insert(0, "require('./fuzz') ");
    const u64 first = numberFromEnvironment("CLEW_SEED", 1);
    for (u64 seed = first; seed < first + numberFromEnvironment("CLEW_ROUNDS", 2) && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("CLEW_SEED={}", seed));
        CallWriter writer(*plain, words, seed, seed % 2 == 0);
        files["fuzz.luau"] = scriptOf(writer);
        if (const char* path = std::getenv("CLEW_SCRIPT"))
            writeFile(path, fmt::format("-- {}{}", seed, files["fuzz.luau"]));
        const std::shared_ptr<const Game> game = gameOf(files);
        const Playing usual = playFuzzed(game, seed, Trouble::None);
        if (seed == 1) {
            const std::vector<std::string_view> results = splitWords(usual.printed, "\n");
            EXPECT_GT(std::ranges::count(results, "true"), actCount / 4) << "few calls worked:\n" << usual.printed;
        }
        for (const Trouble trouble : {Trouble::Collecting, Trouble::Saving}) {
            SCOPED_TRACE(trouble == Trouble::Saving ? "saving" : "collecting");
            const Playing troubled = playFuzzed(game, seed, trouble);
            ASSERT_EQ(troubled.printed, usual.printed);
            ASSERT_EQ(hash(troubled.world), hash(usual.world));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(In, Bindings,
    ::testing::Values("share/templates/3d", "share/templates/action", "share/templates/physics",
        "share/templates/adventure", "share/templates/board", "share/templates/level", "share/templates/platformer",
        "share/templates/roguelike", "share/templates/rpg", "examples/widgets"),
    [](const auto& each) { return each.param.substr(each.param.rfind('/') + 1); });

} // namespace
} // namespace clew::testing
