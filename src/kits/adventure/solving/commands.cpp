#include "kits/adventure/solving/commands.h"

#include "core/strings.h"
#include "kits/adventure/acts.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/solving/reach.h"
#include "kits/adventure/view/hud.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

namespace {

using Words = std::initializer_list<std::string_view>;

bool spells(std::initializer_list<std::string_view> words, std::string_view name) {
    size_t at = 0;
    for (const std::string_view word : words) {
        if (at > name.size() || !name.substr(at).starts_with(word) || (at > 0 && name[at - 1] != ' ')) return false;
        at += word.size() + 1;
    }
    return at == name.size() + 1;
}

/// Goes through the player's moves for one of three purposes.
class MoveLister {
public:
    enum class Purpose : u8 {
        Answered,   ///< Those that can be made now, and that something answers.
        Candidates, ///< Those that a solver must try, whatever the conditions say.
        Naming,     ///< The one that a command names, if it can be made now. No other's conditions are asked.
    };

    MoveLister(Tick& tick, Purpose purpose, std::string_view command = {})
        : tick_(tick), state_(Adventure::of(tick)), definitions_(state_.definitions), purpose_(purpose),
          command_(command) {
        if (!isSettled(tick) || state_.ending) return;
        for (const std::string& each : state_.outcomes)
            offer({"outcome", each}, {.sort = Sort::Outcome, .target = each});
        if (!state_.outcomes.empty()) return;
        if (state_.talk.asks) {
            listChoices();
            return;
        }
        listVerbs();
        listItems();
        listHotspotMoves();
        listInventoryMoves();
        listChanges();
    }

    std::vector<std::string> names;
    std::optional<Move> named;

private:
    using Sort = Move::Sort;

    /// `isPossible` is asked only if that matters.
    void offer(Words words, Move move, const std::function<bool()>& isPossible = {}) {
        if (purpose_ == Purpose::Naming && (named || !spells(words, command_))) return;
        if (purpose_ != Purpose::Candidates && isPossible && !isPossible()) return;
        if (purpose_ == Purpose::Naming) named = std::move(move);
        std::string name;
        for (const std::string_view word : words) name.append(name.empty() ? "" : " ").append(word);
        if (purpose_ != Purpose::Candidates || std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }

    [[nodiscard]] std::function<bool()> ifCarried(const std::string& item) const {
        return [this, &item] { return carries(tick_, item); };
    }
    /// Whether a solver may leave out the moves that this answers.
    [[nodiscard]] bool isIdle(const Step& answer) const {
        return purpose_ == Purpose::Candidates && !isKept(tick_, aspects::held) && tick_.watcher->isQuiet(answer);
    }
    [[nodiscard]] bool lists(std::string_view aspect) const {
        return purpose_ == Purpose::Naming || (purpose_ == Purpose::Candidates && isKept(tick_, aspect));
    }

    void listChoices() {
        const Node& node = definitions_->get<Dialog>(state_.talk.dialog).node(state_.talk.node);
        for (u32 i = 0; i < node.choices.size(); ++i)
            offer({"choose", node.choices[i].identity()}, {.sort = Sort::Choose, .choice = i},
                [&] { return isOffered(tick_, i); });
    }

    /// The secondary button goes back to look, whether or not that is offered.
    void listVerbs() {
        for (const Verb* each : definitions_->offeredVerbs()) verbs_.push_back(each);
        if (const Verb* look = definitions_->find<Verb>("look"); look && std::ranges::count(verbs_, look) == 0)
            verbs_.push_back(look);
    }

    void listItems() {
        if (purpose_ == Purpose::Answered) {
            for (const Handle<Item>& each : carried(state_)) items_.push_back(&definitions_->get<Item>(each.name));
            return;
        }
        for (const Item& each : definitions_->items) {
            if (purpose_ == Purpose::Candidates || command_.find(each.name) != std::string_view::npos)
                items_.push_back(&each);
        }
    }

    static std::string_view shortName(const Hotspot& hotspot) {
        return std::string_view(hotspot.name).substr(hotspot.name.find(':') + 1);
    }

    void listHotspotMoves() {
        const auto isNamed = [this](const Hotspot& each) { return command_.ends_with(shortName(each)); };
        const Targets targets(tick_, purpose_ == Purpose::Naming ? isNamed : Targets::Wanted(),
            purpose_ == Purpose::Candidates ? Targets::Conditions::Ignored : Targets::Conditions::Asked);
        for (const Targets::Target& target : targets.all) {
            const std::string& name = target.hotspot->name;
            if (target.exit) offer({"go", shortName(*target.hotspot)}, {Sort::Verb, "use", "", name});
            // The walk can make a difference where a trigger may see it.
            if (target.exit && purpose_ != Purpose::Answered && state_.player && !state_.here()->triggers.empty())
                offer({"rush", shortName(*target.hotspot)}, {.verb = "use", .target = name, .rushes = true});
            // To walk there and do nothing is a move too, but one way of doing that is enough.
            bool canApproach = false;
            for (const Verb* verb : verbs_) {
                const Step* answer = targets.ownAnswer(target, verb->name, {});
                const bool approaches = verb->name != "look" && (answer ? isIdle(*answer) : !target.exit);
                const bool isFirst = approaches && !std::exchange(canApproach, true);
                const bool moves = target.hotspot->walkTo || target.character;
                if (answer || (purpose_ == Purpose::Naming && !target.exit) ||
                    (purpose_ == Purpose::Candidates && isFirst && moves))
                    offer({verb->name, name}, {Sort::Verb, verb->name, "", name});
            }
            const Step& fallback = target.hotspot->useWithAny.any ? target.hotspot->useWithAny
                                                                  : definitions_->setup.useWithFail;
            const bool skipsFallback = (canApproach || target.exit) && isIdle(fallback);
            for (const Item* item : items_) {
                const Step* answer = targets.ownAnswer(target, "use", {item->name});
                if (answer && (answer != &fallback || !skipsFallback))
                    offer(
                        {"use", item->name, "on", name}, {Sort::Verb, "use", item->name, name}, ifCarried(item->name));
            }
        }
    }

    void listInventoryMoves() {
        const bool skipsInspecting = isIdle(say({}, {}));
        for (const Item* item : items_) {
            if (!skipsInspecting)
                offer({"inspect", item->name}, {.sort = Sort::Inspect, .item = item->name}, ifCarried(item->name));
            if (item->useSelf.any && !isIdle(item->useSelf))
                offer({"combine", item->name, "with", "itself"}, {Sort::Combine, "use", item->name, item->name},
                    ifCarried(item->name));
            for (const Keyed<Step>& other : item->useWith) {
                if (!other.value.any || !definitions_->find<Item>(other.name) || isIdle(other.value)) continue;
                offer({"combine", item->name, "with", other.name}, {Sort::Combine, "use", item->name, other.name},
                    [&] { return carries(tick_, item->name) && carries(tick_, other.name); });
            }
            if (lists(aspects::held))
                offer({"hold", item->name}, {.sort = Sort::Hold, .item = item->name}, ifCarried(item->name));
        }
    }

    void listChanges() {
        if (lists(aspects::held)) offer({"hold", "nothing"}, {Sort::Hold});
        for (const Verb* verb : verbs_) {
            if (lists(aspects::verb)) offer({"select", verb->name}, {Sort::Select, verb->name});
        }
        for (const Character& each : definitions_->characters) {
            if (state_.player && each.playable && each.name != state_.player.name)
                offer({"become", each.name}, {.sort = Sort::Become, .target = each.name},
                    [&] { return each.playable->holds(tick_); });
        }
        const std::vector<std::string_view> words = splitWords(command_, " ");
        if (named || words.size() != 3 || words[0] != "walk" || !definitions_->setup.walkOnClick || !state_.player)
            return;
        if (const std::optional<double> x = parseNumber(words[1]), y = parseNumber(words[2]); x && y)
            named = {.sort = Sort::Walk, .point = {*x, *y}};
    }

    Tick& tick_;
    const Adventure& state_;
    const Shared<Definitions> definitions_;
    const Purpose purpose_;
    const std::string_view command_;
    std::vector<const Verb*> verbs_;
    std::vector<const Item*> items_;
};

[[noreturn]] void raiseUnknownCommand(Tick& tick, const std::string& command) {
    const std::vector<std::string> commands = listCommands(tick);
    raise("the player cannot '{:.200}' now{}", command,
        suggestion(command, std::vector<std::string_view>(commands.begin(), commands.end())));
}

/// Where a script looks at the item in hand or at the verb, taking one up is a move of its own.
bool isReadyFor(Tick& tick, const Move& move) {
    const Adventure& state = Adventure::of(tick);
    const bool isVerb = move.sort == Move::Sort::Verb;
    if ((isVerb || move.sort == Move::Sort::Combine) && isKept(tick, aspects::held) && state.held.name != move.item)
        return false;
    if (!isVerb || !move.item.empty() || !isKept(tick, aspects::verb)) return true;
    const Targets targets(tick, Targets::named(move.target));
    return state.verb == move.verb ||
           (targets.leavesBy(targets.all[0], move.verb) && !targets.ownAnswer(targets.all[0], state.verb, {}));
}

} // namespace

bool isSettled(Tick& tick) {
    const Adventure& state = Adventure::of(tick);
    if (state.ending) return true;
    if (!state.outcomes.empty()) return state.outcome.empty();
    if (state.talk.asks) return !state.talk.answer;
    return state.scene && !isBusy(tick) && !state.errand && !tick.play.tasks.isStopped(rootScope);
}

std::vector<std::string> listCommands(Tick& tick) { return MoveLister(tick, MoveLister::Purpose::Answered).names; }
std::vector<std::string> listCandidates(Tick& tick) { return MoveLister(tick, MoveLister::Purpose::Candidates).names; }

void checkListed(Tick& tick, const std::string& command) {
    if (std::ranges::count(listCommands(tick), command) == 0) raiseUnknownCommand(tick, command);
}

Move moveNamed(Tick& tick, const std::string& command) {
    const std::optional<Move> move = MoveLister(tick, MoveLister::Purpose::Naming, command).named;
    if (!move) raiseUnknownCommand(tick, command);
    return *move;
}

bool isAllowed(Tick& tick, const std::string& command) {
    const std::optional<Move> move = MoveLister(tick, MoveLister::Purpose::Naming, command).named;
    if (!move || !isReadyFor(tick, *move)) return false;
    if (move->sort == Move::Sort::Choose) return shownWidget<DialogBox>(tick.play) != nullptr;
    const bool isInHand = isKept(tick, aspects::held) && Adventure::of(tick).held.name == move->item;
    if (!move->item.empty() && !isInHand && !shownWidget<InventoryBar>(tick.play)) return false;
    return move->sort != Move::Sort::Verb || canBeClicked(tick, Targets(tick, Targets::named(move->target)).all[0]);
}

void applyCommand(Tick& tick, const std::string& command) {
    Adventure& state = Adventure::of(tick);
    const Move move = moveNamed(tick, command);
    switch (move.sort) {
    case Move::Sort::Verb:
        invoke(tick, move.verb, move.target, {move.item});
        if (move.rushes && state.errand) arrive(state.actor(state.player.name));
        return;
    case Move::Sort::Inspect: return inspectItem(tick, {move.item});
    case Move::Sort::Combine: return combineItems(tick, {move.item}, {move.target});
    case Move::Sort::Choose: state.talk.answer = move.choice; return;
    case Move::Sort::Become: return enqueue(tick, switchTo({move.target}));
    case Move::Sort::Outcome: return reportOutcome(tick, move.target);
    case Move::Sort::Hold: return holdItem(tick, {move.item});
    case Move::Sort::Select:
        state.verb = move.verb;
        state.held = {};
        return;
    case Move::Sort::Walk: sendTo(tick, state.player.name, move.point); return;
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
