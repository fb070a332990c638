#pragma once

#include "content/mwl/tag.h"
#include "sim/things/glide.h"
#include "sim/things/thing.h"

#include <functional>

namespace clew {

class Objects;

/// One thing is touching another that it listens for.
struct Contact {
    Id<Thing> thing;
    Id<Thing> other;
    static const Type& describe();
};

/// The global `things`.
struct Things {
    /// How many parents may be above one thing.
    static constexpr int ancestorLimit = 32;
    /// How many things ahead a walk asks the memory for.
    static constexpr size_t lookAheadBy = 24;

    Pool<Thing> pool;
    std::vector<Id<Thing>> order; ///< Of making. Destroyed things stay in it until the tick ends.
    u32 serial = 0;
    TableRef named;     ///< From each name to its thing.
    TableRef templates; ///< From each name to a list of its kind's name and its properties.
    std::vector<Name> tagNames;
    std::vector<Id<Thing>> listeners; ///< Those that have touch events, and some that are gone.
    std::vector<Contact> contacts;
    std::vector<Glide> glides; ///< In the order of making. There are none at full speed.

    /// Calls `visit(ancestor)` from the parent upward.
    template <class Visit> void forEachAncestor(const Thing& thing, Visit visit) const {
        const Thing* above = &thing;
        for (int depth = 0; above->parent && depth < ancestorLimit && (above = pool.find(above->parent)); ++depth)
            visit(*above);
    }
    /// From a thing's own units to its layer's, through its parents.
    [[nodiscard]] Transform placement(const Thing& thing) const;
    /// The ancestor that has no parent.
    [[nodiscard]] const Thing& rootOf(const Thing& thing) const;
    [[nodiscard]] Shape shapeOf(const Thing& thing, const Objects& objects) const;

    /// Calls `visit(id, thing)` in the order of making. It may make and destroy things, after which its
    /// `thing` is stale. New ones are left out.
    template <class Visit> void forEach(Visit visit) {
        // NOLINTNEXTLINE(modernize-loop-convert): it grows.
        for (size_t i = 0, count = order.size(); i < count; ++i) {
            if (Thing* thing = pool.find(order[i])) visit(Id<Thing>(order[i]), *thing);
        }
    }

    /// Asks the memory for the first few cache lines of the thing that a walk through `order` will soon come to.
    template <size_t Lines> [[gnu::always_inline]] void lookAhead(size_t position) const {
        if (position + lookAheadBy < order.size()) pool.prefetch<Lines>(order[position + lookAheadBy].index);
    }

    /// The same for the lines that drawing a plain sprite reads.
    [[gnu::always_inline]] void lookAheadToDraw(size_t position) const {
#ifdef __wasm__
        lookAhead<3>(position);
#else
        if (position + lookAheadBy >= order.size()) return;
        const u32 index = order[position + lookAheadBy].index;
        if (index >= pool.slots()) return;
        const Thing& thing = pool[index];
        __builtin_prefetch(&thing.x);
        __builtin_prefetch(&thing.w);
#endif
    }

    /// For a new thing. When they run out, those that live are numbered afresh.
    u32 nextSerial();
    void tidy();
    static const Type& describe();
};

// spawn.cpp

/// A thing of a kind with its defaults, in the current scope. `setUp` gives it its properties.
Id<Thing> makeThing(Tick& tick, u8 kind, const std::function<void(Id<Thing>)>& setUp = {});
/// Whether it is the name of a kind or a template.
bool canMake(const Tick& tick, Name what);
Id<Thing> makeThingAs(Tick& tick, Name what, const std::function<void(Id<Thing>)>& setUp);
/// The table that a template gives its things, or nil if there is no such template.
Value templateProperties(const Tick& tick, Value name);
/// As things.new does, from the name of a kind or a template.
Id<Thing> newThing(Tick& tick, Name what, std::optional<TableRef> properties);
/// From a tag that is named after a kind, whose attributes are its properties.
void makeThingFromTag(Tick& tick, const Tag& tag, Diagnostics& problems);
std::vector<Id<Thing>> childrenOf(const Tick& tick, const Thing& thing);
void defineTemplate(Tick& tick, Name name, Name base, TableRef properties);
void renameThing(Tick& tick, Id<Thing> id, std::optional<Name> name);
void setParent(Tick& tick, Id<Thing> id, std::optional<Id<Thing>> parent);
/// With its children. It does nothing to a thing that is gone already.
void destroyThing(Tick& tick, Id<Thing> id);
/// The same with no event, so it runs no script.
void removeThing(Tick& tick, Id<Thing> id);

} // namespace clew
