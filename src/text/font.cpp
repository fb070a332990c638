#include "text/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <atomic>
#include <mutex>

extern "C" {
extern const char clewFontRegular[], clewFontBold[];
extern const unsigned clewFontRegularSize, clewFontBoldSize;
}

namespace clew {

struct Font::Face {
    std::string bytes;
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    std::mutex mutex;

    Face() { FT_Init_FreeType(&library); }
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() { FT_Done_FreeType(library); }

    [[nodiscard]] i32 scaled(i64 units) const { return static_cast<i32>(units * em / face->units_per_EM); }
};

Font::Font(std::string bytes) : face_(std::make_unique<Face>()) {
    static std::atomic<u16> count;
    Face& f = *face_;
    f.bytes = std::move(bytes);
    const bool opened = FT_New_Memory_Face(f.library, reinterpret_cast<const FT_Byte*>(f.bytes.data()),
                            static_cast<FT_Long>(f.bytes.size()), 0, &f.face) == 0;
    if (!opened || !FT_IS_SCALABLE(f.face) || f.face->units_per_EM == 0)
        refuse("this is not a TrueType or OpenType font that can be read");
    serial = ++count;
    lineHeight = f.scaled(f.face->height);
    baseline = f.scaled(f.face->ascender + (f.face->height - f.face->ascender + f.face->descender) / 2);
    for (char32_t character = 0; character < ascii_.size(); ++character) ascii_[character] = lookUp(character);
}

Font::~Font() = default;

const Font& Font::regular() {
    static const Font font({clewFontRegular, clewFontRegularSize});
    return font;
}

const Font& Font::bold() {
    static const Font font({clewFontBold, clewFontBoldSize});
    return font;
}

Font::Glyph Font::lookUp(char32_t character) const {
    const std::scoped_lock lock(face_->mutex);
    const FT_UInt index = FT_Get_Char_Index(face_->face, character);
    FT_Fixed advance = 0;
    FT_Get_Advance(face_->face, index, FT_LOAD_NO_SCALE, &advance);
    return {index, face_->scaled(advance)};
}

Font::Picture Font::render(u32 index, int pixels) const {
    const std::scoped_lock lock(face_->mutex);
    FT_Face face = face_->face;
    if (FT_Set_Pixel_Sizes(face, 0, pixels) != 0 ||
        FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0)
        return {};
    const FT_Bitmap& coverage = face->glyph->bitmap;
    if (coverage.width == 0 || coverage.rows == 0) return {};

    // A clear margin gives linear filtering something to fade into.
    Picture picture{Bitmap(static_cast<int>(coverage.width) + 2, static_cast<int>(coverage.rows) + 2),
        face->glyph->bitmap_left - 1, -face->glyph->bitmap_top - 1};
    for (int y = 0; y + 2 < picture.bitmap.height; ++y) {
        for (int x = 0; x + 2 < picture.bitmap.width; ++x)
            picture.bitmap.at(x + 1, y + 1) = {255, 255, 255, coverage.buffer[y * coverage.pitch + x]};
    }
    return picture;
}

} // namespace clew
