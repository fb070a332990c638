#include "text/typeset.h"

#include "core/strings.h"

#include <algorithm>
#include <graphemebreak.h>
#include <hb.h>
#include <linebreak.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>

namespace clew {
namespace {

using Bidi = std::unique_ptr<UBiDi, void (*)(UBiDi*)>;

bool isGap(char32_t c) { return c == ' ' || c == '\t' || c == U'\u3000'; }

bool isBracket(char32_t c) { return std::cmp_not_equal(u_getBidiPairedBracket(static_cast<UChar32>(c)), u32{c}); }

std::string graphemeEnds(std::u32string_view text) {
    std::string marks(text.size(), 0);
    if (!text.empty())
        set_graphemebreaks_utf32(reinterpret_cast<const utf32_t*>(text.data()), text.size(), nullptr, marks.data());
    return marks;
}

/// Thai and Lao have vowels that stand before or after their consonant, and letters that a mark binds to a neighbour.
bool isInsideCluster(std::u32string_view text, size_t at) {
    // Lao lies just after Thai, in the same order.
    const auto asThai = [&](size_t i) { return i < text.size() && text[i] >> 8 == 0x0E ? text[i] & ~U'\x80' : U'\0'; };
    const auto isAny = [](char32_t c, std::u32string_view all) {
        return c != 0 && all.find(c) != std::u32string_view::npos;
    };
    if (asThai(at) == 0 || asThai(at - 1) == 0) return false;
    const bool followsTone = at > 1 && isAny(asThai(at - 1), U"\u0E48\u0E49\u0E4A\u0E4B");
    const bool needsFinal = isAny(asThai(at - (followsTone ? 2 : 1)), U"\u0E31\u0E37");
    const bool isSilent = asThai(at + 1) == U'\u0E4C' ||
                          (isAny(asThai(at + 1), U"\u0E34\u0E38") && asThai(at + 2) == U'\u0E4C');
    return isAny(asThai(at - 1), U"เแโใไ") || isAny(asThai(at), U"ะาำๅๆฯ") || needsFinal || isSilent;
}

/// The text between two newlines.
class Paragraph {
public:
    Paragraph(Typeset& out, const Fonts& fonts, const Styled& styled, const Typeset::Options& options, size_t from,
        size_t length)
        : out_(out), options_(options), text_(std::u32string_view(styled.characters).substr(from, length)),
          from_(static_cast<u32>(from)), letters_(length) {
        findLevels();
        findFonts(fonts, std::span(styled.styles).subspan(from, length));
        for (size_t start = 0, end = 0; start < length; start = end) {
            while (end < length && letters_[end].run() == letters_[start].run()) ++end;
            shape(start, end);
        }
    }

    void breakIntoLines() {
        const std::vector<bool> breaks = options_.wrap > 0 ? lineBreaksIn(text_, options_.language)
                                                           : std::vector<bool>(text_.size());
        size_t start = 0;
        size_t chance = 0;
        size_t cut = 0;
        i64 pen = 0;
        for (size_t at = 0; at < text_.size(); ++at) {
            pen += letters_[at].advance;
            const bool beginsGrapheme = at > start && letters_[at].grapheme != letters_[at - 1].grapheme;
            if (beginsGrapheme && !isInsideCluster(text_, at)) cut = at;
            if (options_.wrap > 0 && pen > options_.wrap && !isGap(text_[at]) && std::max(chance, cut) > start &&
                letters_[at].advance > 0) {
                // A word that is longer than a line is cut wherever it can be.
                const size_t end = chance > start ? chance : cut;
                addLine(start, end);
                start = cut = end;
                at = end - 1;
                pen = 0;
            } else if (breaks[at]) {
                chance = at + 1;
            }
        }
        addLine(start, text_.size());
    }

    [[nodiscard]] u32 graphemeAt(size_t character) const {
        return character - from_ < letters_.size() ? letters_[character - from_].grapheme : out_.graphemes;
    }

private:
    struct Letter {
        const Font* font = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        u8 level = 0;
        u8 style = 0;
        u32 grapheme = 0;
        i32 unit = 0; ///< Its place in UTF-16, which ICU works in.
        // Of the cluster that it begins, if it begins one.
        i32 advance = 0;
        size_t firstGlyph = 0;
        size_t glyphs = 0;

        [[nodiscard]] std::tuple<const Font*, hb_script_t, u8, u8> run() const { return {font, script, level, style}; }
    };

    void findLevels() {
        // Under a directional override ICU still pairs brackets, and leaves an isolate's ends neutral. So it is given
        // another neutral in place of the first and beside the second, which it does override.
        std::u32string open;
        bool followsBracket = false;
        const auto isOverridden = [&] { return open.ends_with(0x202D) || open.ends_with(0x202E); };
        const auto opensIsolate = [](char32_t c) { return c >= 0x2066 && c <= 0x2068; };
        for (size_t i = 0; i < text_.size(); ++i) {
            const char32_t c = text_[i];
            // Nor does it give a bracket's marks the bracket's direction, so those share its unit.
            followsBracket = i > 0 && (isBracket(text_[i - 1]) || followsBracket) &&
                             (c == 0x200B || c == 0x200D ||
                                 hb_unicode_general_category(hb_unicode_funcs_get_default(), c) ==
                                     HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
            if (followsBracket) {
                letters_[i].unit = letters_[i - 1].unit;
                continue;
            }
            if (opensIsolate(c) && isOverridden()) units_ += u'!';
            letters_[i].unit = static_cast<i32>(units_.size());
            if (c > 0xFFFF)
                units_ += {U16_LEAD(c), U16_TRAIL(c)};
            else
                units_ += isOverridden() && isBracket(c) ? u'!' : static_cast<char16_t>(c);

            if (opensIsolate(c) || (c >= 0x202A && c <= 0x202E && c != 0x202C)) open += c;
            if (c == 0x202C && !open.empty() && !opensIsolate(open.back())) open.pop_back();
            if (const auto last = c == 0x2069 ? std::find_if(open.rbegin(), open.rend(), opensIsolate) : open.rend();
                last != open.rend()) {
                open.erase(last.base() - 1, open.end());
                if (isOverridden()) units_ += u'!';
            }
        }
        UErrorCode error = U_ZERO_ERROR;
        const UBiDiLevel base = options_.direction == Direction::Auto          ? UBIDI_DEFAULT_LTR
                                : options_.direction == Direction::RightToLeft ? 1
                                                                               : 0;
        ubidi_setPara(bidi_.get(), units_.data(), static_cast<i32>(units_.size()), base, nullptr, &error);
        for (Letter& letter : letters_) letter.level = ubidi_getLevelAt(bidi_.get(), letter.unit);
    }

    void findFonts(const Fonts& fonts, std::span<const u8> styles) {
        const std::string ends = graphemeEnds(text_);
        const Font* bold = nullptr;
        for (size_t i = 0; i < text_.size(); ++i) {
            Letter& letter = letters_[i];
            letter.style = styles[i] | (options_.bold ? Styled::Bold : 0);
            if ((letter.style & Styled::Bold) != 0 && !bold) bold = &fonts.named(options_.font, true);
            const Font& wanted = (letter.style & Styled::Bold) != 0 ? *bold : out_.font;
            const bool joinsLast = i > 0 && ends[i - 1] != GRAPHEMEBREAK_BREAK && letters_[i - 1].font->has(text_[i]);
            letter.font = joinsLast || (i > 0 && isInvisible(text_[i]) && text_[i] > 0xFF && text_[i] != 0x202F)
                              ? letters_[i - 1].font
                          : isInvisible(text_[i]) ? &wanted
                                                  : fonts.covering(text_[i], wanted, options_.language);
            if (!letter.font) {
                letter.font = &wanted;
                out_.missing += text_[i];
            }
            if (letter.font->isBold) letter.style &= ~Styled::Bold;

            const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text_[i]);
            letter.script = i > 0 && (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED)
                                ? letters_[i - 1].script
                                : script;
            letter.grapheme = out_.graphemes;
            out_.graphemes += ends[i] == GRAPHEMEBREAK_BREAK ? 1 : 0;
        }
    }

    /// A bitmap font has nothing to shape.
    void spell(size_t start, size_t end) {
        for (size_t at = start; at < end; ++at) {
            Letter& letter = letters_[at];
            const u32 glyph = letter.font->glyphOf(text_[at] == 0xA0 || text_[at] == 0x202F ? ' ' : text_[at]);
            letter.firstGlyph = shaped_.size();
            letter.glyphs = 1;
            letter.advance = text_[at] == '\t' || isDownward() ? Font::em : letter.font->advanceOf(glyph);
            if (at + 1 < end && !isDownward())
                letter.advance += letter.font->kerning(glyph, letter.font->glyphOf(text_[at + 1]));
            shaped_.push_back({letter.font, glyph, letter.grapheme, 0,
                isDownward() ? -letter.font->advanceOf(glyph) / 2 : 0, letter.style});
        }
    }

    void shape(size_t start, size_t end) {
        if (!letters_[start].font->shaper()) return spell(start, end);
        const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
        const Letter& first = letters_[start];
        hb_buffer_add_codepoints(buffer.get(), reinterpret_cast<const u32*>(text_.data()),
            static_cast<int>(text_.size()), static_cast<unsigned>(start), static_cast<int>(end - start));
        hb_buffer_set_direction(buffer.get(), isDownward()           ? HB_DIRECTION_TTB
                                              : first.level % 2 == 1 ? HB_DIRECTION_RTL
                                                                     : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), first.script);
        hb_buffer_set_language(buffer.get(),
            hb_language_from_string(options_.language.data(), static_cast<int>(options_.language.size())));
        // A reveal shows "fi" a letter at a time.
        const hb_feature_t noLigatures{HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
        hb_shape(first.font->shaper(), buffer.get(), &noLigatures, first.script == HB_SCRIPT_LATIN ? 1 : 0);

        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        for (unsigned i = 0; i < count; ++i) {
            Letter& letter = letters_[infos[i].cluster];
            if (text_[infos[i].cluster] < ' ') {
                letter.advance = text_[infos[i].cluster] == '\t' ? Font::em : 0;
                continue;
            }
            if (letter.glyphs++ == 0) letter.firstGlyph = shaped_.size();
            if (isDownward()) {
                // Few fonts say how to stack their letters, so each gets a square.
                shaped_.push_back(
                    {letter.font, infos[i].codepoint, letter.grapheme, 0, places[i].x_offset, letter.style});
                if (!isInvisible(text_[infos[i].cluster]) || isGap(text_[infos[i].cluster])) letter.advance = Font::em;
                continue;
            }
            shaped_.push_back({letter.font, infos[i].codepoint, letter.grapheme, letter.advance + places[i].x_offset,
                -places[i].y_offset, letter.style});
            // A pixel font stays on its grid, even for a space that it lacks.
            const i32 step = letter.font->grid > 0 ? Font::em / letter.font->grid : 1;
            const i32 kerning = i + 1 < count ? letter.font->kerning(infos[i].codepoint, infos[i + 1].codepoint) : 0;
            letter.advance += (places[i].x_advance + kerning + step / 2) / step * step;
        }
    }

    [[nodiscard]] bool isDownward() const { return options_.direction == Direction::Downward; }

    /// The characters from `start` to `end`, from the left.
    [[nodiscard]] std::vector<u32> visualOrder(size_t start, size_t end) const {
        if (start == end) return {};
        const i32 first = letters_[start].unit;
        std::vector<i32> map((end < letters_.size() ? letters_[end].unit : std::ssize(units_)) - first);
        UErrorCode error = U_ZERO_ERROR;
        const Bidi line(ubidi_open(), ubidi_close);
        ubidi_setLine(bidi_.get(), first, first + static_cast<i32>(map.size()), line.get(), &error);
        ubidi_getVisualMap(line.get(), map.data(), &error);

        std::vector<u32> order;
        for (size_t i = 0; i < map.size(); ++i) {
            // ICU refuses a line with a paragraph separator inside it.
            const i32 unit = first + (U_SUCCESS(error) ? map[i] : static_cast<i32>(i));
            const auto found = std::ranges::equal_range(
                std::span(letters_).subspan(start, end - start), unit, {}, &Letter::unit);
            for (const Letter& letter : found) order.push_back(static_cast<u32>(&letter - letters_.data()));
            if (!found.empty() && found.front().level % 2 == 1)
                std::reverse(order.end() - std::ssize(found), order.end());
        }
        return order;
    }

    void addLine(size_t start, size_t end) {
        size_t inked = end;
        while (inked > start && isGap(text_[inked - 1]) && end < text_.size()) --inked;
        i64 pen = 0;
        std::vector<u32> order = visualOrder(start, end);
        if (isDownward()) std::ranges::stable_sort(order);
        for (const u32 at : order) {
            out_.order.push_back(from_ + at);
            if (at >= inked) continue;
            for (const Typeset::Glyph& glyph : std::span(shaped_).subspan(letters_[at].firstGlyph, letters_[at].glyphs))
                out_.glyphs.emplace_back(glyph).x += pen;
            pen += letters_[at].advance;
        }
        out_.lines.push_back(
            {out_.glyphs.size(), from_ + static_cast<u32>(start), pen, ubidi_getParaLevel(bidi_.get()) % 2 == 1});
        out_.width = std::max(out_.width, pen);
    }

    Typeset& out_;
    const Typeset::Options& options_;
    std::u32string_view text_;
    u32 from_;
    std::vector<Letter> letters_;
    std::u16string units_;
    Bidi bidi_{ubidi_open(), ubidi_close};
    std::vector<Typeset::Glyph> shaped_;
};

} // namespace

Typeset::Typeset(const Fonts& fonts, const Styled& styled, const Options& options)
    : font(fonts.named(options.font)), cues(styled.cues) {
    auto cue = cues.begin();
    for (size_t from = 0; from <= styled.characters.size();) {
        const size_t end = std::min(styled.characters.find('\n', from), styled.characters.size());
        Paragraph paragraph(*this, fonts, styled, options, from, end - from);
        paragraph.breakIntoLines();
        for (; cue != cues.end() && cue->at <= end; ++cue) cue->at = paragraph.graphemeAt(cue->at);
        from = end + 1;
    }
}

Styled clipped(const Fonts& fonts, Styled styled, Typeset::Options options) {
    const i64 room = std::exchange(options.wrap, 0);
    const auto fits = [&](const Styled& text) { return Typeset(fonts, text, options).width <= room; };
    const size_t length = std::min(styled.characters.find('\n'), styled.characters.size());
    if (length == styled.characters.size() && fits(styled)) return styled;

    const std::u32string_view ellipsis = fonts.named(options.font).has(U'…') ? U"…" : U"...";
    const auto cutAt = [&](size_t end) {
        while (end > 0 && isGap(styled.characters[end - 1])) --end;
        Styled cut{styled.characters.substr(0, end).append(ellipsis), styled.styles};
        cut.styles.resize(end);
        cut.styles.resize(cut.characters.size(), end > 0 ? cut.styles.back() : u8{0});
        return cut;
    };
    const std::string marks = graphemeEnds(styled.characters);
    std::vector<size_t> ends = {0};
    for (size_t at = 1; at <= length; ++at) {
        if (marks[at - 1] == GRAPHEMEBREAK_BREAK && !isInsideCluster(styled.characters, at)) ends.push_back(at);
    }
    const auto tooLong = std::ranges::partition_point(ends, [&](size_t end) { return fits(cutAt(end)); });
    return tooLong == ends.begin() ? Styled() : cutAt(tooLong[-1]);
}

std::vector<bool> lineBreaksIn(std::u32string_view text, std::string_view language) {
    std::string marks(text.size(), 0);
    // "strict" keeps small kana from the start of a line.
    const std::string tailoring = fmt::format("{}-strict", language);
    if (!text.empty())
        set_linebreaks_utf32(
            reinterpret_cast<const utf32_t*>(text.data()), text.size(), tailoring.c_str(), marks.data());
    std::vector<bool> breaks(text.size());
    for (size_t i = 0; i < text.size(); ++i)
        breaks[i] = marks[i] == LINEBREAK_ALLOWBREAK || marks[i] == LINEBREAK_MUSTBREAK;
    return breaks;
}

std::string_view withoutLastGrapheme(std::string_view text) {
    const std::string ends = graphemeEnds(Styled::plain(text).characters);
    size_t kept = 0;
    for (size_t i = 0, at = 0; i + 1 < ends.size(); ++i) {
        decodeUtf8(text, at);
        if (ends[i] == GRAPHEMEBREAK_BREAK) kept = at;
    }
    return text.substr(0, kept);
}

std::string_view withoutFirstGrapheme(std::string_view text) {
    size_t at = 0;
    for (const char end : graphemeEnds(Styled::plain(text).characters)) {
        if (at < text.size()) decodeUtf8(text, at);
        if (end == GRAPHEMEBREAK_BREAK) break;
    }
    return text.substr(at);
}

bool isInvisible(char32_t character) {
    const hb_unicode_general_category_t category = hb_unicode_general_category(
        hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_CONTROL || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR || (character >= 0xFE00 && character <= 0xFE0F);
}

std::string missingGlyph(char32_t character) {
    return fmt::format("no font has '{}' (U+{:04X}); add a TTF or OTF file that does", Styled{{character}}.text(),
        static_cast<u32>(character));
}

} // namespace clew
