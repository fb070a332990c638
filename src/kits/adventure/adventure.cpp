#include "kits/adventure/adventure.h"

#include "core/describe/notation.h"
#include "kits/adventure/definitions/outlines.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/methods.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/speech.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/play/verbs.h"
#include "kits/adventure/saves/merge.h"
#include "kits/adventure/saves/named.h"
#include "kits/adventure/sentences.h"
#include "kits/adventure/solving/commands.h"
#include "kits/adventure/solving/situation.h"
#include "kits/adventure/view/debug.luau.h"
#include "kits/adventure/view/draw.h"
#include "kits/adventure/view/hud.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

namespace {

bool isRunning(Tick& tick) { return Adventure::of(tick).checked && !tick.play.tasks.isStopped(rootScope); }

bool isInMode(Tick& tick, std::string_view mode) {
    if (mode == "started") return static_cast<bool>(Adventure::of(tick).scene);
    if (mode == "talking") return !Adventure::of(tick).talk.dialog.empty();
    if (mode != "busy") raise(R"(an adventure is "started", "busy" or "talking", not '{:.64}')", mode);
    return isBusy(tick);
}

bool isInHand(Tick& tick, std::string_view item) {
    if (tick.watcher) tick.watcher->inspects(aspects::held);
    return Adventure::of(tick).held.name == item;
}

template <class T> void checkDefined(Tick& tick, std::string_view name) {
    static_cast<void>(Adventure::of(tick).definitions->get<T>(name));
}

std::string subjectNamed(Tick& tick, std::string_view name) {
    const Definitions& definitions = *Adventure::of(tick).definitions;
    const bool isItem = definitions.find<Item>(name) != nullptr;
    const bool isCharacter = definitions.find<Character>(name) != nullptr;
    if (isItem && isCharacter)
        raise("'{0}' is both an item and a character: write \"item:{0}\" or \"character:{0}\"", name);
    if (tick.watcher && (isCharacter || name.starts_with("character:"))) tick.watcher->inspects(aspects::acquaintance);
    return fmt::format("{}{}", isItem ? "item:" : isCharacter ? "character:" : "", name);
}

class AdventureKit final : public Kit, public Solvable, public Updatable {
public:
    AdventureKit()
        : Kit({.name = "adventure",
              .state = &Adventure::describe(),
              .content = &Drawings::describe(),
              .joins = true,
              .hasExplorer = true,
              .ownScript = "@clew/adventure-debug",
              .sentences = sentences}) {}

    void declare(Api& api) const override {
        declareModule(api);
        declareConverters(api);
        declareActs(api);
        api.facts.push_back(
            {"item", [](Tick& tick, std::string_view name) { return carries(tick, name); }, checkDefined<Item>});
        api.facts.push_back({"held", isInHand, checkDefined<Item>});
        api.facts.push_back(
            {"scene", [](Tick& tick, std::string_view name) { return Adventure::of(tick).scene.name == name; },
                checkDefined<Scene>});
        api.facts.push_back(
            {"player", [](Tick& tick, std::string_view name) { return Adventure::of(tick).player.name == name; },
                checkDefined<Character>});
        api.facts.push_back({"adventure", isInMode});
        api.subjectNamed = subjectNamed;
    }

    void addActions(std::vector<Action>& actions) const override {
        const auto add = [&](const char* id, std::string_view keys, bool debug = false) {
            parseNotation(
                typeOf<std::vector<Control>>(), &actions.emplace_back(Action{.id = id, .debug = debug}).keys, keys);
        };
        add("secondary", "mouse:right, backspace, pad:east");
        add("verb", "v, mouse:middle, pad:rightShoulder");
        add("reveal", "tab, pad:leftShoulder");
        add("skip", "period, pad:north");
        add("switch", "c, pad:west");
        add("overlay", "f1", true);
        add("debugMenu", "f2", true);
    }

    [[nodiscard]] std::string_view script(std::string_view module) const override {
        return module == traits.ownScript ? debugScript : "";
    }

    [[nodiscard]] std::vector<std::string> places(const World& booted) const override {
        std::vector<std::string> names;
        for (const Scene& scene : booted.play.kit<Adventure>().definitions->scenes) names.push_back(scene.name);
        return names;
    }

    void prepare(Tick& tick) const override { definePresetVerbs(tick); }

    void start(Tick& tick) const override {
        Adventure& state = Adventure::of(tick);
        if (!checkDefinitions(tick)) return;
        state.checked = true;
        if (const ScratchList<const Verb*> verbs = state.definitions->offeredVerbs();
            !verbs.empty() && std::ranges::find(verbs, state.verb, &Verb::name) == verbs.end())
            state.verb = verbs[0]->name;
        // What the main script gave away before there was a player is theirs.
        for (Holding& each : state.holdings) each.carrier = each.carrier.empty() ? state.player.name : each.carrier;
        for (const std::string& flag : state.definitions->setup.flags)
            tick.memory.set(tick.play.state.flags, flag, Value::boolean(true));
    }

    void listen(Tick& tick) const override {
        if (isRunning(tick)) steerPointer(tick);
    }

    void begin(Tick& tick) const override {
        Adventure& state = Adventure::of(tick);
        for (Actor& actor : state.cast) actor.previous = actor.at;
        if (!isRunning(tick)) return;
        if (!std::exchange(state.begun, true)) enqueue(tick, opening());
        if (!tick.play.tasks.hurrying && state.scene) obeyPlayer(tick);
        tick.play.tasks.skipping |= tick.play.tasks.hurrying && tick.play.tasks.isBusy();
        state.veil = maths::clamp(state.veil + (state.veiling ? 1 : -1) * toSeconds(1.0) / fadeSeconds, 0, 1);
    }

    void move(Tick& tick) const override {
        Adventure& state = Adventure::of(tick);
        if (!isRunning(tick)) return;
        if (tick.play.tasks.hurrying && !state.talk.asks) finishTask(tick, state.talk.task);
        advanceLines(tick);
        moveCast(tick);
        if (!isBusy(tick)) {
            state.current = {};
            sampleTriggers(tick);
        }
        if (!isBusy(tick)) runErrand(tick);
    }

    void settle(Tick& tick) const override {
        Adventure& state = Adventure::of(tick);
        if (std::exchange(state.hidesCursor, false)) tick.play.screen.cursor = CursorMode::Visible;
        if (!state.checked) return;
        tick.play.tasks.hurrying &= !adventure::isSettled(tick);
        if (!isRunning(tick)) return;
        const Unwatched unwatched(tick);
        poseCast(tick);
        showScene(tick);
        markTargets(tick);
    }

    void merge(update::Merge& merge) const override { mergeAdventure(merge); }
    void writeNamed(const World& world, DataWriter& out) const override { writeProgress(world.play, out); }
    void readNamed(Tick& tick, Value saved) const override { readProgress(tick, saved); }

    [[nodiscard]] bool isSettled(Tick& tick) const override { return adventure::isSettled(tick); }
    [[nodiscard]] std::vector<std::string> commands(Tick& tick) const override { return listCommands(tick); }
    void apply(Tick& tick, const std::string& command) const override { applyCommand(tick, command); }
    [[nodiscard]] std::vector<std::string> candidates(Tick& tick) const override { return listCandidates(tick); }
    [[nodiscard]] bool allows(Tick& tick, const std::string& command) const override {
        return isAllowed(tick, command);
    }
    [[nodiscard]] Fact fact(Tick& tick, std::string_view name) const override { return readFact(tick, name); }
    void setFact(Tick& tick, std::string_view name, const Fact& value) const override { writeFact(tick, name, value); }
    void digest(Tick& tick, ByteWriter& out) const override { digestSituation(tick, out); }
    [[nodiscard]] std::span<const Bearing> bearings() const override { return ownBearings(); }
    [[nodiscard]] bool isQuiet(Tick& tick, const Any& step) const override { return isQuietAct(tick, step); }
    [[nodiscard]] bool changesStory(const Any& step) const override { return adventure::changesStory(step); }
    [[nodiscard]] std::string_view storyNatives() const override {
        return "adventure.give adventure.takeAway adventure.goTo adventure.back adventure.switchTo adventure.talk "
               "adventure.finish adventure.invoke adventure.perform adventure.replace Character.place Act.give "
               "Act.takeAway Act.goTo Act.back Act.switchTo Act.talk Act.finish Act.place Act.run";
    }
    [[nodiscard]] bool standsFor(const Type& widget) const override {
        return &widget == &DialogBox::describe() || &widget == &VerbCoin::describe();
    }
    [[nodiscard]] bool isPlayerWalking(Tick& tick) const override {
        Adventure& state = Adventure::of(tick);
        return state.player && !state.actor(state.player.name).path.empty();
    }
    [[nodiscard]] bool isPointAndClick() const override { return true; }
    [[nodiscard]] std::optional<Ground> ground(Tick& tick) const override { return groundOf(tick); }
    [[nodiscard]] std::optional<Gesture> gesture(Tick& tick, const std::string& command) const override {
        return gestureToward(tick, command);
    }
    [[nodiscard]] std::vector<Milestone> milestones(Tick& tick) const override {
        return milestonesOf(*Adventure::of(tick).definitions);
    }

    [[nodiscard]] std::optional<std::string> ending(Tick& tick) const override {
        return Adventure::of(tick).ending ? std::optional(Adventure::of(tick).ending.name) : std::nullopt;
    }
    [[nodiscard]] bool hasLost(Tick& tick) const override {
        return Adventure::of(tick).ending &&
               Adventure::of(tick).definitions->get<Ending>(Adventure::of(tick).ending.name).lost;
    }

    void drawBelow(DrawContext& context) const override { drawScene(context, false); }
    void drawAbove(DrawContext& context) const override { drawScene(context, true); }
};

} // namespace

const Kit& kit() {
    static const AdventureKit made;
    return made;
}

} // namespace clew::adventure
