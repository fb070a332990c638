#include "solver/sets/spread.h"

namespace clew::solver {

void Spread::add(u32 situation, const Set& states) { grow(situation, states, given, {}); }

void Spread::confine(const Set& states) {
    for (Part& each : parts_) {
        each.states = each.states & states;
        each.waited = each.waited & states;
    }
}

bool Spread::grow(u32 situation, const Set& states, u32 cause, const Set& sources) {
    if (states.empty()) return false;
    parts_.resize(std::max<size_t>(parts_.size(), situation + 1));
    Part& part = parts_[situation];
    const Set all = part.states | (options_.within ? states & options_.within->at(situation) : states);
    if (all == part.states) return false;
    part.states = all;
    if (options_.remembersWays) part.history.push_back({all, sources, cause, ++time_});
    if (cause != waiting && !std::exchange(part.isQueued, true)) queue_.push_back(situation);
    return true;
}

bool Spread::follow(u32 transition, const Set& sources) {
    const Transition& each = model_.transitions[transition];
    if (options_.follows && !options_.follows(each)) return false;
    if (options_.isBackward) return grow(each.from, Model::preimage(space_, each, sources), transition, sources);
    return grow(each.to, model_.image(space_, each, sources), transition, sources);
}

void Spread::letTimePass(u32 situation) {
    Part& part = parts_[situation];
    const Clocks clocks = model_.situations[situation].clocks;
    if (clocks == 0 || part.waited == part.states) return;
    const Set fresh = part.states - part.waited;
    grow(situation, space_.afterWaiting(fresh, clocks, options_.isBackward), waiting, fresh);
    part.waited = part.states;
}

bool Spread::flood() {
    // Walking alone may never end, and deeds must have their turn.
    for (size_t visits = 2 * parts_.size() + 64; visits > 0 && !queue_.empty(); --visits) {
        const u32 situation = queue_.front();
        queue_.pop_front();
        parts_[situation].isQueued = false;
        letTimePass(situation);
        if (options_.visit && !options_.visit(situation)) return false;
        const Model::Situation& own = model_.situations[situation];
        const Set sources = at(situation);
        for (const u32 each : options_.isBackward ? own.entering : own.leaving) {
            if (!model_.transitions[each].isDeed) follow(each, sources);
        }
    }
    return true;
}

bool Spread::run() {
    std::vector<Set> followed;
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = !queue_.empty();
        if (!flood()) return false;
        followed.resize(model_.transitions.size());
        for (size_t i = 0; i < followed.size(); ++i) {
            const auto number = static_cast<u32>(options_.isBackward ? followed.size() - 1 - i : i);
            const Transition& each = model_.transitions[number];
            const u32 source = options_.isBackward ? each.to : each.from;
            if (!each.isDeed || source >= parts_.size() || parts_[source].states == followed[number]) continue;
            followed[number] = parts_[source].states;
            if (!follow(number, followed[number])) continue;
            hasGrown = true;
            if (!flood()) return false;
        }
    }
    return true;
}

bool Spread::runInLayers(u64 work) {
    const u64 limit = space_.diagram.work() + work;
    std::map<u32, Set> followed;
    while (!queue_.empty()) {
        std::map<u32, Set> layer;
        while (!queue_.empty() && space_.diagram.work() <= limit) {
            const u32 situation = queue_.front();
            queue_.pop_front();
            parts_[situation].isQueued = false;
            letTimePass(situation);
            const Set sources = at(situation) - std::exchange(followed[situation], at(situation));
            layer[situation] = layer[situation] | sources;
            for (const u32 each : model_.situations[situation].leaving) {
                if (model_.moveOf(model_.transitions[each]).isForeground) follow(each, sources);
            }
        }
        for (const auto& [situation, sources] : layer) {
            if (space_.diagram.work() > limit) return false;
            for (const u32 each : model_.situations[situation].leaving) {
                if (!model_.moveOf(model_.transitions[each]).isForeground) follow(each, sources);
            }
        }
    }
    return true;
}

const Spread::Growth* Spread::firstGrowth(u32 situation, const Set& states) const {
    if (situation >= parts_.size()) return nullptr;
    const std::vector<Growth>& history = parts_[situation].history;
    const auto found = std::ranges::partition_point(
        history, [&](const Growth& each) { return (each.states & states).empty(); });
    return found == history.end() ? nullptr : &*found;
}

std::optional<u64> Spread::firstTime(u32 situation, const Set& states) const {
    const Growth* growth = firstGrowth(situation, states);
    return growth ? std::optional(growth->time) : std::nullopt;
}

std::vector<Stride> Spread::wayTo(u32 situation, const Set& states, u32& waited, Space::Point& end) const {
    const Diagram& diagram = space_.diagram;
    Space::Point point = end = space_.pick(
        firstGrowth(situation, states)->states & states, model_.situations[situation].clocks);
    std::vector<Stride> way;
    waited = 0;
    for (;;) {
        const Clocks clocks = model_.situations[situation].clocks;
        const Growth& growth = *std::ranges::partition_point(
            parts_[situation].history, [&](const Growth& each) { return !diagram.contains(each.states, point); });
        if (growth.cause == given) break;
        // The player loses no time that they need not: as much as can be passes here, and not before.
        u32 ticks = 0;
        for (u32 more = clocks == 0 ? 0 : 1U << (Space::clockWidth - 1); more > 0; more /= 2) {
            const std::optional<Space::Point> earlier = Space::earlier(point, clocks, ticks + more);
            if (earlier && diagram.contains(growth.states, *earlier)) ticks += more;
        }
        if (ticks > 0) {
            point = *Space::earlier(point, clocks, ticks);
            (way.empty() ? waited : way.back().waited) += ticks;
            continue;
        }
        const Transition& transition = model_.transitions[growth.cause];
        way.push_back({growth.cause, 0, point});
        situation = transition.from;
        point = space_.pick(Model::preimage(space_, transition, space_.only(point, clocks)) & growth.sources,
            model_.situations[situation].clocks);
    }
    std::ranges::reverse(way);
    return way;
}

} // namespace clew::solver
