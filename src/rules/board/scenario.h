#pragma once

#include "core/maths/color.h"
#include "rules/board/unit_type.h"
#include "rules/grid/grid.h"

namespace clew::rules {

/// The [side] tag.
struct SideSetup {
    std::string id;
    std::string name;
    std::string team;
    std::string controller = "human";
    Color color = colors::white;
    std::string leader;
    std::vector<std::string> recruits;
    double gold = 0;
    double income = 0;
    double villageGold = 1;
    double villageSupport = 0;
    std::optional<double> recallCost;
    bool fog = false;
    static const Type& describe();
};

/// The [unit] tag.
struct UnitSetup {
    std::string type;
    std::string side;
    i32 x = 0;
    i32 y = 0;
    std::optional<std::string> id;
    std::optional<std::string> name;
    std::optional<double> hp;
    bool leader = false;
    bool loyal = false;
    static const Type& describe();
};

struct Scenario {
    struct Row {
        std::string cells;
        static const Type& describe();
    };

    std::string id;
    std::string name;
    GridShape shape = GridShape::Hex;
    bool diagonal = false;
    std::string terrain;
    std::vector<Row> rows;
    std::vector<SideSetup> sides;
    std::vector<UnitSetup> units;

    /// The codes of its cells, row by row. Refuses rows of different lengths.
    [[nodiscard]] std::vector<std::vector<std::string_view>> codes() const;
    void checkIn(Caller& caller) const;
    static const Type& describe();
};

} // namespace clew::rules
