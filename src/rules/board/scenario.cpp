#include "rules/board/scenario.h"

#include "core/strings.h"
#include "rules/board/board.h"
#include "rules/rule.h"

namespace clew::rules {

std::vector<std::vector<std::string_view>> Scenario::codes() const {
    std::vector<std::string_view> lines = splitWords(terrain, "\n;");
    for (const Row& row : rows) lines.emplace_back(row.cells);
    std::vector<std::vector<std::string_view>> all;
    for (const std::string_view line : lines) {
        all.push_back(splitWords(line, line.find(',') == std::string_view::npos ? " \t" : ","));
        if (all.back().size() != all[0].size())
            raise("row {} has {} cells, but the first has {}", all.size(), all.back().size(), all[0].size());
    }
    return all;
}

void Scenario::checkIn(Caller& caller) const { Board::make(caller, *this); }

const Type& SideSetup::describe() {
    using T = SideSetup;
    static const Type type = plainRecord<T>("side", "One player of a scenario, as it starts.",
        {
            field("id", &T::id, "Its name in scripts.").with(Required),
            field("name", &T::name, "For the player."),
            field("team", &T::team, "Sides of one team are allies, and share what they see."),
            field("controller", &T::controller, "Who plays it, for scripts."),
            field("color", &T::color, "For scripts."),
            field("leader", &T::leader, "The type of a leader that starts on the cell marked with the side's number.")
                .naming(&UnitType::describe),
            field("recruit", &T::recruits, "The types that it can recruit.").naming(&UnitType::describe),
            field("gold", &T::gold, "What it starts with."),
            field("income", &T::income, "In each turn, beside its villages'."),
            field("village_gold", &T::villageGold, "What each village brings in."),
            field("village_support", &T::villageSupport, "The upkeep that each village covers.").range(0),
            field("recall_cost", &T::recallCost, "Of recalling a unit; its type's cost unless given."),
            field("fog", &T::fog, "It sees only what its team's units do."),
        });
    return type;
}

const Type& UnitSetup::describe() {
    using T = UnitSetup;
    static const Type type = plainRecord<T>("unit", "A unit to put on a board.",
        {
            field("type", &T::type, "Its type.").with(Required).naming(&UnitType::describe),
            field("side", &T::side, "The id of its side.").with(Required),
            field("x", &T::x, "Its column, from 0."),
            field("y", &T::y, "Its row, from 0."),
            field("id", &T::id, "A name to find it by."),
            field("name", &T::name, "For the player."),
            field("hp", &T::hp, "Its type's hitpoints unless given."),
            field("can_recruit", &T::leader, "It is a leader."),
            field("loyal", &T::loyal, "It needs no upkeep."),
        });
    return type;
}

const Type& Scenario::Row::describe() {
    static const Type type = plainRecord<Row>("row", "One row of a scenario's map. A string will do for one.",
        {field("cells", &Row::cells,
            "Terrain codes with commas or spaces between. With commas, `1 Kh` is where the first side starts; with "
            "spaces, `1Kh`.")});
    return type;
}

const Type& Scenario::describe() {
    using T = Scenario;
    static const Type type = plainRecord<T>("scenario", "A board as it starts.",
        {
            field("id", &T::id, "Its name in scripts.").with(Required),
            field("name", &T::name, "For the player."),
            field("shape", &T::shape, "Of its cells."),
            field("diagonal", &T::diagonal, "Squares have eight neighbours."),
            field("terrain", &T::terrain, "Rows in one piece of text, with line ends or semicolons between."),
            field("row", &T::rows, "Or its rows one by one."),
            field("side", &T::sides, "In the order of play."),
            field("unit", &T::units, "Those that it starts with, beside the leaders."),
        });
    return type;
}

} // namespace clew::rules
