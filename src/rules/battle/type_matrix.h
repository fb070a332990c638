#pragma once

#include "core/describe/caller.h"

namespace clew::rules {

struct Matchup {
    std::string attacker;
    std::string defender;
    double multiplier = 1;
    static const Type& describe();
};

/// The game's type chart, with any changes made in play.
class TypeMatrix {
public:
    static TypeMatrix make() { return {}; }

    void set(const std::string& attacker, const std::string& defender, double multiplier);
    [[nodiscard]] double get(Caller& caller, const std::string& attacker, const std::string& defender) const;
    [[nodiscard]] double multiplierFor(
        Caller& caller, const std::string& attacker, const std::vector<std::string>& defenders) const;

    static const Type& describe();

private:
    std::vector<Matchup> changes_;
};

} // namespace clew::rules
