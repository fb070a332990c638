#include "rules/actors/affix.h"

#include "rules/actors/item.h"
#include "rules/rule.h"

namespace clew::rules {

bool matchesContext(const Affix& affix, const AffixContext& context) {
    return affix.trigger == context.trigger &&
           (!affix.kinds || (context.kind && contains(*affix.kinds, *context.kind)));
}

std::optional<Affix> rollAffix(Caller& caller, const std::optional<std::vector<Affix>>& pool, Random& random) {
    const std::vector<Affix> affixes = pool ? *pool : allDefinitions<Affix>(caller);
    std::vector<double> weights;
    weights.reserve(affixes.size());
    for (const Affix& affix : affixes) weights.push_back(affix.weight);
    const std::optional<size_t> chosen = random.weighted(weights);
    return chosen ? std::optional(affixes[*chosen]) : std::nullopt;
}

void applyAffix(Item& item, const Affix& affix) {
    if (affix.id.empty()) raise("an affix needs its 'id'");
    item.affix = affix.id;
    item.cursed = affix.curse;
}

void removeAffix(Item& item) {
    if (std::exchange(item.affix, std::nullopt)) item.cursed = false;
}

void copyAffix(const Item& from, Item& to) {
    if (!from.affix) return removeAffix(to);
    to.affix = from.affix;
    to.cursed = from.cursed;
}

const Type& describe(AffixTrigger) {
    static const Type type = choice<AffixTrigger>(
        "AffixTrigger", "When an affix fires.", {"passive", "strike", "defend"});
    return type;
}

const Type& AffixContext::describe() {
    static const Type type = plainRecord<AffixContext>("AffixContext", "What is happening. A trigger alone will do.",
        {
            field("trigger", &AffixContext::trigger, "The moment."),
            field("kind", &AffixContext::kind, "The kind of attack, such as \"melee\"."),
        });
    return type;
}

const Type& Affix::describe() {
    static const Type type = plainRecord<Affix>("affix", "An enchantment or a curse. What it does is up to scripts.",
        {
            field("id", &Affix::id, "Its name in scripts and saves.").with(Required),
            field("name", &Affix::name, "For the player."),
            field("trigger", &Affix::trigger, "When it fires."),
            field("kinds", &Affix::kinds, "If given, it fires only for these kinds of attack."),
            field("weight", &Affix::weight, "How likely it is to be rolled. At 0 it never is."),
            field("curse", &Affix::curse, "An item that has it is cursed."),
            field("stats", &Affix::stats, "Numbers for scripts."),
        });
    return type;
}

} // namespace clew::rules
