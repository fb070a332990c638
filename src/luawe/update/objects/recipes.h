#pragma once

// Where a file makes its tables, and which fields it gives them there.

#include "luawe/update/outline.h"

#include <set>

namespace clew::luawe {

/// The fields that a table is given by its constructor, and by the assignments that follow in the same block.
struct Recipe {
    struct Field {
        std::string_view key;
        const Expr* value = nullptr;
    };

    std::vector<Field> fields;
    size_t certain = 0;                  ///< So many come before any branch, and so are the table's first keys.
    const Expr* table = nullptr;         ///< Null if it only adds to a table that was made elsewhere, as `init` does.
    const Local* self = nullptr;         ///< What holds the table meanwhile, if anything does.
    const FunctionBody* maker = nullptr; ///< The function that returns the table or initialises it, if one does.
    const Expr* metatable = nullptr;     ///< What setmetatable gives it there.
    const Recipe* outer = nullptr;       ///< The one that it is written in, as a field or an item.
    bool hasInner = false;
    bool isCopy = false;   ///< A loop fills it with the pairs of another table.
    bool isStored = false; ///< A function puts it in another table, as in `table.insert(bullets, {})`.
    std::unordered_map<std::string_view, const Expr*> byKey;

    [[nodiscard]] const Expr* valueOf(std::string_view key) const;
};

/// "clock.now", for `game.clock.now`.
std::string qualifiedKeyOf(const Expr& index);

struct Recipes {
    explicit Recipes(const Tree& tree);

    std::deque<Recipe> all;
    using Index = std::unordered_map<const void*, const Recipe*>;
    Index byTable;
    Index byMaker;       ///< Those that have a table. Null for a function that returns several.
    Index byInitialiser; ///< Those that have none.
    /// What each local that is never assigned was declared with.
    std::unordered_map<const Local*, const Expr*> declared;
    /// Those of the file's own block, which are there for as long as the game runs.
    std::set<const Local*> fileLocals;
    /// The keys that are assigned anywhere else, and the same after the name of what holds them: "clock.now".
    std::set<std::string, std::less<>> changing;
};

} // namespace clew::luawe
