// Every example and template under random edits. CLEW_ROUNDS asks for more of them.

#include "session/recording.h"
#include "sim/saves/exact.h"
#include "support/edits.h"
#include "support/every_value.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

class Edited : public ::testing::TestWithParam<Path> {
protected:
    void SetUp() override {
        files = filesIn(GetParam());
        game = gameOf(files);
        const auto demo = files.find("tests/demo.input");
        input = *Recording::parse(
            {"demo", demo != files.end() ? demo->second : "5 down right\n70 up right\n80 down confirm\n150 end"},
            game->content);
    }

    /// The Worlds at some ticks of the demo, the first of which is its first.
    [[nodiscard]] std::vector<World> samplesOf(
        const std::shared_ptr<const Game>& played, Random random, size_t count) const {
        std::set<i64> ticks{1};
        while (ticks.size() < count) ticks.insert(random.integer(2, input.length() - 1));
        World world(played, {input.seed.value_or(0), input.settings, input.profile});
        std::vector<World> samples;
        for (const i64 tick : ticks) {
            while (world.run.tick < tick) advance(world);
            samples.push_back(world);
        }
        return samples;
    }
    Requests advance(World& world) const { return step(world, input.inputAt(world.run.tick)); }

    Files files;
    std::shared_ptr<const Game> game;
    Recording input;
};

// The updated World must be the very one that the edited game comes to by itself, and so has its future.
TEST_P(Edited, InWaysThatKeepItsMeaningHasTheSameFuture) {
    for (u64 seed = 1; seed <= numberFromEnvironment("CLEW_ROUNDS", 2); ++seed) {
        Random random(seed);
        Files edited = files;
        for (size_t i = 0; i < 8 + files.size() / 2; ++i) editKeepingMeaning(edited, random);
        const std::shared_ptr<const Game> next = gameOf(edited);
        ASSERT_NE(next->edition, game->edition);

        std::vector<World> before = samplesOf(game, random, 6);
        std::vector<World> wanted = samplesOf(next, random, 6);
        for (size_t i = 0; i < before.size(); ++i) {
            SCOPED_TRACE(fmt::format("seed {}, tick {}", seed, before[i].run.tick));
            Loaded loaded = load(next, save(before[i]));
            ASSERT_EQ(loaded.route, Loaded::Route::Updated) << loaded.why;
            ASSERT_TRUE(loaded.leftovers.empty()) << loaded.leftovers[0].text();
            for (int tick = 0; tick < 5; ++tick) {
                ASSERT_EQ(advance(loaded.world).printed, advance(before[i]).printed);
                advance(wanted[i]);
            }
            ASSERT_EQ(firstDifference(loaded.world, wanted[i]), std::nullopt);
        }
    }
}

TEST_P(Edited, AnyhowNeverCrashesOrLeavesABrokenWorld) {
    const std::vector<World> samples = samplesOf(game, Random(1), 8);
    size_t merged = 0;
    for (u64 seed = 1; seed <= numberFromEnvironment("CLEW_ROUNDS", 4) || merged == 0; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        ASSERT_LT(seed, numberFromEnvironment("CLEW_ROUNDS", 4) + 40);
        Random random(seed);
        World world = samples[random.below(samples.size())];
        Files edited = files;
        for (int update = 0; update < 2; ++update) {
            Files attempt = edited;
            std::shared_ptr<const Game> next;
            try {
                for (u64 count = 1 + random.below(3); count > 0; --count) editAnyhow(attempt, random);
                next = gameOf(attempt);
            } catch (const std::exception&) {
                continue;
            }
            Loaded loaded;
            if (const std::optional<std::string> why = errorOf([&] { loaded = load(next, save(world)); })) {
                ASSERT_THAT(*why, HasSubstr("this version cannot start from it"));
                continue;
            }
            // Only what the author took away may make it go back.
            if (loaded.route == Loaded::Route::Named) {
                ASSERT_THAT(loaded.why, ::testing::ContainsRegex("no longer has|fails as it starts|there is no "));
            }
            merged += loaded.route == Loaded::Route::Updated ? 1 : 0;
            world = std::move(loaded.world);
            edited = std::move(attempt);

            World twin = load(next, save(world)).world;
            for (int tick = 0; tick < 20; ++tick) {
                advance(world);
                advance(twin);
            }
            ASSERT_EQ(firstDifference(world, twin), std::nullopt);
            Atlas atlas(next->content);
            exercise(twin, atlas);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Edited, ::testing::ValuesIn(exampleFolders()), [](const auto& each) {
    return each.param.parent_path().filename().string() + "_" + each.param.filename().string();
});

} // namespace
} // namespace clew::testing
