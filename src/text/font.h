#pragma once

#include "content/assets/bitmap.h"

#include <memory>

struct hb_font_t;

namespace clew {

/// A TrueType or OpenType face, or a BitmapFont. Its measures are unhinted whole numbers, the same on every target. Any
/// thread may use it.
class Font {
public:
    /// Measures are in these parts of the text's size. Pixel fonts of 8, 12 and 16 divide it.
    static constexpr i32 em = 3072;

    static constexpr int regularWeight = 400;
    static constexpr int boldWeight = 700;

    /// Refuses bytes that are no font. Only a variable font heeds the weight.
    explicit Font(std::string bytes, int weight = regularWeight);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    /// 0 for a character that it does not have.
    [[nodiscard]] u32 glyphOf(char32_t character) const;
    [[nodiscard]] bool has(char32_t character) const { return glyphOf(character) != 0; }
    /// Null for a bitmap font, which has one glyph for each character.
    [[nodiscard]] hb_font_t* shaper() const;
    [[nodiscard]] i32 advanceOf(u32 glyph) const;
    /// What the shaper does not apply: that of a bitmap font, or of an old `kern` table.
    [[nodiscard]] i32 kerning(u32 left, u32 right) const;

    struct Picture {
        Bitmap bitmap;
        int left = 0; ///< From the pen to the bitmap's corner.
        int top = 0;
    };
    [[nodiscard]] Picture render(u32 index, int pixels) const;

    i32 lineHeight = 0;
    i32 baseline = 0; ///< From the top of a line.
    int grid = 0;     ///< Of a pixel font: the size that it was drawn at.
    bool isSmooth = true;
    bool isBold = false;
    bool isVariable = false;
    bool isSymbolic = false; ///< It has pictures in the places of letters.
    u32 codePages = 0;       ///< The languages that it says it is for, by OpenType's bits.
    u16 serial = 0;          ///< Tells this font's glyphs from another's in an atlas.

private:
    struct Face;
    struct Pictures;
    void open(std::string bytes, int weight);

    // It has one of the two.
    std::unique_ptr<Face> face_;
    std::unique_ptr<Pictures> pictures_;
};

} // namespace clew
