#include "core/strings.h"
#include "kits/adventure/adventuring.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/view/hud.h"
#include "session/outcome.h"
#include "session/recording.h"
#include "sim/saves/save.h"
#include "sim/text/i18n.h"
#include "support/picture.h"

namespace clew::adventure {
namespace {

using namespace testing;

std::string yard(std::string_view setup = "", std::string_view more = "") {
    return fmt::format(R"(
        local function tell(words) return Step.call(print, words) end
        for i = 1, 9 do a.item({{ name = `i{{i}}`, description = `item {{i}}` }}) end
        local bo = a.character({{ name = "bo", w = 30, h = 20, hotspot = {{ talk = Act.talk("chat") }} }})
        a.dialog({{ name = "chat", nodes = {{ {{ lines = bo:line("Woof."), choices = {{
            {{ text = "Sit", once = true, run = tell("sat") }}, {{ text = "Bye", ends = true }} }} }} }} }})
        a.scene({{ name = "lane", exits = {{ {{ to = "yard" }} }} }})
        a.scene({{ name = "yard", actors = {{ {{ character = bo, at = {{ 240, 140 }} }} }}, exits = {{ {{ to = "lane", side = "right" }} }},
            hotspots = {{ {{ name = "well", area = {{ 40, 60, 40, 50 }}, walkTo = {{ 90, 120 }}, look = "Deep.", use = tell("used"),
                useWith = {{ i9 = tell("ninth") }} }} }} }})
        a.setup({{ scene = "yard", player = ada, walkOnClick = true, floors = {{ {{ 0, 110, 320, 50 }} }}, {} }})
        {})",
        setup, more);
}

TEST(Adventure, WalksToAHotspotBeforeAnsweringAndCanBeTurnedBack) {
    Adventuring game(yard());
    game.click(90, 170).click(60, 80, 30);
    EXPECT_EQ(game.state().verb, "use");
    EXPECT_EQ(game.heard(), "");
    EXPECT_EQ(game.ada().pose, "walk");
    game.click(200, 50, 200);
    EXPECT_EQ(game.heard(), "");
    EXPECT_EQ(game.ada().at, (Vec2{200, 110}));

    game.click(60, 80, 130);
    EXPECT_EQ(game.heard(), "used\n");
    EXPECT_EQ(game.ada().at, (Vec2{90, 120}));
    EXPECT_TRUE(game.ada().looksLeft);
}

TEST(Adventure, AClickCompletesALineAndTheNextEndsIt) {
    Adventuring game(yard());
    game.click(60, 80);
    EXPECT_EQ(game.said(), "Deep.");
    EXPECT_EQ(game.ada().pose, "talk");
    EXPECT_EQ(game.click(300, 150).said(), "Deep.");
    EXPECT_EQ(game.click(300, 150).said(), "");
    EXPECT_EQ(game.ada().at, (Vec2{160, 150}));
    EXPECT_EQ(game.click(60, 80, 200).said(), "");
}

TEST(Adventure, TheInventoryScrollsAndItsItemsGoInHand) {
    Adventuring game(yard("", "for i = 1, 9 do a.give(`i{i}`) end"));
    const InventoryBar& bar = *shownWidget<InventoryBar>(game.world.play);
    const auto clickOn = [&](const Rect& box) {
        game.click(static_cast<int>(box.centre().x), static_cast<int>(box.centre().y));
    };
    ASSERT_EQ(bar.first + bar.slots.size(), 9U);
    clickOn(bar.arrows[0]);
    clickOn(bar.slots.back());
    EXPECT_EQ(game.said(), "item 8");
    game.press("skip").press("verb");
    clickOn(bar.arrows[1]);
    clickOn(bar.slots.back());
    EXPECT_EQ(game.state().held.name, "i9");
    game.run(2, "0 point 60 80");
    EXPECT_EQ(translatorOf(game.world)(game.world.play.kit<ui::Interface>().hint).text, "Use i9 on well");
    EXPECT_EQ(game.click(60, 80, 120).heard(), "ninth\n");

    clickOn(bar.slots[0]);
    EXPECT_EQ(game.press("secondary").state().verb, "use");
    EXPECT_FALSE(game.state().held);
    game.run(1, "0 point 9 9");
    EXPECT_EQ(game.press("secondary").state().verb, "look");
}

TEST(Adventure, CanBePlayedWithAGamepad) {
    Adventuring game(yard());
    game.press("verb").press("verb");
    game.run(1, "0 point 160 130").run(40, "0 down right\n27 up right");
    EXPECT_TRUE(game.state().hovers);
    EXPECT_EQ(game.press("confirm", 200).said(), "Woof.");
    game.press("confirm");
    EXPECT_EQ(game.press("confirm").heard(), "sat\n");
    EXPECT_EQ(game.press("confirm").state().talk.dialog, "");
}

TEST(Adventure, ATapIsAClickAndALongTouchOpensTheCoin) {
    Adventuring game(yard("layout = 'radial'"));
    game.run(45, "0 touch 1 60 80\n0 point 60 80\n0 down click\n40 lift 1\n40 up click");
    const VerbCoin& coin = *shownWidget<VerbCoin>(game.world.play);
    ASSERT_TRUE(coin.openAt);
    EXPECT_EQ(game.said(), "");
    EXPECT_EQ(game.click(static_cast<int>(coin.box.right()) - 15, 80, 120).heard(), "used\n");
    game.run(9, "0 touch 1 60 80\n0 point 60 80\n0 down click\n5 lift 1\n5 up click");
    EXPECT_EQ(game.heard(), "used\n");
}

TEST(Adventure, APanelAnswersVerbsAndKeepsClicksFromTheScene) {
    Adventuring game(yard("", R"(ui.panel({ w = 100, h = 100 })
        a.hotspotPanel({ name = "deck", area = { 0, 0, 100, 100 }, hotspots = { { name = "tape", area = { 0, 0, 20, 20 }, look = tell("tape") } } }))"));
    EXPECT_EQ(game.click(60, 80).said(), "");
    EXPECT_EQ(game.click(10, 10).heard(), "tape\n");
}

TEST(Adventure, AClosedFloorKeepsAHotspotOutOfReach) {
    Adventuring game(
        R"(a.scene({ name = "gorge", floors = { { 100, 100, 100, 60 }, { area = { 50, 120, 50, 10 }, when = "bridge" }, { 0, 100, 50, 60 } },
            hotspots = { { name = "far", area = { 0, 0, 50, 90 }, walkTo = { 10, 150 }, use = Step.call(print, "there") },
                { name = "lever", area = { 200, 0, 50, 90 }, use = Step.setFlag("bridge") } } })
        a.setup({ scene = "gorge", player = ada, unreachable = Step.call(print, "too far") }))");
    EXPECT_EQ(game.press("verb").click(10, 10, 200).heard(), "too far\n");
    EXPECT_EQ(game.click(210, 10).click(10, 10, 200).heard(), "there\n");
}

TEST(Adventure, AWideSceneScrollsAndDepthScales) {
    Adventuring game(
        R"(a.scene({ name = "quay", size = { 900, 160 }, perspective = { farY = 100, far = 0.5, nearY = 160, near = 1 },
            hotspots = { { name = "boat", area = { 850, 0, 50, 90 }, look = "A boat." } } })
        a.setup({ scene = "quay", player = ada, start = Act.walk(ada, 880, 100) }))");
    EXPECT_EQ(game.run(1200).world.play.camera.x, 900 - 160);
    EXPECT_EQ(boxOf(game.state(), game.state().definitions->characters[0]).h, 30);
    EXPECT_EQ(game.click(300, 40).said(), "A boat.");
}

TEST(Adventure, ChoosesAClipForEachHeading) {
    Files files = adventureOf(
        R"(a.character({ name = "bo", image = "bo.png" }) a.scene({ name = "s" }) a.setup({ scene = "s" }))");
    files["bo.png"] = Bitmap(4, 1, colors::white).png();
    files["game.mwl"] += "[sheet]\nimage=bo.png\nwidth=1\nheight=1\n";
    for (const char* clip : {"idle", "walk-left", "walk-up", "walk-downRight"})
        files["game.mwl"] += fmt::format("[clip]\nid={}\nframes=0\n[/clip]\n", clip);
    files["game.mwl"] += "[/sheet]\n";
    Playing playing(files);
    const Character& bo = playing.run(1).world.play.kit<Adventure>().definitions->characters[1];
    const auto clipFor = [&](std::string_view pose, Heading heading) {
        Actor actor;
        turn(actor, heading);
        const Posture posture = postureOf(playing.world.game->content, bo, actor, pose);
        return posture.clip->name + (posture.mirrored ? " mirrored" : "");
    };
    EXPECT_EQ(clipFor("walk", Heading::Up), "walk-up");
    EXPECT_EQ(clipFor("walk", Heading::Right), "walk-left mirrored");
    EXPECT_EQ(clipFor("walk", Heading::UpLeft), "walk-left");
    EXPECT_EQ(clipFor("walk", Heading::DownLeft), "walk-downRight mirrored");
    EXPECT_EQ(clipFor("talk", Heading::Left), "idle mirrored");
}

constexpr std::string_view cutscene = R"(start = function()
    ada:say("One.") bo:stroll(20, 120) ada:walk(100, 130, "up") wait(1) a.give("i3") state.vars.x = ada.x
    Step.par({ bo:line("Two."), { Step.wait(0.5), Step.setFlag("half") } }):run()
    a.goTo("lane") a.goTo("yard", 33, 144) a.talk("chat") state.flags.over = true
end)";

TEST(Adventure, SkippingACutsceneAtAnyMomentEndsAsWatchingDoes) {
    const auto outcome = [](int skipAt) {
        Adventuring game(yard(cutscene));
        game.run(skipAt);
        if (skipAt < 600) game.press("skip");
        for (int i = 0; i < 20 && !game.state().talk.asks; ++i) game.press("confirm", 30);
        EXPECT_TRUE(game.state().talk.asks) << skipAt;
        game.press("down").press("confirm");
        EXPECT_EQ(game.errors, "");
        return std::tuple(outcomeOf(game.world), game.ada().at.x, game.ada().heading, game.state().holdings.size(),
            game.world.play.state.records.size(), game.world.play.kit<ui::Interface>().log.size());
    };
    const auto watched = outcome(600);
    for (int skipAt = 0; skipAt < 400; skipAt += 37) EXPECT_EQ(outcome(skipAt), watched) << skipAt;
}

TEST(Adventure, FromItsNamedDataKeepsItsPlaceItemsTriggersAndSpentChoices) {
    const auto version = [](std::string_view inserted) {
        return fmt::format(R"(a.item({{ name = "key" }}) a.item({{ name = "cup" }})
            local chat = a.dialog({{ name = "chat", nodes = {{ {{ choices = {{ {} {{ text = "Key?", once = true, run = {{ Act.give("key"), Act.give("cup") }} }}, {{ text = "Bye", ends = true }} }} }} }} }})
            a.scene({{ name = "one" }})
            a.scene({{ name = "two", enter = Step.call(print, "entered"), hotspots = {{ {{ name = "bo", area = {{ 0, 0, 9, 9 }}, talk = chat }} }},
                triggers = {{ {{ name = "bell", when = true, once = true, run = Step.call(print, "rang") }} }} }})
            a.setup({{ scene = "one", player = ada, start = Act.goTo("two", 70, 80) }})
            game.started:connect(function() for _, c in {{ "talk bo", "choose Key?", "choose Bye", "talk bo" }} do a.perform(c) end end)
            game.resumed:connect(function() a.perform("talk bo") print(table.concat(a.commands, ","), a.previous.name, a.inventory[1].name) end))",
            inserted);
    };
    Adventuring before(version(""));
    EXPECT_EQ(before.run(30).printed, "entered\nrang\n");
    Playing after(load(gameOf(adventureOf(version("{ text = 'New' },"))), namedOnly(before.world)).world);
    EXPECT_EQ(after.run(10).printed + after.errors, "choose New,choose Bye\tone\tkey\n");
    EXPECT_EQ(after.world.play.kit<Adventure>().actor("ada").at, (Vec2{70, 80}));
}

TEST(Adventure, NamesWhatIsWrongAndWhere) {
    const std::pair<std::string, std::string> cases[] = {
        {R"(a.item({ name = "x" }) a.item({ name = "x" }))", "the InventoryItem 'x' is defined already"},
        {R"(a.scene({ name = "hall", exits = { { to = "hal" } } }) a.setup({ scene = "hall" }))",
            "main.luau:1:122: the Scene 'hall': there is no Scene 'hal'; did you mean 'hall'?"},
        {R"(a.scene({ name = "s", enter = { "Hi.", Act.give("kye") } }) a.item({ name = "key" }) a.setup({ scene = "s" }))",
            "did you mean 'key'?"},
        {R"(a.scene({ name = "s", triggers = { { when = { item = "nope" } } } }) a.setup({ scene = "s" }))",
            "there is no InventoryItem 'nope'"},
        {R"(a.scene({ name = "s", hotspots = { { name = "h" } } }))", "the hotspot 'h' needs an area"},
        {R"(a.scene({ name = "s", exits = { { to = ada } } }))", "expected a Scene or its name"},
        {R"(a.dialog({ name = "d", nodes = { { choices = { { text = "a", next = "strat" } } } } }))",
            "did you mean 'start'?"},
        {R"(local loop = {} loop[1] = loop a.script({ name = "s", run = loop }))", "nested more than 64 deep"},
        {R"(a.scene({ name = "s" }))", "an adventure needs adventure.setup"},
    };
    for (const auto& [script, message] : cases) {
        const Outcome outcome = TempFolder(adventureOf(script)).shell("clew check");
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.status, 1);
    }
}

TEST(Adventure, RunTakesASceneAndFlagsAndItsRecordingKeepsThem) {
    const TempFolder scratch(adventureOf(yard("start = tell('start')", R"(require("@clew/screens").title()
        a.entered:connect(function(scene) print(scene.name, state.flags.x, state.flags.y) end))")));
    EXPECT_EQ(scratch.shell("clew run --headless --ticks 9").out, "");
    EXPECT_EQ(scratch.shell("clew run --headless --ticks 9 --flag x --scene lane --flag y --record r .").out,
        "lane\ttrue\ttrue\n");
    EXPECT_EQ(scratch.shell("clew run --headless --input r").out, "lane\ttrue\ttrue\n");
    EXPECT_THAT(scratch.shell("clew run --headless --ticks 9 --scene lame").err, HasSubstr("did you mean 'lane'?"));
}

TEST(Adventure, TheDebugMenuTeleportsAndItsExplorerRunsActions) {
    Adventuring game(yard());
    EXPECT_EQ(game.press("debugMenu").press("confirm").press("confirm", 40).state().scene.name, "lane");
    // Explorer, setup, scene, hotspots, well, use, run.
    Adventuring other(yard("", R"(local path = {}
        for _, name in { "setup", "scene", "hotspots", "well", "use" } do
            for number, found in a._explore(path) do
                if found.name == name then table.insert(path, number) print(found.value) if found.action then found.action:run() end end
            end
        end)"));
    EXPECT_EQ(other.heard(), "AdventureSetup\nyard\n2\nHotspot\nCallStep\nused\n");
    EXPECT_EQ(other.press("debugMenu").press("up").press("confirm").press("confirm").heard(), "");
}

TEST(Adventure, TheExplorerRunsByItself) {
    const TempFolder scratch(
        {{"game.mwl", manifest("kit=adventure")}, {"keys", "5 down confirm\n6 up confirm"}, {"main.luau", R"(
        local a = require("@clew/adventure")
        a.setup({ scene = a.scene({ name = "yard", enter = Step.call(print, "entered") }), player = a.character({ name = "ada" }) })
        wait(0.2) print(a.here, ui.blocks(1, 1)))"}});
    const Outcome outcome = scratch.shell("clew run --explore --headless --input keys --ticks 20");
    EXPECT_EQ(outcome.out + outcome.err, "nil\ttrue\n");
}

TEST(Adventure, TheDebugMenuPairsItemsAndTurnsFlags) {
    Adventuring game(
        R"(a.item({ name = "rope", useWith = { hook = Step.call(print, "paired") } }) a.item({ name = "hook" })
        state.flags.lit = true
        a.setup({ scene = a.scene({ name = "yard" }), player = ada }))");
    const auto press = [&](std::string_view actions) {
        for (const std::string_view action : splitWords(actions)) game.press(action);
    };
    press("debugMenu down confirm confirm up confirm down confirm");
    EXPECT_EQ(game.heard(), "paired\n");
    press("debugMenu up up up confirm confirm");
    EXPECT_FALSE(game.world.play.memory.get(game.world.play.state.flags, "lit").isTruthy());
}

TEST(Adventure, AnItemsClipPlaysInTheInventory) {
    testing::Files files = adventureOf(R"(a.give(a.item({ name = "lamp", image = "lamp.png", clip = "lit" }))
        a.setup({ scene = a.scene({ name = "yard" }), player = ada }))");
    files["lamp.png"] = testing::fromLetters("RG").png();
    files["art.mwl"] =
        "[sheet]\nimage=lamp.png\nwidth=1\nheight=1\n[clip]\nid=lit\nframes=0, 1\nfps=1\n[/clip]\n[/sheet]";
    testing::Playing game(files);
    EXPECT_THAT(testing::lettersOf(photograph(game.run(30))), testing::Not(testing::HasSubstr("GGGG")));
    EXPECT_THAT(testing::lettersOf(photograph(game.run(60))), testing::HasSubstr("GGGG"));
    EXPECT_THAT(testing::lettersOf(photograph(game.run(60))), testing::Not(testing::HasSubstr("GGGG")));
}

TEST(Adventure, LooksRightInEachLayout) {
    for (const std::string layout : {"default", "radial", "rich"}) {
        Adventuring game(
            yard(fmt::format("layout = '{}'", layout), R"(a.give("i1") a.give("i2") wait(0.1) bo:mutter("Grr."))"));
        game.run(30, "0 point 60 80\n3 down secondary");
        expectPicture(photograph(game), "adventure-" + layout);
    }
    Adventuring game(yard());
    game.press("overlay");
    expectPicture(photograph(game), "adventure-overlay");
}

} // namespace
} // namespace clew::adventure
