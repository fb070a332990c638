#include "rules/battle/stat_stages.h"

#include "rules/rule.h"

namespace clew::rules {

StatStages StatStages::make(Held<StatBlock> block, Limit max, Hook curve) {
    StatStages made;
    made.block_ = block;
    made.max_ = max.most;
    made.curve_ = curve;
    return made;
}

double StatStages::change(Caller& caller, const std::string& stat, double delta) {
    const double before = get(stat);
    const double stage = maths::clamp(before + delta, -max_, max_);
    if (stage == before) return 0;
    if (stage != 0 && curve_.isNil())
        raise("these stages have lost their curve in an update: name it with state.define");
    const double multiplier = stage == 0 ? 1 : askNumber(caller, curve_, stage);
    reset(caller, stat);
    if (stage != 0) {
        const i64 modifier = block_.in(caller).addModifier(
            {.stat = stat, .op = Operation::Multiply, .value = multiplier, .source = "stages"});
        rungs_.push_back({stat, stage, modifier});
    }
    return stage - before;
}

double StatStages::get(const std::string& stat) const {
    const Rung* rung = findBy(rungs_, &Rung::stat, stat);
    return rung ? rung->stage : 0;
}

void StatStages::reset(Caller& caller, const std::string& stat) {
    StatBlock& block = block_.in(caller);
    caller.spend(block.modifiers().size());
    const auto rung = std::ranges::find(rungs_, stat, &Rung::stat);
    if (rung == rungs_.end()) return;
    block.removeModifier(rung->modifier);
    rungs_.erase(rung);
}

void StatStages::resetAll(Caller& caller) {
    while (!rungs_.empty()) reset(caller, std::string(rungs_.back().stat));
}

const Type& StatStages::Rung::describe() {
    static const Type type = plainRecord<Rung>("Rung", "",
        {internal("stat", &Rung::stat), internal("stage", &Rung::stage), internal("modifier", &Rung::modifier)});
    return type;
}

const Type& StatStages::describe() {
    using T = StatStages;
    static const Type type = ruleObject<T>("StatStages", "A bounded ladder of stages for each stat of a block.",
        {
            field("max", &T::max_, "The highest stage. The lowest is as far below 0.").with(ReadOnly).range(0),
            internal("block", &T::block_),
            internal("curve", &T::curve_),
            internal("rungs", &T::rungs_),
        },
        {
            function<&T::make>("new", "block, max, curve", "`curve` gives the multiplier of any stage but 0."),
            function<&T::change>("change", "stat, delta", "Gives the change that was really made: 0 at the end."),
            function<&T::get>("get", "stat", "Its stage."),
            function<&T::reset>("reset", "stat", "Back to stage 0."),
            function<&T::resetAll>("resetAll", "", "The same for every stat. Other modifiers stay."),
        });
    return type;
}

} // namespace clew::rules
