#include "sim/things/touch.h"

#include "core/maths/box_index.h"
#include "sim/tasks/event.h"
#include "sim/things/heights.h"
#include "sim/things/travel.h"
#include "sim/tick.h"

#include <algorithm>
#include <tuple>

namespace clew {
namespace {

auto contactOrder(const Contact& c) {
    return std::tuple(c.thing.index, c.other.index, c.thing.generation, c.other.generation);
}

struct TouchListener {
    u64 touches = 0;
    Id<Thing> id;
};

ScratchList<TouchListener> listenersByTags(const Play& play) {
    ScratchList<TouchListener> listeners;
    for (const Id<Thing> id : play.things.listeners) {
        play.things.pool.prefetch<4>(id.index + 4);
        const Thing* thing = play.things.pool.find(id);
        if (thing && thing->collides && !play.tasks.isStopped(thing->scope))
            listeners.push_back({thing->touches.bits, id});
    }
    if (!std::ranges::is_sorted(listeners, {}, &TouchListener::touches))
        std::ranges::sort(listeners, {}, [](const auto& each) { return std::pair(each.touches, each.id.index); });
    return listeners;
}

bool holdsContact(std::span<const Contact> sorted, const Contact& contact) {
    return std::ranges::binary_search(sorted, contactOrder(contact), {}, contactOrder);
}

/// Null unless the listener's events are about that thing.
const Thing* heardBy(const Tick& tick, Id<Thing> id, Id<Thing> otherId) {
    const Things& things = tick.play.things;
    const Thing& thing = things.pool[id.index];
    const Thing* other = tick.space.admitted(
        otherId, thing.touches, tick.play.screen.layers[things.rootOf(thing).layer].onScreen);
    return other && otherId != thing.parent && other->parent != id ? other : nullptr;
}

void checkTouchWork(Tick& tick) {
    if (tick.vm.isOutOfWork())
        raise("too many things overlap those that listen for touches; give these `touches`, or raise workLimit");
}

/// A contact that began in this tick, of which one thing is fast. They may have parted again.
struct FastContact {
    Contact contact;
    double share = 0; ///< Of the tick.
};

/// For listeners that all have the same `touches`, with a space that has at least the things that they hear of.
void findFastContacts(Tick& tick, std::span<const TouchListener> group, Space& space, std::span<const Traveller> fast,
    std::vector<FastContact>& found) {
    const Play& play = tick.play;
    const auto findFast = [&](Id<Thing> id) {
        const auto at = std::ranges::lower_bound(fast, id.index, {}, [](const auto& each) { return each.id.index; });
        return at != fast.end() && at->id == id ? &*at : nullptr;
    };
    const auto slowOne = [&](Id<Thing> id) {
        const Shape shape = play.things.shapeOf(play.things.pool[id.index], play.objects);
        return Traveller{id, shape, travelOf(tick, id), shape.bounds()};
    };
    const auto test = [&](const Traveller& own, const Traveller& other) {
        const Contact contact{own.id, other.id};
        if (!own.reach.meets(other.reach) || holdsContact(play.things.contacts, contact)) return;
        tick.vm.count(40);
        if (const std::optional<double> share = meetingOnTheWay(own.shape, own.moved, other.shape, other.moved))
            found.push_back({contact, *share});
    };

    thread_local BoxIndex heard;
    heard.clear();
    tick.vm.count(fast.size());
    for (u32 i = 0; i < fast.size(); ++i) {
        if (Tags{group[0].touches}.admits(play.things.pool[fast[i].id.index].tags)) heard.put(i, fast[i].reach);
    }
    for (const TouchListener& listener : group) {
        const Traveller* asFast = findFast(listener.id);
        if (!asFast && heard.isEmpty()) continue;
        const Traveller own = asFast ? *asFast : slowOne(listener.id);
        heard.forEachMeeting(own.reach, [&](u32 i) {
            tick.vm.count(2);
            if (fast[i].id != own.id && heardBy(tick, own.id, fast[i].id)) test(own, fast[i]);
        });
        for (const Id<Thing> other : asFast ? space.candidates(own.reach) : std::span<const Id<Thing>>()) {
            if (heardBy(tick, own.id, other) && !findFast(other)) test(own, slowOne(other));
        }
        tick.vm.count(space.takeWork());
        checkTouchWork(tick);
    }
}

/// `contacts` include the `fastContacts`.
void findContacts(Tick& tick, std::vector<Contact>& contacts, std::vector<FastContact>& fastContacts) {
    const Play& play = tick.play;
    const Things& things = play.things;
    const auto isStill = [&](Id<Thing> id) {
        const Thing* thing = things.pool.find(id);
        return thing && play.tasks.isStopped(thing->scope);
    };
    // What a paused thing was touching, it goes on touching.
    std::ranges::copy_if(
        things.contacts, std::back_inserter(contacts), [&](const Contact& c) { return isStill(c.thing); });

    // Pairs are gathered and then tested in batches, so that the memory has time to bring the other things.
    thread_local std::vector<Contact> pairs;
    pairs.clear();
    const auto testPairs = [&] {
        tick.vm.count(2 * pairs.size());
        checkTouchWork(tick);
        for (const auto [id, otherId] : pairs) {
            const Thing& thing = things.pool[id.index];
            const Thing* other = heardBy(tick, id, otherId);
            if (!other) continue;
            if (!things.shapeOf(*other, play.objects).overlaps(things.shapeOf(thing, play.objects))) continue;
            // They are sorted, compared with the last tick's, and saved.
            tick.vm.count(40);
            contacts.push_back({id, otherId});
        }
        pairs.clear();
    };
    const auto gather = [&](std::span<const TouchListener> group, Space& space) {
        for (const TouchListener& listener : group) {
            const Id<Thing> id = listener.id;
            things.pool.prefetch<4>(id.index + 4);
            for (const Id<Thing> other :
                space.candidates(things.shapeOf(things.pool[id.index], play.objects).bounds())) {
                if (other == id) continue;
                things.pool.prefetch<4>(other.index);
                pairs.push_back({id, other});
            }
            if (pairs.size() >= 32) testPairs();
        }
        tick.vm.count(space.takeWork());
    };
    // Many things that listen for the same tags look only among the things that have them.
    constexpr size_t fewListeners = 16;
    const ScratchList<TouchListener> listeners = listenersByTags(play);
    const ScratchList<Traveller> fast = fastThings(tick);
    for (auto first = listeners.begin(); first != listeners.end();) {
        const auto last = std::ranges::upper_bound(first, listeners.end(), first->touches, {}, &TouchListener::touches);
        const std::span group(first, last);
        Space own(play, {first->touches});
        Space& space = first->touches == 0 || group.size() <= fewListeners ? tick.space : own;
        gather(group, space);
        if (!fast.empty()) findFastContacts(tick, group, space, fast, fastContacts);
        first = last;
    }
    testPairs();
    if (const Heights* heights = listeners.empty() ? nullptr : Heights::of(tick)) {
        const auto isApart = [&](const Contact& c) {
            return !isStill(c.thing) &&
                   !heights->areLevel(tick, things.pool[c.thing.index], things.pool[c.other.index], true);
        };
        std::erase_if(contacts, isApart);
        std::erase_if(fastContacts, [&](const FastContact& each) { return isApart(each.contact); });
    }
    for (const FastContact& each : fastContacts) contacts.push_back(each.contact);
    // Those that are equal in order are the same, so any library gives the same list.
    if (!std::ranges::is_sorted(contacts, {}, contactOrder)) std::ranges::sort(contacts, {}, contactOrder);
    if (!fastContacts.empty()) contacts.erase(std::ranges::unique(contacts, {}, contactOrder).begin(), contacts.end());
}

/// Calls `visit` for each of `these` that is not among `those`. Both are sorted.
template <class Visit> void forEachNew(std::span<const Contact> these, std::span<const Contact> those, Visit visit) {
    auto other = those.begin();
    for (const Contact& contact : these) {
        while (other != those.end() && contactOrder(*other) < contactOrder(contact)) ++other;
        if (other == those.end() || contactOrder(*other) != contactOrder(contact)) visit(contact);
    }
}

} // namespace

void announceTouches(Tick& tick) {
    if (tick.vm.isOutOfWork()) return;
    thread_local std::vector<Contact> before;
    Things& things = tick.play.things;
    before.clear();
    ScratchList<FastContact> fastContacts;
    findContacts(tick, before, fastContacts);
    before.swap(things.contacts);

    forEachNew(before, things.contacts, [&](const Contact& contact) {
        if (const Thing* thing = things.pool.find(contact.thing))
            fire(tick, thing->untouched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    });
    // A handler may destroy either of a later pair.
    const auto announce = [&](const Contact& contact) {
        if (const Thing* thing = things.pool.find(contact.thing); thing && things.pool.find(contact.other))
            fire(tick, thing->touched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    };
    // A bullet hits the wall before whoever stands behind it.
    std::ranges::sort(
        fastContacts, {}, [](const FastContact& each) { return std::pair(each.share, contactOrder(each.contact)); });
    for (const FastContact& each : fastContacts) {
        before.push_back(each.contact);
        announce(each.contact);
    }
    if (!fastContacts.empty()) std::ranges::sort(before, {}, contactOrder);
    forEachNew(things.contacts, before, announce);
}

} // namespace clew
