#include "text/font.h"

#include "content/assets/asset.h"
#include "text/bitmap_font.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmm.h>
#include <freetype/tttables.h>
#include <hb-ot.h>

#include <algorithm>
#include <atomic>
#include <map>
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
    bool kerns = false;
    std::mutex mutex;

    Face() { FT_Init_FreeType(&library); }
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() {
        hb_font_destroy(shaper);
        FT_Done_FreeType(library);
    }

    [[nodiscard]] i32 scaled(i64 units) const { return static_cast<i32>(units * em / face->units_per_EM); }

    /// The weight that it then has, if it has a choice of them.
    [[nodiscard]] std::optional<int> chooseWeight(int weight) const {
        constexpr FT_Fixed one = 0x10000;
        FT_MM_Var* variations = nullptr;
        if (FT_Get_MM_Var(face, &variations) != 0) return std::nullopt;
        std::optional<int> chosen;
        std::vector<FT_Fixed> place;
        for (const FT_Var_Axis& axis : std::span(variations->axis, variations->num_axis)) {
            const bool isWeight = axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't');
            place.push_back(isWeight ? std::clamp(weight * one, axis.minimum, axis.maximum) : axis.def);
            if (isWeight) chosen = static_cast<int>(place.back() / one);
        }
        FT_Done_MM_Var(library, variations);
        FT_Set_Var_Design_Coordinates(face, static_cast<FT_UInt>(place.size()), place.data());
        return chosen;
    }

    [[nodiscard]] bool hasKerningFeature() const {
        std::array<hb_tag_t, 256> tags{};
        for (unsigned first = 0, count = tags.size(); count == tags.size(); first += count) {
            hb_ot_layout_table_get_feature_tags(hb_font_get_face(shaper), HB_OT_TAG_GPOS, first, &count, tags.data());
            if (std::ranges::count(std::span(tags).first(count), HB_TAG('k', 'e', 'r', 'n')) > 0) return true;
        }
        return false;
    }

    static hb_bool_t findGlyph(
        hb_font_t* /*font*/, void* self, hb_codepoint_t character, hb_codepoint_t* glyph, void* /*user*/) {
        // A symbol font has its glyphs in the private area, at the codes of the keys that type them.
        constexpr hb_codepoint_t symbolArea = 0xF000;
        Face& own = *static_cast<Face*>(self);
        const std::scoped_lock lock(own.mutex);
        const bool isSymbolic = own.face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
        *glyph = isSymbolic || character < 0x80 ? FT_Get_Char_Index(own.face, character) : 0;
        if (*glyph == 0 && isSymbolic && character < 0x100)
            *glyph = FT_Get_Char_Index(own.face, symbolArea + character);
        return static_cast<hb_bool_t>(*glyph != 0);
    }

    static hb_position_t findAdvance(hb_font_t* /*font*/, void* self, hb_codepoint_t glyph, void* /*user*/) {
        Face& own = *static_cast<Face*>(self);
        const std::scoped_lock lock(own.mutex);
        FT_Fixed units = 0;
        FT_Get_Advance(own.face, glyph, FT_LOAD_NO_SCALE, &units);
        return own.scaled(units);
    }

    /// HarfBuzz is built without old character maps and without variations, so FreeType answers for those.
    void askFreeType(bool forGlyphs, bool forAdvances) {
        hb_font_funcs_t* functions = hb_font_funcs_create();
        if (forGlyphs) hb_font_funcs_set_nominal_glyph_func(functions, findGlyph, nullptr, nullptr);
        if (forAdvances) hb_font_funcs_set_glyph_h_advance_func(functions, findAdvance, nullptr, nullptr);
        hb_font_t* child = hb_font_create_sub_font(shaper);
        hb_font_set_funcs(child, functions, this, nullptr);
        hb_font_funcs_destroy(functions);
        hb_font_destroy(std::exchange(shaper, child));
    }
};

/// Its glyphs count from 1.
struct Font::Pictures {
    BitmapFont font;
    std::vector<Bitmap> pages;
    std::map<char32_t, u32> glyphs;
    std::map<std::pair<u32, u32>, i32> kerning;

    explicit Pictures(BitmapFont given) : font(std::move(given)) {
        for (const std::string& bytes : std::exchange(font.pages, {})) {
            Bitmap& page = pages.emplace_back(bytes.empty() ? Bitmap() : Bitmap::decode(bytes));
            // A page with no transparency has white letters on black.
            if (!std::ranges::all_of(page.pixels, [](Color each) { return each == Color{each.r, each.r, each.r}; }))
                continue;
            for (Color& each : page.pixels) each = {255, 255, 255, each.r};
        }
        for (u32 i = 0; i < font.glyphs.size(); ++i) glyphs.emplace(font.glyphs[i].character, i + 1);
        for (const auto& [first, second, amount] : font.pairs) {
            if (glyphs.contains(first) && glyphs.contains(second))
                kerning[{glyphs[first], glyphs[second]}] = scaled(amount);
        }
    }

    [[nodiscard]] i32 scaled(i32 pixels) const { return static_cast<i32>(std::lround(1.0 * pixels * em / font.size)); }

    [[nodiscard]] Picture render(u32 index) const {
        if (index == 0) return {};
        const BitmapFont::Glyph& glyph = font.glyphs[index - 1];
        const Bitmap drawn = pages[glyph.page].part(glyph.place);
        if (drawn.pixels.empty()) return {};
        Picture picture{Bitmap(drawn.width + 2, drawn.height + 2), glyph.left - 1, glyph.top - font.base - 1};
        picture.bitmap.put(drawn, 1, 1);
        return picture;
    }
};

Font::Font(std::string bytes, int weight) : serial(static_cast<u16>(++fontSerials)) {
    std::optional<BitmapFont> drawn = BitmapFont::fromBytes(bytes);
    if (!drawn) {
        open(std::move(bytes), weight);
        return;
    }
    pictures_ = std::make_unique<Pictures>(std::move(*drawn));
    grid = pictures_->font.size;
    lineHeight = pictures_->scaled(pictures_->font.lineHeight);
    baseline = pictures_->scaled(pictures_->font.base);
    isSmooth = std::ranges::any_of(pictures_->pages, [](const Bitmap& page) {
        return std::ranges::any_of(page.pixels, [](Color each) { return each.a != 0 && each.a != 255; });
    });
}

void Font::open(std::string bytes, int weight) {
    face_ = std::make_unique<Face>();
    Face& f = *face_;
    f.bytes = std::move(bytes);
    if (const ForeignFormat* format = ForeignFormat::ofBytes(f.bytes)) raise("this is {}", format->refusal());
    const bool opened = FT_New_Memory_Face(f.library, reinterpret_cast<const FT_Byte*>(f.bytes.data()),
                            static_cast<FT_Long>(f.bytes.size()), 0, &f.face) == 0;
    if (!opened || !FT_IS_SCALABLE(f.face) || f.face->units_per_EM == 0)
        raise("this is not a TrueType or OpenType font with outlines; convert one of bitmaps to BMFont");
    const std::optional<int> chosen = f.chooseWeight(weight);
    isVariable = chosen.has_value();
    isBold = chosen ? *chosen >= boldWeight - 100 : (f.face->style_flags & FT_STYLE_FLAG_BOLD) != 0;
    lineHeight = f.scaled(f.face->height);
    baseline = f.scaled(f.face->ascender + (f.face->height - f.face->ascender + f.face->descender) / 2);
    if (const auto* about = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(f.face, FT_SFNT_OS2)))
        codePages = static_cast<u32>(about->ulCodePageRange1);

    hb_blob_t* blob = hb_blob_create(
        f.bytes.data(), static_cast<unsigned>(f.bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, 0);
    f.shaper = hb_font_create(face);
    hb_font_set_scale(f.shaper, em, em);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    f.kerns = FT_HAS_KERNING(f.face) && !f.hasKerningFeature();

    isSymbolic = FT_Select_Charmap(f.face, FT_ENCODING_MS_SYMBOL) == 0;
    const bool hasOldMap = isSymbolic || (!f.face->charmap && FT_Select_Charmap(f.face, FT_ENCODING_APPLE_ROMAN) == 0);
    if (hasOldMap || isVariable) f.askFreeType(hasOldMap, isVariable);
    hb_font_make_immutable(f.shaper);
}

Font::~Font() = default;

u32 Font::glyphOf(char32_t character) const {
    if (pictures_) {
        const auto found = pictures_->glyphs.find(character);
        return found == pictures_->glyphs.end() ? 0 : found->second;
    }
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(face_->shaper, character, &glyph) != 0 ? glyph : 0;
}

hb_font_t* Font::shaper() const { return face_ ? face_->shaper : nullptr; }

i32 Font::advanceOf(u32 glyph) const {
    if (face_) return hb_font_get_glyph_h_advance(face_->shaper, glyph);
    return glyph == 0 ? 0 : pictures_->scaled(pictures_->font.glyphs[glyph - 1].advance);
}

i32 Font::kerning(u32 left, u32 right) const {
    if (pictures_) {
        const auto found = pictures_->kerning.find({left, right});
        return found == pictures_->kerning.end() ? 0 : found->second;
    }
    if (!face_->kerns) return 0;
    const std::scoped_lock lock(face_->mutex);
    FT_Vector amount{};
    FT_Get_Kerning(face_->face, left, right, FT_KERNING_UNSCALED, &amount);
    return face_->scaled(amount.x);
}

Font::Picture Font::render(u32 index, int pixels) const {
    if (pictures_) return pictures_->render(index);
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

} // namespace clew
