#pragma once

#include "core/base.h"

#include <vector>

namespace clew::solver {

/// One step of a sum that a script has done.
struct Term {
    /// The first seven are in the order of luawe::Arithmetic.
    enum class Op : u8 { Add, Sub, Mul, Div, Idiv, Mod, Pow, Kernel, Less, LessOrEqual, Equal, Constant, X, Y };
    Op op = Op::Constant;
    double constant = 0;
    double (*kernel)(double, double) = nullptr;

    [[nodiscard]] double of(double a, double b) const;
    bool operator==(const Term&) const = default;
};

/// A comparison of such sums of two unknowns, in postfix order.
struct Formula {
    static constexpr size_t limit = 128;
    std::vector<Term> terms;

    [[nodiscard]] bool holds(double x, double y = 0) const;
    bool operator==(const Formula&) const = default;
};

} // namespace clew::solver
