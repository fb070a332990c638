#pragma once

#include "core/describe/type_table.h"
#include "sim/binding/api.h"

namespace clew {

class Game;

/// All that a build numbers, by name: its types and their fields, its natives, its classes and its kinds. A save
/// carries its writer's, so that no build owns the format.
struct Vocabulary {
    struct ClassName {
        Class::Sort sort = Class::Sort::Object;
        std::string name;
        std::vector<std::string> members; ///< Only in format 1, which numbers these too.
    };

    TypeTable types;
    std::vector<std::string> natives;
    std::vector<ClassName> classes;
    std::vector<std::string> kinds;

    static std::string textFor(const Game& game);
    static Vocabulary read(std::string_view text);
};

/// A TypeTable with all the types of object that the game's scripts can hold.
TypeTable typesOfObjects(const Api& api);
std::string_view nameOf(Class::Sort sort);
/// Refuses any other word.
Class::Sort sortNamed(std::string_view name);

} // namespace clew
