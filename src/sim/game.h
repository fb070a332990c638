#pragma once

#include "content/mwl/definitions.h"
#include "luawe/vm/probe.h"
#include "sim/input/events.h"
#include "sim/kit.h"
#include "sim/saves/part.h"
#include "sim/updatable.h"
#include "text/fonts.h"

namespace clew {

struct Requests;
struct World;

/// Raise it with any change that gives the same World and input another future.
constexpr u64 simulationVersion = 2;

/// A game, ready to play: its content, its linked scripts and its kits. It never changes, so any number of
/// Worlds on any threads can share one.
class Game {
public:
    struct Options {
        Kits extraKits; ///< Beside the one that the manifest names.
        bool limitsWork = true;
        std::vector<std::string> arguments; ///< For the main script.
        /// Takes each printed line at once, in place of the tick's Requests. For a tick that may last minutes.
        void (*print)(std::string_view line) = nullptr;
        /// Takes over a tick whose input has lines of Luawe, which needs the compiler. Without it they do nothing.
        Requests (*stepWithLines)(World& world, const Input& input, luawe::Probe* probe) = nullptr;
    };

    Game();
    /// Gives null if it adds to `problems`. `available` are the kits that the manifest may name.
    static std::shared_ptr<const Game> make(
        Content content, const Kits& available, Diagnostics& problems, Options options);

    Content content;
    Fonts fonts{content};
    std::vector<std::string> languages; ///< That it can be played in, its own first.
    Options options;
    luawe::Program program;
    Api api{program};
    Kits kits;
    /// Those of all the kits that it could have had, for `clew check` to suggest. A page has fewer, so no script may
    /// see them.
    std::vector<std::string> otherModules;
    std::vector<const Updatable*> updatables; ///< Those of the kits that are.
    Definitions definitions;
    std::map<std::string, Value, std::less<>> hooks; ///< The function behind each HookName.
    /// Those that a listener for every action may care about: the game's own, and any that a script names.
    ActionSet namedActions = 0;
    double pixelsPerUnit = 1;
    double thingSize = 32;
    /// The same for two Games whose Worlds have the same futures and hashes. The engine's API is no part of it.
    u64 fingerprint = 0;
    /// The same for two Games only if a save of one goes on in the other with no update.
    u64 edition = 0;
    /// What every save carries.
    SharedPart vocabulary;
    SharedPart storedEdition;
    [[nodiscard]] const struct Vocabulary& ownVocabulary() const;

    /// In the world's units, which the screen is measured in too.
    [[nodiscard]] Vec2 screenSize() const {
        return Vec2{static_cast<double>(content.manifest.width), static_cast<double>(content.manifest.height)} /
               pixelsPerUnit;
    }
    /// A kit's content, by its type.
    template <class T> [[nodiscard]] const T& contentOf() const {
        return *static_cast<const T*>(findIn(kitContent_, T::describe()));
    }
    [[nodiscard]] std::span<const Any> kitContent() const { return kitContent_; }
    /// The one among `objects` that has this type.
    static const void* findIn(std::span<const Any> objects, const Type& type);

    /// The script that fires the [event] tags of "start". A game has it only if it has any [event].
    static constexpr std::string_view eventStarter = "@clew/start-events.luau";
    /// Whether a script can get hold of its own thread, and so could be resumed after it yields.
    bool namesThreads = false;

private:
    void chooseKits(const Kits& available, Diagnostics& problems);
    void readDefinitions(Diagnostics& problems);
    void listLanguages();
    void linkScripts();
    void takeFingerprint();

    std::vector<Any> kitContent_;
    mutable std::once_flag vocabularyRead_;
    mutable std::shared_ptr<const Vocabulary> ownVocabulary_;
};

} // namespace clew
