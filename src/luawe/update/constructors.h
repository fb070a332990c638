#pragma once

// A table that play made has no base to be merged with. But if its keys are, in their order, those that a constructor
// of the old code gave, that constructor serves as one.

#include "luawe/heap/memory.h"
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

struct RecipeIn {
    const Recipe* recipe = nullptr;
    const Outline* file = nullptr;
    u32 fileNumber = 0;
};
/// What became of an old recipe. `is` may be empty. `renames` are those that the uses of the fields suggest.
Constructor compareRecipes(const RecipeIn& was, const RecipeIn& is, const Renames& renames);

/// Brings the tables of one Memory up to date with the constructors that made them.
class Reshaper {
public:
    /// Gives what one of the new files' own locals holds.
    using FileLocal = std::function<std::optional<Value>(LocalId local)>;

    Reshaper(const Program& program, Memory& memory);
    /// This comes first, and is for the boot's tables too.
    void renameFields(Value table);
    /// With `takesNewValues`, a field that still has the constant that it was made with takes the new one.
    void reviseFields(Value table, const FileLocal& fileLocal, bool takesNewValues);

private:
    using Keys = std::vector<std::string> Constructor::*;
    /// The longest of those that may have made it. Only what they agree on is done.
    [[nodiscard]] std::vector<const Constructor*> makersOf(Value table, Keys keys) const;
    [[nodiscard]] std::optional<Value> valueOf(const Initial& initial, Value table, const FileLocal& fileLocal);

    const Program& program_;
    Memory& memory_;
    /// By their first keys, old and new.
    std::unordered_map<u64, std::vector<const Constructor*>> constructors_;
    bool hasRenames_ = false;
};

} // namespace clew::luawe
