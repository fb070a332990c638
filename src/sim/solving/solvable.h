#pragma once

// What `clew solve` asks of a kit. A kit derives from one of these beside Kit.

#include "core/maths/geometry.h"
#include "sim/basics.h"
#include "sim/input/events.h"

#include <functional>
#include <variant>

namespace clew {

class ByteWriter;
struct World;

/// What a member of the API has to do with the outcome of a game. One that is not listed may change anything.
struct Bearing {
    enum class Sort : u8 {
        Changes,
        Reads,     ///< It changes nothing.
        Shows,     ///< It reads and changes only `aspect`; see Watcher::keeps.
        Decorates, ///< The same, of an aspect that can never be kept. The solver cannot follow what depends on it.
        Skipped,   ///< The solver never runs its first argument, and with no other it does nothing.
    };
    std::string_view member; ///< As "state.holds", or "camera." for all of a type's.
    Sort sort = Sort::Changes;
    std::string_view aspect;
};

/// A kit that is played by named commands, which arrive as input. Only `commands` and `apply` are needed.
class Solvable {
public:
    /// Something that a game should let its player reach, and the record that is counted as they do.
    struct Milestone {
        std::string record;
        std::string label;
    };

    struct Gesture {
        Input input;
        bool isLast = false;
    };

    /// Where the player can walk by clicking, which the command "walk X Y" does.
    struct Ground {
        Rect bounds;
        std::function<bool(Vec2)> holds;
        std::function<bool(Vec2)> isBare; ///< A click there walks.
        std::vector<Vec2> stands;         ///< Where other commands lead.
    };

    using Fact = std::variant<bool, Vec2>;

    /// Whether the game is waiting for the player.
    [[nodiscard]] virtual bool isSettled(Tick& /*tick*/) const { return true; }
    /// By name, all that the player can do while it is.
    [[nodiscard]] virtual std::vector<std::string> commands(Tick& tick) const = 0;
    /// Does what the player's own input for it would. It takes no time if the tasks are `hurrying`.
    virtual void apply(Tick& tick, const std::string& command) const = 0;
    /// The name of the ending that the game has come to.
    [[nodiscard]] virtual std::optional<std::string> ending(Tick& /*tick*/) const { return std::nullopt; }
    /// Whether that ending is no win.
    [[nodiscard]] virtual bool hasLost(Tick& /*tick*/) const { return false; }
    [[nodiscard]] virtual std::vector<Milestone> milestones(Tick& /*tick*/) const { return {}; }
    /// The next thing that a player would do to carry out a command. With none, it is replayed by its name.
    [[nodiscard]] virtual std::optional<Gesture> gesture(Tick& /*tick*/, const std::string& /*command*/) const {
        return std::nullopt;
    }

    /// If so, widgets that block clicks matter, and so does what happens on the way to a command's target.
    [[nodiscard]] virtual bool isPointAndClick() const { return false; }

    // The rest are asked only of a tick that has a Watcher.
    /// Every command that any facts and variables could allow in this situation. It must read none of them.
    [[nodiscard]] virtual std::vector<std::string> candidates(Tick& tick) const { return commands(tick); }
    /// Whether the player can give one of those now. The less that it reads, the less there is to try.
    [[nodiscard]] virtual bool allows(Tick& /*tick*/, const std::string& /*command*/) const { return true; }
    [[nodiscard]] virtual Fact fact(Tick& /*tick*/, std::string_view /*name*/) const { return false; }
    virtual void setFact(Tick& /*tick*/, std::string_view /*name*/, const Fact& /*value*/) const {}
    /// What its Cosmetic fields add to the situation.
    virtual void digest(Tick& /*tick*/, ByteWriter& /*out*/) const {}
    [[nodiscard]] virtual std::span<const Bearing> bearings() const { return {}; }
    /// Of one of its own steps.
    [[nodiscard]] virtual bool isQuiet(Tick& /*tick*/, const Any& /*step*/) const { return false; }
    /// Which of its steps and natives move the story on, as giving an item does, and are missed if a minigame has them.
    [[nodiscard]] virtual bool changesStory(const Any& /*step*/) const { return false; }
    [[nodiscard]] virtual std::string_view storyNatives() const { return {}; }
    /// Whether its commands cover all that the player can do with that type of widget.
    [[nodiscard]] virtual bool standsFor(const Type& /*widget*/) const { return false; }
    [[nodiscard]] virtual bool isPlayerWalking(Tick& /*tick*/) const { return false; }
    [[nodiscard]] virtual std::optional<Ground> ground(Tick& /*tick*/) const { return std::nullopt; }

protected:
    ~Solvable() = default;
};

/// A kit that is played in real time, and searches for a way through a level by itself.
class RouteFinder {
public:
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
        std::optional<Vec2> divertedAt; ///< Where the game's scripts take the hero off the route, if they do.
        std::optional<Vec2> goalGoneAt; ///< Where the route has a goal that they have taken away.
        size_t enemies = 0;             ///< Dangers that scripts move, which the search leaves out.
    };

    /// Nothing if the World has nobody to search with.
    [[nodiscard]] virtual std::optional<Solution> solveLevel(const World& world) const = 0;

protected:
    ~RouteFinder() = default;
};

} // namespace clew
