#pragma once

#include "core/crew.h"
#include "solver/ledger.h"
#include "solver/sets/spread.h"

namespace clew::solver {

/// The results that the draws of an attempt are to have, so that every way that they can fall is tried once.
class Luck {
public:
    using Choices = std::vector<u64>;

    /// Nothing once all have been given.
    std::optional<Choices> next();
    void learn(const std::vector<Draw>& draws);

private:
    std::deque<Choices> waiting_{{}};
    std::set<Choices> known_;
};

/// What was drawn, for the report.
std::string describeDraws(const luawe::Program& program, const std::vector<Draw>& draws);

/// Learns a Model of one boot of a game. It tries a move only in a state that differs, in what the move has been seen
/// to read, from all that it was tried in. So what it learns holds for every state, and is learnt from few.
class Learner {
public:
    /// What outlasts it, for the next to begin with.
    struct Knowledge {
        Assumptions assumptions;
        Ledger::Precisions precisions;
    };
    struct Setup {
        const Roles& roles;
        Crew& crew;
        std::optional<Condition> goal;
        u64 memory = 0;
        /// Is asked now and then. False stops it.
        std::function<bool()> goesOn;
    };
    enum class End : u8 {
        Complete,
        Broken, ///< Its assumptions have changed, and another must begin again.
        Stopped,
    };

    /// `loadsFirstDraws` has those of the first tick fall as `choices` say.
    Learner(const Setup& setup, Knowledge& knowledge, const World& start, bool loadsFirstDraws,
        const Luck::Choices& choices);

    Attempt boot;
    Space space;
    Model model;
    Ledger ledger;
    Names counted;
    u64 played = 0; ///< States.
    u64 tried = 0;  ///< Moves.

    End run();
    /// Whether what is learnt so far is true.
    [[nodiscard]] bool isSound() const { return !isBroken_ && !isSplit_; }
    /// The states of a situation in which every move is known.
    Set knownIn(u32 situation);
    [[nodiscard]] bool isOutOfRoom() const;
    /// What there is most of.
    Diagnostic describeGrowth();
    /// Of each variable that a minigame writes and the story reads.
    Diagnostics doubtsOfMinigames();
    Driver& driver() { return drivers_[0]; }
    [[nodiscard]] const Moment& root() const { return *studies_[0].moment; }

private:
    using Values = std::vector<std::pair<u32, Atom>>;
    struct Outcome {
        u32 to = Transition::nowhere;
        Values writes;
        std::vector<Countdown> started;
        bool isPaced = false;
        std::shared_ptr<const Diagnostic> error;
        std::string draws;
    };
    /// All that came of one move in one state.
    struct Rule {
        u32 move = 0;
        Values guard;
        std::vector<Outcome> outcomes;
        std::shared_ptr<const Diagnostic> doubt;
    };
    struct Study {
        std::unique_ptr<Moment> moment; ///< With no room for it, it is made again from its origin.
        struct {
            u32 situation = 0;
            u32 move = 0;
            Values values;
            Luck::Choices choices;
            u32 site = 0;
        } origin;
        bool isListed = false;
        std::vector<Rule> rules;
        std::vector<std::vector<Assignment>> guards; ///< Of each move.
        std::set<u32> read;
        // As of when the variables that are read had so many bits.
        std::vector<Set> covered;
        Set known;
        size_t width = ~size_t{0};
    };
    struct Trial {
        Luck::Choices choices;
        Attempt attempt;
        std::unique_ptr<Moment> moment; ///< Only of a situation that is new.
    };

    bool visit(u32 situation);
    void study(u32 situation, const Space::Point& point);
    void list(u32 situation, Moment& moment);
    void keep(u32 situation, std::unique_ptr<Moment> moment);
    void remake(u32 situation, Moment& moment);
    void set(Moment& moment, const Values& values) const;
    std::vector<Trial> tryEachLuck(unsigned member, const Move& move);
    void learn(u32 situation, u32 move, const Values& values, const Attempt& rest, std::vector<Trial>& trials);
    void note(const Trace& trace, Rule& rule);
    u32 variableAt(const Address& address);
    u32 situationOf(Trial& trial);
    void compile(u32 situation, const Rule& rule);
    std::optional<Assignment> classesOf(const Values& values, std::shared_ptr<const Diagnostic>& doubt);
    std::shared_ptr<const Diagnostic> endless(u32 variable);
    std::string nameOf(u32 variable);

    const Setup& setup_;
    Assumptions& assumptions_;
    std::optional<Roots> roots_;
    std::deque<Driver> drivers_;
    std::deque<Moment> scratch_; ///< One for each member of the crew.
    Moment current_;
    std::deque<Study> studies_;
    std::unordered_map<u64, u32> numbers_;
    std::optional<Spread> spread_;
    std::vector<u32> kept_; ///< The situations that have a Moment, but for the first.
    u64 keptBytes_ = 0;
    u64 ruleCount_ = 0;
    bool isBroken_ = false;
    bool isSplit_ = false;
    bool isStopped_ = false;
    std::optional<u64> patience_; ///< Once it is unsound, the moves after which it gives up finding more to mend.
};

} // namespace clew::solver
