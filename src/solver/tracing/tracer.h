#pragma once

#include "sim/solving/watcher.h"
#include "solver/tracing/quiet.h"
#include "solver/tracing/symbols.h"

namespace clew::solver {

/// What a task is to the search.
struct Standing {
    bool isHidden = false; ///< It is quiet and nothing waits for it, so it is no part of the situation.
    bool isForeground = false;
    // These last for one attempt.
    bool isIdle = false;
    bool isNew = false;
};
using Standings = std::map<u64, Standing>;
inline u64 keyOfTask(Id<Task> id) { return u64{id.generation} << 32 | id.index; }

/// The tasks that a step is waiting for.
std::vector<Id<Task>> tasksInside(const Tasks& tasks, const Step& step);

/// What one thread remembers of a Basis.
struct Judgements {
    std::unordered_map<u64, Quietness> functions;
    /// The variables that the boot filled from draws, or from aspects.
    std::map<Address, std::vector<Symbols::Source>> tainted;
};

/// Follows the ticks of one attempt, and writes their Trace. tracer.cpp has variables, facts and draws; tasks.cpp,
/// instructions.cpp and calls.cpp have what they are named for.
class Tracer final : public Watcher, public Dice {
public:
    /// The first draws fall as `choices` say.
    Tracer(const Basis& basis, Judgements& judgements, Standings& standings, std::span<const u64> choices = {});
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    Trace trace;
    /// How long an idle action takes makes a difference, so that is followed too.
    bool isPaced = false;
    u64 changes = 0;       ///< Goes up with whatever may have changed the state.
    bool sawTimer = false; ///< A task that matters has slept in the background.

    /// Call these in a tick that it watches. The first three are for what a boot or a load has left.
    void judgeTasks();
    void emptyTasksOfTokens();
    void noteTainted(const Roots& roots);
    void finish();
    /// For a walk of the situation: what is in that table or cell is part of it, and so is this token's value.
    void pinInside(Value holder);
    Value pin(Value value) { return symbols_.pin(value); }
    [[nodiscard]] Value concrete(Value value) const { return symbols_.concrete(value); }
    [[nodiscard]] Standing standingOf(Id<Task> id) const;
    bool isQuiet(Value function);
    void doubtAt(u32 site, std::string_view what);
    [[nodiscard]] const Basis& basis() const { return basis_; }

    void attach(Tick* tick) override { tick_ = tick; }
    void shade(luawe::Memory& memory) override;
    void readsFact(std::string_view name, u32 most) override;
    void writesFact(std::string_view name) override;
    void addsToFact(std::string_view name) override;
    void willCompare(Value with) override { comparand_ = with; }
    void readsCoordinate(bool isY) override;
    [[nodiscard]] bool keeps(std::string_view aspect) const override {
        return basis_.assumptions.kept.contains(aspect);
    }
    void inspects(std::string_view aspect) override;
    void doubt(std::string what) override;
    bool isQuiet(const Step& step) override;
    void passesOver(const Step& step) override;
    bool isHeard(Value event) override;
    void stepCalls() override { isStepCalling_ = true; }
    void taskAdded(Id<Task> id) override;
    void taskSleeps(Id<Task> id) override;
    void taskAwaited(Id<Task> id) override;

    const luawe::Instruction* before(const luawe::Instruction* pc, Value* registers, Value* top) override;
    int call(luawe::Call& call) override;
    void returns(std::span<Value> results) override;
    void reads(Value table, Value key) override;
    void writes(Value table, Value key, Value value) override;
    u64 below(u64 count) override;

private:
    using Source = Symbols::Source;
    using Survey = Assumptions::Survey;
    /// A key of a table, or with nil a cell.
    using Slot = std::pair<u64, u64>;

    /// Whether the code that is running is not followed.
    [[nodiscard]] bool isMuted() const;
    /// The same for C++, which is not followed either while it only shows something.
    [[nodiscard]] bool isDeaf() const { return isOwnDoing_ || showing_.hasAspect() || isMuted(); }
    [[nodiscard]] bool isLeftOut(const Role& role) const;
    void inspect(const Role& role, u32 site);
    void noteChange();

    std::optional<Address> addressOf(Value holder, Value key);
    Use& useOf(const Address& address);
    Value loadVariable(const Address& address, Value value);
    Value storeVariable(const Address& address, Value current, Value value);
    /// These give what goes in the register, and what goes in the heap.
    Value load(Value holder, Value key, Value value);
    Value store(Value holder, Value key, Value value);
    Value rawGet(Value holder, Value key);
    void survey(Value table, Survey how, bool reshapes = false);
    void silence(const std::optional<Address>& address);
    Use* useOfFact(std::string_view name);
    Value countIn(Use& use);
    void pinned(const Source& source);
    void compared(const Source& source, Formula formula);
    void finishWrite(const Address& address, Use& use);

    Quietness judge(const Task& task);
    Quietness judge(Value function);
    void rely(const Quietness& quietness);

    void watchUnfollowed(const luawe::Instruction& in, const Value* r);
    bool index(Value& object, Value key, Value& result);
    bool assign(Value& object, Value key, Value& value);
    Value getMember(Value object, Value key);
    void setMember(Value handle, Value key, Value value);
    bool arithmetic(const luawe::Instruction& in, Value* r, Value k);
    bool join(const luawe::Instruction& in, Value* r);
    std::optional<bool> test(const luawe::Instruction& in, Value* r, Value k);
    void loopOver(const luawe::Instruction* pc, Value* r);
    bool isWords(Value value) const;

    int callExactly(luawe::Call& call, const Role& role);
    int callShowing(luawe::Call& call, const Role& role);
    int callComputing(luawe::Call& call);
    int callDrawing(luawe::Call& call);
    [[nodiscard]] bool isSeeded(Value value) const;
    void expose(Value value, std::set<u64>& seen);
    Value tainted(const Role& role, Value value, bool isTyped);

    const Basis& basis_;
    Judgements& judgements_;
    Standings& standings_;
    std::vector<u64> choices_;
    Dice* outerDice_;
    Tick* tick_ = nullptr;
    Symbols symbols_;
    std::map<Slot, u32> shadows_; ///< The symbols of what is stored where no variable is.
    std::vector<Value> unfollowedWidgets_;
    std::vector<Value> stopped_; ///< The threads that may have been left with tokens.
    u32 site_ = 0;
    u64 idleDraws_ = 0;
    Role showing_;   ///< Of the native that is running.
    Role enclosing_; ///< Of one that has called the running script.
    std::optional<Value> comparand_;
    std::optional<Value>* countWanted_ = nullptr;
    std::optional<Source> coordinate_;
    bool isOwnDoing_ = false;
    bool isDrawingLazily_ = false;
    bool isStepCalling_ = false;
    bool isSpeaking_ = false;
    bool isLeading_ = false; ///< The native that is running sends someone to a point.
};

} // namespace clew::solver
