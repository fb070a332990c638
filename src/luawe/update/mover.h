#pragma once

// Moves closures and stopped frames from retired code into the code that took its place.

#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "luawe/vm/vm.h"

#include <set>

namespace clew::luawe {

/// A variable's value, whether or not it lives in a cell.
Value contentsOf(const Memory& memory, Value stored);
/// Another closure of the same function and upvalues, which stays in that code when the first one moves.
Value copyOfClosure(Memory& memory, const Program& program, Value closure);
/// False for a local of a stopped frame that was never given a value, or whose value was not kept.
inline bool isKnown(Value stored) { return !stored.is(Tag::Marker); }

/// The instruction of the new code that a frame which is stopped in a retired one would be stopped in. For a Rejoin
/// it is the jump that ends a round of the new loop.
std::optional<u32> successorOfStop(const Program& program, u32 pc);

/// Nothing is collected while one of these lasts.
class Mover {
public:
    explicit Mover(Vm& vm);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;
    ~Mover() { memory_.nextCollection = nextCollection_; }

    /// One of a new file's own locals as the new code keeps it, in a cell or not, for whatever did not capture it.
    void setFileLocal(LocalId local, Value stored);
    [[nodiscard]] std::optional<Value> fileLocal(LocalId local) const;
    /// The same, but after `evaluateFileLocals` it may run a declaration.
    std::optional<Value> findFileLocal(LocalId id);
    /// Lets those that are still missing be evaluated: any function, and whatever the old code did not have.
    void evaluateFileLocals();

    /// Gives a thread's retired frames closures of their own. Call it for every thread before any closure moves.
    void detach(Value thread);
    /// Changes a retired closure in place, if it can be given all that its successor captures. `twin` may have what
    /// the closure itself does not. Otherwise it gives the name of what is missing.
    using Twin = std::function<std::optional<Value>(u8 upvalue)>;
    std::optional<std::string> moveClosure(Value closure, const Twin& twin = {});
    /// Moves those of a thread's frames that can be.
    void moveFrames(Value thread);
    /// One frame as it would be in the new code, if it can move.
    std::optional<StoppedFrame> movedFrame(const StoppedFrame& frame);
    [[nodiscard]] bool canMove(const StoppedFrame& frame);
    /// Runs those of a file's definitions of functions that are new, up to an instruction of its body.
    void defineNewFunctions(u32 script, u32 passed, const std::function<bool(const FunctionCode&)>& exists);
    /// Why a frame that is stopped there did not move when it was last tried.
    [[nodiscard]] std::string obstacleAt(u32 pc) const;

private:
    class FrameMove;
    using Supply = std::function<std::optional<Value>(const Variable& local)>;

    std::optional<Value> upvalueFor(Value closure, const FunctionCode& successor, const Variable& upvalue);
    std::optional<std::vector<Value>> evaluate(
        const FunctionCode& owner, const Variable& local, Value closure, const Supply& supply, bool isTrial);

    Vm& vm_;
    Memory& memory_;
    const Program& program_;
    u64 nextCollection_;
    std::optional<std::set<u64>> inherited_; ///< If file locals may be evaluated: the keys of those that are not new.
    std::unordered_map<u64, Value> originals_;
    std::map<u32, std::string> lacks_;
};

/// For a thread that is about to go on.
void moveFrames(Vm& vm, Value thread);

} // namespace clew::luawe
