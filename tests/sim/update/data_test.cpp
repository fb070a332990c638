// The three-way merge of data.

#include "core/strings.h"
#include "support/updating.h"
#include "ui/interface.h"

namespace clew::testing {
namespace {

/// `boot` runs first, `play` a second later, and `show` once the game has been updated.
std::string mergedBy(const std::string& boot, const std::string& play, const std::string& show) {
    return Updating(fmt::format("{}\nwait(1)\n{}\nwait(2)\nprint({})", boot, play, show)).next();
}

TEST(MergedData, EachKeyIsMergedAlone) {
    EXPECT_EQ(mergedBy("local t = { a = <<1|2>>, b = <<1|2>>, <<c = 1, d = 1,|e = 2, f = 2,>> g = <<1|2>> }",
                  "t.b, t.d, t.f, t.g = 9, 9, 9, nil", "t.a, t.b, t.c, t.d, t.e, t.f, t.g"),
        "2\t9\tnil\t9\t2\t9\tnil\n");
    EXPECT_EQ(mergedBy("speed, gold = <<1, 1|2, 2>>", "gold += 8", "speed, gold"), "2\t9\n");
    EXPECT_EQ(mergedBy("local key = {} local t = table.freeze({ [key] = <<1|2>>, [50] = <<1|2>> })", "",
                  "t[key], t[50], table.isfrozen(t)"),
        "2\t2\ttrue\n");
}

TEST(MergedData, AListIsMergedWholeThoughItsTablesStayThemselves) {
    EXPECT_EQ(
        mergedBy("local a, b = { 1<<|, 2>> }, { 1<<|, 2>> }", "table.insert(b, 9)", "table.concat(a), table.concat(b)"),
        "12\t19\n");
    EXPECT_EQ(mergedBy("local foes = { <<|{ kind = 'imp', hp = 1 },>> { kind = 'rat', hp = 3, bite = <<1|2>> }, { kind "
                       "= 'bat', hp = 4 } }",
                  "local rat = foes[1] rat.hp -= 1", "#foes, foes[2] == rat, rat.hp, rat.bite, foes[1].hp"),
        "3\ttrue\t2\t2\t1\n");
    EXPECT_EQ(mergedBy("local foes = { { hp = 3 }, { hp = <<4|8>>, big = true }<<|, { hp = 5, new = true }>> }",
                  "table.remove(foes, 1)", "#foes, foes[1].hp"),
        "1\t8\n");
}

TEST(MergedData, AliasesCyclesAndMetatablesHold) {
    EXPECT_EQ(mergedBy(R"(local Base = { legs = <<2|4>> } Base.__index = Base
        <<|local Animal = { noise = "moo" } Animal.__index = Animal setmetatable(Base, Animal)>>
        local a, b = { n = 1 }, { n = 2 } a.other, b.other = b, a
        local current = <<a|b>>)",
                  "local pet = setmetatable({ friend = a }, Base) a.n += 10",
                  "pet.legs, pet.noise, pet.friend.other.other == a, current == b, a.n, b.n"),
        "4\tmoo\ttrue\ttrue\t11\t2\n");
}

TEST(MergedData, ATableUnderARenamedKeyKeepsWhatPlayPutThere) {
    EXPECT_EQ(mergedBy("local hero = { <<inv|inventory>> = {} }", "table.insert(hero.<<inv|inventory>>, 'rope')",
                  "hero.<<inv|inventory>>[1]"),
        "rope\n");
}

TEST(MergedData, WhatPlayMadeGetsTheFieldsThatItsConstructorNowGives) {
    EXPECT_EQ(mergedBy(R"(local FULL = 7 local Hero = {} Hero.__index = Hero
        function Hero.new(name)
            local self = setmetatable({}, Hero)
            self.name = name
            <<|self.mana = FULL self.spells = {}>>
            self.health = <<20|30>>
            return self
        end
        local function bat(x) return { x = x, y = 0<<|, angry = false, speed = -2>> } end)",
                  "local a, b, c, other = Hero.new('a'), Hero.new('b'), bat(1), { y = 1, x = 2 } b.health = 5",
                  "a.mana, a.health, b.health, a.spells ~= b.spells, c.angry, c.speed, other.speed"),
        "7\t30\t5\ttrue\tfalse\t-2\tnil\n");
}

TEST(MergedData, AllThatStateHoldsWinsAndNewKeysGetTheirDefaults) {
    EXPECT_EQ(mergedBy(R"(state.vars.gold, state.vars.hero = <<1|2>>, { hp = <<1|2, mana = 2>> }
        <<state.flags.old = true|state.flags.new = true state.learn("north")>> state.vars.spent = 1)",
                  "state.vars.spent = nil",
                  "state.vars.gold, state.vars.hero.hp, state.vars.hero.mana, state.flags.old, state.flags.new, "
                  "state.vars.spent, state.knows('north')"),
        "1\t1\t2\ttrue\ttrue\tnil\ttrue\n");
}

TEST(MergedData, RuleObjectsAndDefinitionsTakeWhatIsNew) {
    Updating game(
        {{"main.luau", R"(local stats = require("@clew/actors").StatBlock.new({ base = { might = <<1|2, luck = 3>> } })
        wait(1) stats:setBase("might", 9)
        local axe, gone = data.item.axe, <<data.item.club|nil>>
        wait(2) print(stats:get("might"), stats:get("luck"), axe.name, axe == data.item.axe))"},
            {"items.mwl", "[item]\nid=<<club|adze>>\n[/item]\n[item]\nid=axe\nname=<<Ax|Axe>>\n[/item]"}},
        150);
    EXPECT_EQ(game.next(), "9\t3\tAxe\ttrue\n");
}

TEST(Migrations, RunOnStateInOrderAndKeepEverythingElse) {
    Updating game({{"game.mwl", manifest("version=<<2|4>>")}, {"main.luau", R"(
        <<|state.migrate(4, function(saved) saved.vars.gold *= 10 end)
        state.migrate(3, function(saved) saved.vars.gold, saved.vars.coins = saved.vars.gold or saved.vars.coins, nil end)
        state.migrate(2, function() error("too old") end)>>
        state.vars.<<coins|gold>> = 0
        local laps = 0
        while true do wait(1) laps += 1 state.vars.<<coins|gold>> += 1 print(laps, state.vars.gold, state.vars.coins) end)"}},
        150);
    EXPECT_EQ(game.next(60), "3\t21\tnil\n");
}

TEST(Migrations, MayAskForAFreshStartOfWhichThePlayerIsTold) {
    const Files files = {{"game.mwl", manifest("version=<<1|2>>")}, {"main.luau", R"(
        <<|state.migrate(2, function(saved) saved.fresh = true saved.vars.n += 100 end)>>
        game.resumed:connect(function() print(state.vars.n) end)
        state.vars.n = 0
        while true do wait(1) state.vars.n += 1 end)"}};
    Loaded loaded = load(gameOf(versionOf(files, 1)), save(Updating(files, 150).playing.world));
    EXPECT_EQ(std::pair(loaded.route, loaded.wasAskedFor), std::pair(Loaded::Route::Named, true));
    const Requests requests = step(loaded.world, {});
    EXPECT_EQ(requests.printed, "102\n");
    EXPECT_THAT(requests.notices, ::testing::ElementsAre(HasSubstr("goes on from an earlier point")));
}

TEST(MergedThings, AreAddedRemovedAndChangedFieldByField) {
    EXPECT_EQ(mergedBy(R"(local coins = {}
        for i, x in { <<|5,>> 10, 20, <<30,|>> 40 } do coins[i] = things.new("circle", { x = x, w = <<1|2>>, tags = "coin" }) end)",
                  "coins[2]:destroy() table.remove(coins, 2)",
                  "(function() local s = '' for _, c in coins do s ..= `{c.x}/{c.w} ` end return s end)(), "
                  "things.count('coin')"),
        "5/2 10/2 40/2 \t3\n");
}

TEST(MergedThings, KeepTheirTagsLayersNamesParentsAndOrder) {
    EXPECT_EQ(
        mergedBy(
            R"(<<|screen.layer("sky", { depth = -1 }) things.new("rect", { name = "back", tags = "new", layer = "sky" })>>
        screen.layer("fog", { depth = <<1|2>> })
        local ship = things.new("rect", { name = "<<boat|ship>>", tags = "<<a, b|c, b>>", layer = "<<world|fog>>" })
        <<|things.new("circle", { name = "sail", parent = ship, data = { cloth = 1 } })>>)",
            "ship:tag('mine') ship:untag('b') screen.layer('late') things.new('rect', { name = 'made', layer = 'late' "
            "})",
            R"(ship.name, ship:is("a"), ship:is("b"), ship:is("c"), ship:is("mine"), ship.layer, ship.children[1].data.cloth,
            things.find("made").layer, things.all()[1].layer, things.all()[3].name, things.find("boat"))"),
        "ship\tfalse\tfalse\ttrue\ttrue\tfog\t1\tlate\tsky\tsail\tnil\n");
}

TEST(MergedThings, StayThemselvesWhenTheirStatementsMoveIntoAFunction) {
    EXPECT_EQ(
        mergedBy(R"(<<local hero = things.new("rect", { x = 1, w = 5 }) things.new("circle", { x = 7, tags = "rock" })|
        local function build() things.new("circle", { x = 7, tags = "rock" }) return things.new("rect", { x = 1, w = 6 }) end
        local hero = build()>>)",
            "hero.x = 99 things.all('rock')[1]:destroy()", "hero.x, hero.w, things.count()"),
        "99\t6\t1\n");
}

TEST(MergedThings, GetNothingInAScopeThatPlayHasClosed) {
    EXPECT_EQ(mergedBy(R"(local title = Scope.new()
        title:spawn(function() things.new("rect") <<|things.new("circle") ui.label("new") task.every(0.1, print)>> end))",
                  "title:close()", "things.count()"),
        "0\n");
}

TEST(MergedHandlers, RunInTheirNewOrderAndCanStillBeDisconnected) {
    EXPECT_EQ(
        mergedBy(R"(local bell, heard = Event.new(), ""
        <<|local first = bell:connect(function() heard ..= "new " end)>>
        local second = bell:connect(function() heard ..= "second " end)
        local third = bell:connect(function() heard = heard .. string.rep("<<x|y>>", 3) end))",
            "third:disconnect() bell:connect(function() heard ..= 'play ' end)",
            "(function() bell:fire() second:disconnect() <<|first:disconnect()>> bell:fire() return heard end)()"),
        "new second play play \n");
}

TEST(MergedHandlers, AreAddedToEventsThatNobodyHadAskedFor) {
    Updating game(R"(local a, b = things.new("rect"), things.new("rect", { x = 500 })
        <<|a.touched:connect(function() print("touched") end) time.ticked:once(function() print("ticked") end)
        b.destroyed:connect(function() print("new") end) b.data.hp = 3>>
        wait(1) b.destroyed:connect(function() print("play", b.data.hp, b.data.own) end) b.data.own = 1
        wait(2) b.x = 0 wait(0.1) b:destroy())");
    EXPECT_EQ(game.next(), "ticked\ntouched\nnew\nplay\t3\t1\n");
}

TEST(MergedTasks, ANewOneStartsItsClockAtTheUpdateAndADeletedOneEnds) {
    Updating game(R"(local box = things.new("rect")
        <<task.spawn(function() while true do wait(0.5) print("old") end end)|
        task.delay(1, function() print(time.tick, box.x) end) box:tween({ x = 120 }, 2)>>)");
    EXPECT_EQ(game.next(), "210\t60\n");
}

TEST(MergedWidgets, AreAddedRemovedAndReworded) {
    Updating game(R"(local score = ui.label({ "0", name = "score", x = <<1|2>> })
        ui.row({ name = "row", <<ui.button({ "Debug", name = "debug" }),|ui.toggle({ "Sound", name = "toggle" }),>>
            ui.label({ "<<Helo|Hello>>", name = "hello" }) })
        wait(1) score.text = "9" wait(2)
        print(score.text, score.x, ui.find("hello").text, ui.find("debug"), ui.find("row").children[1].name, #ui.find("row").children))");
    EXPECT_EQ(game.next(), "9\t2\tHello\tnil\ttoggle\t2\n");
}

TEST(MergedStages, GoOnWithTheirNewDefinitions) {
    Updating game(R"(<<|stages.define({ name = "credits", enter = function() print("credits") end })>>
        stages.define({ name = "intro", hold = 3, next = "<<play|credits>>" })
        stages.define({ name = "play" })
        stages.go("intro"))");
    EXPECT_EQ(game.next(), "credits\n");
}

TEST(MergedSteps, ASequenceGoesOnFromTheStepThatItIsIn) {
    Updating game(R"(local function say(words) return Step.seq({ Step.call(print, words), Step.wait(1) }) end
        local scene = Step.seq({ <<|say("new"),>> say("a"), say("b"), <<|say("below"),>> say("<<teh end|the end>>") })
        wait(1) scene:run())");
    EXPECT_EQ(game.next(), "below\nthe end\n");
}

TEST(MadeByChance, StaysWholeWhenItsGeneratorChanges) {
    const std::string sum = "local function sum() local n = dungeon.size for _, row in dungeon.grid do for _, c in row "
                            "do n = (n * 3 + c) % 99991 end end "
                            "for _, t in things.all() do n += t.x * 7 + t.y end return n end";
    EXPECT_EQ(mergedBy(R"(local rat = { bite = <<1|2>> }
        local dungeon = { size = <<6|8>>, grid = {}, foes = {} }
        for y = 1, dungeon.size do
            dungeon.grid[y] = {}
            for x = 1, dungeon.size do
                dungeon.grid[y][x] = if y == 1 or random.chance(<<0.3|0.6>>) then 1 else 0
                if dungeon.grid[y][x] == 1 then things.new("rect", { x = x, y = y }) end
            end
            table.insert(dungeon.foes, { kind = rat, x = random.integer(<<1000|9999>>) })
        end )" + sum,
                  "local before = sum()", "sum() == before, #dungeon.foes, dungeon.foes[1].kind.bite"),
        "true\t6\t2\n");
}

TEST(MadeByChance, IsTunedWhenItsDrawsAreTheSame) {
    EXPECT_EQ(
        mergedBy(R"(<<|local weather = random.integer(9)>>
        for _ = 1, 9 do things.new("rect", { x = random.number(999), w = <<1|2>> }) end
        local code, dice = math.random(1e6), random.new())",
            "local x, known = things.all()[9].x, code", "things.all()[9].x == x, things.all()[9].w, code == known"),
        "true\t2\ttrue\n");
}

TEST(MadeByChance, AGeneratorGoesOn) {
    const std::string script = "<<|random.number()>> local dice = random.new(<<1|2>>) while true do wait(1) "
                               "print(dice:integer(1e9), random.integer(1e9)) end";
    Playing unchanged(versionOf({{"main.luau", script}}, 0));
    unchanged.run(150).printed.clear();
    EXPECT_EQ(Updating(script).next(), unchanged.run(180).printed);
}

TEST(MergedData, ABufferTakesNewBytesOnlyIfPlayHasChangedNone) {
    EXPECT_EQ(mergedBy("local a, b = buffer.fromstring('<<old|new>>'), buffer.fromstring('<<old|new>>')",
                  "buffer.writestring(b, 0, 'b')", "buffer.tostring(a), buffer.tostring(b)"),
        "new\tbld\n");
}

TEST(MergedData, ProxiesAndTheNamesOfTablesStayThemselves) {
    EXPECT_EQ(mergedBy("<<|local other = {} tostring(other)>> local key, t, seen = newproxy(), {}, {}\n"
                       "local function find() return seen[key], seen[tostring(t)], <<1|2>> end",
                  "seen[key], seen[tostring(t)] = 'proxy', 'table'", "find()"),
        "proxy\ttable\t2\n");
}

TEST(MergedData, ATaskThatHasYieldedIsResumedInTheNewCode) {
    EXPECT_EQ(
        mergedBy("local waiting task.spawn(function() waiting = coroutine.running() local got = coroutine.yield() "
                 "print('<<old|new>>', got) end)",
            "", "task.spawn(waiting, 7) and 'done'"),
        "new\t7\ndone\n");
}

TEST(MergedData, ABusTakesNewSettingsAndKeepsWhatPlayHasChanged) {
    EXPECT_EQ(mergedBy("local cave = sound.bus('cave', { reverb = <<0.25|0.5>>, volume = <<1|2>> })",
                  "cave.volume = 0.5", "cave.reverb, cave.volume, sound.bus('cave') == cave"),
        "0.5\t0.5\ttrue\n");
}

TEST(MergedData, WhatPlayChangedAndChangedBackStaysThroughEveryUpdate) {
    Updating game(R"(local farm = { gold = <<100|100|20>>, barns = <<1|1|2>> }
        local seeds, tools, hens = <<0, 0, 0|0, 0, 0|3, 3, 3>>
        lives = <<3|3|5>>
        local function sow(count) seeds += count end
        wait(0.5)
        farm.gold += 50 sow(5) tools += 1 lives -= 1
        wait(0.5)
        farm.gold -= 50 sow(-5) tools -= 1 lives += 1
        while true do wait(2) hens += 0 print(farm.gold, farm.barns, seeds, tools, hens, lives) end<<| | >>
        <<|print(1)|print(2)>>)",
        70);
    EXPECT_EQ(game.next(120), "100\t1\t0\t0\t0\t3\n");
    EXPECT_EQ(game.next(120), "100\t2\t0\t0\t3\t3\n");
}

TEST(MergedData, AnItemIsKnownThoughItsNameIsRespeltAndItsNumbersChange) {
    const std::string show = "#crops, crops[2].name, crops[2].owned, crops[#crops].name, crops[#crops].owned";
    EXPECT_EQ(mergedBy(R"(local crops = { { name = "Turnip", price = 12, owned = 0 },
            <<{ name = "Carot", price = 30|{ name = "Potato", price = 30, owned = 0 }, { name = "Carrot", price = 35>>, owned = 0 } })",
                  "crops[2].owned = 7", show),
        "3\tPotato\t0\tCarrot\t7\n");
    EXPECT_EQ(mergedBy("local moves = { <<{ attack = 6 }|{ buff = 2 }, { attack = 5 }>>, { block = 5 } }",
                  "local intent = moves[1]", "intent.attack, intent.buff"),
        "5\tnil\n");
}

TEST(MergedData, AnArrayOfNumbersThatPlayWroteInGrowsAtItsEnd) {
    EXPECT_EQ(mergedBy(R"(local grid = {}
        for y = 1, <<2|3>> do grid[y] = table.create(<<3|4>>, 0) end)",
                  "grid[2][2] = 1", "table.concat(grid[1]), table.concat(grid[2]), table.concat(grid[3])"),
        "0000\t0100\t0000\n");
}

std::string groupsFrom(std::string_view words, bool hasIds) {
    std::string tags = "[schema]\nid=group\n[attributes]\ncreep=string\ncount=integer\n[/attributes]\n[/schema]\n";
    for (const std::string_view each : splitWords(words)) {
        const std::string_view creep = each.substr(0, each.size() - 1);
        tags += fmt::format("[group]\n{}creep={}\ncount={}\n[/group]\n", hasIds ? fmt::format("id={}\n", creep) : "",
            creep, each.back());
    }
    return tags;
}

TEST(MergedData, ALoopThroughTagsGoesOnWhateverIsInsertedOrRemovedAroundThem) {
    for (const bool hasIds : {false, true}) {
        for (const std::string_view patched :
            {"rat1 boss1 grunt3 runner1", "grunt3 runner1", "boss1 rat2 grunt4 runner1"}) {
            Updating game({{"waves.mwl", fmt::format("<<{}|{}>>", groupsFrom("rat1 grunt3 runner1", hasIds),
                                             groupsFrom(patched, hasIds))},
                              {"main.luau", R"(for _, group in data.group do
                    for i = 1, group.count do print(group.creep .. i) wait(1) end
                end)"}},
                150);
            const bool hasMore = patched.find("grunt4") != std::string_view::npos;
            EXPECT_EQ(game.next(300), hasMore ? "grunt3\ngrunt4\nrunner1\n" : "grunt3\nrunner1\n") << patched << hasIds;
        }
    }
}

TEST(MergedData, ALoopsIndexMovesWithItsItem) {
    EXPECT_EQ(Updating(R"(local FIGHTS = { "rat", <<|"slime",>> "golem" }
        for floor, enemy in FIGHTS do wait(1) print(enemy, floor == #FIGHTS) end)",
                  90)
                  .next(),
        "golem\ttrue\n");
}

TEST(MergedData, RebalancedTagsStayInTheirPlacesThoughOneGetsTheNumbersOfAnother) {
    Updating game({{"waves.mwl", fmt::format("<<{}|{}>>", groupsFrom("rat2 bat1 rat3", false),
                                     groupsFrom("rat3 bat1 rat1", false))},
                      {"main.luau", "for _, group in data.group do wait(1) print(group.creep, group.count) end"}},
        30);
    EXPECT_EQ(game.next(200), "rat\t3\nbat\t1\nrat\t1\n");
}

TEST(MergedData, AKeyThatIsOnlyReadByNameIsNotTakenToBeRenamed) {
    EXPECT_EQ(
        mergedBy("local beaten = {}", "for i = 1, 1 do beaten['level' .. i] = true end", "beaten.<<level1|level5>>"),
        "nil\n");
}

} // namespace
} // namespace clew::testing
