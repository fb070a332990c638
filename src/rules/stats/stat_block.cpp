#include "rules/stats/stat_block.h"

#include "rules/rule.h"

namespace clew::rules {

Modifier Effect::modifier(std::string source) const {
    Modifier made{.stat = stat, .source = std::move(source)};
    made.op = set ? Operation::Set : multiply || divide ? Operation::Multiply : Operation::Add;
    made.value = bounded(divide ? 1 / *divide : sub ? -*sub : set.value_or(multiply.value_or(add.value_or(0))));
    return made;
}

void Effect::check() const {
    if (add.has_value() + sub.has_value() + multiply.has_value() + divide.has_value() + set.has_value() != 1)
        raise("an effect needs exactly one of add, sub, multiply, divide and set");
    if (divide == 0) raise("an effect cannot divide by 0");
}

StatBlock StatBlock::make(const Options& options) {
    StatBlock block;
    block.base_ = options.base;
    block.derived_ = options.derived;
    return block;
}

double StatBlock::modified(std::string_view stat, double value) const {
    for (const Modifier& modifier : modifiers_) {
        if (modifier.stat != stat) continue;
        value = bounded(modifier.op == Operation::Add        ? value + modifier.value
                        : modifier.op == Operation::Multiply ? value * modifier.value
                                                             : modifier.value);
    }
    return value;
}

const Numbers& StatBlock::all(Caller& caller) {
    if (fresh_) return resolved_;
    caller.spend((base_.size() + derived_.size()) * (1 + modifiers_.size()));
    Numbers values;
    for (const auto& [stat, value] : base_) values.push_back({stat, modified(stat, value)});
    for (size_t i = 0; i < derived_.size(); ++i) { // NOLINT(modernize-loop-convert): a formula can add to it.
        const auto [stat, formula] = derived_[i];
        if (formula.isNil()) continue;
        const double value = askNumber(caller, formula, values);
        keyedSlot(values, stat) = modified(stat, value);
    }
    fresh_ = true;
    return resolved_ = std::move(values);
}

double StatBlock::get(Caller& caller, const std::string& stat) { return keyedOr(all(caller), stat, 0); }

void StatBlock::setBase(const std::string& stat, double value) {
    keyedSlot(base_, stat) = bounded(value);
    fresh_ = false;
}

double StatBlock::addBase(const std::string& stat, double amount) {
    setBase(stat, base(stat) + amount);
    return base(stat);
}

void StatBlock::derive(const std::string& stat, Hook formula) {
    keyedSlot(derived_, stat) = formula;
    fresh_ = false;
}

i64 StatBlock::addModifier(const Modifier& modifier) {
    if (modifier.stat.empty()) raise("a modifier needs its 'stat'");
    const auto later = std::ranges::find_if(modifiers_,
        [&](const Modifier& each) { return std::pair(each.op, each.order) > std::pair(modifier.op, modifier.order); });
    fresh_ = false;
    return modifiers_.insert(later, modifier)->handle = ++lastHandle_;
}

bool StatBlock::removeModifier(i64 handle) {
    const bool found = std::erase_if(modifiers_, [&](const Modifier& each) { return each.handle == handle; }) > 0;
    fresh_ = fresh_ && !found;
    return found;
}

u32 StatBlock::removeSource(const std::string& source) {
    const size_t count = std::erase_if(modifiers_, [&](const Modifier& each) { return each.source == source; });
    fresh_ = fresh_ && count == 0;
    return static_cast<u32>(count);
}

void StatBlock::inherit(const StatBlock& fresh) {
    for (const Keyed<double>& each : fresh.base_) {
        if (!findKeyed(base_, each.name)) base_.push_back(each);
    }
    // Formulas run in order, so the new game's order is the one to keep.
    for (const auto& [stat, formula] : std::exchange(derived_, fresh.derived_)) {
        if (!formula.isNil()) keyedSlot(derived_, stat) = formula;
    }
    fresh_ = false;
}

const Type& describe(Operation) {
    static const Type type = choice<Operation>(
        "Operation", "What a modifier does. They apply in this order.", {"add", "multiply", "set"});
    return type;
}

const Type& Modifier::describe() {
    static const Type type = plainRecord<Modifier>("Modifier", "A change to one stat that can be taken back.",
        {
            field("stat", &Modifier::stat, "The one that it changes."),
            field("op", &Modifier::op, "\"add\" unless given."),
            field("value", &Modifier::value, "What it adds, multiplies by or sets."),
            field("order", &Modifier::order, "Among those with one op, lower goes first, and then older."),
            field("source", &Modifier::source, "A name for removing it together with others."),
            internal("handle", &Modifier::handle),
        });
    return type;
}

const Type& Effect::describe() {
    static const Type type = plainRecord<Effect>("effect", "A modifier of one stat. It has one of the five numbers.",
        {
            field("apply_to", &Effect::stat, "The stat.").with(Required),
            field("add", &Effect::add, "Added to it."),
            field("sub", &Effect::sub, "Taken from it."),
            field("multiply", &Effect::multiply, "A factor."),
            field("divide", &Effect::divide, "A divisor."),
            field("set", &Effect::set, "Its value, whatever else applies."),
        });
    return type;
}

const Type& StatBlock::Options::describe() {
    static const Type type = plainRecord<Options>("StatOptions", "What a StatBlock starts with.",
        {
            field("base", &Options::base, "The stats that are given."),
            field("derived", &Options::derived,
                "Formulas, which run in order. Each gets a table of the stats before it, with their modifiers."),
        });
    return type;
}

const Type& StatBlock::describe() {
    using T = StatBlock;
    static const Type type = ruleObject<T>("StatBlock",
        "Stats: each is its base, plus every add, times every multiply, unless it is set. Nothing is rounded.",
        {
            field("modifiers", &T::modifiers_, "In the order in which they apply.").with(ReadOnly),
            internal("base", &T::base_),
            internal("derived", &T::derived_),
            internal("lastHandle", &T::lastHandle_).range(0),
            internal("resolved", &T::resolved_, Cached | Cosmetic),
            internal("fresh", &T::fresh_, Cached | Cosmetic),
        },
        {
            function<&T::make>("new", "options", "A block with no modifiers."),
            function<&T::get>("get", "stat", "With its modifiers. 0 for an unknown name."),
            function<&T::all>("all", "", "Every stat. Formulas run again only after the block has changed."),
            function<&T::base>("base", "stat", "Without its modifiers."),
            function<&T::setBase>("setBase", "stat, value", "Adds the stat if it is new."),
            function<&T::addBase>("addBase", "stat, amount", "Gives the new base."),
            function<&T::derive>("derive", "stat, formula", "Adds or replaces a derived stat."),
            function<&T::addModifier>("addModifier", "modifier", "Gives a handle for it."),
            function<&T::removeModifier>("removeModifier", "handle", "False if it was gone already."),
            function<&T::removeSource>("removeSource", "source", "Removes all from that source, and gives how many."),
        });
    return type;
}

} // namespace clew::rules
