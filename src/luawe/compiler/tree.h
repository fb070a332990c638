#pragma once

#include "luawe/code/bytecode.h"

#include <deque>

namespace clew::luawe {

struct Expr;
struct Statement;
struct FunctionBody;
using Block = std::vector<Statement*>;

struct Local {
    std::string_view name;
    u32 declaredAt = 0;
    const FunctionBody* owner = nullptr;
    bool isConst = false;
    bool assigned = false;
    bool captured = false;
    // Left to the code generator.
    const Expr* constant = nullptr;
    u8 slot = 0;

    [[nodiscard]] bool inCell() const { return assigned && captured; }
};

/// The arithmetic operators come first, in the order of their opcodes.
enum class Operator : u8 {
    Add,
    Sub,
    Mul,
    Div,
    Idiv,
    Mod,
    Pow,
    Concat,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
    Not,
    Negate,
    Length
};

struct Expr {
    enum class Kind : u8 {
        Constant,
        Vararg,
        Local,
        Global, ///< Named by `constant.text`.
        Group,  ///< (left)
        Unary,  ///< op left
        Binary, ///< left op right
        Index,  ///< left[right]
        Call,   ///< left(items), or left:right(items)
        Function,
        Table,    ///< items holds a key, or null, and a value for each field
        If,       ///< items holds each condition and its value, then the else value
        Template, ///< items holds the pieces
    };
    Kind kind = Kind::Constant;
    Operator op = Operator::Add;
    bool folded = false;
    u32 at = 0; ///< Where an error in it points.
    Span span;
    int height = 1;
    Constant constant;
    Local* local = nullptr;
    Expr* left = nullptr;
    Expr* right = nullptr;
    std::vector<Expr*> items;
    FunctionBody* function = nullptr;

    [[nodiscard]] bool is(Constant::Kind wanted) const { return kind == Kind::Constant && constant.kind == wanted; }
    /// Whether it may give any number of values.
    [[nodiscard]] bool isOpen() const { return kind == Kind::Call || kind == Kind::Vararg; }
};

struct Statement {
    enum class Kind : u8 {
        Declare,         ///< local locals = values
        DeclareFunction, ///< The local is in scope within its own value.
        Assign,          ///< targets = values
        Update,          ///< targets[0] op= values[0]
        Call,
        Do,
        If, ///< A block for each value, and perhaps one more for else.
        While,
        Repeat, ///< until targets[0], which unlike a value can see the block's locals
        For,    ///< for locals[0] = values
        Each,   ///< for locals in values
        Return,
        Break,
        Continue,
    };
    Kind kind = Kind::Do;
    Operator op = Operator::Add;
    bool rejoins = false; ///< It is a retired loop, whose rounds are to end in a Rejoin.
    u32 at = 0;
    Span span;
    std::vector<Local*> locals;
    std::vector<Expr*> targets;
    std::vector<Expr*> values;
    std::vector<Block> blocks;
};

struct FunctionBody {
    std::string name;
    Span span;
    std::vector<Local*> parameters;
    bool vararg = false;
    Block block;
};

/// Owns every node of one file's syntax tree.
struct Tree {
    std::deque<Expr> expressions;
    std::deque<Statement> statements;
    std::deque<Local> locals;
    std::deque<FunctionBody> functions; ///< The file's own body is first.
    std::vector<std::string> assignedGlobals;
    std::vector<const Expr*> updatedGlobals; ///< By += and the like. Each is among the assigned too.
    std::vector<Span> tokens;

    /// How many tokens begin before a byte.
    [[nodiscard]] u32 tokenAt(u32 offset) const {
        return static_cast<u32>(std::ranges::lower_bound(tokens, offset, {}, &Span::begin) - tokens.begin());
    }
    [[nodiscard]] Extent extentOf(Span span) const { return {tokenAt(span.begin), tokenAt(span.end)}; }
};

} // namespace clew::luawe
