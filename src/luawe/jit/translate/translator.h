#pragma once

// From bytecode to the intermediate form. It runs the bytecode abstractly: it knows what each register holds, and what
// has been tested, and adds nodes only for the rest. Its rules:
//
// - Compiled code does no more than the interpreter's case for the instruction would, and counts the same work. For
//   anything else it exits, or has the interpreter run that one instruction.
// - An exit runs its instruction again from the start. So an instruction first tests all that it needs, and only then
//   changes a register, the heap or the work.
// - Feedback is a guess, and a save can put any value in any register. Only what a guard has tested is trusted.
// - Only permanent objects may be constants, since Worlds share the code.
//
// flow.cpp has branches and loops, values.cpp registers and exits, and the other files the instructions.

#include "luawe/jit/feedback.h"
#include "luawe/jit/ir/builder.h"
#include "luawe/jit/runtime.h"
#include "luawe/vm/frames.h"

namespace clew::luawe::jit {

/// The parts of memory that are known apart.
namespace alias {
constexpr Aliases fixed = 0; ///< Nothing changes it but a Runtime node, after which nothing is known.
constexpr Aliases shape = 1; ///< A table's entries, their keys, and its flags.
constexpr Aliases metatable = 2;
constexpr Aliases array = 4; ///< Its place, length and room.
constexpr Aliases item = 8;
constexpr Aliases cell = 16;
constexpr Aliases global = 32;
constexpr Aliases record = 64;
constexpr Aliases fields = 0x7FFF0000;
constexpr Aliases tables = shape | metatable | array | item | fields;
/// In Builder::written, it says that there has been a Runtime node.
constexpr Aliases runtime = 1U << 31;
constexpr Aliases field(Value key) { return 1U << (16 + key.payload() / granule % 15); }
} // namespace alias

/// One of Luawe's values. With no parts it is only on the stack, and its kind is what is known of it.
struct Operand {
    Kind kind = Kind::Any;
    Tag tag = Tag::Nil;
    std::array<Temp, 3> parts{};

    static Operand any(Temp bits) { return {Kind::Any, Tag::Nil, {bits}}; }
    static Operand number(Temp value) { return {Kind::Number, Tag::Nil, {value}}; }
    static Operand whole(Temp value) { return {Kind::Whole, Tag::Nil, {value}}; }
    static Operand tagged(Tag own, Temp payload) { return {Kind::Tagged, own, {payload}}; }
    static Operand vector(std::array<Temp, 3> floats) { return {Kind::Vector, Tag::Nil, floats}; }

    [[nodiscard]] Temp temp() const { return parts[0]; }
    [[nodiscard]] bool isLoaded() const { return parts[0] != 0; }
    [[nodiscard]] size_t partCount() const { return kind == Kind::Vector ? 3 : 1; }
    [[nodiscard]] bool is(Tag wanted) const { return kind == Kind::Tagged && tag == wanted; }
    [[nodiscard]] bool isNumber() const { return kind == Kind::Number || kind == Kind::Whole; }
    [[nodiscard]] bool isVector() const { return kind == Kind::Vector || is(Tag::Vector); }
    /// What is known of it once it is on the stack.
    [[nodiscard]] Operand stacked() const;
    bool operator==(const Operand&) const = default;
};

class Translator {
public:
    Translator(const Program& program, Host& host, const Feedback* feedback, u32 entry);
    std::optional<Region> run(i64& effort);

private:
    struct Slot {
        Operand value;
        bool isDirty = false; ///< The stack does not have it.
    };
    /// All that is known at one place in the code, but for the Builder's facts.
    struct State {
        std::vector<Slot> slots; ///< From the one below the first frame, which is its closure.
        i32 top = -1;            ///< As in Exit.
        u32 owed = 0;
        u32 credit = 0; ///< How much more work is known to be left.
        bool isAlive = true;
    };
    /// A jump that has been made, to code that has not.
    struct Edge {
        u16 label = 0;
        State state;
        Builder::Facts facts;
    };
    /// The function that the region began in, or one that is inlined.
    struct Activation {
        Activation* caller = nullptr;
        const FunctionCode* function = nullptr;
        i32 base = 0;
        u32 pc = 0;
        bool isOperator = false;  ///< It is a metamethod, under a Stub::Operator.
        std::map<u32, u32> loops; ///< From the first instruction of each to its last.
        std::map<u32, std::vector<Edge>> edges;
        std::vector<Edge> returns;
    };
    /// What a loop has been found to do.
    struct LoopShape {
        Aliases writes = 0;
        std::map<i32, Operand> kinds; ///< Of the slots that do not keep the kind that they come in with.
    };
    struct Checkpoint;
    /// A way that is taken if some conditions hold. It must end in a jump or an exit.
    class Fork {
    public:
        explicit Fork(Translator& translator);
        void require(Condition condition);
        /// Goes on with the other way.
        void otherwise();

    private:
        Translator& translator_;
        std::optional<Edge> other_;
        Edge start_;
    };

    // flow.cpp
    void translateFunction(Activation& activation);
    void translateRange(u32 first, u32 last);
    void translateLoop(u32 first, u32 last);
    bool closeLoop(u32 first, u32 last, LoopShape& shape);
    State loopHead(u32 first, u32 last, const LoopShape& shape);
    Checkpoint checkpoint();
    void rollBack(const Checkpoint& to);
    Edge edgeHere() { return {ir_.newLabel(), state_, ir_.known}; }
    Edge jumpAway();
    void resumeAt(Edge edge);
    void jumpTo(u32 pc);
    /// Goes to `taken` or on to the next instruction.
    void branch(Condition condition, u32 taken, u32 next);
    void branchOut(Condition condition, u32 pc, u32 work = 0);
    void arrive(u32 pc);
    State join(std::span<const Edge> edges);
    void conform(const State& shape, const std::vector<i32>& variables);
    Operand variableLike(const Operand& kind);
    [[nodiscard]] bool isReached(u32 pc) const { return feedback_[pc].has(Feedback::Reached); }
    [[nodiscard]] bool isFull() const;

    // values.cpp
    void beginInstruction(u32 pc);
    Slot& slot(i32 index);
    [[nodiscard]] i32 slotOf(int reg) const { return frame_->base + reg; }
    static Address stackAddress(i32 index) { return {frameTemp, 0, index * i32{sizeof(Value)}}; }
    static Address inHeap(Temp object, size_t member = 0) { return Address{heapTemp, object} + member; }
    static Address inMachine(size_t member) { return Address{machineTemp} + member; }
    Temp stackPointer(i32 index) { return ir_.plus(frameTemp, index * i64{sizeof(Value)}); }
    Operand read(int reg, Types seen = 0) { return readSlot(slotOf(reg), seen); }
    Operand readSlot(i32 index, Types seen);
    void write(int reg, const Operand& value) { slot(slotOf(reg)) = {value, true}; }
    Operand constant(Value value);
    Operand narrowed(const Operand& value, Types seen);
    Operand loadKnown(Address address, const Operand& kind);
    Operand loadValue(Address address, Aliases from, Types seen);
    /// The same, with an exit if it is nil.
    Operand loadPresent(Address address, Aliases from, Types seen);
    void storeValue(Address address, const Operand& value, Aliases to, Aliases changes);
    void barrier(const Operand& value);
    /// A value that can be stored with no more tests.
    Operand storable(const Operand& value);
    Operand readStorable(int reg, Types seen = 0);
    Temp bitsOf(const Operand& value);
    Temp tagOf(Temp bits);
    Temp numberOf(const Operand& value);
    std::array<Temp, 3> floatsOf(const Operand& vector);
    Temp wholeOf(Temp number);
    Operand converted(const Operand& value, const Operand& kind);
    Condition isTruthy(const Operand& value);
    Condition isNil(const Operand& value);
    /// Whether the value at an address is not nil.
    Condition isPresent(Address place);
    Condition always(bool truth) { return {Relation::Equal, ir_.int32(0), ir_.int32(0), truth}; }
    Condition equals(Temp value, u64 bits) { return {Relation::Equal, value, ir_.constant(ir_[value].rep, bits)}; }
    Temp allocate(u32 bytes);
    const Registers& keptAt(const FunctionCode& function, u32 pc);
    std::vector<i32> keptSlots();
    void flush(i32 index);
    void flushAll();
    void settleWork(u32 leaving = 0);
    void reserveWork(u32 steps);
    void spend(u32 steps = 1);
    std::vector<Exit::Caller> callers();
    u16 exitFor(Exit::Reason reason);
    void guard(Condition condition, Exit::Reason reason = Exit::Reason::Guess);
    void exit(Exit::Reason reason);

    // instructions.cpp. Those that give false have changed nothing, and the interpreter is to run the instruction.
    void translateInstruction();
    bool specialise();
    bool accessCell(const Operand& cell, bool writes);
    bool makeClosure();
    void generic();

    // arithmetic.cpp
    bool arithmetic();
    Temp calculation(Meta meta, Temp a, Temp b);
    bool vectorArithmetic(Meta meta, const Operand& a, const Operand& b);
    bool mathFunction();
    std::optional<Temp> bitOperation(std::string_view name, Temp a, Temp b);
    Temp bitsOfNumber(Temp number);
    bool comparison();
    Condition equality(const Operand& a, const Operand& b);
    std::optional<Condition> order(Relation relation, const Operand& a, const Operand& b);

    // tables.cpp
    Temp tableMember(Temp table, size_t member);
    void guardWritable(Temp table);
    template <class Use> void atPositions(Temp table, Value key, const Positions& positions, bool mustBeThere, Use use);
    Temp locateField(Temp table, Value key);
    Operand metaField(Temp table, Meta meta, const Positions& positions, Types seen);
    bool getField();
    void getTableField(const Operand& object, Value key);
    void giveField(const Operand& object, const Operand& value);
    bool setField();
    bool initField();
    void assignByRuntime(Temp table, const Operand& key, const Operand& value);
    std::optional<Temp> positionOf(const Operand& key);
    Address itemAddress(Temp table, Temp position);
    bool getIndex();
    bool setIndex();
    void append(Temp table, const Operand& value);
    [[nodiscard]] u32 fieldsToCome() const;
    bool newTable();
    bool setList();
    bool length();

    // records.cpp
    Address recordAddress(Temp handle, const RecordField& field);
    bool getOfHandle(const Operand& handle, Value key);
    bool setOfHandle(const Operand& handle, Value key);

    // loops.cpp
    Condition isInRange(Temp index, Temp last, Temp step);
    bool forPrepare();
    bool forLoop();
    bool eachPrepare();
    bool eachLoop();
    void nextRound(Temp cursor, const Operand& key, const Operand& value);

    // calls.cpp
    std::optional<int> listLength(int first, u8 count);
    bool call();
    Operand knownNative(const Operand& function);
    void guardStackRoom(i32 functionSlot);
    [[nodiscard]] bool isWorthInlining(const FunctionCode& callee, i32 functionSlot) const;
    void inlineCall(const FunctionCode& callee, i32 functionSlot, int count, bool isOperator);
    void callClosure(Temp closure, const FunctionCode* callee, int count);
    bool callOperator(Meta meta, const Operand& a, const Operand& b);
    bool returnValues();
    void deliver(const Activation& to, std::span<const Operand> values);
    void pushFrames(const std::vector<Exit::Caller>& frames);
    void prepareToLeave();
    void transfer(Temp pc, Temp base);
    void callRuntime(const Callee& callee, std::optional<u32> next);

    // intrinsics.cpp
    bool intrinsic(const Native& native, int count);
    std::optional<std::vector<Operand>> baseFunction(std::string_view name, std::span<const Operand> arguments);
    std::optional<Operand> numberFunction(const Native& native, std::span<const Operand> arguments);
    bool selectOfExtras();
    std::optional<Operand> randomNumber(std::span<const Operand> arguments);
    std::optional<Operand> vectorFunction(std::string_view name, std::span<const Operand> arguments);
    std::optional<std::vector<Operand>> bufferFunction(std::string_view name, std::span<const Operand> arguments);

    const Program& program_;
    Host& host_;
    const Feedback* feedback_;
    u32 entry_;
    Builder ir_;
    State state_;
    Activation* frame_ = nullptr;
    // Of the instruction that is being translated.
    Instruction in_;
    const Feedback* seen_ = nullptr;
    std::array<std::optional<u16>, 3> exits_;

    std::vector<Operand> noted_{1}; ///< The values that the Builder's notes stand for.
    std::map<u32, Registers> kept_;
    std::map<std::pair<u32, i32>, LoopShape> loopShapes_;
    size_t discarded_ = 0; ///< Nodes that were rolled back.
};

/// The registers that an instruction may set.
Registers registersSetBy(const Instruction& in);

} // namespace clew::luawe::jit
