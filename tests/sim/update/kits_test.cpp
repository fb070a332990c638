// Maps and the kits' own state across an update, in the templates as their users would patch them.

#include "kits/adventure/state.h"
#include "support/outside.h"
#include "support/updating.h"
#include "ui/interface.h"

namespace clew::testing {
namespace {

struct Patch {
    std::string file;
    std::string from;
    std::string to; ///< With `<<old|new>>` it is put in both versions.
};

Files patched(std::string_view name, std::initializer_list<Patch> patches) {
    Files files = filesIn(home / "share/templates" / name);
    for (const auto& [file, from, to] : patches) {
        std::string& text = files[file];
        const size_t at = from.empty() ? text.size() : text.find(from);
        EXPECT_NE(at, std::string::npos) << from;
        text.replace(at, from.size(),
            from.empty() || to.find("<<") != std::string::npos ? to : fmt::format("<<{}|{}>>", from, to));
    }
    return files;
}

std::string logOf(const Playing& playing) {
    std::string all;
    for (const ui::LogLine& line : playing.world.play.kit<ui::Interface>().log) all += line.text.source + '\n';
    return all;
}

std::string confirms(int count) {
    std::string input;
    for (int i = 1; i <= count; ++i) input += fmt::format("{} down confirm\n{} up confirm\n", i * 90, i * 90 + 1);
    return input;
}

TEST(UpdatedPlatformer, KeepsItsCoinsCountedAndFollowsItsMap) {
    const Files files = patched("platformer",
        {{"main.luau", "patrol = 50", "patrol = 80"},
            {"cave.tmx", R"(<object id="1" type="coin" x="928")",
                R"(<object id="99" type="coin" x="64" y="32"/><object id="1" type="coin" x="900")"},
            {"cave.tmx", R"(<object id="3" type="coin" x="1120" y="160" width="32" height="32"/>)", ""},
            {"cave.tmx", R"(<object id="2" type="coin" x="480")", R"(<object id="2" type="coin" x="500")"},
            {"main.luau", "",
                R"(wait(1) local first, second = things.all("coin")[1], things.all("coin")[2] hen:teleport(second)
                wait(0.2) hen:teleport({ 100, 300 }) wait(1.5)
                print(state.vars.coins, things.count("coin"), total, first.x, things.all("beetle")[1].patrol))"}});
    EXPECT_EQ(Updating(files, 150).next(30), "1\t6\t7\t916\t80\n");
}

TEST(UpdatedMap, ThatWasPlacedInPlayKeepsItsEditsAndItsObjectsByTheirIds) {
    Files files = patched(
        "platformer", {{"cave.tmx", R"(<object id="1" type="coin" x="928")",
                           R"(<object id="99" type="coin" x="64" y="32"/><object id="1" type="coin" x="900")"},
                          {"cave.tmx", R"(<object id="3" type="coin" x="1120" y="160" width="32" height="32"/>)", ""},
                          {"cave.tmx", "35,9,9", "35,0,9"}});
    files["a.tmx"] = versionOf(files, 0)["cave.tmx"];
    files["main.luau"] = R"(things.define("coin", "rect", { tags = "coin", alpha = <<1|0.5>> })
        wait(1)
        local map = things.new("map", { file = "cave.tmx" })
        local ground, first = map:tiles("Ground"), things.all("coin")[1]
        things.all("coin")[2]:destroy() ground:set(2, 0, nil) first.y = 7
        while true do
            wait(2) print(things.count("coin"), first.x, first.y, first.alpha, ground:get(1, 0), ground:get(2, 0), ground:get(3, 0)<<||, 1>>)
        end)";
    Updating game(files, 150);
    game.files.erase("a.tmx");
    EXPECT_EQ(game.next(60), "6\t916\t7\t0.5\tnil\tnil\t8\n");
    EXPECT_EQ(game.next(120), "6\t916\t7\t0.5\tnil\tnil\t8\t1\n");
}

TEST(UpdatedRpg, AQuestionIsAnsweredWithTheNewCommandsInItsNewPlace) {
    const Files files = patched("rpg", {{"events.mwl", "[map_event]\n  id=miller",
                                            "[map_event]\nid=cat\narea=green\nx=2\ny=2\n[page]\nimage=tiles.png\n[/"
                                            "page]\n[/map_event]\n[map_event]\n  id=miller"},
                                           {"events.mwl", "I have lost my ring.", "My ring is gone."},
                                           {"events.mwl", "      [choice]\n        text=_ \"Of course\"",
                                               "[choice]\ntext=Who are you?\n[/choice]\n[choice]\ntext=_ \"Of "
                                               "course\"\n[say]\ntext=Bless you\n[/say]"},
                                           {"events.mwl", "    [/ask]", "[/ask]\n[say]\ntext=Goodbye\n[/say]"},
                                           {"main.luau", "",
                                               "rpg.start('miller') wait(9) print(rpg.quests:status('ring'), "
                                               "rpg.walker('cat').x, rpg.walker('miller').page, rpg.busy)"}});
    Updating game(files, 150);
    EXPECT_EQ(game.next(400, confirms(3)), "active\t2\t2\tfalse\n");
    EXPECT_THAT(logOf(game.playing), ::testing::EndsWith("Bless you\nGoodbye\n"));
}

TEST(UpdatedRpg, AnEventGoesOnFromTheLineThatWasReworded) {
    const auto says = [](std::initializer_list<const char*> lines) {
        std::string tags;
        for (const char* line : lines) tags += fmt::format("[say]\ntext={}\n[/say]\n", line);
        return tags;
    };
    const std::string pay = "[add_variable]\nname=gold\nvalue=1\n[/add_variable]\n";
    Updating game(
        {{"game.mwl", manifest("kit=rpg")},
            {"main.luau", "wait() require('@clew/rpg').passage('p') print(state.vars.gold)"},
            {"p.mwl", fmt::format("[passage]\nid=p\n<<|{}>>{}{}[if]\ntest=1\n{}[/if]\n{}[/passage]", says({"Above"}),
                          says({"One"}), pay, says({"<<Teh second|The second line>>", "<<Thrid|Third>>"}),
                          says({"<<Last|At last>>"}))}},
        150, confirms(1));
    EXPECT_EQ(game.next(400, confirms(3)), "1\n");
    EXPECT_EQ(logOf(game.playing), "One\nTeh second\nThird\nAt last\n");
}

TEST(UpdatedRpg, GoesBackOnlyIfItsAreaIsGone) {
    Files files = patched("rpg", {});
    const std::string bytes = save(Playing(files).run(9).world);
    for (auto& [name, text] : files) {
        for (size_t at = 0; !name.ends_with(".png") && (at = text.find("green", at)) != std::string::npos;)
            text.replace(at, 5, "field");
    }
    EXPECT_THAT(errorOf([&] { load(gameOf(files), bytes); }).value_or(""), HasSubstr("the area 'green'"));
}

TEST(UpdatedAdventure, ARewordedChoiceStaysSpentAndANewOneIsOffered) {
    const Files files = patched("adventure",
        {{"main.luau", "Who is a good dog?", "Who's a very good dog?"},
            {"main.luau", R"({ text = "Have you seen)",
                R"({ text = "Sit!", once = true, run = "No." }, { text = "Have you seen)"},
            {"main.luau",
                "local ada =", "adventure.character({ name = 'cat' }) adventure.scene({ name = 'attic' }) local ada ="},
            {"main.luau", "",
                R"(wait() for _, command in { "go garden", "use bush", "talk dog", "choose Who is a good dog?" } do adventure.perform(command) end
                wait(3) print(table.concat(adventure.commands, ","), adventure.previous.name, adventure.inventory[1].name, dog.x))"}});
    EXPECT_EQ(Updating(files, 150).next(), "choose Sit!,choose Have you seen my key?,choose Stay.\tporch\tbone\t440\n");
}

TEST(UpdatedAdventure, ADialogGoesOnFromTheLineThatWasReworded) {
    const Files files = patched("adventure",
        {{"main.luau", R"(ada:line("Hello, Biscuit."))",
             R"({ <<|"Ahem.",>> ada:line("<<Helo|Hello>>, Biscuit."), "<<Nice day|A fine day>>."<<|, "Is it not?">> })"},
            {"main.luau", "", "wait() adventure.perform('go garden') task.queue(chat)"}});
    Updating game(files, 150);
    EXPECT_EQ(game.next(400, confirms(3)), "");
    EXPECT_THAT(logOf(game.playing), ::testing::EndsWith("Helo, Biscuit.\nA fine day.\nIs it not?\n"));
}

TEST(UpdatedAdventure, ATriggerThatHasFiredStaysFiredWhenAnotherIsPutBeforeIt) {
    const Files files = patched("adventure",
        {{"main.luau", R"(title = "the porch",)",
            R"(triggers = { <<|{ when = { notItem = key }, once = true, run = Step.seq({ Step.wait(0.1), Step.call(print, "new") }) },>>
            { when = true, once = true, run = Step.call(print, "old") } },)"}});
    Updating game(files, 300);
    EXPECT_EQ(game.playing.printed, "old\n");
    EXPECT_EQ(game.next(), "new\n");
}

TEST(UpdatedLevel, GoesOnInTheMiddleOfAnyLevelWhereverThatNowIs) {
    for (const std::string first : {"level.win()", ""}) {
        const std::string level = R"([floor]
            name=start
            w=99
            [/floor]
            [coin]
            name=taken
            x=20
            [/coin]
            [coin]
            name=moved
            x=<<30|35>>
            [/coin]
            <<|[coin]
            x=40
            [/coin]>>)";
        Updating game(
            {{"game.mwl", manifest("kit=level")},
                {"one.luau", first + " if not level.playing then return end " + "require('./play')()"},
                {"two.luau", "local rules = { pay = <<1|5>> } things.find('taken'):destroy() "
                             "<<|task.delay(0.1, function() print('added') end)>> require('./play')(rules)"},
                {"play.luau", R"(return function(rules) wait(1)
                if not rules then things.find("taken"):destroy() end
                wait(2) print(level.id, level.number, things.find("taken"), things.find("moved").x, rules and rules.pay) end)"},
                {"l.mwl",
                    fmt::format("<<|[level]\nid=zero\n[/level]>>\n[level]\nid=one\nscripts=one.luau\n{0}\n[/level]\n"
                                "[level]\nid=two\nscripts=two.luau\n{0}\n[/level]",
                        level)}},
            150);
        const size_t things = game.playing.world.play.things.pool.size();
        EXPECT_EQ(game.next(60), first.empty() ? "one\t2\tnil\t35\tnil\n" : "added\ntwo\t3\tnil\t35\t5\n");
        EXPECT_EQ(game.playing.world.play.things.pool.size(), things + 1);
    }
}

TEST(UpdatedMap, KeepsTheEditsOfALayerThatIsRenamedAsAnotherIsAdded) {
    Files files = patched("platformer",
        {{"cave.tmx", "</map>",
             R"(<<|<layer id="90" name="Fog" width="1" height="1"><data encoding="csv">1</data></layer> >></map>)"},
            {"cave.tmx", R"(name="Ground")", R"(name="Terrain")"}});
    files["main.luau"] = R"(local map = things.new("map", { file = "cave.tmx" })
        wait(1) map:tiles("<<Ground|Terrain>>"):set(2, 0, 3)
        wait(2) print(map:tiles("<<Ground|Terrain>>"):get(2, 0)))";
    EXPECT_EQ(Updating(files, 150).next(), "3\n");
}

} // namespace
} // namespace clew::testing
