#pragma once // Public.

#include "content/content.h"
#include "sim/binding/api.h"
#include "sim/input.h"

namespace clew {

class DataWriter;
class Game;
struct Action;
struct Edition;
struct Play;
struct World;
namespace update {
class Merge;
class Reenactment;
} // namespace update

/// What a genre adds to the floor. A kit itself never changes: all its state is one described struct in the
/// World, and all its content another in the Game.
class Kit {
public:
    /// The state of a kit that has none.
    static const Type& noState();

    struct Traits {
        std::string_view name;
        const Type* state = &noState();
        const Type* content = nullptr; ///< Its fields are outermost tags in the game's .mwl files.
        double pixelsPerUnit = 1;
        double thingSize = 32; ///< Of a new thing, in those units.
        /// It also joins any game, whatever the manifest names, in which a script requires "@clew/" and its name.
        bool joins = false;
        bool always = false;        ///< It is part of every game, and its phases come after any other kit's.
        bool solvable = false;      ///< It has the solver's functions.
        std::string_view module;    ///< One in Luawe that scripts may require.
        std::string_view ownScript; ///< One of its modules, which is linked in even if no script requires it.
        std::span<const Type* const> innerTags; ///< For the reference: those that it reads from a list of Tags.
    };

    explicit Kit(const Traits& given) : traits(given) {}
    Kit(const Kit&) = delete;
    Kit& operator=(const Kit&) = delete;
    virtual ~Kit() = default;

    const Traits traits;

    /// Adds its kinds, globals and steps.
    virtual void declare(Api& /*api*/) const {}
    /// Actions that every game on it has, unless the game's own [action] replaces one.
    virtual void addActions(std::vector<Action>& /*actions*/) const {}
    /// The source of a module of its own that is written in Luawe, such as "@clew/screens", or nothing.
    [[nodiscard]] virtual std::string_view script(std::string_view /*module*/) const { return {}; }
    /// Finds what is wrong with its content by trying it in a World that is then dropped.
    virtual void check(Tick& /*tick*/, Diagnostics& /*problems*/) const {}

    /// Every `state.place` that it can put in a save.
    [[nodiscard]] virtual std::vector<std::string> places(const World& /*booted*/) const { return {}; }

    /// For telling a title screen: a number that stands for the menu that the player is in, or 0 if there are only
    /// loose buttons. Nothing if there is neither.
    [[nodiscard]] virtual std::optional<u64> menuShown(const World& /*world*/) const { return std::nullopt; }

    // These are in the order of a tick. The first two run only in a Play's first, around the main script.
    virtual void prepare(Tick& /*tick*/) const {}
    virtual void start(Tick& /*tick*/) const {}
    /// Before anything else sees the input, some of which it may claim.
    virtual void listen(Tick& /*tick*/) const {}
    /// Before scripts run.
    virtual void begin(Tick& /*tick*/) const {}
    /// A message has come from a service.
    virtual void receive(Tick& /*tick*/, std::string_view /*message*/) const {}
    /// A line has come from the editor's console.
    virtual void evaluate(Tick& /*tick*/, std::string_view /*line*/) const {}
    /// Before things move and touch.
    virtual void move(Tick& /*tick*/) const {}
    /// After things have touched.
    virtual void settle(Tick& /*tick*/) const {}

    /// Gives any new thing the kit's own defaults.
    virtual void adopt(Tick& /*tick*/, Thing& /*thing*/) const {}
    /// A script is about to make a thing. The kit may refuse.
    virtual void admit(Tick& /*tick*/) const {}
    // For an update, in this order. A kit whose state names all that it refers to needs none of them.
    /// Before the new game's boot, which should begin where the old game's did.
    virtual void recall(Tick& /*tick*/, const Play& /*base*/, const Edition& /*old*/) const {}
    /// That boot must get past a new wait. True if the task was waiting for something of the kit's, which has ended.
    virtual bool dismiss(Tick& /*tick*/, Id<Task> /*waiter*/) const { return false; }
    /// May set up in both games what the saved World set up after its boot.
    virtual void reenact(update::Reenactment& /*again*/) const {}
    /// The statement that made one of its objects is gone. It must run no script.
    virtual void discard(Tick& /*tick*/, Value /*object*/) const {}
    /// Merges its state. It may refuse, and then the save has only its named data.
    virtual void merge(update::Merge& merge) const;

    /// May write its name and a table into a save's named data, which readNamed gets back, or else nil.
    virtual void writeNamed(const World& /*world*/, DataWriter& /*out*/) const {}
    virtual void readNamed(Tick& /*tick*/, Value /*saved*/) const {}
    /// A save's named data has replaced the State's, `place` included.
    virtual void resume(Tick& /*tick*/) const {}

    // For a solver. Between ticks it applies a command, and then steps with no input until the kit is settled again.
    /// Whether the game is waiting for the player.
    [[nodiscard]] virtual bool isSettled(Tick& /*tick*/) const { return true; }
    /// By name, all that the player can do while it is.
    [[nodiscard]] virtual std::vector<std::string> commands(Tick& /*tick*/) const { return {}; }
    virtual void apply(Tick& /*tick*/, const std::string& /*command*/) const {}
    /// The name of the ending that the game has come to.
    [[nodiscard]] virtual std::optional<std::string> ending(Tick& /*tick*/) const { return std::nullopt; }
    /// Whether that ending is no win.
    [[nodiscard]] virtual bool hasLost(Tick& /*tick*/) const { return false; }

    /// Something that a game should let its player reach, and the record that is counted as they do.
    struct Milestone {
        std::string record;
        std::string label;
    };
    [[nodiscard]] virtual std::vector<Milestone> milestones(Tick& /*tick*/) const { return {}; }

    struct Gesture {
        Input input;
        bool isLast = false;
        i64 ticks = 12; ///< Before the next.
    };
    /// The next thing that a player would do to carry out a command. Refuses if there is no way.
    [[nodiscard]] virtual Gesture gesture(Tick& /*tick*/, const std::string& /*command*/) const {
        refuse("this kit cannot turn a command into input");
    }

    /// For a kit that is not played by commands, and searches for itself.
    struct Solution {
        struct Missed {
            std::string what; ///< Its name, or else its kind.
            Vec2 at;
        };

        bool complete = false;
        bool cutShort = false;
        std::vector<Input> inputs; ///< For each tick, from the World's next.
        std::vector<Missed> missed;
        std::vector<Vec2> deadEnds;
    };
    /// Nothing if the World has nobody to search with.
    [[nodiscard]] virtual std::optional<Solution> solveLevel(const World& /*world*/) const { return std::nullopt; }

    /// Under every thing, and over every thing. The brush is in the world's units, and then in the screen's.
    virtual void drawBelow(Scene& /*scene*/) const {}
    virtual void drawAbove(Scene& /*scene*/) const {}
};

using Kits = std::vector<const Kit*>;

} // namespace clew
