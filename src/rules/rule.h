#pragma once

// For the source files of rule types: describing them, running their hooks and finding their definitions.

#include "core/describe/keyed.h"
#include "core/maths.h"

#include <algorithm>

namespace clew::rules {

/// A record that scripts see as a table. Its `check()` and `checkIn(caller)` become the description's.
template <class T>
Type plainRecord(std::string_view name, std::string_view doc, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions = {}, Passing passing = Passing::Table) {
    Type type = record<T>(name, doc, fields, functions, {.passing = passing});
    if constexpr (requires(const T& object) { object.check(); })
        type.check = [](const void* self) { static_cast<const T*>(self)->check(); };
    if constexpr (requires { &T::checkIn; })
        type.checkIn = [](Caller& caller, const void* self) { static_cast<const T*>(self)->checkIn(caller); };
    return type;
}

/// An object that scripts hold, and that named data keeps across an update.
template <class T>
Type ruleObject(std::string_view name, std::string_view doc, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions) {
    Type type = plainRecord<T>(name, doc, fields, functions, Passing::Object);
    type.isRule = true;
    if constexpr (requires { &T::inherit; })
        type.inherit = [](void* saved, const void* fresh) {
            static_cast<T*>(saved)->inherit(*static_cast<const T*>(fresh));
        };
    return type;
}

inline Type countingOwnWork(Type type) {
    type.countsOwnWork = true;
    return type;
}

/// Whatever a rule keeps must pass its own range when a save is loaded.
constexpr double bounded(double number) { return maths::clamp(number, -largestNumber, largestNumber); }

inline double notNegative(double number, std::string_view what) {
    if (!(number >= 0)) raise("{} cannot be negative", what);
    return number;
}

template <class T> Ref refTo(Caller& caller, const T& value) { return caller.wrap(typeOf<T>(), &value); }

template <class T> T valueIn(Caller& caller, Ref ref) {
    T value{};
    caller.unwrap(typeOf<T>(), &value, ref);
    return value;
}

/// Runs a formula, which must give a number.
template <class... A> double askNumber(Caller& caller, Hook formula, const A&... arguments) {
    const Ref result = caller.callHook(formula, std::array<Ref, sizeof...(A)>{refTo(caller, arguments)...});
    if (result.isNil()) raise("a formula must return a number, but this one returned nothing");
    return valueIn<double>(caller, result);
}

/// Starts an action, if there is one.
template <class... A> void startAction(Caller& caller, Hook action, const A&... arguments) {
    if (!action.isNil()) caller.startHook(action, std::array<Ref, sizeof...(A)>{refTo(caller, arguments)...});
}

/// A number that a script keeps in a table of its own.
inline double numberIn(Caller& caller, Ref table, std::string_view name, double otherwise) {
    const Ref found = caller.fieldOf(table, name);
    return found.isNil() ? otherwise : valueIn<double>(caller, found);
}

/// Refuses an unknown id.
template <class T> const T& definitionOf(Caller& caller, std::string_view id) {
    return *static_cast<const T*>(caller.definition(T::describe(), id));
}

template <class T> const T* findDefinition(Caller& caller, std::string_view id) {
    return static_cast<const T*>(caller.findDefinition(T::describe(), id));
}

template <class T> std::vector<T> allDefinitions(Caller& caller) {
    std::vector<T> all;
    for (const void* each : caller.definitions(T::describe())) all.push_back(*static_cast<const T*>(each));
    caller.spend(all.size() * sizeof(T) / 32);
    return all;
}

template <class List, class T> bool contains(const List& list, const T& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

/// The first in a list whose `member` equals `value`, or null.
template <class List, class Member, class T> auto* findBy(List& list, Member member, const T& value) {
    for (auto& each : list) {
        if (each.*member == value) return &each;
    }
    return static_cast<decltype(list.data())>(nullptr);
}

} // namespace clew::rules
