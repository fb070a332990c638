#pragma once

#include "luawe/code/bytecode.h"
#include "sim/world.h"

namespace clew {

/// What a boot began with, and which statements made what. It is stored with the Play that the boot left, and the two
/// are the base of every later merge.
struct BootRecord {
    /// A function, a statement or an expression.
    struct Node {
        u32 script = 0;
        u32 begin = 0;
        u32 end = 0;

        [[nodiscard]] luawe::Extent extent() const { return {begin, end}; }
        auto operator<=>(const Node&) const = default;
        static const Type& describe();
    };
    /// The calls that were under way, from the innermost, back to the body of a file.
    using Path = std::vector<Node>;

    /// A thing, a task, a scope or a widget.
    struct Made {
        Ref handle;
        u32 path = 0;
        bool isPlaced = false; ///< By a map, which knows it by its object's id.
        static const Type& describe();
    };

    /// The random streams as they were just before the first draw on one path.
    struct Draw {
        u32 path = 0;
        std::array<Random, 3> streams;
        u64 generatorsMade = 0;
        static const Type& describe();
    };

    struct Local {
        u32 declaredAt = 0;
        Ref value; ///< In its cell, if it has one.
        static const Type& describe();
    };
    struct Frame {
        Node function;
        Node stop;
        bool isInCall = true; ///< Or else it has not begun that node.
        std::vector<Local> locals;
        static const Type& describe();
    };
    /// A task that was held back between two statements, where no thread can be stored.
    struct Halted {
        Ref thread;
        std::vector<Frame> frames;
        static const Type& describe();
    };

    Run run;
    std::string place;
    std::string arrival;
    std::vector<std::string> flags;

    std::vector<Path> paths;
    std::vector<Made> made; ///< Those that are still there, in the order of making.
    std::vector<Draw> draws;
    std::vector<Node> finished; ///< The functions of tasks that ran to their end.
    std::vector<Halted> halted;
    bool failed = false; ///< A script did.

    /// Adds what another says was made, drawn, finished and halted.
    void append(const BootRecord& more);
    void renumberScripts(const std::function<u32(u32)>& renumber);
    /// The frames of a thread, from the outermost, whether it is stopped or halted.
    [[nodiscard]] std::vector<Frame> framesOf(const luawe::Program& program, const Play& play, Value thread) const;
    static const Type& describe();
};

BootRecord::Node nodeOf(const luawe::FunctionCode& function);
BootRecord::Frame frameAt(const luawe::Program& program, u32 pc, const Value* registers);

} // namespace clew
