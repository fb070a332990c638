#include "tool/commands.h"

#include "core/describe/notation.h"
#include "sim/binding/generator.h"
#include "sim/binding/globals.h"
#include "sim/tasks/event.h"
#include "sim/things/thing.h"
#include "tool/testing/test_kit.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew {
namespace {

class Page {
public:
    std::string text;

    void heading(std::string_view title) { text += fmt::format("\n## {}\n", title); }

    /// The classes that were added since the last call.
    void classes(const Api& api) {
        for (const Type* type : api.mentioned) nameOf(*type);
        for (; classesDone_ < api.classes.size(); ++classesDone_) {
            const Class& each = api.classes[classesDone_];
            if (each.part) {
                members(*each.part, fmt::format("Kind `\"{}\"`", each.name), "thing:");
            } else if (each.name.starts_with('@')) {
                module(each);
            } else if (each.type->base) {
                nameOf(each.type->base());
                nameOf(*each.type);
            } else if (each.sort == Class::Sort::Singleton) {
                members(*each.type, fmt::format("`{}`", each.name), fmt::format("{}.", each.name));
            }
        }
    }

    void constructors(std::span<const Type* const> types) {
        std::vector<std::string> names;
        names.reserve(types.size());
        for (const Type* type : types) names.push_back(nameOf(*type));
        if (!names.empty()) text += fmt::format("\nIts types: `{}`.\n", fmt::join(names, "`, `"));
    }

    void functions(const std::deque<Function>& list) {
        text += "\n### Functions\n\n| | |\n| --- | --- |\n";
        for (const Function& function : list) row(function, "");
    }

    /// A module that is written in Luawe: its functions' own lines, and the comments above them.
    void script(std::string_view name, std::string_view source) {
        text += fmt::format("\n### `require(\"{}\")`\n\n| | |\n| --- | --- |\n", name);
        std::string comment;
        for (const std::string_view line : splitWords(source, "\n")) {
            if (line.starts_with("function "))
                text += fmt::format("| `{}` |{} |\n", cell(line.substr(9)), cell(comment));
            comment = line.starts_with("-- ") ? comment.append(line.substr(2)) : "";
        }
    }

    void tags(const Type& holder) {
        for (const Field& field : holder.fields) {
            if (!field.has(Internal) && !hasNotation(field.type()))
                tag(field.name, field.type().form == Form::List ? field.type().element() : field.type());
        }
    }

    void tag(std::string_view name, const Type& type) {
        if (name == type.name) {
            if (std::ranges::find(tags_, &type) != tags_.end()) return;
            tags_.push_back(&type);
        }
        const Any defaults(type);
        text += fmt::format("\n### [{}]\n\n{}\n\n| | default | |\n| --- | --- | --- |\n", name, type.doc);
        for (const Field& field : type.fields) {
            if (field.has(Internal)) continue;
            const std::string label = hasNotation(field.type())
                                          ? fmt::format("{}: {}", field.name, nameOf(field.type()))
                                          : fmt::format("[{}]", field.name);
            text += fmt::format("| `{}` | {} | {}{} |\n", label,
                field.has(Required) ? "required" : writeNotation(field.type(), field.in(defaults.data())),
                cell(field.doc), rangeOf(field));
        }
        tags(type);
    }

    void schemas(const Schemas& tags, const std::string& outer = "") {
        for (const auto& [name, schema] : tags) {
            if (name == "*" || (schema.opaque && !outer.empty())) continue;
            std::vector<std::string> parts;
            for (const auto& [key, rule] : schema.attributes)
                parts.push_back(fmt::format("`{}: {}`", key, cell(rule.text())));
            for (const std::string& child : schema.children) parts.push_back(fmt::format("`[{}]`", child));
            for (const auto& [child, inner] : schema.own) parts.push_back(fmt::format("`[{}]`", child));
            text += fmt::format("| `{}[{}]` | {} |\n", outer, name, fmt::join(parts, ", "));
            schemas(schema.own, fmt::format("[{}] ", name));
        }
    }

    /// The types that scripts write in ways of their own.
    void conversions(const Api& api) {
        text += "\n| type | a script may write | and is given |\n| --- | --- | --- |\n";
        for (const Converter& each : api.converters) {
            const bool isFirst = &*std::ranges::find(api.converters, each.type, &Converter::type) == &each;
            const std::string given = api.formGiven(*each.type);
            if (isFirst && given != "any")
                text += fmt::format("| {} | `{}` | `{}` |\n", each.type->name, cell(api.formsTaken(*each.type)),
                    given.empty() ? each.type->name : given);
        }
    }

    /// Every type that was mentioned and has not been described.
    void mentionedTypes() {
        for (size_t i = 0; i < mentioned_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            const Type& type = *mentioned_[i];
            if (std::ranges::find(tags_, &type) != tags_.end()) continue;
            if (type.form == Form::Choice)
                text += fmt::format("\n### {}\n\n{}\n\n`{}`\n", type.name, type.doc, fmt::join(type.choices, "`, `"));
            else
                members(type, type.name, ":");
        }
    }

private:
    void module(const Class& each) {
        members(*each.type, fmt::format("`require(\"{}\")`", each.name), fmt::format("{}.", each.type->name));
        constructors(each.holds);
    }

    std::string nameOf(const Type& type) {
        if (&type == &EventSlot::describe()) return nameOf(Event::describe());
        if (&type == &Random::describe()) return nameOf(Generator::describe()) + '?';
        if (type.held) return nameOf(*type.held);
        if (type.form == Form::List && type.element().keyed)
            return fmt::format("{{[string]: {}}}", nameOf(type.element().fields[1].type()));
        if (type.form == Form::Id) return nameOf(type.element());
        if (type.form == Form::List)
            return fmt::format(fmt::runtime(type.list.optional ? "{}?" : "{{{}}}"), nameOf(type.element()));
        const bool described = (type.form == Form::Record || type.form == Form::Choice) && !type.doc.empty();
        if (described && std::ranges::find(mentioned_, type.name, &Type::name) == mentioned_.end())
            mentioned_.push_back(&type);
        return std::string(type.name);
    }

    std::string resultOf(const Type& type) {
        const Type& inner = type.list.optional ? type.element() : type;
        if (inner.passing != Passing::Spread) return nameOf(type);
        std::vector<std::string> parts;
        for (const Field& field : inner.fields)
            parts.push_back(fmt::format("{}: {}", field.name, nameOf(field.type())));
        return fmt::format("({}){}", fmt::join(parts, ", "), type.list.optional ? "?" : "");
    }

    static std::string cell(std::string_view doc) {
        std::string out;
        for (const char c : doc) out += c == '|' ? "\\|" : std::string(1, c);
        return out;
    }

    static std::string rangeOf(const Field& field) {
        if (field.min == -largestNumber || (field.min == 0 && field.max > 1e9)) return "";
        return field.max == largestNumber ? fmt::format(" At least {}.", field.min)
                                          : fmt::format(" ({} to {})", field.min, field.max);
    }

    void row(const Function& function, std::string_view prefix) {
        if (function.isInternal()) return;
        std::vector<std::string> parameters;
        for (const Parameter& parameter : function.parameters) {
            if (!parameter.name.empty())
                parameters.push_back(parameter.type().form == Form::Rest
                                         ? fmt::format("...{}", parameter.name)
                                         : fmt::format("{}: {}", parameter.name, nameOf(parameter.type())));
        }
        text += fmt::format("| `{}{}({}){}` | {} |\n", prefix, function.name, fmt::join(parameters, ", "),
            function.result ? ": " + resultOf(function.result()) : "", cell(function.doc));
    }

    void members(const Type& type, std::string_view title, std::string_view prefix) {
        text += fmt::format("\n### {}\n\n{}\n", title, type.doc);
        if (!type.memberNames().empty()) text += "\n| | |\n| --- | --- |\n";
        for (const Field& field : type.fields) {
            if (!field.has(Internal))
                text += fmt::format("| `{}: {}` | {}{}{} |\n", field.name, nameOf(field.type()), cell(field.doc),
                    rangeOf(field), field.has(ReadOnly) ? " Read-only." : "");
        }
        for (const Function& function : type.functions)
            row(function, prefix == ":" && !isMethod(function) ? fmt::format("{}.", type.name) : std::string(prefix));
    }

    size_t classesDone_ = 0;
    std::vector<const Type*> mentioned_;
    std::vector<const Type*> tags_; ///< Those that are described once, as the tag of their name.
};

} // namespace

std::string referencePage(const Kits& kits) {
    Page page;
    page.text = "# Reference\n\n`clew reference` makes this page from the engine's own descriptions. `{T}` is a list, "
                "and `T?` may be nil.\n"
                "So may an argument that is a table of options, `Tags`, or a `Character` for the player, and a result "
                "that says so.\n"
                "A `Point` argument is two numbers, a vector, a table with x and y, or a thing. A global's function "
                "takes `.` or `:`.\n";
    luawe::Program program;
    Api api(program);
    declareGlobals(api);
    page.heading("In every game");
    page.functions(api.functions);
    page.constructors(api.constructed);
    page.classes(api);
    page.text +=
        "\n### `data`\n\nThe game's MWL, as frozen tables: `data.item.sword` is the `[item]` whose id is `sword`. "
        "See [Content in MWL](mwl.md).\n";
    page.heading("MWL tags");
    page.tags(Content::describe());
    page.text += "\n### Tags that scripts read from `data`\n\n| | |\n| --- | --- |\n";
    page.schemas(standardSchemas());
    page.text += fmt::format("\n### Keys and buttons\n\n`{}`\n", fmt::join(Control::names(), "` `"));

    Kits all = kits;
    all.push_back(&testKit());
    for (const Kit* kit : all) {
        kit->declare(api);
        page.heading(kit == &testKit()    ? "In tests"
                     : kit->traits.always ? "Widgets"
                                          : fmt::format("The {} kit", kit->traits.name));
        page.classes(api);
        for (const std::string_view module : kit->traits.modules()) {
            if (!module.empty()) page.script(module, kit->script(module));
        }
        if (kit->traits.content) page.tags(*kit->traits.content);
        for (const Type* type : kit->traits.innerTags) page.tag(type->name.substr(type->name.find('.') + 1), *type);
    }
    page.heading("Types");
    page.conversions(api);
    page.mentionedTypes();
    return page.text;
}

} // namespace clew
