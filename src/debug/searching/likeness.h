#pragma once

#include "debug/searching/breakpoints.h"

namespace clew::debug {

/// What is known of a place in a tick, for finding it again once that tick runs in edited code.
class Likeness {
public:
    /// `before` is the World as the snapshot's tick began.
    Likeness(Breakpoints& breakpoints, World before, const Input& input, Snapshot& snapshot);

    /// The same turn of a line with the same words, in the same task and function. Failing that, it is as many
    /// statements into that function; and failing that, the end of the tick.
    [[nodiscard]] Moment find(Breakpoints& breakpoints, World before, const Input& input) const;

private:
    struct Visit {
        Moment moment;
        std::string line;
    };
    [[nodiscard]] std::vector<Visit> visitsIn(Breakpoints& breakpoints, World& world, const Input& input) const;

    Id<Task> task_;
    std::string script_;
    std::string function_;
    std::string line_;
    size_t turn_ = 0;
    size_t statements_ = 0;
};

} // namespace clew::debug
