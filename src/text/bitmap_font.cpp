#include "text/bitmap_font.h"

#include "core/describe.h"
#include "core/serialise/serialiser.h"

namespace clew {
namespace {

constexpr std::string_view bitmapFontMagic = "CLEWFONT";

} // namespace

std::string BitmapFont::bytes() const {
    ByteWriter out;
    out.raw(bitmapFontMagic.data(), bitmapFontMagic.size());
    Serialiser(out).serialise(describe(), this);
    return std::string(out.bytes());
}

std::optional<BitmapFont> BitmapFont::fromBytes(std::string_view bytes) {
    if (!bytes.starts_with(bitmapFontMagic)) return std::nullopt;
    ByteReader in(bytes.substr(bitmapFontMagic.size()));
    BitmapFont font;
    Deserialiser(in).deserialise(describe(), &font);
    return font;
}

const Type& BitmapFont::Glyph::describe() {
    static const Type type = record<Glyph>("BitmapGlyph", "",
        {internal("character", &Glyph::character), internal("page", &Glyph::page), internal("place", &Glyph::place),
            internal("left", &Glyph::left), internal("top", &Glyph::top), internal("advance", &Glyph::advance)});
    return type;
}

const Type& BitmapFont::Pair::describe() {
    static const Type type = record<Pair>("KerningPair", "",
        {internal("first", &Pair::first), internal("second", &Pair::second), internal("amount", &Pair::amount)});
    return type;
}

const Type& BitmapFont::describe() {
    using F = BitmapFont;
    static const Type type = record<F>("BitmapFont", "",
        {internal("size", &F::size), internal("lineHeight", &F::lineHeight), internal("base", &F::base),
            internal("pages", &F::pages), internal("glyphs", &F::glyphs), internal("pairs", &F::pairs)});
    return type;
}

} // namespace clew
