#pragma once

#include "rules/battle/species.h"

namespace clew::rules {

/// One of a species. It keeps the harm that it has taken rather than its hit points, so they follow its stats.
class Creature {
public:
    struct Options {
        Hook growth;
        u32 moveLimit = 4;
        static const Type& describe();
    };
    struct Gain {
        u32 levels = 0;
        std::vector<std::string> learned;
        std::vector<std::string> offered;
        static const Type& describe();
    };
    static Creature make(Caller& caller, const std::string& species, std::optional<u32> level, const Options& options);

    std::string id;
    std::optional<std::string> nickname;
    std::vector<std::string> moves;
    Held<StatBlock> stats;
    Ref data;

    [[nodiscard]] const Species& species(Caller& caller) const;
    [[nodiscard]] std::string name(Caller& caller) const;
    [[nodiscard]] std::vector<std::string> types(Caller& caller) const { return species(caller).types; }
    [[nodiscard]] u32 level() const { return progression_.level(); }
    [[nodiscard]] double experience() const { return progression_.experience; }
    [[nodiscard]] double progress() const { return progression_.progress(); }
    [[nodiscard]] double stat(Caller& caller, const std::string& name) const {
        return stats.in(caller).get(caller, name);
    }
    [[nodiscard]] double maxHp(Caller& caller) const { return stat(caller, "hp"); }
    [[nodiscard]] double hp(Caller& caller) const;
    [[nodiscard]] bool fainted(Caller& caller) const { return hp(caller) <= 0; }

    /// Both give the change that they made.
    double damage(Caller& caller, double amount);
    double heal(Caller& caller, std::optional<double> amount);

    Gain addExperience(Caller& caller, double amount);
    bool learn(Caller& caller, const std::string& move, const std::optional<std::string>& replacing);
    bool forget(const std::string& move) { return std::erase(moves, move) > 0; }
    [[nodiscard]] std::optional<std::string> evolution(Caller& caller, const std::optional<std::string>& item) const;
    void evolve(Caller& caller, const std::string& into);

    static const Type& describe();

private:
    /// The base stats of a species at a level. It runs the hook, so nothing is changed or made before it.
    [[nodiscard]] Numbers grown(Caller& caller, const std::string& kind, u32 atLevel) const;
    void setBases(Caller& caller, const Numbers& bases) const;

    Progression progression_;
    Options options_;
    double harm_ = 0;
    bool down_ = false; ///< It stays fainted even when its stats grow.
};

} // namespace clew::rules
