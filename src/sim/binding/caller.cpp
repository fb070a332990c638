// The Tick as rule types see it.

#include "sim/binding/convert.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// Calls `visit(list, first, count)` with each list of a type's definitions, until it gives one: those from MWL, then
/// those from scripts.
template <class Visit> const void* searchDefinitions(Tick& tick, const Type& type, Visit visit) {
    bool first = true;
    for (const DefinitionSource& source : tick.api.definitionSources) {
        if (source.element != &type) continue;
        const Type& list = source.field->type();
        // Two kits that read one tag have the same definitions from it.
        for (const void* content : {std::exchange(first, false) ? source.given(tick) : nullptr, source.added(tick)}) {
            const void* at = content ? source.field->in(content) : nullptr;
            const size_t count = at ? list.list.size(at) : 0;
            if (count == 0) continue;
            if (const void* found = visit(at, static_cast<const char*>(list.elementOf(at, 0)), count)) return found;
        }
    }
    return nullptr;
}

} // namespace

Ref Tick::callHook(Hook hook, std::span<const Ref> arguments) {
    return pinned_.emplace_back(vm.call(hook, valuesOf({arguments})));
}

void Tick::startHook(Hook hook, std::span<const Ref> arguments) { startFunction(*this, hook, valuesOf({arguments})); }

Ref Tick::wrap(const Type& type, const void* object) { return toScript(*this, type, object); }

void Tick::unwrap(const Type& type, void* object, Ref value) { fromScript(*this, type, object, value); }

Ref Tick::fieldOf(Ref table, std::string_view key) {
    return Value(table).is(luawe::Tag::Table) ? memory.get(table, key) : Value();
}

void* Tick::objectOf(const Type& type, Ref value) {
    Objects::Object* object = play.objects.find(value);
    return object && object->value.type() == &type ? object->value.data() : nullptr;
}

std::vector<const void*> Tick::definitions(const Type& type) {
    std::vector<const void*> all;
    searchDefinitions(*this, type, [&](const void*, const char* first, size_t count) {
        vm.spend(count / 2);
        for (size_t i = 0; i < count; ++i) all.push_back(first + i * type.size);
        return nullptr;
    });
    return all;
}

const void* Tick::findDefinition(const Type& type, std::string_view id) {
    const Field* field = type.findField("id");
    if (!field) return nullptr;
    return searchDefinitions(*this, type, [&](const void* list, const char* first, size_t count) -> const void* {
        const auto idAt = [first = first + field->offset, &type](size_t position) -> std::string_view {
            return *reinterpret_cast<const std::string*>(first + position * type.size);
        };
        // An index is worth making only for a tick that asks often. An update changes the lists in any way.
        // No work is counted, since a Cache may be asking.
        constexpr u32 searchesWithoutIndex = 16;
        auto asked = std::ranges::find(lookups_, list, &Lookups::list);
        if (asked == lookups_.end()) asked = lookups_.insert(asked, {list});
        size_t position = 0;
        if (isRehearsal || ++asked->count <= searchesWithoutIndex) {
            while (position < count && idAt(position) != id) ++position;
        } else {
            position = asked->index.find(count, idAt, id);
        }
        return position < count ? first + position * type.size : nullptr;
    });
}

bool Tick::flagNamed(std::string_view key) { return isTrue(fieldOf(play.state.flags, key)); }

double Tick::variableNamed(std::string_view key) {
    const Value value = fieldOf(play.state.vars, key);
    return value.isNumber() ? value.asNumber() : 0;
}

} // namespace clew
