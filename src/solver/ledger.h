#pragma once

#include "solver/sets/space.h"

namespace clew::solver {

/// A game's variables, and which of their values are told apart.
///
/// All numbers, and all strings, are alike in a variable until it is inspected. From then on each is itself, but in a
/// counter: beyond the furthest that it has been compared with, only the remainder by its period counts. One value
/// stands for each class of them, and a move is only ever tried with those.
class Ledger {
public:
    struct Precision {
        bool isInspected = false;
        bool counts = false;
        double threshold = 0;
        u32 period = 1;
    };
    using Precisions = std::map<Address, Precision>;
    enum class Refinement : u8 {
        None,
        Split,   ///< Values that were alike are so no longer, and the classes must be made anew.
        Endless, ///< Its very value matters, and it grows past any that it is worth telling apart.
    };
    static constexpr size_t classLimit = 4096;

    struct Variable {
        Address address;
        Precision* precision = nullptr;
        std::vector<Atom> classes; ///< The first is that of its value after the boot.
        std::map<Atom, u32> seen;  ///< The class of each value that it has been given.
        Atom initial;
        u32 site = 0; ///< Where it was last written, if it has been.
        bool isWritten = false;
    };

    explicit Ledger(Precisions& precisions) : precisions_(precisions) {}

    std::vector<Variable> variables;

    [[nodiscard]] std::optional<u32> find(const Address& address) const;
    u32 add(const Address& address, const Atom& initial);
    Refinement refine(u32 variable, const Use& use);
    /// The value that stands for that one.
    [[nodiscard]] Atom fold(u32 variable, const Atom& atom) const;
    /// Nothing if it has too many.
    std::optional<u32> classOf(u32 variable, const Atom& atom);
    void forgetClasses();

private:
    Precisions& precisions_;
    std::unordered_map<Address, u32> numbers_;
};

} // namespace clew::solver
