#pragma once

#include "luawe/compiler/lexer.h"
#include "luawe/compiler/tree.h"

#include <map>
#include <tuple>

namespace clew::luawe {

/// What the functions of one file share while they are generated.
struct ChunkBuilder {
    Chunk& chunk;
    const Tree& tree;
    bool marksStatements = false;
    const FunctionBody* file = nullptr;
    std::map<std::tuple<Constant::Kind, u64, std::string>, i32> constantIndex;

    i32 constant(const Constant& value);
    /// The slot of a global that the file assigns.
    [[nodiscard]] std::optional<i32> global(std::string_view name) const;
    /// Notes a path that begins with a builtin. Its parts must be folded.
    void mention(const Expr& index);
    /// Replaces what is known before running with constants, in place.
    void fold(Expr& expr);
};

/// Turns one function's tree into bytecode. Registers are handed out like a stack, so everything above a
/// call's own register is dead. generate_statement.cpp and generate_expression.cpp share it.
class Generator {
public:
    Generator(ChunkBuilder& builder, const FunctionBody& body) : builder_(builder), body_(body) {}

    /// Appends the function to the chunk. `outer` is null for the file's own body.
    i32 generate(Generator* outer);

private:
    using Jumps = std::vector<size_t>;
    static constexpr int all = -1; ///< As a count of values.

    struct Loop {
        Jumps breaks;
        Jumps continues;
        size_t firstLocal = 0; ///< Of its body, in `locals_`.
    };

    /// Something to read or assign, with its table and key already in registers.
    struct Place {
        Expr* expr = nullptr;
        u8 object = 0;
        u8 key = 0;
    };

    /// Frees the registers that were taken during its life, and ends the scope of the locals in them.
    class Temporaries {
    public:
        explicit Temporaries(Generator& generator)
            : generator_(generator), mark_(generator.free_), locals_(generator.locals_.size()), node_(generator.node_) {
        }
        /// The instructions that are emitted meanwhile carry out `node`.
        Temporaries(Generator& generator, Span node) : Temporaries(generator) { generator.node_ = node; }
        Temporaries(const Temporaries&) = delete;
        Temporaries& operator=(const Temporaries&) = delete;
        ~Temporaries() {
            generator_.free_ = mark_;
            generator_.endScope(locals_);
            generator_.node_ = node_;
        }

    private:
        Generator& generator_;
        int mark_;
        size_t locals_;
        Span node_;
    };

    /// What a register has in it now.
    struct Held {
        Span node;
        u16 part = Holding::Value;
        i32 constant = -1;
        bool isNoted = false; ///< It is a local's, or among the Temporaries already.
    };

    void block(const Block& statements);
    void statement(Statement& statement);
    void declare(Statement& statement);
    void declareFunction(Statement& statement);
    void assign(Statement& statement);
    void update(Statement& statement);
    void ifStatement(Statement& statement);
    void whileLoop(Statement& statement);
    void repeatLoop(Statement& statement);
    void forLoop(Statement& statement);
    void eachLoop(Statement& statement);
    void returnStatement(Statement& statement);
    void loopBody(const Block& statements);
    void endRound(const Statement& loop);
    void endLoop();
    void bind(Local& local, u8 slot);
    /// For the locals that a statement has just declared.
    void noteDeclaration(size_t begin, int first, size_t count);
    void endScope(size_t first);
    [[nodiscard]] Variable variableFor(const Local& local, u8 slot) const;

    /// `target` is `scratch` when nothing in the expression can read it.
    void into(Expr& expr, u8 target, bool scratch);
    u8 push(Expr& expr);
    u8 anyRegister(Expr& expr);
    /// Pushes exactly `wanted` values, or all that there are. Returns the count as an operand.
    u8 pushList(std::span<Expr* const> values, int wanted);
    u8 pushOpen(Expr& expr, int wanted);
    bool intrinsic(Expr& call, std::optional<u8> target);
    void binary(Operator op, u32 at, u8 target, u8 left, Expr& right);
    void arithmetic(Expr& expr, u8 target);
    void logical(Expr& expr, u8 target);
    void join(Op op, std::span<Expr* const> pieces, u8 target, u32 at);
    void table(Expr& expr, u8 target);
    void choose(Expr& expr, u8 target, bool scratch);
    void jumpIf(Expr& condition, bool when, Jumps& jumps);
    void compare(Expr& expr, bool when, Jumps& jumps);
    Place place(Expr& expr);
    Place indexPlace(Expr& expr, u8 object, Expr& key);
    void access(const Place& place, u8 value, bool write);
    void accessIndex(const Place& place, Expr& key, u8 value, bool write);
    /// The register of a local that is read in place.
    [[nodiscard]] std::optional<u8> registerOf(const Expr& expr) const;

    size_t emit(Instruction instruction, Site site);
    size_t emit(Instruction instruction) { return emit(instruction, {at_}); }
    void load(u8 target, const Constant& value) { emit({Op::Load, target, 0, 0, builder_.constant(value)}); }
    void aim(size_t jump, size_t destination) {
        code_[jump].d = static_cast<i32>(destination) - static_cast<i32>(jump) - 1;
    }
    void land(const Jumps& jumps);
    u8 take(int count = 1);
    void hold(int slot, Held held);
    /// Lists what the registers below `end` hold, for a frame that stops in the next instruction.
    void noteTemporaries(int end);
    u8 upvalue(const Local* local);

    ChunkBuilder& builder_;
    const FunctionBody& body_;
    std::vector<Instruction> code_;
    std::vector<Site> sites_;
    std::vector<const Local*> upvalues_;
    std::vector<Variable> definitions_;
    std::vector<Variable> locals_; ///< Those that are still in scope have no `to` yet.
    std::vector<Loop> loops_;
    std::vector<Held> held_;
    std::vector<Temporary> temporaries_;
    int firstUnnoted_ = 0;
    int firstOfStatement_ = 0;
    Span node_;
    int free_ = 0;
    int registers_ = 0;
    u32 at_ = 0; ///< The statement being generated.
};

} // namespace clew::luawe
