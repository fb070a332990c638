#include "rules/reaction_table.h"

#include "rules/rule.h"

namespace clew::rules {

ReactionTable ReactionTable::make(Caller& caller, const std::optional<std::vector<Reaction>>& reactions) {
    ReactionTable table;
    for (const Reaction& reaction : reactions.value_or(std::vector<Reaction>())) {
        caller.spend(table.reactions_.size());
        table.add(reaction);
        table.reactions_.back().original = true;
    }
    return table;
}

void ReactionTable::add(const Reaction& reaction) {
    if (reaction.id.empty() || reaction.when.isNil()) raise("a reaction needs an 'id' and a 'when'");
    if (findBy(reactions_, &Reaction::id, reaction.id)) raise("there is a reaction '{:.64}' already", reaction.id);
    reactions_.push_back(reaction);
}

bool ReactionTable::remove(const std::string& id) {
    if (const Reaction* found = findBy(reactions_, &Reaction::id, id); found && found->original) removed_.push_back(id);
    return std::erase_if(reactions_, [&](const Reaction& each) { return each.id == id; }) > 0;
}

std::vector<std::string> ReactionTable::fire(Caller& caller, Ref subject) {
    std::vector<std::string> ids;
    ids.reserve(reactions_.size());
    for (const Reaction& reaction : reactions_) ids.push_back(reaction.id);

    std::vector<std::string> fired;
    for (size_t i = 0; i < ids.size(); ++i) {
        // Any hook may add or remove rules, so each is looked for again after one has run.
        const auto find = [&] {
            if (i < reactions_.size() && reactions_[i].id == ids[i]) return &reactions_[i];
            caller.spend(reactions_.size());
            return findBy(reactions_, &Reaction::id, ids[i]);
        };
        Reaction* reaction = find();
        if (!reaction || reaction->spent || reaction->when.isNil()) continue;
        const bool holds = caller.isTrue(caller.callHook(reaction->when, {&subject, 1}));
        reaction = find();
        if (!reaction || std::exchange(reaction->active, holds) || !holds) continue;
        reaction->spent = reaction->once;
        fired.push_back(ids[i]);
        startAction(caller, reaction->action, subject);
    }
    return fired;
}

bool ReactionTable::isActive(const std::string& id) const {
    const Reaction* reaction = findBy(reactions_, &Reaction::id, id);
    return reaction && reaction->active;
}

void ReactionTable::reset() {
    for (Reaction& reaction : reactions_) reaction.active = reaction.spent = false;
}

void ReactionTable::inherit(const ReactionTable& fresh) {
    for (const Reaction& each : fresh.reactions_) {
        Reaction* own = findBy(reactions_, &Reaction::id, each.id);
        if (!own && each.original && !contains(removed_, each.id)) reactions_.push_back(each);
        if (own && own->when.isNil()) own->when = each.when;
        if (own && own->action.isNil()) own->action = each.action;
    }
}

const Type& Reaction::describe() {
    static const Type type = plainRecord<Reaction>("Reaction", "One rule of a ReactionTable.",
        {
            field("id", &Reaction::id, "Its name in the table."),
            field("when", &Reaction::when, "Gets the subject, and says whether the rule holds. It cannot wait."),
            field("action", &Reaction::action, "Starts as a task, with the subject, when the rule begins to hold."),
            field("once", &Reaction::once, "It retires after firing."),
            internal("active", &Reaction::active),
            internal("spent", &Reaction::spent),
            internal("original", &Reaction::original, Cosmetic),
        });
    return type;
}

const Type& ReactionTable::describe() {
    using T = ReactionTable;
    static const Type type = ruleObject<T>("ReactionTable",
        "Rules that fire when their conditions turn true, and stay quiet while they remain so.",
        {internal("reactions", &T::reactions_), internal("removed", &T::removed_, Cosmetic)},
        {
            function<&T::make>("new", "reactions", "Every rule starts as not holding."),
            function<&T::fire>("check", "subject", "Tries each rule in order, and gives the ids of those that fired."),
            function<&T::add>("add", "reaction", "Its id must be new."),
            function<&T::remove>("remove", "id", "Forgets all about a rule. False if there was none."),
            function<&T::isActive>("isActive", "id", "Whether the rule held when it was last tried."),
            function<&T::reset>("reset", "", "Lets every rule fire again, even one that has retired."),
        });
    return type;
}

} // namespace clew::rules
