#pragma once

// The intermediate form that both back ends take: a list of operations on numbers and memory, which knows nothing of
// Luawe. Its rules:
//
// - A node's position names its value, which is set once. Only a Variable is set again, by Set.
// - Every jump goes forward to a Label, or back to the Loop that it is inside. None goes into a loop.
// - No value lives across a Runtime node, which may run other compiled code.

#include "luawe/heap/value.h"

#include <array>
#include <vector>

namespace clew::luawe::jit {

/// How a value is represented.
enum class Rep : u8 { None, I32, I64, F32, F64 };
constexpr Rep pointerRep = sizeof(void*) == 8 ? Rep::I64 : Rep::I32;
constexpr bool isFloat(Rep rep) { return rep >= Rep::F32; }

/// A node's position. 0 is none.
using Temp = u16;
/// Three values are always at hand: the Machine, the first register of the frame that the code began in, and the heap.
constexpr Temp machineTemp = 1;
constexpr Temp frameTemp = 2;
constexpr Temp heapTemp = 3;
/// And the work that is left, which changes.
constexpr Temp workTemp = 4;

enum class Code : u8 {
    Nop,
    Pinned,
    Constant, ///< Its bits are the immediate. It may be used anywhere, even above its node.
    Variable,

    Add,
    Sub,
    Mul,
    Div,
    Min, ///< As maths::min.
    Max,
    And,
    Or,
    Xor,
    ShiftLeft, ///< These four are by a constant.
    ShiftRight,
    ShiftSigned,
    RotateLeft,
    AddScaled, ///< The first plus the second shifted left by the immediate, which is at most 3.
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    FromSigned,   ///< I32 to F64.
    FromUnsigned, ///< The same.
    Truncate,     ///< F64 to I32 or I64. What does not fit gives any number.
    Narrow,       ///< F64 to F32.
    Widen,
    Bits, ///< F64 to I64.
    FromBits,
    Low, ///< I64 to I32.
    Extend,
    Compare, ///< 1 if the condition holds, or else 0.
    Copy,
    Load, ///< From the first, plus the second if there is one, plus the immediate.

    Call,   ///< The immediate is a C++ function that neither throws nor runs a script.
    CallIf, ///< The same if the condition holds. Otherwise it gives the third.

    Store, ///< The third, at an address like Load's.
    Prefetch,
    Set,   ///< The first, a Variable, becomes the second.
    Spend, ///< Takes from the work that is left.
    Label,
    Loop,
    LoopEnd,
    Jump,
    Branch,   ///< Jumps if the condition holds.
    Guard,    ///< Takes its exit unless the condition holds.
    Exit,     ///< Takes it anyway.
    Runtime,  ///< Calls a C++ function that may do anything and gives an Outcome. It goes on only after Returned.
    Transfer, ///< Goes on at the instruction that the first points to, with the second as its frame.
};

enum class Outcome : u32 { Returned, Moved, Threw }; // NOLINT(performance-enum-size): it must fill its register.

/// Less and AtMost are signed, and false of a NaN. Below is unsigned. Ordered is of two floats that are no NaN.
enum class Relation : u8 { Equal, Less, AtMost, Below, SharesBits, Ordered };

struct Condition {
    Relation relation = Relation::Equal;
    Temp a = 0;
    Temp b = 0;
    bool sense = true;

    Condition operator!() const { return {relation, a, b, !sense}; }
};

/// How much of an I32 is in memory.
enum class Width : u8 { All, U8, I8, U16, I16 };
/// What a call does beside giving its result.
enum class Effect : u8 { None, Some, MovesHeap };

struct Node {
    static constexpr size_t firstArgument = 3;

    Code code = Code::Nop;
    Rep rep = Rep::None;
    Relation relation = Relation::Equal;
    bool sense = true;
    Width width = Width::All;
    Effect effect = Effect::None;
    u16 target = 0; ///< A label, or an exit.
    /// A condition is of the first two. A call's arguments begin at firstArgument, and are all floats or none is.
    std::array<Temp, 7> in{};
    i64 immediate = 0;

    [[nodiscard]] bool leaves() const { return code == Code::Guard || code == Code::Exit; }
    bool operator==(const Node&) const = default;
};

/// How compiled code holds one of Luawe's values.
enum class Kind : u8 {
    Any,    ///< Its bits.
    Number, ///< A double, whose NaN may have any bits.
    Whole,  ///< A number, as an I32.
    Tagged, ///< Its low half. The tag is known.
    Vector, ///< Three floats, and no object.
};

/// A way back to the interpreter: what must be written to the stack so that it can run an instruction from its start.
struct Exit {
    enum class Reason : u8 {
        Routine, ///< The collector is due, or the stack or the work is running out.
        Guess,   ///< Something was not as the feedback had it.
        Unseen,  ///< It is the way to code that had never run.
    };
    /// Slots count from the frame that the code began in.
    struct Item {
        i32 slot = 0;
        Kind kind = Kind::Any;
        Tag tag = Tag::Nil;
    };
    /// The back end says which of the Machine's cells has it. One that has none is a constant.
    struct Part {
        Temp temp = 0;
        i32 cell = -1;
        u64 bits = 0;
    };
    struct Caller {
        u32 pc = 0;
        i32 base = 0;
    };

    Reason reason = Reason::Routine;
    u32 entry = 0; ///< Of the region that it is in.
    u32 pc = 0;
    i32 base = 0;
    i32 top = -1; ///< The end of an open list of values, if the Machine does not have it.
    u32 owed = 0; ///< Work that is done but not yet counted.
    std::vector<Caller> callers;
    std::vector<Item> items;
    std::vector<Part> parts; ///< Of all the items, in order.

    // For deciding when to compile again.
    u64 feedbackHash = 0;
    u32 times = 0;
    i64 since = 0;
};

/// The code from one entry. It ends wherever it returns, or makes a call that is not inlined.
struct Region {
    std::vector<Node> nodes;
    std::vector<Exit> exits;
    u16 labels = 0;

    /// Calls `visit` with each value that a node reads, and whether only its exit does.
    template <class Visit> void forEachInput(const Node& node, Visit visit) const {
        for (const Temp input : node.in) {
            if (input) visit(input, false);
        }
        if (!node.leaves()) return;
        for (const Exit::Part& part : exits[node.target].parts) visit(part.temp, true);
    }
};

/// Turns what nothing needs into Nop, and shortens the jumps.
void simplify(Region& region);

} // namespace clew::luawe::jit
