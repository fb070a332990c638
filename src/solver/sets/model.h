#pragma once

#include "solver/sets/space.h"

namespace clew::solver {

/// What a move does in every state of a situation in which the variables that it reads are so.
struct Transition {
    static constexpr u32 nowhere = ~0U;

    u32 from = 0;
    u32 to = nowhere;
    u32 move = 0; ///< Among its situation's.
    Assignment guard;
    Assignment writes;
    std::optional<u8> expired; ///< A clock that must be at 0.
    std::vector<Countdown> started;
    /// It changes more than where the player is.
    bool isDeed = false;
    bool isPaced = false;
    std::shared_ptr<const Diagnostic> doubt; ///< Anything may come of it, besides.
    std::shared_ptr<const Diagnostic> error;
    std::string draws; ///< For the report.
};

/// A game as far as it has been learnt. A state is a situation together with a point of the Space.
struct Model {
    struct Situation {
        Arrival arrival;
        Clocks clocks = 0;
        std::vector<Move> moves;
        std::vector<u32> leaving;
        std::vector<u32> entering;
    };

    std::vector<Situation> situations; ///< The game begins in the first.
    std::vector<Transition> transitions;
    Assignment whereabouts; ///< The variables that say only where the player is, or has come from.

    void add(Transition transition);
    [[nodiscard]] const Move& moveOf(const Transition& each) const { return situations[each.from].moves[each.move]; }
    [[nodiscard]] bool isRace(const Transition& each) const { return moveOf(each).sort == Move::Sort::Race; }
    /// The states that it can be made in.
    static Set sourcesOf(Space& space, const Transition& transition);
    Set image(Space& space, const Transition& transition, const Set& before) const;
    static Set preimage(Space& space, const Transition& transition, const Set& after);

    /// The same without the variables that never decide anything but each other's values. It must be complete.
    [[nodiscard]] Model reduced() const;
    /// Those that any transition asks about.
    [[nodiscard]] std::set<u32> guarded() const;
};

} // namespace clew::solver
