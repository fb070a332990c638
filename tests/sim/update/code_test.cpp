// Tasks, closures and locals go on in changed code.

#include "luawe/update/forecast.h"
#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "support/outside.h"
#include "support/updating.h"

namespace clew::testing {
namespace {

/// What the new version prints, with nothing left in old code.
std::string movedWhole(const std::string& script, i64 ticks = 180) {
    Updating game(script);
    std::string printed = game.next(ticks);
    EXPECT_EQ(game.leftovers, "");
    return printed;
}

class UpdateCase : public ::testing::TestWithParam<Path> {};

TEST_P(UpdateCase, PrintsWhatItShould) {
    const Outcome outcome = TempFolder().shell(
        fmt::format("clew run {0}/old --headless --ticks 150 --save s >/dev/null && "
                    "clew run {0}/new --headless --ticks 330 --load s",
            GetParam().string()));
    EXPECT_EQ(outcome.out + outcome.err, readFile(GetParam() / "prints.txt"));
}

TEST_P(UpdateCase, GoesOnFromTheSaveOfTheFirstRelease) {
    const Outcome outcome = TempFolder().shell(
        fmt::format("clew run {0}/old --headless --ticks 330 --load {0}/0.1.0.save", GetParam().string()));
    EXPECT_EQ(outcome.out + outcome.err, readFile(GetParam() / "0.1.0.txt"));
}

TEST_P(UpdateCase, CanBeUpdatedOnceThatSaveHasBeenLoaded) {
    const Outcome outcome = TempFolder().shell(
        fmt::format("clew run {0}/old --headless --ticks 150 --load {0}/0.1.0.save --save s && "
                    "clew run {0}/new --headless --ticks 330 --load s",
            GetParam().string()));
    EXPECT_EQ(outcome.out + outcome.err, readFile(GetParam() / "prints.txt"));
}

std::vector<Path> updateCases() {
    std::vector<Path> cases(std::filesystem::directory_iterator(home / "tests/sim/update/cases"), {});
    std::ranges::sort(cases);
    return cases;
}

INSTANTIATE_TEST_SUITE_P(Each, UpdateCase, ::testing::ValuesIn(updateCases()), [](const auto& each) {
    std::string name = each.param.filename().string();
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(UpdatedCode, GoesOnInsideNewBlocksAndLoops) {
    EXPECT_EQ(movedWhole(R"(local n = 0
        while true do
            <<|if n < 100 then do>> n += 1 wait(1) print(n) <<|end end>>
        end)"),
        "3\n4\n5\n");
    EXPECT_EQ(movedWhole("for i = 1, <<3|4>> do wait(1) print(i) end"), "3\n4\n");
    EXPECT_EQ(
        movedWhole("local n = 0 <<while true do|repeat>> wait(1) n += 1 print(n) <<end|until n == 4>>"), "3\n4\n");
}

TEST(UpdatedCode, AWaitThatIsUnderWayEndsAsItWouldHave) {
    EXPECT_EQ(movedWhole("while true do wait(<<3|0.5>>) print(time.tick) end", 70), "180\n210\n");
    EXPECT_EQ(movedWhole("task.every(<<1|0.25>>, function() print(time.tick) end)", 61), "180\n195\n210\n");
}

TEST(UpdatedCode, GoesOnInsideCoroutinesPcallsMetamethodsAndArguments) {
    EXPECT_EQ(movedWhole(R"(
        local slow = setmetatable({}, { __index = function(_, key) wait(1) return key * <<1|10>> end })
        local numbers = coroutine.wrap(function(...)
            for i = 1, 9 do coroutine.yield(select(2, pcall(function() return slow[i] end)), ...) end
        end)
        while true do print("<<old|new>>", numbers("kept")) end)"),
        "new\t30\tkept\nnew\t40\tkept\nnew\t50\tkept\n");
}

TEST(UpdatedCode, RepeatedLinesKeepTheirPlaces) {
    EXPECT_EQ(movedWhole(R"(local function say(words) print(words) wait(1) end
        say("one") <<|say("new")>> say("...") say("...") <<|say("newer")>> say("...") say("end"))"),
        "newer\n...\nend\n");
}

TEST(UpdatedCode, ALineIsRewordedWhileItIsShown) {
    Updating game(R"(local gold = 0
        ui.say("Hello") gold += 1
        ui.say("<<Teh bridge is out|The bridge has been washed away>>") gold += 10
        print("<<old|new>>", gold))",
        150, "60 down confirm\n61 up confirm");
    EXPECT_EQ(game.next(90, "60 down confirm"), "new\t11\n");
    EXPECT_EQ(game.leftovers, "");
}

TEST(UpdatedCode, AnAnswerMeansWhatThePlayerWasOffered) {
    for (const char* first : {"", "wait()"}) {
        Updating game(first + std::string(R"(
            local choice = ui.say({ "Well?", choices = { <<|"Flee",>> "Fight", "Talk" } })
            if choice == <<1|2>> then print("fights") else print("does not") end
            wait() print("<<old|new>>"))"));
        EXPECT_EQ(game.next(9, "2 down confirm"), "fights\nnew\n");
    }
}

TEST(UpdatedCode, ALoopOverLinesGoesOnAfterTheOneThatItIsAt) {
    EXPECT_EQ(movedWhole(R"(local lines = { <<|"new", "newer",>> "a", "b", "<<teh third|the third>>", "d" }
        for _, line in lines do print(line) wait(1) end)"),
        "d\n");
    EXPECT_EQ(movedWhole(R"(local lines = { <<"a",|>> "b", "c", "d" }
        for _, line in ipairs(lines) do print(line) wait(1) end)"),
        "d\n");
}

TEST(UpdatedCode, LocalsChangeHowTheyAreKept) {
    EXPECT_EQ(movedWhole(R"(local speed, hits = math.abs(5), 0
        <<|task.every(0.2, function() speed += 1 hits += 100 end)>>
        local function show() print(speed) end
        while true do wait(1) hits += 1 show() print(hits) end)",
                  32),
        "7\n203\n");
    EXPECT_EQ(movedWhole(R"(local limit = 3
        <<|task.every(0.1, function() limit += 1 end)>>
        while true do wait(1) print(limit) end)",
                  32),
        "7\n");
}

TEST(UpdatedCode, ANewFunctionBelowTheFirstWaitIsDefined) {
    EXPECT_EQ(movedWhole(R"(wait()
        local Bat = { hits = 0 }
        <<|local function times(n) return n * 100 end
        function Bat.flash() return times(Bat.hits) end
        function shout(n) print("ow", n) end>>
        function Bat.hurt() Bat.hits += 1 <<print(Bat.hits)|shout(Bat.flash())>> end
        while true do wait(1) Bat.hurt() end)",
                  60),
        "ow\t300\n");
}

TEST(UpdatedCode, OldCodeCallsTheNewFunctionsAndGoesOnUntilAWaitMatches) {
    Updating game(R"(function greet() print("<<hello|good day>>") end
        local function rest() <<Event.new():connect(print) wait(3) greet()|>> end
        rest()
        wait(1) print("<<old|new>>"))");
    EXPECT_EQ(game.next(), "good day\nnew\n");
    EXPECT_EQ(
        game.leftovers, "2: a task goes on in the old code from here, since the new code does not have this wait\n");
    EXPECT_FALSE(load(game.playing.world.game, save(game.playing.world)).world.play.program);
}

TEST(UpdatedCode, NeverGuessesAValue) {
    Updating game(R"(local function fight(<<|foe>>)
            <<|local name = (function() wait() return "x" end)()>>
            for i = 1, 4 do wait(1) print(i<<|, foe, name>>) end
        end
        wait()
        fight(<<|"bat">>) print("<<old|new>>"))");
    EXPECT_EQ(game.next(), "3\n4\nnew\n");
    EXPECT_THAT(game.leftovers, HasSubstr("the new code needs 'foe'"));
}

TEST(UpdatedCode, ADeclarationThatWaitsIsNeverBegun) {
    Updating game(R"(local gold = 0
        <<|local function bonus() gold += 100 wait(1) return 1 end>>
        local function work()
            <<|local extra = bonus()>>
            for _ = 1, 5 do wait(1) gold += 1 print(gold<<|, extra>>) end
        end
        wait() work())");
    EXPECT_EQ(game.next(), "3\n4\n5\n");
}

TEST(UpdatedCode, TwoUpdatesInARow) {
    Updating game(R"(local stats = { damage = <<1|2|3>>, dealt = 0 }
        <<|things.new("rect", { tags = "sign" })>>
        local function <<hit|strike|attack>>() stats.dealt += stats.damage end
        while true do wait(1) <<hit|strike|attack>>() print(stats.dealt, things.count("sign")) end)");
    EXPECT_EQ(game.next(60), "4\t1\n");
    EXPECT_EQ(game.next(60), "7\t1\n");
}

TEST(UpdatedCode, WhatIsLeftInOldCodeMovesAfterALaterUpdate) {
    Updating game(R"(local n = 0
        <<Step.wait(5):run()|>>
        n += 1
        wait(1)
        print("<<first|second|third>>", n))");
    EXPECT_EQ(game.next(30), "");
    EXPECT_EQ(game.next(200), "third\t1\n");
}

TEST(UpdatedCode, AFileIsRenamedAndAModuleThatIsRequiredLaterIsMerged) {
    const std::string shop =
        "local shop = { price = <<3|4>>, sold = 0 }\nfunction shop.sell() shop.sold += 1 "
        "print(shop.sold, shop.price<<|, shop.tax()>>) end\n<<|function shop.tax() return 9 end>>\nreturn shop";
    Updating game({{"main.luau", "while true do wait(1) require('./shop').sell() end"}, {"shop.luau", shop}}, 150);
    EXPECT_EQ(game.next(60), "3\t4\t9\n");

    game = Updating(
        {{"main.luau", "local shop = require('./<<shop|store/till>>') while true do wait(1) shop.sell() end"},
            {"shop.luau", versionOf({{"", shop}}, 0)[""]}},
        150);
    game.files["store/till.luau"] = game.files.extract("shop.luau").mapped();
    EXPECT_EQ(game.next(60), "3\t3\n");
}

TEST(UpdatedCode, ACheckpointInTheSaveIsUpdatedToo) {
    EXPECT_EQ(movedWhole(R"(local stats = { speed = <<1|7>>, laps = 0 }
        wait(1) stats.laps += 1
        game.checkpoint() wait()
        print("<<old|new>>", stats.speed, stats.laps, game.tries)
        stats.laps += 1
        wait(2) game.restore())",
                  60),
        "new\t7\t1\t2\n");
}

TEST(UpdatedCode, TheGameIsToldThatItWasUpdatedAndNothingElse) {
    EXPECT_EQ(movedWhole(R"(<<|print("booted") sound.play("@coin") game.save(1)>>
        for _, name in { "started", "resumed", "updated" } do game[name]:connect(function() print(name) end) end)"),
        "updated\n");
}

TEST(UpdatedBoot, GetsPastNewWaitsOfEveryKind) {
    for (const std::string wait : {"wait(9)", "ui.say('Welcome')", "screen.fadeIn(2):wait()", "input.began:wait()",
             "repeat wait() until input.pressed('confirm')",
             "local card = ui.label('Title') for _ = 1, 300 do wait() end card:close()",
             "ui.menu({ items = { 'Play' } }):wait()", "local function splash() wait(1) wait(1) end splash()"}) {
        Updating game("<<|" + wait + R"(>>
            local prices = { rope = <<3|4>> }
            things.new("rect")
            while true do wait(1) print(prices.rope, things.count(), ui.blocks({ 320, 340 })) end)");
        EXPECT_EQ(game.next(60), "4\t1\tfalse\n") << wait;
    }
}

TEST(UpdatedBoot, GetsPastANewWaitInAScriptThatHadFinished) {
    EXPECT_EQ(movedWhole(R"(<<|wait(5)>>
        local prices = { rope = <<3|4>> }
        time.ticked:connect(function() print(prices.rope) end)
        <<|wait(0.01) print("new task")>>)",
                  2),
        "4\nnew task\n4\n");
}

TEST(UpdatedBoot, StopsAtANewWaitWhoseAnswerIsNeeded) {
    const Files files = {{"main.luau", R"(<<|local name = input.typed:wait():upper()>>
        local sold = 0
        things.new("rect")
        while true do wait(1) sold += 1 print(sold, things.count()) end)"}};
    Updating game(files, 150);
    const Loaded loaded = load(gameOf(versionOf(files, 1)), save(game.playing.world));
    ASSERT_EQ(loaded.warnings.size(), 1U);
    EXPECT_THAT(loaded.warnings[0].text(), HasSubstr("main.luau:1:"));
    EXPECT_EQ(game.next(60), "3\t1\n");
}

TEST(UpdatedBoot, ARemovedWaitGivesNothingTwiceHoweverManyUpdatesFollow) {
    Updating game(R"(local gold = 0
        local function intro() <<wait(1)|>> gold += 10 things.new("rect") end
        intro()
        state.vars.paid = (state.vars.paid or 0) + 1
        while true do wait(1) print(gold, things.count(), state.vars.paid<<||, "again">>) end)");
    EXPECT_EQ(game.next(60), "10\t1\t1\n");
    EXPECT_EQ(game.next(60), "10\t1\t1\tagain\n");
}

TEST(UpdatedBoot, AWaitThatIsNowSkippedGivesNothingTwice) {
    EXPECT_EQ(movedWhole(R"(local options = { intro = <<true|false>> }
        if options.intro then wait(1) end
        things.new("rect")
        while true do wait(1) print(things.count()) end)",
                  60),
        "1\n");
}

TEST(StoppedFrames, HaveANameForEveryLiveRegisterInEveryExample) {
    size_t stops = 0;
    for (const Path& folder : exampleFolders()) {
        const std::shared_ptr<const Game> game = gameOf(filesIn(folder));
        const luawe::Program& program = game->program;
        for (const luawe::FunctionCode& function : program.functions) {
            for (u32 pc = function.entry; pc < function.end; ++pc) {
                if (!luawe::canStopIn(program.code[pc].op)) continue;
                std::vector<luawe::Holding> names;
                for (const luawe::Register& each : luawe::registersNamedAt(program, pc)) {
                    ASSERT_EQ(std::ranges::count(names, each.holding), 0) << program.problemAt(pc, "").text();
                    names.push_back(each.holding);
                }
                ASSERT_EQ(luawe::findStop(program, function, luawe::stopAt(program, pc)), pc)
                    << program.problemAt(pc, "").text();
                ++stops;
            }
        }
        std::set<std::string> keys;
        for (const luawe::Native& native : program.natives)
            EXPECT_TRUE(keys.insert(native.key()).second) << native.key();
    }
    EXPECT_GT(stops, 10'000U);
}

TEST(MovedCode, ATaskFollowsMethodsThatAreRenamed) {
    Updating game(R"(local Battle = {} Battle.__index = Battle
        function Battle:<<draw|drawCards>>(n) for _ = 1, n do wait(0.1) self.hand += 1 end end
        function Battle:<<playerTurn|takeTurn>>() while self.hand > 0 do wait(0.4) self.hand -= 1 end end
        function Battle:run()
            while true do
                self:<<draw|drawCards>>(5)
                self:<<playerTurn|takeTurn>>()
                print("<<old|new>> turn")
            end
        end
        setmetatable({ hand = 0 }, Battle):run())",
        90);
    EXPECT_EQ(game.next(240), "new turn\nnew turn\n");
    EXPECT_EQ(game.leftovers, "");
}

TEST(MovedCode, OldCodeStillFindsWhatWasRenamedOrDeletedAndSaysThatItIsOld) {
    Updating game(R"(local B = { <<hitPoints|stamina>> = 3 }
        function B:<<log|note>>(text) print(text) end
        function B:<<draw|paint>>(text) print("<<old|new>>", text, self.<<hitPoints|stamina>>) end
        <<function B:sweep() print("swept") end|function B:rest() wait(2) end>>
        function B:run()
            <<wait(2)|self:rest()>>
            self:<<draw|paint>>("over")
            <<self:sweep()|>>
            self:<<log|note>>("done")
            error(self.<<hitPoints|stamina>>)
        end
        B:run())",
        90);
    const std::string said = game.next(60);
    EXPECT_THAT(said, ::testing::StartsWith("new\tover\t3\nswept\ndone\n"));
    EXPECT_THAT(said, HasSubstr("this line is from the older version of the file"));
}

TEST(MovedCode, TheForecastTellsOfStatementsThatChangePlacesInALoop) {
    const Files files = {{"main.luau", R"(local gold = 0
        while true do <<wait(2) gold += 10|gold += 10 wait(2)>> print(gold) end)"}};
    const auto old = gameOf(versionOf(files, 0));
    const std::vector<Source> sources{old->program.scripts[*old->program.findScript("main.luau")].source};
    const Diagnostics told = luawe::forecastLeftovers(
        *luawe::withRetired(gameOf(versionOf(files, 1))->program, sources, {}));
    ASSERT_EQ(told.size(), 1);
    EXPECT_THAT(told[0].message, HasSubstr("for the rest of a round of the loop at line 2"));
}

TEST(MovedCode, ALocalGoesToAnotherFileWithItsFunction) {
    const std::string opens = R"(shop = { items = 3 } return function() print("closing", shop.items) end end)";
    Updating game(
        {{"hud.luau",
             fmt::format("local Hud = {{}} local <<shop, |>>bag <<function Hud.open() {}|>> return Hud", opens)},
            {"shop.luau", fmt::format("local Shop = {{}} <<|local shop function Shop.open() {}>> return Shop", opens)},
            {"main.luau", R"(local hud, shops = require("./hud"), require("./shop")
        wait(0.5) local close = <<hud|shops>>.open() wait(2) close())"}},
        90);
    EXPECT_EQ(game.next(), "closing\t3\n");
}

TEST(MovedCode, ALoopOverTheLengthOfItsArgumentsGoesOn) {
    EXPECT_EQ(Updating(R"(local list = { 1<<|, 2>> }
        local function each(...) for i = 1, #... do wait(1) print(i, #list) end end
        each({ "a", "b" }))",
                  90)
                  .next(),
        "2\t2\n");
}

TEST(MovedCode, ALoopWhoseStatementsChangePlacesEndsItsRoundAndThenMoves) {
    const std::pair<const char*, const char*> loops[] = {{"for _ = 1, 3 do", "end"}, {"for _ in { 1, 2, 3 } do", "end"},
        {"while gold < 30 do", "end"}, {"repeat", "until gold == 30"},
        {"for _ = 1, 3 do", "if gold > 0 then continue end local never = 1 print(never) end"},
        {"for _ = 1, 3 do for _ = 1, 1 do", "end end"}};
    for (const auto& [head, foot] : loops) {
        Updating game(fmt::format(R"(local gold = 0 wait()
            {} <<wait(1) gold += 10|gold += 10 wait(1)>> print("<<old|new>>", gold) {})",
                          head, foot),
            90);
        EXPECT_EQ(game.next(), "old\t20\nnew\t30\n") << head << foot;
    }
}

TEST(MovedCode, ACountedLoopWhoseFirstItemIsDeletedSkipsNoOther) {
    EXPECT_EQ(Updating(R"(local lines = { <<"a", |>>"b", "c" }
        for i = 1, #lines do print(lines[i]) wait(1) end)",
                  30)
                  .next(),
        "b\nc\n");
    const std::string script = R"(local lines = { <<"a", "b"|"b"|"new", "b">>, "c" }
        for i = 1, #lines do print("begin", lines[i]) wait(1) print("end", lines[i]) end)";
    const std::string rest = "begin\tb\nend\tb\nbegin\tc\nend\tc\n";
    EXPECT_EQ(Updating(script, 30).next(), "end\tb\n" + rest);
    Updating twice(script, 30);
    twice.next(1);
    EXPECT_EQ(twice.next(300), "end\tnew\nbegin\tnew\nend\tnew\n" + rest);
}

TEST(MovedCode, ALoopInItsFirstRoundKeepsItsItem) {
    const auto wavesAfter = [](const char* first, const char* loop) {
        return Updating(fmt::format(R"(local waves = {{ {} {{ id = "mob" }} }}
            {} wait(1) print(wave.id) end)",
                            first, loop),
            30)
            .next();
    };
    for (const char* loop : {"for _, wave in ipairs(waves) do", "for i = 1, #waves do local wave = waves[i]"}) {
        EXPECT_EQ(wavesAfter("<<|{ id = 'intro' },>> { id = 'rush' },", loop), "rush\nmob\n") << loop;
        EXPECT_EQ(wavesAfter("<<{ id = 'scouts' },|>> { id = 'rush' },", loop), "scouts\nrush\nmob\n") << loop;
    }
    EXPECT_EQ(
        Updating(
            R"(local map = { { kind = "fight", <<title = "Cellar", gold = 20|title = "Gate", gold = 10>> }, { title = "End" } }
        for _, node in map do wait(1) print(node.title, node.gold) end)",
            30)
            .next(),
        "Cellar\t20\nGate\t10\nEnd\tnil\n");
}

TEST(MovedCode, ARewardThatCrossesAWaitAndIsEditedIsPaidOnce) {
    for (const char* body : {"<<gold += 20 wait(1)|wait(1) gold += 25>>", "<<wait(1) gold += 20|gold += 25 wait(1)>>",
             "<<pay(20) wait(1)|wait(1) pay(25)>>", "<<wait(1) gold = gold + 20|gold = gold + 25 wait(1)>>"}) {
        EXPECT_EQ(Updating(fmt::format(R"(local gold = 0 local function pay(sum) gold += sum end
            local function reward() {} print(gold) end
            wait(0.1) reward())",
                               body),
                      30)
                      .next(),
            "20\n")
            << body;
    }
}

TEST(MovedCode, AStoredCallbackIsNotMovedToAFunctionThatNeedsAnArgument) {
    for (const auto& [store, call] : {std::pair("local rows = { run = RUN }", "rows.run()"),
             {"local sold = Event.new() sold:connect(RUN)", "sold:fire()"}, {"task.every(2, RUN)", ""}}) {
        std::string stored = store;
        stored.replace(stored.find("RUN"), 3, "<<sell|function() sell(bag) end>>");
        Updating game(fmt::format(R"(local bag = {{ eggs = 3 }} local function sell(<<|bag>>) print(bag.eggs) end
            wait(0.1) {} wait(1) {})",
                          stored, call),
            30);
        EXPECT_EQ(game.next(), "3\n") << store;
        EXPECT_THAT(game.leftovers, HasSubstr("the new one must be given 'bag'")) << store;
    }
}

TEST(MovedCode, ALocalBecomesAFieldOfAnotherName) {
    EXPECT_EQ(Updating(R"(local <<shopping = false|Shop = { isOpen = false }>>
        local function open() <<shopping|Shop.isOpen>> = true wait(1) print(<<shopping|Shop.isOpen>>) end
        wait(0.1) open())",
                  30)
                  .next(),
        "true\n");
}

TEST(MovedCode, ALocalBecomesAFieldOfANewModule) {
    Updating game({{"shop.luau", R"(<<return {}|local Shop = { isOpen = false }
        function Shop.open() Shop.isOpen = true wait(1) Shop.isOpen = false end return Shop>>)"},
                      {"main.luau", R"(<<local shopping = false
        local function open() shopping = true wait(1) shopping = false end|local Shop = require("./shop")>>
        wait(0.1) task.spawn(<<open|Shop.open>>) wait(0.7) print(<<shopping|Shop.isOpen>>))"}},
        30);
    EXPECT_EQ(game.next(), "true\n");
}

TEST(MovedCode, ALoopThatHasGrownHotTakesBackTheCounterOfADeletedItem) {
    EXPECT_EQ(Updating(R"(local items = { <<1, |>>20, 300 }
        local function sum(list, isSlow)
            local total = 0
            for i = 1, #list do if isSlow then wait(1) end for _ = 1, 9 do total += list[i] / 9 end end
            return math.round(total)
        end
        time.ticked:connect(function() for _ = 1, 200 do sum(items) end end)
        print(sum(items, true)))",
                  30)
                  .next(),
        "340\n");
}

TEST(MovedCode, ACountingLoopTakesItsNewLimitUnlessPlayGaveItTheOldOne) {
    const auto roundsOf = [](const char* boot, const char* head, const char* body = "") {
        return Updating(
            {{"config.luau", "return { waves = <<3|5>> }"},
                {"rules.mwl", "[schema]\nid=rule\n[attributes]\nwaves=integer\n[/attributes]\n[/"
                              "schema]\n[rule]\nid=a\nwaves=<<3|5>>\n[/rule]"},
                {"main.luau", fmt::format("{} wait() local rounds = 0 for wave = {} do {} wait(0.5) rounds += 1 end "
                                          "print(rounds)",
                                  boot, head, body)}},
            45)
            .next();
    };
    EXPECT_EQ(roundsOf("", "1, <<3|5>>"), "5\n");
    EXPECT_EQ(roundsOf("", "1, <<5|1>>"), "2\n");
    EXPECT_EQ(roundsOf("local WAVES = <<3|5>>", "0, WAVES - 1"), "5\n");
    EXPECT_EQ(roundsOf("local Config = require('./config')", "1, Config.waves"), "5\n");
    EXPECT_EQ(roundsOf("", "1, data.rule.a.waves"), "5\n");
    EXPECT_EQ(roundsOf("local Config = require('./config')", "1, Config.waves", "Config.waves = 9"), "3\n");
    EXPECT_EQ(roundsOf("local Config = require('./config')", "<<0, Config.waves - 1|1, Config.waves>>"), "3\n");
    EXPECT_EQ(roundsOf("local Config = require('./config')", "1, Config.waves or <<1|2>>"), "3\n");
}

TEST(MovedCode, ANewLimitNeverTakesALoopPastATableThatPlayFilled) {
    for (const char* boot : {"local N = <<3|5>>", "local Config = { n = <<3|5>> }"}) {
        EXPECT_EQ(Updating(fmt::format(R"({0} wait() local slots = {{}} for i = 1, {1} do slots[i] = {{ n = i }} end
            for i = 1, {1} do wait(0.5) print(slots[i].n) end wait() print("<<old|new>>"))",
                               boot, boot[6] == 'N' ? "N" : "Config.n"),
                      45)
                      .next(),
            "2\n3\nnew\n");
    }
}

TEST(MovedCode, AReorderedLoopTakesItsNewLimit) {
    EXPECT_EQ(Updating(R"(local gold = 0 wait()
        for _ = 1, <<3|5>> do <<wait(0.5) gold += 10|gold += 10 wait(0.5)>> end print(gold))",
                  45)
                  .next(),
        "50\n");
}

} // namespace
} // namespace clew::testing
