// No build of Clew owns the format of a save.

#include "sim/saves/exact.h"
#include "sim/tick.h"
#include "support/every_value.h"
#include "support/outside.h"
#include "support/updating.h"

namespace clew::testing {
namespace {

/// A part of the engine as two builds have it. The later one has added, removed and reordered all that it could.
template <bool IsLater> struct Build {
    enum class Sky : u8 { First, Second, Third };
    friend const Type& describe(Sky /*tag*/) {
        static const Type type = IsLater ? choice<Sky>("Sky", "", {"snow", "rain", "sun"})
                                         : choice<Sky>("Sky", "", {"sun", "rain", "fog"});
        return type;
    }

    struct Cloud {
        double height = 0;
        double width = 0;
        Ref cargo;
        static const Type& describe() {
            const Field own = field("height", &Cloud::height, "");
            const Field held = field("cargo", &Cloud::cargo, "");
            static const Type type = IsLater
                                         ? record<Cloud>("cloud", "", {field("girth", &Cloud::width, ""), held, own})
                                         : record<Cloud>("cloud", "", {own, held});
            return type;
        }
    };
    struct Drop {
        static const Type& describe() {
            static const Type type = record<Drop>("drop", "", {});
            return type;
        }
    };

    struct Weather {
        Sky sky = Sky::Second;
        std::conditional_t<IsLater, i64, u8> days = 0;
        std::string gone;
        double added = 7;
        std::vector<Cloud> clouds;

        static double pass(Weather& self) { return static_cast<double>(++self.days); }
        static double other() { return -1; }
        static void gather(Weather& self, Ref cargo) { self.clouds.push_back({3, 0, cargo}); }
        static Ref rain(Weather& self) { return self.clouds.at(0).cargo; }

        static const Type& describe() {
            using W = Weather;
            const RecordOptions options{
                .locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<W>(); }};
            const Function passing = function<&pass>("pass");
            const Function gathering = function<&gather>("gather", "cargo");
            const Function raining = function<&rain>("rain");
            static const Type type = IsLater ? record<W>("weather", "",
                                                   {field("added", &W::added, ""), internal("clouds", &W::clouds),
                                                       internal("days", &W::days), field("sky", &W::sky, "")},
                                                   {function<&other>("first"), raining, gathering, passing}, options)
                                             : record<W>("weather", "",
                                                   {field("sky", &W::sky, ""), field("gone", &W::gone, ""),
                                                       internal("days", &W::days), internal("clouds", &W::clouds)},
                                                   {passing, function<&other>("removed"), gathering, raining}, options);
            return type;
        }
    };

    struct WeatherKit final : Kit {
        WeatherKit() : Kit({.name = "weather", .state = &Weather::describe()}) {}
        void declare(Api& api) const override {
            if (IsLater) api.function(function<&Weather::other>("brandNew"));
            if (IsLater) api.kind({.type = &Drop::describe()});
            api.singleton("weather", Weather::describe());
            api.kind({.type = &Cloud::describe()});
        }
    };

    static std::shared_ptr<const Game> gameWith(const std::string& script) {
        static const WeatherKit kit;
        return gameOf({{"main.luau", script}}, {.extraKits = {&kit}});
    }
};

const std::string weatherScript = R"(
    local cloud = things.new("cloud", { height = 5, cargo = { "hail" } })
    local natives = { weather.pass, ui.label, string.upper, math }
    local label = ui.label("a")
    weather.sky = "sun"
    weather.gather(function() return "wet" end)
    while true do
        wait(1)
        print(natives[1](), weather.sky, weather.rain()(), cloud.kind, cloud.height, cloud.cargo[1], natives[3]("x"), natives[4].pi > 3, label.text)
    end)";

TEST(AnotherBuild, WithOtherFieldsAndNativesGoesOnExactly) {
    Playing before(World(Build<false>::gameWith(weatherScript), {}));
    before.run(150).printed.clear();
    Loaded loaded = load(Build<true>::gameWith(weatherScript), save(before.world));
    EXPECT_EQ(loaded.route, Loaded::Route::Exact);
    EXPECT_EQ(loaded.world.play.kit<Build<true>::Weather>().added, 7);

    Playing after(std::move(loaded.world));
    EXPECT_EQ(after.run(180).printed, before.run(180).printed);
    EXPECT_THAT(after.printed, ::testing::StartsWith("3\tsun\twet\tcloud\t5\thail\tX\ttrue\ta\n"));
    EXPECT_EQ(hash(after.world), hash(Playing(World(after.world.game, {})).run(330).world));
}

TEST(AnotherBuild, StillChecksTheHashesOfARecording) {
    const std::string script =
        "things.new('cloud', { height = 5 }) ui.label('a') while true do wait(1) weather.gather(print) end";
    const auto earlier = Build<false>::gameWith(script);
    const auto later = Build<true>::gameWith(script);
    EXPECT_EQ(earlier->fingerprint, later->fingerprint);
    EXPECT_EQ(hash(Playing(World(earlier, {})).run(150).world), hash(Playing(World(later, {})).run(150).world));
}

TEST(AnotherBuild, CanUpdateTheGameAtTheSameTime) {
    Playing before(World(Build<false>::gameWith(weatherScript), {}));
    std::string script = weatherScript;
    script.replace(script.find("height = 5"), 10, "height = 6");
    Playing after(load(Build<true>::gameWith(script), save(before.run(150).world)).world);
    EXPECT_EQ(after.run(60).printed, "3\tsun\twet\tcloud\t6\thail\tX\ttrue\ta\n");
}

TEST(FirstRelease, ItsSaveOfEveryKindOfValueGoesOnExactly) {
    Playing playing(Files{{"main.luau", everyValue},
        {"game.mwl", "[game]\nid=fuzz\nkit=level\nworkLimit=20000\nmemoryLimit=16\n[/game]"}});
    Loaded loaded = load(playing.world.game, readFile(home / "tests/sim/update/every-value-0.1.0.save"));
    EXPECT_EQ(loaded.route, Loaded::Route::Exact);
    Playing resumed(std::move(loaded.world));
    resumed.run(100);
    playing.run(120);

    // Format 1 does not say which call made a gain, so only the total is the same.
    const auto takeGains = [](World& world) {
        double sum = 0;
        for (const Tally& each : std::exchange(world.play.ledger.tallies, {}))
            sum += each.key == "beats" ? each.gained : 0;
        for (Checkpoint& each : world.run.checkpoints) each.play.edit().ledger.tallies.clear();
        world.run.profile.ledger.clear();
        return sum;
    };
    EXPECT_EQ(takeGains(resumed.world), takeGains(playing.world));
    EXPECT_EQ(firstDifference(resumed.world, playing.world), std::nullopt);
}

TEST(FirstRelease, ItsExamplesPassTheirTests) {
    if (sharedFolder().empty()) GTEST_SKIP();
    const TempFolder scratch;
    ASSERT_EQ(scratch.shell(fmt::format("git -C {} archive 2346fdc examples | tar x", home.string())).status, 0);
    size_t count = 0;
    for (const Path& example : std::filesystem::directory_iterator(scratch.path / "examples")) {
        if (!exists(example / "tests/demo.input")) continue;
        const Outcome outcome = scratch.shell(fmt::format("clew check {0} && clew test {0}", example.string()));
        EXPECT_EQ(outcome.status, 0) << example << outcome.out << outcome.err;
        ++count;
    }
    EXPECT_GE(count, 7U);
}

TEST(FirstRelease, ItsSavesOfTheExamplesGoOnToTheEndsOfTheirDemos) {
    if (sharedFolder().empty()) GTEST_SKIP();
    const TempFolder scratch;
    ASSERT_EQ(scratch.shell(fmt::format("git -C {} archive 2346fdc examples | tar x", home.string())).status, 0);
    size_t count = 0;
    for (const Path& file : std::filesystem::directory_iterator(sharedFolder() / "released")) {
        if (file.extension() != ".save") continue;
        const Outcome outcome = scratch.shell(
            fmt::format("clew run examples/{0} --headless --load {1} --input examples/{0}/tests/demo.input",
                file.stem().string(), file.string()));
        EXPECT_EQ(outcome.status, 0) << file << outcome.err;
        EXPECT_THAT(outcome.err, Not(HasSubstr("named data")));
        ++count;
    }
    EXPECT_GE(count, 7U);
}

} // namespace
} // namespace clew::testing
