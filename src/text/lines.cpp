#include "text/lines.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

Font::Glyph nextGlyph(const Font& font, std::string_view text, size_t& at) {
    const char32_t character = decodeUtf8(text, at).value_or(U'\uFFFD');
    return font.glyph(character < ' ' ? ' ' : character);
}

/// Large text is drawn from a few sizes, so that a growing title does not fill the atlas.
int rasterSize(double pixels) {
    const int size = static_cast<int>(std::round(maths::clamp(pixels, 4, 256)));
    const int step = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(size))) / 16);
    return (size + step - 1) / step * step;
}

const Atlas::Stamp& stampOf(Atlas& atlas, const Font& font, u32 glyph, int size) {
    const auto [at, isNew] = atlas.stamps.try_emplace(u64{font.serial} << 48 | static_cast<u64>(size) << 32 | glyph);
    if (isNew) {
        const Font::Picture picture = font.render(glyph, size);
        if (picture.bitmap.width > 0) at->second = {atlas.add(picture.bitmap), picture.left, picture.top};
    }
    return at->second;
}

} // namespace

template <class Visit> void Lines::forEach(Visit visit) const {
    for (size_t start = 0; start <= text_.size();) {
        Line line;         // Up to the last character that is not a space.
        Line beforeSpaces; // Up to the last place where it may break.
        size_t afterSpaces = 0;
        size_t next = start;
        for (i64 pen = 0; next < text_.size() && text_[next] != '\n';) {
            const size_t at = next;
            pen += nextGlyph(font_, text_, next).advance;
            if (text_[at] == ' ') {
                beforeSpaces = line;
                afterSpaces = next;
            } else if (wrap_ > 0 && pen > wrap_ && !line.text.empty()) {
                if (!beforeSpaces.text.empty()) line = beforeSpaces;
                next = (beforeSpaces.text.empty() ? at : afterSpaces) - 1;
                break;
            } else {
                line = {text_.substr(start, next - start), pen};
            }
        }
        visit(line);
        start = next + 1;
    }
}

Lines::Lines(const Font& font, std::string_view text, double size, double wrap)
    : font_(font), text_(text), size_(size),
      wrap_(wrap > 0 && size > 0 ? static_cast<i64>(maths::clamp(wrap / size * Font::em, 1, 1e15)) : 0) {
    forEach([this](const Line& line) {
        width_ = std::max(width_, line.width);
        ++count_;
    });
}

Vec2 Lines::extent() const {
    return Vec2{static_cast<double>(width_), static_cast<double>(count_ * font_.lineHeight)} * (size_ / Font::em);
}

void Lines::draw(Painter& painter, Vec2 corner, Align align, Color color) const {
    const Painter::Brush brush = painter.brush;
    const int size = rasterSize(size_ * painter.scale());
    const double texel = size_ / size;
    const double unit = size_ / Font::em;
    const double share = align == Align::Left ? 0 : align == Align::Center ? 0.5 : 1;
    painter.brush.pass.linear = true;

    double baseline = corner.y + font_.baseline * unit;
    forEach([&](const Line& line) {
        Vec2 pen{corner.x + static_cast<double>(width_ - line.width) * share * unit, baseline};
        baseline += font_.lineHeight * unit;
        if (!brush.transform.bounds(Rect{pen.x, pen.y, static_cast<double>(line.width) * unit, 0}.grown(size_ * 2))
                .meets(painter.target()))
            return;
        if (brush.transform.xAxis.y == 0 && brush.transform.yAxis.y != 0) {
            // A level line is sharpest when it stands on a row of pixels.
            const double row = brush.transform(pen).y;
            pen.y += (std::round(row) - row) / brush.transform.yAxis.y;
        }
        for (size_t at = 0; at < line.text.size();) {
            const Font::Glyph glyph = nextGlyph(font_, line.text, at);
            const auto& [region, left, top] = stampOf(painter.atlas, font_, glyph.index, size);
            const Rect box{pen.x + left * texel, pen.y + top * texel, (region.right - region.left) * texel,
                (region.bottom - region.top) * texel};
            if (box.w > 0) painter.picture(region, box, color);
            pen.x += glyph.advance * unit;
        }
    });
    painter.brush = brush;
}

const Type& describe(Align /*tag*/) {
    static const Type type = choice<Align>("Align", "How lines of text line up.", {"center", "left", "right"});
    return type;
}

} // namespace clew
