#pragma once // Public.

// Makes type descriptions. A struct declares `static const Type& describe();` and an enum
// `const Type& describe(TheEnum);`. Each is defined in a source file, so few headers need this one:
//
//     const Type& Door::describe() {
//         static const Type type = record<Door>("Door", "A way through a wall.", {
//             field("open", &Door::open, "Whether it lets anyone through."),
//         }, {
//             function<&Door::knock>("knock", "times", "Makes a noise."),
//         });
//         return type;
//     }

#include "core/describe/caller.h"

#include <array>
#include <new>
#include <utility>

namespace clew {

template <class T> const Type& typeOf();

#ifdef __EMSCRIPTEN__
/// Only tools read what a description says in words, so a page does without it.
struct DocText {
    DocText() = default;
    template <class Words> [[gnu::always_inline]] constexpr DocText(const Words& /*words*/) {}
    [[gnu::always_inline]] constexpr operator std::string_view() const { return {}; }
};
#else
using DocText = std::string_view;
#endif

/// The optional parts of a record's description; see Type.
struct RecordOptions {
    Passing passing = Passing::Table;
    decltype(Type::parse) parse = nullptr;
    decltype(Type::check) check = nullptr;
    decltype(Type::locate) locate = nullptr;
    decltype(Type::changed) changed = nullptr;
    const void* role = nullptr;
};

namespace detail {

// There are thousands of descriptions, so the templates only gather constants, and type.cpp does the rest.

struct Storage {
    u32 size = 0;
    u8 alignment = 1;
    bool isSigned = false;
    decltype(Type::construct) construct = nullptr;
    decltype(Type::destroy) destroy = nullptr;
    decltype(Type::assign) assign = nullptr;
};

struct Call {
    std::span<const Parameter> parameters; ///< With no names yet, and no type for a context.
    TypeGetter result = nullptr;
    decltype(Function::call) run = nullptr;
};

template <class T> void constructAt(void* at) { new (at) T(); }
template <class T> void destroyAt(void* at) { static_cast<T*>(at)->~T(); }
template <class T> void assignAt(void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); }
template <class T>
constexpr Storage storageOf = {sizeof(T), alignof(T), std::is_signed_v<T>, constructAt<T>, destroyAt<T>, assignAt<T>};

Type makeType(std::string_view name, DocText doc, Form form, const Storage& storage) noexcept;
Type makeRecord(std::string_view name, DocText doc, const Storage& storage, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions, const RecordOptions& options) noexcept;
Type makeChoice(std::string_view name, DocText doc, std::initializer_list<std::string_view> names) noexcept;
Function makeFunction(std::string_view name, std::string_view names, DocText doc, const Call& call) noexcept;
Field makeField(std::string_view name, DocText doc, TypeGetter type, size_t offset) noexcept;
Field makeComputed(const Function& getter) noexcept;

template <class T> Type basics(std::string_view name, DocText doc, Form form) noexcept {
    return makeType(name, doc, form, storageOf<T>);
}

template <class T> ListAccess listAccess(std::vector<T>* /*tag*/) {
    using List = std::vector<T>;
    return {.size = [](const void* list) { return static_cast<const List*>(list)->size(); },
        .data = [](void* list) -> void* { return static_cast<List*>(list)->data(); },
        .resize = [](void* list, size_t size) { static_cast<List*>(list)->resize(size); }};
}

template <class T, size_t N> ListAccess listAccess(std::array<T, N>* /*tag*/) {
    return {.size = [](const void*) { return N; },
        .data = [](void* list) { return list; },
        .resize =
            [](void*, size_t size) {
                if (size != N) raise("expected {} values, got {}", N, size);
            }};
}

template <class T> ListAccess listAccess(std::optional<T>* /*tag*/) {
    using List = std::optional<T>;
    return {.size = [](const void* list) -> size_t { return static_cast<const List*>(list)->has_value(); },
        .data = [](void* list) -> void* { return &**static_cast<List*>(list); },
        .resize =
            [](void* list, size_t size) {
                if (size > 1) raise("expected at most one value, got {}", size);
                auto& slot = *static_cast<List*>(list);
                if (size == 0)
                    slot.reset();
                else if (!slot)
                    slot.emplace();
            },
        .optional = true};
}

template <class T> Type builtIn() noexcept {
    if constexpr (std::is_same_v<T, bool>) {
        return basics<T>("boolean", "", Form::Bool);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return basics<T>("number", "", std::is_integral_v<T> ? Form::Integer : Form::Number);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return basics<T>("string", "", Form::String);
    } else {
        Type type = basics<T>("list", "", Form::List);
        type.element = &typeOf<typename T::value_type>;
        type.list = listAccess(static_cast<T*>(nullptr));
        return type;
    }
}

/// A parameter whose type declares `isContext` is filled in by the caller and never seen by scripts.
template <class A> constexpr bool isContext = requires { std::remove_cvref_t<A>::isContext; };

template <class A> constexpr Parameter parameter() {
    if constexpr (isContext<A>)
        return {};
    else
        return {.type = &typeOf<std::remove_cvref_t<A>>, .byReference = std::is_same_v<A, std::remove_cvref_t<A>&>};
}

template <class R> constexpr TypeGetter resultType = &typeOf<std::remove_cvref_t<R>>;
template <> inline constexpr TypeGetter resultType<void> = nullptr;

template <auto Callee, class R, class... A> struct Signature {
    static constexpr size_t position(size_t index) {
        constexpr std::array<bool, sizeof...(A) + 1> contexts = {isContext<A>...};
        size_t count = 0;
        for (size_t i = 0; i < index; ++i) count += contexts[i] ? 0 : 1;
        return count;
    }

    template <class First, class... Others> static R callMember(First& self, Others&... others) {
        return (self.*Callee)(others...);
    }

    template <class T> static std::remove_cvref_t<T>& given(Caller* context, void* const* argument) {
        if constexpr (isContext<T>)
            return static_cast<std::remove_cvref_t<T>&>(*context);
        else
            return *static_cast<std::remove_cvref_t<T>*>(*argument);
    }

    template <size_t... I>
    static R apply(
        [[maybe_unused]] Caller* context, [[maybe_unused]] void* const* arguments, std::index_sequence<I...> /*each*/) {
        if constexpr (std::is_member_function_pointer_v<decltype(Callee)>) {
            return callMember(given<A>(context, arguments + position(I))...);
        } else {
            return Callee(given<A>(context, arguments + position(I))...);
        }
    }

    static void call(Caller* context, void* const* arguments, [[maybe_unused]] void* result) {
        if constexpr (std::is_void_v<R>)
            apply(context, arguments, std::index_sequence_for<A...>());
        else
            *static_cast<std::remove_cvref_t<R>*>(result) = apply(context, arguments, std::index_sequence_for<A...>());
    }

    static constexpr Parameter parameters[] = {parameter<A>()..., {}};
    static constexpr Call described = {parameters, resultType<R>, &call};
};

template <auto F, class R, class... A> Signature<F, R, A...> signatureOf(R (*)(A...));
template <auto F, class R, class T, class... A> Signature<F, R, T&, A...> signatureOf(R (T::*)(A...));
template <auto F, class R, class T, class... A> Signature<F, R, T&, A...> signatureOf(R (T::*)(A...) const);

} // namespace detail

template <class T> const Type& typeOf() {
    if constexpr (requires { T::describe(); }) {
        return T::describe();
    } else if constexpr (std::is_enum_v<T>) {
        return describe(T{});
    } else {
        static const Type type = detail::builtIn<T>();
        return type;
    }
}

/// A function or a member function. `parameters` names them, in a literal: "x, y".
template <auto Callee>
Function function(std::string_view name = {}, std::string_view parameters = {}, DocText doc = {}) noexcept {
    return detail::makeFunction(name, parameters, doc, decltype(detail::signatureOf<Callee>(Callee))::described);
}

template <class T, class M> Field field(std::string_view name, M T::* member, DocText doc) noexcept {
    alignas(T) static char storage[sizeof(T)];
    const auto* at = reinterpret_cast<const char*>(&(reinterpret_cast<const T*>(storage)->*member));
    return detail::makeField(name, doc, &typeOf<M>, at - storage);
}

/// A field that is the engine's own business: saved and hashed, but not seen by scripts or content.
template <class T, class M> Field internal(std::string_view name, M T::* member, unsigned traits = 0) noexcept {
    return field(name, member, {}).with(Internal | traits);
}

/// A field with no storage. It is read-only until given a setter.
template <auto Getter> Field computed(std::string_view name, DocText doc) noexcept {
    return detail::makeComputed(function<Getter>(name, {}, doc));
}

template <class T>
Type record(std::string_view name, DocText doc, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions = {}, const RecordOptions& options = {}) noexcept {
    return detail::makeRecord(name, doc, detail::storageOf<T>, fields, functions, options);
}

/// `names` are in the order of the enum's values, which start at 0.
template <class E>
Type choice(std::string_view name, DocText doc, std::initializer_list<std::string_view> names) noexcept {
    static_assert(sizeof(E) == 1);
    return detail::makeChoice(name, doc, names);
}

} // namespace clew
