#include "rules/board/unit_type.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

const double* byTerrain(Caller& caller, const UnitType& unit, Numbers MoveType::* table, const TerrainType& terrain) {
    if (unit.moveType.empty()) return nullptr;
    const Numbers& numbers = definitionOf<MoveType>(caller, unit.moveType).*table;
    const double* own = findKeyed(numbers, terrain.id);
    const bool movesAsOther = table == &MoveType::costs && !terrain.movesAs.empty();
    return own ? own : findKeyed(numbers, movesAsOther ? terrain.movesAs : terrain.aliasOf);
}

} // namespace

void MoveType::check() const {
    for (const auto& [terrain, cost] : costs) {
        if (cost <= 0) raise("the cost of '{}' must be above 0", terrain);
    }
}

i32 UnitType::sight() const { return static_cast<i32>(maths::min(vision ? *vision : movement, 1e4)); }

double UnitType::costOn(Caller& caller, const TerrainType& terrain) const {
    const double* own = byTerrain(caller, *this, &MoveType::costs, terrain);
    const double found = own ? *own : terrain.cost;
    return (own || terrain.passable) && found <= movement ? found : std::numeric_limits<double>::infinity();
}

double UnitType::defenseOn(Caller& caller, const TerrainType& terrain) const {
    const double* own = byTerrain(caller, *this, &MoveType::defense, terrain);
    return own ? *own : terrain.defense;
}

const Type& TerrainType::describe() {
    using T = TerrainType;
    static const Type type = plainRecord<T>("terrain_type", "What a cell of a Board is.",
        {
            field("id", &T::id, "Its name in scripts and saves.").with(Required),
            field("name", &T::name, "For the player."),
            field("string", &T::code, "Its code in a scenario's rows."),
            field("aliasof", &T::aliasOf, "The terrain that stands in for it in a movetype that does not list it.")
                .naming(&describe),
            field("mvt_alias", &T::movesAs, "The same, for the cost of moving alone.").naming(&describe),
            field("image", &T::image, "Its picture.").with(NamesImage),
            field("frame", &T::frame, "Of the image."),
            field("cost", &T::cost, "Of entering it, unless a movetype says.").range(0.001),
            field("passable", &T::passable, "With no, only a movetype that lists it can enter."),
            field("transparent", &T::transparent, "It can be seen past."),
            field("defense", &T::defense, "For scripts, unless a movetype says."),
            field("heals", &T::heals, "Hit points for a unit that starts its turn here.").range(0),
            field("healing", &T::heals, "The same as `heals`.").with(Transient).range(0),
            field("gives_income", &T::givesIncome, "It is a village, and belongs to whoever last stopped on it."),
            field("keep", &T::keep, "A leader recruits from here."),
            field("castle", &T::castle, "Recruits appear here, if it is joined to the keep."),
        });
    return type;
}

const Type& MoveType::describe() {
    using T = MoveType;
    static const Type type = plainRecord<T>("movetype", "How some units get on with the ground.",
        {
            field("id", &T::id, "Its name in unit types.").with(Required),
            field("name", &T::name, "For the player."),
            field("movement_costs", &T::costs, "By terrain, as in forest:2. More than a unit's movement keeps it out.")
                .naming(&TerrainType::describe),
            field("defense", &T::defense, "By terrain, for scripts.").naming(&TerrainType::describe),
            field("resistance", &T::resistance, "By the type of an attack, for scripts."),
        });
    return type;
}

const Type& Attack::describe() {
    static const Type type = plainRecord<Attack>("attack", "A unit's weapon. Scripts say what its numbers mean.",
        {
            field("name", &Attack::name, "Its name in scripts."),
            field("description", &Attack::description, "For the player."),
            field("type", &Attack::type, "For resistances."),
            field("range", &Attack::range, "Such as melee or ranged."),
            field("reach", &Attack::reach, "In cells, for Board.targets."),
            field("damage", &Attack::damage, "Of one strike."),
            field("number", &Attack::number, "Of strikes."),
            field("strikes", &Attack::number, "The same as `number`.").with(Transient),
            field("icon", &Attack::icon, "Its picture.").with(NamesImage),
            field("sound", &Attack::sound, "What it sounds like."),
            field("specials", &Attack::specials, "Any names."),
        });
    return type;
}

const Type& UnitType::describe() {
    using T = UnitType;
    static const Type type = plainRecord<T>("unit_type", "A kind of unit.",
        {
            field("id", &T::id, "Its name in scripts and saves.").with(Required),
            field("name", &T::name, "For the player."),
            field("description", &T::description, "For the player."),
            field("image", &T::image, "Its picture.").with(NamesImage),
            field("frame", &T::frame, "Of the image."),
            field("hitpoints", &T::hitpoints, "In full health.").range(0),
            field("movement", &T::movement, "What it can spend on moving in a turn.").range(0),
            field("movement_type", &T::moveType, "Its movetype.").naming(&MoveType::describe),
            field("movetype", &T::moveType, "The same as `movement_type`.").with(Transient),
            field("vision", &T::vision, "How many cells it sees; its movement unless given."),
            field("experience", &T::experience, "What it takes to advance.").range(0),
            field("level", &T::level, "Its rank."),
            field("cost", &T::cost, "Of recruiting one.").range(0),
            field("upkeep", &T::upkeep, "In each turn; its level unless given."),
            field("advances_to", &T::advancesTo, "The types that it can become.").naming(&describe),
            field("alignment", &T::alignment, "For scripts."),
            field("race", &T::race, "For scripts."),
            field("usage", &T::usage, "For scripts."),
            field("zoc", &T::zoc, "An enemy that comes next to it must stop."),
            field("skirmisher", &T::skirmisher, "It need not stop for such enemies."),
            field("stats", &T::stats, "Any other numbers."),
            field("attack", &T::attacks, "Its weapons."),
        });
    return type;
}

} // namespace clew::rules
