// What could crash or hang is refused, by name and at its line.

#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

std::string errorsOf(const std::string& script, std::string_view attributes = "") {
    return Playing(script, attributes).run(3).errors;
}

TEST(Limits, RecursionThatBranchesIsRefusedAtOnce) {
    for (const char* script : {"local function f() task.spawn(f) task.spawn(f) end f()",
             "local e = Event.new() for i = 1, 2 do e:connect(function() e:fire() end) end e:fire()"}) {
        const std::string errors = errorsOf(script);
        EXPECT_THAT(errors, HasSubstr("main.luau:1"));
        EXPECT_THAT(errors, HasSubstr("overflow"));
        EXPECT_THAT(errors, Not(HasSubstr("steps"))) << "it used up the tick's work first";
    }
}

TEST(Limits, NativesCountTheirWork) {
    // Each loop would take far fewer steps than the limit, if a call were one.
    for (const char* body : {"text.text = `Score {i}`", "things.all('a')", "things.new('rect'):destroy()",
             "ui.label('Hello'):close()", "pcall(error)"}) {
        const std::string errors = errorsOf(fmt::format(R"(local text = things.new("text")
            for i = 1, 200 do things.new("rect", {{ tags = "a" }}) end
            for i = 1, 50000 do {} end)",
                                                body),
            "workLimit=500000");
        EXPECT_THAT(errors, ::testing::AllOf(HasSubstr("main.luau:3"), HasSubstr("wait()"))) << body;
    }
}

TEST(Limits, BigJobsStayWithinATicksWork) {
    EXPECT_EQ(errorsOf("for i = 1, 20000 do profile.set(`k{i}`, i) state.learn(`k{i}`) end"), "");
    EXPECT_EQ(errorsOf(R"(things.new("rect", { x = 9999, tags = "hero" })
        for i = 1, 8000 do
            things.new("circle", { radius = 4, touches = "hero", touched = print }):launch(i, 100)
        end)"),
        "");
}

TEST(Limits, AHeapOfThingsThatAllTouchIsRefused) {
    EXPECT_THAT(errorsOf("for i = 1, 3000 do things.new('rect', { touched = function() end }) end"),
        HasSubstr("too many things overlap"));
    EXPECT_THAT(errorsOf("while true do end", "workLimit=1000"), Not(HasSubstr("overlap")));
}

TEST(Limits, AStringIsRefusedBeforeItIsMade) {
    EXPECT_THAT(errorsOf("local s = 'x' while true do s ..= s end", "memoryLimit=8"), HasSubstr("8 MiB"));
}

TEST(Limits, AStaleHandleNeverComesBackToLife) {
    Playing playing(R"(local function nothing() end
        local first = task.delay(9, nothing)
        first:cancel()
        for i = 1, 140000 do
            local later = task.delay(9, nothing)
            assert(later ~= first)
            later:cancel()
        end
        print("done"))");
    EXPECT_EQ(playing.run(1).printed + playing.errors, "done\n");
    EXPECT_EQ(hash(load(playing.world.game, save(playing.world)).world), hash(playing.world));
}

TEST(Limits, TagsCountOnlyWhileInUse) {
    EXPECT_EQ(errorsOf("for i = 1, 300 do things.new('rect', { tags = `wave{i}` }):destroy() end"), "");
    EXPECT_THAT(errorsOf("for i = 1, 65 do things.new('rect', { tags = `wave{i}` }) end"), HasSubstr("64"));
}

TEST(Limits, LongTextIsLaidOutWholeOrRefused) {
    const std::string script = R"(local function height(lines)
        return things.new("text", { text = string.rep("A line of the credits, forty bytes long\n", lines) }).h end
        print(math.round(height(4000) / height(1000)))
        height(30000))";
    Playing playing(script);
    EXPECT_EQ(playing.run(1).printed, "4\n");
    EXPECT_THAT(playing.errors, HasSubstr("1 MiB"));
}

TEST(Limits, AWidgetHasAtMost32Parents) {
    const auto nested = [](int parents) {
        return fmt::format("local w = ui.label('Hello') for i = 1, {} do w = ui.column({{ w }}) end wait() "
                           "print(w.box.w > 0)",
            parents);
    };
    EXPECT_EQ(Playing(nested(32)).run(3).printed, "true\n");
    EXPECT_THAT(errorsOf(nested(33)), HasSubstr("32"));
}

TEST(Limits, AMapCannotContainItself) {
    Playing playing(Files{{"main.luau", "things.define('room', 'map', { file = 'room.tmx' }) things.new('room')"},
        {"room.tmx", R"(<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
            <objectgroup id="1" name="O"><object id="1" type="room" x="0" y="0" width="8" height="8"/></objectgroup>
            </map>)"}});
    EXPECT_THAT(playing.run(1).errors, ::testing::AllOf(HasSubstr("room.tmx"), HasSubstr("itself")));
}

TEST(Limits, AnOggWithAnyByteChangedIsPlayedOrNamed) {
    const std::string whole = readFile(home / "tests/audio/tone.ogg");
    int refused = 0;
    for (size_t at = 0; at < whole.size(); at += whole.size() / 12) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(~damaged[at]);
        const Outcome outcome = TempFolder(
            {{"game.mwl", manifest()}, {"main.luau", "wait(9) sound.play('a.ogg')"},
                {"a.ogg", damaged}}).shell("clew check");
        refused += outcome.status;
        EXPECT_TRUE(outcome.status == 0 || (outcome.status == 1 && outcome.err.starts_with("a.ogg"))) << outcome.err;
    }
    EXPECT_GT(refused, 0);
}

} // namespace
} // namespace clew::testing
