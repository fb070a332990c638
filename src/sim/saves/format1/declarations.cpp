#include "sim/saves/format1/format1.h"

#include "core/serialise/serialiser.h"
#include "sim/binding/access.h"
#include "sim/binding/globals.h"

#include <fmt/ranges.h>

namespace clew::format1 {
namespace {

/// A method of a type that several kits share was bound only for the first of them.
bool isSharedMethod(const luawe::Native& native) {
    if (native.body != callBinding) return false;
    const auto* binding = static_cast<const Api::Binding*>(native.data);
    return binding->singleton.isNil() && isMethod(*binding->function);
}

struct Declared {
    luawe::Program program;
    Api api{program};

    explicit Declared(const Kit* kit) {
        declareGlobals(api);
        if (kit) declareKit(api, *kit);
        program.link({});
    }
};

} // namespace

std::string declarationsOf(const Kit& kit) {
    const Declared engine(nullptr);
    const Declared whole(&kit);
    const auto own = [](const auto& all, const auto& ofEngine) { return std::span(all).subspan(ofEngine.size()); };
    std::string text;
    addRow(text, "kit", kit.traits.name);
    // Linking added the last native.
    for (size_t i = engine.program.natives.size() - 1; i + 1 < whole.program.natives.size(); ++i) {
        const luawe::Native& native = whole.program.natives[i];
        addRow(text, isSharedMethod(native) ? "method" : "native", native.key(), native.name);
    }
    for (const Class& each : own(whole.api.classes, engine.api.classes)) {
        addRow(text, "class", nameOf(each.sort), each.name, hashLayout(*each.type),
            fmt::format("{}", fmt::join(each.names(whole.program.start), " ")));
    }
    for (const Kind& kind : own(whole.api.kinds, engine.api.kinds)) addRow(text, "kind", kind.type->name);
    for (const auto& table : own(whole.program.permanentTables, engine.program.permanentTables))
        addRow(text, "table", table.id);
    return text;
}

} // namespace clew::format1
