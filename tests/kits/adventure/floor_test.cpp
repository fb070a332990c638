#include "kits/adventure/definitions/floor.h"

#include "core/maths/random.h"
#include "core/maths/shape.h"
#include "kits/adventure/definitions/definitions.h"

#include <gmock/gmock.h>

#include <queue>

namespace clew::adventure {
namespace {

double lengthOf(Vec2 from, const Floor::Route& route) {
    double length = 0;
    for (const Vec2 point : route.points) length += (point - std::exchange(from, point)).length();
    return length;
}

TEST(Floor, GoesRoundAHoleByItsCorners) {
    const Area room = Area::box(0, 0, 100, 100);
    const Area table = Area::box(40, 20, 20, 70);
    const Floor::Route route = Floor{{room.corners}, {table.corners}}.route({10, 50}, {90, 50});
    EXPECT_TRUE(route.arrives);
    EXPECT_EQ(route.points, (std::vector<Vec2>{{40, 20}, {60, 20}, {90, 50}}));
}

TEST(Floor, CrossesSharedEdgesAndOverlapsInAStraightLine) {
    const std::array rooms = {Area::box(0, 0, 50, 50), Area::box(50, 0, 50, 50), Area::box(90, 10, 50, 30)};
    const Floor floor{{rooms[0].corners, rooms[1].corners, rooms[2].corners}};
    EXPECT_EQ(floor.route({5, 20}, {130, 30}).points, (std::vector<Vec2>{{130, 30}}));
    EXPECT_EQ(floor.route({50, 1}, {50, 49}).points.size(), 1U);
    EXPECT_EQ(floor.route({99, 1}, {139, 11}).points[0], (Vec2{100, 10}));
}

TEST(Floor, StopsAtAHoleThatReachesBothWalls) {
    const Area room = Area::box(0, 0, 100, 100);
    const Area river = Area::box(40, 0, 20, 100);
    const Floor::Route route = Floor{{room.corners}, {river.corners}}.route({10, 10}, {90, 70});
    EXPECT_FALSE(route.arrives);
    EXPECT_EQ(route.points.back(), (Vec2{40, 70}));
}

TEST(Floor, TakesPointsThatAreOffItToTheNearestEdge) {
    const Area room = Area::box(0, 0, 100, 100);
    const Floor floor{{room.corners}};
    EXPECT_EQ(floor.route({50, -20}, {150, 30}).points, (std::vector<Vec2>{{50, 0}, {100, 30}}));
    EXPECT_EQ(floor.nearest({-5, -5}), Vec2());
}

// A walk on a fine grid is a little longer than the shortest, and never shorter.
TEST(Floor, AgreesWithAGridOnRandomRooms) {
    constexpr int side = 24;
    Random random(1);
    int bent = 0;
    for (int round = 0; round < 150; ++round) {
        std::vector<Area> areas;
        // Even edges and odd ones never meet only at a corner.
        for (int i = 0; i < 7; ++i) {
            const auto part = [&](i64 low, i64 high) { return static_cast<double>(random.integer(low, high)); };
            const std::array box = {part(0, 14), part(0, 14), part(i < 4 ? 6 : 1, 10), part(i < 4 ? 6 : 1, 10)};
            areas.push_back(Area::box(box[0], box[1], box[2], box[3]));
        }
        Floor floor;
        for (size_t i = 0; i < areas.size(); ++i) (i < 4 ? floor.floors : floor.holes).emplace_back(areas[i].corners);
        const auto centre = [](int cell) { return Vec2{cell % side + 0.5, std::floor(cell / 1.0 / side) + 0.5}; };
        const auto isOpen = [&](int cell) {
            const auto holds = [&](Floor::Polygon each) { return polygonHolds(each, centre(cell)); };
            return std::ranges::any_of(floor.floors, holds) && std::ranges::none_of(floor.holes, holds);
        };
        std::vector<int> open;
        for (int cell = 0; cell < side * side; ++cell) {
            if (isOpen(cell)) open.push_back(cell);
        }
        if (open.empty()) continue;
        const int from = open[random.below(open.size())];
        const int to = open[random.below(open.size())];
        std::map<int, int> steps = {{from, 0}};
        for (std::queue<int> waiting({from}); !waiting.empty(); waiting.pop()) {
            for (const int cell : open) {
                if ((centre(cell) - centre(waiting.front())).length() < 1.5 &&
                    steps.emplace(cell, steps[waiting.front()] + 1).second)
                    waiting.push(cell);
            }
        }

        const Floor::Route route = floor.route(centre(from), centre(to));
        ASSERT_EQ(route.arrives, steps.contains(to)) << round;
        if (!route.arrives) continue;
        EXPECT_LE(lengthOf(centre(from), route), steps[to] * std::sqrt(2) + 1e-6) << round;
        Vec2 at = centre(from);
        for (const Vec2 next : route.points) {
            for (int i = 0; i <= 50; ++i) {
                const Vec2 point = at + (next - at) * (i / 50.0);
                const auto isUnder = [&](int cell) {
                    return std::fabs(centre(cell).x - point.x) < 0.501 && std::fabs(centre(cell).y - point.y) < 0.501;
                };
                ASSERT_TRUE(std::ranges::any_of(open, isUnder)) << round;
            }
            at = next;
        }
        bent += route.points.size() > 1 ? 1 : 0;
    }
    EXPECT_GT(bent, 20);
}

} // namespace
} // namespace clew::adventure
