#pragma once

#include "luawe/heap/memory.h"
#include "luawe/update/objects/constructors.h"

namespace clew::luawe {

using Makers = std::vector<const Constructor*>;

/// Tells which constructors made the tables of one Memory. Where it gives several, any one of them may have.
class MakerIndex {
public:
    MakerIndex(const Program& program, const Constructors& constructors, Memory& memory);

    /// By its origin. If constructors share that, those whose keys it has.
    [[nodiscard]] Makers ofTable(Value table) const;
    /// For a table that a loop copied, or an object whose origin is lost: those that give its first keys, in order,
    /// and without a metatable its first text too.
    /// `own` are the table's. Null if there are none.
    [[nodiscard]] const Makers* ofOriginal(Value table, const Makers& own) const;

    struct Class {
        std::vector<Value> tables; ///< A metatable and all above it.
        Makers initialisers;       ///< The functions in them that add to a table made elsewhere, nearest first.
    };
    const Class& classOf(Value metatable);

    /// Even a deleted one.
    [[nodiscard]] bool hasKey(Value table, std::string_view key) const;

private:
    void addByKeys(std::span<const std::string> keys, const Constructor& constructor);

    Memory& memory_;
    std::unordered_map<u32, Makers> byOrigin_;
    /// By the hash of their old keys and of their new, alone and with their first text. Each shorter start of the keys
    /// has an entry too.
    std::unordered_map<u64, Makers> byKeys_;
    std::unordered_map<u32, Makers> byEntry_; ///< Of the function that each initialiser is.
    std::unordered_map<u64, Class> classes_;
};

} // namespace clew::luawe
