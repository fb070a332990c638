// Shaping, searching and breakpoints in a file's text, with no window.

#include "editor/models/breakpoints.h"
#include "editor/models/search.h"
#include "editor/models/shaped_text.h"
#include "support/outside.h"

#include <fmt/ranges.h>

namespace clew::testing {
namespace {

/// Its graphemes from the left, each with the way that it is read.
std::string fromTheLeft(std::string_view text, Direction direction = Direction::Auto) {
    const auto game = gameOf({{"main.luau", ""}});
    std::vector<editor::ShapedText::Cell> cells = editor::ShapedText(game->fonts, text, "@sans", direction).cells;
    std::ranges::stable_sort(cells, {}, &editor::ShapedText::Cell::left);
    std::string shown;
    float edge = cells.at(0).left;
    for (const auto& cell : cells) {
        EXPECT_NEAR(cell.left, edge, 1e-4) << text;
        EXPECT_GT(cell.right, cell.left) << text;
        edge = cell.right;
        shown += fmt::format("{}{}", cell.isRightToLeft ? '<' : '>', text.substr(cell.begin, cell.end - cell.begin));
    }
    return shown;
}

TEST(ShapedText, EachGraphemeHasItsPlaceAndItsDirection) {
    // Alef, bet with a point, and gimel.
    EXPECT_EQ(fromTheLeft("\u05D0\u05D1\u05BC 12 \u05D2!"), "<!<\u05D2< >1>2< <\u05D1\u05BC<\u05D0");
    EXPECT_EQ(fromTheLeft("ab \u05D0\u05D1"), ">a>b> <\u05D1<\u05D0");
    EXPECT_EQ(fromTheLeft("ab \u05D0\u05D1", Direction::RightToLeft), "<\u05D1<\u05D0< >a>b");
    // Seen, then lam and alef, which are one ligature, and meem.
    EXPECT_EQ(fromTheLeft("\u0633\u0644\u0627\u0645"), "<\u0645<\u0627<\u0644<\u0633");
}

TEST(ShapedText, InCodeEachStringAndValueIsSetByItself) {
    const auto partsOf = [](std::string_view line) {
        return fmt::format("{}", fmt::join(editor::shapedPartsOfCode(line, [](char32_t c) { return c > 0xFF; }), "|"));
    };
    EXPECT_EQ(partsOf("say(\"\u05D0 \\\"a!\", 'b', '\u05D1') -- it's \u05D2, too"), "\u05D0 \\\"a!|\u05D1|\u05D2, too");
    EXPECT_EQ(partsOf("id,\u05D0 \u05D1,\u05D2"), "\u05D0 \u05D1|\u05D2");
    EXPECT_EQ(partsOf("unfinished(\"\u05D0\\"), "\u05D0\\");
}

TEST(EditorSearch, FindsByCaseAndByWordAndReplaces) {
    const std::string text = "Été été étés aaa";
    const auto replaced = [&](const editor::Search& search) {
        return editor::withReplaced(text, search.matchesIn(text), "_");
    };
    EXPECT_EQ(replaced({"ÉTÉ"}), "_ _ _s aaa");
    EXPECT_EQ(replaced({.wanted = "été", .matchesCase = true}), "Été _ _s aaa");
    EXPECT_EQ(replaced({.wanted = "été", .isWholeWord = true}), "_ _ étés aaa");
    EXPECT_EQ(replaced({"aa"}), "Été été étés _a");
    EXPECT_EQ(replaced({""}), text);
}

TEST(EditorBreakpoints, KeepToTheirLinesAsTheTextChanges) {
    const TempFolder scratch(Files{{"main.luau", "a()\nb()\nc()\nd()\n"}});
    editor::Documents documents(scratch.path);
    editor::Breakpoints breakpoints(documents);
    breakpoints.set("main.luau", {2, "b"});
    breakpoints.set("main.luau", {4, "d"});
    const auto after = [&](const std::string& text) {
        documents.edit("main.luau", text);
        std::string shown;
        for (const auto& point : breakpoints.all().at("main.luau"))
            shown += fmt::format("{}{}", point.condition, point.line);
        return shown;
    };
    EXPECT_EQ(after("a()\n\nb()\nc()\nd()\n"), "b3d5");
    EXPECT_EQ(after("a()\n\nb(1)\nc()\nd()\n"), "b3d5");
    EXPECT_EQ(after("a()\n\nb(\n1)\nc()\nd()\n"), "b3d6");
    // Another program changes it in several places at once.
    EXPECT_EQ(after("do\n  a()\n\n  b(\n  1)\n  c()\n  x()\n  d()\nend\n"), "b4d8");
    EXPECT_EQ(after("do\n  a()\n\n  c()\n  x()\n  d()\nend\n"), "d6");
}

} // namespace
} // namespace clew::testing
