#pragma once

// The pathfinding corpus, for the tests and the benchmark.

#include "core/bytes/files.h"
#include "core/strings.h"
#include "rules/dungeon/pathfinder.h"
#include "rules/workbench.h"

#include <algorithm>
#include <numbers>

namespace clew::rules {

/// A map and its queries in the format of the Moving AI benchmarks.
struct Maze {
    struct Query {
        Cell from;
        Cell to;
        double length = 0;
    };

    Workbench bench;
    Pathfinder paths{.moves = {.diagonalCost = std::numbers::sqrt2}};
    std::vector<Query> queries;

    explicit Maze(const Path& shared) {
        const std::string map = readFile(shared / "corpus/paths/maze512-32-9.map");
        const std::vector<std::string_view> lines = splitWords(map, "\r\n");
        std::vector<std::string> rows(lines.begin() + 4, lines.end());
        for (std::string& row : rows) std::ranges::replace(row, '@', '#');
        paths.level = Held<Level>::make(bench, Level::fromRows(bench, rows, {}));

        const std::string scenario = readFile(shared / "corpus/paths/maze512-32-9.map.scen");
        for (const std::string_view line : splitWords(scenario, "\r\n")) {
            const std::vector<std::string_view> words = splitWords(line, "\t");
            const auto whole = [&](size_t i) { return static_cast<i32>(*parseNumber(words[i])); };
            if (words.size() == 9)
                queries.push_back({{whole(4), whole(5)}, {whole(6), whole(7)}, *parseNumber(words[8])});
        }
    }

    static double lengthOf(Cell from, const Cells& path) {
        double length = 0;
        for (const Cell to : path) {
            length += from.x != to.x && from.y != to.y ? std::numbers::sqrt2 : 1;
            from = to;
        }
        return length;
    }
};

} // namespace clew::rules
