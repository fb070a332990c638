#pragma once

#include "luawe/code/program.h"
#include "luawe/vm/host.h"

namespace clew::luawe::jit {

/// A set of the sorts of value: a bit for each Tag, and these three.
using Types = u32;
constexpr Types numberType = 1U << 16;
constexpr Types nanType = 1U << 17;
constexpr Types handleType = 1U << 18;
constexpr Types typesOf(Tag tag) { return 1U << (static_cast<u32>(tag) - static_cast<u32>(Tag::Nil)); }
constexpr Types nilType = typesOf(Tag::Nil);
constexpr Types tableType = typesOf(Tag::Table);

constexpr Types typesOf(Value value) {
    if (value.isNumber()) return value.asNumber() == value.asNumber() ? numberType : nanType;
    return value.isHandle() ? handleType : typesOf(value.tag());
}

/// Where a key has been among a table's entries.
struct Positions {
    static constexpr u8 varied = 255;
    std::array<u8, 2> seen{}; ///< Each plus one, or 0.

    void add(size_t position);
    [[nodiscard]] bool varies() const { return seen[0] == varied; }
    [[nodiscard]] bool isEmpty() const { return seen[0] == 0; }
};

/// All that an instruction has been seen to meet. It only grows, begins as zeros, and steers nothing but speed.
struct Feedback {
    enum Flag : u16 {
        Reached = 1,
        Generic = 2,   ///< Compiled code should have the interpreter run it.
        Metatable = 4, ///< Its table had one.
        Item = 8,      ///< The key was in the array.
        Appends = 16,  ///< Or just past it.
        Keyed = 32,    ///< Or neither.
        Reshapes = 64, ///< It added or removed a key.
        Fraction = 128,
        Record = 256, ///< The handle was one of the host's records.
        OtherHandle = 512,
        ManyTargets = 1024,
        ManyCounts = 2048,
        Holes = 4096,  ///< A loop stepped over a nil, or a list ended in one.
        Stops = 8192,  ///< It was a loop of ipairs.
        Waits = 16384, ///< It is an entry that has been watched, and waits for its turn to be compiled.
    };
    /// A table that a field was sought in: the object, its __index, and so on.
    struct Level {
        Positions key;
        Positions index;   ///< Of __index in its metatable, if it lacked the key.
        bool ends = false; ///< It lacked the key, and had no metatable.
    };

    Types a = 0;
    Types b = 0;
    Types c = 0;
    Types result = 0;
    std::array<u32, 3> targets{}; ///< A closure's entry or a native's position, plus one.
    std::array<Level, 4> levels;
    u16 flags = 0;
    u16 count = 0; ///< Of an open list of values, plus one.

    [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }
    [[nodiscard]] u64 hash() const;
};

/// Watches the interpreter, an instruction at a time.
class Profiler {
public:
    /// Before the instruction runs.
    void watch(Feedback* all, const Program& program, const Memory& memory, Host& host, const Instruction* pc,
        const Value* registers, const Value* top);
    /// What comes next does not follow what it last saw.
    void interrupt() { last_ = nullptr; }

private:
    const Instruction* last_ = nullptr;
    const Value* lastRegisters_ = nullptr;
};

/// For an instruction from Add to PowK, or Negate.
constexpr Meta metaOf(Op op) {
    if (op == Op::Negate) return Meta::Unm;
    return static_cast<Meta>(static_cast<int>(op) - static_cast<int>(op < Op::AddK ? Op::Add : Op::AddK));
}

/// Whether it takes all the values that the instruction before it left.
constexpr bool takesOpenList(const Instruction& in) {
    return ((in.op == Op::Call || in.op == Op::Return) && in.b == 0) || (in.op == Op::SetList && in.c == 0);
}

} // namespace clew::luawe::jit
