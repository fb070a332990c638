#include "rules/battle/party.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

std::vector<Party::Member> pinned(Caller& caller, const std::vector<Party::Member>& members) {
    for (const Party::Member member : members) caller.pin(member);
    return members;
}

} // namespace

Party Party::make(std::optional<u32> limit) {
    if (limit == 0U) raise("a party has room for at least one");
    return {limit.value_or(6)};
}

bool Party::add(Member creature) {
    if (contains(members, creature) || contains(storage, creature)) raise("this creature is in the party already");
    const bool joins = members.size() < limit;
    (joins ? members : storage).push_back(creature);
    return joins;
}

bool Party::remove(Member creature) { return std::erase(members, creature) + std::erase(storage, creature) > 0; }

bool Party::store(Member creature) {
    if (members.size() < 2 || std::erase(members, creature) == 0) return false;
    storage.push_back(creature);
    return true;
}

bool Party::withdraw(Member creature) {
    if (members.size() >= limit || std::erase(storage, creature) == 0) return false;
    members.push_back(creature);
    return true;
}

void Party::exchange(Member first, Member second) {
    const auto placeOf = [&](Member creature) -> Member& {
        for (std::vector<Member>* list : {&members, &storage}) {
            if (const auto found = std::ranges::find(*list, creature); found != list->end()) return *found;
        }
        raise("this creature is not in the party");
    };
    Member& place = placeOf(first);
    std::swap(place, placeOf(second));
}

// These two go through a copy, since a stat's formula can change the party.

Party::Member Party::lead(Caller& caller) const {
    for (const Member member : pinned(caller, members)) {
        if (!member.in(caller).fainted(caller)) return member;
    }
    return {};
}

void Party::heal(Caller& caller) const {
    for (const Member member : pinned(caller, members)) member.in(caller).heal(caller, {});
}

const Type& Party::describe() {
    static const Type type = ruleObject<Party>("Party", "The creatures that go along, and those that wait in storage.",
        {
            field("members", &Party::members, "Those that go along, in order.").with(ReadOnly),
            field("storage", &Party::storage, "The others.").with(ReadOnly),
            field("limit", &Party::limit, "How many can go along.").with(ReadOnly),
            computed<&Party::lead>("lead", "The first member that has not fainted, or nil."),
            computed<&Party::defeated>("defeated", "Whether there is none."),
        },
        {
            function<&Party::make>("new", "limit", "With room for that many, or for 6."),
            function<&Party::add>("add", "creature", "False if the party was full, and it went into storage."),
            function<&Party::remove>("remove", "creature", "Lets it go. False if it was not there."),
            function<&Party::store>("store", "creature", "False for the last member, and for any that is none."),
            function<&Party::withdraw>("withdraw", "creature", "False if the party is full, or it is not in storage."),
            function<&Party::exchange>("swap", "first, second", "They change places, in the party or in storage."),
            function<&Party::heal>("heal", "", "Heals every member fully."),
        });
    return type;
}

} // namespace clew::rules
