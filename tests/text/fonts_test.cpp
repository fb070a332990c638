// tests/text/fonts/make.py says what is in those fonts.

#include "support/outside.h"
#include "support/picture.h"
#include "text/typeset.h"

namespace clew::testing {
namespace {

Files fontFiles() {
    Files files;
    for (const char* name : {"chinese.ttf", "kerned.ttf", "symbolic.ttf", "variable.ttf"})
        files[name] = readFile(home / "tests/text/fonts" / name);
    return files;
}

/// In ems.
double widthIn(const Game& game, std::string_view text, const Typeset::Options& options) {
    return static_cast<double>(Typeset(game.fonts, Styled::plain(text), options).width) / Font::em;
}

TEST(Fonts, AKernTableAndASymbolMapAreUsed) {
    const auto game = gameOf(fontFiles());
    EXPECT_NEAR(widthIn(*game, "AV", {.font = "kerned.ttf"}), 1.5, 0.01);
    EXPECT_NEAR(widthIn(*game, "AA", {.font = "symbolic.ttf"}), 0.5, 0.01);
}

TEST(Fonts, AVariableFontIsRegularOrBoldOrOfTheWeightThatIsNamed) {
    const auto game = gameOf(fontFiles());
    EXPECT_NEAR(widthIn(*game, "I", {.font = "variable.ttf"}), 0.4, 0.01);
    EXPECT_NEAR(widthIn(*game, "I", {.font = "variable.ttf", .bold = true}), 0.7, 0.01);
    EXPECT_NEAR(widthIn(*game, "I", {.font = "variable.ttf#250"}), 0.25, 0.01);
}

TEST(Fonts, AGamesOwnComeBeforeTheBuiltInOnes) {
    EXPECT_NEAR(widthIn(*gameOf({}), "始", {}), 1, 0.01);
    EXPECT_NEAR(widthIn(*gameOf(fontFiles()), "开始", {}), 0.5, 0.01);
}

TEST(Fonts, BmFontIsReadAsTextAndAsXml) {
    const std::string text = "info face=\"A B\" size=-2\r\ncommon lineHeight=2 base=2\r\npage id=0 file=\"a b.png\"\r\n"
                             "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15\r\n"
                             "kerning first=65 second=65 amount=-1\r\n";
    const std::string xml = R"(<?xml version="1.0"?><font><info size="2"/><common lineHeight="2" base="2"/>
        <pages><page id="0" file="a b.png"/></pages>
        <chars><char id="65" x="0" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="4"/></chars>
        <kernings><kerning first="65" second="65" amount="-1"/></kernings></font>)";
    for (const std::string& font : {text, xml}) {
        Playing playing(Files{{"game.mwl", manifest("width=16\nheight=16\nbackground=black\nscaling=integer")},
            {"f.fnt", font}, {"a b.png", fromLetters("RG BW").png()},
            {"main.luau", "things.new('text', { text = 'AA', font = 'f.fnt', size = 2, originX = 0, originY = 0 })"}});
        EXPECT_EQ(lettersOf(photograph(playing.run(1)).part({0, 0, 6, 2})), "RG.RG.\nBW.BW.\n");
        EXPECT_EQ(playing.errors + playing.warnings, "");
    }
}

TEST(Fonts, ThaiIsNeverBrokenInsideACluster) {
    const auto game = gameOf({});
    const std::u32string_view text = U"เด็กน้ำใจดีไม่เคยแกล้งใครเลยนะ";
    for (i64 ems = 2; ems < 8; ++ems) {
        const Typeset set(game->fonts, Styled::plain("เด็กน้ำใจดีไม่เคยแกล้งใครเลยนะ"), {.wrap = ems * Font::em});
        EXPECT_GT(set.lines.size(), 1);
        for (const Typeset::Line& line : std::span(set.lines).subspan(1)) {
            EXPECT_EQ(std::u32string_view(U"เแโใไ").find(text[line.from - 1]), std::u32string::npos) << line.from;
            EXPECT_EQ(std::u32string_view(U"ะาำ็้่ี").find(text[line.from]), std::u32string::npos) << line.from;
        }
    }
}

} // namespace
} // namespace clew::testing
