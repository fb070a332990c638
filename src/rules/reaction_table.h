#pragma once

#include "core/describe/caller.h"

namespace clew::rules {

struct Reaction {
    std::string id;
    Hook when;
    Hook action;
    bool once = false;
    bool active = false;
    bool spent = false;
    bool original = false; ///< The table was made with it.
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
    /// Takes the rules that it lacks, but for those that were removed from it.
    void inherit(const ReactionTable& fresh);

    static const Type& describe();

private:
    std::vector<Reaction> reactions_;
    std::vector<std::string> removed_; ///< Of the originals.
};

} // namespace clew::rules
