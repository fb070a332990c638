#include "rules/battle/battle_order.h"

#include "rules/rule.h"

namespace clew::rules {

std::vector<Ref> battleOrder(Caller& caller, const std::vector<Ref>& actions) {
    struct Ranked {
        std::pair<double, double> rank;
        Ref action;
    };
    caller.spend(actions.size() * 16);
    std::vector<Ranked> ranked;
    for (const Ref action : actions) {
        const double priority = numberIn(caller, action, "priority", 0);
        ranked.push_back({{priority, numberIn(caller, action, "speed", 0)}, action});
    }
    std::ranges::stable_sort(ranked, std::greater(), &Ranked::rank);
    std::vector<Ref> order(ranked.size());
    std::ranges::transform(ranked, order.begin(), &Ranked::action);
    return order;
}

} // namespace clew::rules
