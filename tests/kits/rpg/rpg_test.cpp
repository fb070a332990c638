#include "content/assets/bitmap.h"
#include "sim/saves/save.h"
#include "sim/tick.h"
#include "support/outside.h"

namespace clew::rpg {
namespace {

using namespace testing;

/// A corridor of six cells by two.
Files inn(const std::string& events, const std::string& script = "") {
    return {{"game.mwl", manifest("kit=rpg")}, {"dot.png", Bitmap(1, 1, colors::white).png()},
        {"main.luau", R"(local rpg = require("@clew/rpg") rpg.enter("inn", { x = 0, y = 1 }) )" + script},
        {"events.mwl", events}, {"inn.mwl", R"([tilemap]
            id=inn
            image=dot.png
            columns=6
            rows=2
            [/tilemap]
            [area]
            id=inn
            file=inn
            [/area]
            [quest]
            id=ring
            [stage]
            flag=returned
            [/stage]
            [/quest])"}};
}

std::string tag(std::string_view name, std::string_view inside) {
    return fmt::format("[{0}]\n{1}\n[/{0}]\n", name, inside);
}
std::string event(std::string_view id, int x, std::string_view pages) {
    return tag("map_event", fmt::format("id={}\narea=inn\nx={}\ny=0\n{}", id, x, pages));
}
std::string page(std::string_view inside) { return tag("page", fmt::format("solid=yes\n{}", inside)); }
std::string flag(std::string_view name) { return tag("set_switch", fmt::format("name={}", name)); }

TEST(Rpg, TheSolverFindsAQuestThatCanNoLongerBeFinished) {
    Files files = filesIn(home / "tests/kits/rpg/ring");
    const Outcome planted = TempFolder(files).shell("clew solve");
    EXPECT_THAT(planted.out,
        HasSubstr("The shortest way in:\n#     use well\n#     use road\n#     use trader\n#     choose Yes\n"));
    EXPECT_EQ(planted.status, 1);

    std::string& text = files["game.mwl"];
    text.erase(text.find("{SET sold}"), 10);
    const Outcome whole = TempFolder(files).shell("clew solve");
    EXPECT_THAT(whole.out, HasSubstr("no dead end"));
    EXPECT_EQ(whole.status, 0) << whole.err;
}

TEST(Rpg, ComesBackFromItsNamedDataToWhereTheRunningEventBegan) {
    const auto version = [](std::string_view words) {
        return inn(event("widow", 2, page(flag("met") + tag("say", fmt::format("text={}", words)))), R"(
            game.started:connect(function() rpg.startQuest("ring") end)
            game.resumed:connect(function()
                print(rpg.area, rpg.player.x, rpg.player.facing, state.flags.met, rpg.quests:status("ring"), rpg.busy)
            end))");
    };
    Playing before(version("Hello"));
    before.run(60, "2 down right\n20 up right\n30 down up\n31 up up\n40 down confirm");
    ASSERT_GT(before.world.play.state.holds, 0U);
    Playing after(load(gameOf(version("Good day")), namedOnly(before.world)).world);
    EXPECT_EQ(after.run(2).errors, "");
    EXPECT_EQ(after.printed, "inn\t2\tup\tnil\tactive\tfalse\n");
}

TEST(Rpg, FindsMistakesInCommandsBeforePlay) {
    const auto problems = [](const std::string& command) { return problemsOf(inn(event("a", 0, page(command)))); };
    EXPECT_THAT(problems(tag("sya", "")), HasSubstr("events.mwl:8:1: there is no command [sya]; did you mean 'say'?"));
    EXPECT_THAT(problems(tag("if", tag("else", tag("say", "")))), HasSubstr("events.mwl:10:1: [say] needs text="));
    EXPECT_THAT(
        problems(tag("ask", "text=a\n" + tag("choice", "text=b\ngoto=c"))), HasSubstr("there is no passage 'c'"));
    EXPECT_THAT(problems(tag("if", "test=quest.rign == 'active'")), HasSubstr("did you mean 'ring'?"));
    EXPECT_THAT(problems("test=a = 1"), HasSubstr("== compares"));
    EXPECT_THAT(problems(tag("move", "target=b")), HasSubstr("there is no map_event 'b'"));
    EXPECT_THAT(problems(tag("transfer", "area=inn\nat=door")), HasSubstr("inn has no object 'door'"));
    EXPECT_THAT(problems(tag("transfer", "area=inn\nat=6, 0")), HasSubstr("6, 0 is outside inn"));
    EXPECT_THAT(problems(tag("call", "hook=main.go")), HasSubstr("a hook must be in a module"));
    EXPECT_THAT(
        problemsOf(inn(tag("map_event", "id=a\narea=inn\n" + page(flag("b"))))), HasSubstr("has no object 'a'"));
}

TEST(Rpg, StopsAPassageThatGoesToItself) {
    Files files = inn(tag("passage", "id=a\n" + tag("goto", "passage=a")), R"(rpg.passage("a"))");
    files["game.mwl"] = manifest("kit=rpg\nworkLimit=100000");
    EXPECT_THAT(Playing(files).run(2).errors, HasSubstr("more than 100000 steps"));
}

} // namespace
} // namespace clew::rpg
