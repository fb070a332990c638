#pragma once

// No tick is ever suspended. A debugger counts the points of one, and comes to any of them by running it again.

#include "sim/phase.h"
#include "sim/tick.h"

namespace clew::debug {

/// A place in a whole run.
struct Moment {
    static constexpr u64 end = ~u64{0}; ///< Stands for the point where Phase::End begins.

    i64 tick = 0;
    u64 point = 0;
    auto operator<=>(const Moment&) const = default;
};

/// Names a frame at one moment, and for as long as it lasts.
struct FrameId {
    Id<Task> task; ///< Nobody for a function that the engine has called outside any task.
    u32 depth = 0;
    bool operator==(const FrameId&) const = default;
};

struct Point {
    enum class Sort : u8 { Instruction, Stub, Phase, Failure };
    Sort sort = Sort::Phase;
    u32 pc = 0;
    const Diagnostic* failure = nullptr;
};

/// Goes through each point of a tick: every instruction, every phase and every error. It keeps to the interpreter, so
/// two passes from one World count alike, and put each object at the same place in the heap.
class Points : public luawe::Probe {
public:
    Requests run(World& world, const Input& input);

    void attach(luawe::Vm& vm) override;
    void before(luawe::Vm& vm, u32 pc) override;
    void fails(luawe::Vm& vm, const Diagnostic& failure) override;
    void enters(luawe::Vm& vm, u8 begun) override;

protected:
    ~Points() = default;

    virtual void reach(Tick& tick, const Point& point) = 0;
    /// A load, a restore or a restart has put another Play in the World since the last point.
    virtual void replaced(Tick& /*tick*/) {}
    /// Of the running function.
    FrameId frameIn(Tick& tick);

    Moment now;
    Phase phase = Phase::Listening;

private:
    void pass(luawe::Vm& vm, const Point& point);

    i64 tries_ = 0;
    bool loads_ = false;
    // Finding the running task walks the stack, so it is done only when that may have changed.
    std::optional<Id<Task>> foundWithin_;
    Id<Task> task_;
    ptrdiff_t taskBegins_ = 0;
};

/// For a pass that is only a few lines.
class Visiting final : public Points {
public:
    using Visit = std::function<void(Visiting& pass, Tick& tick, const Point& point)>;
    explicit Visiting(Visit visit) : visit_(std::move(visit)) {}

    using Points::frameIn;
    using Points::now;
    using Points::phase;

private:
    void reach(Tick& tick, const Point& point) override { visit_(*this, tick, point); }

    Visit visit_;
};

inline Tick& tickOf(luawe::Vm& vm) { return static_cast<Tick&>(vm.host); }
Id<Task> taskRunning(const Tick& tick, Value thread);
/// Runs a tick as a pass through its points would, and looks at none of them.
void stepExactly(World& world, const Input& input);
/// What changes things in it, as the subject of a sentence.
std::string_view nameOf(Phase phase);

} // namespace clew::debug
