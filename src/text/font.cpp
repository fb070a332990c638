#include "text/font.h"

#include "content/content.h"

#include <atomic>
#include <freetype/freetype.h>
#include <hb.h>
#include <mutex>

namespace clew {
namespace {

std::atomic<u64> fontSerials;

} // namespace

struct Font::Face {
    std::string bytes;
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    hb_font_t* shaper = nullptr;
    std::mutex mutex;

    Face() { FT_Init_FreeType(&library); }
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() {
        hb_font_destroy(shaper);
        FT_Done_FreeType(library);
    }

    [[nodiscard]] i32 scaled(i64 units) const { return static_cast<i32>(units * em / face->units_per_EM); }
};

Font::Font(std::string bytes) : face_(std::make_unique<Face>()) {
    Face& f = *face_;
    f.bytes = std::move(bytes);
    const bool opened = FT_New_Memory_Face(f.library, reinterpret_cast<const FT_Byte*>(f.bytes.data()),
                            static_cast<FT_Long>(f.bytes.size()), 0, &f.face) == 0;
    if (!opened || !FT_IS_SCALABLE(f.face) || f.face->units_per_EM == 0)
        raise("this is not a TrueType or OpenType font that can be read");
    serial = static_cast<u16>(++fontSerials);
    isBold = (f.face->style_flags & FT_STYLE_FLAG_BOLD) != 0;
    lineHeight = f.scaled(f.face->height);
    baseline = f.scaled(f.face->ascender + (f.face->height - f.face->ascender + f.face->descender) / 2);

    hb_blob_t* blob = hb_blob_create(
        f.bytes.data(), static_cast<unsigned>(f.bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, 0);
    f.shaper = hb_font_create(face);
    hb_font_set_scale(f.shaper, em, em);
    hb_font_make_immutable(f.shaper);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
}

Font::~Font() = default;

u32 Font::glyphOf(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(face_->shaper, character, &glyph) != 0 ? glyph : 0;
}

hb_font_t* Font::shaper() const { return face_->shaper; }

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
        for (int x = 0; x + 2 < picture.bitmap.width; ++x) {
            const u8 covered = coverage.buffer[y * coverage.pitch + x];
            picture.bitmap.at(x + 1, y + 1) = {
                255, 255, 255, grid == 0 ? covered : static_cast<u8>(covered / 128 * 255)};
        }
    }
    return picture;
}

struct Fonts::Shelf {
    const Content& content;
    std::mutex mutex;
    std::map<std::string, Font, std::less<>> open;

    const Font* find(std::string_view name) {
        const std::scoped_lock lock(mutex);
        if (const auto found = open.find(name); found != open.end()) return &found->second;
        if (!content.has(AssetKind::Font, name)) return nullptr;
        Font& font = open.try_emplace(std::string(name), content.read(name)).first->second;
        font.grid = name == "@pixel" ? 16 : name == "@small" ? 12 : 0;
        if (font.grid > 0) {
            font.lineHeight = Font::em;
            font.baseline = Font::em * 3 / 4;
        }
        return &font;
    }
};

Fonts::Fonts(const Content& content) : serial(++fontSerials), shelf_(new Shelf{content}) {}
Fonts::~Fonts() = default;

const Font& Fonts::named(std::string_view name, bool bold) const {
    const Font* own = name.empty() || name == "@sans" ? nullptr : shelf_->find(name);
    if (!own) own = shelf_->find(bold ? "@bold" : "@sans");
    CLEW_ASSERT(own, "the content lacks the built-in fonts");
    return *own;
}

const Font* Fonts::covering(char32_t character, const Font& wanted) const {
    if (wanted.has(character)) return &wanted;
    for (const std::string_view name : {wanted.isBold ? "@bold" : "@sans", "@arabic", "@hebrew", "@japanese"}) {
        if (const Font* font = shelf_->find(name); font && font->has(character)) return font;
    }
    for (const auto& [name, asset] : shelf_->content.assets) {
        if (const Font* font = asset.kind == AssetKind::Font && name[0] != '@' ? shelf_->find(name) : nullptr;
            font && font->has(character))
            return font;
    }
    const Font* symbols = shelf_->find("@symbols");
    return symbols && symbols->has(character) ? symbols : nullptr;
}

} // namespace clew
