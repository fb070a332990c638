#pragma once

#include "luawe/update/objects/initial.h"

namespace clew::luawe {

/// Tells an item that a patch has added to a list, or deleted, from one that has only moved into it or out of it. That
/// one would otherwise be done twice, or never.
class MovedItems {
public:
    MovedItems(const std::deque<Outline>& before, const std::deque<Outline>& after) : before_(before), after_(after) {}

    /// `was` and `is` are the two versions of the list.
    bool hasMovedIn(const Expr& item, const ExprIn& was, const ExprIn& is);
    bool hasMovedOut(const Expr& item, const ExprIn& was, const ExprIn& is);
    /// Whether two items that differ, and seem to be one, are each still or already somewhere else.
    bool areOthers(const ExprIn& was, const ExprIn& is);

private:
    /// How many more times the new files have an expression than the old.
    int gainOf(u64 hash);

    const std::deque<Outline>& before_;
    const std::deque<Outline>& after_;
    std::unordered_map<u64, int> gains_;
};

} // namespace clew::luawe
