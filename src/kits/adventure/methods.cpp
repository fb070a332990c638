#include "kits/adventure/methods.h"

#include "kits/adventure/acts.h"
#include "kits/adventure/definitions/define.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/solving/situation.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

namespace {

template <auto Make> struct Method;
template <class... Arguments, Step (*Make)(const Handle<Character>&, Arguments...)> struct Method<Make> {
    static void run(Tick& tick, Character& self, Arguments... arguments) {
        runNow(tick, Make({self.name}, arguments...));
    }
};

constexpr Step (*sayAs)(const Handle<Character>&, const Text&) = say;

template <class T> bool isHandleOf(const Tick& tick, Value value) {
    return value.isHandle() && tick.api.classOf(value).type == &T::describe();
}
bool isLadder(const Tick& tick, Value value) { return value.isHandle() && tick.api.classOf(value).name == "Ladder"; }

Hook functionOf(Tick& tick, Value handle, std::string_view name) {
    return {memberOf(tick, handle, tick.name(name)).function};
}

/// A Ladder gives its next rung each time that the step runs.
Step lineOf(Tick& tick, Character& self, Ref text) {
    const std::array<Ref, 2> arguments = {toScript(tick, Handle<Character>{self.name}), text};
    return isLadder(tick, text) ? Step::call(functionOf(tick, arguments[0], "say"), {arguments})
                                : say({self.name}, fromScript<Text>(tick, text));
}

Step faceAny(Tick& tick, const Handle<Character>& who, Ref way) {
    return Value(way).isHandle() ? faceToward(who, fromScript<Handle<Character>>(tick, way))
                                 : face(who, fromScript<Heading>(tick, way));
}

void faceNow(Tick& tick, Character& self, Ref way) { runNow(tick, faceAny(tick, {self.name}, way)); }
template <bool IsY> double coordinateOf(Tick& tick, Character& self) {
    Adventure& state = Adventure::of(tick);
    const Actor& actor = state.actor(self.name);
    if (tick.watcher && self.name == state.player.name)
        tick.watcher->readsCoordinate(IsY);
    else if (tick.watcher && !actor.path.empty())
        tick.watcher->doubt(fmt::format("where '{}' is in the middle of a walk", self.name));
    return IsY ? actor.at.y : actor.at.x;
}

Heading headingOf(Tick& tick, Character& self) { return Adventure::of(tick).actor(self.name).heading; }
bool isWalking(Tick& tick, Character& self) { return !Adventure::of(tick).actor(self.name).path.empty(); }
bool isHere(Tick& tick, Character& self) { return isPresent(tick, std::string(self.name)); }
std::vector<Handle<Item>> itemsOf(Tick& tick, Character& self) { return carried(Adventure::of(tick), {self.name}); }
std::string keyOfCharacter(Character& self) { return "character:" + self.name; }
std::string keyOfItem(Item& self) { return "item:" + self.name; }

Handle<Scene> leadOn(Tick& tick, Scene& self, const std::vector<Exit>& exits) {
    Handle<Scene> scene{self.name};
    addExits(tick, scene, exits);
    return scene;
}

template <class T> bool readHandle(Tick& tick, void* object, Value value) {
    if (!value.isNil() && !value.is(luawe::Tag::String) && !isHandleOf<T>(tick, value))
        raise("expected a {} or its name, got {}", T::describe().name, tick.vm.fullTypeName(value));
    static_cast<Handle<T>*>(object)->name = value.isNil() ? "" : nameIn(tick, value);
    return true;
}

template <class T> Value writeHandle(Tick& tick, const void* object) {
    const Definitions& definitions = *Adventure::of(tick).definitions;
    const T* found = definitions.find<T>(static_cast<const Handle<T>*>(object)->name);
    return found ? tick.handleOf(T::describe(), {static_cast<u32>(found - definitions.all<T>().data()), 1}) : Value();
}

bool readArea(Tick& tick, void* object, Value value) {
    Area& area = *static_cast<Area*>(object) = {};
    const bool hasPoints = value.is(luawe::Tag::Table) && !tick.memory.items(value).empty() &&
                           !tick.memory.items(value).front().isNumber();
    if (hasPoints) {
        area.corners = fromScript<std::vector<Vec2>>(tick, value);
        if (area.corners.size() >= 3 && area.corners.size() <= 256) return true;
    } else {
        const auto box = fromScript<std::vector<double>>(tick, value);
        if (box.size() == 4) area = Area::box(box[0], box[1], box[2], box[3]);
        if (box.size() == 4 || box.empty()) return true;
    }
    raise("an outline is {{ x, y, w, h }}, or a list of 3 to 256 corners such as {{ {{ 0, 0 }}, {{ 9, 0 }}, {{ 0, 9 "
          "}} }}");
}

Value writeArea(Tick& tick, const void* object) { return toScript(tick, static_cast<const Area*>(object)->corners); }

bool readPatch(Tick& tick, void* object, Value value) {
    return value.is(luawe::Tag::Table) && !tick.memory.items(value).empty() &&
           readArea(tick, &static_cast<Patch*>(object)->area, value);
}

bool readAction(Tick& tick, void* object, Value value) {
    Step& step = *static_cast<Step*>(object);
    const bool isTable = value.is(luawe::Tag::Table);
    if (value.is(luawe::Tag::String) || tick.play.objects.get<Text>(value) ||
        (isTable && tick.memory.object<luawe::Table>(value).used > 0)) {
        step = say({}, fromScript<Text>(tick, value));
    } else if (isTable) {
        const Tick::Nesting deeper(tick);
        step = Step::seq(fromScript<std::vector<Step>>(tick, value));
    } else if (isLadder(tick, value)) {
        step = Step::call(functionOf(tick, tick.api.handleOf(Adventure::describe()), "say"),
            {std::span<const Ref>(static_cast<const Ref*>(&value), 1)});
    } else if (isHandleOf<Script>(tick, value)) {
        step = runScript({nameIn(tick, value)});
    } else if (isHandleOf<Dialog>(tick, value)) {
        step = runDialog({nameIn(tick, value)});
    } else if (isHandleOf<Ending>(tick, value)) {
        step = finish({nameIn(tick, value)});
    } else {
        return false;
    }
    return true;
}

struct Act {};

Step goBackStep() { return goTo({}); }

} // namespace

void runNow(Tick& tick, Step step) { waitForTask(tick, startStep(tick, std::move(step))); }
void sayAsPlayer(Tick& tick, const Text& text) { runNow(tick, say({}, text)); }

void addMethods(Type& type, const Character* /*tag*/) {
    type.fields.insert(type.fields.end(),
        {
            computed<&coordinateOf<false>>("x", "Where their feet are."),
            computed<&coordinateOf<true>>("y", "Where their feet are."),
            computed<&headingOf>("facing", "The way that they look."),
            computed<&isWalking>("walking", "Whether they are on their way."),
            computed<&isHere>("present", "Whether they are in this scene."),
            computed<&itemsOf>("items", "What they carry."),
            computed<&keyOfCharacter>("knownAs", "Their name in state.known. They are known once they have spoken."),
        });
    type.functions = {
        function<&Method<sayAs>::run>("say", "text", "Speaks, and waits until the line is over.").waiting(),
        function<&lineOf>("line", "text", "The same as a step, for a list of actions.").reading(&Text::describe),
        function<&Method<mutter>::run>(
            "mutter", "text", "Speaks in the background: nothing waits, and a click does not end it."),
        function<&Method<walk>::run>(
            "walk", "point, facing", "Goes there by the shortest way, or as near as they can, and waits.")
            .waiting(),
        function<&Method<stroll>::run>("stroll", "point, facing", "The same in the background."),
        function<&faceNow>("face", "way", "Turns to a heading, or toward a character."),
        function<&Method<pose>::run>("pose", "clip", "Holds a clip until they next walk or speak."),
        function<&Method<play>::run>("play", "clip", "Plays one once through, and waits.").waiting(),
        function<&Method<place>::run>("place", "scene, point", "Puts them in a scene for good, or with nil in none."),
    };
}

void addMethods(Type& type, const Item* /*tag*/) {
    type.fields.push_back(
        computed<&keyOfItem>("knownAs", "Its name in state.known. It is known once it has been carried."));
}

void addMethods(Type& type, const Scene* /*tag*/) {
    type.functions = {function<&leadOn>("leads", "exits", "Adds exits, and returns the scene.")};
}

const Type& actType() {
    static const Type type = record<Act>("Act",
        "Steps that do later what the functions of adventure and of a Character do at once. With nil for a character, "
        "it is the player.",
        {},
        {
            function<sayAs>("say", "character, text", "See Character.say."),
            function<&mutter>("mutter", "character, text", "See Character.mutter."),
            function<&walk>("walk", "character, point, facing", "See Character.walk."),
            function<&stroll>("stroll", "character, point, facing", "See Character.stroll."),
            function<&faceAny>("face", "character, way", "See Character.face."),
            function<&pose>("pose", "character, clip", "See Character.pose."),
            function<&play>("play", "character, clip", "See Character.play."),
            function<&place>("place", "character, scene, point", "See Character.place."),
            function<&animate>("animate", "prop, clip", "See adventure.animate."),
            function<&give>("give", "item, character", "See adventure.give."),
            function<&takeAway>("takeAway", "item, character", "See adventure.takeAway."),
            function<&needItem>(
                "need", "item", "Flashes a line and ends the whole sequence, unless the player has the item."),
            function<&flash>("flash", "text", "See ui.flash."),
            function<&goTo>("goTo", "scene, point", "See adventure.goTo."),
            function<&goBackStep>("back", "", "See adventure.back."),
            function<&switchTo>("switchTo", "character", "See adventure.switchTo."),
            function<&runScript>("run", "script", "Runs a script, which may be defined later."),
            function<&runDialog>("talk", "dialog, node", "See adventure.talk."),
            function<&goToNode>("goToNode", "node", "See adventure.goToNode."),
            function<&endDialog>("endDialog", "", "See adventure.endDialog."),
            function<&minigame>("minigame", "minigame", "See adventure.minigame."),
            function<&finish>("finish", "ending", "See adventure.finish."),
        },
        {.passing = Passing::Object});
    return type;
}

void declareConverters(Api& api) {
    forEachKind([&]<class T>() {
        api.entity(T::describe());
        const std::string name(T::describe().name);
        api.converter({&Handle<T>::describe(), readHandle<T>, writeHandle<T>, name + " | string | nil", name});
    });
    api.converter({&Area::describe(), readArea, writeArea, "{ read number } | { read PointLike }", "{ Point }"});
    api.converter({.type = &Patch::describe(),
        .read = readPatch,
        .takes = "{ read number } | { read PointLike } | PatchOptions"});
    api.converter({.type = &Step::describe(),
        .read = readAction,
        .takes = "string | Text | { [string]: any } | Ladder | Script | Dialog | Ending",
        .readsText = true});
}

} // namespace clew::adventure
