#pragma once

#include "core/describe/keyed.h"
#include "core/maths/random.h"

namespace clew::rules {

struct Item;

enum class AffixTrigger : u8 { Passive, Strike, Defend };
const Type& describe(AffixTrigger);

/// What is happening, as far as an affix cares.
struct AffixContext {
    AffixTrigger trigger = AffixTrigger::Passive;
    std::optional<std::string> kind;
    static const Type& describe();
};

/// When an enchantment fires. What it then does is the game's business.
struct Affix {
    std::string id;
    std::string name;
    AffixTrigger trigger = AffixTrigger::Passive;
    std::optional<std::vector<std::string>> kinds;
    double weight = 1;
    bool curse = false;
    Numbers stats;
    static const Type& describe();
};

bool matchesContext(const Affix& affix, const AffixContext& context);
/// From `pool`, or else from every affix.
std::optional<Affix> rollAffix(Caller& caller, const std::optional<std::vector<Affix>>& pool, Random& random);

/// An affix takes the curse with it when it goes. One that an item had with no affix stays.
void applyAffix(Item& item, const Affix& affix);
void removeAffix(Item& item);
void copyAffix(const Item& from, Item& to);

} // namespace clew::rules
