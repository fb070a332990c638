#pragma once

#include "luawe/vm/observer.h"
#include "sim/tick.h"

namespace clew {

// The engine's own aspects. Each type of rule object is one too, by its name.
namespace aspects {
constexpr std::string_view things = "Thing";
constexpr std::string_view words = "Text";
constexpr std::string_view widgets = "Widget";
constexpr std::string_view tasks = "Task";
/// The streams of random numbers that a script has seeded.
constexpr std::string_view streams = "Random";
constexpr std::string_view known = "state.known";
/// With it, no code goes unfollowed.
constexpr std::string_view everything = "all code";
} // namespace aspects

/// Follows what ticks read and change, for a solver. It never changes what they do.
///
/// It sees scripts' variables by itself. What a kit keeps in C++ is either a *fact*, each use of which the kit
/// announces, or else a part of the situation, which any tick is taken to read whole.
class Watcher : public luawe::Observer {
public:
    /// The tick that is running, or null between ticks.
    virtual void attach(Tick* tick) = 0;
    virtual void shade(luawe::Memory& memory) = 0;

    // Each comes before the use. A fact is a Record's key, or a name of the kit's that begins with @.
    /// Counts from `most` upward are alike to the reader.
    virtual void readsFact(std::string_view name, u32 most = ~0U) = 0;
    virtual void writesFact(std::string_view name) = 0;
    virtual void addsToFact(std::string_view name) = 0;
    /// The next value that C++ reads from a table is only compared with this or, with nil, tested for truth.
    virtual void willCompare(Value with) = 0;
    /// The member that is being read is the x or the y of the fact `position`.
    virtual void readsCoordinate(bool isY) = 0;

    /// An *aspect* is state that is left out of the situation until something is seen to depend on it.
    [[nodiscard]] virtual bool keeps(std::string_view aspect) const = 0;
    virtual void inspects(std::string_view aspect) = 0;
    /// The solver cannot follow what is happening. The words go after "it cannot follow".
    virtual void doubt(std::string what) = 0;
    /// Whether it can make no difference to the outcome, whatever the state.
    virtual bool isQuiet(const Step& step) = 0;
    /// A step that a player would see is not being run, as that of a minigame is not.
    virtual void passesOver(const Step& step) = 0;
    /// Whether any of its listeners can.
    virtual bool isHeard(Value event) = 0;

    /// The next task to be added is part of the step that is running.
    virtual void stepCalls() = 0;
    virtual void taskAdded(Id<Task> id) = 0;
    virtual void taskSleeps(Id<Task> id) = 0;
    virtual void taskAwaited(Id<Task> id) = 0;

    /// Where the player stands.
    static constexpr std::string_view position = "@position";
    /// How many Unwatched there are.
    int blindness = 0;

protected:
    ~Watcher() = default;
};

/// While this lasts, what is read is only for showing, and makes no difference to what can happen next.
class Unwatched {
public:
    explicit Unwatched(const Tick& tick, bool applies = true) : watcher_(applies ? tick.watcher : nullptr) {
        if (watcher_) ++watcher_->blindness;
    }
    Unwatched(const Unwatched&) = delete;
    Unwatched& operator=(const Unwatched&) = delete;
    ~Unwatched() {
        if (watcher_) --watcher_->blindness;
    }

private:
    Watcher* watcher_;
};

inline bool isKept(const Tick& tick, std::string_view aspect) { return tick.watcher && tick.watcher->keeps(aspect); }

} // namespace clew
