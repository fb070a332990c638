#pragma once

// A table that play made has no base to be merged with. But if its keys are, in their order, those that a constructor
// of the old code gave, it gets the ones that the constructor now gives too: the new code is sure to read them.

#include "luawe/update/match.h"
#include "luawe/update/outline.h"

#include <functional>

namespace clew::luawe {

class Memory;
class Program;

/// The keys and values that a table is given, by its constructor and by the assignments that follow it at once.
using Recipe = std::vector<std::pair<std::string_view, const Expr*>>;
/// By their constructors.
std::unordered_map<const Expr*, Recipe> recipesIn(const FunctionBody& function);
/// What became of an old recipe. `is` may be null.
Constructor compareRecipes(const Recipe& was, const Recipe* is, const Outline& newFile, u32 newFileNumber);

class NewFields {
public:
    /// Gives what one of the new files' own locals holds.
    using FileLocal = std::function<std::optional<Value>(LocalId local)>;

    NewFields(const Program& program, Memory& memory, FileLocal fileLocal);
    void addTo(Value table);

private:
    [[nodiscard]] std::optional<Value> valueOf(const Constructor::Field& field);

    const Program& program_;
    Memory& memory_;
    FileLocal fileLocal_;
    /// By their first keys.
    std::unordered_map<u64, std::vector<const Constructor*>> constructors_;
};

} // namespace clew::luawe
