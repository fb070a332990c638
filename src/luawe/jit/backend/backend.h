#pragma once

// What x64.cpp and wasm.cpp each provide. On any other processor nothing is ever compiled.

#include "luawe/jit/ir/ir.h"
#include "luawe/vm/machine.h"

#if defined(__x86_64__) || defined(__wasm__)
#define CLEW_HAS_BACKEND
#endif

namespace clew::luawe::jit {

/// A Region as code that the processor can run.
class Executable {
public:
    /// What making one costs whatever its size, in nodes. A browser has a whole module to set up.
    static constexpr i64 overhead = sizeof(void*) == 8 ? 50 : 400;

    /// Transfers look for code at `entries`, which has a place for each instruction from `code` on. The region's exits
    /// must stay where they are from now on.
    Executable(Region& region, const Instruction* code, void* const* entries);
    Executable(const Executable&) = delete;
    Executable& operator=(const Executable&) = delete;
    ~Executable();

    /// Null if the region is too large, or the system lets no new code run.
    [[nodiscard]] void* start() const { return start_; }
    [[nodiscard]] size_t size() const { return size_; }

    /// Runs from the Machine's `base_`. Gives the exit that was taken, and leaves in `base_` the frame that its region
    /// began in. Or gives null, and leaves the Machine at the next instruction to run.
    static Exit* run(Machine& machine, void* start);

private:
    void* start_ = nullptr;
    size_t size_ = 0;
};

} // namespace clew::luawe::jit
