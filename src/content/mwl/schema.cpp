#include "content/mwl/schema.h"

#include "content/assets/asset.h"
#include "core/describe.h"
#include "core/describe/notation.h"
#include "core/maths/color.h"
#include "core/serialise/layout.h"
#include "core/strings.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace clew {
namespace {

Rule ruleFor(const Type& type) {
    if (type.form == Form::List && type.element().keyed) return {"numbers"};
    if (kindNamedBy(type) == AssetKind::Map) return {"string"};
    if (type.form == Form::List) {
        Rule rule = ruleFor(type.element());
        rule.list |= !type.list.optional;
        return rule;
    }
    if (type.form == Form::Choice) return {"", {type.choices.begin(), type.choices.end()}};
    if (type.form == Form::Integer) return {"integer"};
    if (&type == &Color::describe()) return {"color"};
    if (type.name == "Text") return {"text"};
    // The names of the rest, where they are not simply written as strings, are the rules' own.
    return {std::ranges::find(Rule::types, type.name) != Rule::types.end() ? std::string(type.name) : "string"};
}

Rule ruleFor(const Field& field, const void* defaults) {
    const Type& type = field.type();
    Rule rule = ruleFor(type);
    if (rule.type == "string" && field.names) rule.type = field.names().name;
    if (field.has(NamesImage)) rule.type = "image";
    if (type.form == Form::Bool) rule.otherwise = type.readNumber(field.in(defaults)) != 0 ? "yes" : "no";
    if (type.form == Form::Integer || type.form == Form::Number)
        rule.otherwise = fmt::format("{}", type.readNumber(field.in(defaults)));
    return rule;
}

} // namespace

Rule Rule::parse(std::string_view text) {
    Rule rule;
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
        rule.otherwise = trim(text.substr(equals + 1));
        text = text.substr(0, equals);
    }
    const auto take = [&](std::string_view words) {
        const bool found = (text = trim(text)).starts_with(words);
        if (found) text.remove_prefix(words.size());
        return found;
    };
    rule.required = take("required ");
    rule.list = take("list of ");
    rule.type = trim(text);
    if (text.find('|') != std::string_view::npos) {
        for (const std::string_view choice : splitWords(text, "|")) rule.choices.emplace_back(choice);
        rule.type.clear();
    } else if (!isPlainName(rule.type)) {
        raise("expected a type such as 'integer', 'required text', 'list of item' or 'fire | ice = fire'");
    }
    return rule;
}

bool Rule::isReference() const { return !type.empty() && std::ranges::find(types, type) == types.end(); }

std::string Rule::text() const {
    return fmt::format("{}{}{}{}{}", required ? "required " : "", list ? "list of " : "", type,
        fmt::join(choices, " | "), otherwise ? " = " + *otherwise : "");
}

const Rule* Schema::find(std::string_view key) const {
    const Rule* any = nullptr;
    for (const auto& [name, rule] : attributes) {
        if (name == key) return &rule;
        if (name == "*") any = &rule;
    }
    return any;
}

void Schema::define(std::string_view key, Rule rule) {
    std::erase_if(attributes, [&](const auto& each) { return each.first == key; });
    attributes.emplace_back(key, std::move(rule));
}

void Schema::extend(const Tag& tag, Diagnostics& problems) {
    place = tag.place;
    for (const Attribute& attribute : tag.attributes) {
        if (attribute.key == "children") {
            for (const std::string_view name : splitWords(attribute.value, ",")) children.emplace_back(name);
        } else if (attribute.key != "id") {
            problems.push_back(attribute.place.problem(
                "[schema] has only id= and children=; the tag's own attributes go inside [attributes]"));
        }
    }
    for (const Tag& child : tag.children) {
        const Attribute* id = child.find("id");
        if (child.name == "schema" && id) {
            own[id->value].extend(child, problems);
        } else if (child.name != "attributes") {
            problems.push_back(child.place.problem("expected [attributes], or a [schema] with an id"));
        } else {
            for (const Attribute& attribute : child.attributes) {
                attribute.place.attempt(problems, [&] {
                    Rule rule = Rule::parse(attribute.value);
                    rule.place = attribute.place;
                    define(attribute.key, std::move(rule));
                });
            }
        }
    }
}

void Schema::extend(const Type& type, int depth) {
    // A type may hold itself.
    constexpr int depthLimit = 6;
    opaque |= depth == depthLimit;
    for (const Field& field : type.fields) {
        const Type& held = field.type();
        opaque |= &held == &typeOf<std::vector<Tag>>();
        if (&held == &typeOf<std::vector<Attribute>>() && !find("*")) define("*", {"value"});
        if (field.has(Internal | ReadOnly) || !field.saved()) continue;
        if (hasNotation(held)) {
            // A reference, or a file's kind, says more than the string that the struct keeps it in.
            const Rule* known = find(field.name);
            Rule rule = ruleFor(field, Layout::of(type).defaults.data());
            if (rule.type == "numbers") own[std::string(field.name)].define("*", {"number"});
            if (!known || rule.type != "string" || rule.list != known->list) define(field.name, std::move(rule));
        } else if (depth < depthLimit) {
            own[std::string(field.name)].extend(held.form == Form::List ? held.element() : held, depth + 1);
        }
    }
}

const Type& HookName::describe() {
    static const Type type = record<HookName>("hook", "", {internal("name", &HookName::name)}, {},
        {.parse = [](void* self, std::string_view text) { static_cast<HookName*>(self)->name = text; }});
    return type;
}

} // namespace clew
