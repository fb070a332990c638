#include "editor/models/shaped_text.h"

#include "core/strings.h"

#include <algorithm>

namespace clew::editor {
namespace {

/// No real grapheme is longer, and looking no further keeps a long line's cost in step with its length.
constexpr size_t graphemeBytes = 64;

bool holdsAny(std::string_view text, bool (*isWanted)(char32_t)) {
    for (size_t at = 0; at < text.size();) {
        if (isWanted(decodeUtf8(text, at).value_or(' '))) return true;
    }
    return false;
}

} // namespace

ShapedText::ShapedText(const Fonts& fonts, std::string_view text, std::string_view font, Direction direction)
    : set(fonts, Styled::plain(text), {.font = font, .direction = direction}) {
    for (size_t at = 0; at < text.size(); at = cells.back().end) {
        const std::string_view next = text.substr(at, graphemeBytes);
        cells.push_back({at, at + next.size() - withoutFirstGrapheme(next).size()});
    }

    // The graphemes that take room, from the left. A mark is placed from its letter, so it says nothing of the edge.
    std::vector<size_t> placed;
    for (const Typeset::Glyph& glyph : set.glyphs) {
        if (glyph.grapheme >= cells.size() || glyph.font->advanceOf(glyph.index) == 0) continue;
        if (!placed.empty() && placed.back() == glyph.grapheme) continue;
        const float x = static_cast<float>(glyph.x) / Font::em;
        if (!placed.empty()) cells[placed.back()].right = x;
        cells[glyph.grapheme].left = x;
        cells[glyph.grapheme].right = static_cast<float>(set.width) / Font::em;
        placed.push_back(glyph.grapheme);
    }

    std::vector<size_t> inReading(placed.size());
    for (size_t i = 0; i < placed.size(); ++i) inReading[i] = i;
    std::ranges::stable_sort(inReading, {}, [&](size_t i) { return placed[i]; });
    for (size_t i = 0; i < inReading.size(); ++i) {
        const size_t position = inReading[i];
        const bool isLast = i + 1 == inReading.size();
        Cell whole = cells[placed[position]];
        whole.isRightToLeft = inReading.size() == 1 ? set.lines[0].rightToLeft
                                                    : (!isLast && inReading[i + 1] + 1 == position) ||
                                                          (i > 0 && inReading[i - 1] == position + 1);
        // The letters of a ligature share its room.
        const size_t first = i == 0 ? 0 : placed[position];
        const size_t count = (isLast ? cells.size() : placed[inReading[i + 1]]) - first;
        const float share = (whole.right - whole.left) / static_cast<float>(std::max<size_t>(count, 1));
        for (size_t k = 0; k < count; ++k) {
            Cell& cell = cells[first + k];
            cell.left = whole.left + share * static_cast<float>(whole.isRightToLeft ? count - 1 - k : k);
            cell.right = cell.left + share;
            cell.isRightToLeft = whole.isRightToLeft;
        }
    }
}

std::vector<std::string_view> shapedPartsOfCode(std::string_view line, bool (*needsShaping)(char32_t)) {
    std::vector<std::string_view> parts;
    for (size_t at = 0; at < line.size();) {
        const size_t begin = at;
        const char32_t c = decodeUtf8(line, at).value_or(' ');
        if (c == '"' || c == '`' || (c == '\'' && (begin == 0 || !isWordCharacter(line[begin - 1])))) {
            while (at < line.size() && line[at] != line[begin]) at += line[at] == '\\' ? 2 : 1;
            const std::string_view inside = line.substr(begin + 1, at++ - begin - 1);
            if (holdsAny(inside, needsShaping)) parts.push_back(inside);
        } else if (needsShaping(c)) {
            // A comma with no space after it is between two columns.
            while (at < line.size() && !(line[at] == ',' && at + 1 < line.size() && line[at + 1] != ' ')) ++at;
            parts.push_back(line.substr(begin, at - begin));
        }
    }
    return parts;
}

} // namespace clew::editor
