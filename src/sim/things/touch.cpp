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
    for (const Id<Thing> id : things.listeners) {
        const Thing* found = things.pool.find(id);
        if (!found || !found->collides || play.tasks.isStopped(found->scope)) continue;
        const Thing& thing = *found;
        const Shape shape = things.shapeOf(thing, play.objects);
        const std::span<const Space::Found> near = tick.space.near(
            shape.bounds(), thing.touches, play.screen.layers[things.rootOf(thing).layer].onScreen);
        tick.vm.spend(4 * near.size());
        for (const Space::Found& other : near) {
            if (other.id != id && other.id != thing.parent && other.thing->parent != id && other.shape.overlaps(shape))
                contacts.push_back({id, other.id});
        }
    }
    // No two are equal, so any library gives the same order.
    std::ranges::sort(contacts, {}, contactOrder);
}

} // namespace

void announceTouches(Tick& tick) {
    thread_local std::vector<Contact> before;
    Things& things = tick.play.things;
    before.clear();
    findContacts(tick, before);
    before.swap(things.contacts);

    for (const Contact& contact : before) {
        const Thing* thing = things.pool.find(contact.thing);
        if (!thing || std::ranges::binary_search(things.contacts, contactOrder(contact), {}, contactOrder)) continue;
        fire(tick, thing->untouched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    }
    // A handler may destroy either of a later pair.
    for (const Contact& contact : things.contacts) {
        const Thing* thing = things.pool.find(contact.thing);
        if (!thing || !things.pool.find(contact.other) ||
            std::ranges::binary_search(before, contactOrder(contact), {}, contactOrder))
            continue;
        fire(tick, thing->touched, {tick.handleOf(contact.other), tick.handleOf(contact.thing)});
    }
}

} // namespace clew
