#include "text/lines.h"

#include "content/language/catalog.h"
#include "core/bytes/hash.h"
#include "core/describe.h"
#include "core/maths.h"
#include "text/keycaps.h"

#include <bit>

namespace clew {
namespace {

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

void warnOfMissing(Atlas& atlas, char32_t character) {
    // No glyph is stamped at size 0, so this marks that it has been said.
    if (atlas.stamps.try_emplace(character).second) atlas.warnings.push_back({.message = missingGlyph(character)});
}

/// Level text is sharpest when it stands on a row of pixels, and a pixel font needs a column too.
Vec2 onPixels(Vec2 pen, const Transform& transform, const Font& font) {
    if (transform.xAxis.y != 0 || transform.yAxis.y == 0 || transform.xAxis.x == 0) return pen;
    const Vec2 at = transform(pen);
    return pen + Vec2{font.grid > 0 ? (std::round(at.x) - at.x) / transform.xAxis.x : 0,
                     (std::round(at.y) - at.y) / transform.yAxis.y};
}

/// What is not used between two turns of the cache is dropped. It grows if what it has dropped is wanted again.
class TypesetCache {
public:
    template <class Make> std::shared_ptr<const Typeset> get(const std::string& key, Make make) {
        if (const auto found = entries_.find(key); found != entries_.end()) {
            found->second.isUsed = true;
            return found->second.set;
        }
        const size_t size = key.size() + 32;
        if (wasMadeLately(key)) room_ = std::min(room_ + size, mostRoom);
        if ((bytes_ += size) > room_) turn();
        return entries_.emplace(key, Entry{make()}).first->second.set;
    }

private:
    struct Entry {
        std::shared_ptr<const Typeset> set;
        bool isUsed = true; ///< Since the last turn.
    };

    /// These are in bytes of keys. The glyphs take many times that.
    static constexpr size_t leastRoom = 1 << 17;
    static constexpr size_t mostRoom = 1 << 22;

    void turn() {
        for (auto each = entries_.begin(); each != entries_.end();)
            each = std::exchange(each->second.isUsed, false) ? std::next(each) : entries_.erase(each);
        bytes_ = 0;
    }

    bool wasMadeLately(const std::string& key) {
        const u64 hash = hashBytes(key);
        const auto check = static_cast<u16>(hash >> 48);
        return std::exchange(made_[hash % made_.size()], check) == check;
    }

    std::vector<u16> made_ = std::vector<u16>(1 << 17);
    size_t room_ = leastRoom;
    std::unordered_map<std::string, Entry> entries_;
    size_t bytes_ = 0; ///< Made since the last turn.
};

} // namespace

Lines::Lines(const Fonts& fonts, const Words& words, const Lettering& lettering) {
    set(fonts, words.text, words.language, words.isMarkup, lettering);
}

Lines::Lines(const Fonts& fonts, std::string_view text, const Lettering& lettering) {
    set(fonts, text, {}, false, lettering);
}

Lines::Lines(
    const Fonts& fonts, const Translator& translate, const Text& text, bool asMarkup, const Lettering& lettering) {
    thread_local Words words;
    translate.write(words, text, asMarkup);
    set(fonts, words.text, words.language, words.isMarkup, lettering);
}

void Lines::set(
    const Fonts& fonts, std::string_view text, std::string_view language, bool isMarkup, const Lettering& lettering) {
    size_ = lettering.size;
    vertical_ = lettering.vertical;
    // The extra unit lets a text fit a box that was made from its own extent.
    const i64 wrap = lettering.wrap > 0 && size_ > 0
                         ? static_cast<i64>(maths::clamp(lettering.wrap / size_ * Font::em + 1, 1, 1e15))
                         : 0;
    if (text.size() > byteLimit) text = "This text is longer than 1 MiB, which is the limit.";
    thread_local TypesetCache cache;
    thread_local std::string key;
    key.clear();
    fmt::format_to(std::back_inserter(key), "{} {} {:d}{:d}{:d}{:d}{} {}\n{}", fonts.serial, wrap, lettering.bold,
        isMarkup, vertical_, lettering.clips, language, lettering.font, text);
    set_ = cache.get(key, [&] {
        const Styled styled = isMarkup ? Styled::fromMarkup(text) : Styled::plain(text);
        const Direction direction = vertical_                 ? Direction::Downward
                                    : isRightToLeft(language) ? Direction::RightToLeft
                                                              : Direction::Auto;
        const Typeset::Options options{lettering.font, language, wrap, lettering.bold, direction};
        if (lettering.clips) return std::make_shared<const Typeset>(fonts, clipped(fonts, styled, options), options);
        return std::make_shared<const Typeset>(fonts, styled, options);
    });
}

Vec2 Lines::extent() const {
    const auto along = static_cast<double>(set_->width);
    const double across = static_cast<double>(set_->lines.size()) * set_->font.lineHeight;
    return (vertical_ ? Vec2{across, along} : Vec2{along, across}) * size_ / Font::em;
}

double Lines::share(Align align, size_t line) const {
    if (align == Align::Start || align == Align::End)
        return set_->lines[line].rightToLeft == (align == Align::Start) ? 1 : 0;
    return align == Align::Left ? 0 : align == Align::Center ? 0.5 : 1;
}

void Lines::drawGlyph(Painter& painter, const Typeset::Glyph& glyph, Vec2 pen, Color color) const {
    const Font& font = *glyph.font;
    const int size = font.grid > 0 ? font.grid : rasterSize(size_ * painter.scale());
    const double texel = size_ / size;
    const auto& [region, left, top] = stampOf(painter.atlas, font, glyph.index, size);
    if (region.right == region.left) return;

    const Transform upright = painter.brush.transform;
    const double slant = (glyph.style & Styled::Italic) != 0 ? -0.2 : 0;
    painter.brush.transform = upright * Transform{{1, 0}, {slant, 1}, pen};
    painter.brush.pass.linear = font.isSmooth;
    Rect box{left * texel, top * texel, (region.right - region.left) * texel, (region.bottom - region.top) * texel};
    painter.picture(region, box, color);
    if ((glyph.style & Styled::Bold) != 0) {
        box.x += font.grid > 0 ? texel : size_ / 28;
        painter.picture(region, box, color);
    }
    painter.brush.transform = upright;
}

size_t Lines::drawPicture(Painter& painter, size_t first, size_t end, Vec2 pen, Color color) const {
    const std::vector<Typeset::Glyph>& glyphs = set_->glyphs;
    size_t last = first + 1;
    while (last < end && Styled::iconOf(glyphs[last].style) != Styled::Icon::Edge) ++last;
    // A line that is too narrow for it has cut it in two.
    if (last == end) return first;

    const double unit = size_ / Font::em;
    const auto xOf = [&](size_t glyph) { return pen.x + static_cast<double>(glyphs[glyph].x) * unit; };
    const double space = xOf(first + 1) - xOf(first);
    const double margin = maths::min(space * 0.8, size_ * 0.25);
    const double top = pen.y - size_ * (set_->font.grid > 0 ? 0.8 : 0.9);
    const Rect box{xOf(first + 1) - margin, top, xOf(last) - xOf(first + 1) + 2 * margin,
        size_ * (set_->font.grid > 0 ? 1 : 1.12)};
    const Color tint = painter.brush.tint;
    const Color ink = drawKeycap(painter, box, (glyphs[first].style & Styled::Button) != 0, color);
    for (size_t at = first + 1; at < last; ++at) {
        if (const Styled::Icon icon = Styled::iconOf(glyphs[at].style); icon != Styled::Icon::None)
            drawIcon(painter, icon, box.centre(), size_ * 0.58, ink);
        else
            drawGlyph(painter, glyphs[at], {xOf(at), pen.y}, ink);
    }
    painter.brush.tint = tint;
    return last;
}

void Lines::draw(Painter& painter, Vec2 corner, Align align, Color color, u32 revealed) const {
    const Painter::Brush brush = painter.brush;
    for (const char32_t character : set_->missing) warnOfMissing(painter.atlas, character);
    if (vertical_)
        drawDownward(painter, corner, color, revealed);
    else
        drawAcross(painter, corner, align, color, revealed);
    painter.brush = brush;
}

void Lines::drawAcross(Painter& painter, Vec2 corner, Align align, Color color, u32 revealed) const {
    const Transform transform = painter.brush.transform;
    const double unit = size_ / Font::em;
    const Font& font = set_->font;
    for (size_t i = 0; i < set_->lines.size(); ++i) {
        const Typeset::Line& line = set_->lines[i];
        Vec2 pen = corner + Vec2{static_cast<double>(set_->width - line.width) * share(align, i),
                                font.baseline + static_cast<double>(i) * font.lineHeight} *
                                unit;
        if (!transform.bounds(Rect{pen.x, pen.y, static_cast<double>(line.width) * unit, 0}.grown(size_ * 2))
                .meets(painter.target()))
            continue;
        pen = onPixels(pen, transform, font);
        for (size_t at = i == 0 ? 0 : set_->lines[i - 1].end; at < line.end; ++at) {
            const Typeset::Glyph& glyph = set_->glyphs[at];
            if (glyph.grapheme >= revealed) continue;
            if (Styled::iconOf(glyph.style) == Styled::Icon::Edge)
                at = drawPicture(painter, at, line.end, pen, color);
            else
                drawGlyph(painter, glyph, pen + Vec2{static_cast<double>(glyph.x), static_cast<double>(glyph.y)} * unit,
                    color);
        }
    }
}

void Lines::drawDownward(Painter& painter, Vec2 corner, Color color, u32 revealed) const {
    constexpr double baseline = Font::em * 0.88; // In the square of an ideograph.
    for (size_t i = 0, at = 0; i < set_->lines.size(); ++i) {
        const double middle = (static_cast<double>(set_->lines.size() - i) - 0.5) * set_->font.lineHeight;
        for (; at < set_->lines[i].end; ++at) {
            const Typeset::Glyph& glyph = set_->glyphs[at];
            const Vec2 pen = corner +
                             Vec2{middle + glyph.y, baseline + static_cast<double>(glyph.x)} * size_ / Font::em;
            if (glyph.grapheme < revealed)
                drawGlyph(painter, glyph, onPixels(pen, painter.brush.transform, *glyph.font), color);
        }
    }
}

const Type& describe(Align /*tag*/) {
    static const Type type = choice<Align>("Align",
        "How lines of text line up. start is the side that its language reads from.",
        {"center", "left", "right", "start", "end"});
    return type;
}

} // namespace clew
