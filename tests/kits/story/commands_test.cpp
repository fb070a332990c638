// The clew command, on stories.

#include "kits/story/telling.h"
#include "support/outside.h"
#include "tool/analysis/shipped.h"

#include <set>

namespace clew::testing {
namespace {

constexpr const char* ferryStory = R"(title: Start
---
<<declare $coins = 3>>
=> Mae: Fine day.
=> Mae: Rain again.
=> Mae: Rich, are we? <<if $coins > 10>>
<<wait 2>>
<<jump Quay>>
===
title: Quay
---
<<set $rounds += 1>>
Mae: You have {$coins}, in round {$rounds}.
-> Buy a pie <<if $coins >= 2>>
    <<set $coins -= 2>>
    <<set $pie = true>>
-> Ask <<once>>
    Mae: The ferry costs 2.
-> Sail <<if $coins >= 2>>
    <<jump Across>>
-> Swim <<if not $pie>>
    <<jump Drowned>>
-> Idle
<<jump Quay>>
===
title: Across
---
<<if $pie>>
    Crumbs fall.
    Gulls come.
<<endif>>
You land.
===
title: Drowned
ending: lost
---
Glub.
===
)";

TEST(YarnCommands, StoryPlaysAFileInTheTerminal) {
    const TempFolder folder({{"a.yarn", startNode("Mae: [b]Hello[/b].\n<<show \"a b\" {1 + 1}>>\n-> One <<if false>>\n"
                                                  "-> Two\n    Two it is.\n-> Three\nBye.")},
        {"other.yarn", startNode("{twice(2)}")},
        {"twice.luau", "require('@clew/story').functions.twice = function(n) return 2 * n end"}});
    const std::string question = "Mae: Hello.\n<<show \"a b\" 2>>\n1. One (unavailable)\n2. Two\n3. Three\n";
    const Outcome played = folder.shell(R"(printf '1\nwhat\n 2\r\n' | clew story a.yarn)");
    EXPECT_EQ(played.out, question + "Choose one of 2, 3.\nChoose one of 2, 3.\nTwo it is.\nBye.\n");
    EXPECT_EQ(played.status, 0) << played.err;

    const Outcome cut = folder.shell("clew story a.yarn </dev/null");
    EXPECT_EQ(cut.out, question);
    EXPECT_THAT(cut.err, HasSubstr("the input ended before the story did"));
    EXPECT_EQ(cut.status, 1);

    EXPECT_THAT(folder.shell("clew story other.yarn").err, HasSubstr("other.yarn:3:1: there is no function 'twice'"));
    EXPECT_EQ(folder.shell("clew story other.yarn --with twice.luau").out, "4\n");
    EXPECT_EQ(folder.shell("clew story a.yarn --node Strat").err, "there is no node 'Strat'; did you mean 'Start'?\n");
    EXPECT_THAT(folder.shell("clew story none.yarn").err, HasSubstr("no such file"));
    EXPECT_THAT(folder.shell("clew story twice.luau").err, HasSubstr("no .yarn file"));
}

TEST(YarnCommands, StoryReadsTheRestOfAFilesGame) {
    const TempFolder folder({{"game.mwl", manifest()}, {"text/a.yarn", startNode("<<jump B>>")},
        {"b.yarn", "title: B\n---\nThere.\n===\n"}});
    EXPECT_EQ(folder.shell("clew story text/a.yarn").out, "There.\n");
    EXPECT_EQ(folder.shell("cd text && clew story a.yarn").out, "There.\n");
}

TEST(YarnCommands, StoryPicksFormsByTheGamesLanguage) {
    const TempFolder folder({{"game.mwl", "[game]\nid=a\nlanguage=cy\n[/game]\n"},
        {"a.yarn", startNode(R"([ordinal value=5 many="%ed" other="%fed"/] [plural value=2 two="gi" other="ci"/])")}});
    EXPECT_EQ(folder.shell("clew story a.yarn").out, "5ed gi\n");
}

TEST(YarnCommands, SolveFindsEndingsDeadEndsAndLinesNeverReached) {
    const TempFolder folder({{"game.mwl", manifest()}, {"ferry.yarn", ferryStory}});
    const Outcome solved = folder.shell("clew solve . --graph story.dot");
    EXPECT_EQ(solved.status, 1) << solved.err;
    for (const char* part :
        {"the ending 'Across', in 1 command.", "\nanswer Sail\n", "way in:\n#     answer Buy a pie\n",
            "# Ending: Across\n# Ending: Drowned, lost\n# Never reached: ferry.yarn:6, in Start: Rich, are we?\n"
            "# Never reached: ferry.yarn:29-30, in Across: Crumbs fall.\n# "})
        EXPECT_THAT(solved.out, HasSubstr(part));
    for (const char* part : {"p0 [label=\"Start", "p0 -> p1;", "p1 -> p1 [style=dashed]", "p1 -> p2;", "p1 -> p3;"})
        EXPECT_THAT(folder.read("story.dot"), HasSubstr(part));

    std::string mended = ferryStory;
    folder.write(
        "ferry.yarn", mended.replace(mended.find("= 3"), 3, "= 4").replace(mended.find("$coins >= 2"), 11, "not $pie"));
    const Outcome clean = folder.shell("mkdir tests && clew solve . >tests/win.walkthrough && clew test .");
    EXPECT_EQ(clean.status, 0) << clean.out << clean.err;
    EXPECT_THAT(folder.read("tests/win.walkthrough"), Not(HasSubstr("Crumbs")));
}

TEST(YarnCommands, SolveFollowsLuckAndCommandsThatWait) {
    const TempFolder folder({{"game.mwl", manifest()},
        {"main.luau", "local story = require('@clew/story')\nfunction story.commands.fade() wait(1) end\nstory.run()"},
        {"a.yarn", startNode("Hello.\n<<fade>>\nWell.\n-> Throw\n    => Heads.\n        <<jump Won>>\n    => Tails.\n"
                             "    <<if dice(2) == 1>>\n        <<jump Stuck>>\n    <<endif>>\n<<jump Start>>") +
                       "title: Won\n---\nYes.\n===\ntitle: Stuck\n---\n-> Sigh\n<<jump Stuck>>\n===\n"}});
    const Outcome solved = folder.shell("clew solve .");
    EXPECT_EQ(solved.err, "the game has a dead end\n");
    EXPECT_THAT(solved.out, HasSubstr("# Ending: Won\n"));
    EXPECT_THAT(solved.out, Not(HasSubstr("Never reached")));
}

TEST(YarnCommands, SolveTellsApartOptionsThatAreWordedAlike) {
    const TempFolder folder({{"a.yarn", startNode("-> Door {1}\n    One.\n-> Door {2}\n    <<jump Pit>>") +
                                            "title: Pit\n---\n-> Sigh\n<<jump Pit>>\n===\n"}});
    EXPECT_EQ(folder.shell("clew solve a.yarn").err, "the game has a dead end\n");
    EXPECT_EQ(folder.shell("echo 1 | clew story a.yarn").out, "1. Door 1\n2. Door 2\nOne.\n");
}

TEST(YarnCommands, SolveReadsThroughALongChapter) {
    std::string body;
    for (int i = 0; i < 1000; ++i) body += "Mae: On and on.\n";
    const Outcome solved = TempFolder({{"a.yarn", startNode(body + "-> Stop")}}).shell("clew solve a.yarn");
    EXPECT_EQ(solved.status, 0) << solved.err;
    EXPECT_THAT(solved.out, HasSubstr("answer Stop"));
}

TEST(YarnCommands, AnAdventuresCharactersSpeakAStory) {
    const TempFolder folder({{"game.mwl", manifest("kit=adventure")}, {"main.luau", R"(
        local adventure, story = require("@clew/adventure"), require("@clew/story")
        local ada = adventure.character({ name = "ada", start = { 200, 400 } })
        adventure.speaker({ name = "oldTom", label = "Tom" })
        local out = adventure.ending({ name = "out" })
        function story.commands.leave() adventure.finish(out) end
        adventure.scene({ name = "cell", hotspots = {
            { name = "door", area = { 900, 120, 140, 260 }, talk = function() story.run("Door") end },
            { name = "wall", area = { 100, 120, 140, 260 }, look = Step.setFlag("word") },
        } })
        adventure.setup({ scene = "cell", player = ada })
        adventure.finished:connect(function()
            for _, line in ui.lines do print(line.speaker, line.text) end
        end))"},
        {"door.yarn", "title: Door\n---\nAnyone?\nOld Tom: The word?\n-> Swordfish <<if $word>>\n    <<leave>>\n"
                      "    Unsaid.\n-> No idea\n===\n"}});
    const Outcome solved = folder.shell("clew solve .");
    EXPECT_EQ(solved.status, 0) << solved.err;
    for (const char* part :
        {"look wall\ntalk door\nanswer Swordfish\n", "# Never reached: door.yarn:7, in Door: Unsaid.\n"})
        EXPECT_THAT(solved.out, HasSubstr(part));
    EXPECT_THAT(folder.shell("clew run . --headless --input .clew/solve/win.input").out,
        HasSubstr("ada\tAnyone?\nTom\tThe word?\n"));
}

TEST(YarnCommands, TheRpgStageShowsAStory) {
    const TempFolder folder(
        {{"game.mwl", manifest("kit=rpg") + "\n[character]\nid=nell\nname=Nell Gray\n[/character]\n"}, {"main.luau", R"(
        local rpg, story = require("@clew/rpg"), require("@clew/story")
        story.commands.finish = rpg.finish
        story.showsUnavailable = true
        rpg.finished:connect(function()
            for _, line in ui.lines do print(line.speaker, line.text) end
        end)
        task.queue(function() story.run() end))"},
            {"a.yarn", startNode("Nell: Coming?\n-> Fly <<if false>>\n-> Stay\n    <<jump Start>>\n-> Go\nBoy: "
                                 "Bye.\n<<finish gone>>")}});
    const Outcome solved = folder.shell("clew solve .");
    EXPECT_EQ(solved.status, 0) << solved.err;
    EXPECT_THAT(solved.out, HasSubstr("\nchoose Go\n"));
    EXPECT_THAT(folder.shell("clew run . --headless --input .clew/solve/win.input").out,
        HasSubstr("Nell Gray\tComing?\n\tGo\nBoy\tBye.\n"));
}

TEST(YarnCommands, CheckWarnsOfACommandThatNoScriptAdds) {
    const TempFolder folder({{"game.mwl", manifest()}, {"main.luau", "require('@clew/story').commands.show = print"},
        {"a.yarn", startNode("<<show>>\n<<wait 1>>\n<<shwo>>\n{dice(2)} {luck()}")}});
    EXPECT_EQ(folder.shell("clew check . 2>&1 | grep yarn").out,
        "a.yarn:5:3: warning: no script adds 'shwo' to story.commands\n"
        "a.yarn:6:12: warning: no script adds 'luck' to story.functions\n");
}

TEST(YarnCommands, AnExportPlaysTheStoryAndHasNoneOfItsComments) {
    const TempFolder folder({{"game/game.mwl", manifest()}, {"game/a.yarn", startNode("{2 + 2} words. // A secret")},
        {"game/main.luau", printingHost()}});
    const Outcome played = folder.shell("clew export game --to linux -o out >/dev/null && ./out --headless --ticks 3");
    EXPECT_EQ(played.out, "4 words.\n") << played.err;

    std::shared_ptr<const Game> game = gameOf(filesIn(folder.path / "game"));
    Content shipped = game->content;
    Diagnostics warnings;
    EXPECT_THAT(keepOnlyWhatRuns(shipped, *game, warnings), ::testing::IsEmpty());
    for (const luawe::Chunk& script : shipped.scripts) EXPECT_THAT(script.source.text, Not(HasSubstr("secret")));
}

TEST(LineIds, ExtractWritesThemAndChangesNothingElse) {
    const std::string before = "\xEF\xBB\xBFtitle: Start\r\n---\r\nMae: Yes. // why\r\nTom: Yes.\r\nMae: Yes. #sad\r\n"
                               "-> Où? <<if true>>\r\n\tKept. #line:own\r\n===";
    const TempFolder folder({{"game.mwl", manifest()}, {"a.yarn", before}});
    const std::string script = folder.shell("clew i18n script .").out;
    EXPECT_THAT(folder.shell("clew i18n extract .").out, HasSubstr("gave an id to 4 lines"));

    const std::string tagged = folder.read("a.yarn");
    std::string bare = tagged;
    std::set<std::string> ids;
    for (size_t at = 0; (at = bare.find(" #line:")) < bare.find(" #line:own"); bare.erase(at, 17))
        ids.insert(bare.substr(at + 7, 10));
    EXPECT_EQ(bare, before);
    EXPECT_EQ(ids.size(), 4U);
    // A recording that was made before then keeps its name.
    EXPECT_THAT(script, HasSubstr(fmt::format("voice/en/{}.ogg", tagged.substr(tagged.find("#line:") + 6, 10))));
    EXPECT_THAT(folder.shell("clew i18n extract .").out, Not(HasSubstr("gave")));
    EXPECT_EQ(folder.read("a.yarn"), tagged);
}

constexpr const char* polishCatalog = R"(msgid ""
msgstr "Language: pl\n"

msgid "Mae"
msgstr "Maja"

# Keep it short.
#: a.yarn
msgctxt "a"
msgid "{n} [plural value={n} one=\"cat\" other=\"cats\"/]"
msgstr "[b]{n}[/b] [plural value={n} one=\"kot\" few=\"koty\" other=\"kotów\"/]"

#: a.yarn
msgctxt "b"
msgid "Ready."
msgstr "Gotowa."

#: a.yarn
msgctxt "c"
msgid "Ready."
msgstr "Gotowy."

#: main.luau
msgid "Wellcome to the inn"
msgstr "Witaj"
)";

TEST(LineIds, EachLineHasItsOwnTranslationWithItsOwnPlurals) {
    Playing playing(Files{{"pl.po", polishCatalog},
        {"main.luau",
            printingHost("", "i18n.language = 'pl' for _, n in { 3, 5 } do state.vars.n = n story.run() end")},
        {"a.yarn", startNode("<<declare $n = 1>>\n{$n} [plural value={$n} one=\"cat\" other=\"cats\"/] #line:a\n"
                             "Mae: Ready. #line:b\nTom: Ready. #line:c\nMae: Ready. #shadow:b")}});
    const std::string rest = "[Mae] Gotowa.\n[Tom] Gotowy.\n[Mae] Gotowa.\n";
    EXPECT_EQ(playing.run(2).printed + playing.errors, "3 koty\n" + rest + "5 kotów\n" + rest);
}

TEST(LineIds, ARewordedLinesTranslationIsCarriedOverAsFuzzy) {
    const TempFolder folder({{"game.mwl", manifest()}, {"pl.po", polishCatalog},
        {"main.luau", "require('@clew/story') ui.label('Something else') ui.label('Welcome to the inn')"},
        {"a.yarn", startNode("Tom: Ready. #line:c\nMae: Ready. #line:b\nNo animals at all. #line:a")}});
    ASSERT_EQ(folder.shell("clew i18n extract .").status, 0);
    const std::string catalog = folder.read("pl.po");
    for (const char* part : {"# Keep it short.\n#: a.yarn\n#, fuzzy\n#| msgid \"{n} [plural value={n} one=\\\"cat",
             "msgid \"No animals at all.\"\nmsgstr \"[b]{n}", "msgid \"Something else\"\nmsgstr \"\"",
             "#, fuzzy\n#| msgid \"Wellcome to the inn\"\nmsgid \"Welcome to the inn\"\nmsgstr \"Witaj\""})
        EXPECT_THAT(catalog, HasSubstr(part));
    EXPECT_THAT(catalog, Not(HasSubstr("#~")));
    folder.shell("clew i18n extract .");
    EXPECT_EQ(folder.read("pl.po"), catalog);
}

TEST(LineIds, ExtractFindsTheTitleAndANameThatServesAsALabel) {
    const TempFolder folder({{"game.mwl", manifest("kit=adventure\ntitle=The Will")}, {"main.luau", R"(
        local adventure = require("@clew/adventure")
        adventure.scene({ name = "yard", title = "A yard", hotspots = {
            { name = "pump", area = { 0, 0, 9, 9 } }, { name = "gate", label = "Old gate", area = { 9, 9, 9, 9 } } } })
        adventure.setup({ scene = "yard" }))"}});
    folder.shell("clew i18n extract . --lang de");
    EXPECT_EQ(folder.shell("grep ^msgid locale/de.po").out,
        "msgid \"\"\nmsgid \"The Will\"\nmsgid \"A yard\"\nmsgid \"pump\"\nmsgid \"Old gate\"\n");
    EXPECT_THAT(folder.shell("clew i18n check .").err, HasSubstr("'The Will' has no translation into de"));
}

TEST(LineIds, PlaytestNamesWhatWasShownAndIsInNoCatalogue) {
    const TempFolder folder(
        {{"game.mwl", manifest()}, {"a.yarn", startNode("Mae: [b]Hello[/b] {1}.\n<<if false>>\nNo.\n<<endif>>")},
            {"main.luau", R"(ui.label("Known") ui.label("Sc" .. "ore") ui.label(12) ui.label(i18n.verbatim("Ada"))
            things.new("text", { text = "Ex" .. "it" })
            require("@clew/story").run())"}});
    const std::string playtest = "clew playtest . --seeds 1 --ticks 300";
    EXPECT_THAT(folder.shell(playtest).out, Not(HasSubstr("catalogue")));
    folder.shell("clew i18n extract .");
    EXPECT_THAT(folder.shell(playtest).out,
        ::testing::StartsWith("shown, but in no catalogue: \"Exit\"\nshown, but in no catalogue: \"Score\"\n"
                              "never reached in a.yarn: 5\n"));
}

TEST(LineIds, CheckFindsBrokenMarkupInATranslation) {
    std::string catalog = polishCatalog;
    const TempFolder folder({{"game.mwl", manifest()}, {"pl.po", catalog.erase(catalog.find("[/b]"), 4)},
        {"a.yarn", startNode("Untranslated.")}});
    const std::string report = folder.shell("clew i18n check .").err;
    EXPECT_THAT(report, HasSubstr("[b] is never closed"));
    EXPECT_THAT(report, HasSubstr("a.yarn:3:1: 'Untranslated.' has no translation into pl"));
}

} // namespace
} // namespace clew::testing
