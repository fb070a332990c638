#include "kits/adventure/definitions/definitions.h"

#include "core/describe.h"
#include "kits/adventure/methods.h"
#include "kits/adventure/state.h"

namespace clew::adventure {

namespace {

/// Scripts hold these by handle. They are shared between copies of a World, so nothing may write to one.
template <class T> Type definition(std::string_view name, std::string_view doc, std::initializer_list<Field> fields) {
    Type type = record<T>(name, doc, fields, {}, {.locate = [](void* context, RawId id) -> void* {
        const std::vector<T>& all = Adventure::of(Tick::from(context)).definitions->all<T>();
        return id.index < all.size() ? const_cast<T*>(&all[id.index]) : nullptr;
    }});
    for (Field& field : type.fields) field.traits |= ReadOnly;
    addMethods(type, static_cast<const T*>(nullptr));
    return type;
}

void checkArea(const void* self) {
    const size_t count = static_cast<const Area*>(self)->corners.size();
    if (count > 256 || count == 1 || count == 2) raise("an area has from 3 to 256 corners");
}

} // namespace

Rect Area::bounds() const {
    Vec2 low = corners.empty() ? Vec2() : corners[0];
    Vec2 high = low;
    for (const Vec2 each : corners) {
        low = {maths::min(low.x, each.x), maths::min(low.y, each.y)};
        high = {maths::max(high.x, each.x), maths::max(high.y, each.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

double Perspective::scaleAt(double y) const {
    return maths::lerp(far, near, maths::clamp((y - farY) / maths::max(nearY - farY, 1), 0, 1));
}

const Node& Dialog::node(std::string_view wanted) const {
    std::vector<std::string_view> names;
    for (const Node& each : nodes) {
        if (each.name == wanted) return each;
        names.push_back(each.name);
    }
    raise("the dialog '{}' has no node '{:.64}'{}", name, wanted, suggestion(wanted, names));
}

ScratchList<const Verb*> Definitions::offeredVerbs() const {
    ScratchList<const Verb*> offered;
    for (const Handle<Verb>& each : setup.verbs) {
        if (const Verb* verb = find<Verb>(each.name)) offered.push_back(verb);
    }
    for (size_t i = 0; setup.verbs.empty() && i < verbs.size(); ++i) offered.push_back(&verbs[i]);
    return offered;
}

const Type& describe(Heading /*tag*/) {
    static const Type type = choice<Heading>("Heading", "The way that a character looks.",
        {"right", "downRight", "down", "downLeft", "left", "upLeft", "up", "upRight"});
    return type;
}

const Type& describe(Side /*tag*/) {
    static const Type type = choice<Side>("ExitSide",
        "An edge of a scene: back is into its depth, and near is toward the player.",
        {"left", "right", "back", "near"});
    return type;
}

const Type& describe(Delivery /*tag*/) {
    static const Type type = choice<Delivery>(
        "Delivery", "Whether lines show in a bubble and the log, or in the log alone.", {"bubble", "log"});
    return type;
}

const Type& describe(Pointing /*tag*/) {
    static const Type type = choice<Pointing>(
        "CursorKind", "The pointer over a hotspot.", {"default", "look", "use", "talk", "take", "exit"});
    return type;
}

const Type& describe(Layout /*tag*/) {
    static const Type type = choice<Layout>("HudLayout",
        "A verb bar and an inventory; a verb coin and an inventory; a top bar, panels, a log and a wheel; or only the "
        "developer's keys.",
        {"default", "radial", "rich", "none"});
    return type;
}

const Type& Area::describe() {
    static const Type type = record<Area>("Outline",
        "{ x, y, w, h }, or the corners of a polygon as { { x, y }, { x, y }, ... }.",
        {internal("corners", &Area::corners)}, {}, {.check = checkArea});
    return type;
}

const Type& Hotspot::describe() {
    using H = Hotspot;
    static const Type type = record<H>("Hotspot",
        "Something that a verb can reach. Where two overlap, the first has the click.",
        {
            field("name", &H::name,
                "Its own in its scene. With no area it takes the box of the prop of that name, and comes and goes with "
                "it."),
            field("label", &H::label, "For the player; its name by default."),
            field("area", &H::area, "Where it can be clicked."),
            field("when", &H::when, "It is there only while this holds."),
            field("walkTo", &H::walkTo, "Where the player goes first, for any verb but look."),
            field("facing", &H::facing, "The way that they then look; toward it by default."),
            field("cursor", &H::cursor, "The pointer over it."),
            field("look", &H::look, "Answers that verb."),
            field("use", &H::use, "Answers that verb."),
            field("talk", &H::talk, "Answers that verb."),
            field("take", &H::take, "Answers that verb."),
            field("give", &H::give, "Answers a verb of that name, if the game has one."),
            field("verbs", &H::verbs, "From any other verb to its answer."),
            field("useWith", &H::useWith, "From an item to what using it here does."),
            field("useWithAny", &H::useWithAny, "Answers an item that neither it nor the item pairs."),
            internal("exit", &H::exit),
        });
    return type;
}

const Type& Exit::describe() {
    static const Type type = record<Exit>("Exit",
        "A way out of a scene. It becomes a hotspot named exit:SCENE, or exit:back.",
        {
            field("to", &Exit::to, "With none, it leads back the way that the player came."),
            field("label", &Exit::label, "Default: the title of that scene."),
            field("side", &Exit::side, "With no area, it is a strip along this edge."),
            field("area", &Exit::area, "Where it can be clicked."),
            field("walkTo", &Exit::walkTo, "Where the player leaves from, and stands on coming in this way."),
            field("arrive", &Exit::arrive, "Where they then stand; at the exit that leads back by default."),
            field("when", &Exit::when, "It is there only while this holds."),
            field("needs", &Exit::needs, "It is there either way, but leads on only while this holds."),
            field("blocked", &Exit::blocked, "What happens otherwise."),
            field("look", &Exit::look, "In place of the setup's exitLook."),
            field("take", &Exit::take, "In place of its exitTake."),
        });
    return type;
}

const Type& Backdrop::describe() {
    static const Type type = record<Backdrop>("SceneLayer", "One plane of a scene's picture.",
        {
            field("image", &Backdrop::image, "Drawn from the scene's top left."),
            field("depth", &Backdrop::depth, "The cast stands at 0, so a layer above that is in front of it."),
            field("parallax", &Backdrop::parallax, "How far it moves as the scene scrolls."),
            field("when", &Backdrop::when, "It is drawn only while this holds."),
        });
    return type;
}

const Type& Prop::describe() {
    static const Type type = record<Prop>("Prop", "A picture in a scene, which characters can pass behind.",
        {
            field("name", &Prop::name, "For adventure.animate, and for a hotspot."),
            field("image", &Prop::image, "A picture or a sheet."),
            field("at", &Prop::at, "Its top left."),
            field("frame", &Prop::frame, "Of the sheet."),
            field("clip", &Prop::clip, "Or one of its clips, which plays from when the scene is entered."),
            field("baseline", &Prop::baseline, "Whoever stands above this y is behind it. Its bottom by default."),
            field("depth", &Prop::depth, "As a layer's."),
            field("when", &Prop::when, "It is there only while this holds."),
        });
    return type;
}

const Type& Patch::describe() {
    static const Type type = record<Patch>("Patch", "A part of a floor, or a hole in one. An outline alone will do.",
        {field("area", &Patch::area, "It may be concave, and may overlap others."),
            field("when", &Patch::when, "It counts only while this holds.")});
    return type;
}

const Type& Perspective::describe() {
    using P = Perspective;
    static const Type type = record<P>("Perspective", "How the size and speed of characters follow their y.",
        {
            field("farY", &P::farY, "At and above this, the scale is `far`."),
            field("far", &P::far, "1 is their own size.").range(0.01, 100),
            field("nearY", &P::nearY, "At and below this, it is `near`."),
            field("near", &P::near, "1 is their own size.").range(0.01, 100),
        });
    return type;
}

const Type& Trigger::describe() {
    static const Type type = record<Trigger>("SceneTrigger",
        "Queues an action as its condition becomes true. Entering the scene arms it.",
        {
            field("name", &Trigger::name, "What a save knows it by after an update; its number by default."),
            field("when", &Trigger::when, "Looked at whenever no action is running."),
            field("run", &Trigger::run, "The action."),
            field("once", &Trigger::once, "At most once each time that it is armed."),
        });
    return type;
}

const Type& Role::describe() {
    static const Type type = record<Role>("SceneActor", "Someone who stands in a scene as it is entered.",
        {
            field("character", &Role::character, "Who."),
            field("at", &Role::at, "Their feet."),
            field("facing", &Role::facing, "The way that they look."),
            field("when", &Role::when, "They are there only while this holds."),
        });
    return type;
}

const Type& Scene::describe() {
    static const Type type = definition<Scene>("Scene",
        "A place in the story. Its name will do wherever one is wanted.",
        {
            field("name", &Scene::name, "What saves and commands know it by."),
            field("title", &Scene::title, "For the player; its name by default."),
            field("layers", &Scene::layers, "Its picture. With none it is drawn as a sketch."),
            field("music", &Scene::music, "Plays from when it is entered, until another scene has other music."),
            field("size", &Scene::size,
                "Default: that of its first layer with a parallax of 1. One larger than the view scrolls."),
            field("floors", &Scene::floors,
                "Where characters can walk: the setup's by default, and anywhere if the list is empty."),
            field("holes", &Scene::holes, "Where they cannot."),
            field("perspective", &Scene::perspective, "Makes them smaller further back."),
            field("props", &Scene::props, "Pictures that stand in it."),
            field("hotspots", &Scene::hotspots, "What verbs can reach."),
            field("exits", &Scene::exits, "The ways out."),
            field("derived", &Scene::derived, "Given the scene once all are defined, it returns more exits."),
            field("triggers", &Scene::triggers, "What happens by itself."),
            field("actors", &Scene::actors, "Who else is there. An empty list leaves out the player too."),
            field("enter", &Scene::enter, "Queued as it is entered."),
            field("leave", &Scene::leave, "Queued as it is left, before the next one's `enter`."),
            field("ambience", &Scene::ambience,
                "Runs in the background, and ends with all that it made as the scene is left."),
        });
    return type;
}

const Type& Item::describe() {
    static const Type type = definition<Item>("InventoryItem",
        "Something to carry. Its name will do wherever one is wanted.",
        {
            field("name", &Item::name, "What saves and commands know it by."),
            field("label", &Item::label, "For the player; its name by default."),
            field("description", &Item::description, "What the player says on looking at it."),
            field("lore", &Item::lore, "For a codex."),
            field("image", &Item::image, "A picture or a sheet."),
            field("frame", &Item::frame, "Of the sheet."),
            field("clip", &Item::clip, "One of its clips, which goes round in place of the frame."),
            field("useWith", &Item::useWith, "From another item, or a hotspot's name, to what the two do together."),
            field("useSelf", &Item::useSelf, "Answers a click on it while it is in hand."),
        });
    return type;
}

const Type& Character::describe() {
    using C = Character;
    static const Type type = definition<C>("Character",
        "Someone who speaks and, unless made by adventure.speaker, stands in scenes.",
        {
            field("name", &C::name, "What saves and commands know them by."),
            field("label", &C::label, "For the player; their name by default."),
            field("lore", &C::lore, "For a codex."),
            field("image", &C::image,
                "A sheet with the clips idle, walk, talk and wait, each of which may also come as walk-up, "
                "walk-downLeft and so on."),
            field("portrait", &C::portrait, "For the dialog box and a panel."),
            field("drawnFacing", &C::drawnFacing,
                "The way that clips with no direction look. They are mirrored for the other."),
            field("w", &C::w, "Default: that of their picture.").range(0, 1e4),
            field("h", &C::h, "The same. With no picture, one who is wider than tall has four legs.").range(0, 1e4),
            field("speed", &C::speed, "In pixels a second.").range(1, 1e5),
            field("color", &C::color, "Of their lines."),
            field("delivery", &C::delivery, "Where those show."),
            field("start", &C::start, "Where the player stands when nothing else says."),
            field("playable", &C::playable, "While it holds, the action \"switch\" can make them the player."),
            field("hotspot", &C::hotspot,
                "Makes them answer verbs wherever they stand. It needs no name, label or area."),
            internal("bodiless", &C::bodiless),
        });
    return type;
}

const Type& Choice::describe() {
    static const Type type = record<Choice>("DialogChoice",
        "Something that the player can answer. Afterwards the same node's choices come back, unless it says otherwise.",
        {
            field("text", &Choice::text, "Its words."),
            field("name", &Choice::name,
                "What saves and commands know it by; its words in the game's own language by default."),
            field("when", &Choice::when, "It is offered only while this holds."),
            field("once", &Choice::once, "It is not offered again."),
            field("run", &Choice::run, "What follows."),
            field("next", &Choice::next, "The node to go to then."),
            field("ends", &Choice::ends, "Whether the dialog is then over."),
        });
    return type;
}

const Type& Node::describe() {
    static const Type type = record<Node>("DialogNode",
        "One step of a dialog. With no choice to offer, the dialog ends.",
        {
            field("name", &Node::name, "Its own in its dialog."),
            field("lines", &Node::lines, "Spoken on coming to it. Any action will do."),
            field("choices", &Node::choices, "Offered after them."),
        });
    return type;
}

const Type& Dialog::describe() {
    static const Type type = definition<Dialog>("Dialog", "A conversation.",
        {
            field("name", &Dialog::name, "What saves know it by."),
            field("nodes", &Dialog::nodes, "Its steps."),
            field("start", &Dialog::start, "The one that it opens on; the first by default."),
            field("boxed", &Dialog::boxed,
                "Whether the lines of its nodes wait for a click in the dialog box, or are in bubbles like any other."),
            field("echo", &Dialog::echo, "Whether the player says each choice aloud."),
        });
    return type;
}

const Type& Script::describe() {
    static const Type type = definition<Script>("Script", "An action with a name. It serves as an action itself.",
        {field("name", &Script::name, "For Act.run."), field("run", &Script::run, "The action.")});
    return type;
}

const Type& Verb::describe() {
    static const Type type = definition<Verb>("Verb",
        "Something to do to a hotspot. One named look, use, talk or take replaces that.",
        {
            field("name", &Verb::name, "One word, for commands."),
            field("label", &Verb::label, "For the player; its name by default."),
            field("default", &Verb::fallback, "Answers for a hotspot that does not."),
            internal("preset", &Verb::preset),
        });
    return type;
}

const Type& Ending::describe() {
    static const Type type = definition<Ending>("Ending", "One way for the game to be over.",
        {
            field("name", &Ending::name, "For the solver's report."),
            field("title", &Ending::title, "On the end card. With neither this nor a text there is no card."),
            field("text", &Ending::text, "Under that. A click on the card goes back to the title."),
            field("lost", &Ending::lost, "It is no win, so a state that leads only to such endings is a dead end."),
        });
    return type;
}

const Type& HotspotPanel::describe() {
    using P = HotspotPanel;
    static const Type type = definition<P>("HotspotPanel",
        "A part of the screen that answers verbs in every scene. It draws nothing.",
        {
            field("name", &P::name, "Its own among panels."),
            field("area", &P::area, "A click in here never reaches the scene."),
            field("when", &P::when, "It is there only while this holds."),
            field("hotspots", &P::hotspots, "Their areas are on the screen."),
        });
    return type;
}

const Type& Setup::describe() {
    static const Type type = record<Setup>("AdventureSetup", "How an adventure begins, and what holds all through it.",
        {
            field("scene", &Setup::scene, "The first. It is entered as soon as no other stage is showing."),
            field("player", &Setup::player, "The character that the player steers."),
            field("start", &Setup::start, "Queued after that scene's `enter`."),
            field("finale", &Setup::finale, "Queued straight after that, to try an ending."),
            field("flags", &Setup::flags, "Set before anything happens."),
            field("verbs", &Setup::verbs, "Those that are offered; all by default."),
            field("layout", &Setup::layout, "The widgets that it starts with."),
            field("view", &Setup::view,
                "The part of the screen that shows the scene; what the layout leaves by default."),
            field("transition", &Setup::transition, "How one scene gives way to the next."),
            field("walkOnClick", &Setup::walkOnClick, "Whether a click on the floor sends the player there."),
            field("floors", &Setup::floors, "For a scene that has none."),
            field(
                "exitLook", &Setup::exitLook, "Answers a look at an exit. With none, the player says where it leads."),
            field("exitTake", &Setup::exitTake, "Answers a take. With none, that leaves by it."),
            field("useWithFail", &Setup::useWithFail, "Answers an item that is used where nothing else does."),
            field("unreachable", &Setup::unreachable, "Answers when no way leads to a hotspot's walkTo."),
        });
    return type;
}

const Type& Definitions::describe() {
    static const Type type = record<Definitions>("Book", "",
        {
            internal("setup", &Definitions::setup),
            internal("scenes", &Definitions::scenes),
            internal("items", &Definitions::items),
            internal("characters", &Definitions::characters),
            internal("dialogs", &Definitions::dialogs),
            internal("scripts", &Definitions::scripts),
            internal("verbs", &Definitions::verbs),
            internal("endings", &Definitions::endings),
            internal("panels", &Definitions::panels),
        });
    return type;
}

} // namespace clew::adventure
