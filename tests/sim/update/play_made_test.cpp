// What has no base to be merged with: the objects and texts that play made.

#include "support/outside.h"
#include "support/updating.h"

namespace clew::testing {
namespace {

std::string madeInPlay(const std::string& boot, const std::string& play, const std::string& show) {
    return Updating(fmt::format("{}\nwait(1)\n{}\nwait(2)\nprint({})", boot, play, show)).next();
}

TEST(PlayMade, AFieldThatABaseClassGainsReachesEverySubclassAndNoOtherClass) {
    EXPECT_EQ(madeInPlay(R"(local Base = {} Base.__index = Base
        function Base:init() self.hp = 10 <<|self.poison, self.armor = 0, 1>> end
        local function subclass() local class = setmetatable({}, Base) class.__index = class return class end
        local A, B, C = subclass(), subclass(), subclass()
        function A.new() local o = setmetatable({}, A) o:init() return o end
        function B:init() Base.init(self) self.kind = "b" <<|self.armor = 5>> end
        function B.new() local o = setmetatable({}, B) o:init() return o end
        function C.new()
            local self = A.new()
            if self.hp > 5 then self.big = true end
            <<|self.wings = 2>>
            return setmetatable(self, C)
        end
        local Other = {} Other.__index = Other
        function Other.new() return setmetatable({ hp = 10 }, Other) end)",
                  "local a, b, c, other = A.new(), B.new(), C.new(), Other.new()",
                  "a.poison, a.armor, a.wings, b.poison, b.armor, c.poison, c.wings, other.poison"),
        "0\t1\tnil\t0\t5\t0\t2\tnil\n");
}

TEST(PlayMade, ANewFieldIsWorkedOutFromWhatLastsAndNeverFromWhatPlayChanges) {
    EXPECT_EQ(madeInPlay(R"(local KINDS, K = { rat = {}, ogre = { armor = 3 } }, 2
        local function make(id, hp)
            local self = { id = id, hp = hp }
            <<|local kind = KINDS[id]
            self.armor = kind.armor or 0
            self.stats = { shots = 0, tags = { "a" } }
            self.reach = math.max(K * 2, 1)
            self.died = Event.new()
            self.maxHp = hp>>
            return self
        end)",
                  "local rat, ogre = make('rat', 5), make('ogre', 9) rat.hp -= 1",
                  "rat.armor, ogre.armor, rat.stats.tags[1], rat.stats ~= ogre.stats, rat.reach, typeof(rat.died), "
                  "rat.maxHp"),
        "0\t3\ta\ttrue\t4\tEvent\tnil\n");
}

TEST(PlayMade, AFieldFollowsTheConfigOrTheDataThatItWasCopiedFrom) {
    Updating game(
        {{"config.luau", "return { speed = <<60|90>> }"}, {"cards.mwl", "[item]\nid=bash\nname=<<Bahs|Bash>>\n[/item]"},
            {"worker.luau", R"(local Config = require("./config")
        return function(id) return { id = id, speed = Config.speed * 2, title = data.item[id].name } end)"},
            {"main.luau", R"(local make = require("./worker")
        wait(1) local a, b = make("bash"), make("bash") b.speed = 7
        wait(2) print(a.speed, b.speed, a.title))"}},
        150);
    EXPECT_EQ(game.next(), "180\t7\tBash\n");
}

TEST(PlayMade, ACountThatIsBackAtZeroIsNotTakenToBeUntouched) {
    EXPECT_EQ(madeInPlay("local function battle() return { energy = <<0|3>>, bonus = <<0|3>> } end",
                  "local b = battle() b.energy += 3 b.energy -= 3", "b.energy, b.bonus"),
        "0\t3\n");
}

TEST(PlayMade, WhatTheBootMadeByChanceStaysButGetsNewFields) {
    EXPECT_EQ(madeInPlay(R"(local plots = {}
        for i = 1, <<3|4>> do plots[i] = { soil = random.integer(1e6), crop = false<<|, water = 0>> } end)",
                  "", "#plots, plots[3].water"),
        "3\t0\n");
}

TEST(PlayMade, ACorrectedTextIsCorrectedOnTheScreenUnlessTheGameStillHasTheOldOne) {
    EXPECT_EQ(madeInPlay("local DAMAGE = <<6|7>> local card = { text = `<<Dael|Deal>> {DAMAGE}` } local kept = 'Buy'",
                  R"(local button = ui.button("<<Inventroy|Inventory>>")
        local face = things.new("text", { text = card.text })
        local width = face.w
        local other = ui.label({ "<<Buy|Sell>>" })
        local typed = ui.label(i18n.verbatim("Invent" .. string.lower("ROY"))))",
                  "button.text, face.text, other.text, typed.text, kept"),
        "Inventory\tDeal 7\tBuy\tInventroy\tBuy\n");
}

TEST(PlayMade, ARenamedImageIsFollowedAndADeletedOneIsWarnedOf) {
    const std::string image = Bitmap(2, 2).png();
    const auto gameWith = [&](const std::string& name, const std::string& script) {
        return gameOf({{name, image}, {"main.luau", script}});
    };
    const std::string script =
        "wait(0.1) local tower = things.new('sprite', {{ image = '{}' }}) wait(1) print(tower.image)";
    Playing old(World(gameWith("arrow.png", fmt::format(fmt::runtime(script), "arrow.png")), {}));
    const std::string saved = save(old.run(30).world);

    const Loaded renamed = load(gameWith("bow.png", fmt::format(fmt::runtime(script), "bow.png")), saved);
    EXPECT_EQ(Playing(renamed.world).run(60).printed, "bow.png\n");
    EXPECT_TRUE(renamed.warnings.empty());
    const Loaded deleted = load(gameWith("bow.png", "wait(0.1) wait(1)"), saved);
    ASSERT_EQ(deleted.warnings.size(), 1);
    EXPECT_EQ(deleted.warnings[0].message, "a save shows 'arrow.png', which the game no longer has");
}

TEST(PlayMade, TheCheckWarnsOfAFieldThatOldObjectsWouldLackAndPlaysOnToTheError) {
    TempFolder scratch;
    const Files files = {{"game.mwl", manifest()}, {"tests/late.input", "1000 down confirm\n1200 end\n"},
        {"main.luau", R"(local function newTower()
            local self = { level = 1 }
            <<|self.badge = things.new("text", { text = "1" })>>
            return self
        end
        wait(0.1)
        local tower = newTower()
        input.began:connect(function() tower.level += 1 <<|tower.badge.text = "2">> end))"}};
    for (const size_t version : {0, 1}) {
        for (const auto& [name, text] : versionOf(files, version))
            scratch.write(fmt::format("{}/{}", version, name), text);
    }
    const Outcome outcome = scratch.shell("clew check 1 --against 0");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
        HasSubstr("1/main.luau:3:26: warning: an object that play made in the old game would lack 'badge'"));
    EXPECT_THAT(outcome.err, HasSubstr("attempt to index nil with 'text'"));
    EXPECT_EQ(outcome.out, "Tried 16 saves of the old game.\n");
}

TEST(PlayMade, CheckTellsWhatAStoredTableOrSequenceWouldLackButNotOfACallThatCannotWait) {
    const Files files = {{"game.mwl", manifest()}, {"main.luau", R"(local shots, Menu = {}, {}
        local function shoot(tower) table.insert(shots, { speed = 1<<|, owner = tower>> }) end
        local function routine(hen) return Step.seq({ Step.wait(1), <<|Step.call(print, hen),>> Step.wait(2) }) end
        local function other(cow) return Step.seq({ Step.call(type, cow), <<|Step.call(print, cow)>> }) end
        local seeds, farmer = { "bean", <<"leek",|>> "pea" }, { seed = 3 }
        task.every(99, function() print(seeds[farmer.seed]) end)
        function Menu.<<choose|pick>>() wait(1) end
        function Menu.<<new|create>>() end
        Menu.<<choose|pick>>()
        for i = 1, 3 do shots[i] = Menu.<<new|create>>(random.pick({ 1 })) end)"}};
    const TempFolder scratch;
    for (const size_t version : {0, 1}) {
        for (const auto& [name, text] : versionOf(files, version))
            scratch.write(fmt::format("{}/{}", version, name), text);
    }
    EXPECT_THAT(scratch.shell("clew check 1 --against 0").err,
        AllOf(HasSubstr("would lack 'owner'"),
            HasSubstr("main.luau:3:53: warning: a sequence that play made in the old game keeps"),
            Not(HasSubstr("main.luau:4:")), HasSubstr("main.luau:6:41: warning: items of this list have moved"),
            Not(HasSubstr("a task that waits here"))));
}

TEST(PlayMade, AnObjectIsNotTakenForAnotherClassThatHasItsKeys) {
    EXPECT_EQ(madeInPlay(R"(local Player, Bullet = {}, {}
        function Player.new(x) local self = { x = x } setmetatable(self, Player) self.speed = 100 <<|self.lives = 3>> return self end
        function Bullet.new(x) return setmetatable({ x = x, speed = <<100|900, ttl = 2>> }, Bullet) end)",
                  "local player, bullet, plain = Player.new(1), Bullet.new(1), { x = 1, speed = 100 }",
                  "player.speed, player.ttl, player.lives, bullet.speed, bullet.lives, plain.speed, plain.ttl"),
        "100\tnil\t3\t900\tnil\t100\tnil\n");
}

TEST(PlayMade, WhatWasReadFromAVariableOfItsDayIsNotReadAgain) {
    EXPECT_EQ(
        madeInPlay(R"(local crops, selected, nextId, clock = { "turnip", <<|"potato",>> "carrot" }, 1, 0, { now = 0 }
        local function plant() nextId += 1 return { crop = crops[selected], ripe = false<<|, id = nextId, born = clock.now>> } end
        local function spawn() return { hp = 1, shield = true<<|, rage = true>> } end)",
            "selected = 2 local plot, orc = plant(), spawn() clock.now += 5 orc.rage = true orc.rage = nil",
            "plot.crop, plot.id, plot.born, orc.rage"),
        "carrot\tnil\tnil\tnil\n");
}

TEST(PlayMade, ATextThatWasReplacedByQuiteAnotherStays) {
    EXPECT_EQ(madeInPlay("local function first() ui.label('<<Level 1|Tutorial>>') end",
                  "local label = ui.label('Level ' .. #_G + 1)", "label.text"),
        "Level 1\n");
}

TEST(PlayMade, ATableIsKnownByItsConstructorAndNotByItsKeys) {
    EXPECT_EQ(madeInPlay(R"(local function price() return { wood = 2, stone = <<1|4, gold = 9>> } end
        local function stock() return { wood = 2, stone = 1 } end)",
                  "local cost, own, bag = price(), stock(), {} bag.wood = 2 bag.stone = 1 "
                  "state.vars.bag = {} state.vars.bag.wood = 2 state.vars.bag.stone = 1",
                  "cost.stone, cost.gold, own.stone, own.gold, bag.stone, bag.gold, state.vars.bag.gold"),
        "4\t9\t1\tnil\t1\tnil\tnil\n");
}

TEST(PlayMade, AnObjectIsKnownThoughItsFirstFieldIsNilOrItHadNone) {
    EXPECT_EQ(madeInPlay(R"(local function unit(target) return { target = target, speed = <<3|5>> } end
        local function tally() return { <<|hits = 0>> } end)",
                  "local idle, none, other = unit(nil), tally(), {}", "idle.speed, none.hits, other.hits"),
        "5\t0\tnil\n");
}

TEST(PlayMade, ACopyFollowsTheTableThatItWasCopiedFromWhereverThatHasGone) {
    for (const char* copy : {"table.clone", "function(t) local c = {} for k, v in t do c[k] = v end return c end"}) {
        EXPECT_EQ(madeInPlay(fmt::format(R"(local copy = {}
            local kinds = {{ <<|{{ id = "bat", hp = 1 }}, {{ id = "orc", hp = 30, rage = 2 }},>> {{ id = "rat", hp = <<5|6>> }},
                <<{{ id = "orc", hp = 20 }}, {{ id = "imp", hp = 7 }}|{{ id = "elf", hp = 9, bow = true }}>> }})",
                                 copy),
                      "local all = {} for _, kind in kinds do all[kind.id] = copy(kind) end",
                      "all.rat.hp, all.rat.rage, all.orc.hp, all.orc.rage, all.imp.hp, all.imp.bow"),
            "6\tnil\t30\t2\t7\tnil\n")
            << copy;
    }
}

TEST(PlayMade, AnObjectFollowsItsConstructorThroughOneUpdateAfterAnother) {
    Updating game(R"(<<|local function other() return { hp = 1, speed = 1 } end|local a, b = {}, { speed = 2 }>>
        local function make() return { hp = 1, speed = <<1|2|3>> } end
        wait(1) local orc = make()
        while true do wait(2) print(orc.speed) end)");
    EXPECT_EQ(game.next(60), "2\n");
    EXPECT_EQ(game.next(120), "3\n");
}

TEST(PlayMade, ANewFieldMayBeDrawnAtRandomAndAnOldOneIsNotDrawnAgain) {
    EXPECT_EQ(madeInPlay(R"(local function star()
            return { size = math.random(<<1, 1|5, 5>>), hue = random.integer(<<1, 1|5, 5>>)<<|, phase = random.number(2, 3)>> }
        end)",
                  "local a, b = star(), star()", "a.size, a.hue, a.phase // 1, a.phase ~= b.phase"),
        "1\t1\t2\ttrue\n");
}

TEST(PlayMade, AThingFollowsItsTemplateInWhatPlayLeftAlone) {
    EXPECT_EQ(madeInPlay(R"(things.define("slime", "rect", { w = <<10|20>>, color = "<<#ff0000|#00ff00>>", vx = <<0|7>>,
            <<alpha = 0.5|drag = 2>>, data = { hp = <<3|4, rage = 1>> } }))",
                  "local a, b, c = things.new('slime'), things.new('slime', { w = 5, drag = 1 }), things.new('rect', { "
                  "w = 10 }) "
                  "b.color = '#0000ff' b.data.hp -= 1 a.vx = 3 a.vx = 0",
                  "a.w, a.color, a.alpha, a.drag, a.vx, a.data.hp, b.w, b.color, b.drag, b.data.hp, b.data.rage, c.w"),
        "20\t#00ff00\t1\t2\t0\t4\t5\t#0000ff\t1\t2\t1\t10\n");
}

TEST(PlayMade, ACloneOfAnItemWithNoIdNeverBecomesAnotherItem) {
    const auto swordAmong = [](const char* items) {
        return madeInPlay(
            fmt::format(R"(local items = {{ <<{{ kind = "sword", damage = 7, price = 100 }}|{}>> }})", items),
            "local held = table.clone(items[1])", "held.kind, held.damage, held.food");
    };
    EXPECT_EQ(
        swordAmong(
            R"({ kind = "stick", damage = 1, price = 2 }, { kind = "sword", damage = 8, price = 120, rare = true })"),
        "sword\t8\tnil\n");
    EXPECT_EQ(swordAmong(R"({ kind = "bread", food = 1 })"), "sword\t7\tnil\n");
    EXPECT_EQ(
        swordAmong(R"({ kind = "dagger", damage = 7, price = 100 }, { kind = "sword", damage = 9, price = 150 })"),
        "sword\t9\tnil\n");
    EXPECT_EQ(madeInPlay(
                  R"(local function open() return <<{ item = "sword", damage = 7 }|{ item = "bread", food = 1 }>> end)",
                  "local held = open()", "held.item, held.food"),
        "sword\tnil\n");
}

TEST(PlayMade, WhatASubclassSetsStaysThoughItsBaseHadTheSameValue) {
    EXPECT_EQ(madeInPlay(R"(local A = {} A.__index = A
        function A.new() local self = setmetatable({}, A) self.hp = <<10|12>> self.speed = <<1|2>> return self end
        local B = setmetatable({}, A) B.__index = B
        function B.new() local self = A.new() self.hp = 10 return setmetatable(self, B) end)",
                  "local a, b = A.new(), B.new()", "a.hp, b.hp, b.speed"),
        "12\t10\t2\n");
}

TEST(PlayMade, ACopyOfThePlayersDataIsNotTakenForOneOfADefinition) {
    EXPECT_EQ(
        madeInPlay(R"(local PRICE = { wood = 2, stone = <<1|4, gold = 9>> }
        local function copy(t) local c = {} for k, v in t do c[k] = v end return c end)",
            "local bag = {} bag.wood = 2 bag.stone = 1 local stash = copy(bag)", "stash.stone, stash.gold, PRICE.gold"),
        "1\tnil\t9\n");
}

TEST(PlayMade, AThingKeepsItsPlaceButNotWhatItsTemplateHasLost) {
    EXPECT_EQ(
        madeInPlay(R"(things.define("shot", "rect", { <<w = 10|x = 300, vy = 300>> }))",
            "local shot = things.new('shot', { x = 0, vy = 0 })", "shot.w == things.new('rect').w, shot.x, shot.vy"),
        "true\t0\t0\n");
}

TEST(PlayMade, AThingFollowsTheDataOfADerivedOrRenamedTemplate) {
    for (const char* name : {"'hen'", "<<'hen'|'chicken'>>"}) {
        EXPECT_EQ(
            madeInPlay(fmt::format(R"(things.define("animal", "rect", {{ data = {{ legs = <<4|2>> }} }})
            things.define({}, "animal", {{ w = <<12|14>>, data = {{ eggs = <<1|2>>, speed = <<60|80, joy = 5>> }} }}))",
                           name),
                fmt::format("local hen = things.new({}) hen.data.eggs += 6", name),
                fmt::format("hen.kind == {}, hen.w, hen.data.legs, hen.data.eggs, hen.data.speed, hen.data.joy", name)),
            "true\t14\t2\t7\t80\t5\n");
    }
}

TEST(PlayMade, AnObjectFollowsTheDefinitionThatItWasFilledInFrom) {
    const auto ogreAfter = [](const char* head, const char* argument, const char* other = "name = 'Rat', hp = 60") {
        return madeInPlay(
            fmt::format(
                R"(local kinds = {{ ogre = {{ <<name = "Oger", hp = 60|name = "Ogre", hp = 70, armor = 2>> }}, rat = {{ {} }} }}
            local function upgrade(card) card.name ..= "+" end
            local function spawn{} return {{ name = kind.name, hp = kind.hp, maxHp = kind.hp<<|, armor = kind.armor>> }} end)",
                other, head),
            fmt::format("local ogre = spawn({}) ogre.hp -= 5", argument), "ogre.name, ogre.hp, ogre.maxHp, ogre.armor");
    };
    EXPECT_EQ(ogreAfter("(kind)", "kinds.ogre"), "Ogre\t55\t70\t2\n");
    EXPECT_EQ(ogreAfter("(id) local kind = kinds[id]", "'ogre'"), "Ogre\t55\t70\t2\n");
    EXPECT_EQ(ogreAfter("(kind)", "{ name = 'Oger', hp = 61 }"), "Oger\t56\t61\tnil\n");
    EXPECT_EQ(ogreAfter("(kind)", "kinds.ogre", "name = 'Oger', hp = 60"), "Oger\t55\t60\tnil\n") << "it may be either";
}

TEST(PlayMade, ANewFieldIsThereForANewLocalAndTakesItsDefault) {
    EXPECT_EQ(madeInPlay("local function spawn(from) return { hp = 10<<|, poison = 2, slow = from.slow or 3>> } end",
                  "local foe = spawn({}) <<|local harm = foe.poison + foe.slow>>", "foe.hp<<| - harm>>"),
        "5\n");
}

TEST(PlayMade, ADeletedCardDoesNotBecomeTheOneInItsPlace) {
    EXPECT_EQ(madeInPlay(R"(local cards = { { <<id = "mend", name = "Mend"|id = "venom", name = "Venom">>, cost = 1,
            play = function(hp) return hp <<+ 4|- 3>> end } })",
                  "local held = cards[1]", "held.name, held.play(10), cards[1].name, cards[1].play(10)"),
        "Mend\t14\tVenom\t7\n");
}

TEST(PlayMade, AnOpenMenusLabelIsCorrected) {
    EXPECT_EQ(madeInPlay("",
                  R"(local menu = ui.menu({ "Shop", items = { { "Sell <<evrything|everything>>", run = print } } }))",
                  "menu.shownRows[1].text"),
        "Sell everything\n");
}

TEST(PlayMade, AThingFollowsItsTemplatesTags) {
    const auto tagsAfter = [](const char* properties) {
        return madeInPlay(fmt::format(R"(things.define("bat", "rect", {{ {} }}))", properties),
            "local a, b = things.new('bat'), things.new('bat', { tags = 'boss' })",
            "table.concat(a.tags, '+'), table.concat(b.tags, '+')");
    };
    EXPECT_EQ(tagsAfter("<<|tags = 'foe'>>"), "foe\tboss\n");
    EXPECT_EQ(tagsAfter("tags = { 'foe'<<|, 'flier'>> }"), "foe+flier\tboss\n");
    EXPECT_EQ(tagsAfter("<<tags = 'foe'|>>"), "\tboss\n");
}

} // namespace
} // namespace clew::testing
