#include "sim/things/touch.h"

#include "sim/tasks/event.h"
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

void findContacts(Tick& tick, std::vector<Contact>& contacts) {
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
        if (tick.vm.isOutOfWork())
            raise("too many things overlap those that listen for touches; give these `touches`, or raise workLimit");
        for (const auto [id, otherId] : pairs) {
            const Thing& thing = things.pool[id.index];
            const Thing* other = tick.space.admitted(
                otherId, thing.touches, play.screen.layers[things.rootOf(thing).layer].onScreen);
            if (!other || otherId == thing.parent || other->parent == id) continue;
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
    for (auto first = listeners.begin(); first != listeners.end();) {
        const auto last = std::ranges::upper_bound(first, listeners.end(), first->touches, {}, &TouchListener::touches);
        const std::span group(first, last);
        Space own(play, {first->touches});
        gather(group, first->touches == 0 || group.size() <= fewListeners ? tick.space : own);
        first = last;
    }
    testPairs();
    // No two are equal, so any library gives the same order.
    if (!std::ranges::is_sorted(contacts, {}, contactOrder)) std::ranges::sort(contacts, {}, contactOrder);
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
    findContacts(tick, before);
    before.swap(things.contacts);

    forEachNew(before, things.contacts, [&](const Contact& contact) {
        if (const Thing* thing = things.pool.find(contact.thing))
            fire(tick, thing->untouched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    });
    // A handler may destroy either of a later pair.
    forEachNew(things.contacts, before, [&](const Contact& contact) {
        if (const Thing* thing = things.pool.find(contact.thing); thing && things.pool.find(contact.other))
            fire(tick, thing->touched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    });
}

} // namespace clew
