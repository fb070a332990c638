#pragma once

#include "core/describe/ref.h"

namespace clew {

/// All that a rule type may ask of whoever runs it. In a game that is the Tick; with no World, a Workbench.
/// A described function that takes one is given it without scripts seeing.
class Caller {
public:
    static constexpr bool isContext = true;

    /// Runs a condition or a formula, which cannot wait, and gives its result.
    virtual Ref callHook(Hook hook, std::span<const Ref> arguments) = 0;
    /// Starts an action, which runs at once to its first wait.
    virtual void startHook(Hook hook, std::span<const Ref> arguments) = 0;

    /// A copy of a described object. Unless it is stored, it lasts only until the next hook runs.
    virtual Ref wrap(const Type& type, const void* object) = 0;
    /// Keeps a value until the described function that is running returns, whatever its hooks do meanwhile.
    virtual void pin(Ref value) = 0;
    /// Refuses a value that does not fit.
    virtual void unwrap(const Type& type, void* object, Ref value) = 0;
    virtual bool isTrue(Ref value) = 0;
    /// Nil unless it is a table with that field.
    virtual Ref fieldOf(Ref table, std::string_view name) = 0;
    /// The live object behind a value, or null unless it is of this type.
    virtual void* objectOf(const Type& type, Ref value) = 0;

    /// The game's definitions of one type, in the order in which they were made. Good until the next hook runs.
    virtual std::vector<const void*> definitions(const Type& type) = 0;
    /// The one with this id, or null.
    virtual const void* findDefinition(const Type& type, std::string_view id) = 0;

    /// From the game's State. One that was never set is false, or 0.
    virtual bool flagNamed(std::string_view name) = 0;
    virtual double variableNamed(std::string_view name) = 0;

    /// Counts work towards the tick's limit.
    virtual void spend(u64 steps) = 0;

    /// Refuses an unknown id, and names the nearest.
    const void* definition(const Type& type, std::string_view id);

protected:
    Caller() = default;
    Caller(const Caller&) = default;
    Caller& operator=(const Caller&) = default;
    ~Caller() = default;
};

/// The id of a definition, or nothing if its type gives it none.
std::optional<std::string_view> idOfDefinition(const Type& type, const void* definition);

namespace detail {
Type heldType(const Type& object);
}

/// A reference to an object that a Caller keeps, such as an item that a script and an inventory both know.
template <class T> struct Held : Ref {
    /// Refuses nil, and whatever else a corrupt save may have put here.
    T& in(Caller& caller) const {
        void* object = caller.objectOf(T::describe(), *this);
        if (!object) raise("expected a {}", T::describe().name);
        return *static_cast<T*>(object);
    }
    static Held make(Caller& caller, const T& object) { return {caller.wrap(T::describe(), &object)}; }

    static const Type& describe() {
        static const Type type = detail::heldType(T::describe());
        return type;
    }
};

/// An upper limit, which a script may give as math.huge.
struct Limit {
    double most = largestNumber;
    static const Type& describe();
};

} // namespace clew
