// The puzzles as a chart, read from the top down.

#include "core/strings.h"
#include "solver/report.h"

#include <map>

namespace clew::solver {

namespace {

constexpr double boxHeight = 40;
constexpr double rowHeight = 76;
constexpr double gap = 18;

std::string shortened(std::string_view text) {
    size_t end = 0;
    for (int count = 0; count < 44 && end < text.size(); ++count) decodeUtf8(text, end);
    return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string quotedForDot(std::string_view text) {
    std::string out;
    for (const char c : text) out += c == '"' || c == '\\' ? std::string{'\\', c} : c == '\n' ? " " : std::string{c};
    return out;
}

/// Each goes in the row after the last that it needs, as near as there is room to under those.
std::vector<Rect> layOut(std::span<const Puzzle> puzzles) {
    std::vector<Rect> boxes;
    std::map<double, std::vector<size_t>> rows;
    for (const Puzzle& each : puzzles) {
        Rect box{0, gap,
            20 + 7.2 * static_cast<double>(
                           std::max(countCharacters(shortened(each.command)), countCharacters(shortened(each.place)))),
            boxHeight};
        for (const u32 need : each.needs) box.y = maths::max(box.y, boxes[need].y + rowHeight);
        rows[box.y].push_back(boxes.size());
        boxes.push_back(box);
    }
    for (auto& [y, row] : rows) {
        for (const size_t each : row) {
            for (const u32 need : puzzles[each].needs)
                boxes[each].x += (boxes[need].centre().x - boxes[each].w / 2) /
                                 static_cast<double>(puzzles[each].needs.size());
        }
        std::ranges::stable_sort(row, {}, [&](size_t each) { return boxes[each].centre().x; });
        double edge = 0;
        for (const size_t each : row)
            edge = (boxes[each].x = std::round(maths::max(boxes[each].x, edge + gap))) + boxes[each].w;
    }
    return boxes;
}

} // namespace

std::string puzzlesAsSvg(std::span<const Puzzle> puzzles) {
    const std::vector<Rect> boxes = layOut(puzzles);
    Vec2 size;
    std::string lines;
    std::string labels;
    for (size_t i = 0; i < puzzles.size(); ++i) {
        const Rect& box = boxes[i];
        size = {maths::max(size.x, box.right() + gap), maths::max(size.y, box.bottom() + gap)};
        for (const u32 need : puzzles[i].needs) {
            lines += fmt::format("<path d=\"M{0:.0f} {1}C{0:.0f} {2} {3:.0f} {4} {3:.0f} {5}\"/>\n",
                boxes[need].centre().x, boxes[need].bottom(), boxes[need].bottom() + 26, box.centre().x, box.y - 26,
                box.y);
        }
        for (const u32 later : puzzles[i].returns) {
            const Rect& from = boxes[later];
            const double side = maths::max(from.right(), box.right()) + 2 * gap;
            size.x = maths::max(size.x, side);
            lines += fmt::format(
                "<path d=\"M{0:.0f} {1}C{2:.0f} {1} {2:.0f} {4} {3:.0f} {4}\" stroke-dasharray=\"4\"/>\n", from.right(),
                from.centre().y + 6, side, box.right(), box.centre().y - 6);
        }
        labels += fmt::format(R"(<rect x="{}" y="{}" width="{:.0f}" height="{}" rx="6" fill="{}" stroke="#555"/>)",
            box.x, box.y, box.w, box.h, puzzles[i].wins ? "#ffe08a" : "#eef1fa");
        labels += fmt::format(R"(<text x="{0:.0f}" y="{1}">{2}</text><text x="{0:.0f}" y="{3}" fill="#667">{4}</text>)"
                              "\n",
            box.centre().x, box.y + 17, escapeXml(shortened(puzzles[i].command)), box.y + 32,
            escapeXml(shortened(puzzles[i].place)));
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1}" font-family="monospace" font-size="12" text-anchor="middle">)"
        "\n<rect width=\"{0:.0f}\" height=\"{1}\" fill=\"white\"/>\n<g fill=\"none\" "
        "stroke=\"#889\">\n{2}</g>\n{3}</svg>\n",
        size.x, size.y, lines, labels);
}

std::string puzzlesAsDot(std::span<const Puzzle> puzzles) {
    std::string out = "digraph puzzles {\n  node [shape=box];\n";
    for (size_t i = 0; i < puzzles.size(); ++i) {
        out += fmt::format("  p{} [label=\"{}\\n{}\"{}];\n", i, quotedForDot(puzzles[i].command),
            quotedForDot(puzzles[i].place), puzzles[i].wins ? ", peripheries=2" : "");
        for (const u32 need : puzzles[i].needs) out += fmt::format("  p{} -> p{};\n", need, i);
        for (const u32 later : puzzles[i].returns) out += fmt::format("  p{} -> p{} [style=dashed];\n", later, i);
    }
    return out + "}\n";
}

} // namespace clew::solver
