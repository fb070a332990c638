#pragma once

#include "content/assets/bitmap.h"

#include <memory>

struct hb_font_t;

namespace clew {

struct Content;

/// A TrueType or OpenType face. Its measures are unhinted whole numbers, the same on every target. Any
/// thread may use it.
class Font {
public:
    /// Measures are in these parts of the text's size. Pixel fonts of 8, 12 and 16 divide it.
    static constexpr i32 em = 3072;

    /// Refuses bytes that are no font.
    explicit Font(std::string bytes);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    /// 0 for a character that it does not have.
    [[nodiscard]] u32 glyphOf(char32_t character) const;
    [[nodiscard]] bool has(char32_t character) const { return glyphOf(character) != 0; }
    [[nodiscard]] hb_font_t* shaper() const;

    struct Picture {
        Bitmap bitmap;
        int left = 0; ///< From the pen to the bitmap's corner.
        int top = 0;
    };
    [[nodiscard]] Picture render(u32 index, int pixels) const;

    i32 lineHeight = 0;
    i32 baseline = 0; ///< From the top of a line.
    int grid = 0;     ///< Of a pixel font: the size that it was drawn at.
    bool isBold = false;
    u16 serial = 0; ///< Tells this font's glyphs from another's in an atlas.

private:
    struct Face;
    std::unique_ptr<Face> face_;
};

/// A game's fonts, each opened when it is first needed.
class Fonts {
public:
    explicit Fonts(const Content& content);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// The game's own file or a built-in font, or else "@sans". Refuses a file that is no font.
    [[nodiscard]] const Font& named(std::string_view name, bool bold = false) const;
    /// `wanted`, or else the first fallback that has the character, or else null.
    [[nodiscard]] const Font* covering(char32_t character, const Font& wanted) const;

    const u64 serial;

private:
    struct Shelf;
    std::unique_ptr<Shelf> shelf_;
};

} // namespace clew
