#pragma once

#include "rules/battle/creature.h"

namespace clew::rules {

/// The creatures that go along, and those that wait in storage. None is in both, or in either twice.
struct Party {
    using Member = Held<Creature>;

    u32 limit = 6;
    std::vector<Member> members;
    std::vector<Member> storage;

    static Party make(std::optional<u32> limit);
    /// False if it went into storage.
    bool add(Member creature);
    bool remove(Member creature);
    /// The last member cannot be stored.
    bool store(Member creature);
    bool withdraw(Member creature);
    void exchange(Member first, Member second);
    [[nodiscard]] Member lead(Caller& caller) const;
    [[nodiscard]] bool defeated(Caller& caller) const { return lead(caller).isNil(); }
    void heal(Caller& caller) const;

    static const Type& describe();
};

} // namespace clew::rules
