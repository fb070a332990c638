// Luau types from the descriptions. Rules:
//
// - They follow sim/binding/convert.cpp and access.cpp: whatever those take must pass.
// - A table that the engine takes has only `read` members. Luau then accepts one whose members are narrower, such as a
//   list of labels for a list of widgets.

#include "tool/generate/luau_definitions.h"

#include "core/strings.h"
#include "sim/binding/generator.h"
#include "sim/tasks/event.h"
#include "sim/things/things.h"
#include "tool/generate/script_values.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace clew {
namespace {

constexpr std::string_view anyFunction = "AnyFunction";
constexpr std::string_view variadicFunction = "((...any) -> ...any)";

constexpr std::string_view openingTypes =
    R"(--- In a union, Luau takes the first form only for a function that a script defines.
export type AnyFunction = ((...any) -> ...any)
    | (() -> ...any)
    | ((any) -> ...any)
    | ((any, any) -> ...any)
    | ((any, any, any) -> ...any)
    | ((any, any, any, any) -> ...any)
    | ((any, any, any, any, any) -> ...any)

export type function KindName(kind)
    return if kind:is("singleton") then kind else types.string
end

--- What things.new gives. Any other name is a template's.
export type ThingOfKind = {
)";

bool isKeyword(std::string_view name) {
    return std::ranges::count(
               splitWords("and break do else elseif end false for function if in local nil not or repeat "
                          "return then true until while"),
               name) > 0;
}

std::string capitalised(std::string_view name) {
    std::string word;
    for (const std::string_view part : splitWords(name, " .-_")) word += toUpper(part[0]) + std::string(part.substr(1));
    return word;
}

std::string orNil(const std::string& type) {
    if (type == "any" || type.ends_with('?')) return type;
    return fmt::format(fmt::runtime(type.find(" | ") == std::string::npos ? "{}?" : "({})?"), type);
}

std::string docLine(std::string_view indent, std::string_view doc) {
    return doc.empty() ? "" : fmt::format("{}--- {}\n", indent, doc);
}

/// `access` is "read ", "write " or nothing.
std::string memberLine(std::string_view access, std::string_view name, std::string_view doc, std::string_view type) {
    return docLine("    ", doc) +
           fmt::format(fmt::runtime(isKeyword(name) ? "    {}[\"{}\"]: {}" : "    {}{}: {}"), access, name, type);
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a description is never a temporary.
const Type& withoutOptional(const Type& type) { return type.list.optional ? type.element() : type; }

bool isEvent(const Type& type) { return &type == &EventSlot::describe() || type.held == &Event::describe(); }

} // namespace

LuauDefinitions::LuauDefinitions(const Api& api) : api_(api) {
    // These come first, so that no later type with the same name takes it.
    for (const Class& each : api.classes) {
        if (each.part)
            named(*each.part, Use::Given);
        else if (each.sort != Class::Sort::Singleton && isUpper(each.name[0]))
            named(*each.type, Use::Given);
    }
    for (const Converter& each : api.converters) taken(*each.type);
    for (const Type* type : api.mentioned)
        named(*type, handReadType(*type, "[number]").empty() ? Use::Given : Use::Options);
}

const Kind* LuauDefinitions::kindOf(const Type& type) const {
    const auto found = std::ranges::find(api_.kinds, &type, &Kind::type);
    return found == api_.kinds.end() ? nullptr : &*found;
}

const Type* LuauDefinitions::baseOf(const Type& type) const {
    if (kindOf(type)) return &Thing::describe();
    return type.base ? &type.base() : nullptr;
}

bool LuauDefinitions::isNative(const Type& type) const {
    return std::ranges::any_of(api_.classes, [&](const Class& each) {
        return each.sort != Class::Sort::Singleton &&
               (each.type == &type || each.part == &type || (each.type->base && &each.type->base() == &type));
    });
}

bool LuauDefinitions::isOptionTable(const Type& type) const {
    return type.form == Form::Record && !type.isRule && api_.formsTaken(type).empty() &&
           std::ranges::any_of(type.fields, [](const Field& each) { return !each.has(Internal) && !each.getter; });
}

std::string LuauDefinitions::named(const Type& type, Use use) {
    for (const Named& each : named_) {
        if (each.type == &type && each.use == use) return each.name;
    }
    // Luau wants a type to be declared before those that extend it.
    if (const Type* base = baseOf(type); base && use == Use::Given) named(*base, use);
    std::string stem = capitalised(type.name);
    // A tag may have the name of a class, and a definition that of its handle.
    const bool sharesName = std::ranges::any_of(named_, [&](const Named& each) {
        return each.type != &type && !kindOf(*each.type) && capitalised(each.type->name) == stem;
    });
    if (sharesName && !kindOf(type) && !isUpper(type.name[0]))
        stem += "Tag";
    else if (sharesName && use == Use::Taken && api_.formsTaken(type).empty())
        stem += "Definition";
    switch (use) {
    case Use::Given: stem += kindOf(type) ? "Thing" : ""; break;
    case Use::Taken: stem += "Like"; break;
    case Use::Options: stem += stem.ends_with("Options") ? "" : "Options"; break;
    case Use::Properties: stem += "Properties"; break;
    case Use::Constructors: stem += "Constructors"; break;
    }
    std::string name = stem;
    for (int i = 2; std::ranges::count(named_, name, &Named::name) > 0; ++i) name = fmt::format("{}{}", stem, i);
    return named_.emplace_back(Named{&type, use, name}).name;
}

/// For a type that a person wrote. Classes and converters are defined anyway, so only what is made from them is not.
std::string LuauDefinitions::spelledOut(std::string_view forms) {
    for (const std::string_view word : splitWords(forms, " |{}()?")) {
        for (size_t i = 0; i < named_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            const Type& type = *named_[i].type;
            const std::string stem = isUpper(word[0]) ? capitalised(type.name) : "";
            if (stem.empty() || !word.starts_with(stem)) continue;
            const std::string_view ending = word.substr(stem.size());
            if (ending == "Properties" && named_[i].use == Use::Given) named(type, Use::Properties);
            if (ending == "Options") named(type, Use::Options);
            if (ending.empty() && api_.formGiven(type).empty()) named(type, Use::Given);
        }
    }
    std::string text(forms);
    if (const size_t at = text.find(variadicFunction); at != std::string::npos)
        text.replace(at, variadicFunction.size(), anyFunction);
    return text;
}

std::string LuauDefinitions::plain(const Type& type) {
    if (type.form == Form::Choice) return named(type, Use::Given);
    if (type.form <= Form::String) return std::string(type.name);
    if (type.holds == Holds::String) return "string";
    if (type.holds == Holds::Table) return "{ [any]: any }";
    return std::string(type.holds == Holds::Function ? variadicFunction : "any");
}

std::string LuauDefinitions::given(const Type& type) {
    if (&type == &EventSlot::describe()) return given(Event::describe());
    if (type.held) return named(*type.held, Use::Given);
    if (type.form == Form::Id) return named(type.element(), Use::Given);
    if (type.form == Form::List) {
        const Type& element = type.element();
        if (type.list.optional) return orNil(given(element));
        return element.keyed ? fmt::format("{{ [string]: {} }}", given(element.fields[1].type()))
                             : fmt::format("{{ {} }}", given(element));
    }
    if (const std::string form = api_.formGiven(type); !form.empty()) return spelledOut(form);
    return type.form == Form::Record ? named(type, Use::Given) : plain(type);
}

std::string LuauDefinitions::taken(const Type& type) {
    if (&type == &Random::describe()) return orNil(given(Generator::describe()));
    if (type.form == Form::List) {
        const Type& element = type.element();
        if (type.list.optional) return orNil(taken(element));
        // A handle serves as a key too, by its name.
        return element.keyed ? fmt::format("{{ read [any]: {} }}", taken(element.fields[1].type()))
                             : fmt::format("{{ read {} }}", taken(element));
    }
    if (type.holds == Holds::Function) return std::string(anyFunction);
    if (type.form != Form::Record || type.isRule) return given(type);
    if (api_.formsTaken(type) == "any") return "any";
    return named(type, Use::Taken);
}

std::string LuauDefinitions::formsOf(const Type& type) {
    if (const std::string forms = api_.formsTaken(type); !forms.empty()) return spelledOut(forms);
    std::vector<std::string> forms;
    if (api_.findClass(type, Class::Sort::Object)) forms.push_back(given(type));
    if (isOptionTable(type)) forms.push_back(named(type, Use::Options));
    const bool hasId = type.findField("id") &&
                       std::ranges::count(api_.definitionSources, &type, &DefinitionSource::element) > 0;
    if (type.parse || hasId) forms.emplace_back("string");
    // Its first field alone will do.
    if (isOptionTable(type) && type.passing == Passing::Table && !type.fields[0].has(Internal)) {
        const std::string first = taken(withoutOptional(type.fields[0].type()));
        if (first != "any" && std::ranges::count(forms, first) == 0) forms.push_back(first);
    }
    return forms.empty() ? "any" : fmt::format("{}", fmt::join(forms, " | "));
}

std::string LuauDefinitions::read(const Type& owner, const Field& field) {
    if (const std::string_view own = handReadType(owner, field.name); !own.empty()) return spelledOut(own);
    const Type& type = field.type();
    return isNilByItsDoc(type, field.doc) || type.holds == Holds::Function ? orNil(given(type)) : given(type);
}

std::string LuauDefinitions::written(const Type& owner, const Field& field) {
    if (const std::string_view own = handReadType(owner, field.name); !own.empty()) return spelledOut(own);
    const Type& type = field.setter ? field.setter->parameters.back().type() : field.type();
    return type.holds == Holds::Function ? orNil(taken(type)) : taken(type);
}

std::string LuauDefinitions::argument(const Type& owner, const Function& function, const Parameter& parameter) {
    const Type& type = parameter.type();
    if (const std::string_view own = handReadType(owner, function.name, parameter.name); !own.empty())
        return spelledOut(own);
    if (function.readsAs && withoutOptional(type).form == Form::Ref) {
        const Type& made = function.readsAs();
        if (!api_.formsTaken(made).empty()) return taken(made);
        // A widget's text alone will do.
        return orNil(named(made, Use::Properties) + (made.base ? " | string | number | Text | Widget" : ""));
    }
    const bool hasDefaults = isOptionTable(type) && type.passing == Passing::Table && !type.fields[0].has(Internal) &&
                             std::ranges::none_of(type.fields, [](const Field& each) { return each.has(Required); });
    return hasDefaults ? orNil(taken(type)) : taken(type);
}

std::string LuauDefinitions::results(const Type& owner, const Function& function) {
    if (const std::string_view own = handReadType(owner, function.name); !own.empty()) return spelledOut(own);
    // One that waits gives whatever wakes it.
    if (!function.result) return function.waits ? "...any" : "()";
    const Type& type = function.result();
    if (withoutOptional(type).passing != Passing::Spread)
        return isNilByItsDoc(type, function.doc) ? orNil(given(type)) : given(type);
    std::vector<std::string> parts;
    for (const Field& field : withoutOptional(type).fields) parts.push_back(given(field.type()));
    // They come all or none, so a test of the first does for the rest.
    if (type.list.optional) parts[0] = orNil(parts[0]);
    return fmt::format("({})", fmt::join(parts, ", "));
}

/// Luau does not find the type parameters of a function that is written inside a native type.
std::string LuauDefinitions::generic(std::string_view function) {
    std::string name = fmt::format("GenericFunction{}", ++genericCount_);
    closing_ += fmt::format("export type {} = {}\n\n", name, function);
    return name;
}

std::string LuauDefinitions::signature(const Type& owner, const Function& function, std::string_view self) {
    // A point is one argument or an argument for each of its parts, so each doubles the overloads.
    std::vector<std::vector<std::string>> overloads(1);
    if (!self.empty()) overloads[0].push_back(fmt::format("self: {}", self));
    for (const Parameter& parameter : function.parameters) {
        if (parameter.name.empty()) continue;
        const Type& type = withoutOptional(parameter.type());
        const std::string whole = type.form == Form::Rest
                                      ? "...any"
                                      : fmt::format("{}{}: {}", parameter.name, isKeyword(parameter.name) ? "_" : "",
                                            argument(owner, function, parameter));
        for (size_t i = 0, count = overloads.size(); i < count; ++i) {
            if (type.passing == Passing::Spread) {
                std::vector<std::string> apart = overloads[i];
                for (const Field& part : type.fields)
                    apart.push_back(fmt::format("{}{}: number", parameter.name, capitalised(part.name)));
                overloads.push_back(std::move(apart));
            }
            overloads[i].push_back(whole);
        }
    }
    const std::string result = results(owner, function);
    const bool isGeneric = std::ranges::count(splitWords(result, " {}?"), "T") > 0;
    std::vector<std::string> forms;
    for (const std::vector<std::string>& each : overloads)
        forms.push_back(fmt::format("({}) -> {}", fmt::join(each, ", "), result));
    // Luau refuses more than eight overloads, so the kind is looked up. The empty string keeps it from being widened.
    if (&owner == &Things::describe() && function.name == "new")
        forms[0] = generic(R"(<K>(kind: K | "", properties: ThingProperties?) -> index<ThingOfKind, KindName<K>>)");
    else if (isGeneric)
        forms[0] = generic("<T>" + forms[0]);
    return forms.size() == 1 ? forms[0] : fmt::format("({})", fmt::join(forms, ")\n        & ("));
}

std::string LuauDefinitions::global(const Function& function) { return signature(Type(), function, {}); }

std::string LuauDefinitions::constructors(const Type& type) { return named(type, Use::Constructors); }

std::string LuauDefinitions::singleton(const Class& each) {
    std::string name = fmt::format("{}{}", capitalised(each.name.substr(each.name.rfind('/') + 1)),
        each.name.starts_with('@') ? "Module" : "Global");
    const std::string text = nativeType(*each.type, name, &each);
    closing_ += text;
    return name;
}

/// Of its functions, an object has only the methods. A global has all. Those take : too, but an overload for that
/// would have Luau refuse arguments of type any, and blur every message.
std::string LuauDefinitions::nativeType(const Type& type, const std::string& name, const Class* singleton) {
    const Type* base = singleton && isNative(type) ? &type : baseOf(type);
    std::string text = docLine("", type.doc);
    // Luau does not let == compare a native type with one that extends it, but it lets an intersection by.
    if (base) text += fmt::format("export type {0} = Native{0} & {{}}\n", name);
    text += base ? fmt::format("declare extern type Native{} extends {} with\n", name, named(*base, Use::Given))
                 : fmt::format("declare extern type {} with\n", name);
    for (const Field& field : type.fields) {
        if (field.has(Internal)) continue;
        // A native type's member cannot be both quoted and `read`.
        if (isKeyword(field.name)) {
            text += memberLine("", field.name, field.doc, read(type, field)) + '\n';
            continue;
        }
        const std::string reads = read(type, field);
        const std::string writes = field.has(ReadOnly) || isEvent(field.type()) ? "" : written(type, field);
        text += memberLine(reads == writes ? "" : "read ", field.name, field.doc, reads) + '\n';
        if (!writes.empty() && writes != reads) text += memberLine("write ", field.name, "", writes) + '\n';
    }
    for (const Function& function : type.functions) {
        if ((isMethod(function) || singleton) && !function.isInternal())
            text += memberLine("read ", function.name, function.doc, signature(type, function, singleton ? "" : name)) +
                    '\n';
    }
    if (singleton) {
        for (const Type* held : singleton->holds)
            text += memberLine("read ", held->name, "", constructors(*held)) + '\n';
    }
    // Which kind of thing or widget this is shows only as the game runs. Those that extend it do not inherit this.
    const bool isExtended = std::ranges::any_of(named_, [&](const Named& each) { return baseOf(*each.type) == &type; });
    if (isExtended || (kindOf(type) && kindOf(type)->yieldsName)) text += "    [string]: any\n";
    return text + "end\n\n";
}

std::string LuauDefinitions::tableType(const Type& type, Use use) {
    const std::string_view items = handReadType(type, "[number]");
    std::string lines = items.empty() ? "" : fmt::format("    read [number]: {},\n", items);
    for (const Field& field : type.fields) {
        if (use == Use::Constructors || field.has(Internal) || field.getter) continue;
        const std::string form = use == Use::Given ? read(type, field) : orNil(written(type, field));
        lines += memberLine("read ", field.name, field.doc, form) + ",\n";
    }
    for (const Function& function : type.functions) {
        if (use == Use::Constructors && !isMethod(function) && !function.isInternal())
            lines += memberLine("read ", function.name, function.doc, signature(type, function, {})) + ",\n";
    }
    return fmt::format("{{\n{}}}", lines);
}

/// Those of a Thing are every kind's, since a template may be of any.
std::string LuauDefinitions::propertiesType(const Type& type) {
    std::vector<const Type*> owners = {&type};
    if (const Type* base = baseOf(type)) owners.push_back(base);
    if (&type == &Thing::describe()) {
        for (const Kind& kind : api_.kinds) owners.push_back(kind.type);
    }
    std::map<std::string_view, std::set<std::string>> forms;
    std::map<std::string_view, std::string_view> docs;
    for (const Type* owner : owners) {
        for (const Field& field : owner->fields) {
            if (field.has(Internal) || (field.has(ReadOnly) && !isEvent(field.type()))) continue;
            forms[field.name].insert(orNil(isEvent(field.type()) ? std::string(anyFunction) : written(*owner, field)));
            docs.emplace(field.name, field.doc);
        }
    }
    std::string lines = type.base ? "    read [number]: Widget | TextLike | false,\n" : "";
    for (const auto& [name, each] : forms)
        lines += memberLine("read ", name, docs[name], fmt::format("{}", fmt::join(each, " | "))) + ",\n";
    return fmt::format("{{\n{}}}", lines);
}

std::string LuauDefinitions::finish() {
    std::string text(openingTypes);
    for (const Kind& kind : api_.kinds) text += memberLine("", kind.type->name, "", given(*kind.type)) + ",\n";
    text += "    [string]: Thing,\n}\n\n";
    for (size_t i = 0; i < named_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
        const Named& each = named_[i];
        const Type& type = *each.type;
        if (each.use == Use::Given && isNative(type)) {
            text += nativeType(type, each.name, nullptr);
            continue;
        }
        const std::string body = type.form == Form::Choice ? fmt::format("\"{}\"", fmt::join(type.choices, "\" | \""))
                                 : each.use == Use::Taken  ? formsOf(type)
                                 : each.use == Use::Properties ? propertiesType(type)
                                                               : tableType(type, each.use);
        text += fmt::format("{}export type {} = {}\n\n", docLine("", type.doc), each.name, body);
    }
    // The reference knows a table that is only ever taken by its plain name.
    for (const Named& each : named_) {
        const std::string plainName = capitalised(each.type->name);
        if (each.use == Use::Options && each.name == plainName + "Options" &&
            std::ranges::count(named_, plainName, &Named::name) == 0)
            text += fmt::format("export type {} = {}\n", plainName, each.name);
    }
    return text + closing_ + '\n';
}

} // namespace clew
