#include "editor/models/area_literal.h"

#include "core/describe/notation.h"
#include "core/strings.h"
#include "editor/views/colouring.h"
#include "kits/adventure/definitions/definitions.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

/// The table that opens at `begin`, if it has only numbers, or only pairs of them.
std::optional<AreaLiteral> literalAt(std::string_view script, size_t begin) {
    AreaLiteral literal;
    int depth = 0;
    for (size_t at = begin; at < script.size();) {
        const char c = script[at];
        const size_t end = std::min(script.find_first_not_of("0123456789.-", at), script.size());
        if (end > at) {
            literal.numbers.push_back(script.substr(at, end - at));
            if (!parseNumber(literal.numbers.back()) || (literal.isNested && depth != 2)) break;
            at = end;
            continue;
        }
        ++at;
        if (c == '{' && ++depth == 2) {
            if (!literal.isNested && !literal.numbers.empty()) break;
            literal.isNested = true;
        } else if (c == '}' && --depth == 0) {
            literal.whole = script.substr(begin, at - begin);
            return literal;
        } else if (depth > 2 || !(c == '{' || c == '}' || c == ',' || isSpace(c))) {
            break;
        }
    }
    return std::nullopt;
}

std::vector<Vec2> pointsOf(const AreaLiteral& literal) {
    std::vector<Vec2> points;
    for (size_t i = 0; i + 1 < literal.numbers.size(); i += 2)
        points.push_back({*parseNumber(literal.numbers[i]), *parseNumber(literal.numbers[i + 1])});
    if (literal.isNested || points.size() != 2) return points;
    return adventure::Area::box(points[0].x, points[0].y, points[1].x, points[1].y).corners;
}

} // namespace

std::vector<AreaLiteral> AreaLiteral::allIn(std::string_view script, std::span<const Vec2> points) {
    std::vector<AreaLiteral> found;
    const std::vector<Phrase> phrases = colourLuawe(script);
    for (size_t at = 0; (at = script.find('{', at)) != std::string_view::npos; ++at) {
        if (std::ranges::upper_bound(phrases, at, {}, &Phrase::begin)[-1].sort != Phrase::Plain) continue;
        if (const std::optional<AreaLiteral> literal = literalAt(script, at);
            literal && std::ranges::equal(pointsOf(*literal), points))
            found.push_back(*literal);
    }
    return found;
}

std::string AreaLiteral::changedTo(std::string_view script, std::span<const Vec2> points) const {
    const Rect box = adventure::Area{{points.begin(), points.end()}}.bounds();
    const std::array<Vec2, 2> asBox = {{{box.x, box.y}, {box.w, box.h}}};
    const bool staysBox = !isNested && std::ranges::equal(points, adventure::Area::box(box).corners);
    const std::span<const Vec2> given = staysBox ? asBox : points;

    std::string changed(script);
    const auto put = [&](std::string_view old, const std::string& text) {
        changed.replace(old.data() - script.data(), old.size(), text);
    };
    if (2 * given.size() == numbers.size()) {
        for (size_t i = numbers.size(); i-- > 0;)
            put(numbers[i], numberText(i % 2 == 0 ? given[i / 2].x : given[i / 2].y));
        return changed;
    }
    std::vector<std::string> pairs;
    for (const Vec2 point : given)
        pairs.push_back(fmt::format("{{ {}, {} }}", numberText(point.x), numberText(point.y)));
    put(whole, fmt::format("{{ {} }}", fmt::join(pairs, ", ")));
    return changed;
}

} // namespace clew::editor
