#include "rules/actors/barrier.h"

#include "rules/rule.h"

namespace clew::rules {

void Barrier::add(double amount, std::optional<double> decayPerTick) {
    if (amount > 0) layers.push_back({amount, notNegative(decayPerTick.value_or(0), "decay")});
}

double Barrier::absorb(double amount) {
    double left = amount;
    while (left > 0 && !layers.empty()) {
        const double taken = maths::min(left, layers.back().amount);
        left -= taken;
        if ((layers.back().amount -= taken) <= 0) layers.pop_back();
    }
    return amount - left;
}

void Barrier::advance(std::optional<double> turns) {
    const double passed = notNegative(turns.value_or(1), "turns");
    for (Layer& layer : layers) layer.amount -= layer.decayPerTick * passed;
    std::erase_if(layers, [](const Layer& layer) { return layer.amount <= 0; });
}

double Barrier::total() const {
    double sum = 0;
    for (const Layer& layer : layers) sum += layer.amount;
    return sum;
}

const Type& Barrier::Layer::describe() {
    static const Type type = plainRecord<Layer>("BarrierLayer", "One shield of a Barrier.",
        {
            field("amount", &Layer::amount, "What it can still stop.").range(0),
            field("decayPerTick", &Layer::decayPerTick, "What it loses in each turn.").range(0),
        });
    return type;
}

const Type& Barrier::describe() {
    using T = Barrier;
    static const Type type = ruleObject<T>("Barrier", "Shields in layers: the last to be cast is the first to break.",
        {
            computed<&T::total>("total", "What all its layers can stop."),
            computed<&T::layerCount>("layerCount", "How many it has."),
            field("layers", &T::layers, "Oldest first.").with(ReadOnly),
        },
        {
            function<&T::make>("new", "", "One with no layers."),
            function<&T::add>("add", "amount, decayPerTick", "A layer over the others, unless `amount` is 0 or less."),
            function<&T::absorb>("absorb", "amount", "Drains the newest layers, and gives the part that they stopped."),
            function<&T::advance>("advance", "turns", "Decays each layer for that many turns, or for 1."),
            function<&T::clear>("clear", "", "Drops every layer."),
        });
    return type;
}

} // namespace clew::rules
