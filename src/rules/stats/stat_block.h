#pragma once

#include "core/describe/keyed.h"

namespace clew::rules {

enum class Operation : u8 { Add, Multiply, Set };
const Type& describe(Operation);

struct Modifier {
    std::string stat;
    Operation op = Operation::Add;
    double value = 0;
    double order = 0;
    std::string source;
    i64 handle = 0;
    static const Type& describe();
};

/// A modifier as content spells it: the [effect] tag.
struct Effect {
    std::string stat;
    std::optional<double> add;
    std::optional<double> sub;
    std::optional<double> multiply;
    std::optional<double> divide;
    std::optional<double> set;

    [[nodiscard]] Modifier modifier(std::string source) const;
    void check() const;
    static const Type& describe();
};

/// Named numbers, what is worked out from them, and what changes them for a while.
class StatBlock {
public:
    struct Options {
        Numbers base;
        std::vector<Keyed<Hook>> derived;
        static const Type& describe();
    };
    static StatBlock make(const Options& options);

    /// 0 for an unknown name.
    double get(Caller& caller, const std::string& stat);
    const Numbers& all(Caller& caller);
    [[nodiscard]] double base(const std::string& stat) const { return keyedOr(base_, stat, 0); }
    void setBase(const std::string& stat, double value);
    double addBase(const std::string& stat, double amount);
    void derive(const std::string& stat, Hook formula);

    [[nodiscard]] const std::vector<Modifier>& modifiers() const { return modifiers_; }
    i64 addModifier(const Modifier& modifier);
    bool removeModifier(i64 handle);
    u32 removeSource(const std::string& source);
    /// Takes the stats and formulas that it lacks.
    void inherit(const StatBlock& fresh);

    static const Type& describe();

private:
    [[nodiscard]] double modified(std::string_view stat, double value) const;

    Numbers base_;
    std::vector<Keyed<Hook>> derived_;
    std::vector<Modifier> modifiers_; ///< In the order in which they apply.
    i64 lastHandle_ = 0;
    /// Scripts can tell when a formula runs, so an exact save has to keep these.
    Numbers resolved_;
    bool fresh_ = false;
};

} // namespace clew::rules
