#include "import/cache.h"
#include "import/import.h"
#include "import/mwl/mwl.h"
#include "kits/all/all.h"
#include "support/outside.h"
#include "support/property.h"

namespace clew::testing {
namespace {

std::string mwlProblems(const std::string& text) { return problemsOf({{"a.mwl", text}}); }

TEST(Mwl, ReportsEveryMistakeInOneRunAtItsPlace) {
    const std::string problems = mwlProblems(R"([unit_type]
  id=A
  hitpoints=many
  advances_to=Bee
  image=none.png
  movment=3
[/unit_type]
[unit_type]
  id=A
[/unit_type]
[itme]
[/itme]
[item]
  hook=spells.heal
[/item])");
    for (const char* wanted : {"a.mwl:3:3: ", "a.mwl:4:3: there is no unit_type 'Bee'", "a.mwl:5:3: there is no image",
             "did you mean 'movement'", "a.mwl:9:3: the unit_type 'A' is defined already, at a.mwl:2",
             "a.mwl:11:1: there is no tag [itme]", "a.mwl:14:3: "})
        EXPECT_THAT(problems, HasSubstr(wanted));
}

TEST(Mwl, AMistakeInAMacroHasItsTrail) {
    const std::string problems = problemsOf({{"a.mwl", "\n\n{HEAVY lots}"},
        {"b.mwl", "# Macros.\n#define HEAVY w\n[item]\n  weight={w}\n[/item]\n#enddef"}});
    EXPECT_THAT(problems, HasSubstr("b.mwl:4:3: "));
    EXPECT_THAT(problems, HasSubstr("at a.mwl:3:1, which uses {HEAVY}"));
}

TEST(Mwl, RefusesWhatNeverEnds) {
    EXPECT_THAT(mwlProblems("#define A\n{B}\n#enddef\n#define B\n{A}\n#enddef\n{A}"), HasSubstr("A -> B -> A"));
    EXPECT_THAT(problemsOf({{"a.mwl", "#include b.mwl"}, {"b.mwl", "#include a.mwl"}}), HasSubstr("this never ends"));
    EXPECT_THAT(mwlProblems("#include ../secret.mwl"), HasSubstr("outside the game's folder"));
    std::string doubling = "#define M0\n# " + std::string(4000, 'x') + "\n#enddef\n";
    for (int i = 1; i < 40; ++i) doubling += fmt::format("#define M{0}\n{{M{1}}}\n{{M{1}}}\n#enddef\n", i, i - 1);
    EXPECT_THAT(mwlProblems(doubling + "{M39}"), HasSubstr("more than 64 MiB"));
}

TEST(Mwl, FilesAsPeopleSaveThemMeanTheSame) {
    const Files clean = {
        {"é a.mwl", "[item]\n  id=é\n  description=\"a\nb\"\n[/item]\n[table]\nid=t\nfile=t é.csv\n[/table]\n"},
        {"t é.csv", "a,b\n1,\"x\ny\"\n"}};
    const Files saved = {
        {"é a.mwl", "\xEF\xBB\xBF[item] \r\n\tid = é \r\n\tdescription=\"a\r\nb\"\r\n[/item]\r\n\r\n[table]\r\nid=t\r\n"
                    "file=t é.csv\r\n[/table]"},
        {"t é.csv", "\xEF\xBB\xBF"
                    "a;b;\r\n1 ;\"x\r\ny\";\r\n;;"}};
    EXPECT_EQ(gameOf(saved)->fingerprint, gameOf(clean)->fingerprint);
    EXPECT_THAT(mwlProblems("[item]\nname=caf\xE9\n[/item]"), HasSubstr("UTF-8"));
    EXPECT_THAT(
        problemsOf({{"a.mwl", "[table]\nid=t\nfile=t.csv\ntag=item\n[/table]"}, {"t.csv", "id,weight\na,\"1,250\""}}),
        HasSubstr("could mark decimals or thousands"));
}

TEST(Mwl, AnyTextSurvivesQuotingAndFormatting) {
    forAll(
        [] {
            const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab \n\"#=_[]")));
            const std::string file = fmt::format("[item]\nname={}\n[/item]", mwl::quoted(text));
            for (const std::string& each : {file, mwl::format(file)})
                RC_ASSERT(gameOf({{"a.mwl", each}})->definitions.roots[0]["name"].text == text);
        },
        60);
}

TEST(Mwl, TheCommandsBuildValidateReportAndFormat) {
    const TempFolder scratch(
        Files{{"c/a.mwl", "# Kept.\n[item]\nid=a\n   name = _ \"</b> \"\"A\"\"\"\nimage=a.png\n[/item]"}});
    EXPECT_EQ(scratch.shell("clew mwl validate c").out, "c: valid MWL\n");
    EXPECT_EQ(scratch.shell("clew mwl validate c --asset-root c").status, 1);
    EXPECT_THAT(scratch.shell("clew mwl report c").out, HasSubstr("1  item"));
    EXPECT_EQ(scratch.shell("clew mwl build c -o out").status, 0);
    EXPECT_THAT(scratch.read("out/game-data.json"), HasSubstr(R"("tag": "item")"));
    EXPECT_THAT(scratch.read("out/i18n.json"), HasSubstr(R"("</b> \"A\"": "</b> \"A\"")"));
    EXPECT_THAT(scratch.read("out/assets.json"), HasSubstr("a.png"));
    EXPECT_EQ(scratch.shell("clew mwl compile c").out, scratch.read("out/game-data.json"));
    EXPECT_EQ(scratch.shell("clew mwl extract-i18n c").out, scratch.read("out/i18n.json"));
    EXPECT_EQ(scratch.shell("clew mwl assets c && clew mwl hooks c").out, "[\n  \"a.png\"\n]\n[]\n");
    EXPECT_THAT(scratch.shell("clew mwl biuld c").err, HasSubstr("did you mean 'build'?"));
    EXPECT_EQ(scratch.shell("clew mwl format c --check").status, 1);
    EXPECT_EQ(scratch.shell("clew mwl format c && clew mwl format c --check").status, 0);
    EXPECT_THAT(scratch.read("c/a.mwl"), HasSubstr("# Kept.\n[item]\n  id=a\n  name=_ "));
}

TEST(Mwl, ACampaignHoldsAnyTags) {
    EXPECT_EQ(problemsOf({{"a.mwl", "[campaign]\n[chapter]\nn=1\n[/chapter]\n[/campaign]"}}), "");
}

TEST(Paths, BehaveAlikeEverywhere) {
    EXPECT_EQ(GameFiles::resolve("maps/a.tmx", "..\\art/./b c.png"), "art/b c.png");
    for (const char* outside : {"../../b.png", "/etc/b.png", "C:\\b.png"})
        EXPECT_THROW(GameFiles::resolve("maps/a.tmx", outside), Error);
    const TempFolder scratch({{"g/game.mwl", manifest()}, {"g/a.txt", ""}, {"other.txt", ""}});
    EXPECT_THAT(scratch.shell("ln -s ../other.txt g/link; clew check g; rm g/link").err, HasSubstr("leads outside"));
    EXPECT_THAT(scratch.shell("touch g/A.txt; clew check g").err, HasSubstr("differ only in case"));
}

TEST(ImportCache, CompilesOnlyWhatChanged) {
    Files files = {{"game.mwl", manifest()}, {"main.luau", "print(1)"}, {"b.luau", "return 2"},
        {"m.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                     <tileset firstgid="1" source="t.tsx"/></map>)"},
        {"t.tsx", "<tileset/>"}};
    std::string kept;
    const auto compiled = [&](u64 stamp) {
        ImportCache cache(kept, stamp);
        Diagnostics problems;
        const auto game = importGame(GameFiles::inMemory(files), allKits(), problems, {.cache = &cache});
        EXPECT_EQ(game->fingerprint, gameOf(files)->fingerprint);
        kept = cache.bytes(stamp);
        return cache.compiled;
    };
    using Names = std::vector<std::string>;
    EXPECT_EQ(compiled(1).size(), 3);
    EXPECT_EQ(compiled(1), Names());
    files["b.luau"] = "return 3";
    files["t.tsx"] = "<tileset name='t'/>";
    EXPECT_EQ(compiled(1), (Names{"b.luau", "m.tmx"}));
    EXPECT_EQ(compiled(2).size(), 3);
}

} // namespace
} // namespace clew::testing
