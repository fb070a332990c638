// Clew's rule types are plain values that need no World. A Workbench stands in for one.

#include "rules/dungeon/pathfinder.h"
#include "rules/workbench.h"

int main() {
    using namespace clew;
    using namespace clew::rules;
    Workbench bench;
    const Level level = Level::fromRows(bench, {"..#..", "..#..", "....."}, {});
    const Pathfinder paths{Held<Level>::make(bench, level), {.diagonal = false}};
    const Cells way = paths.find(bench, {0, 0}, {4, 0}, {});
    for (const Cell cell : way) fmt::print("{}, {}\n", cell.x, cell.y);
    fmt::print("{} steps\n", way.size());
}
