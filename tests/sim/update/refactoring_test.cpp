// Edits that move a value to another name or place, or a statement to another side of a wait.

#include "support/updating.h"

namespace clew::testing {
namespace {

TEST(Refactoring, ARenamedFieldKeepsItsValue) {
    EXPECT_EQ(Updating(R"(local player = { <<hp|health>> = 100 }
        while true do wait(1) player.<<hp|health>> -= 10 print(player.<<hp|health>>) end)")
                  .next(60),
        "70\n");
}

TEST(Refactoring, AFieldIsRenamedInOneClassAndNotInAnother) {
    EXPECT_EQ(Updating(R"(local Bat, Door = {}, {}
        function Bat.new(n) local self = setmetatable({}, Bat) self.wings = 2 self.<<hp|blood>> = n return self end
        function Door.new(n) return setmetatable({ hp = n, shut = true }, Door) end
        wait(0.5)
        local bat, door = Bat.new(10), Door.new(20)
        while true do wait(1) bat.<<hp|blood>> -= 1 door.hp -= 1 print(bat.<<hp|blood>>, door.hp) end)",
                  160)
                  .next(60),
        "7\t17\n");
}

TEST(Refactoring, ANameInStateIsLeftToMigrations) {
    EXPECT_EQ(Updating(R"(state.vars.<<coins|pearls>> = 0
        while true do wait(1) state.vars.<<coins|pearls>> += 1 print(state.vars["coi" .. string.char(110, 115)]) end)")
                  .next(60),
        "2\n");
}

TEST(Refactoring, ALocalBecomesAFieldAndThenALocalAgain) {
    for (const std::string other : {"", "name = 'Ann',"}) {
        Updating game(
            (other.empty() ? "<<|local player = { gold = 0 }|>>" : "local player = { " + other + " <<|gold = 0|>> }") +
            std::string(R"(
            <<local gold = 0||local gold = 0>>
            while true do
                wait(1)
                <<gold|player.gold|gold>> += 10
                print(<<gold|player.gold|gold>>)
            end)"));
        EXPECT_EQ(game.next(60), "30\n") << other;
        EXPECT_EQ(game.next(60), "40\n") << other;
    }
}

TEST(Refactoring, AnUnrelatedLocalInTheSamePlaceIsNoRename) {
    EXPECT_EQ(Updating(R"(local <<ammo = 30|shield = 100>>
        while true do wait(1) <<ammo -= 10 print("ammo", ammo)|shield += 1 print("shield", shield)>> end)")
                  .next(60),
        "shield\t101\n");
}

TEST(Refactoring, TheSetUpGoesIntoAFunction) {
    Updating game(R"(<<|local function setUp()>>
        local gold = 0
        things.new("rect", { tags = "hero" })
        task.every(1, function() gold += 1 print(gold, things.count("hero")) end)
        <<|end setUp()>>)");
    EXPECT_EQ(game.next(120), "3\t1\n4\t1\n");
}

TEST(Refactoring, ACountingLoopFollowsItsList) {
    const auto played = [](const std::string& list) {
        return Updating("local game = { waves = { <<'rats', 'bats', 'cats'|" + list + R"(>> } }
            for i = 1, #game.waves do print(game.waves[i]) wait(2) print("won", game.waves[i]) end)")
            .next(400);
    };
    EXPECT_EQ(played("'ants', 'rats', 'bats', 'cats'"), "won\tbats\ncats\nwon\tcats\n");
    EXPECT_EQ(played("'rats', 'bats', 'cats', 'boss'"), "won\tbats\ncats\nwon\tcats\nboss\nwon\tboss\n");
    EXPECT_EQ(played("'rats', 'bats'"), "won\tbats\n");
}

TEST(Refactoring, AStatementThatChangesSidesOfAWaitRunsOnce) {
    for (const std::string middle :
        {"<<gold += 1|>> say('three') <<|gold += 1>>", "<<|gold += 1>> say('three') <<gold += 1|>>"}) {
        Updating game("local function say(text) wait(1) end local gold = 0 say('one') say('two') " + middle +
                      " say('four') print(gold, '<<old|new>>')");
        EXPECT_EQ(game.next(180), "1\tnew\n") << middle;
    }
}

TEST(Refactoring, SwappedChaptersAreEachPlayedOnce) {
    Updating game(R"(local function forest() print("forest") wait(2) end
        local function cave() print("cave") wait(2) end
        <<forest() cave()|cave() forest()>>
        print("end"))");
    EXPECT_EQ(game.next(400), "end\n");
    EXPECT_THAT(game.leftovers, HasSubstr("in another order"));
}

TEST(Refactoring, ATableThatPlayMadeTakesWhatPlayLeftAlone) {
    EXPECT_EQ(Updating(R"(local config = { armor = 4 }
        local RANGE = <<1|6>>
        local function make(kind)
            return { kind = kind, speed = <<2|5>>, hp = <<10|20>>, range = RANGE<<|, armor = config.armor, most = kind.most>> }
        end
        wait(0.5)
        local bat = make({ most = 9 })
        bat.hp -= 1
        while true do wait(1) print(bat.speed, bat.hp, bat.range, bat.armor, bat.most) end)",
                  160)
                  .next(60),
        "5\t9\t6\t4\t9\n");
}

} // namespace
} // namespace clew::testing
