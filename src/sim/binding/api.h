#pragma once

#include "content/mwl/datum.h"
#include "core/maths/geometry.h"
#include "luawe/code/program.h"
#include "sim/actions/condition.h"
#include "sim/basics.h"

#include <deque>

namespace clew {

struct DrawContext;
struct Play;

/// A kind of thing.
struct Kind {
    /// Its name, and what it has beyond every thing's members. If the type stores anything, each thing of
    /// the kind has one as its part.
    const Type* type = nullptr;
    void (*draw)(DrawContext& context, const Thing& thing) = nullptr;
    /// Runs before the thing is given its properties.
    void (*init)(Tick& tick, Thing& thing) = nullptr;
    /// Runs every tick, after things have moved.
    void (*advance)(Tick& tick, Id<Thing> id) = nullptr;
    /// Runs at the end of each tick in which its scope ran, once nothing will move again.
    void (*settle)(Tick& tick, Id<Thing> id) = nullptr;
    /// For one that does not fill its hit shape: whether it has a point of that, in its own units.
    bool (*fills)(const Play& play, const Thing& thing, Vec2 point) = nullptr;
    bool collides = true;
    bool round = false;
    bool drawsOutside = false; ///< It may draw beyond its own box, so it is drawn even when that is out of view.
    bool movesItself = false;  ///< Its kit applies its velocity.
    bool turnsItself = false;  ///< And its spin and its drag.
    /// Its name is a common word, which a game's own template may take, and which means nothing as a map object's
    /// class.
    bool yieldsName = false;

    // Filled in by Api::kind.
    Name name;
    u32 classIndex = 0;
    bool hasPart = false;
};

/// A field or function as scripts reach it.
struct Member {
    /// For what is stored in the Thing itself, and so needs no conversion.
    enum class Shortcut : u8 { None, Number, Table };

    Value key;
    Value function;               ///< Nil for a field. In a module it may be a table of constructors.
    const Field* field = nullptr; ///< For "color.r", the inner one.
    const Type* type = nullptr;   ///< The field's.
    const Type* owner = nullptr;  ///< The record that `offset` is in.
    u32 offset = 0;
    u16 traits = 0;
    bool plainNumber = false; ///< A stored double.
    Shortcut shortcut = Shortcut::None;
};

/// What the handles of one kind have in common.
struct Class {
    enum class Sort : u8 { Singleton, Entity, Object };
    Sort sort = Sort::Object;
    std::string_view name;
    const Type* type = nullptr;
    const Type* part = nullptr; ///< For things: their Kind's type.
    std::vector<Member> members;
    std::vector<const Type*> holds; ///< For a module: the types whose constructors it has.
    Value index;                    ///< A permanent table from each key to its member's position.
    u32 id = 0;                     ///< The hash of its sort and its name.

    [[nodiscard]] std::vector<std::string_view> names(const luawe::Memory& memory) const;
};

/// For a type that scripts write in a way of its own. `read` returns false to leave a value to the usual rules.
struct Converter {
    const Type* type = nullptr;
    bool (*read)(Tick& tick, void* object, Value value) = nullptr;
    Value (*write)(Tick& tick, const void* object) = nullptr;
    /// For the reference and an author's editor, as Luau types: all that a script may write, and what `write` gives.
    std::string takes;
    std::string gives;
    bool readsText = false; ///< A string is words for the player, and a list holds more of the same type.
};

/// Where a kit keeps its definitions of one type: in one field of its content, and in the same field of a second
/// such struct for those that scripts make, which may be null.
struct DefinitionSource {
    using Source = const void* (*)(const Tick& tick);
    const Type* element = nullptr;
    const Field* field = nullptr;
    Source given = nullptr;
    Source added = nullptr;
};

/// Everything that scripts can see, made from type descriptions. The engine and then each kit add to it.
class Api {
public:
    explicit Api(luawe::Program& program) : program_(program) {}
    Api(const Api&) = delete;
    Api& operator=(const Api&) = delete;
    ~Api() = default;

    /// The one object of a type, found through its `locate`. A name that begins with @ is a module's.
    void singleton(std::string_view name, const Type& type);
    /// A singleton that also has the constructors of `types`, each under its name. Modules may share a type.
    void module(std::string_view name, const Type& type, std::span<const Type* const> types);
    /// Makes each list in a kit's content one of definitions. An id will then do wherever one of them is wanted.
    void definitions(const Type& content, DefinitionSource::Source given, DefinitionSource::Source added);
    /// A type whose objects are found by Id through its `locate`.
    void entity(const Type& type);
    /// A type that scripts or the engine make and the collector frees.
    void object(const Type& type);
    /// Gives a type's functions that are not methods a global of the type's name, as in Color.new.
    void constructors(const Type& type);
    void kind(Kind kind);
    void function(const Function& function);
    void constant(std::string_view name, Value value) { program_.define(name, value); }
    void converter(Converter added);

    [[nodiscard]] const Class& classOf(Value handle) const { return classes[handle.asHandle().kind]; }
    /// The position of a type's class of that sort.
    [[nodiscard]] std::optional<u32> findClass(const Type& type, Class::Sort sort) const;
    [[nodiscard]] const Type* findObjectType(std::string_view name) const;
    /// What a type's converters take and give, as Luau types. Empty for one that the usual rules convert.
    [[nodiscard]] std::string formsTaken(const Type& type) const;
    [[nodiscard]] std::string formGiven(const Type& type) const;
    [[nodiscard]] u8 kindOf(const Type& type) const;
    [[nodiscard]] Value handleOf(const Type& singletonType) const;
    /// Null if the class has no such member.
    [[nodiscard]] const Member* findMember(const Class& owner, Value key) const;
    /// The same, by a guess at its position that any thread may overwrite.
    [[nodiscard]] const Member* findMember(const Class& owner, Value key, u8& hint) const {
        const u8 guess = __atomic_load_n(&hint, __ATOMIC_RELAXED);
        if (guess < owner.members.size() && owner.members[guess].key == key) return &owner.members[guess];
        const Member* found = findMember(owner, key);
        if (found) __atomic_store_n(&hint, static_cast<u8>(found - owner.members.data()), __ATOMIC_RELAXED);
        return found;
    }

    std::vector<Class> classes;
    std::vector<Kind> kinds;
    std::array<u8, 1024> isThingClass{}; ///< For each kind of handle that there can be.
    std::vector<Converter> converters;
    std::vector<FactKind> facts;
    std::vector<void (*)(Tick& tick)> spawnChecks; ///< Each may refuse a thing that a script is about to make.
    /// Each gives the value of a name in an expression, such as "quest.ID", or nil if that is none of its kit's.
    std::vector<Datum (*)(Tick& tick, std::string_view name)> expressionNames;
    /// Gives what state.known calls a plain name, for a kit that has longer ones for its own things.
    std::string (*subjectNamed)(Tick& tick, std::string_view name) = nullptr;
    std::vector<const Type*> mentioned; ///< For the reference: tables that are read by hand.
    std::vector<DefinitionSource> definitionSources;
    std::deque<Function> functions;
    std::vector<const Type*> constructed; ///< The types whose constructors are globals.

    /// What a native needs to call a described function.
    struct Binding {
        const Function* function = nullptr;
        Value singleton; ///< It may be called with . or with :
    };

private:
    u32 addClass(Class made);
    void addMembers(Class& to, const Type& type, Value singletonHandle);
    Value constructorsOf(const Type& type, std::string_view owner = {});
    Value bind(std::string name, Binding binding, std::string_view owner = {});

    luawe::Program& program_;
    std::deque<Binding> bindings_;
};

/// Whether a function's first parameter is the object that it is called on.
bool isMethod(const Function& function);

} // namespace clew
