#pragma once

#include "core/base.h"

#include <memory>
#include <mutex>
#include <vector>

namespace clew::luawe {

class Program;
namespace jit {
class Tier;
}

/// When a Program's code is compiled for the processor. It changes nothing but speed.
enum class Compiling : u8 {
    WhenHot,
    Never,
    Eagerly, ///< For tests: as soon as it has run once.
};

/// A Program's compiled code. Each Vm borrows a Tier of its own, so that threads share nothing. A copy has none.
class Tiers {
public:
    Tiers();
    Tiers(const Tiers& other);
    Tiers& operator=(const Tiers& other);
    ~Tiers();

    /// What new Programs begin with.
    static inline Compiling usual = Compiling::WhenHot;
    Compiling compiling = usual;

    /// Null if nothing is to be compiled.
    std::unique_ptr<jit::Tier> borrow(const Program& program);
    void giveBack(std::unique_ptr<jit::Tier> tier);
    /// How many regions have been compiled, by the tiers that are not lent out.
    u64 regionsCompiled();

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<jit::Tier>> spare_;
};

} // namespace clew::luawe
