#include "sim/tick.h"
#include "support/outside.h"
#include "tool/playtest/search.h"

namespace clew::testing {
namespace {

Files playtested(std::string script) { return {{"g/game.mwl", manifest()}, {"g/main.luau", std::move(script)}}; }

TEST(Playtest, ShrinksAFailureAndNamesWhatItNeverReached) {
    const TempFolder scratch(playtested(R"(input.began:connect(function(action)
        if action == "nothing" then
            print("never")
        end
        assert(not (action == "menu" and input.down("left")), "found")
    end))"));
    const Outcome outcome = scratch.shell("clew playtest g --seeds 1-50 --ticks 600");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("never reached in g/main.luau: 3\n"));
    EXPECT_THAT(outcome.out, HasSubstr("after 2 events"));
    EXPECT_THAT(scratch.shell("clew run g --headless --input playtest.input").err, HasSubstr("found"));
}

TEST(Playtest, GoesOnFromNewLinesFurtherThanOneRunCouldOnAnyNumberOfThreads) {
    std::string rooms;
    for (int i = 0; i < 6; ++i) rooms += "wait(1) repeat until input.began:wait() == 'confirm'\n";
    const TempFolder scratch(playtested(rooms + "error('the last room')"));
    const std::string command = "clew playtest g --seeds 1-400 --ticks 150 --jobs ";
    const Outcome outcome = scratch.shell(command + "1");
    EXPECT_THAT(outcome.out, HasSubstr("after 11 events")) << "six presses, and the releases between them";
    EXPECT_THAT(scratch.shell("clew run g --headless --input playtest.input").err, HasSubstr("the last room"));
    EXPECT_EQ(scratch.shell(command + "3").out, outcome.out);
}

TEST(Playtest, BeginsFromASave) {
    const TempFolder scratch(playtested("wait(100) input.began:wait() error('late')"));
    EXPECT_EQ(scratch.shell("clew playtest g --seeds 1-2 --ticks 200").status, 0);
    scratch.shell("clew run g --headless --ticks 5990 --save late.save");
    EXPECT_EQ(scratch.shell("clew playtest g --seeds 1-4 --ticks 200 --load late.save").status, 1);
    EXPECT_THAT(scratch.shell("clew run g --headless --input playtest.input").err, HasSubstr("late"));
}

TEST(Playtest, TriesTheLeastAndTheGreatestTextSize) {
    for (const char* size : {"0.5", "3"}) {
        const TempFolder scratch(playtested(fmt::format("wait() assert(settings.textSize ~= {})", size)));
        EXPECT_EQ(scratch.shell("clew playtest g --seeds 1-8 --ticks 10").status, 1) << size;
    }
}

struct Forgetful {
    double age = 0;
    double shown = 0;
    static const Type& describe() {
        static const Type type = record<Forgetful>("forgetful", "", {field("shown", &Forgetful::shown, "")});
        return type;
    }
};

struct ForgetfulKit final : Kit {
    ForgetfulKit() : Kit({.name = "forgetful", .state = &Forgetful::describe()}) {}
    void begin(Tick& tick) const override {
        auto& state = tick.play.kit<Forgetful>();
        state.shown = ++state.age;
    }
};

TEST(Playtest, FailsIfASaveHasAnotherFuture) {
    const ForgetfulKit kit;
    const playtest::Findings found = playtest::search(
        gameOf({{"main.luau", ""}}, {.extraKits = {&kit}}), {.lastSeed = 2, .ticks = 2000});
    ASSERT_TRUE(found.failure);
    EXPECT_THAT(found.failure->error.message, HasSubstr("goes on differently"));
}

} // namespace
} // namespace clew::testing
