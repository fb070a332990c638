#include "import/import.h"
#include "kits/all/all.h"
#include "solver/search.h"
#include "solver/solving.h"

#include <fmt/ranges.h>

namespace clew::solver {
namespace {

using namespace testing;

TEST(Solver, FindsADeadEndInAScriptsLocalVariable) {
    const Outcome outcome = solve(room("local matches, lit = 2, false", R"(
        { name = "match", take = function() matches = math.max(matches - 1, 0) end },
        { name = "lamp", use = function() lit = lit or matches > 0 end },
        { name = "door", use = function() if lit then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("# room\nuse lamp\nuse door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("# Dead end: 'take match' in room leaves no way to win. The shortest way in:\n# "
                                       "    take match\n#     take match\n# Played through"));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, FindsAChoiceThatWasSpentTooSoon) {
    const Outcome outcome = solve(room(R"(local chat = a.dialog({ name = "chat", nodes = { { choices = {
        { text = "Please", once = true, run = Step.when("polite", win) }, { text = "Bye", ends = true } } } } }))",
        R"({ name = "guard", talk = chat }, { name = "book", look = Step.setFlag("polite") })"));
    EXPECT_THAT(outcome.out, HasSubstr("The shortest way in:\n#     talk guard\n#     choose Please\n"));
}

TEST(Solver, CountersAndChoicesThatOnlyVaryTheWordingAddNoStates) {
    const Outcome outcome = solve(
        room(R"(local no = Ladder.new({ "No.", "Never." }) local choices = { { text = "Bye", ends = true } }
        for i = 1, 12 do table.insert(choices, { text = `Lore {i}`, once = true, run = "Long ago." }) end
        local chat = a.dialog({ name = "chat", nodes = { { choices = choices } } })
        a.scene({ name = "hall", exits = { { to = "room" } }, enter = function() if state.visits("hall") == 1 then ada:say("New.") end end }))",
            R"(
        { name = "rock", take = no, use = function() state.note("rock") ada:say(no:at(state.count("rock"))) end },
        { name = "sage", talk = chat }, { name = "door", use = win })",
            R"(exits = { { to = "hall" } })"));
    EXPECT_THAT(outcome.out, HasSubstr("# 6 states,"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(Solver, KeepsACounterThatMatters) {
    const Outcome outcome = solve(room("",
        R"({ name = "door", use = function() state.note("k") if state.count("k") == 3 then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("# room\nuse door\nuse door\nuse door\n\n"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(Solver, ReportsErrorsLossesAndWhatIsNeverReached) {
    const Outcome outcome = solve(
        room(R"(a.scene({ name = "attic" }) a.item({ name = "gem" }) a.ending({ name = "secret" })
        local dead = a.ending({ name = "dead", lost = true })
        local chat = a.dialog({ name = "chat", nodes = { { choices = { { text = "Gem", when = { item = "gem" } } } } } }))",
            R"(
        { name = "door", use = win, talk = chat, look = function() if state.flags.odd then error("oops") end end },
        { name = "cliff", use = dead, look = Step.setFlag("odd"), take = function() ada:say(random.integer(1, 9)) end })"));
    EXPECT_THAT(outcome.err, HasSubstr("oops"));
    EXPECT_THAT(outcome.err, HasSubstr("the shortest way to it:\n    look cliff\n    look door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("# Never reached: scene attic\n# Never reached: item gem\n# Never reached: "
                                       "choice chat/start/Gem\n# Never reached: ending secret\n# 4 states"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Dead end")));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, WaitsForTimersAndTriesEachOutcomeAndAnswer) {
    const Outcome outcome = solve(
        room(R"(task.every(0.5, function() end) task.delay(20, function() state.flags.dawn = true end))", R"(
        { name = "lock", use = Step.when("dawn", Act.minigame({ play = error, outcomes = { lost = {}, won = Step.setFlag("open") } })) },
        { name = "door", use = function() ui.say("Hm.") if state.flags.open and ui.say({ "Go?", choices = { "No", "Yes" } }) == 2 then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("wait\nuse lock\noutcome won\nuse door\nanswer Yes\n"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Solver, DoubtsAMinigameThatChangesWhatTheStoryReads) {
    const auto solved = [](const char* write) {
        return solve(room(fmt::format(R"(local score, broken, flags = 0, false, state.flags
            local function lose() {} end
            local function play() ui.button("Go").clicked:connect(function() lose() a.outcome("won") end) end)",
                              write),
            R"({ name = "lock", use = Act.minigame({ play = play, outcomes = { won = Step.setFlag("open") } }) },
            { name = "door", use = function() if flags.open and not flags.jammed and not broken and state.count("x") == 0 then a.finish(win) end end })"));
    };
    EXPECT_EQ(solved("score += 1 state.flags.played = true").status, 0);
    for (const char* write : {"state.flags.jammed = true", "flags.jammed = true", "broken = true",
             "Step.setFlag('jammed'):run()", "state.note('x')"}) {
        const Outcome outcome = solved(write);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("main.luau:2:"), HasSubstr("cannot follow a minigame that changes ")))
            << write;
        EXPECT_EQ(outcome.status, 3) << write;
    }
}

TEST(Solver, DoubtsAMinigameThatChangesTheStoryThroughAKit) {
    const auto solved = [](const char* act, const char* play = "play") {
        return solve(room(fmt::format(R"(local gem = a.item({{ name = "gem" }}) local lever = things.new("rect")
            local function play() {} a.outcome("won") end)",
                              act),
            fmt::format(
                R"({{ name = "lock", use = Act.minigame({{ play = {}, outcomes = {{ won = Act.give(gem) }} }}) }},
            {{ name = "door", use = function() if a.has(gem) and lever.x == 0 then a.finish(win) end end }})",
                play)));
    };
    EXPECT_EQ(solved("ada:say('Hm.') things.new('rect').x = 5 print(a.has(gem))").status, 0);
    for (const char* act :
        {"a.takeAway(gem)", "Act.give(gem):run()", "a.finish(win)", "lever.x = 5", "lever:destroy()"}) {
        const Outcome outcome = solved(act);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("main.luau:2:"), HasSubstr("cannot follow a minigame that "))) << act;
        EXPECT_EQ(outcome.status, 3) << act;
    }
    EXPECT_THAT(solved("", "{ Act.takeAway(gem), play }").err, HasSubstr("moves the story on by one of its steps"));
}

TEST(Solver, SaysThatItWasCutShortAndWhatKeptGrowing) {
    const Outcome outcome = solve(room("local diary = {}", R"({ name = "door", use = win },
        { name = "pen", use = function() table.insert(diary, "Dear diary") end })"),
        "--states 50");
    EXPECT_THAT(outcome.out, HasSubstr("use door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("cut short"));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("main.luau:3:"), HasSubstr("differs in diary")));
    EXPECT_THAT(outcome.out, Not(HasSubstr("no dead end")));
    EXPECT_EQ(outcome.status, 3);
}

TEST(Solver, PrintsTheDrawsOfBadLuck) {
    const Outcome outcome = solve(room("local broken = false", R"(
        { name = "lock", use = function() broken = broken or random.integer(1, 1000) == 700 end },
        { name = "door", use = function() if not broken then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("#     use lock (the draw at main.luau:3 has result 700 of 1000)\n"));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, TheInputOfADeadEndLeadsIntoIt) {
    const TempFolder scratch(room("", R"({ name = "cord", use = Step.setFlag("shut") },
        { name = "door", use = Step.when({ notFlag = "shut" }, win) })"));
    EXPECT_EQ(scratch.shell("clew solve").status, 1);
    const Outcome after = scratch.shell(
        "clew run --headless --input .clew/solve/dead-end-1.input --save stuck && clew solve --load stuck");
    EXPECT_THAT(after.err, HasSubstr("the game cannot be won"));
}

TEST(Solver, ReportsADeadEndInASearchThatNeverEnds) {
    const Outcome outcome = solve(
        room("local diary = {}", R"({ name = "door", use = Step.when({ notFlag = "shut" }, win) },
        { name = "pen", when = { notFlag = "shut" }, use = function() table.insert(diary, "Dear diary") end },
        { name = "cord", use = Step.setFlag("shut") })"),
        "--states 200");
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("# Dead end: 'use cord'"), HasSubstr("cut short")));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, DecidesTheExamplesAndALargeGame) {
    for (const char* game : {"examples/adventure", "bench/adventure"}) {
        const TempFolder scratch;
        std::filesystem::copy(home / game, scratch.path, std::filesystem::copy_options::recursive);
        const Outcome outcome = scratch.shell("rm -rf tests && mkdir tests && clew solve --record tests/win.input >win "
                                              "&& mv win tests/win.walkthrough && clew test");
        EXPECT_EQ(outcome.out, "2 passed, 0 failed\n") << game << outcome.err;
    }
}

TEST(Solver, DecidesTheVillageButForTheSideQuestThatAWildBattleOpens) {
    const TempFolder scratch;
    std::filesystem::copy(home / "examples/village", scratch.path, std::filesystem::copy_options::recursive);
    const Outcome outcome = scratch.shell("rm -rf tests && mkdir tests && clew solve --record tests/win.input >win");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("a minigame that changes state.flags.befriended"));
    EXPECT_EQ(scratch.shell("grep -c 'Dead end\\|cut short' win").out, "0\n");
    EXPECT_EQ(scratch.shell("mv win tests/win.walkthrough && clew test").out, "2 passed, 0 failed\n");
}

TEST(Solver, DecidesThatABattleMustNotBeLost) {
    const TempFolder scratch;
    std::filesystem::copy(home / "examples/village", scratch.path, std::filesystem::copy_options::recursive);
    std::string folk = scratch.read("folk.luau");
    folk.insert(folk.rfind("return folk"), R"(
        local duel, hasMet = folk.duel, false
        function folk.duel() if not hasMet then hasMet = true duel() end end
        function folk.trade() end
    )");
    scratch.write("folk.luau", folk);
    const Outcome outcome = scratch.shell("clew solve");
    EXPECT_THAT(outcome.out, HasSubstr("# Dead end: 'outcome lost' in village")) << outcome.err;
}

TEST(Solver, GivesEachSharedCaseItsVerdict) {
    if (sharedFolder().empty()) GTEST_SKIP();
    for (const auto& each : std::filesystem::directory_iterator(sharedFolder() / "cases/solver")) {
        const Files files = {
            {"game.mwl", readFile(each.path() / "game.mwl")}, {"main.luau", readFile(each.path() / "main.luau")}};
        const Report report = search(gameOf(files), {});
        EXPECT_EQ(report.hasFault(), !readFile(each.path() / "EXPECT").starts_with("clean")) << each.path();
        EXPECT_EQ(report.doubts.empty(), each.path().filename() != "clean-keypad") << each.path();
    }
}

Files chain(std::string_view layout) {
    Files files = room(R"(require("@clew/screens").title()
        for i = 1, 8 do a.item({ name = `junk{i}` }) end
        a.item({ name = "rod" }) a.item({ name = "hook", useWith = { rod = { Act.takeAway("hook"), Step.setFlag("rigged") } } })
        local choices = {}
        for i = 1, 12 do choices[i] = { text = `Pass {i}`, ends = true, run = if i == 12 then Step.setFlag("told") else nil } end
        local chat = a.dialog({ name = "chat", nodes = { { lines = "Hello.", choices = choices } } })
        a.scene({ name = "pier", size = { 900, 140 }, exits = { { to = "room" } }, hotspots = { { name = "sea", area = { 850, 30, 40, 40 },
            useWith = { rod = Step.when("rigged", win) } } } }))",
        R"(
        { name = "shed", take = Step.when({ notKnows = "item:rod" }, { Act.give("rod"), function() for i = 1, 8 do a.give(`junk{i}`) end end }) },
        { name = "box", use = Step.when({ notKnows = "item:hook" }, Act.give("hook")) }, { name = "a <b>", talk = chat })",
        R"(exits = { { to = "pier", needs = "told" } })", fmt::format("walkOnClick = true, layout = '{}'", layout));
    files["tests/won.luau"] = "";
    return files;
}

TEST(Solver, ItsWalkthroughIsATestAndItsRecordingWinsInEachLayout) {
    for (const char* layout : {"default", "radial", "rich"}) {
        const TempFolder scratch(chain(layout));
        const Outcome outcome = scratch.shell(
            "clew solve --record tests/win.input > win && mv win tests/win.walkthrough && clew test");
        EXPECT_EQ(outcome.out, "2 passed, 0 failed\n") << layout << outcome.err;
        EXPECT_THAT(scratch.read("tests/win.input"), HasSubstr(" click "));
    }
    Files files = chain("default");
    files["tests/old.walkthrough"] = "\xEF\xBB\xBF# Moved on.\r\ntake shed\r\n  use  box\r\nuse bx\r\n";
    files["tests/short.walkthrough"] = "take shed";
    const Outcome outcome = TempFolder(files).shell("clew test");
    EXPECT_THAT(outcome.err, HasSubstr("old.walkthrough:4:1: the player cannot 'use bx' now; did you mean 'use box'?"));
    EXPECT_THAT(outcome.err, HasSubstr("short.walkthrough:1:1: the game is not won after this"));
}

TEST(Solver, ChecksOneChapter) {
    const TempFolder scratch(chain("default"));
    EXPECT_THAT(scratch.shell("clew solve --goal scene:pier --record first").out,
        HasSubstr("goal scene:pier\n\n# room\ntalk a <b>\nchoose Pass 12\ngo pier\n\n"));
    const Outcome rest = scratch.shell(
        "clew run --headless --input first --save pier && clew solve --load pier --goal rigged --record rest");
    EXPECT_THAT(rest.out, HasSubstr("# pier\ngo room\n"));
    EXPECT_EQ(rest.status, 0) << rest.err;
    EXPECT_EQ(scratch.shell("clew solve --goal scnee:pier").status, 2);
}

TEST(Solver, RunsAPlatformersOwnSearch) {
    const TempFolder scratch;
    const Outcome outcome = scratch.shell("clew new cave --template platformer >/dev/null && clew solve cave --record "
                                          "cave/tests/win.input && clew test cave");
    EXPECT_THAT(outcome.out, HasSubstr("Everything can be reached"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.shell("clew new b && clew solve b").err, HasSubstr("there is nothing to solve"));
}

TEST(Solver, DrawsWhichPuzzlesNeedWhich) {
    const std::vector<Puzzle> puzzles = search(gameOf(chain("default")), {.findsPuzzles = true}).puzzles;
    std::set<std::string> needs;
    for (const Puzzle& each : puzzles) {
        for (const u32 need : each.needs) needs.insert(puzzles[need].command + " > " + each.command);
    }
    EXPECT_THAT(
        needs, ::testing::UnorderedElementsAre("take shed > combine hook with rod", "use box > combine hook with rod",
                   "combine hook with rod > use rod on sea", "choose Pass 12 > use rod on sea"));
    const std::vector<Puzzle> odd = {{"a & b", "say \"<hi>\""}};
    EXPECT_THAT(puzzlesAsSvg(odd), HasSubstr("say &#34;&#60;hi&#62;&#34;"));
    EXPECT_THAT(puzzlesAsDot(odd), HasSubstr(R"(say \"<hi>\"\na & b)"));
}

} // namespace
} // namespace clew::solver
