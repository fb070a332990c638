#pragma once

// Type descriptions as the walkers see them: plain run-time tables. describe.h makes them.

#include "core/base.h"

#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace clew {

class Caller;
struct Type;

/// Types may contain themselves, so one description reaches another through a call.
using TypeGetter = const Type& (*)();

enum class Form : u8 {
    Bool,
    Integer,
    Number, ///< A double, or a float when four bytes wide.
    String,
    Choice, ///< An enum of one byte.
    Record,
    List, ///< A vector, a fixed array, or an optional, which is a list of at most one.
    Any,
    Ref,
    Id,
    Rest, ///< All the remaining arguments of a call.
};

/// What a Ref may hold.
enum class Holds : u8 { Anything, String, Function, Table };

/// How a Record reaches a script.
enum class Passing : u8 {
    Table,  ///< As a plain table of its fields.
    Object, ///< As a native object with its functions.
    Spread, ///< As one result for each field.
};

struct RawId {
    u32 index = 0;
    u32 generation = 0; ///< Odd while the entity lives; 0 is nobody.
    bool operator==(const RawId&) const = default;
    explicit operator bool() const { return generation != 0; }
};

struct Parameter {
    std::string_view name;
    TypeGetter type = nullptr;
    bool byReference = false; ///< The function gets the live object rather than a copy.
};

struct Function {
    std::string_view name;
    std::string_view doc;
    std::span<const Parameter> parameters;
    TypeGetter result = nullptr;
    /// `arguments` point at one object for each parameter, and `result` at a constructed one.
    void (*call)(Caller* context, void* const* arguments, void* result) = nullptr;
    bool waits = false; ///< It may stop the running task.
    /// For one that takes any value and converts it by itself: what it is read as. Tools look inside it by this.
    TypeGetter readsAs = nullptr;

    Function&& reading(TypeGetter type) && noexcept {
        readsAs = type;
        return std::move(*this);
    }
    Function&& waiting() && noexcept {
        waits = true;
        return std::move(*this);
    }
    /// It is for Clew's own scripts: not listed anywhere, and no promise.
    [[nodiscard]] bool isInternal() const { return name.starts_with('_'); }
};

/// Flags for a Field.
enum Trait : u16 {
    ReadOnly = 1,     ///< Scripts and content cannot set it.
    Internal = 2,     ///< Scripts and content cannot see it.
    Cosmetic = 4,     ///< Saved, but it makes no difference to what can happen next.
    Transient = 8,    ///< Neither saved nor hashed.
    Notifies = 16,    ///< Setting it calls the type's `changed`.
    Required = 32,    ///< Content must give it.
    Cached = 64,      ///< Worked out from the others, so loading by name leaves it at its default.
    NamesImage = 128, ///< In a definition, a string that must be the path of one of the game's images.
    Unmerged = 256,   ///< It is play's own, so an update's merge leaves it alone.
    Instant = 512,    ///< The same for a tick on a clock. In what an update adds, it counts from the update.
    Serial = 1024,    ///< The same for a number from one of the Play's counters.
};

/// Numbers that the engine keeps stay within this, so sums and products of a few never overflow.
constexpr double largestNumber = 1e15;

struct Field {
    std::string_view name;
    std::string_view doc;
    TypeGetter type = nullptr;
    u32 offset = 0;
    u16 traits = 0;
    double min = -largestNumber;
    double max = largestNumber;
    std::optional<Function> getter; ///< With one, the field is computed and has no storage.
    std::optional<Function> setter;
    TypeGetter names = nullptr; ///< In a definition: its strings or keys are ids of definitions of this type.

    [[nodiscard]] bool has(unsigned trait) const { return (traits & trait) != 0; }
    [[nodiscard]] bool saved() const { return !getter && !has(Transient); }
    void* in(void* record) const { return static_cast<char*>(record) + offset; }
    const void* in(const void* record) const { return static_cast<const char*>(record) + offset; }

    Field&& with(unsigned more) && noexcept;
    Field&& range(double least, double most = largestNumber) && noexcept;
    Field&& setBy(const Function& function) && noexcept;
    Field&& naming(TypeGetter definition) && noexcept;
    /// Refuses a number outside the field's range.
    void checkRange(double number) const;
};

struct ListAccess {
    size_t (*size)(const void* list) = nullptr;
    void* (*data)(void* list) = nullptr;
    /// Refuses a size that the list cannot have.
    void (*resize)(void* list, size_t size) = nullptr;
    bool optional = false;
    bool shared = false; ///< Its one element never changes while anything else holds the list too.
};

struct Type {
    std::string_view name;
    std::string_view doc;
    Form form = Form::Record;
    u32 size = 0;
    u8 alignment = 1;
    bool isSigned = false;
    Holds holds = Holds::Anything;
    Passing passing = Passing::Table;
    void (*construct)(void* at) = nullptr;
    void (*destroy)(void* at) = nullptr;
    void (*assign)(void* to, const void* from) = nullptr;

    std::vector<Field> fields;
    std::vector<Function> functions;
    std::vector<std::string_view> choices;
    TypeGetter element = nullptr; ///< Of a List, or what an Id refers to.
    ListAccess list;
    const Type* held = nullptr; ///< Of a Ref that may hold only an object of that type.
    bool keyed = false;         ///< A name and a value, so that a list of them is a map; see keyed.h.
    /// A rule object. Named data keeps it together with the script values that it holds, and calling one of its
    /// functions counts as work in proportion to the length of its lists.
    bool isRule = false;
    bool countsOwnWork = false; ///< A rule object whose functions do not go through its lists, or say when they do.

    /// Reads the record's short notation, such as "#ff8800". Refuses what it cannot read.
    void (*parse)(void* self, std::string_view text) = nullptr;
    /// Refuses a record whose fields contradict each other. Runs on whatever comes from outside.
    void (*check)(const void* self) = nullptr;
    /// Refuses a definition that does not fit with the game's others.
    void (*checkIn)(Caller& caller, const void* self) = nullptr;
    /// For a rule object from a save of an older game: takes what is new in the one that the game now starts with.
    void (*inherit)(void* saved, const void* fresh) = nullptr;
    /// For entities and singletons: the live object, or null when it is gone.
    void* (*locate)(void* context, RawId id) = nullptr;
    void (*changed)(void* context, RawId id) = nullptr;
    /// Left for a higher module to say what the type can do, such as how a step runs.
    const void* role = nullptr;
    TypeGetter base = nullptr; ///< Of an object that is also one of those, and begins with it.

    [[nodiscard]] const Field* findField(std::string_view fieldName) const;
    /// The names that scripts and content can see.
    [[nodiscard]] std::vector<std::string_view> memberNames() const;

    /// For a Bool, Integer, Number or Choice. Writing refuses a number that does not fit.
    double readNumber(const void* at) const;
    void writeNumber(void* at, double number) const;
    /// The position of a Choice's name. Refuses an unknown one.
    [[nodiscard]] u8 choose(std::string_view choice) const;

    void* elementOf(const void* listAt, size_t index) const {
        return static_cast<char*>(list.data(const_cast<void*>(listAt))) + index * element().size;
    }
};

} // namespace clew
