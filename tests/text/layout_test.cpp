#include "support/playing.h"
#include "support/property.h"
#include "text/lines.h"
#include "text/typography.h"

namespace clew::testing {
namespace {

const Fonts& builtInFonts() {
    static const std::shared_ptr<const Game> game = gameOf({});
    return game->fonts;
}

Typeset typesetOf(std::string_view markup, i64 wrap = 0, std::string_view font = "") {
    return {builtInFonts(), Styled::fromMarkup(markup), {.font = font, .wrap = wrap}};
}

TEST(Layout, ArabicJoinsAndRunsFromTheRightInAFallbackFont) {
    const Typeset set = typesetOf("ببب دم");
    EXPECT_EQ(set.order, (std::vector<u32>{5, 4, 3, 2, 1, 0}));
    std::set<u32> forms;
    for (const Typeset::Glyph& glyph : set.glyphs) {
        EXPECT_NE(glyph.index, 0);
        if (glyph.grapheme < 3) forms.insert(glyph.index);
    }
    EXPECT_GE(forms.size(), 3);
    EXPECT_GT(set.width, typesetOf("ببب").width + typesetOf("دم").width);
    EXPECT_EQ(typesetOf("ببب دم", set.width - 1).order, (std::vector<u32>{3, 2, 1, 0, 5, 4}));
}

TEST(Layout, JapaneseWrapsBetweenKanaButNotBeforeAStop) {
    EXPECT_EQ(typesetOf("あいうえおかきくけこさしすせそたちつてと", i64{10} * Font::em).lines.size(), 2);
    EXPECT_EQ(typesetOf("あいうえおかきくけこ。さし", i64{10} * Font::em).lines.at(1).from, 9);
}

TEST(Layout, DownwardEachLetterHasASquareAndBracketsTurn) {
    const Typeset set(
        builtInFonts(), Styled::plain("「あi」え"), {.wrap = i64{4} * Font::em, .direction = Direction::Downward});
    ASSERT_EQ(set.lines.size(), 2);
    EXPECT_EQ(set.width, 4 * Font::em);
    EXPECT_EQ(set.glyphs[2].x, 2 * Font::em);
    EXPECT_EQ(set.glyphs[1].y, -Font::em / 2);
    EXPECT_GT(set.glyphs[2].y, -Font::em / 4) << "a narrow letter is centred";
    EXPECT_NE(set.glyphs[0].index, typesetOf("「").glyphs[0].index);
}

TEST(Layout, SymbolsHaveGlyphs) { EXPECT_EQ(typesetOf("♠♥♦♣♞⚄✓★←").missing, U""); }

TEST(Layout, ARevealNeverReflows) {
    const Typeset set = typesetOf("aaa bbbbbb", i64{4} * Font::em, "@pixel");
    EXPECT_EQ(set.lines.at(1).from, 4);
    EXPECT_EQ(set.glyphs.at(set.lines[0].end).grapheme, 4);
    EXPECT_EQ(typesetOf("e\u0301🇫🇷x").graphemes, 3);
}

TEST(Markup, PairsItsMarkersAndCountsCuesWithoutThem) {
    const auto read = [](std::string_view markup) {
        const Styled styled = Styled::fromMarkup(markup);
        std::string styles;
        for (const u8 style : styled.styles) styles += static_cast<char>('0' + style);
        return styled.text() + ' ' + styles;
    };
    EXPECT_EQ(read("a*b*__c__ ***d***"), "abc d 02103");
    EXPECT_EQ(read(R"(a_b_c \*d* {sound: })"), "a_b_c *d* {sound: } 0000000000000000000");
    EXPECT_EQ(read("_ _ 2 * 3 * 4 _"), "_ _ 2 * 3 * 4 _ 000000000000000");
    EXPECT_EQ(Styled::fromMarkup("**Strike!** {sound: hit.wav }").cues.at(0).at, 8);
}

TEST(Markup, AnyBytesAreLaidOutAndNoValueIsReadAsMarkup) {
    const std::vector<std::string> pieces = {"*", "_", "\\", "{sound:a}", "{", "}", "\xFF", "\xE2\x80", "\n", "\r", " ",
        "a", "é", "م", "\u2029", "\U0001F600", "!", ":", "«", "»", "'", "http://"};
    forAll(
        [&] {
            std::string text;
            for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
                text += piece;
            RC_ASSERT(!typesetOf(text, *rc::gen::inRange(0, 9000)).lines.empty());
            std::string escaped;
            appendEscapedMarkup(escaped, text);
            RC_ASSERT(Styled::fromMarkup(escaped).characters == Styled::plain(text).characters);
            const std::string once = typographic(text, "fr");
            RC_ASSERT(typographic(once, "fr") == once);
        },
        200);
}

} // namespace
} // namespace clew::testing
