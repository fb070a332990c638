#pragma once

// What `clew solve` asks of a kit. A kit derives from one of these beside Kit.

#include "core/maths/geometry.h"
#include "sim/basics.h"
#include "sim/input/events.h"

namespace clew {

struct World;

/// A kit that is played by named commands. Between ticks the solver applies one, and then steps with no input until
/// the kit is settled again.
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
        i64 ticks = 12; ///< Before the next.
    };

    /// Whether the game is waiting for the player.
    [[nodiscard]] virtual bool isSettled(Tick& /*tick*/) const { return true; }
    /// By name, all that the player can do while it is.
    [[nodiscard]] virtual std::vector<std::string> commands(Tick& tick) const = 0;
    virtual void apply(Tick& tick, const std::string& command) const = 0;
    /// The name of the ending that the game has come to.
    [[nodiscard]] virtual std::optional<std::string> ending(Tick& /*tick*/) const { return std::nullopt; }
    /// Whether that ending is no win.
    [[nodiscard]] virtual bool hasLost(Tick& /*tick*/) const { return false; }
    [[nodiscard]] virtual std::vector<Milestone> milestones(Tick& /*tick*/) const { return {}; }
    /// The next thing that a player would do to carry out a command. Refuses if there is no way.
    [[nodiscard]] virtual Gesture gesture(Tick& /*tick*/, const std::string& /*command*/) const {
        raise("this kit cannot turn a command into input");
    }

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
    };

    /// Nothing if the World has nobody to search with.
    [[nodiscard]] virtual std::optional<Solution> solveLevel(const World& world) const = 0;

protected:
    ~RouteFinder() = default;
};

} // namespace clew
