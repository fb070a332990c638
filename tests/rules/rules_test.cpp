// What scripts are too slow to try, with no World; and what takes more than one game.

#include "rules/dungeon/generators.h"
#include "rules/dungeon/targeting.h"
#include "rules/grid/search.h"
#include "rules/maze.h"
#include "sim/saves/save.h"
#include "support/outside.h"

namespace clew::rules {
namespace {

constexpr std::array everyShape = {GridShape::Square, GridShape::Hex, GridShape::HexRows};

Held<Level> rubble(Workbench& bench, Random& random, GridShape shape, i64 width, i64 height) {
    Level level = Level::make(bench, width, height, {shape, "floor"});
    const double share = random.number(0, 0.4);
    for (u32 i = 0; i < level.grid().size(); ++i) {
        if (random.number() < share) level.set(bench, level.grid().cellOf(i), "wall");
    }
    return Held<Level>::make(bench, level);
}

void expectSymmetry(Workbench& bench, Held<Level> held) {
    const Level& level = held.in(bench);
    const Cells floors = level.find(bench, "floor");
    std::vector<FieldOfView> views;
    for (const Cell eye : floors) views.emplace_back(FieldOfView::make(bench, held)).update(bench, eye, 7, {});
    for (size_t a = 0; a < floors.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            ASSERT_EQ(views[a].isVisible(floors[b]), views[b].isVisible(floors[a]));
            ASSERT_EQ(views[a].isVisible(floors[b]), sees(bench, level, floors[a], floors[b], 7));
        }
    }
}

TEST(Sight, IsTheSameBothWaysAtAJunction) {
    Workbench bench;
    const Level junction = Level::fromRows(bench, {"#.#######", "#.#######", ".........", "#########"}, {});
    expectSymmetry(bench, Held<Level>::make(bench, junction));
    EXPECT_TRUE(sees(bench, junction, {1, 1}, {3, 2}, {}));
    EXPECT_FALSE(sees(bench, junction, {1, 1}, {5, 2}, {}));
}

TEST(Sight, IsTheSameBothWaysAmongRubble) {
    Workbench bench;
    Random random(1);
    for (size_t round = 0; round < 18; ++round)
        expectSymmetry(bench, rubble(bench, random, everyShape[round % 3], 11, 10));
}

TEST(Generators, JoinEveryFloorInsideASolidBorder) {
    Workbench bench;
    Random random(2);
    for (size_t round = 0; round < 120; ++round) {
        const auto width = static_cast<i32>(random.integer(3, 40));
        const auto height = static_cast<i32>(random.integer(3, 30));
        const GridShape shape = everyShape[round % 3];
        const Level level = round % 2 == 0
                                ? generateCave(bench, {width, height, shape, random.number()}, random)
                                : generateDungeon(
                                      bench, {.width = width, .height = height, .shape = shape, .doors = 0.5}, random);
        const Cells floors = level.find(bench, "floor");
        ASSERT_FALSE(floors.empty());
        const Pathfinder paths{Held<Level>::make(bench, level), {.diagonal = false}};
        const DistanceMap distances = paths.distanceMap(bench, {floors[0]}, {});
        for (const Cell cell : floors) ASSERT_TRUE(distances.at(cell) >= 0 && !level.grid().isBorder(cell)) << round;
    }
}

// The level is wider than a word of the jump grid, and changes between searches.
TEST(Paths, AreAsShortAsADistanceMapSays) {
    Workbench bench;
    Random random(3);
    for (size_t round = 0; round < 60; ++round) {
        const bool wide = round % 2 == 0;
        const Pathfinder paths{rubble(bench, random, GridShape::Square, wide ? 140 : 7, wide ? 7 : 140),
            {.cutCorners = round % 5 == 0, .diagonalCost = std::numbers::sqrt2}};
        Level& level = paths.level.in(bench);
        for (int change = 0; change < 3; ++change) {
            level.set(bench, *level.randomFloor(bench, {}, random), "wall");
            const Cell goal = *level.randomFloor(bench, {}, random);
            const DistanceMap distances = paths.distanceMap(bench, {goal}, {});
            for (int query = 0; query < 8; ++query) {
                Cell at = *level.randomFloor(bench, {}, random);
                const Cells path = paths.find(bench, at, goal, {});
                ASSERT_NEAR(Maze::lengthOf(at, path), std::max(distances.at(at), 0.0), 1e-6) << round;
                for (const Cell to : path)
                    ASSERT_EQ(std::ranges::count(paths.exits(bench, std::exchange(at, to), {}), to), 1);
            }
        }
    }
}

// The promises fall into the heap, into the bins and beyond them.
TEST(Search, GivesTheMostPromisingOfItsCells) {
    Workbench bench;
    Random random(4);
    const Grid grid = Grid::sized(GridShape::Square, 40, 40);
    for (const double spread : {0.1, 3.0, 9.0, 1e4, 1e18}) {
        Search search(bench, grid);
        std::map<u32, double> open;
        double reached = 0;
        for (u32 offered = 0; offered < grid.size() || !open.empty();) {
            for (i64 more = random.integer(0, 3); more > 0 && offered < grid.size(); --more, ++offered) {
                open[offered] = std::max(reached + random.number(-0.1, 1) * spread, 0.0);
                search.offer(grid.cellOf(offered), {}, open[offered] + 1 + spread);
                search.offer(grid.cellOf(offered), {}, open[offered]);
            }
            const std::optional<Cell> best = search.next();
            ASSERT_EQ(best.has_value(), !open.empty());
            if (!best) continue;
            reached = open.extract(grid.indexOf(*best)).mapped();
            ASSERT_TRUE(std::ranges::all_of(open, [&](const auto& each) { return each.second >= reached; })) << spread;
        }
    }
}

TEST(Paths, AreOptimalOnTheWholeCorpus) {
    if (testing::sharedFolder().empty()) GTEST_SKIP();
    Maze maze(testing::sharedFolder());
    ASSERT_EQ(maze.queries.size(), 8010U);
    for (const auto& [from, to, length] : maze.queries)
        ASSERT_NEAR(Maze::lengthOf(from, maze.paths.find(maze.bench, from, to, {})), length, 1e-4);

    // A patch of dear ground in a wall rules out jumping.
    maze.bench.define(Terrain{.id = "bog", .cost = 2});
    maze.paths.level.in(maze.bench).set(maze.bench, {0, 0}, "bog");
    for (size_t i = 0; i < maze.queries.size(); i += 400) {
        const auto& [from, to, length] = maze.queries[i];
        ASSERT_NEAR(Maze::lengthOf(from, maze.paths.find(maze.bench, from, to, {})), length, 1e-4);
    }
}

TEST(RuleObjects, AreInTheNamedData) {
    const auto version = [](int bonus) {
        return testing::Files{
            {"items.mwl", fmt::format("[item]\nid=axe\nname=Axe {}\n[/item]", bonus)}, {"main.luau", fmt::format(R"(
                local actors, roguelike = require("@clew/actors"), require("@clew/roguelike")
                local derived = state.define("derived", {{ attack = function(s) return s.might + {} end }})
                local vars = state.vars
                game.started:connect(function()
                    vars.hero = {{ stats = actors.StatBlock.new({{ base = {{ might = 5 }}, derived = derived }}) }}
                    vars.pack, vars.turns = actors.Inventory.new(), roguelike.Scheduler.new()
                    vars.pack:add("axe")
                    vars.turns:add(vars.hero)
                    vars.map = roguelike.Level.fromRows({{ "#+." }})
                    print(vars.hero.stats:get("attack"))
                end)
                game.resumed:connect(function()
                    local axe = vars.pack:find("axe")
                    print(vars.turns:peek() == vars.hero, vars.hero.stats:get("attack"), axe.name)
                    print(axe.holder == vars.pack, vars.map:rows()[1])
                end))",
                                                                                                         bonus)}};
    };
    testing::Playing before(version(1));
    EXPECT_EQ(before.run(2).printed, "6\n");
    testing::Playing after(load(testing::gameOf(version(2)), testing::namedOnly(before.world)).world);
    EXPECT_EQ(after.run(2).errors, "");
    EXPECT_EQ(after.printed, "true\t7\tAxe 2\ntrue\t#+.\n");
}

TEST(RuleDefinitions, HaveTheirMistakesFoundWhereTheyAre) {
    const auto problems = [](const std::string& tags) {
        return testing::problemsOf({{"tags.mwl", tags},
            {"main.luau", R"(require("@clew/actors") require("@clew/board") require("@clew/rpg"))"}});
    };
    using testing::HasSubstr;
    EXPECT_THAT(problems("[shop]\nid=s\n[stock]\nitem=axe\n[/stock]\n[/shop]"),
        HasSubstr("tags.mwl:4:1: there is no item 'axe'"));
    EXPECT_THAT(problems("[recipe]\nid=r\nresults=axe:2\n[/recipe]"), HasSubstr("there is no item 'axe'"));
    EXPECT_THAT(problems("[item]\nid=a\nimage=a.png\n[/item]"), HasSubstr("tags.mwl:3:1: there is no image 'a.png'"));
    EXPECT_THAT(problems("[item]\nid=a\n[effect]\napply_to=x\n[/effect]\n[/item]"), HasSubstr("exactly one of"));
    EXPECT_THAT(problems("[quest]\nid=a\nafter=a\n[/quest]"), HasSubstr("can start only after itself"));
    EXPECT_THAT(problems("[scenario]\nid=a\nterrain=Zz\n[/scenario]"), HasSubstr("tags.mwl:1:1: no terrain_type has"));
}

} // namespace
} // namespace clew::rules
