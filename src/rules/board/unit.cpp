#include "rules/board/unit.h"

#include "rules/rule.h"

namespace clew::rules {

const UnitType& Unit::type(Caller& caller) const { return definitionOf<UnitType>(caller, typeId); }

std::optional<double> Unit::resistance(Caller& caller, const std::string& damageType) const {
    const std::string& moveType = type(caller).moveType;
    const double* found = moveType.empty() ? nullptr
                                           : findKeyed(definitionOf<MoveType>(caller, moveType).resistance, damageType);
    return found ? std::optional(*found) : std::nullopt;
}

bool Unit::canAdvance(Caller& caller) const {
    return !type(caller).advancesTo.empty() && experience >= type(caller).experience;
}

void Unit::advance(Caller& caller, const std::optional<std::string>& into) {
    const UnitType& before = type(caller);
    if (before.advancesTo.empty() || (into && !contains(before.advancesTo, *into)))
        raise("a {} does not advance to {}", typeId, into.value_or("anything"));
    typeId = into.value_or(before.advancesTo[0]);
    experience = maths::max(experience - before.experience, 0);
    hp = maxHp(caller);
}

const Type& Unit::describe() {
    static const Type type = ruleObject<Unit>("Unit", "A piece on a Board. It will do wherever a Cell is wanted.",
        {
            field("typeId", &Unit::typeId, "The id of its type.").with(ReadOnly),
            computed<&Unit::type>("type", "Its definition."),
            field("side", &Unit::side, "The id of its side.").with(ReadOnly),
            field("id", &Unit::id, "A name to find it by."),
            field("name", &Unit::name, "For the player."),
            field("x", &Unit::x, "Its column.").with(ReadOnly).range(0, Grid::sideLimit),
            field("y", &Unit::y, "Its row.").with(ReadOnly).range(0, Grid::sideLimit),
            field("hp", &Unit::hp, "Its hit points. It stays on the board until it is removed."),
            computed<&Unit::maxHp>("maxHp", "Its type's hitpoints."),
            field("moves", &Unit::moves, "What it can still spend on moving in this turn.").range(0),
            field("acted", &Unit::acted, "For scripts to set when it attacks. Its side's turn clears it."),
            field("experience", &Unit::experience, "For scripts to add to.").range(0),
            computed<&Unit::canAdvance>("canAdvance", "It has the experience, and a type to become."),
            field("leader", &Unit::leader, "It can recruit, and needs no upkeep."),
            field("loyal", &Unit::loyal, "It needs no upkeep."),
            field("data", &Unit::data, "Anything of a script's own."),
        },
        {
            function<&Unit::resistance>("resistance", "type", "Its movetype's number for that type of attack, or nil."),
            function<&Unit::advance>(
                "advance", "type", "Becomes that type, or its first, in full health. It pays in experience."),
        });
    return type;
}

const Type& Side::describe() {
    static const Type type = [] {
        Type side = ruleObject<Side>("Side", "One player of a Board.",
            {
                field("out", &Side::out, "Its turns are skipped."),
                field("recallList", &Side::recallList, "The units that it can recall.").with(ReadOnly),
                internal("explored", &Side::explored),
            },
            {});
        // The setup is the first and only base, so its fields lie where they do in one of its own.
        side.fields.insert(
            side.fields.begin(), SideSetup::describe().fields.begin(), SideSetup::describe().fields.end());
        for (Field& each : side.fields) {
            if (each.name == "id" || each.name == "leader") each.traits |= ReadOnly;
            if (each.name == "gold") each.doc = "What it has. Upkeep can take it below 0.";
        }
        return side;
    }();
    return type;
}

} // namespace clew::rules
