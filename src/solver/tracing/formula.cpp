#include "solver/tracing/formula.h"

#include "luawe/vm/numbers.h"

#include <array>

namespace clew::solver {

double Term::of(double a, double b) const {
    switch (op) {
    case Op::Kernel: return kernel(a, b);
    case Op::Less: return a < b;
    case Op::LessOrEqual: return a <= b;
    case Op::Equal: return a == b;
    default: return luawe::calculate(static_cast<luawe::Arithmetic>(op), a, b);
    }
}

bool Formula::holds(double x, double y) const {
    std::array<double, limit> stack; // NOLINT(cppcoreguidelines-pro-type-member-init)
    size_t size = 0;
    for (const Term& term : terms) {
        if (term.op >= Term::Op::Constant) {
            stack[size++] = term.op == Term::Op::X ? x : term.op == Term::Op::Y ? y : term.constant;
        } else {
            --size;
            stack[size - 1] = term.of(stack[size - 1], stack[size]);
        }
    }
    return size > 0 && stack[0] != 0;
}

} // namespace clew::solver
