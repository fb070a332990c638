#pragma once

#include "luawe/update/match.h"
#include "sim/update/boot/boot_record.h"

#include <unordered_set>

namespace clew::update {

/// One of the Worlds that an update compares: the base, the saved one, the new game's, or a probe of that. All have the
/// same Program, with the old scripts beside the new. None collects garbage, so a Value stays good while it lasts.
struct Side {
    World world;
    BootRecord record;             ///< Empty for the saved one.
    std::span<const TileMap> maps; ///< Those that its things were made from.

    /// These three are as of the last `survey`.
    std::vector<Value> objects;
    /// What each of the files' own locals holds, in a cell or not, by the key of its id in the new code. Those that are
    /// declared in a loop are left out, and so are those that have more than one value.
    std::map<u64, Value> fileLocals;
    /// What those held that the new code does not have, by their names.
    std::map<std::string, Value, std::less<>> removedLocals;

    void stopCollecting() { memory().nextCollection = ~u64{0}; }
    void survey();

    [[nodiscard]] Play& play() { return world.play; }
    [[nodiscard]] const Play& play() const { return world.play; }
    [[nodiscard]] luawe::Memory& memory() { return world.play.memory; }
    [[nodiscard]] const luawe::Memory& memory() const { return world.play.memory; }
    [[nodiscard]] const Api& api() const { return world.game->api; }
    [[nodiscard]] const luawe::Program& program() const { return world.play.programIn(*world.game); }

    /// Whether it is the handle of a thing, a task or a scope, living or not.
    [[nodiscard]] bool isEntity(Value value) const;
    /// Whether it is one of those, a native object, or anything in the heap that scripts can tell from a copy.
    [[nodiscard]] bool hasIdentity(Value value) const;
    /// Of a buffer. Anything else has none.
    [[nodiscard]] std::string_view bytesOf(Value value) const;
    /// The bits of the tables and rule objects that are in `state.flags` and `state.vars`, at any depth.
    [[nodiscard]] std::unordered_set<u64> heldByState() const;
    /// Nil for one that is gone.
    [[nodiscard]] Value handleOf(const Type& entity, RawId id) const;

    struct Described {
        const Type* type = nullptr;
        void* data = nullptr;

        template <class T> [[nodiscard]] T* as() const {
            return type == &T::describe() ? static_cast<T*>(data) : nullptr;
        }
    };
    /// Of a living entity or a native object, and nothing for any other value.
    [[nodiscard]] Described contentsOf(Value handle) const;

    [[nodiscard]] std::vector<BootRecord::Frame> framesOf(Value thread) const;
    /// What a closure or a thread runs: in the new code, unless that no longer has it. Null for anything else.
    [[nodiscard]] const luawe::FunctionCode* functionOf(Value value) const;

    struct Variable {
        luawe::LocalId id; ///< In the new code.
        Value stored;
    };
    /// A closure's upvalues, or the locals of a thread's frames from the outermost.
    [[nodiscard]] std::vector<Variable> variablesOf(Value closureOrThread) const;

private:
    /// The same, with their ids in the code that they are in.
    [[nodiscard]] std::vector<Variable> ownVariablesOf(Value closureOrThread) const;
    void findRemovedLocals();
};

/// Visits a described object and, for as long as `visit` gives true, all that is in it but plain numbers.
void forEachPart(const Type& type, void* object, const std::function<bool(const Type& type, void* part)>& visit);

/// The function that a BootRecord names, and then the same as Side::functionOf.
const luawe::FunctionCode* functionNamed(const luawe::Program& program, const BootRecord::Node& node);

} // namespace clew::update
