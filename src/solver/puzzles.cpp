#include "solver/findings.h"

namespace clew::solver {
namespace {

constexpr u32 noPuzzle = ~0U;

bool canBeUndone(Space& space, const Model& model, const Transition& transition, const Set& sources) {
    const Clocks clocks = model.situations[transition.from].clocks;
    const Set before = space.only(space.pick(sources, clocks), clocks);
    const Set wanted = space.release(before, model.whereabouts, clocks);
    const std::string& place = model.situations[transition.from].arrival.place;
    const bool isTravel = model.situations[transition.to].arrival.place != place;
    const Spread* running = nullptr;
    Spread after(space, model, {.visit = [&](u32 situation) {
        const bool isBack = isTravel ? model.situations[situation].arrival.place == place
                                     : situation == transition.from;
        return !isBack || (running->at(situation) & wanted).empty();
    }});
    running = &after;
    after.add(transition.to, model.image(space, transition, before));
    return !after.run();
}

} // namespace

std::vector<Puzzle> findPuzzles(Space& space, const Model& model, const Spread& hopeful) {
    std::vector<Puzzle> found;
    std::vector<u32> puzzleOf(model.transitions.size(), noPuzzle);
    std::set<std::pair<u32, u32>> harmless;
    for (u32 i = 0; i < model.transitions.size(); ++i) {
        const Transition& each = model.transitions[i];
        if (each.to == Transition::nowhere || model.moveOf(each).sort == Move::Sort::Begin) continue;
        if (model.isRace(each)) continue;
        const Set sources = Model::preimage(space, each, hopeful.at(each.to)) & hopeful.at(each.from);
        const bool isWalk = !each.isDeed && each.to == each.from;
        if (sources.empty() || isWalk) continue;
        const std::string& command = model.moveOf(each).command;
        // Two items are put together wherever the player happens to be.
        const bool isAnywhere = command.starts_with("combine ") || command.starts_with("inspect ");
        const std::string place = isAnywhere ? "" : model.situations[each.from].arrival.place;
        auto known = std::ranges::find_if(
            found, [&](const Puzzle& it) { return it.place == place && it.command == command; });
        if (known == found.end() && (harmless.contains({each.from, each.to}) && !each.isDeed)) continue;
        if (known == found.end() && canBeUndone(space, model, each, sources)) {
            if (!each.isDeed) harmless.emplace(each.from, each.to);
            continue;
        }
        if (known == found.end()) known = found.insert(found.end(), {place, command});
        known->wins |= model.situations[each.to].arrival.fate == Fate::Won;
        puzzleOf[i] = static_cast<u32>(known - found.begin());
    }

    // Whether the second can be done if the first never is.
    std::vector<std::vector<bool>> doable(found.size(), std::vector<bool>(found.size()));
    for (u32 banned = 0; banned < found.size(); ++banned) {
        Spread without(space, model,
            {.follows = [&](const Transition& each) { return puzzleOf[&each - model.transitions.data()] != banned; }});
        without.add(0, space.origin());
        without.run();
        for (u32 i = 0; i < puzzleOf.size(); ++i) {
            const Transition& each = model.transitions[i];
            if (puzzleOf[i] != noPuzzle && !(without.at(each.from) & Model::sourcesOf(space, each)).empty())
                doable[banned][puzzleOf[i]] = true;
        }
    }

    std::vector<u32> order(found.size());
    for (u32 i = 0; i < order.size(); ++i) order[i] = i;
    std::ranges::stable_sort(order, {}, [&](u32 later) {
        return std::ranges::count_if(doable, [&](const std::vector<bool>& each) { return !each[later]; });
    });
    std::vector<Puzzle> puzzles;
    for (const u32 later : order) {
        Puzzle made = found[later];
        for (auto at = static_cast<u32>(puzzles.size()); at-- > 0;) {
            const std::vector<bool>& others = doable[order[at]];
            if (!others[later] &&
                std::ranges::all_of(made.needs, [&](u32 between) -> bool { return others[order[between]]; }))
                made.needs.push_back(at);
        }
        puzzles.push_back(std::move(made));
    }
    return puzzles;
}

} // namespace clew::solver
