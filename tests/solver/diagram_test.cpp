#include "solver/sets/diagram.h"

#include "core/maths/random.h"

#include <gtest/gtest.h>

#include <bitset>

namespace clew::solver {
namespace {

/// Of each bit of a point's number: a lone bit, and then two numbers whose bits alternate.
constexpr std::array<u32, 7> levels = {0, 1, 9, 17, 3, 11, 19};
constexpr u32 points = 1 << levels.size();

/// A set in both forms.
struct Both {
    Set set;
    std::bitset<points> listed;
};

Diagram::Point pointOf(u32 number) {
    Diagram::Point point;
    for (u32 bit = 0; bit < levels.size(); ++bit) {
        if ((number >> bit & 1) != 0) point.push_back(levels[bit]);
    }
    std::ranges::sort(point);
    return point;
}

Set cubeOf(Diagram& diagram, u32 mask, u32 values) {
    std::vector<Diagram::Literal> literals;
    for (u32 bit = 0; bit < levels.size(); ++bit) {
        if ((mask >> bit & 1) != 0) literals.push_back({levels[bit], (values >> bit & 1) != 0});
    }
    return diagram.cube(literals);
}

Both randomFrom(Diagram& diagram, Random& random, const Both& a, const Both& b) {
    const auto mask = static_cast<u32>(random.below(points));
    const auto values = static_cast<u32>(random.below(points));
    Both made;
    switch (random.below(6)) {
    case 0: return {a.set & b.set, a.listed & b.listed};
    case 1: return {a.set | b.set, a.listed | b.listed};
    case 2: return {a.set - b.set, a.listed & ~b.listed};
    case 3:
        made.set = diagram.release(a.set, cubeOf(diagram, mask, mask));
        for (u32 i = 0; i < points * points; ++i) {
            if (a.listed[i / points] && (((i / points) ^ (i % points)) & ~mask) == 0) made.listed.set(i % points);
        }
        return made;
    case 4: {
        const int step = values % 2 == 0 ? 1 : -1;
        made.set = diagram.slide(a.set, {.first = 1, .width = 3, .lanes = 0b101}, step > 0);
        for (int i = 0; i < int{points}; ++i) {
            for (int x = i >> 1 & 7, y = i >> 4; a.listed[i] && std::min(x, y) >= 0 && std::max(x, y) < 8; y += step) {
                made.listed.set((i & 1) | x << 1 | y << 4);
                x += step;
            }
        }
        return made;
    }
    default:
        made.set = cubeOf(diagram, mask, values);
        for (u32 i = 0; i < points; ++i) made.listed[i] = ((i ^ values) & mask) == 0;
        return made;
    }
}

TEST(Diagram, AgreesWithListsOfPoints) {
    Diagram diagram;
    Random random(19);
    std::vector<Both> sets(8, {diagram.cube({}), ~std::bitset<points>()});
    for (int round = 0; round < 2000; ++round) {
        const Both& a = sets[random.below(sets.size())];
        const Both& b = sets[random.below(sets.size())];
        const Both made = randomFrom(diagram, random, a, b);
        for (u32 i = 0; i < points; ++i) ASSERT_EQ(diagram.contains(made.set, pointOf(i)), made.listed[i]) << round;
        ASSERT_EQ(diagram.count(made.set, 20), made.listed.count() << (20 - levels.size()));
        ASSERT_EQ(made.set == a.set, made.listed == a.listed);
        if (made.set.empty()) continue;
        ASSERT_TRUE(diagram.contains(made.set, diagram.pick(made.set)));
        sets[random.below(sets.size())] = made;
    }
}

} // namespace
} // namespace clew::solver
