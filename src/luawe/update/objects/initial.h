#pragma once

// Expressions in a form that an update can work out again, with no frame to run them in.

#include "luawe/update/match.h"
#include "luawe/update/objects/recipes.h"

namespace clew::luawe {

/// An expression that gave a field, an item or a part of a text its value.
struct Initial {
    enum class Sort : u8 {
        Constant,
        FileLocal,
        Global, ///< Named by the constant, in the file of `local`.
        Own,    ///< The table's field that the constant names.
        /// A table that the constructor was given to copy fields from. If it has a part, that may lead to it; otherwise
        /// it is known by those fields.
        Definition,
        Captured, ///< A function's local, which a closure may still have. If it has a part, that is its declaration.
        Index,    ///< The constant names it, as Recipes::changing would.
        Operation,
        Join,    ///< Its parts, as one string.
        Builtin, ///< A call of the one that the constant names.
        Table,   ///< Its parts are keys and values in turn, with a nil key for an item.
        // Only the items of lists have these two.
        Call,     ///< Of its first part.
        Function, ///< The one at `extent`, in the file of `local`.
    };
    Sort sort = Sort::Constant;
    Constant constant;
    LocalId local;
    Extent extent;
    Operator op = Operator::Add;
    bool isAssigned = false; ///< It is a variable that scripts may have changed.
    std::vector<Initial> parts;

    bool operator==(const Initial&) const = default;
};

bool anyPartOf(const Initial& initial, const std::function<bool(const Initial& part, bool isIndexed)>& test,
    bool isIndexed = false);
bool drawsAtRandom(const Initial& part);
/// Whether it makes an object or draws at random, and so never gives the same again.
bool makesObject(const Initial& initial);
/// Whether working it out would run a script or draw at random.
bool hasEffects(const Initial& initial);

/// One of the files that an update compares.
struct FileIn {
    const Outline* outline = nullptr;
    const Recipes* recipes = nullptr;
    u32 script = 0;
};

struct ExprIn {
    FileIn file;
    const Expr* expr = nullptr;
};
/// What has become of an old table constructor, call, function or joined text. It has no `expr` if that is gone.
using TwinFinder = std::function<ExprIn(const Expr& old)>;

class InitialFinder {
public:
    enum class Purpose : u8 {
        Field, ///< It reads only what lasts.
        Text,  ///< It reads only the file's locals and globals, as they are now.
        Item,  ///< It may do anything.
    };

    InitialFinder(const FileIn& file, Purpose purpose) : file_(file), purpose_(purpose) {}
    /// `newKeys` has what the recipe's own keys are called after the update.
    InitialFinder(const FileIn& file, const Recipe& recipe, const Renames& newKeys, const Local* definition = nullptr)
        : file_(file), recipe_(&recipe), newKeys_(&newKeys), definition_(definition) {}

    /// `key` is the field that the value is for.
    std::optional<Initial> find(const Expr& value, std::string_view key = {});
    /// The same, but it may read the locals that the recipe's functions have captured.
    std::optional<Initial> findWithCaptured(const Expr& value, std::string_view key);

private:
    [[nodiscard]] Initial own(std::string_view key) const;
    std::optional<Initial> with(Initial whole, std::span<const Expr* const> parts);
    std::optional<Initial> ofDeclaration(const Local& local);
    std::optional<Initial> ofLocal(const Local& local);
    std::optional<Initial> ofCall(const Expr& call);
    std::optional<Initial> of(const Expr& value);

    FileIn file_;
    Purpose purpose_ = Purpose::Field;
    const Recipe* recipe_ = nullptr;
    const Renames* newKeys_ = nullptr;
    const Local* definition_ = nullptr;
    bool readsCaptured_ = purpose_ == Purpose::Item;
    std::string_view key_;
    int partsLeft_ = 0;
};

/// Such as "math.floor", for a call of a global's member. Otherwise it is empty.
std::string builtinOf(const Expr& call);

} // namespace clew::luawe
