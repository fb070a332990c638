#include "support/outside.h"

namespace clew::testing {
namespace {

std::string shown(Files files, const std::string& calls) {
    files["main.luau"] =
        "local function t(...) print((i18n.text(...):gsub('\\u{2068}', ''):gsub('\\u{2069}', ''))) end " + calls;
    return Playing(files).run(1).printed;
}

TEST(Fluent, SelectsGoByWordNumberAndCategory) {
    const std::string russian = R"(
got = { $who } { $sex ->
    [female] нашла
   *[male] нашёл
} { $coin-count ->
    [0] пусто
    [one] { $coin-count } монету
   *[many] { $coin-count } монет
    [few] { NUMBER($coin-count, minimumIntegerDigits: 2) } монеты
})";
    EXPECT_EQ(shown({{"locale/ru/ui.ftl", russian}}, R"(i18n.language = "ru"
        for _, count in { 0, 21, 3, 11, 1.5 } do t("got", { who = "A", sex = if count == 3 then "female" else nil, ["coin-count"] = count }) end)"),
        "A нашёл пусто\nA нашёл 21 монету\nA нашла 03 монеты\nA нашёл 11 монет\nA нашёл 1,5 монет\n");
}

TEST(Fluent, TermsAndReferencesWorkAcrossFiles) {
    EXPECT_EQ(
        shown({{"en/terms.ftl", "-ship = { $case ->\n [owner] Gull's\n *[plain] Gull\n}\n  .sex = f\n"},
                  {"en/main.ftl",
                      "\xEF\xBB\xBF## Notes\r\nhit =\r\n  .log = { -ship(case: \"owner\") } hull, { -ship.sex ->\r\n"
                      " [f] hers\r\n *[m] his\r\n }\r\nagain = { hit.log }{\"\\u0021{\"} { -ship }  \r\n"}},
            "t('again') t(i18n.message('hit').log)"),
        "Gull's hull, hers!{ Gull\nGull's hull, hers\n");
}

TEST(Fluent, LinesLoseTheIndentThatTheyShare) {
    EXPECT_EQ(shown({{"en.ftl", "a =\n    one\n\n      two\n    three \n\nb = first\n  second\n"}}, "t('a') t('b')"),
        "one\n\n  two\nthree\nfirst\nsecond\n");
}

std::string warningOf(const Files& files) { return gameOf(files)->content.warnings.at(0).text(); }

TEST(Fluent, AMistakeNamesItsPlace) {
    std::string doubling = "m0 = ha\n";
    for (int i = 1; i < 40; ++i) doubling += fmt::format("m{0} = {{m{1}}}{{m{1}}}\n", i, i - 1);
    for (const auto& [text, wanted] : std::map<std::string, std::string>{
             {"a = b\nc d", "en.ftl:2:3: expected ="},
             {"a = b\n\tc", "en.ftl:2:1: Fluent indents with spaces"},
             {"a = { $n ->\n [one] b\n}", "en.ftl:3:1: a select needs one default"},
             {"a = b\na = c", "en.ftl:2:1: this language has 'a' already"},
             {"\na = { b }", "en.ftl:2:1: this language has no 'b'"},
             {"a = { b }\nb = { a }", "refers to itself"},
             {"a = { DATETIME($d) }", "the only function is NUMBER"},
             {"a = { NUMBER($n, type: \"ordinal\") ->\n *[other] b\n}", "not type"},
             {"a = { \"b }", "never closed"},
             {"a = " + std::string(300, '{'), "nested more than 200"},
             {doubling, "which is the limit"},
         })
        EXPECT_THAT(warningOf({{"en.ftl", text}}), HasSubstr(wanted));
    EXPECT_THAT(warningOf({{"text/hud.ftl", "a = b"}}), HasSubstr("text/hud.ftl: name it or its folder"));
    EXPECT_THAT(warningOf({{"de/fr.ftl", "a = b"}}), HasSubstr("two languages"));
}

TEST(Fluent, AFileThatIsCutAnywhereIsReadOrRefusedInPlace) {
    const std::string whole =
        "-t = { $c ->\n *[a] x\n}\nm = { -t(c: 1.5,) } {{\"\\U01F600\"}}\n y\n .a = { NUMBER($n) }";
    EXPECT_EQ(problemsOf({{"en.ftl", whole}}), "");
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_THAT(problemsOf({{"en.ftl", whole.substr(0, size)}}), ::testing::AnyOf("", HasSubstr("en.ftl:")));
}

TEST(Fluent, ExtractShowsAKeysWordsAndLeavesOutSelects) {
    const TempFolder scratch(
        {{"game.mwl", manifest()}, {"en.ftl", "bye = Farewell\ncoins = { $n ->\n [one] a\n *[other] b\n}"}});
    EXPECT_THAT(scratch.shell("clew i18n extract --lang de && cat locale/de.po").out,
        ::testing::AllOf(HasSubstr("#. en: Farewell\nmsgid \"bye\""), Not(HasSubstr("coins"))));
}

TEST(Fluent, CheckFindsMissingMessagesAndPlaceholders) {
    const TempFolder scratch(
        {{"game.mwl", manifest()}, {"en.ftl", "hello = Hello { $name }\nbye = Bye"}, {"fr.ftl", "hello = Salut"}});
    EXPECT_THAT(
        scratch.shell("clew i18n check").err, ::testing::AllOf(HasSubstr("fr.ftl:1:1: the translation drops {name}"),
                                                  HasSubstr("en.ftl:2:1: 'bye' has no translation into fr")));
    scratch.write("ru.ftl", "bye = { $n ->\n [one] a\n [fwe] b\n *[other] c\n}");
    EXPECT_THAT(scratch.shell("clew i18n check; rm ru.ftl").err,
        ::testing::AllOf(HasSubstr("no number is [fwe] in ru"), HasSubstr("ru also needs [few] and [many]")));
    scratch.write("fr.ftl", "hello = Salut { $name }\nbye = Salut");
    EXPECT_EQ(scratch.shell("clew i18n check").status, 0);
}

TEST(Fluent, NumbersAreWrittenAsTheLanguageWritesThem) {
    const std::string messages =
        "plain = { $n }\nexact = { NUMBER($n, minimumFractionDigits: 2, useGrouping: \"false\") }\n";
    EXPECT_EQ(shown({{"en.ftl", messages}, {"de.ftl", messages}, {"hi.ftl", messages}}, R"(
        for _, language in { "en", "de", "hi" } do
            i18n.language = language
            t("plain", { n = 1234567.5 })
            t("exact", { n = 1234.5 })
        end)"),
        "1,234,567.5\n1234.50\n1.234.567,5\n1234,50\n12,34,567.5\n1234.50\n");
}

TEST(Fluent, OneBadEntryCostsOnlyItself) {
    const Files files = {{"en.ftl", "a = one\nb = { two\nc = three\n"}};
    EXPECT_EQ(shown(files, "t('a') t('c')"), "one\nthree\n");
    EXPECT_THAT(gameOf(files)->content.warnings.at(0).text(), HasSubstr("en.ftl:3"));
}

} // namespace
} // namespace clew::testing
