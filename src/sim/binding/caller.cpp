// The Tick as rule types see it.

#include "sim/binding/convert.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// Calls `visit` with each definition of a type, until it returns true: those from MWL, then those from scripts.
template <class Visit> const void* searchDefinitions(Tick& tick, const Type& type, Visit visit) {
    bool first = true;
    for (const Catalogue& catalogue : tick.api.catalogues) {
        if (catalogue.element != &type) continue;
        const Type& list = catalogue.field->type();
        // Two kits that read one tag have the same definitions from it.
        for (const void* content :
            {std::exchange(first, false) ? catalogue.given(tick) : nullptr, catalogue.added(tick)}) {
            const size_t count = content ? list.list.size(catalogue.field->in(content)) : 0;
            if (count == 0) continue;
            tick.vm.spend(count / 8);
            const auto* at = static_cast<const char*>(list.elementOf(catalogue.field->in(content), 0));
            for (size_t i = 0; i < count; ++i, at += type.size) {
                if (visit(at)) return at;
            }
        }
    }
    return nullptr;
}

} // namespace

Ref Tick::callHook(Hook hook, std::span<const Ref> arguments) { return vm.call(hook, valuesOf({arguments})); }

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
    searchDefinitions(*this, type, [&](const void* each) { return all.push_back(each), false; });
    return all;
}

const void* Tick::findDefinition(const Type& type, std::string_view id) {
    const Field* field = type.findField("id");
    if (!field) return nullptr;
    return searchDefinitions(
        *this, type, [&](const void* each) { return *static_cast<const std::string*>(field->in(each)) == id; });
}

bool Tick::flagNamed(std::string_view key) { return isTrue(fieldOf(play.state.flags, key)); }

double Tick::variableNamed(std::string_view key) {
    const Value value = fieldOf(play.state.vars, key);
    return value.isNumber() ? value.asNumber() : 0;
}

} // namespace clew
