#include "rules/battle/type_matrix.h"

#include "rules/rule.h"

namespace clew::rules {

void TypeMatrix::set(const std::string& attacker, const std::string& defender, double multiplier) {
    notNegative(multiplier, "a multiplier");
    std::erase_if(
        changes_, [&](const Matchup& each) { return each.attacker == attacker && each.defender == defender; });
    changes_.push_back({attacker, defender, multiplier});
}

double TypeMatrix::get(Caller& caller, const std::string& attacker, const std::string& defender) const {
    double found = 1;
    const auto consider = [&](const Matchup& each) {
        if (each.attacker == attacker && each.defender == defender) found = each.multiplier;
    };
    for (const void* each : caller.definitions(Matchup::describe())) consider(*static_cast<const Matchup*>(each));
    caller.spend(changes_.size() / 2);
    std::ranges::for_each(changes_, consider);
    return found;
}

double TypeMatrix::multiplierFor(
    Caller& caller, const std::string& attacker, const std::vector<std::string>& defenders) const {
    double product = 1;
    for (const std::string& defender : defenders) product = bounded(product * get(caller, attacker, defender));
    return product;
}

const Type& Matchup::describe() {
    static const Type type = plainRecord<Matchup>("type_matchup", "One cell of the type chart.",
        {
            field("attacker", &Matchup::attacker, "The type of the move.").with(Required),
            field("defender", &Matchup::defender, "The type of its target.").with(Required),
            field("multiplier", &Matchup::multiplier, "How well it works.").range(0),
        });
    return type;
}

const Type& TypeMatrix::describe() {
    using T = TypeMatrix;
    static const Type type = ruleObject<T>("TypeMatrix", "A type chart. A pair that was never set gives 1.",
        {internal("changes", &T::changes_)},
        {
            function<&T::make>("new", "", "It has every matchup that the game defines."),
            function<&T::set>("set", "attacker, defender, multiplier", "For this chart alone."),
            function<&T::get>("get", "attacker, defender", "One pair's multiplier."),
            function<&T::multiplierFor>("multiplierFor", "attacker, defenders", "The product, over a list of types."),
        });
    return type;
}

} // namespace clew::rules
