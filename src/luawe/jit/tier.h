#pragma once

#include "luawe/jit/backend/backend.h"
#include "luawe/jit/feedback.h"

namespace clew::luawe::jit {

/// Decides what to compile and when, and keeps it. An entry is an instruction where compiled code may begin: the first
/// of a function or of a loop, or one after a call. It warms as the interpreter comes to it, is watched for a while,
/// and is then compiled. A region whose guesses prove wrong is dropped, and compiled again from what has been seen
/// since.
class Tier {
public:
    Tier(const Program& program, Compiling compiling);

    /// Below this heat, the interpreter need not call `arrive`.
    const i32 warm;
    /// How many more instructions the interpreter is to show to `watch`.
    i32 watching = 0;
    u64 regionsCompiled = 0;
    /// In order. They never count as having run, so compiled code leaves them to the interpreter.
    std::vector<u32> avoided;

    [[nodiscard]] i32* heat() const { return heat_.get(); }
    [[nodiscard]] void* codeAt(u32 pc) const { return entries_[pc]; }
    /// The same for an entry that has none yet, which may then be compiled. `work` is what the Vm has done.
    void* arrive(u32 pc, Host& host, i64 work);
    void watch(const Memory& memory, Host& host, const Instruction* pc, const Value* registers, const Value* top);
    void noteExit(Exit& exit, i64 work);

    /// Whether the Program still has the code that this was made for.
    [[nodiscard]] bool fits(const Program& program, Compiling compiling) const;
    /// Its Vm has ended, having done that much work.
    void rest(i64 work);

private:
    struct Compiled {
        Region region;
        std::optional<Executable> executable;
        u32 period = 0; ///< How often an exit is taken before it is looked into.
    };
    struct Versions {
        std::unique_ptr<Compiled> latest;
        u32 count = 0;
    };
    /// A long script has many instructions that are never warm, and the system's zeros cost nothing until they are
    /// used.
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };
    template <class T> using Zeros = std::unique_ptr<T[], Free>;

    [[nodiscard]] bool canAfford(i64 work) const;
    void compile(u32 pc, Host& host);
    void drop(u32 entry);

    const Program& program_;
    const Instruction* code_;
    size_t size_;
    Compiling compiling_;
    i32 hot_;
    Zeros<i32> heat_;
    Zeros<void*> entries_;
    Zeros<Feedback> feedback_;
    Profiler profiler_;
    std::map<u32, Versions> regions_;
    std::vector<std::unique_ptr<Compiled>> dropped_; ///< They may still be running, until the Vm ends.
    size_t bytes_ = 0;
    i64 effort_ = 0; ///< Of all compiling, in nodes.
    // Before this Vm.
    i64 earlierEffort_ = 0;
    i64 earlierWork_ = 0;
};

} // namespace clew::luawe::jit
