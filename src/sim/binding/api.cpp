// Builds what scripts see from the descriptions, before any script is linked. Rules:
//
// - Saves know a class by its sort and name, and a native by its owner and name. Renaming either loses it from saves.
// - Positions in `classes` and `members` differ between builds and between games, so they are never stored bare.
// - All that is made here lies in the Program's first Memory, which is never collected. Its tables must be frozen.

#include "sim/binding/api.h"

#include "core/bytes/hash.h"
#include "sim/binding/access.h"
#include "sim/things/thing.h"

#include <algorithm>

namespace clew {

bool isMethod(const Function& function) { return !function.parameters.empty() && function.parameters[0].name.empty(); }

std::vector<std::string_view> Class::names(const luawe::Memory& memory) const {
    std::vector<std::string_view> all;
    all.reserve(members.size());
    for (const Member& member : members) all.push_back(memory.text(member.key));
    return all;
}

Value Api::bind(std::string name, Binding binding, std::string_view owner) {
    return program_.addNative({.name = std::move(name),
        .body = callBinding,
        .data = &bindings_.emplace_back(binding),
        .owner = owner,
        .waits = binding.function->waits});
}

void Api::addMembers(Class& to, const Type& type, Value singletonHandle) {
    const auto add = [&](std::string_view name, Member member) {
        member.key = program_.start.string(name);
        member.owner = &type;
        // A kind's own member takes the place of every thing's.
        const auto same = std::ranges::find(to.members, member.key, &Member::key);
        (same == to.members.end() ? to.members.emplace_back() : *same) = member;
    };
    const auto addField = [&](std::string_view name, const Field& field, u32 offset, u16 traits) {
        add(name, {.field = &field,
                      .type = &field.type(),
                      .offset = offset,
                      .traits = traits,
                      .plainNumber = !field.getter && !field.setter && &field.type() == &typeOf<double>()});
    };
    for (const Field& field : type.fields) {
        if (field.has(Internal)) continue;
        addField(field.name, field, field.offset, field.traits);
        if (field.getter || field.type().passing != Passing::Object) continue;
        for (const Field& inner : field.type().fields) {
            if (!inner.has(Internal))
                addField(
                    fmt::format("{}.{}", field.name, inner.name), inner, field.offset + inner.offset, field.traits);
        }
    }
    for (const Function& function : type.functions) {
        if (singletonHandle.isNil() && !isMethod(function)) continue;
        const auto bound = std::ranges::find_if(program_.natives, [&](const luawe::Native& native) {
            const auto* binding = static_cast<const Binding*>(native.data);
            return native.body == callBinding && binding->function == &function &&
                   binding->singleton == singletonHandle;
        });
        const Value native = bound != program_.natives.end()
                                 ? Value(luawe::Tag::Native, static_cast<u32>(bound - program_.natives.begin()))
                                 : bind(fmt::format("{}.{}", type.name, function.name), {&function, singletonHandle},
                                       singletonHandle.isNil() ? "" : to.name);
        add(function.name, {.function = native});
    }
}

std::string Api::formsTaken(const Type& type) const {
    std::string forms;
    for (const Converter& each : converters) {
        if (each.type == &type) forms += (forms.empty() ? "" : " | ") + (each.takes.empty() ? "any" : each.takes);
    }
    return forms;
}

std::string Api::formGiven(const Type& type) const {
    const auto found = std::ranges::find(converters, &type, &Converter::type);
    if (found == converters.end() || !found->write) return "";
    return found->gives.empty() ? "any" : found->gives;
}

u32 Api::addClass(Class made) {
    const auto position = static_cast<u32>(classes.size());
    CLEW_ASSERT(position < 1024, "there are more classes than a handle can tell apart");
    const Value singletonHandle = made.sort == Class::Sort::Singleton ? Value::handle({position, 1, 0}) : Value();
    if (made.type->base) addMembers(made, made.type->base(), {});
    addMembers(made, *made.type, singletonHandle);
    if (made.part) addMembers(made, *made.part, {});
    for (const Type* held : made.holds)
        made.members.push_back(
            {.key = program_.start.string(held->name), .function = constructorsOf(*held, made.name)});
    made.index = program_.start.table(0, static_cast<u32>(made.members.size()));
    for (size_t i = 0; i < made.members.size(); ++i)
        program_.start.set(made.index, made.members[i].key, Value(luawe::Tag::Marker, static_cast<u32>(i)));
    made.id = static_cast<u32>(hashBytes(made.name, static_cast<u64>(made.sort)));
    classes.push_back(std::move(made));
    return position;
}

void Api::singleton(std::string_view name, const Type& type) {
    const Value handle = Value::handle({addClass({Class::Sort::Singleton, name, &type}), 1, 0});
    if (name.starts_with('@'))
        program_.defineModule(name, handle);
    else
        program_.define(name, handle);
}

void Api::module(std::string_view name, const Type& type, std::span<const Type* const> types) {
    for (const Type* held : types) {
        if (!findClass(*held, Class::Sort::Object)) object(*held);
    }
    Class made{.sort = Class::Sort::Singleton, .name = name, .type = &type, .holds = {types.begin(), types.end()}};
    program_.defineModule(name, Value::handle({addClass(std::move(made)), 1, 0}));
}

void Api::definitions(const Type& content, DefinitionSource::Source given, DefinitionSource::Source added) {
    for (const Field& field : content.fields) {
        if (field.type().form == Form::List)
            definitionSources.push_back({&field.type().element(), &field, given, added});
    }
}

void Api::entity(const Type& type) { addClass({Class::Sort::Entity, type.name, &type}); }

void Api::object(const Type& type) {
    CLEW_ASSERT(!findObjectType(type.name), "two object types have one name");
    addClass({Class::Sort::Object, type.name, &type});
}

Value Api::constructorsOf(const Type& type, std::string_view owner) {
    std::vector<luawe::Native> natives;
    for (const Function& function : type.functions) {
        if (!isMethod(function))
            natives.push_back({std::string(function.name), callBinding, &bindings_.emplace_back(Binding{&function})});
    }
    return program_.library(type.name, std::move(natives), {}, owner);
}

void Api::constructors(const Type& type) {
    constructed.push_back(&type);
    program_.define(type.name, constructorsOf(type));
}

void Api::kind(Kind kind) {
    kind.name = {program_.start.string(kind.type->name)};
    kind.classIndex = addClass({Class::Sort::Entity, kind.type->name, &Thing::describe(), kind.type});
    isThingClass[kind.classIndex] = 1;
    for (Member& member : classes.back().members) {
        if (member.owner != &Thing::describe() || !member.field) continue;
        if (member.plainNumber && !(member.traits & ReadOnly)) member.shortcut = Member::Shortcut::Number;
        if (member.field->name == "data") {
            member.shortcut = Member::Shortcut::Table;
            member.offset = offsetof(Thing, data);
        }
    }
    kind.hasPart = std::ranges::any_of(kind.type->fields, &Field::saved);
    if (kind.hasPart) object(*kind.type);
    kinds.push_back(kind);
}

// Inlined, it makes GCC 12 warn of a copy that cannot happen.
[[gnu::noinline]] void Api::converter(Converter added) { converters.push_back(std::move(added)); }

void Api::function(const Function& function) {
    const Function& kept = functions.emplace_back(function);
    program_.define(kept.name, bind(std::string(kept.name), {&kept}));
}

std::optional<u32> Api::findClass(const Type& type, Class::Sort sort) const {
    const auto found = std::ranges::find_if(classes, [&](const Class& c) { return c.type == &type && c.sort == sort; });
    if (found == classes.end()) return std::nullopt;
    return static_cast<u32>(found - classes.begin());
}

const Type* Api::findObjectType(std::string_view name) const {
    const auto found = std::ranges::find_if(
        classes, [&](const Class& c) { return c.sort == Class::Sort::Object && c.name == name; });
    return found == classes.end() ? nullptr : found->type;
}

u8 Api::kindOf(const Type& type) const {
    const auto found = std::ranges::find(kinds, &type, &Kind::type);
    CLEW_ASSERT(found != kinds.end(), "this kind was never declared");
    return static_cast<u8>(found - kinds.begin());
}

Value Api::handleOf(const Type& singletonType) const {
    const std::optional<u32> position = findClass(singletonType, Class::Sort::Singleton);
    CLEW_ASSERT(position, "this singleton was never declared");
    return Value::handle({*position, 1, 0});
}

const Member* Api::findMember(const Class& owner, Value key) const {
    // A permanent string lies at the same offset in every Memory, and no other string can equal one.
    const Value position = key.is(luawe::Tag::String) ? program_.start.get(owner.index, key) : Value();
    return position.isNil() ? nullptr : &owner.members[position.payload()];
}

} // namespace clew
