#include "sim/tasks/holdings.h"

#include "sim/tick.h"

namespace clew {

void Holdings::catchUp(Tick& tick) {
    const Play& play = tick.play;
    // An update adds to the pools directly.
    if (!std::exchange(isBuilt_, true) || tick.isRehearsal) {
        owned_.clear();
        thingsSeen_ = 0;
        play.tasks.scopes.forEach([&](Id<Scope> id, const Scope& scope) {
            if (id != rootScope) listsOf(scope.parent)->scopes.push_back(id);
        });
        play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
            if (task.scope != rootScope) listsOf(task.scope)->tasks.push_back(id);
        });
        play.memory.forEach(play.state.originals, [&](Value name, Value handle) {
            const auto* original = play.objects.get<Original>(handle);
            if (original && original->thing.scope != rootScope && name.is(luawe::Tag::String))
                listsOf(original->thing.scope)->originals.emplace_back(play.memory.text(name));
        });
    }
    for (; thingsSeen_ < play.things.order.size(); ++thingsSeen_) {
        const Id<Thing> id = play.things.order[thingsSeen_];
        if (const Thing* thing = play.things.pool.find(id); thing && thing->scope != rootScope)
            listsOf(thing->scope)->things.push_back(id);
    }
}

std::vector<Id<Scope>> Holdings::familyOf(Tick& tick, Id<Scope> id) {
    catchUp(tick);
    const Pool<Scope>& scopes = tick.play.tasks.scopes;
    std::vector<Id<Scope>> family{id};
    // The bound is for a damaged save whose scopes are inside each other.
    for (size_t i = 0; i < family.size() && family.size() <= scopes.size(); ++i) {
        std::vector<Id<Scope>>& inside = listsOf(family[i])->scopes;
        std::erase_if(inside, [&](Id<Scope> each) { return !scopes.find(each); });
        family.insert(family.end(), inside.begin(), inside.end());
    }
    tick.vm.count(8 * family.size());
    return family;
}

Holdings::Owned Holdings::take(Id<Scope> id) {
    auto found = owned_.extract(keyOf(id));
    return found ? std::move(found.mapped()) : Owned();
}

} // namespace clew
