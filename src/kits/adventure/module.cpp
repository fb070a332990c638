// The adventure as scripts see it.

#include "kits/adventure/acts.h"
#include "kits/adventure/definitions/define.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/methods.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/verbs.h"
#include "kits/adventure/solving/commands.h"
#include "kits/adventure/view/explorer.h"
#include "kits/adventure/view/hud.h"

namespace clew::adventure {

namespace {

template <class T> std::vector<Handle<T>> listOf(Adventure& state) {
    std::vector<Handle<T>> all;
    for (const T& each : state.definitions->all<T>()) all.push_back({each.name});
    return all;
}

std::vector<Handle<Verb>> verbsOffered(Adventure& state) {
    std::vector<Handle<Verb>> all;
    for (const Verb* each : state.definitions->offeredVerbs()) all.push_back({each->name});
    return all;
}

std::vector<std::string> hotspotsHere(Tick& tick) {
    const Targets targets(tick);
    std::vector<std::string> names;
    names.reserve(targets.all.size());
    for (const Targets::Target& each : targets.all) names.push_back(each.hotspot->name);
    return names;
}

std::optional<std::string> flagOfExit(Adventure& state, u32 number) {
    const Scene* scene = state.here();
    const bool has = scene && number >= 1 && number <= scene->exits.size() &&
                     !scene->exits[number - 1].needs.flag.empty();
    return has ? std::optional(scene->exits[number - 1].needs.flag) : std::nullopt;
}

std::vector<Handle<Item>> playersItems(Adventure& state) { return carried(state); }
bool hasItem(Tick& tick, Adventure& state, const Handle<Item>& item, const Handle<Character>& who) {
    return carries(tick, state.definitions->get<Item>(item.name).name, who);
}
void setHeld(Tick& tick, Adventure& /*state*/, const Handle<Item>& item) { holdItem(tick, item); }
void setVerb(Adventure& state, const std::string& verb) {
    state.verb = verb.empty() ? verb : state.definitions->get<Verb>(verb).name;
    state.hasChosenVerb = true;
}
std::optional<Command> currentCommand(Adventure& state) {
    return state.current.target.empty() ? std::nullopt : std::optional(state.current);
}
void goBack(Tick& tick) { runNow(tick, goTo({})); }

void goToScene(Tick& tick, const Handle<Scene>& scene, std::optional<Vec2> arrival) {
    if (!scene) raise("expected a Scene or its name, got nil");
    runNow(tick, goTo(scene, arrival));
}

/// Hurries whatever is going on and then, if there is a command, that and all that comes of it.
struct PerformStep {
    std::string command;

    bool start(Tick& tick) {
        if (command.empty() && isSettled(tick)) return true;
        if (isSettled(tick)) checkListed(tick, command);
        tick.play.tasks.hurrying = true;
        if (isSettled(tick)) applyCommand(tick, std::exchange(command, {}));
        return false;
    }
    bool advance(Tick& tick) { return !tick.play.tasks.hurrying && start(tick); }
    bool finish(Tick& tick) { return advance(tick); }

    static const Type& describe() {
        static const Type type = stepType<PerformStep>(
            "Perform", {internal("command", &PerformStep::command, Unmerged)});
        return type;
    }
};

Step perform(const std::optional<std::string>& command) { return Step::of(PerformStep{command.value_or("")}); }

std::vector<Function> moduleFunctions() {
    return {
        function<&setUp>("setup", "setup", "Says how the game begins."),
        function<&define<Scene>>("scene", "scene",
            "Defines one, and returns its handle. So do the next eight. A name that is taken is an error."),
        function<&define<Item>>("item", "item", "Defines one."),
        function<&define<Character>>("character", "character", "Defines one."),
        function<&defineSpeaker>("speaker", "speaker", "Defines a voice with no body."),
        function<&define<Dialog>>("dialog", "dialog", "Defines one. Its handle serves as the action that opens it."),
        function<&define<Script>>("script", "script", "Defines one."),
        function<&define<Verb>>("verb", "verb", "Defines one."),
        function<&define<Ending>>("ending", "ending", "Defines one. Its handle serves as the action that comes to it."),
        function<&define<HotspotPanel>>("hotspotPanel", "panel", "Defines one."),
        function<&replaceDefinition>("replace", "handle, definition",
            "Defines any of those anew, under the name that it has. It cannot be the scene or the dialog that is "
            "showing."),
        function<&hotspotAt>("hotspotAt", "point", "The name of the hotspot at a point of the scene, or nil."),

        function<&sayAsPlayer>("say", "text", "The player speaks. A text or a Ladder by itself serves as this action.")
            .waiting(),
        function<&Now<give>::run>("give", "item, character", "Adds it to their items, or the player's."),
        function<&Now<takeAway>::run>("takeAway", "item, character", "Removes it."),
        function<&hasItem>("has", "item, character", "Whether they carry it."),
        function<&hasNeeded>("need", "item", "The same for the player, and flashes a line if not."),
        function<&goToScene>("goTo", "scene, point", "Fades to a scene, and waits until the picture has changed.")
            .waiting(),
        function<&goBack>("back", "", "The same to the previous one.").waiting(),
        function<&Now<switchTo>::run>("switchTo", "character",
            "Makes them the player, wherever they are. The last one stays behind, with their own items.")
            .waiting(),
        function<&Now<animate>::run>(
            "animate", "prop, clip", "Plays a clip of one of the scene's props, and waits for it to go once through.")
            .waiting(),
        function<&Now<runDialog>::run>("talk", "dialog, node", "Opens a dialog, and waits until it closes.").waiting(),
        function<&Now<goToNode>::run>(
            "goToNode", "node", "Moves the open dialog there, once the running lines or choice are over."),
        function<&Now<endDialog>::run>("endDialog", "", "Closes it then."),
        function<&Now<minigame>::run>("minigame", "minigame", "Plays one, and waits until its outcome has run.")
            .waiting(),
        function<&reportOutcome>("outcome", "name", "Ends the minigame in that way."),
        function<&Now<finish>::run>("finish", "ending", "Ends the game. It never returns.").waiting(),
        function<&invoke>("invoke", "verb, hotspot, item", "Does what a click on the hotspot of that name would."),
        function<&Now<perform>::run>("perform", "command",
            "For tests: hurries until the game is settled, does one of `commands` if given, and hurries again.")
            .waiting(),
        function<&explore>("_explore", "path"),
        function<&flagOfExit>("_flagOfExit", "number"),

        ui::maker<VerbBar::describe>("verbBar"),
        ui::maker<VerbCoin::describe>("verbCoin"),
        ui::maker<InventoryBar::describe>("inventoryBar"),
        ui::maker<DialogBox::describe>("dialogBox"),
        ui::maker<speechBubbleType>("speechBubble"),
        ui::maker<characterPanelType>("characterPanel"),
        ui::maker<cursorType>("cursor"),
        ui::maker<overlayType>("hotspotOverlay"),
    };
}

void checkAdventure(const void* self) {
    const auto& state = *static_cast<const Adventure*>(self);
    if (!state.definitions || state.cast.size() != state.definitions->characters.size())
        raise("its cast is not its characters");
}

} // namespace

void declareModule(Api& api) {
    api.module("@clew/adventure", Adventure::describe(), std::array{&actType()});
    for (const TypeGetter type : {VerbBar::describe, VerbCoin::describe, InventoryBar::describe, DialogBox::describe,
             speechBubbleType, characterPanelType, cursorType, overlayType, PerformStep::describe})
        api.object(type());
}

const Type& Adventure::describe() {
    using A = Adventure;
    static const Type type = [] {
        Type made = record<A>("adventure",
            "Scenes, verbs, items and dialogs. Its conditions are item, held, scene, player, and adventure with "
            "\"started\", \"busy\" or \"talking\".",
            {
                field("here", &A::scene, "The scene that the player is in, or nil before the first.")
                    .with(ReadOnly | Unmerged),
                computed<&previousScene>("previous", "The one before it, or nil."),
                field("player", &A::player, "The character that the player steers.").with(ReadOnly | Unmerged),
                computed<&playersItems>("inventory", "What they carry, in the order of picking up."),
                field("held", &A::held, "The item in their hand, or nil.")
                    .with(Cosmetic)
                    .setBy(function<&setHeld>("held", "value")),
                field("selectedVerb", &A::verb, "The name of the one that a click does.")
                    .with(Cosmetic)
                    .setBy(function<&setVerb>("selectedVerb", "value")),
                computed<&currentCommand>("command", "The command that is being answered, or nil."),
                field("focus", &A::focus, "A point for a scrolling scene to show in place of the player, or nil.")
                    .with(Cosmetic),
                field("scope", &A::scope, "What is made inside it goes when the scene is left.")
                    .with(ReadOnly | Unmerged),
                field("endingReached", &A::ending, "The ending that the game has come to, or nil.").with(ReadOnly),
                computed<&listOf<Scene>>("scenes", "In the order of defining."),
                computed<&listOf<Item>>("items", "In the order of defining."),
                computed<&listOf<Character>>("characters", "In the order of defining, with the speakers."),
                computed<&verbsOffered>("verbs", "Those that the player is offered."),
                computed<&hotspotsHere>("hotspots", "The names of those that are there now."),
                computed<&isSettled>("settled", "The game is waiting for the player."),
                computed<&listCommands>("commands", "All that they can do then which something answers, by name."),
                field("debugRows", &A::debugRows, "More MenuItems for the debug menu.").with(Cosmetic),
                field("entered", &A::entered, "Happens with a scene as the picture changes to it."),
                field("gained", &A::gained, "Happens with an item as the player gets it."),
                field("finished", &A::finished, "Happens with an ending."),
                internal("book", &A::definitions),
                internal("hasChosenVerb", &A::hasChosenVerb, Cosmetic),
                internal("checked", &A::checked),
                internal("begun", &A::begun, Unmerged),
                internal("cast", &A::cast, Unmerged),
                internal("holdings", &A::holdings, Cosmetic | Unmerged),
                internal("triggers", &A::triggers, Unmerged),
                internal("talk", &A::talk, Unmerged),
                internal("outcomes", &A::outcomes),
                internal("chosenOutcome", &A::outcome),
                internal("answering", &A::current),
                internal("errand", &A::errand),
                internal("ambience", &A::ambience),
                internal("scroll", &A::scroll, Cosmetic),
                internal("glides", &A::isScrolling, Cosmetic),
                internal("veil", &A::veil, Cosmetic).range(0, 1),
                internal("veiling", &A::veiling),
                internal("serial", &A::serial, Cosmetic | Unmerged),
                internal("lines", &A::lines, Cosmetic),
                internal("layers", &A::layers, Cosmetic | Unmerged),
                internal("props", &A::props, Cosmetic | Unmerged),
                internal("marks", &A::marks, Cosmetic),
                internal("panelAreas", &A::panelAreas, Cosmetic),
                internal("pointing", &A::pointing, Cosmetic),
                internal("hovers", &A::hovers, Cosmetic),
                internal("hidesCursor", &A::hidesCursor, Cosmetic),
                internal("touched", &A::touched, Cosmetic),
                internal("sinceEnd", &A::sinceEnd, Cosmetic),
            },
            {}, {.check = checkAdventure, .locate = [](void* context, RawId) -> void* {
                     return &A::of(Tick::from(context));
                 }});
        made.functions = moduleFunctions();
        return made;
    }();
    return type;
}

} // namespace clew::adventure
