// Shaping, bidi and line breaking. It is all in Font::em units, and a pure function of its arguments.
#pragma once

#include "text/fonts.h"
#include "text/markup.h"

namespace clew {

/// Downward, each line is a column of upright letters. A glyph's x is then along it, and its y from its middle.
enum class Direction : u8 { Auto, LeftToRight, RightToLeft, Downward };

struct Typeset {
    struct Glyph {
        const Font* font = nullptr;
        u32 index = 0;
        u32 grapheme = 0; ///< How many come before its own, in the order of reading.
        i64 x = 0;        ///< From the left end of its line.
        i32 y = 0;
        u8 style = 0; ///< What its font does not have by itself.
    };
    struct Line {
        size_t end = 0; ///< Of its glyphs.
        u32 from = 0;   ///< Its first character.
        i64 width = 0;  ///< Without the spaces at its end.
        bool rightToLeft = false;
    };
    struct Options {
        std::string_view font;
        std::string_view language;
        i64 wrap = 0; ///< 0 breaks only at newlines.
        bool bold = false;
        Direction direction = Direction::Auto;
    };

    Typeset(const Fonts& fonts, const Styled& styled, const Options& options);

    const Font& font;
    std::vector<Glyph> glyphs;
    std::vector<Line> lines;
    std::vector<u32> order;        ///< The characters of each line in turn, from the left.
    std::vector<Styled::Cue> cues; ///< Placed by graphemes.
    std::u32string missing;        ///< The characters that no font has.
    u32 graphemes = 0;
    i64 width = 0;
};

/// Its first line, cut with an ellipsis if that is wider than `options.wrap`. It is empty if not even the ellipsis
/// fits.
Styled clipped(const Fonts& fonts, Styled styled, Typeset::Options options);
/// For each character, whether a line may end after it.
std::vector<bool> lineBreaksIn(std::u32string_view text, std::string_view language);
/// Without its last grapheme, as Backspace leaves it.
std::string_view withoutLastGrapheme(std::string_view text);
std::string_view withoutFirstGrapheme(std::string_view text);
/// Whether a character takes no glyph of its own, so that no font need have it.
bool isInvisible(char32_t character);
/// The message for one that no font has.
std::string missingGlyph(char32_t character);

} // namespace clew
