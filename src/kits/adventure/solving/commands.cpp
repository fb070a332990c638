#include "kits/adventure/solving/commands.h"

#include "kits/adventure/acts.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/verbs.h"

namespace clew::adventure {

namespace {

/// Calls `visit(words, move)` for each, until it returns true. `words` joined by spaces are its name, and `move()`
/// makes it. Those that nothing answers are left out.
template <class Visit> bool eachMove(Tick& tick, Visit visit) {
    using Sort = Move::Sort;
    using Words = std::initializer_list<std::string_view>;
    const Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    if (!isSettled(tick) || state.ending) return false;
    for (const std::string& each : state.outcomes) {
        if (visit(Words{"outcome", each}, [&] { return Move{.sort = Sort::Outcome, .target = each}; })) return true;
    }
    if (!state.outcomes.empty()) return false;
    if (state.talk.asks) {
        const Node& node = definitions->get<Dialog>(state.talk.dialog).node(state.talk.node);
        return std::ranges::any_of(choicesOffered(tick), [&](u32 each) {
            return visit(Words{"choose", node.choices[each].identity()},
                [&] { return Move{.sort = Sort::Choose, .choice = each}; });
        });
    }

    const Targets targets(tick);
    const std::vector<Handle<Item>> items = carried(state);
    const ScratchList<const Verb*> verbs = definitions->offeredVerbs();
    for (const Targets::Target& target : targets.all) {
        const std::string& name = target.hotspot->name;
        if (target.exit && visit(Words{"go", std::string_view(name).substr(name.find(':') + 1)},
                               [&] { return Move{Sort::Verb, "use", "", name}; }))
            return true;
        for (const Verb* verb : verbs) {
            if (targets.isAnswered(target, verb->name, {}) &&
                visit(Words{verb->name, name}, [&] { return Move{Sort::Verb, verb->name, "", name}; }))
                return true;
        }
        for (const Handle<Item>& item : items) {
            if (targets.isAnswered(target, "use", item) &&
                visit(Words{"use", item.name, "on", name}, [&] { return Move{Sort::Verb, "use", item.name, name}; }))
                return true;
        }
    }
    for (const Handle<Item>& item : items) {
        if (visit(Words{"inspect", item.name}, [&] { return Move{.sort = Sort::Inspect, .item = item.name}; }))
            return true;
        const Item& own = definitions->get<Item>(item.name);
        const auto combines = [&](const std::string& other) {
            return visit(Words{"combine", item.name, "with", other == item.name ? "itself" : other.c_str()},
                [&] { return Move{Sort::Combine, "use", item.name, other}; });
        };
        if (own.useSelf.any && combines(item.name)) return true;
        if (std::ranges::any_of(own.useWith, [&](const Keyed<Step>& each) {
                return each.value.any && carries(state, each.name) && combines(each.name);
            }))
            return true;
    }
    return std::ranges::any_of(otherPlayers(tick), [&](const Handle<Character>& each) {
        return visit(Words{"become", each.name}, [&] { return Move{.sort = Sort::Become, .target = each.name}; });
    });
}

bool spells(std::initializer_list<std::string_view> words, std::string_view name) {
    size_t at = 0;
    for (const std::string_view word : words) {
        if (at > name.size() || !name.substr(at).starts_with(word) || (at > 0 && name[at - 1] != ' ')) return false;
        at += word.size() + 1;
    }
    return at == name.size() + 1;
}

} // namespace

bool isSettled(Tick& tick) {
    const Adventure& state = Adventure::of(tick);
    if (state.ending) return true;
    if (!state.outcomes.empty()) return state.outcome.empty();
    if (state.talk.asks) return !state.talk.answer;
    return state.scene && !isBusy(tick) && !state.errand && !tick.play.tasks.isStopped(rootScope);
}

std::vector<std::string> listCommands(Tick& tick) {
    std::vector<std::string> commands;
    eachMove(tick, [&](std::initializer_list<std::string_view> words, const auto&) {
        std::string& name = commands.emplace_back();
        for (const std::string_view word : words) name.append(name.empty() ? "" : " ").append(word);
        return false;
    });
    return commands;
}

Move moveNamed(Tick& tick, const std::string& command) {
    Move found;
    if (eachMove(tick, [&](std::initializer_list<std::string_view> words, const auto& move) {
            if (!spells(words, command)) return false;
            found = move();
            return true;
        }))
        return found;
    const std::vector<std::string> commands = listCommands(tick);
    raise("the player cannot '{:.200}' now{}", command,
        suggestion(command, std::vector<std::string_view>(commands.begin(), commands.end())));
}

void applyCommand(Tick& tick, const std::string& command) {
    Adventure& state = Adventure::of(tick);
    const Move move = moveNamed(tick, command);
    tick.play.tasks.hurrying = true;
    switch (move.sort) {
    case Move::Sort::Verb: return invoke(tick, move.verb, move.target, {move.item});
    case Move::Sort::Inspect: return inspectItem(tick, {move.item});
    case Move::Sort::Combine: return combineItems(tick, {move.item}, {move.target});
    case Move::Sort::Choose: state.talk.answer = move.choice; return;
    case Move::Sort::Become: return enqueue(tick, switchTo({move.target}));
    case Move::Sort::Outcome: return reportOutcome(tick, move.target);
    }
}

std::vector<Solvable::Milestone> milestonesOf(const Definitions& definitions) {
    std::vector<Solvable::Milestone> all;
    for (const Scene& each : definitions.scenes) all.push_back({"visits:" + each.name, "scene " + each.name});
    for (const Item& each : definitions.items) all.push_back({"known:item:" + each.name, "item " + each.name});
    for (const Dialog& dialog : definitions.dialogs) {
        for (const Node& node : dialog.nodes) {
            for (const Choice& each : node.choices) {
                const std::string record = recordOfChoice(dialog, node, each);
                all.push_back({"chose:" + record, "choice " + record});
            }
        }
    }
    for (const Ending& each : definitions.endings) all.push_back({"ended:" + each.name, "ending " + each.name});
    return all;
}

} // namespace clew::adventure
