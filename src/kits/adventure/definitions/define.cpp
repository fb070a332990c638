#include "kits/adventure/definitions/define.h"

#include "core/strings.h"
#include "kits/adventure/definitions/outlines.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/state.h"
#include "kits/adventure/view/hud.h"
#include "sim/binding/convert.h"
#include "text/sentences.h"

namespace clew::adventure {

namespace {

constexpr size_t definitionLimit = 10'000;
constexpr size_t cornerLimit = 256;

Origin originNow(Tick& tick) {
    const Diagnostic here = tick.vm.diagnose("");
    return {here.file, here.line, here.column};
}

void labelByName(Text& label, const std::string& name) {
    if (label.empty()) label = {name};
}

template <class T, class Name> void checkUnique(const std::vector<T>& all, Name nameOf, std::string_view what) {
    for (auto each = all.begin(); each != all.end(); ++each) {
        const std::string& name = std::invoke(nameOf, *each);
        if (name.empty()) raise("a {} needs a name", what);
        if (std::ranges::find(all.begin(), each, name, nameOf) != each)
            raise("it has two of the {} '{:.64}'", what, name);
    }
}

void checkCorners(const std::vector<Patch>& floors, const std::vector<Patch>& holes) {
    size_t corners = 0;
    for (const std::vector<Patch>* list : {&floors, &holes}) {
        for (const Patch& each : *list) corners += each.area.corners.size();
    }
    if (corners > cornerLimit) raise("its floors and holes have {} corners, and the limit is {}", corners, cornerLimit);
}

void addExit(Scene& scene, const Exit& exit) {
    const std::string plain = "exit:" + (exit.to ? exit.to.name : "back");
    std::string name = plain;
    for (int count = 2; std::ranges::find(scene.hotspots, name, &Hotspot::name) != scene.hotspots.end(); ++count)
        name = fmt::format("{}:{}", plain, count);
    scene.hotspots.push_back({.name = name,
        .label = exit.label,
        .area = exit.area,
        .when = exit.when,
        .walkTo = exit.walkTo,
        .cursor = Pointing::Exit,
        .look = exit.look,
        .take = exit.take,
        .exit = static_cast<u32>(scene.exits.size())});
    scene.exits.push_back(exit);
}

// Each of these fills in what was left out, and refuses what cannot be right whatever else is defined.

void complete(Tick& tick, Scene& scene) {
    for (const Outlines& drawn : tick.game.contentOf<Drawings>().outlines) {
        if (drawn.scene == scene.name) drawn.addTo(scene);
    }
    labelByName(scene.title, scene.name);
    checkUnique(scene.hotspots, &Hotspot::name, "hotspot");
    checkCorners(scene.floors.value_or(std::vector<Patch>()), scene.holes);
    for (Hotspot& hotspot : scene.hotspots) {
        labelByName(hotspot.label, hotspot.name);
        if (hotspot.area.corners.empty() &&
            std::ranges::find(scene.props, hotspot.name, &Prop::name) == scene.props.end())
            raise("the hotspot '{:.64}' needs an area, or a prop of its name", hotspot.name);
    }
    for (size_t i = 0; i < scene.triggers.size(); ++i) {
        if (scene.triggers[i].name.empty()) scene.triggers[i].name = fmt::format("{}", i + 1);
    }
    checkUnique(scene.triggers, &Trigger::name, "trigger");
    for (const Exit& exit : std::exchange(scene.exits, {})) addExit(scene, exit);
}

void complete(Tick& tick, Character& character) {
    labelByName(character.label, character.name);
    const Asset* image = tick.game.content.find(AssetKind::Image, character.image);
    const double height = std::round(tick.game.screenSize().y * 0.3);
    if (character.w == 0) character.w = image ? image->frames[0].w : std::round(height * 0.4);
    if (character.h == 0) character.h = image ? image->frames[0].h : height;
    if (!character.hotspot) return;
    character.hotspot->name = character.name;
    if (character.hotspot->label.empty()) character.hotspot->label = character.label;
}

void complete(Tick& /*tick*/, Dialog& dialog) {
    if (dialog.nodes.empty()) raise("it needs a node");
    if (dialog.nodes[0].name.empty()) dialog.nodes[0].name = "start";
    if (dialog.start.empty()) dialog.start = dialog.nodes[0].name;
    checkUnique(dialog.nodes, &Node::name, "node");
    static_cast<void>(dialog.node(dialog.start));
    for (const Node& node : dialog.nodes) {
        checkUnique(node.choices, &Choice::identity, "choice");
        for (const Choice& each : node.choices) {
            if (!each.next.empty()) static_cast<void>(dialog.node(each.next));
        }
    }
}

void complete(Tick& /*tick*/, Verb& verb) {
    labelByName(verb.label, verb.name);
    if (!isPlainName(verb.name) ||
        std::ranges::count(splitWords("go choose become outcome inspect combine wait"), verb.name) > 0)
        raise("its name must be one word, and none of go, choose, become, outcome, inspect, combine and wait");
}

void complete(Tick& /*tick*/, HotspotPanel& panel) {
    checkUnique(panel.hotspots, &Hotspot::name, "hotspot");
    for (Hotspot& hotspot : panel.hotspots) labelByName(hotspot.label, hotspot.name);
}

void complete(Tick& /*tick*/, Item& item) { labelByName(item.label, item.name); }
void complete(Tick& /*tick*/, Script& /*script*/) {}
void complete(Tick& /*tick*/, Ending& /*ending*/) {}

void checkHotspot(const Definitions& definitions, const Hotspot& hotspot) {
    for (const Keyed<Step>& each : hotspot.verbs) static_cast<void>(definitions.get<Verb>(each.name));
    for (const Keyed<Step>& each : hotspot.useWith) static_cast<void>(definitions.get<Item>(each.name));
}

void checkPartner(const Definitions& definitions, const std::string& name) {
    const auto hasIt = [&](const auto& owner) {
        return std::ranges::find(owner.hotspots, name, &Hotspot::name) != owner.hotspots.end();
    };
    if (!definitions.find<Character>(name) && std::ranges::none_of(definitions.scenes, hasIt) &&
        std::ranges::none_of(definitions.panels, hasIt))
        static_cast<void>(definitions.get<Item>(name));
}

void checkFact(const Definitions& definitions, const Condition::Fact& fact) {
    if (fact.kind == "item" || fact.kind == "held") static_cast<void>(definitions.get<Item>(fact.name));
    if (fact.kind == "scene" || fact.kind == "visited") static_cast<void>(definitions.get<Scene>(fact.name));
    if (fact.kind == "player") static_cast<void>(definitions.get<Character>(fact.name));
}

struct Around {
    const Dialog* dialog = nullptr;
    const Scene* scene = nullptr;
};

/// Refuses the first name inside a described object, steps and all, that the Definitions does not have.
void checkNames(const Definitions& definitions, const Type& type, const void* object, Around around = {}) {
    if (&type == &Dialog::describe()) around.dialog = static_cast<const Dialog*>(object);
    if (&type == &Scene::describe()) around.scene = static_cast<const Scene*>(object);
    forEachKind([&]<class T>() {
        const auto* handle = static_cast<const Handle<T>*>(object);
        if (&type == &Handle<T>::describe() && *handle) static_cast<void>(definitions.get<T>(handle->name));
    });
    if (&type == &Hotspot::describe()) checkHotspot(definitions, *static_cast<const Hotspot*>(object));
    if (&type == &Condition::Fact::describe()) checkFact(definitions, *static_cast<const Condition::Fact*>(object));
    if (&type == &Item::describe()) {
        for (const Keyed<Step>& each : static_cast<const Item*>(object)->useWith) checkPartner(definitions, each.name);
    }
    if (const auto* any = static_cast<const Any*>(object); type.form == Form::Any && *any) {
        checkNodeOf(*any, definitions, around.dialog);
        checkPropOf(*any, definitions, around.scene);
        checkNames(definitions, *any->type(), any->data(), around);
    }
    for (size_t i = 0; type.form == Form::List && i < type.list.size(object); ++i)
        checkNames(definitions, type.element(), type.elementOf(object, i), around);
    for (const Field& field : type.fields) {
        if (field.saved()) checkNames(definitions, field.type(), field.in(object), around);
    }
}

template <class T> T completed(Tick& tick, const T& definition) {
    const Adventure& state = Adventure::of(tick);
    T made = definition;
    made.origin = originNow(tick);
    explained([&] { return fmt::format("the {} '{:.64}'", T::describe().name, made.name); },
        [&] {
            complete(tick, made);
            if (state.checked) checkNames(*state.definitions, T::describe(), &made);
        });
    return made;
}

template <class T> void replace(Tick& tick, const std::string& name, Value given) {
    const Value table = tick.memory.clone(given);
    tick.pin(table);
    if (tick.memory.get(table, "name").isNil()) tick.memory.set(table, "name", tick.name(name));
    T made = completed(tick, fromScript<T>(tick, table));
    Adventure& state = Adventure::of(tick);
    if (made.name != name) raise("the {} '{:.64}' must keep its name", T::describe().name, name);
    const bool isShowing = std::is_same_v<T, Scene> ? state.scene.name == name
                                                    : std::is_same_v<T, Dialog> && state.talk.dialog == name;
    if (isShowing) raise("the {} '{:.64}' is showing; replace it from elsewhere", T::describe().name, name);
    if constexpr (std::is_same_v<T, Character>) made.bodiless = state.definitions->get<Character>(name).bodiless;
    std::vector<T>& all = state.definitions.edit().all<T>();
    tick.vm.spend(all.size());
    *std::ranges::find(all, name, &T::name) = std::move(made);
}

void addDerivedExits(Tick& tick, const Handle<Scene>& scene) {
    const Hook derived = Adventure::of(tick).definitions->get<Scene>(scene.name).derived;
    if (!derived.isNil())
        addExits(tick, scene, fromScript<std::vector<Exit>>(tick, tick.vm.call(derived, {toScript(tick, scene)})));
}

} // namespace

void replaceDefinition(Tick& tick, Ref handle, TableRef definition) {
    bool isKnown = false;
    forEachKind([&]<class T>() {
        if (!Value(handle).isHandle() || tick.api.classOf(handle).type != &T::describe()) return;
        isKnown = true;
        const std::string name = fromScript<Handle<T>>(tick, handle).name;
        replace<T>(tick, name, definition);
        if (std::is_same_v<T, Scene> && Adventure::of(tick).checked) addDerivedExits(tick, {name});
    });
    if (!isKnown)
        raise("expected what adventure.item, adventure.scene or the like gave, got {}", tick.vm.fullTypeName(handle));
}

template <class T> Handle<T> define(Tick& tick, const T& definition) {
    Adventure& state = Adventure::of(tick);
    const std::string_view kind = T::describe().name;
    if (trim(definition.name).empty()) raise("every {} needs a name", kind);
    T made = completed(tick, definition);
    std::vector<T>& all = state.definitions.edit().all<T>();
    tick.vm.spend(all.size());
    const auto same = std::ranges::find(all, made.name, &T::name);
    if constexpr (std::is_same_v<T, Verb>) {
        if (same != all.end() && same->preset) return {(*same = std::move(made)).name};
    }
    if (same != all.end()) raise("the {} '{:.64}' is defined already; adventure.replace changes one", kind, made.name);
    if (all.size() == definitionLimit) raise("there are {} of these, which is the limit", definitionLimit);
    if constexpr (std::is_same_v<T, Character>) state.cast.push_back({.at = made.start, .previous = made.start});
    return {all.emplace_back(std::move(made)).name};
}

template Handle<Scene> define(Tick&, const Scene&);
template Handle<Item> define(Tick&, const Item&);
template Handle<Character> define(Tick&, const Character&);
template Handle<Dialog> define(Tick&, const Dialog&);
template Handle<Script> define(Tick&, const Script&);
template Handle<Verb> define(Tick&, const Verb&);
template Handle<Ending> define(Tick&, const Ending&);
template Handle<HotspotPanel> define(Tick&, const HotspotPanel&);

Handle<Character> defineSpeaker(Tick& tick, const Character& speaker) {
    Character made = speaker;
    made.bodiless = true;
    return define(tick, made);
}

void addExits(Tick& tick, const Handle<Scene>& scene, const std::vector<Exit>& exits) {
    Definitions& definitions = Adventure::of(tick).definitions.edit();
    auto& changed = const_cast<Scene&>(definitions.get<Scene>(scene.name));
    for (const Exit& exit : exits) {
        tick.vm.spend(changed.hotspots.size() * changed.exits.size() + 1);
        addExit(changed, exit);
    }
}

void setUp(Tick& tick, const Setup& setup) {
    Adventure& state = Adventure::of(tick);
    if (state.checked || state.definitions->setup.scene)
        raise("an adventure is set up once, before the main script first waits");
    if (!setup.scene) raise("the setup needs the first scene");
    checkCorners(setup.floors, {});
    Setup& kept = state.definitions.edit().setup = setup;
    kept.origin = originNow(tick);
    state.player = setup.player;
    layOutHud(tick);
}

void definePresetVerbs(Tick& tick) {
    for (const char* label : {"Look", "Use", "Talk", "Take"})
        define(
            tick, Verb{.name = toLower(label[0]) + std::string(label + 1), .label = sentence(label), .preset = true});
}

bool checkDefinitions(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    // NOLINTNEXTLINE(modernize-loop-convert): adding exits moves the scenes.
    for (size_t i = 0; i < state.definitions->scenes.size(); ++i)
        addDerivedExits(tick, {state.definitions->scenes[i].name});

    const Definitions& definitions = *state.definitions;
    for (const Outlines& drawn : tick.game.contentOf<Drawings>().outlines)
        drawn.place.attempt(tick.requests.warnings, [&] { static_cast<void>(definitions.get<Scene>(drawn.scene)); });
    bool isWhole = true;
    const auto check = [&]<class T>(const T& each, const std::string& what) {
        if (const std::optional<std::string> why = errorOf([&] { checkNames(definitions, T::describe(), &each); })) {
            tick.fail({each.origin.file, each.origin.line, each.origin.column, fmt::format("{}: {}", what, *why)});
            isWhole = false;
        }
    };
    check(definitions.setup, "the setup");
    forEachKind([&]<class T>() {
        for (const T& each : definitions.all<T>())
            check(each, fmt::format("the {} '{}'", T::describe().name, each.name));
    });
    if (isWhole && !definitions.setup.scene && tick.requests.errors.empty())
        tick.fail({.file = tick.game.content.manifest.main.name,
            .message = "an adventure needs adventure.setup({ scene = ... }) before its main script first waits"});
    return isWhole && definitions.setup.scene;
}

} // namespace clew::adventure
