#pragma once

#include "luawe/update/loop_header.h"
#include "luawe/update/objects/constructors.h"

namespace clew::luawe {

/// Finds the table that an object was filled in from, where the object has kept no reference to it.
class DefinitionFinder {
public:
    /// `candidates` are the tables that the game had before play, and `field` reads them as they were before the
    /// update.
    DefinitionFinder(Memory& memory, const Constructors& constructors, std::vector<Value> candidates, FieldReader field)
        : memory_(memory), constructors_(constructors), candidates_(std::move(candidates)), field_(std::move(field)) {}

    /// Nil unless one agrees with more of the copied fields than any other, and with all those that no script assigns.
    Value find(Value object, std::span<const CopiedField> copied);

private:
    const std::vector<Value>& candidatesWith(Value key, Value value);

    Memory& memory_;
    const Constructors& constructors_;
    std::vector<Value> candidates_;
    FieldReader field_;
    std::unordered_map<u64, std::unordered_map<u64, std::vector<Value>>> byField_; ///< By a key, and then its value.
};

} // namespace clew::luawe
