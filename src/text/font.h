#pragma once

#include "content/bitmap.h"

#include <array>
#include <memory>

namespace clew {

/// A TrueType or OpenType face. Its measures are unhinted whole numbers, the same on every target. Any
/// thread may use it.
class Font {
public:
    /// Measures are in these parts of the text's size.
    static constexpr i32 em = 2048;

    /// Refuses bytes that are no font.
    explicit Font(std::string bytes);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    static const Font& regular();
    static const Font& bold();

    struct Glyph {
        u32 index = 0;
        i32 advance = 0;
    };
    [[nodiscard]] Glyph glyph(char32_t character) const {
        return character < ascii_.size() ? ascii_[character] : lookUp(character);
    }

    struct Picture {
        Bitmap bitmap;
        int left = 0; ///< From the pen to the bitmap's corner.
        int top = 0;
    };
    [[nodiscard]] Picture render(u32 index, int pixels) const;

    i32 lineHeight = 0;
    i32 baseline = 0; ///< From the top of a line.
    u16 serial = 0;   ///< Tells this font's glyphs from another's in an atlas.

private:
    struct Face;
    [[nodiscard]] Glyph lookUp(char32_t character) const;

    std::unique_ptr<Face> face_;
    std::array<Glyph, 128> ascii_{};
};

} // namespace clew
