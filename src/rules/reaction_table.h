#pragma once

#include "core/caller.h"

namespace clew::rules {

struct Reaction {
    std::string id;
    Hook when;
    Hook action;
    bool once = false;
    bool active = false;
    bool spent = false;
    static const Type& describe();
};

/// Rules that fire at the moment when their conditions turn true.
class ReactionTable {
public:
    static ReactionTable make(Caller& caller, const std::optional<std::vector<Reaction>>& reactions);

    /// Refuses an id that is in use.
    void add(const Reaction& reaction);
    bool remove(const std::string& id);
    /// Gives the ids that fired. A rule that an action adds waits for the next check.
    std::vector<std::string> fire(Caller& caller, Ref subject);
    [[nodiscard]] bool isActive(const std::string& id) const;
    void reset();

    static const Type& describe();

private:
    std::vector<Reaction> reactions_;
};

} // namespace clew::rules
