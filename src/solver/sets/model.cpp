#include "solver/sets/model.h"

namespace clew::solver {
namespace {

Assignment confined(Assignment assignment, const std::set<u32>& variables) {
    std::erase_if(assignment, [&](Setting each) { return !variables.contains(each.variable); });
    return assignment;
}

Clocks clocksOf(const std::vector<Countdown>& started) {
    Clocks clocks = 0;
    for (const Countdown each : started) clocks |= 1U << each.clock;
    return clocks;
}

bool changesNothing(const Transition& each) {
    return (each.to == each.from || each.to == Transition::nowhere) && each.writes.empty() && each.started.empty() &&
           !each.doubt && !each.error;
}

/// Whether the move has the same outcomes, as far as those variables go, whatever it reads.
bool isUniform(std::span<const Transition* const> transitions, const std::set<u32>& variables) {
    using Effect = std::tuple<u32, Assignment, std::vector<Countdown>, bool, bool>;
    std::map<Assignment, std::set<Effect>> effects;
    for (const Transition* each : transitions) {
        Transition own{.from = each->from, .to = each->to, .writes = confined(each->writes, variables)};
        if (changesNothing(own)) own.to = own.from;
        effects[each->guard].emplace(own.to, own.writes, each->started, each->doubt != nullptr, each->error != nullptr);
    }
    return std::ranges::all_of(effects, [&](const auto& each) { return each.second == effects.begin()->second; });
}

} // namespace

void Model::add(Transition transition) {
    const auto number = static_cast<u32>(transitions.size());
    if (!changesNothing(transition) && transition.to != Transition::nowhere) {
        situations[transition.from].leaving.push_back(number);
        situations[transition.to].entering.push_back(number);
    }
    transitions.push_back(std::move(transition));
}

Set Model::sourcesOf(Space& space, const Transition& transition) {
    const Countdown over{transition.expired.value_or(0)};
    return space.where(transition.guard, {&over, transition.expired ? 1U : 0U});
}

Set Model::image(Space& space, const Transition& transition, const Set& before) const {
    const Set allowed = before & sourcesOf(space, transition);
    if (allowed.empty()) return {};
    const Clocks ended = situations[transition.from].clocks &
                         (~situations[transition.to].clocks | clocksOf(transition.started));
    return space.release(allowed, transition.writes, ended) & space.where(transition.writes, transition.started);
}

Set Model::preimage(Space& space, const Transition& transition, const Set& after) {
    const Set made = after & space.where(transition.writes, transition.started);
    return space.release(made, transition.writes, clocksOf(transition.started)) & sourcesOf(space, transition);
}

Model Model::reduced() const {
    std::map<std::pair<u32, u32>, std::vector<const Transition*>> byMove;
    for (const Transition& each : transitions) byMove[{each.from, each.move}].push_back(&each);
    std::set<u32> deciding;
    for (size_t known = ~size_t{0}; std::exchange(known, deciding.size()) != deciding.size();) {
        std::erase_if(byMove, [&](const auto& move) {
            if (move.second.size() == 1 || isUniform(move.second, deciding)) return move.second.size() == 1;
            for (const Transition* each : move.second) {
                for (const Setting read : each->guard) deciding.insert(read.variable);
            }
            return true;
        });
    }

    Model made{.whereabouts = whereabouts};
    for (const Situation& each : situations) made.situations.push_back({each.arrival, each.clocks, each.moves});
    std::set<std::tuple<u32, u32, u32, Assignment, Assignment, std::vector<Countdown>>> seen;
    for (Transition each : transitions) {
        each.guard = confined(std::move(each.guard), deciding);
        each.writes = confined(std::move(each.writes), deciding);
        each.isDeed &= !each.writes.empty();
        const bool isNew = seen.emplace(each.from, each.move, each.to, each.guard, each.writes, each.started).second;
        if (!changesNothing(each) && (isNew || each.doubt || each.error)) made.add(std::move(each));
    }
    return made;
}

std::set<u32> Model::guarded() const {
    std::set<u32> variables;
    for (const Transition& each : transitions) {
        for (const Setting read : each.guard) variables.insert(read.variable);
    }
    return variables;
}

} // namespace clew::solver
