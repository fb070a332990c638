#pragma once // Public.

#include "content/content.h"
#include "sim/binding/api.h"
#include "sim/input/controls.h"
#include "text/sentences.h"

namespace clew {

class Game;
struct Action;
struct World;

/// What a genre adds to the engine. A kit itself never changes: all its state is one described struct in the
/// World, and all its content another in the Game. It may also derive from Solvable, RouteFinder and Updatable.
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
        bool hasExplorer = false;   ///< Begun at the place "@explorer", it shows a browser of what the game defines.
        bool readsImages = false;   ///< Its ticks look at pixels, so a hosted page must have every image beforehand.
        std::string_view module;    ///< One in Luawe that scripts may require.
        std::string_view ownScript; ///< One of its modules, which is linked in even if no script requires it.
        /// One in Luawe that runs the game's [event] tags. Its `fire` is called with "start" as the game begins.
        std::string_view eventModule;
        /// One in Luawe that is a whole kind of game, built on `module`. To require it is to require that too.
        std::string_view genreModule;
        std::span<const Type* const> innerTags;    ///< For the reference: those that it reads from a list of Tags.
        std::span<const Sentence> sentences;       ///< What it says to players.
        std::span<const Sentence> moduleSentences; ///< What `module` says.
        std::span<const Sentence> genreSentences;  ///< What `genreModule` says.

        /// Those for scripts to require. Any of them may be empty.
        [[nodiscard]] std::array<std::string_view, 3> modules() const { return {module, eventModule, genreModule}; }
    };

    explicit Kit(const Traits& given) : traits(given) {}
    Kit(const Kit&) = delete;
    Kit& operator=(const Kit&) = delete;
    virtual ~Kit() = default;

    const Traits traits;

    /// Null unless the kit also derives from that.
    template <class Interface> [[nodiscard]] const Interface* as() const {
        return dynamic_cast<const Interface*>(this);
    }

    /// Adds its kinds, globals and steps.
    virtual void declare(Api& /*api*/) const {}
    /// Actions that every game on it has, unless the game's own [action] replaces one.
    virtual void addActions(std::vector<Action>& /*actions*/) const {}
    /// The source of a module of its own that is written in Luawe, such as "@clew/screens", or nothing.
    [[nodiscard]] virtual std::string_view script(std::string_view /*module*/) const { return {}; }
    /// Finds what is wrong with its content by trying it in a World that is then dropped.
    virtual void check(Tick& /*tick*/, Diagnostics& /*problems*/) const {}

    /// For telling a title screen: a number that stands for the menu that the player is in, or 0 if there are only
    /// loose buttons. Nothing if there is neither.
    [[nodiscard]] virtual std::optional<u64> menuShown(const World& /*world*/) const { return std::nullopt; }

    /// Whether something of its own takes a tap at that pixel, which the on-screen controls then leave to it.
    [[nodiscard]] virtual bool takesTapAt(const World& /*world*/, Vec2 /*pixel*/) const { return false; }

    // These are in the order of a tick. The first two run only in a Play's first, around the main script.
    virtual void prepare(Tick& /*tick*/) const {}
    virtual void start(Tick& /*tick*/) const {}
    /// Before anything else sees the input, some of which it may claim.
    virtual void listen(Tick& /*tick*/) const {}
    /// Before scripts run.
    virtual void begin(Tick& /*tick*/) const {}
    /// A message has come from a service.
    virtual void receive(Tick& /*tick*/, std::string_view /*message*/) const {}
    /// Before things move and touch.
    virtual void move(Tick& /*tick*/) const {}
    /// After things have touched.
    virtual void settle(Tick& /*tick*/) const {}

    /// Gives any new thing the kit's own defaults.
    virtual void adopt(Tick& /*tick*/, Thing& /*thing*/) const {}

    /// Under every thing, and over every thing. The brush is in the world's units, and then in the screen's.
    virtual void drawBelow(DrawContext& /*scene*/) const {}
    virtual void drawAbove(DrawContext& /*scene*/) const {}
    /// On an upright phone: over the finished picture, and round it. The brush is in the game's pixels.
    virtual void drawAround(DrawContext& /*scene*/) const {}
};

using Kits = std::vector<const Kit*>;

} // namespace clew
