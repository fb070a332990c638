#include "sim/saves/vocabulary.h"

#include "sim/update/boot/boot_record.h"

namespace clew {
namespace {

constexpr std::array<std::string_view, 3> sortNames = {"singleton", "entity", "object"};

} // namespace

std::string_view nameOf(Class::Sort sort) { return sortNames[static_cast<size_t>(sort)]; }

Class::Sort sortNamed(std::string_view name) {
    const auto* found = std::ranges::find(sortNames, name);
    if (found == sortNames.end()) raise("it names a class of an unknown sort");
    return static_cast<Class::Sort>(found - sortNames.begin());
}

TypeTable typesOfObjects(const Api& api) {
    TypeTable types;
    for (const Class& each : api.classes) {
        if (each.sort == Class::Sort::Object) types.add(each.name, *each.type);
    }
    return types;
}

std::string Vocabulary::textFor(const Game& game) {
    TypeTable types = typesOfObjects(game.api);
    types.add("@Play", Play::describe());
    types.add("@Run", Run::describe());
    types.add("@Random", Random::describe());
    types.add("@BootRecord", BootRecord::describe());
    std::string text = types.text();
    for (const luawe::Native& native : game.program.natives) addRow(text, "native", native.key());
    for (const Class& each : game.api.classes) addRow(text, "class", nameOf(each.sort), each.name);
    for (const Kind& kind : game.api.kinds) addRow(text, "kind", kind.type->name);
    return text;
}

Vocabulary Vocabulary::read(std::string_view text) {
    const std::vector<Row> rows = Row::allIn(text);
    Vocabulary vocabulary{TypeTable(rows)};
    for (const Row& row : rows) {
        if (row.is("native")) vocabulary.natives.emplace_back(row[1]);
        if (row.is("class")) vocabulary.classes.push_back({sortNamed(row[1]), std::string(row[2])});
        if (row.is("kind")) vocabulary.kinds.emplace_back(row[1]);
    }
    return vocabulary;
}

} // namespace clew
