// The steps that wait for the player to decide something: dialogs and minigames.

#include "core/describe.h"
#include "kits/adventure/acts.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/state.h"
#include "sim/progress/records.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

namespace {

/// What a dialog says or does between questions is a task of its own, so a sequence that stops or fails leaves it open.
struct DialogStep {
    Handle<Dialog> dialog;
    std::string node;
    Id<Task> inner;

    bool start(Tick& tick) {
        Adventure& state = Adventure::of(tick);
        if (!state.talk.dialog.empty()) raise("the dialog '{}' is still open", state.talk.dialog);
        const Dialog& opened = state.definitions->get<Dialog>(dialog.name);
        state.talk = {
            .dialog = opened.name, .next = opened.node(node.empty() ? opened.start : node).name, .task = tick.task};
        return goOn(tick, false);
    }
    bool advance(Tick& tick) { return goOn(tick, false); }
    bool finish(Tick& tick) { return goOn(tick, true); }
    void cancel(Tick& tick) const {
        endTask(tick, inner);
        if (Talk& talk = Adventure::of(tick).talk; talk.dialog == dialog.name && !tick.play.tasks.pool.find(talk.task))
            talk = {};
    }

    static Step answer(Tick& tick, const Dialog& open, const Node& at, const Choice& chosen) {
        Talk& talk = Adventure::of(tick).talk;
        addToCount(tick, "chose", recordOfChoice(open, at, chosen));
        talk.next = chosen.next;
        talk.ends = chosen.ends;
        return open.echo ? Step::seq({say({}, chosen.text), chosen.run}) : chosen.run;
    }

    /// False if there is nothing to ask.
    static bool ask(Tick& tick, const Node& at) {
        const auto canFail = [](const Choice& each) { return each.once || !each.when.isEmpty(); };
        // All that matters to a solver is whether there is any.
        for (u32 i = 0; tick.watcher && i < at.choices.size() && std::ranges::all_of(at.choices, canFail); ++i) {
            if (isOffered(tick, i)) break;
        }
        const Unwatched unwatched(tick);
        const std::vector<u32> offered = choicesOffered(tick);
        Talk& talk = Adventure::of(tick).talk;
        talk.offered = offered;
        talk.lastWords = std::ranges::all_of(offered, [&](u32 each) { return at.choices[each].once; })
                             ? offered
                             : std::vector<u32>();
        tick.play.tasks.skipping &= offered.empty();
        return talk.asks = !offered.empty();
    }

    bool goOn(Tick& tick, bool hurries) {
        Adventure& state = Adventure::of(tick);
        Talk& talk = state.talk;
        while (hurries ? finishTask(tick, inner) : !tick.play.tasks.pool.find(inner)) {
            const Shared<Definitions> definitions = state.definitions;
            if (talk.dialog != dialog.name) return true;
            if (talk.ends) {
                talk = {};
                return true;
            }
            const Dialog& open = definitions->get<Dialog>(talk.dialog);
            talk.inLines = !talk.next.empty();
            if (talk.inLines) talk.node = std::exchange(talk.next, {});
            const Node& at = open.node(talk.node);
            const std::optional<u32> chosen = std::exchange(talk.answer, {});
            talk.asks = false;
            if (talk.inLines) {
                inner = startStep(tick, at.lines);
            } else if (chosen && *chosen < at.choices.size()) {
                inner = startStep(tick, answer(tick, open, at, at.choices[*chosen]));
            } else if (ask(tick, at)) {
                return false;
            } else {
                talk = {};
                return true;
            }
        }
        return false;
    }

    static const Type& describe() {
        static const Type type = stepType<DialogStep>(
            "RunDialog", {internal("dialog", &DialogStep::dialog), internal("node", &DialogStep::node),
                             internal("inner", &DialogStep::inner, Unmerged)});
        return type;
    }
};

/// With no node, it ends the dialog. Either way that happens once the running lines or choice are over.
struct SteerStep {
    std::string node;

    bool start(Tick& tick) const {
        Adventure& state = Adventure::of(tick);
        if (state.talk.dialog.empty()) return true;
        if (!node.empty()) state.talk.next = state.definitions->get<Dialog>(state.talk.dialog).node(node).name;
        state.talk.ends = node.empty();
        return true;
    }
    static bool advance(Tick& /*tick*/) { return true; }
    void finish(Tick& /*tick*/) const {}

    static const Type& describe() {
        static const Type type = stepType<SteerStep>("GotoNode", {internal("node", &SteerStep::node)});
        return type;
    }
};

struct MinigameStep {
    Minigame game;
    Id<Scope> scope;
    Id<Task> ending;
    bool isPlaying = false;

    bool start(Tick& tick) {
        Adventure& state = Adventure::of(tick);
        if (!state.outcomes.empty()) raise("another minigame is still being played");
        for (const Keyed<Step>& each : game.outcomes) state.outcomes.push_back(each.name);
        state.outcome.clear();
        isPlaying = true;
        tick.play.tasks.skipping = false;
        if (!tick.play.tasks.hurrying && !tick.pace.isStill)
            startTask(tick, {.step = game.play, .scope = scope = openScope(tick, false)});
        else if (tick.watcher)
            tick.watcher->passesOver(game.play);
        return advance(tick);
    }
    bool advance(Tick& tick) {
        const Step* chosen = isPlaying ? findKeyed(game.outcomes, Adventure::of(tick).outcome) : nullptr;
        if (chosen) {
            cancel(tick);
            ending = startStep(tick, *chosen);
        }
        return !isPlaying && !tick.play.tasks.pool.find(ending);
    }
    bool finish(Tick& tick) {
        if (advance(tick)) return true;
        tick.play.tasks.skipping &= !isPlaying;
        return !isPlaying && finishTask(tick, ending);
    }
    void cancel(Tick& tick) {
        endTask(tick, ending);
        if (scope) closeScope(tick, std::exchange(scope, {}));
        if (std::exchange(isPlaying, false)) {
            Adventure::of(tick).outcomes.clear();
            Adventure::of(tick).outcome.clear();
        }
    }

    static const Type& describe() {
        using M = MinigameStep;
        static const Type type = stepType<M>("PlayMinigame",
            {internal("game", &M::game), internal("scope", &M::scope, Cosmetic | Unmerged),
                internal("ending", &M::ending, Unmerged), internal("isPlaying", &M::isPlaying, Unmerged)});
        return type;
    }
};

} // namespace

Step runDialog(const Handle<Dialog>& dialog, const std::optional<std::string>& node) {
    return Step::of(DialogStep{dialog, node.value_or("")});
}
Step goToNode(const std::string& node) { return Step::of(SteerStep{node}); }
Step endDialog() { return Step::of(SteerStep()); }

std::string recordOfChoice(const Dialog& dialog, const Node& node, const Choice& choice) {
    return fmt::format("{}/{}/{:.512}", dialog.name, node.name, choice.identity());
}

bool isOffered(Tick& tick, u32 choice) {
    const Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Dialog& dialog = definitions->get<Dialog>(state.talk.dialog);
    const Node& node = dialog.node(state.talk.node);
    const Choice& each = node.choices.at(choice);
    return each.when.holds(tick) && (!each.once || countOf(tick, "chose", recordOfChoice(dialog, node, each), 1) == 0);
}

std::vector<u32> choicesOffered(Tick& tick) {
    const Adventure& state = Adventure::of(tick);
    const size_t count = state.definitions->get<Dialog>(state.talk.dialog).node(state.talk.node).choices.size();
    std::vector<u32> offered;
    for (u32 i = 0; i < count; ++i) {
        if (isOffered(tick, i)) offered.push_back(i);
    }
    return offered;
}

Step minigame(const Minigame& game) {
    if (game.outcomes.empty()) raise("a minigame needs its outcomes");
    return Step::of(MinigameStep{game});
}

void reportOutcome(Tick& tick, const std::string& outcome) {
    Adventure& state = Adventure::of(tick);
    if (state.outcomes.empty()) raise("no minigame is being played");
    if (std::ranges::find(state.outcomes, outcome) == state.outcomes.end())
        raise("this minigame has no outcome '{:.64}'{}", outcome,
            suggestion(outcome, std::vector<std::string_view>(state.outcomes.begin(), state.outcomes.end())));
    state.outcome = outcome;
}

const Type& Minigame::describe() {
    static const Type type = record<Minigame>("Minigame",
        "A part of the game that is not played with verbs. The solver tries each outcome in place of playing it.",
        {
            field("play", &Minigame::play,
                "Runs until something calls adventure.outcome, and then ends with all that it made. Its widgets must "
                "be awake or modal."),
            field("outcomes", &Minigame::outcomes, "From the name of each to what follows it."),
        });
    return type;
}

void checkNodeOf(const Any& step, const Definitions& definitions, const Dialog* around) {
    if (const auto* opens = step.as<DialogStep>(); opens && !opens->node.empty())
        static_cast<void>(definitions.get<Dialog>(opens->dialog.name).node(opens->node));
    const auto* steers = step.as<SteerStep>();
    if (steers && !steers->node.empty() && around) static_cast<void>(around->node(steers->node));
}

void declareDialogActs(Api& api) {
    for (const Type* type : {&DialogStep::describe(), &SteerStep::describe(), &MinigameStep::describe()})
        api.object(*type);
}

} // namespace clew::adventure
