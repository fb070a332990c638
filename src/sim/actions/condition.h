#pragma once

#include "sim/basics.h"

namespace clew {

class Api;

/// A question about the game as it stands. All of its parts must hold, so an empty one always does.
struct Condition {
    /// Something that the engine or a kit knows, such as whether the player has an item.
    struct Fact {
        std::string kind;
        std::string name;
        bool wanted = true;
        static const Type& describe();
    };

    std::string flag;
    Hook test; ///< It cannot wait.
    std::vector<Fact> facts;
    std::string var; ///< It must equal `equals` or, if that is nil, be true.
    Ref equals;
    std::vector<Condition> all;
    std::vector<Condition> any;
    std::vector<Condition> none;

    [[nodiscard]] bool isEmpty() const {
        return flag.empty() && test.isNil() && facts.empty() && var.empty() && all.empty() && any.empty() &&
               none.empty();
    }
    bool holds(Tick& tick) const;
    static const Type& describe();
};

/// One kind of Fact. In a script, "item" is written { item = "key" } or { notItem = "key" }.
struct FactKind {
    std::string_view name;
    bool (*holds)(Tick& tick, std::string_view name);
    void (*check)(Tick& tick, std::string_view name) = nullptr; ///< Refuses a name that the game does not have.
};

/// A string, or the `name` of a table or an object.
std::string nameIn(Tick& tick, Value value);
/// What state.known calls it: its `knownAs` if it has one, and otherwise that.
std::string subjectIn(Tick& tick, Value value);
void declareConditions(Api& api);

} // namespace clew
