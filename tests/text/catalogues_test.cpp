#include "content/language/ordinals.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

TEST(DefinitionSource, PoeditsRussianRulePicksTheRightForms) {
    const PluralRule rule = PluralRule::parse(
        "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);");
    std::string forms;
    for (const u64 n : {0, 1, 2, 5, 11, 12, 21, 22, 111}) forms += std::to_string(rule.formFor(n));
    EXPECT_EQ(forms, "201222012");
}

TEST(Plurals, CategoriesAreThoseOfCldr) {
    const auto listed = [](auto categoryOf, std::string_view language, std::initializer_list<double> numbers) {
        std::string all;
        for (const double number : numbers) all += fmt::format("{} ", categoryOf(language, number));
        return all;
    };
    EXPECT_EQ(listed(pluralCategory, "mt", {0, 1, 2, 10, 11, 20, 103}), "few one two few many other few ");
    EXPECT_EQ(listed(pluralCategory, "gd-GB", {11, 12, 19, 20}), "one two few other ");
    EXPECT_EQ(listed(pluralCategory, "hr", {0.1, 0.1 + 0.2, 0.11, -21, 1.9999999}), "one few other one few ");
    EXPECT_EQ(listed(pluralCategory, "pt", {0, 1.5, 2, 1e6}), "one one other many ");
    EXPECT_EQ(listed(pluralCategory, "pt-PT", {0, 1, 1.5}), "other one other ");
    EXPECT_EQ(listed(pluralCategory, "tlh", {1, 2, HUGE_VAL}), "one other other ");
    EXPECT_EQ(listed(ordinalCategory, "cy", {0, 1, 2, 3, 5, 10}), "zero one two few many other ");
    EXPECT_EQ(listed(ordinalCategory, "en", {1, 22, 103, 111, 1.5}), "one two few other other ");
    EXPECT_EQ(listed(ordinalCategory, "hi", {1, 3, 4, 6, 7}), "one two few many other ");
    EXPECT_EQ(listed(ordinalCategory, "de", {1, 2}), "other other ");
}

TEST(Plurals, ListsOfFormsFollowTheirLanguage) {
    EXPECT_EQ(Playing(R"lua(
        local text = { "one", plural = "many", is = { "a", "b" }, ga = { "a", "b", "c", "d", "e" }, cy = { "a", "b" }, ar = { "a", "b" } }
        for _, language in { "is", "ga", "cy", "ar" } do
            i18n.language = language
            local forms = ""
            for _, count in { 0, 1, 2, 3, 7, 21 } do forms ..= i18n.text(i18n.t(text, { count = count })) end
            print((forms:gsub("[^a-e]", "")))
        end)lua")
                  .run(1)
                  .printed,
        "babbba\neabcde\nbabbbb\nbabbbb\n");
    EXPECT_THROW(PluralRule::parse("nplurals=2; plural=v != 0;"), Error);
}

TEST(Plurals, WithNoCountTheNumberBeforeTheWordChoosesTheForm) {
    EXPECT_EQ(Playing(R"lua(
        local function show(one, many, values) print(i18n.text(i18n.t({ one, plural = many }, values))) end
        show("{n} coin for {name}", "{n} coins for {name}", { n = 3, name = "Zoe" })
        show("{n} coin for {gold} gold", "{n} coins for {gold} gold", { n = 1, gold = 50 })
        show("A coin", "{n} coins", { n = 1 })
        show("{done} of {all} level", "{done} of {all} levels", { done = 1, all = 5 })
        show("{count} coin in {n}", "{count} coins in {n}", { count = 1, n = 5 }))lua")
                  .run(1)
                  .printed,
        "3 coins for Zoe\n1 coin for 50 gold\nA coin\n1 of 5 levels\n1 coin in 5\n");
}

TEST(DefinitionSource, AsPeopleSaveItItMeansTheSame) {
    Playing playing(Files{{"main.luau", "i18n.language = 'de-AT' print(i18n.text('a\\nb'))"},
        {"Über setzung.po", "\xEF\xBB\xBF# Note\r\nmsgid \"\"\r\nmsgstr \"Language: de_AT\\n\"\r\n\r\n#~ msgid "
                            "\"old\"\r\n#~ msgstr \"alt\"\r\n"
                            "msgid\t\"\" \r\n\"a\\n\"\r\n\"b\"\r\nmsgstr  \"\\303\\244\\t\\\"\""}});
    EXPECT_EQ(playing.run(1).printed, "ä\t\"\n");
}

TEST(DefinitionSource, AMistakeNamesItsLine) {
    for (const auto& [text, wanted] : std::map<std::string, std::string>{
             {"msgid \"a\"\nmsgstr \"b", "fr.po:2:1: this quote is never closed"},
             {"\nmsgid \"a\"\nmsgid \"b\"", "fr.po:3:1: expected msgstr"},
             {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"\"", "fr.po:3:1: expected msgstr[0]"},
             {"msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", "fr.po:3:1: this msgid is in the file already"},
             {"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n ? ;\"", "fr.po:1"},
             {"msgid \"a\"\nmsgstr \"\xE9\"", "fr.po:2"},
         })
        EXPECT_THAT(problemsOf({{"fr.po", text}}), HasSubstr(wanted));
}

TEST(DefinitionSource, TheCommandsExtractCheckAndScript) {
    const TempFolder scratch({{"game.mwl", manifest() + "[item]\nname=_ \"Rope\"\n[/item]"}, {"main.luau", R"(
        local ann = { say = print }
        ann:say("Hello {name}")
        ui.button({ "Play", tooltip = { en = "Go", fr = "Va" } })
        print(i18n.t({ "{count} cat", plural = "{count} cats" }), "not for players"))"}});
    EXPECT_EQ(scratch.shell("clew i18n extract --lang fr").status, 0);
    const std::string fresh = scratch.read("locale/fr.po");
    EXPECT_THAT(fresh, ::testing::AllOf(HasSubstr("msgid \"Rope\""), HasSubstr("msgid \"Play\""),
                           HasSubstr("msgstr[1]"), Not(HasSubstr("\"Go\"")), Not(HasSubstr("not for"))));
    EXPECT_THAT(scratch.shell("clew i18n check").err, HasSubstr("main.luau:4:21: 'Play' has no translation into fr"));

    const std::string rest = "msgid \"Rope\"\nmsgstr \"Corde\"\n# Mine\nmsgid \"Play\"\nmsgstr \"Jouer\"\n#: "
                             "main.luau\nmsgid \"Gone\"\nmsgstr \"Parti\"\n"
                             "msgid \"{count} cat\"\nmsgid_plural \"{count} cats\"\nmsgstr[0] \"un chat\"\n";
    const auto checked = [&](const char* hello, const char* cats) {
        scratch.write("locale/fr.po",
            fmt::format("{}msgstr[1] \"{}\"\nmsgid \"Hello {{name}}\"\nmsgstr \"{}\"\n", rest, cats, hello));
        const Outcome outcome = scratch.shell("clew i18n check");
        return outcome.status == 1 ? outcome.err : "fine";
    };
    EXPECT_THAT(checked("Salut", "{count} chats"), HasSubstr("drops {name}"));
    EXPECT_THAT(checked("Salut {name!r}", "{count} chats"), HasSubstr("changes {name} to {name!r}"));
    EXPECT_THAT(checked("Salut {name}", ""), HasSubstr("1 plural forms, and its language needs 2"));
    EXPECT_THAT(checked("ส {name}", "{count} chats"), HasSubstr("U+0E2A"));
    EXPECT_EQ(checked("Salut {name}", "{count} chats"), "fine");

    EXPECT_THAT(scratch.shell("clew i18n script --lang fr").out,
        ::testing::ContainsRegex("== ann\n\nvoice/fr/[0-9a-f]+.ogg  MISSING.*\nSalut"));
    EXPECT_EQ(
        scratch.shell("clew i18n extract && cp locale/fr.po once && clew i18n extract && cmp once locale/fr.po").status,
        0);
    EXPECT_THAT(scratch.read("locale/fr.po"),
        ::testing::AllOf(
            HasSubstr("# Mine\n#: main.luau\nmsgid \"Play\"\nmsgstr \"Jouer\""), HasSubstr("#~ msgstr \"Parti\"")));
}

TEST(DefinitionSource, ExtractFindsWhatPlayersSeeAndKeepsWhatWasAddedByHand) {
    const TempFolder scratch({{"game.mwl", manifest("title=_ \"Night\"") + "[item]\nid=a\nname=Rope\n[/item]"},
        {"main.luau", "local function say(who, text) ui.say({ text, speaker = who }) end\n"
                      "local lines = { 'By hand' } say('Mira', 'Hello')"},
        {"es.po", "msgid \"By hand\"\nmsgstr \"A mano\"\n#: main.luau\nmsgid \"Gone\"\nmsgstr \"Ido\"\n"}});
    EXPECT_THAT(
        scratch.shell("clew i18n extract").out, HasSubstr("es.po: 58 to translate, and 1 no longer in the game"));
    EXPECT_THAT(
        scratch.read("es.po"), ::testing::AllOf(HasSubstr("\"Night\""), HasSubstr("\"Rope\""), HasSubstr("\"Hello\""),
                                   HasSubstr("\nmsgid \"By hand\""), HasSubstr("\"Saved\""), Not(HasSubstr("New game")),
                                   Not(HasSubstr("{verb}"))));
}

TEST(DefinitionSource, ATagsTextsAreTranslatedInListsAndAsValues) {
    const TempFolder scratch(
        {{"game.mwl",
             manifest() +
                 "[schema]\nid=riddle\n[attributes]\nanswer=text\nhints=list of text\n[/attributes]\n[/schema]\n"
                 "[riddle]\nanswer=summer\nhints=hot, long\n[/riddle]"},
            {"main.luau", "print(i18n.text('{q.answer}', { q = data.riddle[1] }))"},
            {"fr.po", "msgid \"summer\"\nmsgstr \"été\"\nmsgid \"{q.answer}\"\nmsgstr \"L'{q.answer}\""}});
    EXPECT_THAT(scratch.shell("clew run --headless --ticks 1 --lang fr").out, HasSubstr("été"));
    EXPECT_THAT(scratch.shell("clew i18n extract && cat fr.po").out, HasSubstr("msgid \"long\""));
}

TEST(DefinitionSource, TheNamesOfActionsAreExtractedAndChecked) {
    const TempFolder scratch({{"game.mwl", manifest() + "[action]\nid=water\nkeys=q\n[/action]"}, {"main.luau", R"(
        local screens = require("@clew/screens")
        local LABELS = { confirm = "Dig" }
        screens.pause({ actions = { water = "Use the can" } })
        screens.title({ hint = "Grow things" })
        screens.controlRows(LABELS))"}});
    EXPECT_THAT(scratch.shell("clew i18n extract --lang fr && cat locale/fr.po").out,
        ::testing::AllOf(HasSubstr("\"Use the can\""), HasSubstr("\"Dig\""), HasSubstr("\"Grow things\""),
            HasSubstr("msgctxt \"clew\"\nmsgid \"Water\""), Not(HasSubstr("\"Saved\""))));
    EXPECT_THAT(scratch.shell("clew i18n check").err, HasSubstr("own have no translation into fr\n  'Water'\n"));
}

TEST(DefinitionSource, CheckFindsAMissingSound) {
    const TempFolder scratch({{"game.mwl", manifest()},
        {"fr.po", "msgid \"a\"\nmsgstr \"b{sound:gone.wav}\"\nmsgid \"hit.audio\"\nmsgstr \"lost.wav\""}});
    EXPECT_THAT(scratch.shell("clew i18n check").err,
        ::testing::AllOf(HasSubstr("no sound 'gone.wav'"), HasSubstr("no sound 'lost.wav'")));
}

TEST(DefinitionSource, ClewsOwnSentencesAreEnglishWhateverTheGameIsIn) {
    Playing playing(
        "local quit = { 'Quit', context = 'clew' } print(i18n.text(quit)) i18n.language = 'en' print(i18n.text(quit))",
        "language=fr");
    EXPECT_EQ(playing.run(1).printed, "Quitter\nQuit\n");
}

TEST(Catalogues, AVariantIsALanguageOfItsOwnAndAFormThatIsNeverChosenMayBeEmpty) {
    Playing playing(
        Files{{"en@shaw.po", "msgid \"\"\nmsgstr \"Language: en@shaw\\n\"\nmsgid \"door\"\nmsgstr \"other\""},
            {"pl.po", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n>=0 ? 1 : 2;\\n\"\n"
                      "msgid \"cat\"\nmsgid_plural \"cats\"\nmsgstr[0] \"kot\"\nmsgstr[1] \"koty\"\nmsgstr[2] \"\""},
            {"main.luau", "print(i18n.text('door')) i18n.language = 'pl' print(i18n.text({ 'cat', plural = 'cats' }, { "
                          "count = 2 }))"}});
    EXPECT_EQ(playing.run(1).printed, "door\nkoty\n");
}

} // namespace
} // namespace clew::testing
