#include "rules/battle/creature.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

/// Those above one level and up to another, the earliest first.
std::vector<std::string> movesBetween(const Species& species, i64 above, u32 upTo) {
    std::vector<Keyed<u32>> table = species.moves;
    std::ranges::stable_sort(table, {}, &Keyed<u32>::value);
    std::vector<std::string> moves;
    for (const auto& [move, level] : table) {
        if (level > above && level <= upTo) moves.push_back(move);
    }
    return moves;
}

} // namespace

Creature Creature::make(Caller& caller, const std::string& species, std::optional<u32> level, const Options& options) {
    Creature made;
    made.id = species;
    made.options_ = options;
    caller.pin(options.growth);
    made.progression_ = Progression::make(made.species(caller).curve, level);
    made.moves = movesBetween(made.species(caller), -1, made.level());
    if (made.moves.size() > options.moveLimit)
        made.moves.erase(made.moves.begin(), made.moves.end() - options.moveLimit);
    made.stats = Held<StatBlock>::make(caller, StatBlock::make({made.grown(caller, species, made.level())}));
    return made;
}

const Species& Creature::species(Caller& caller) const { return definitionOf<Species>(caller, id); }

std::string Creature::name(Caller& caller) const {
    return nickname.value_or(species(caller).name.empty() ? id : species(caller).name);
}

Numbers Creature::grown(Caller& caller, const std::string& kind, u32 atLevel) const {
    Numbers bases = definitionOf<Species>(caller, kind).stats;
    caller.spend(bases.size() * bases.size() + species(caller).moves.size());
    for (auto& [name, value] : bases) {
        if (!options_.growth.isNil()) value = askNumber(caller, options_.growth, value, atLevel, name);
    }
    return bases;
}

void Creature::setBases(Caller& caller, const Numbers& bases) const {
    for (const auto& [name, value] : bases) stats.in(caller).setBase(name, value);
}

double Creature::hp(Caller& caller) const {
    const double most = maxHp(caller);
    return down_ ? 0 : maths::max(most - harm_, 0);
}

double Creature::damage(Caller& caller, double amount) {
    const double before = hp(caller);
    const double taken = maths::clamp(amount, 0, before);
    harm_ = bounded(harm_ + taken);
    down_ = taken == before;
    return taken;
}

double Creature::heal(Caller& caller, std::optional<double> amount) {
    const double most = maths::max(maxHp(caller), 0);
    const double missing = maths::max(most - hp(caller), 0);
    const double healed = maths::clamp(amount.value_or(missing), 0, missing);
    if (healed == 0) return 0;
    harm_ = missing - healed;
    down_ = false;
    return healed;
}

Creature::Gain Creature::addExperience(Caller& caller, double amount) {
    Progression after = progression_;
    const u32 before = level();
    Gain gain{after.addExperience(amount)};
    if (gain.levels > 0) setBases(caller, grown(caller, id, after.level()));
    progression_ = after;
    for (const std::string& move : movesBetween(species(caller), before, level())) {
        if (!contains(moves, move)) (learn(caller, move, {}) ? gain.learned : gain.offered).push_back(move);
    }
    return gain;
}

bool Creature::learn(Caller& caller, const std::string& move, const std::optional<std::string>& replacing) {
    if (contains(moves, definitionOf<BattleMove>(caller, move).id)) return false;
    const auto place = replacing ? std::ranges::find(moves, *replacing) : moves.end();
    if (place != moves.end()) {
        *place = move;
        return true;
    }
    if (replacing || moves.size() >= options_.moveLimit) return false;
    moves.push_back(move);
    return true;
}

std::optional<std::string> Creature::evolution(Caller& caller, const std::optional<std::string>& item) const {
    std::optional<std::string> into;
    for (const Evolution& each : allDefinitions<Evolution>(caller)) {
        if (each.from == id && each.item == item && each.level <= level()) into = each.into;
    }
    return into;
}

void Creature::evolve(Caller& caller, const std::string& into) {
    setBases(caller, grown(caller, into, level()));
    id = into;
}

const Type& Creature::Options::describe() {
    static const Type type = plainRecord<Options>("CreatureOptions", "A game's own rules. The function alone will do.",
        {
            field("growth", &Options::growth,
                "Gets a species' base stat, a level and the stat's name, and gives the creature's. With none they "
                "are the same."),
            field("moveLimit", &Options::moveLimit, "How many it can know; 4 unless given.").range(0, 1000),
        });
    return type;
}

const Type& Creature::Gain::describe() {
    static const Type type = plainRecord<Gain>("Gain", "What some experience has brought.",
        {
            field("levels", &Gain::levels, "How many."),
            field("learned", &Gain::learned, "The moves that it now knows."),
            field("offered", &Gain::offered, "Those that it had no room for."),
        });
    return type;
}

const Type& Creature::describe() {
    using T = Creature;
    static const Type type = ruleObject<T>("Creature", "One of a species, with a level, stats, health and moves.",
        {
            field("id", &T::id, "Of its species.").with(ReadOnly),
            computed<&T::species>("species", "Its definition."),
            computed<&T::name>("name", "Its nickname, or else its species' name."),
            field("nickname", &T::nickname, "What the player calls it."),
            computed<&T::types>("types", "Those of its species."),
            computed<&T::level>("level", "From 1."),
            computed<&T::experience>("experience", "In all."),
            computed<&T::progress>("progress", "From 0 to 1 through this level."),
            computed<&T::hp>("hp", "What is left of maxHp."),
            computed<&T::maxHp>("maxHp", "Its stat named hp."),
            computed<&T::fainted>("fainted", "Whether hp is 0. Only healing undoes that."),
            field("stats", &T::stats, "Their bases follow its level and species.").with(ReadOnly),
            field("moves", &T::moves, "The ids of those that it knows.").with(ReadOnly),
            field("data", &T::data, "Anything of a script's own."),
            internal("progression", &T::progression_),
            internal("options", &T::options_),
            internal("harm", &T::harm_).range(0),
            internal("down", &T::down_),
        },
        {
            function<&T::make>("new", "species, level, options", "In full health, with the latest moves of its level."),
            function<&T::stat>("stat", "name", "One of its stats, with any modifiers."),
            function<&T::damage>("damage", "amount", "Gives the hit points that it lost."),
            function<&T::heal>("heal", "amount", "By that much, or fully. Gives the hit points that it gained."),
            function<&T::addExperience>("addExperience", "amount", "New levels raise its stats and teach it moves."),
            function<&T::learn>("learn", "move, replacing", "False if it knows the move or has no room."),
            function<&T::forget>("forget", "move", "False if it did not know it."),
            function<&T::evolution>("evolution", "item", "The species that it could become now, or with that item."),
            function<&T::evolve>("evolve", "species", "It keeps its level, its moves and the harm that it has taken."),
        });
    return type;
}

} // namespace clew::rules
