#pragma once

#include "core/source.h"

namespace clew::luawe {

/// What an instruction does with its operands, for the linker and the liveness analysis.
enum Operands : u8 {
    SetsA = 1,
    ReadsA = 2,
    ReadsB = 4,
    ReadsC = 8,
    ConstantD = 16,
    JumpsD = 32,
    GlobalD = 64,
    Irregular = 128, ///< Works on a run of registers; see liveness.cpp.
};

// R is the frame's registers, K the constants and U the closure's upvalues. A jump counts from the next
// instruction. A count of n is stored as n + 1, and 0 means all that the previous instruction left.
// A local that is both captured and assigned lives in a cell; any other is captured by value.
// clang-format off
#define CLEW_OPCODES(X) \
    X(Move,        SetsA | ReadsB)                      /* R[a] = R[b] */ \
    X(Load,        SetsA | ConstantD)                   /* R[a] = K[d] */ \
    X(GetGlobal,   SetsA | GlobalD) \
    X(SetGlobal,   ReadsA | GlobalD) \
    X(GetUpvalue,  SetsA)                               /* R[a] = U[b] */ \
    X(GetUpCell,   SetsA)                               /* R[a] = *U[b] */ \
    X(SetUpCell,   ReadsA)                              /* *U[b] = R[a] */ \
    X(NewCell,     SetsA | ReadsB)                      /* R[a] = a cell that holds R[b] */ \
    X(GetCell,     SetsA | ReadsB)                      /* R[a] = *R[b] */ \
    X(SetCell,     ReadsA | ReadsB)                     /* *R[b] = R[a] */ \
    X(GetField,    SetsA | ReadsB | ConstantD)          /* R[a] = R[b][K[d]]; c is the slot hint */ \
    X(SetField,    ReadsA | ReadsB | ConstantD)         /* R[b][K[d]] = R[a] */ \
    X(InitField,   ReadsA | ReadsB | ConstantD)         /* the same, for a key known to be new */ \
    X(Method,      SetsA | ReadsB | ConstantD | Irregular) /* R[a + 1] = R[b]; R[a] = R[b][K[d]] */ \
    X(GetIndex,    SetsA | ReadsB | ReadsC)             /* R[a] = R[b][R[c]] */ \
    X(SetIndex,    ReadsA | ReadsB | ReadsC) \
    X(GetItem,     SetsA | ReadsB)                      /* R[a] = R[b][d + 1] */ \
    X(SetItem,     ReadsA | ReadsB) \
    X(NewTable,    SetsA)                               /* with room for b entries; see NewTable */ \
    X(SetList,     ReadsA | Irregular)                  /* R[a][d + 1 ...] = c values from R[b] */ \
    X(Closure,     SetsA | Irregular)                   /* of function d */ \
    X(Add,         SetsA | ReadsB | ReadsC)             /* R[a] = R[b] + R[c] */ \
    X(Sub,         SetsA | ReadsB | ReadsC) \
    X(Mul,         SetsA | ReadsB | ReadsC) \
    X(Div,         SetsA | ReadsB | ReadsC) \
    X(Idiv,        SetsA | ReadsB | ReadsC) \
    X(Mod,         SetsA | ReadsB | ReadsC) \
    X(Pow,         SetsA | ReadsB | ReadsC) \
    X(AddK,        SetsA | ReadsB | ConstantD)          /* R[a] = R[b] + K[d]; if c, it was written K + R */ \
    X(SubK,        SetsA | ReadsB | ConstantD) \
    X(MulK,        SetsA | ReadsB | ConstantD) \
    X(DivK,        SetsA | ReadsB | ConstantD) \
    X(IdivK,       SetsA | ReadsB | ConstantD) \
    X(ModK,        SetsA | ReadsB | ConstantD) \
    X(PowK,        SetsA | ReadsB | ConstantD) \
    X(Negate,      SetsA | ReadsB) \
    X(Not,         SetsA | ReadsB) \
    X(Length,      SetsA | ReadsB) \
    X(Concat,      SetsA | Irregular)                   /* R[a] = R[b] .. ... .. R[c] */ \
    X(Interpolate, SetsA | Irregular)                   /* the same, through tostring */ \
    X(Floor,       SetsA | ReadsB | ConstantD)          /* R[a] = K[d](R[b]), where K[d] is that builtin */ \
    X(Sqrt,        SetsA | ReadsB | ConstantD) \
    X(Abs,         SetsA | ReadsB | ConstantD) \
    X(Math1,       SetsA | ReadsB | ConstantD)          /* ... is any builtin from a number to a number */ \
    X(Min,         SetsA | ReadsB | ReadsC | ConstantD) /* R[a] = K[d](R[b], R[c]) */ \
    X(Max,         SetsA | ReadsB | ReadsC | ConstantD) \
    X(Math2,       SetsA | ReadsB | ReadsC | ConstantD) \
    X(Append,      ReadsB | ReadsC | ConstantD)         /* table.insert(R[b], R[c]) */ \
    X(Jump,        JumpsD) \
    X(Loop,        JumpsD)                              /* a jump backward, which counts as work */ \
    X(JumpIf,      ReadsA | JumpsD) \
    X(JumpIfNot,   ReadsA | JumpsD) \
    X(JumpEq,      ReadsA | ReadsB | JumpsD)            /* if (R[a] == R[b]) == c */ \
    X(JumpLt,      ReadsA | ReadsB | JumpsD) \
    X(JumpLe,      ReadsA | ReadsB | JumpsD) \
    X(TestIs,      ReadsA | ConstantD | Irregular)      /* takes the next Jump if (R[a] == K[d]) == c */ \
    X(TestEq,      ReadsA | ConstantD | Irregular)      /* the same, where K[d] is a number */ \
    X(TestLt,      ReadsA | ConstantD | Irregular) \
    X(TestLe,      ReadsA | ConstantD | Irregular) \
    X(TestGt,      ReadsA | ConstantD | Irregular) \
    X(TestGe,      ReadsA | ConstantD | Irregular) \
    X(ForPrepare,  JumpsD | Irregular)                  /* R[a] is the index, R[a + 1] the limit, R[a + 2] the step */ \
    X(ForLoop,     JumpsD | Irregular) \
    X(EachPrepare, JumpsD | Irregular)                  /* jumps, or falls into a Call of __iter */ \
    X(EachLoop,    JumpsD | Irregular)                  /* steps a table, or falls into a Call and an EachTest */ \
    X(EachTest,    JumpsD | Irregular) \
    X(Call,        Irregular)                           /* c results from R[a] = R[a](b arguments) */ \
    X(Return,      Irregular)                           /* b values from R[a] */ \
    X(ReturnOne,   ReadsA | Irregular) \
    X(EnterVararg, 0)                                   /* moves the a parameters above the other arguments */ \
    X(Vararg,      Irregular)                           /* b values from R[a] = ... */ \
    X(Reach,       0)                                   /* notes that a statement was reached */ \
    X(Finish,      Irregular)                           /* ends the Stub a */ \
    X(Break,       0)                                   /* stands in for another; see Host::atBreak */ \
    X(Rejoin,      0)                                   /* in retired code, tries to go on in the new loop */
// clang-format on

#define CLEW_OPCODE_NAME(name, operands) name,
enum class Op : u8 { CLEW_OPCODES(CLEW_OPCODE_NAME) };
#undef CLEW_OPCODE_NAME

inline unsigned operandsOf(Op op) {
#define CLEW_OPCODE_OPERANDS(name, operands) operands,
    static constexpr u8 table[] = {CLEW_OPCODES(CLEW_OPCODE_OPERANDS)};
#undef CLEW_OPCODE_OPERANDS
    return table[static_cast<u8>(op)];
}

/// Whether a frame can be stopped in it: it is a call, or may call a metamethod.
constexpr bool canStopIn(Op op) {
    return op == Op::Call || (op >= Op::GetField && op <= Op::SetItem) ||
           (op >= Op::Add && op <= Op::Concat && op != Op::Not) || (op >= Op::JumpEq && op <= Op::TestGe);
}

struct Instruction {
    Op op = Op::Move;
    u8 a = 0;
    u8 b = 0;
    u8 c = 0;
    i32 d = 0;
};

/// The parts of a NewTable's d.
struct NewTable {
    static constexpr u32 itemBits = 18;
    static constexpr u32 mostItems = (1U << itemBits) - 1;

    /// How many to make room for.
    static constexpr u32 items(const Instruction& in) { return static_cast<u32>(in.d) & mostItems; }
    /// For Table::origin. Linking puts it there.
    static constexpr u16 origin(const Instruction& in) { return static_cast<u16>(static_cast<u32>(in.d) >> itemBits); }
};

constexpr int registerLimit = 250;

/// A stretch of source text, in bytes.
struct Span {
    u32 begin = 0;
    u32 end = 0;
};

/// The same in tokens, which no comment or spacing changes. Saves name code this way.
struct Extent {
    u32 begin = 0;
    u32 end = 0;

    [[nodiscard]] u64 key() const { return u64{begin} << 32 | end; }
    bool operator==(const Extent&) const = default;
};

/// Where an instruction came from.
struct Site {
    u32 at = 0;
    Span subject; ///< The expression that is called or indexed, to name it when it is nil.
    Extent node;  ///< The expression or statement that it carries out.
};

/// What a register holds, in terms of the source. The numbers are in players' files, and never change.
struct Holding {
    enum Part : u16 {
        Value = 0,     ///< Of the expression.
        Local = 1,     ///< The node is the local's name.
        LoopIndex = 2, ///< The same, for the hidden copy of a `for` loop's variable.
        Method = 3,
        Self = 4,
        Unfinished = 5, ///< A table or a template that is being built.
        Copy = 6,       ///< The left side of `..=`.
        Loop = 8,       ///< And the next two: the state of the loop that the node is.
        Results = 256,  ///< And upward: a call's results after the first.
        Other = 512,    ///< And upward, by their order in the statement.
    };
    Extent node;
    u16 part = Value;

    static Holding local(u32 declaredAt) { return {{declaredAt, declaredAt + 1}, Local}; }
    bool operator==(const Holding&) const = default;
};

/// What a register that is no local's holds, from one instruction until another Temporary has the register.
struct Temporary {
    u32 from = 0; ///< Counted from the function's entry.
    u8 slot = 0;
    Holding holding;
    i32 constant = -1; ///< Its position among the constants, if it is one.
};

struct Constant {
    enum class Kind : u8 { Nil, False, True, Number, String, Builtin };
    Kind kind = Kind::Nil;
    double number = 0;
    std::string text; ///< A string, or a builtin's path such as "math.floor".

    bool operator==(const Constant&) const = default;
};

struct Capture {
    bool fromRegister = false; ///< Or else from the enclosing function's upvalues.
    u8 index = 0;
};

/// The code of a `local` statement, counted from the function's entry, and the registers that it fills.
struct Declaration {
    u32 begin = 0;
    u32 end = 0;
    u8 first = 0;
    u8 count = 0; ///< 0 for a parameter or a loop's variable.
};

/// A local or an upvalue, for saves, updates and the tools that show a running game.
struct Variable {
    std::string name;
    u32 declaredAt = 0; ///< The token of its name.
    Declaration declaration;
    u8 slot = 0; ///< Its register, or its place among the upvalues.
    bool inCell = false;
    bool ofFile = false; ///< The file's own body declares it.
    u32 from = 0;        ///< A local is in scope for these instructions, counted from the function's entry.
    u32 to = 0;
    bool isConstant = false; ///< It was folded into the code, and has no slot.
    Constant constant;
};

struct FunctionCode {
    std::string name;
    Extent extent;
    u32 at = 0;    ///< Where it begins, in bytes.
    u32 entry = 0; ///< Its first instruction.
    u32 end = 0;
    u8 parameters = 0;
    u8 registers = 0;
    bool vararg = false;
    std::vector<Capture> captures;
    std::vector<Variable> locals;
    std::vector<Variable> upvalues;
    /// In a file's own body: the statements that only assign a function, as if each declared a local.
    std::vector<Variable> definitions;
    std::vector<Temporary> temporaries; ///< Only those that a stopped frame can have.
    u32 script = 0;                     ///< Which of the Program's scripts it is in, once linked.
};

/// A name or path, and a place where the script uses it.
struct Mention {
    std::string text;
    u32 at = 0;
};

/// One compiled file. Its last function is the file's own body.
struct Chunk {
    Source source;  ///< With no name, the chunk only keeps the place of a script that an export has left out.
    u64 digest = 0; ///< Of its tokens.
    std::vector<Instruction> code;
    std::vector<Site> sites;
    std::vector<Constant> constants;
    std::vector<FunctionCode> functions;
    std::vector<std::string> globals;     ///< Those that the file assigns. Every file has its own.
    std::vector<Mention> builtins;        ///< Those that it only reads.
    std::vector<Mention> members;         ///< The paths of three names that begin with one, such as "state.vars.gold".
    std::vector<Mention> modules;         ///< What it requires by a literal path.
    std::vector<Mention> optionalModules; ///< The same by pcall.
    std::vector<Mention> strings;         ///< Its string literals.

    [[nodiscard]] std::vector<Mention> allModules() const {
        std::vector<Mention> all = modules;
        all.insert(all.end(), optionalModules.begin(), optionalModules.end());
        return all;
    }
};

/// For the engine's own files. Reading trusts the code, so the bytes must have passed a checksum.
std::string serialiseChunk(const Chunk& chunk);
Chunk deserialiseChunk(std::string_view bytes);

} // namespace clew::luawe
