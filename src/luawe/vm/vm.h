#pragma once

#include "core/memory/scratch.h"
#include "luawe/code/program.h"
#include "luawe/vm/machine.h"
#include "luawe/vm/probe.h"

#include <algorithm>

namespace clew::luawe {

constexpr u32 callDepthLimit = 20000;
constexpr int nestedCallLimit = 200;

/// A script's error on its way up through C++. The Vm holds its value.
struct Raised {};
struct Trace;
class Observer;
namespace jit {
struct Exit;
struct Runtime;
} // namespace jit

/// Runs a Program against a Memory. It holds only the stack of what is running now, so it is made for a
/// stretch of work and then dropped: between two Vms, all state is in the Memory.
///
/// interpreter.cpp has the loop, operators.cpp its slow cases, threads.cpp the switching between threads,
/// errors.cpp the unwinding, compiled.cpp the ways into and out of compiled code, and collector.cpp the pacing of
/// collection.
class Vm : private Machine {
public:
    /// `work` is how many loop rounds, calls and library steps it may take; nothing means no limit.
    Vm(Memory& memory, const Program& program, Host& host, std::optional<i64> work = {});
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    ~Vm();

    Memory& memory;
    const Program& program;
    Host& host;
    Trace* trace = nullptr;
    Probe* probe = nullptr;
    Watching watching = Watching::Nothing;
    /// For as long as this lasts.
    void observe(Observer& given);
    /// The same. It is for a host that changes instructions, and comes before any script runs.
    void keepToInterpreter();
    /// The same for only these instructions, which are in order, so that a Probe meets each of them.
    void keepToInterpreterAt(std::span<const u32> pcs);

    /// Runs a stopped thread as a task, until it ends, waits, yields or fails. `values` are the arguments
    /// of its function, or the results of its wait.
    std::optional<Diagnostic> resume(Value thread, std::span<const Value> values = {});

    /// Calls a function that cannot wait, and gives its first result. Errors pass through as exceptions.
    Value call(Value function, std::span<const Value> arguments);
    Value call(Value function, std::initializer_list<Value> arguments) { return call(function, std::span(arguments)); }
    /// How far the stack reaches, for going back to after an error.
    struct Mark {
        ptrdiff_t frames = 0;
        Value* top = nullptr;
    };
    [[nodiscard]] Mark mark() const;
    /// Reports an exception that left call(), and unwinds to the mark. Use it inside `catch (...)`. If a script is
    /// running below the mark, an error that pcall could not catch goes on up.
    Diagnostic currentFailure(Mark mark);
    /// For a task's thread that will never go on. It is dead, and so is any coroutine that it was waiting inside.
    void abandon(Value thread);

    /// Refuses unless the running code is in a task, with no call() between.
    void checkCanWait() const;
    [[nodiscard]] bool canWait() const;
    /// The coroutine or task that is running, or nil.
    [[nodiscard]] Value runningThread() const;
    /// Whether coroutine.yield would succeed.
    [[nodiscard]] bool canYield() const;

    [[noreturn]] void throwValue(Value error);
    /// "file:line: " for the function `level` calls up, where 1 is the one that is running.
    [[nodiscard]] std::string where(int level) const;
    [[nodiscard]] std::vector<std::string> traceback() const;
    /// The script that the running function is in.
    [[nodiscard]] const Program::Script* runningScript() const;
    /// A script's function that is running, and the instruction that it is in.
    struct Running {
        u32 pc = 0;
        const Value* registers = nullptr;
    };
    /// From the innermost, and at most that many.
    [[nodiscard]] std::vector<Running> running(size_t most = callDepthLimit) const;
    /// All of them, for a debugger.
    [[nodiscard]] std::vector<LiveFrame> liveFrames() const;
    /// The thread of the innermost task, or nil, and the `frames` of a mark at its start.
    [[nodiscard]] std::pair<Value, ptrdiff_t> runningTask() const;
    /// The instruction that is running in any script, or else a stub's.
    [[nodiscard]] u32 position() const { return pc_ ? program.positionOf(pc_ - 1) : 0; }
    /// The running instruction, for Program::problemAt. It is in one of the game's own scripts, if any is running.
    [[nodiscard]] u32 site() const;
    /// Whether the native that is running was called as the global or the member `name`, with arguments that are all
    /// written out. Handlers, and calls that pass on another's results, are often given more than they want.
    [[nodiscard]] bool isCalledPlainlyAs(std::string_view name) const;
    /// A message placed at the running line.
    [[nodiscard]] Diagnostic diagnose(std::string message) const;

    void spend(u64 steps) {
        work_ -= static_cast<i64>(steps);
        if (work_ < 0) [[unlikely]]
            outOfWork();
    }

    /// The same, for where a refusal must not come. The next loop round or call meets it.
    void count(u64 steps) { work_ -= static_cast<i64>(steps); }
    /// Counts the search for near names in all the messages that have been worded since it last did.
    void countSuggestions();
    void refund(i64 steps) { work_ += steps; }
    [[nodiscard]] i64 workDone() const { return workLimit_ - work_; }
    [[nodiscard]] bool isOutOfWork() const { return work_ < 0; }

    /// Memory::next, counting the holes that it passes as work.
    bool nextPair(const Table& table, Cursor& cursor, Entry& pair) {
        const u32 from = cursor.position;
        const bool found = memory.next(table, cursor, pair);
        const bool crossed = from < Cursor::entries && cursor.position >= Cursor::entries;
        work_ -= (crossed ? table.length - std::min(from, table.length) + cursor.position - Cursor::entries
                          : cursor.position - from) /
                 4;
        return found;
    }

    /// As type() gives it.
    static std::string_view typeName(Value value);
    /// As typeof() gives it, which knows the host's types.
    [[nodiscard]] std::string_view fullTypeName(Value value) const;
    /// As tostring() gives it. It may call __tostring.
    void appendText(std::string& text, Value value);
    /// A number, or a string that reads as one.
    [[nodiscard]] std::optional<double> toNumber(Value value) const;
    /// a == b and a < b, calling any metamethod with call().
    bool equal(Value a, Value b);
    bool less(Value a, Value b);

    /// Collects all garbage now. Only what the stack, the Memory and the host hold survives.
    void collectAll();
    /// Does the collector's share of work, if any is due. The same must hold.
    void collectIfDue() {
        if (memory.heap.newBytes() > memory.nextCollection) [[unlikely]]
            collectSome();
    }

private:
    friend class Call;
    friend struct jit::Runtime;

    struct Stack;
    class Nested;

    enum class Extent : u8 { UntilFinished, OneInstruction };
    void interpret(Extent extent = Extent::UntilFinished);
    [[nodiscard]] bool isWatched() const;
    const Instruction* observed();
    void passStubCall();
    bool finishesCompiled(const Frame* floor);
    void runCompiled();
    void takeExit(jit::Exit& exit);
    void copyToMachine() {
        heap_ = memory.heap.data();
        globals_ = memory.globals.data();
        hole_ = &memory.heap.hole();
        isMarking_ = memory.marking;
        isTraced_ = trace != nullptr;
    }
    void execute(const Frame* floor);
    void callValue(Value* function);
    void callNative(Value* function, const Native& native);
    int callWatched(Call& call);
    void enter(Stub stub, Value* base);
    void deliver(const Value* values, ptrdiff_t count);
    bool finish(Stub stub);
    void pushFrame();
    void popFrame();
    void reserve(Value* upTo) {
        if (upTo > limit_) [[unlikely]]
            growStack(upTo);
    }
    void growStack(Value* upTo);
    [[noreturn]] void outOfWork() const;
    [[noreturn]] static void overflow();
    [[nodiscard]] std::optional<Stub> stubOf(const Frame& frame) const;
    [[nodiscard]] Frame* innermost(unsigned stubs) const;

    void slowInstruction();
    void index(Value object, Value key, u8& hint);
    void assign(Value object, Value key, Value value, u8& hint);
    void arithmetic(Meta meta, Value a, Value b);
    void length(Value value);
    void concatenate();
    void interpolate();
    void compare(Meta meta, Value a, Value b);
    Value comparer(Meta meta, Value a, Value b, bool& result);
    void prepareFor();
    void prepareEach();
    void newClosure(const FunctionCode& function, u32 offset);
    void callOperator(Value function, std::initializer_list<Value> arguments);
    void finishOperator(Value result);

    void meetBreak();
    void rejoin();
    void startThread(Stub stub, Value* base);
    void stopThread(Frame* stub, Value* end, Thread::Status status);

    void takeException();
    bool recover(const Frame* floor);
    void unwindTo(Frame* stub);
    Diagnostic describeError();
    [[nodiscard]] std::vector<Frame> scriptFrames() const;

    void collectSome();
    void shadeRoots();
    void drain(u64 budget);
    void finishCollection();

    static std::vector<std::unique_ptr<Stack>>& spareStacks();
    std::unique_ptr<Stack> stack_;
    Observer* observer_ = nullptr;
    std::unique_ptr<jit::Tier> tier_;
    std::exception_ptr thrown_; ///< On its way past compiled code.
    i64 workLimit_;
    u64 namesPaidFor_ = namesTried();
    int nesting_ = 0;
    bool hasOverflowed_ = false; ///< The nesting has, in the task that is running.
    bool isRunaway_ = false;     ///< A task has failed of that, and those that started it have not yet returned.
    u64 rootBytes_ = 0;
    Value error_;
    bool errorIsFatal_ = false;
    std::optional<Diagnostic> failure_;
    ScratchString scratch_;
};

/// What `require` gives for one of the Program's scripts, which runs if it has not yet.
Value loadModule(Vm& vm, u32 script);

} // namespace clew::luawe
