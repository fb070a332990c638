#include "editor/text_line.h"

#include "content/content.h"
#include "core/strings.h"
#include "editor/gui.h"
#include "import/fonts.h"

namespace clew::editor {
namespace {

constexpr size_t shapedLinesKept = 2000;

/// What is kept from frame to frame. Like ImGui's own state, there is one.
struct Typesetter {
    struct Stamp {
        ImFontAtlasRectId place = ImFontAtlasRectId_Invalid;
        ImVec2 corner; ///< From the pen.
    };

    Typesetter() {
        for (const BuiltInFont& font : builtInFonts()) content.assets[std::string(font.name)] = {AssetKind::Font};
        content.read = [](std::string_view name) {
            return std::string(std::ranges::find(builtInFonts(), name, &BuiltInFont::name)->bytes);
        };
    }

    Content content;
    std::unique_ptr<Fonts> fonts = std::make_unique<Fonts>(content);
    std::map<std::string, std::shared_ptr<const ShapedText>> lines;
    std::map<std::tuple<u16, u32, int>, Stamp> stamps;
};

Typesetter& typesetter() {
    static Typesetter only;
    return only;
}

bool isCodeFont() { return ImGui::GetFont() == fontOf(Typeface::Code); }
std::string_view engineFont() {
    return isCodeFont() ? "@pixel" : ImGui::GetFont() == fontOf(Typeface::Bold) ? "@bold" : "@sans";
}
/// ImGui's size is that of the whole line.
float pixelsToTheEm() { return std::round(isCodeFont() ? em(1) : em(14.0 / 19)); }

bool isBeyondGui(char32_t c) {
    if (c < 0x300) return false;
    const bool joinsOrTurns = c < 0x370 || (c >= 0x590 && c < 0x1D00) || (c >= 0x200B && c <= 0x200F) ||
                              (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return joinsOrTurns || !ImGui::GetFont()->IsGlyphInFont(c);
}

void drawGlyph(ImDrawList& list, const Typeset::Glyph& glyph, ImVec2 pen, ImU32 color) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const int size = static_cast<int>(pixelsToTheEm());
    const auto [stamp, isNew] = typesetter().stamps.try_emplace({glyph.font->serial, glyph.index, size});
    ImFontAtlasRect place;
    if (const Font::Picture picture = isNew ? glyph.font->render(glyph.index, size) : Font::Picture();
        picture.bitmap.width > 0) {
        const Bitmap& bitmap = picture.bitmap;
        stamp->second = {
            atlas.AddCustomRect(bitmap.width, bitmap.height, &place), toGui({1.0 * picture.left, 1.0 * picture.top})};
        for (int y = 0; y < place.h; ++y)
            std::memcpy(atlas.TexData->GetPixelsAt(place.x, place.y + y), &bitmap.pixels[y * bitmap.width],
                sizeof(Color) * bitmap.width);
    }
    if (stamp->second.place == ImFontAtlasRectId_Invalid || !atlas.GetCustomRect(stamp->second.place, &place)) return;
    const ImVec2 corner = ImVec2(std::round(pen.x), std::round(pen.y)) + stamp->second.corner;
    list.AddImage(atlas.TexRef, corner, corner + ImVec2(place.w, place.h), place.uv0, place.uv1, color);
}

} // namespace

void useFontsOf(const Content& content) {
    Typesetter& setter = typesetter();
    decltype(content.assets) fonts;
    for (const auto& [name, asset] : content.assets) {
        if (asset.kind == AssetKind::Font) fonts[name] = {AssetKind::Font};
    }
    setter.content.read = content.read;
    const auto sameName = [](const auto& a, const auto& b) { return a.first == b.first; };
    if (std::ranges::equal(fonts, setter.content.assets, sameName)) return;
    setter.lines.clear();
    setter.content.assets = std::move(fonts);
    setter.fonts = std::make_unique<Fonts>(setter.content);
}

void forgetGlyphs() { typesetter().stamps.clear(); }

bool needsShaping(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        if (isBeyondGui(decodeUtf8(text, at).value_or(' '))) return true;
    }
    return false;
}

TextLine::TextLine(std::string_view text, bool readsFromRight) : text_(text) {
    if (isCodeFont()) {
        for (const std::string_view part : shapedPartsOfCode(text, isBeyondGui)) {
            addPlain(part.data() - text.data());
            addShaped(sizeSoFar() + part.size(), Direction::Auto);
        }
    } else if (readsFromRight || needsShaping(text)) {
        addShaped(text.size(), readsFromRight ? Direction::RightToLeft : Direction::Auto);
        isRightToLeft = isShaped() && parts_[0].shaped->set.lines[0].rightToLeft;
    }
    addPlain(text.size());
}

std::vector<TextLine> TextLine::wrapped(std::string_view text, float room) {
    std::vector<Typeset::Line> breaks(1);
    errorOf([&] {
        const auto wrap = static_cast<i64>(std::max(room, em(2)) / pixelsToTheEm() * Font::em);
        breaks = Typeset(*typesetter().fonts, Styled::plain(text), {.font = engineFont(), .wrap = wrap}).lines;
    });
    std::vector<TextLine> lines;
    for (size_t i = 0, at = 0; i < breaks.size(); ++i) {
        const size_t begin = at;
        const u32 end = i + 1 < breaks.size() ? breaks[i + 1].from : ~0U;
        for (u32 character = breaks[i].from; character < end && at < text.size(); ++character) decodeUtf8(text, at);
        lines.emplace_back(trim(text.substr(begin, at - begin)), breaks[i].rightToLeft);
    }
    return lines;
}

void TextLine::addPlain(size_t end) {
    for (size_t at = sizeSoFar(); at < end;) {
        const size_t begin = at;
        const float left = width;
        width += ImGui::GetFontBaked()->GetCharAdvance(decodeUtf8(text_, at).value_or(0xFFFD));
        cells_.push_back({begin, at, left, width});
    }
}

void TextLine::addShaped(size_t end, Direction direction) {
    Typesetter& setter = typesetter();
    const size_t begin = sizeSoFar();
    const std::string_view text = text_.substr(begin, end - begin);
    if (setter.lines.size() > shapedLinesKept) setter.lines.clear();
    std::shared_ptr<const ShapedText>& shaped =
        setter.lines[fmt::format("{}{} {}", engineFont(), static_cast<int>(direction), text)];
    // A font's file may have gone since the game was imported.
    if (!shaped &&
        errorOf([&] { shaped = std::make_shared<ShapedText>(*setter.fonts, text, engineFont(), direction); }))
        return addPlain(end);
    const float size = pixelsToTheEm();
    for (const Cell& cell : shaped->cells)
        cells_.push_back({begin + cell.begin, begin + cell.end, width + cell.left * size, width + cell.right * size,
            cell.isRightToLeft});
    parts_.push_back({begin, end, width, shaped});
    width += std::ceil(static_cast<float>(shaped->set.width) * size / Font::em);
}

float TextLine::caretAt(size_t offset) const {
    if (cells_.empty()) return 0;
    // It follows what was typed last, but at the start of a shaped part it is where that part's reading begins.
    const auto next = std::ranges::lower_bound(cells_, offset, {}, &Cell::begin);
    if (next != cells_.end() &&
        (next == cells_.begin() || std::ranges::binary_search(parts_, offset, {}, &Part::begin)))
        return next->isRightToLeft ? next->right : next->left;
    return next[-1].isRightToLeft ? next[-1].left : next[-1].right;
}

std::vector<std::pair<float, size_t>> TextLine::stops() const {
    std::vector<std::pair<float, size_t>> all = {{caretAt(0), 0}};
    for (const Cell& cell : cells_) all.emplace_back(caretAt(cell.end), cell.end);
    std::ranges::sort(all);
    return all;
}

size_t TextLine::offsetAt(float x) const {
    return std::ranges::min(stops(), {}, [&](const auto& stop) { return std::fabs(stop.first - x); }).second;
}

std::optional<size_t> TextLine::beside(size_t offset, bool toTheRight) const {
    const std::vector<std::pair<float, size_t>> all = stops();
    const auto here = std::ranges::lower_bound(all, std::pair(caretAt(offset), offset));
    if (toTheRight) return all.end() - here > 1 ? std::optional(here[1].second) : std::nullopt;
    return here != all.begin() ? std::optional(here[-1].second) : std::nullopt;
}

void TextLine::drawPlain(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from, size_t to) const {
    const auto first = std::ranges::lower_bound(cells_, from, {}, &Cell::begin);
    if (from < to && first != cells_.end())
        list.AddText(pen + ImVec2(first->left, 0), color, text_.data() + from, text_.data() + to);
}

void TextLine::draw(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from, size_t to) const {
    to = std::min(to, text_.size());
    size_t plain = from;
    const float unit = pixelsToTheEm() / Font::em;
    for (const Part& part : parts_) {
        if (part.end <= from || part.begin >= to) continue;
        drawPlain(list, pen, color, std::exchange(plain, part.end), part.begin);
        const ImVec2 origin = pen + ImVec2(part.left, ImGui::GetFontBaked()->Ascent);
        for (const Typeset::Glyph& glyph : part.shaped->set.glyphs) {
            const std::vector<Cell>& cells = part.shaped->cells;
            const size_t offset = part.begin + cells[std::min<size_t>(glyph.grapheme, cells.size() - 1)].begin;
            if (offset >= from && offset < to)
                drawGlyph(list, glyph, origin + ImVec2(static_cast<float>(glyph.x), static_cast<float>(glyph.y)) * unit,
                    color);
        }
    }
    drawPlain(list, pen, color, plain, to);
}

void TextLine::highlight(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from, size_t to, float top) const {
    for (auto cell = std::ranges::upper_bound(cells_, from, {}, &Cell::end); cell != cells_.end() && cell->begin < to;
        ++cell)
        list.AddRectFilled(
            {std::round(pen.x + cell->left), pen.y + top}, {std::round(pen.x + cell->right), pen.y + em(1)}, color);
}

} // namespace clew::editor
