#pragma once

#include "core/memory/shared.h"
#include "kits/adventure/definitions/definitions.h"
#include "sim/tick.h"
#include "ui/widgets/reveal.h"

namespace clew::adventure {

/// A character as play has left them. There is one for each, in the Definitions's order.
struct Actor {
    /// Once a script has moved them, or they have been the player, scenes' lists no longer place them. Empty is
    /// nowhere.
    std::optional<std::string> scene;
    Vec2 at;
    Vec2 previous;
    Heading heading = Heading::Right;
    bool looksLeft = false;      ///< Kept while they look up or down.
    std::vector<Vec2> path;      ///< What is left to walk, last first.
    std::optional<Heading> face; ///< At the end of that.
    std::string held;            ///< A pose or a clip that a script chose.
    std::string pose = "idle";
    i64 posed = 0; ///< Ticks in that pose.
    bool shown = false;

    static const Type& describe();
};

/// A layer or a prop of the scene, as of the last tick.
struct Showing {
    bool shown = false;
    std::string clip;
    i64 played = 0;

    static const Type& describe();
};

struct Holding {
    std::string carrier;
    std::string item;
    u32 serial = 0; ///< The order of picking up.

    static const Type& describe();
};

/// A line that is being spoken.
struct Line {
    u32 serial = 0;
    std::string speaker;
    ui::Reveal reveal;
    i64 ticksLeft = 0; ///< Once it is whole.
    bool boxed = false;
    bool background = false;

    static const Type& describe();
};

/// The open dialog.
struct Talk {
    std::string dialog;
    std::string node;
    std::string next;
    bool ends = false;
    bool inLines = false;
    bool asks = false;
    std::optional<u32> answer;
    std::vector<u32> offered;   ///< Positions among the node's choices.
    std::vector<u32> lastWords; ///< The same, if using them all up would end the dialog.
    Id<Task> task;

    static const Type& describe();
};

/// What the player asked for.
struct Command {
    std::string verb;
    Handle<Item> item;
    std::string target;
    Text label;

    static const Type& describe();
};

/// Something on the screen that can be clicked, as of the last tick.
struct Mark {
    enum class Sort : u8 { Hotspot, Exit, Character, Item, Panel };
    Sort sort = Sort::Hotspot;
    std::string name;
    Text label;
    Area area;

    static const Type& describe();
};
const Type& describe(Mark::Sort);

/// The kit's state, and the module "@clew/adventure".
struct Adventure {
    static constexpr u8 wasTrue = 1;
    static constexpr u8 hasFired = 2;

    Shared<Definitions> definitions{Definitions()};
    bool checked = false;
    bool begun = false;
    Handle<Scene> scene;
    Handle<Character> player;
    Handle<Ending> ending;
    std::vector<Actor> cast;
    std::vector<Holding> holdings; ///< By carrier and item.
    std::vector<u8> triggers;      ///< For each of the scene's, those two bits.
    Talk talk;
    std::vector<std::string> outcomes; ///< Of the minigame that is being played.
    std::string outcome;
    Command current;
    std::optional<Command> errand; ///< Carried out once the player has walked there.

    Id<Scope> scope;
    Id<Scope> ambience;

    std::string verb = "look";
    bool hasChosenVerb = false; ///< Since the last command.
    Handle<Item> held;
    std::optional<Vec2> focus;
    Vec2 scroll;
    bool isScrolling = false;
    double veil = 0;
    bool veiling = false;
    u32 serial = 0;
    std::vector<Line> lines;
    std::vector<Showing> layers;
    std::vector<Showing> props;
    std::vector<Mark> marks;
    std::vector<Area> panelAreas;
    Pointing pointing = Pointing::Default;
    bool hovers = false;
    bool hidesCursor = false;
    i64 touched = 0; ///< Ticks that a finger has been on the scene.
    i64 sinceEnd = 0;

    TableRef debugRows;
    EventSlot entered;
    EventSlot gained;
    EventSlot finished;

    static Adventure& of(Tick& tick) { return tick.play.kit<Adventure>(); }
    /// Null before the first is entered.
    [[nodiscard]] const Scene* here() const { return definitions->find<Scene>(scene.name); }
    /// Refuses an unknown name.
    Actor& actor(std::string_view name) {
        return cast[&definitions->get<Character>(name) - definitions->characters.data()];
    }

    static const Type& describe();
};

/// What a solver leaves out of a situation until something depends on it.
namespace aspects {
constexpr std::string_view held = "the item in hand";
constexpr std::string_view verb = "the selected verb";
constexpr std::string_view inventory = "the order of the inventory";
constexpr std::string_view acquaintance = "who has spoken";
constexpr std::string_view poses = "the way that characters look";
} // namespace aspects

/// Whether an action, a dialog or a minigame has the player waiting.
bool isBusy(Tick& tick);
Handle<Scene> previousScene(Tick& tick);
/// From 1.
Handle<Scene> sceneNumbered(const Adventure& state, u32 number);
void setPreviousScene(Tick& tick, const Handle<Scene>& scene);
/// module.cpp has it.
void declareModule(Api& api);

} // namespace clew::adventure
