// The debugger as the editor drives it, with no window.

#include "editor/models/debugging.h"
#include "editor/workspace.h"
#include "kits/all/all.h"
#include "session/session.h"
#include "sim/saves/exact.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

const std::string countingScript = R"(const STEP = 2
local hero = { hp = 9, steps = 0 }
local function walk(far)
    hero.steps += far
end
for turn = 1, 1000 do
    walk(STEP)
    if turn == 3 then hero.hp -= 4 end
    wait()
end
)";

class EditorDebugging : public ::testing::Test {
protected:
    using Direction = editor::Debugging::Direction;
    using Stride = editor::Debugging::Stride;

    EditorDebugging() {
        debugging.debugger.print = [this](std::string_view text) { said += text; };
        debugging.debugger.remark = debugging.debugger.print;
        workspace.import();
        const auto step = [this](World& world, const Input& input) { return debugging.debugger.step(world, input); };
        debugging.attach(session.emplace(workspace.game, Session::Options{.step = step}));
    }

    /// The line that it stops on, or 0 if it stops on none within that many ticks.
    u32 settle(int ticks = 50) {
        for (debugging.follow(); !debugging.isStopped() && ticks > 0; debugging.follow()) {
            if (!debugging.debugger.isPlaying()) continue;
            session->advance();
            --ticks;
        }
        return debugging.place().value_or(Diagnostic()).line;
    }
    debug::Item named(std::string_view path) {
        return debug::itemNamed(debugging.snapshot(), debugging.context(), path).value();
    }

    TempFolder scratch{{{"game.mwl", manifest()}, {"main.luau", countingScript}}};
    Tool tool{allKits()};
    editor::Workspace workspace{tool, scratch.path};
    editor::Debugging debugging{workspace.documents, workspace.breakpoints};
    std::optional<Session> session;
    std::string said;
};

TEST_F(EditorDebugging, TheConsoleSeesTheChosenFrameAndItsConstants) {
    workspace.breakpoints.set("main.luau", {4, "hero.steps == 4"});
    ASSERT_EQ(settle(), 4);
    EXPECT_EQ(debugging.run("far, STEP"), "2, 2");
    debugging.choose(debugging.task(), 1);
    EXPECT_EQ(debugging.place()->line, 7);
    EXPECT_EQ(debugging.run("turn") + ", " + debugging.explain("STEP"), "3, STEP = 2");
    debugging.stride(Stride::Over, Direction::Backward);
    EXPECT_EQ(settle(), 7);
}

TEST_F(EditorDebugging, AnExpressionInThePastKeepsTheFuture) {
    settle(40);
    const u64 present = hash(session->world());
    debugging.debugger.goTo(5);
    EXPECT_EQ(debugging.run("math.max(hero.hp, 0)"), "5");
    EXPECT_EQ(debugging.debugger.timeline().end(), 40);
    EXPECT_EQ(hash(session->world()), present);
}

TEST_F(EditorDebugging, ALineRunsInAGameThatPlaysOn) {
    settle(10);
    debugging.run("hero.hp = 77");
    EXPECT_EQ(settle(10), 0);
    EXPECT_EQ(debugging.run("hero.hp"), "77");
    EXPECT_TRUE(errorOf([&] { debugging.run("hero.no.such"); }));
    EXPECT_EQ(settle(10), 0);
    EXPECT_EQ(session->world().run.tick, 30);
}

TEST_F(EditorDebugging, TheLastChangeIsFoundPastBreakpointsWhichKeepTheirCounts) {
    workspace.breakpoints.set("main.luau", {9, "", "> 10"});
    ASSERT_EQ(settle(), 9);
    debugging.resume(Direction::Forward);
    ASSERT_EQ(settle(), 9);
    debugging.findLastChange(named("hero.hp"));
    EXPECT_EQ(settle(), 8);
    EXPECT_EQ(debugging.run("turn"), "3");
    EXPECT_THAT(said, HasSubstr("hero.hp"));
    debugging.resume(Direction::Forward);
    EXPECT_EQ(settle(), 9);
    EXPECT_EQ(debugging.run("turn"), "11");
}

TEST_F(EditorDebugging, LinesAreThoseOfTheTextEvenWhileOlderCodeRuns) {
    workspace.documents.edit("main.luau", "-- One.\nbroken(\n" + countingScript);
    workspace.breakpoints.set("main.luau", {2});
    workspace.breakpoints.set("main.luau", {6});
    workspace.breakpoints.set("main.luau", {9, "turn =="});
    EXPECT_EQ(settle(), 6);
    EXPECT_EQ(debugging.calls().at(0).line, 4);
    const std::map<u32, std::string> troubles = debugging.troublesIn("main.luau");
    EXPECT_TRUE(troubles.size() == 2 && troubles.contains(2) && troubles.contains(9));
}

} // namespace
} // namespace clew::testing
