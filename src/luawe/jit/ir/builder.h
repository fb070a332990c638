#pragma once

#include "luawe/jit/ir/ir.h"

#include <bitset>

namespace clew::luawe::jit {

/// Sets of memory that cannot overlap, a bit each. What was read from one is known until that set is written to.
using Aliases = u32;
/// Of what is read anew each time.
constexpr Aliases uncached = ~0U;

struct Address {
    Temp base = 0;
    Temp offset = 0; ///< An I32, or none.
    i32 displacement = 0;

    Address operator+(size_t bytes) const { return {base, offset, displacement + static_cast<i32>(bytes)}; }
};

/// A C++ function for compiled code to call.
struct Callee {
    template <class Result, class... Arguments>
    Callee(Result (*function)(Arguments...), Effect does = Effect::None, Aliases depends = 0)
        : address(static_cast<i64>(reinterpret_cast<uintptr_t>(function))), effect(does), reads(depends) {
        if constexpr (std::is_floating_point_v<Result>)
            rep = Rep::F64;
        else if constexpr (!std::is_void_v<Result>)
            rep = sizeof(Result) == 8 ? Rep::I64 : Rep::I32;
    }

    i64 address;
    Effect effect;
    Aliases reads;
    Rep rep = Rep::None;
};

/// Adds nodes to a Region, but none whose value or truth is known already.
///
/// Each thing that it learns is a fact, with a number. `known` has those that hold where the next node goes, and
/// whoever makes jumps keeps it right: where ways meet, it is what they have in common.
class Builder {
public:
    static constexpr size_t factLimit = 4096;
    using Facts = std::bitset<factLimit>;
    using Arguments = std::initializer_list<Temp>;

    Builder();

    Region region;
    Facts known;
    /// All that has been written to, since whoever wants to know cleared it.
    Aliases written = 0;

    const Node& operator[](Temp temp) const { return region.nodes[temp]; }
    /// Always adds it. Refuses far more nodes than a region usually has.
    Temp add(const Node& node);
    u16 newLabel() { return region.labels++; }

    Temp constant(Rep rep, u64 bits);
    Temp int32(u32 value) { return constant(Rep::I32, value); }
    Temp number(double value) { return constant(Rep::F64, std::bit_cast<u64>(value)); }
    Temp pointer(const void* to) { return constant(pointerRep, reinterpret_cast<uintptr_t>(to)); }
    [[nodiscard]] std::optional<u64> bitsOf(Temp temp) const;
    [[nodiscard]] std::optional<double> numberOf(Temp temp) const;

    /// One that gives what its first operand is.
    Temp operate(Code code, Temp a, Temp b = 0);
    Temp convert(Code code, Rep to, Temp a);
    Temp plus(Temp a, i64 b) { return operate(Code::Add, a, constant((*this)[a].rep, b)); }
    Temp addScaled(Temp a, Temp b, int shift);
    Temp compare(Condition condition);

    Temp load(Rep rep, Address address, Aliases from, Width width = Width::All);
    /// It changes `changes`, and is known afterwards as a part of `to`.
    void store(Address address, Temp value, Aliases to, Aliases changes, Width width = Width::All);
    void storeUncached(Address address, Temp value, Width width = Width::All);
    void forget(Aliases changed);

    Temp call(const Callee& callee, Arguments arguments);
    Temp callIf(Condition condition, Temp otherwise, const Callee& callee, Arguments arguments);

    [[nodiscard]] std::optional<bool> truthOf(Condition condition) const;
    void assume(Condition condition);
    /// A Guard or a Branch.
    void addConditional(Code code, Condition condition, u16 target);

    /// For the caller's own facts about what is at an address. Each is any number but 0.
    [[nodiscard]] u16 noteAt(Address address) const { return recall(noteKey(address)); }
    void note(Address address, u16 what, Aliases in) { learn(noteKey(address), what, in); }

    struct Checkpoint {
        size_t nodes = 0;
        size_t exits = 0;
        size_t facts = 0;
    };
    [[nodiscard]] Checkpoint checkpoint() const { return {region.nodes.size(), region.exits.size(), facts_.size()}; }
    void rollBack(Checkpoint to);

private:
    struct Fact {
        Node key;
        u16 value = 0;
        u16 previous = 0; ///< In its bucket.
        Aliases reads = 0;
    };

    [[nodiscard]] Address reduced(Address address) const;
    [[nodiscard]] Node accessNode(Code code, Rep rep, Address address, Width width) const;
    [[nodiscard]] Node noteKey(Address address) const { return accessNode(Code::Nop, Rep::None, address, Width::All); }
    [[nodiscard]] u16 recall(const Node& key) const;
    void learn(const Node& key, u16 value, Aliases reads);
    Temp findOrAdd(const Node& node, Aliases reads = 0);
    Temp addCall(Node node, const Callee& callee, Arguments arguments);
    [[nodiscard]] bool isNeverNan(Temp temp) const;

    size_t added_ = 0;
    std::vector<Fact> facts_;
    std::array<u16, 1024> buckets_{};
};

} // namespace clew::luawe::jit
