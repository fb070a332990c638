#pragma once

// The arithmetic that the compiler and the VM must agree on, and numbers as text.

#include "core/base.h"
#include "core/maths.h"

namespace clew::luawe {

/// In the order of their opcodes.
enum class Arithmetic : u8 { Add, Sub, Mul, Div, Idiv, Mod, Pow };

inline double calculate(Arithmetic op, double a, double b) {
    switch (op) {
    case Arithmetic::Add: return a + b;
    case Arithmetic::Sub: return a - b;
    case Arithmetic::Mul: return a * b;
    case Arithmetic::Div: return a / b;
    case Arithmetic::Idiv: return std::floor(a / b);
    case Arithmetic::Mod: return a - std::floor(a / b) * b;
    case Arithmetic::Pow: break;
    }
    return b == 2 ? a * a : maths::pow(a, b);
}

/// Appends the shortest digits that read back as the same number, laid out as Luau does.
void appendNumber(std::string& text, double number);

} // namespace clew::luawe
