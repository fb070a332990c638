#pragma once

#include "luawe/compiler/lexer.h"

#include <functional>

namespace clew::luawe {

/// Reads Luau's type syntax, complains where it is malformed, and keeps none of it.
class Annotations {
public:
    /// `expression` reads what stands inside typeof().
    Annotations(Lexer& lexer, std::function<void()> expression) : lexer_(lexer), expression_(std::move(expression)) {}

    /// A type or a type pack.
    void type();
    /// `: type`, if it is there.
    void optional();
    /// `<A, B... = ...any>`, if it is there.
    void generics();
    /// `@native` and `@[deprecated]`, if they are there.
    void attributes();

private:
    void simpleType();
    void tableType();
    void parenthesised();

    Lexer& lexer_;
    std::function<void()> expression_;
};

} // namespace clew::luawe
