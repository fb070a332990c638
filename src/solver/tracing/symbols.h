#pragma once

#include "solver/tracing/roles.h"
#include "solver/tracing/trace.h"

namespace clew::solver {

/// Where the values in a script's registers came from. Rules:
///
/// - A value that depends on a variable's number or string, a draw, the player's position or an aspect that is not kept
///   is replaced by a *token*, which no instruction's fast case takes for a number or a string.
/// - Tokens live only in registers. Whatever takes one out either goes on following it, or `pin`s it, or is known to
///   make no difference.
class Symbols {
public:
    struct Source {
        enum class Sort : u8 { Variable, Draw, X, Y, Aspect };
        Sort sort = Sort::Variable;
        Use* use = nullptr;
        size_t draw = 0;
        Role role;
        bool isSettled = false; ///< A position that this attempt has set.
        u32 site = 0;
    };
    /// Is told of each source, other than a variable, whose very value has mattered.
    std::function<void(const Source&)> onPinned;
    /// Is told of each comparison of one draw, or of the position.
    std::function<void(const Source&, Formula)> onCompared;

    static bool isToken(Value value) { return value.is(luawe::Tag::Native) && value.payload() >= firstToken; }
    static Value tokenOf(u32 symbol) { return Value(luawe::Tag::Native, firstToken + symbol); }
    static std::optional<u32> symbolOf(Value value) {
        return isToken(value) ? std::optional(value.payload() - firstToken) : std::nullopt;
    }
    [[nodiscard]] Value concrete(Value value) const { return isToken(value) ? at(value).value : value; }
    /// Whether it would be of the same type whatever its sources held.
    [[nodiscard]] bool isTyped(Value value) const { return !isToken(value) || at(value).isTyped; }

    Value leaf(const Source& source, Value value, bool isTyped = true);
    /// Of two numbers, either of which may be a token.
    Value calculate(const Term& term, Value a, Value b);
    bool compare(Term::Op relation, Value a, Value b);
    /// A result that depends on those in some way that is not followed.
    Value mix(Value result, std::span<const Value> inputs);
    /// Gives the value itself.
    Value pin(Value value);
    /// Those that it depends on.
    [[nodiscard]] std::vector<Source> sourcesOf(Value value) const;
    /// What has been added to that variable's first value to make this, if that is all.
    [[nodiscard]] std::optional<double> increaseOf(Value value, const Use& use) const;

    void shade(luawe::Memory& memory) const;

private:
    static constexpr u32 firstToken = 1U << 30;
    static constexpr u32 none = ~0U;

    /// It is within `slack` of `scale * leaf + offset`, and moves only one way as that leaf grows.
    struct Line {
        u32 leaf = none;
        double scale = 1;
        double offset = 0;
        double slack = 0;
    };
    struct Symbol {
        Value value;
        std::optional<Source> source;
        std::optional<Term> term; ///< With neither, it is a mix.
        std::array<Value, 2> inputs{};
        Line line;
        bool isTyped = true;
        bool isPinned = false;
    };

    [[nodiscard]] const Symbol& at(Value token) const { return symbols_[*symbolOf(token)]; }
    Value add(Symbol symbol);
    [[nodiscard]] Line lineOf(Value value) const { return isToken(value) ? at(value).line : Line(); }
    [[nodiscard]] Line lineAfter(const Term& term, Value a, Value b) const;
    /// Null unless it is a line of a variable.
    [[nodiscard]] Use* counterIn(Value value) const;
    bool appendTerms(Formula& formula, Value value, const Source& unknown);

    std::vector<Symbol> symbols_;
};

// For Symbols::calculate, which knows these by their addresses.
namespace kernels {
double floor(double a, double /*unused*/);
double abs(double a, double /*unused*/);
double sqrt(double a, double /*unused*/);
double min(double a, double b);
double max(double a, double b);
} // namespace kernels

} // namespace clew::solver
