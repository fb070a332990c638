#pragma once

#include "solver/sets/model.h"

#include <deque>

namespace clew::solver {

/// One transition of a way through a Model.
struct Stride {
    u32 transition = 0;
    u32 waited = 0; ///< Ticks, before it.
    Space::Point after;
};

/// All the states that some others lead to or, backward, that lead to them. The Model may grow meanwhile.
class Spread {
public:
    struct Options {
        bool isBackward = false;
        bool remembersWays = false;
        const Spread* within = nullptr;
        std::function<bool(const Transition&)> follows;
        /// Is called with a situation whose states have grown, before they are followed. False stops it.
        std::function<bool(u32 situation)> visit;
    };

    Spread(Space& space, const Model& model, Options options)
        : space_(space), model_(model), options_(std::move(options)) {}

    void add(u32 situation, const Set& states);
    [[nodiscard]] Set at(u32 situation) const { return situation < parts_.size() ? parts_[situation].states : Set(); }
    /// For bits that are new.
    void confine(const Set& states);

    /// Follows one deed at a time as far as the player can then walk, which keeps the sets simple. False if it was
    /// stopped.
    bool run();
    /// Breadth first, so that the ways that it remembers are the shortest. A foreground wait adds nothing to a way.
    /// False if that took more work than it was given.
    bool runInLayers(u64 work);

    /// When one of those states was first come to, if any was.
    [[nodiscard]] std::optional<u64> firstTime(u32 situation, const Set& states) const;
    /// To one of them. `waited` is the ticks that pass after the last stride, and `end` is the state itself.
    std::vector<Stride> wayTo(u32 situation, const Set& states, u32& waited, Space::Point& end) const;

private:
    static constexpr u32 given = ~0U;
    static constexpr u32 waiting = given - 1;
    struct Growth {
        Set states; ///< All that there then were.
        Set sources;
        u32 cause = given; ///< Or a transition.
        u64 time = 0;
    };
    struct Part {
        Set states;
        Set waited; ///< As they were when time last passed for them.
        std::vector<Growth> history;
        bool isQueued = false;
    };

    bool grow(u32 situation, const Set& states, u32 cause, const Set& sources);
    bool follow(u32 transition, const Set& sources);
    void letTimePass(u32 situation);
    bool flood();
    [[nodiscard]] const Growth* firstGrowth(u32 situation, const Set& states) const;

    Space& space_;
    const Model& model_;
    Options options_;
    std::deque<Part> parts_;
    std::deque<u32> queue_;
    u64 time_ = 0;
};

} // namespace clew::solver
