// Luau types from the descriptions. What the engine gives has an exact type. What it takes has a looser one, since much
// can be written in several ways, and an author's editor must never complain of a script that works.

#include "tool/generate/types.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "sim/binding/generator.h"
#include "sim/binding/globals.h"
#include "sim/tasks/event.h"
#include "sim/things/things.h"
#include "tool/commands.h"
#include "tool/testing/test_kit.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view editorSettings = R"({
    "luau-lsp.platform.type": "standard",
    "luau-lsp.sourcemap.enabled": false,
    "luau-lsp.types.definitionFiles": { "@clew": ".clew/clew.d.luau" }
}
)";

constexpr std::string_view luauSettings = R"({
    "languageMode": "nonstrict",
    "aliases": { "clew": "./.clew/modules" }
}
)";

bool isKeyword(std::string_view name) {
    return std::ranges::count(
               splitWords("and break do else elseif end false for function if in local nil not or repeat "
                          "return then true until while"),
               name) > 0;
}

std::string fileOfModule(std::string_view name) {
    return fmt::format(".clew/modules{}.luau", name.substr(name.find('/')));
}

std::string_view withoutMode(std::string_view script) {
    return script.starts_with("--!") ? script.substr(script.find('\n') + 1) : script;
}

class TypeWriter {
public:
    explicit TypeWriter(const Api& api) : api_(api) {}

    std::string text;

    /// The type of a global or a module.
    std::string singleton(const Class& each) {
        std::string name = fmt::format("{}{}", capitalised(each.name.substr(each.name.rfind('/') + 1)),
            each.name.starts_with('@') ? "Module" : "Global");
        std::string lines = membersOf(*each.type, name);
        for (const Type* held : each.holds) lines += fmt::format("    {}: {},\n", held->name, constructors(*held));
        define(name, each.type->doc, lines);
        return name;
    }

    void object(const Class& each) {
        mention(*each.type);
        named(*each.type, false);
    }

    std::string constructors(const Type& type) {
        std::string lines;
        for (const Function& function : type.functions) {
            if (!isMethod(function)) lines += line(function.name, function.doc, signature(function));
        }
        std::string name = given(type) + "Constructors";
        if (text.find(fmt::format("type {} =", name)) == std::string::npos) define(name, type.doc, lines);
        return name;
    }

    std::string signature(const Function& function, std::string_view self = "") {
        std::vector<std::string> parameters;
        if (!self.empty()) parameters.push_back(fmt::format("self: {}", self));
        bool takesAnything = false;
        for (const Parameter& parameter : function.parameters) {
            if (!parameter.name.empty()) takesAnything |= taken(parameter.type()).find("any") != std::string::npos;
        }
        for (const Parameter& parameter : function.parameters) {
            if (parameter.name.empty()) continue;
            const Type& type = parameter.type();
            const Type& inner = type.list.optional ? type.element() : type;
            // Beside an `any` in another overload, Luau's old solver reads every literal as a mere string.
            const bool widens = takesAnything && inner.form == Form::Choice;
            if (type.form != Form::Rest)
                parameters.push_back(fmt::format("{}{}: {}{}", parameter.name, isKeyword(parameter.name) ? "_" : "",
                    taken(type), widens ? " | string" : ""));
            // A point may be one argument or two, so nothing can be said of those after it.
            if (type.form == Form::Rest || inner.passing == Passing::Spread) {
                parameters.emplace_back("...any");
                break;
            }
        }
        return fmt::format("({}) -> {}", fmt::join(parameters, ", "), results(function));
    }

    /// Writes those that were named, and those that they name.
    void finish() {
        for (const Type* type : api_.mentioned) mention(*type);
        for (size_t i = 0; i < pending_.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            const auto [type, isOptions, name] = pending_[i];
            if (type->form == Form::Choice)
                text += fmt::format("export type {} = \"{}\"\n\n", name, fmt::join(type->choices, "\" | \""));
            else if (isOptions)
                define(name, type->doc, optionsOf(*type));
            else if (type == &Thing::describe())
                define(name, type->doc, membersOf(*type) + "    [string]: any,\n");
            else
                define(name, type->doc, membersOf(*type));
        }
        for (const std::string& name : mentioned_) {
            if (std::ranges::count(pending_, name, &Pending::name) == 0 && std::ranges::all_of(name, isWordCharacter))
                text += fmt::format("export type {} = any\n", name);
        }
    }

    std::string given(const Type& type) {
        mention(type);
        if (&type == &EventSlot::describe()) return given(Event::describe());
        if (type.held) return given(*type.held);
        if (type.form == Form::Id) return given(type.element());
        if (type.form == Form::List) return listOf(type, &TypeWriter::given);
        if (const std::string form = api_.formGiven(type); !form.empty()) return spelledOut(form);
        if (type.form == Form::Record) return named(type, false);
        return plain(type);
    }

private:
    struct Pending {
        const Type* type = nullptr;
        bool isOptions = false;
        std::string name;
    };

    static std::string capitalised(std::string_view name) {
        std::string word;
        for (const std::string_view part : splitWords(name, " .-_"))
            word += toUpper(part[0]) + std::string(part.substr(1));
        return word;
    }

    std::string named(const Type& type, bool isOptions) {
        for (const Pending& each : pending_) {
            if (each.type == &type && each.isOptions == isOptions) return each.name;
        }
        const bool isKind = std::ranges::count(api_.kinds, &type, &Kind::type) > 0;
        const std::string stem = capitalised(type.name) + (isOptions && !type.name.ends_with("Options") ? "Options"
                                                              : isKind                                  ? "Thing"
                                                                                                        : "");
        std::string name = stem;
        for (int i = 2; std::ranges::count(pending_, name, &Pending::name) > 0; ++i)
            name = fmt::format("{}{}", stem, i);
        return pending_.emplace_back(Pending{&type, isOptions, name}).name;
    }

    /// Sees to it that the types which a converter's forms name are defined.
    std::string spelledOut(const std::string& forms) {
        for (const std::string_view word : splitWords(forms, " |{}")) {
            if (word == Vec2::describe().name) named(Vec2::describe(), false);
            if (isUpper(word[0])) mentioned_.emplace(word);
        }
        return forms;
    }

    std::string plain(const Type& type) {
        if (type.form == Form::Choice) return named(type, false);
        if (type.form <= Form::String) return std::string(type.name);
        if (type.holds == Holds::String) return "string";
        if (type.holds == Holds::Function) return "((...any) -> ...any)";
        return "any";
    }

    std::string listOf(const Type& list, std::string (TypeWriter::*nameOf)(const Type&)) {
        const Type& element = list.element();
        if (element.keyed) return fmt::format("{{ [any]: {} }}", (this->*nameOf)(element.fields[1].type()));
        const std::string inner = (this->*nameOf)(element);
        if (!list.list.optional) return fmt::format("{{ {} }}", inner);
        // What is given is not marked as maybe nil, or Luau would want a check after every `things.find`.
        return nameOf == &TypeWriter::given || inner == "any" || inner.ends_with('?') ? inner : inner + '?';
    }

    /// Scripts may use a record's name even where the definitions have no need of it.
    void mention(const Type& type) {
        if (type.form == Form::List) return mention(type.element());
        if (type.form != Form::Record || !mentioned_.insert(capitalised(type.name)).second) return;
        if (type.base) mention(type.base());
        for (const Field& field : type.fields) {
            if (!field.has(Internal)) mention(field.type());
        }
    }

    std::string taken(const Type& type) {
        mention(type);
        if (type.form == Form::List) return type.list.optional ? listOf(type, &TypeWriter::taken) : "{ [any]: any }";
        if (type.form != Form::Record) return type.held || type.form == Form::Id ? "any" : plain(type);
        if (const std::string forms = api_.formsTaken(type); !forms.empty())
            return forms == "any" || type.passing == Passing::Spread ? "any" : fmt::format("({})", spelledOut(forms));
        const bool isTable = type.passing == Passing::Table && !type.parse && !type.isRule &&
                             !type.memberNames().empty() &&
                             std::ranges::count(api_.definitionSources, &type, &DefinitionSource::element) == 0;
        if (!isTable) return "any";
        // It may be left out, or be its first field alone.
        const std::string first = type.fields[0].type().form <= Form::Choice ? plain(type.fields[0].type()) : "";
        if (first.empty())
            return type.fields[0].type().form == Form::Record || type.fields[0].type().form == Form::List
                       ? "any"
                       : named(type, true) + '?';
        return fmt::format("({} | {})?", named(type, true), first);
    }

    std::string results(const Function& function) {
        // A function that waits gives whatever wakes it, and one that gives a script's own value may give several.
        if (!function.result) return "...any";
        const Type& type = function.result();
        const Type& inner = type.list.optional ? type.element() : type;
        if (inner.passing != Passing::Spread) return given(type);
        std::vector<std::string> parts;
        for (const Field& field : inner.fields) parts.push_back(given(field.type()));
        return fmt::format("({})", fmt::join(parts, ", "));
    }

    static std::string line(std::string_view name, std::string_view doc, std::string_view type) {
        return fmt::format(fmt::runtime(isKeyword(name) ? "{}    [\"{}\"]: {},\n" : "{}    {}: {},\n"),
            doc.empty() ? "" : fmt::format("    --- {}\n", doc), name, type);
    }

    std::string optionsOf(const Type& type) {
        std::string lines;
        for (const Field& field : type.fields) {
            const std::string name = field.has(Internal) || field.getter ? "" : taken(field.type());
            if (!name.empty())
                lines += line(field.name, field.doc, name == "any" || name.ends_with('?') ? name : name + '?');
        }
        return lines;
    }

    /// With those of its base, or of every thing. Of its functions, an object has only the methods, and a global all.
    std::string membersOf(const Type& type, std::string_view global = "") {
        std::vector<const Type*> types = {&type};
        if (type.base) types.push_back(&type.base());
        if (std::ranges::count(api_.kinds, &type, &Kind::type) > 0) types.push_back(&Thing::describe());
        std::set<std::string_view> seen;
        std::string lines;
        for (const Type* each : types) {
            for (const Field& field : each->fields) {
                if (!field.has(Internal) && seen.insert(field.name).second)
                    lines += line(field.name, field.doc, fieldType(field));
            }
            for (const Function& function : each->functions) {
                if ((isMethod(function) || !global.empty()) && !function.isInternal() &&
                    seen.insert(function.name).second)
                    lines += line(function.name, function.doc, functionType(function, global));
            }
        }
        return lines;
    }

    /// One type must do for reading it and for setting it.
    std::string fieldType(const Field& field) {
        mention(field.type());
        const Type& type = field.type();
        const Type& inner = type.form == Form::List ? type.element() : type;
        const bool isSetOtherwise = inner.form == Form::Record || inner.form == Form::Id || inner.held;
        return field.has(ReadOnly) || !isSetOtherwise ? given(type) : "any";
    }

    std::string functionType(const Function& function, std::string_view global) {
        if (global.empty()) return signature(function, "any");
        std::vector<std::string> forms;
        if (&function == std::ranges::find(Things::describe().functions, "new", &Function::name).base()) {
            // Luau's new solver refuses more than eight forms, so only the kinds with most to them have their own.
            std::vector<const Type*> kinds;
            for (const Kind& kind : api_.kinds) given(*kinds.emplace_back(kind.type));
            std::ranges::stable_sort(
                kinds, std::greater(), [](const Type* kind) { return kind->memberNames().size(); });
            kinds.resize(std::min<size_t>(kinds.size(), 6));
            for (const Type* kind : kinds)
                forms.push_back(fmt::format("(kind: \"{}\", properties: any) -> {}", kind->name, given(*kind)));
        }
        // A global's function takes . or :
        forms.push_back(signature(function));
        forms.push_back(signature(function, global));
        return fmt::format("({})", fmt::join(forms, ")\n        & ("));
    }

    void define(std::string_view name, std::string_view doc, std::string_view lines) {
        text += fmt::format(
            "{}export type {} = {{\n{}}}\n\n", doc.empty() ? "" : fmt::format("--- {}\n", doc), name, lines);
    }

    const Api& api_;
    std::vector<Pending> pending_;
    std::set<std::string> mentioned_;
};

} // namespace

std::map<std::string, std::string> typeFiles(const Kits& kits, std::string_view kit) {
    std::map<std::string, std::string> files = {
        {".luaurc", std::string(luauSettings)}, {".vscode/settings.json", std::string(editorSettings)}};
    luawe::Program program;
    const std::map<std::string, Value, std::less<>> language = program.builtins();
    Api api(program);
    declareGlobals(api);
    for (const Kit* each : kits) {
        if (each->traits.name == kit || each->traits.joins || each->traits.always) each->declare(api);
        for (const std::string_view module : each->traits.modules()) {
            if (!module.empty())
                files[fileOfModule(module)] = "--!nocheck\n" + std::string(withoutMode(each->script(module)));
        }
    }
    testKit().declare(api);

    TypeWriter definitions(api);
    std::string globals = "declare data: any\n";
    for (const auto& [name, value] : program.builtins()) {
        if (language.contains(name)) continue;
        const auto function = std::ranges::find(api.functions, name, &Function::name);
        const auto made = std::ranges::find(api.constructed, name, &Type::name);
        const Class* owner = value.isHandle() ? &api.classOf(value) : nullptr;
        globals += fmt::format("declare {}: {}\n", name,
            function != api.functions.end() ? definitions.signature(*function)
            : made != api.constructed.end() ? definitions.constructors(**made)
            : !owner                        ? "any"
            : owner->part                   ? definitions.given(*owner->part)
                                            : definitions.singleton(*owner));
    }
    for (const Class& each : api.classes) {
        if (each.name.starts_with("@clew/"))
            files[fileOfModule(each.name)] = fmt::format("return (nil :: any) :: {}\n", definitions.singleton(each));
        else if (each.sort != Class::Sort::Singleton && !each.part)
            definitions.object(each);
    }
    definitions.finish();
    files[".clew/clew.d.luau"] = fmt::format(
        "-- `clew types` writes this from the engine's own descriptions.\n\n{}{}", definitions.text, globals);
    return files;
}

std::vector<std::string> writeTypes(const Tool& tool, const Path& folder, std::string_view kit) {
    // It has a line for each file as it was written, so that one that the author has edited can be told.
    const Path recordFile = folder / ".clew/written";
    std::error_code ignored;
    const std::string record = exists(recordFile, ignored) ? readFile(recordFile) : "";
    const auto lineFor = [](const std::string& name, std::string text) {
        std::erase(text, '\r');
        return fmt::format("{} {:016x}", name, hashBytes(text));
    };
    std::string newRecord;
    std::vector<std::string> edited;
    for (const auto& [name, text] : typeFiles(tool.kits, kit)) {
        const Path file = folder / Path(name);
        const bool isThere = exists(file, ignored);
        // The settings are the author's, once they are there.
        if (!name.starts_with(".clew/") && isThere) continue;
        const std::string now = isThere ? lineFor(name, readFile(file)) : "";
        const bool isClews = !isThere || record.find(now) != std::string::npos || now == lineFor(name, text);
        if (!isClews && !record.empty()) {
            edited.push_back(name);
            continue;
        }
        // With no record there is no telling.
        if (!isClews) writeFile(Path(file).concat(".old"), readFile(file));
        create_directories(file.parent_path(), ignored);
        writeFile(file, text);
        newRecord += lineFor(name, text) + '\n';
    }
    writeFile(recordFile, newRecord);
    return edited;
}

Exit writeTypesOf(const Tool& tool, const Path& game) {
    Project project(tool, game);
    const std::shared_ptr<const Game> made = project.import();
    if (!made) return Fault;
    project.console.about(project.folder, [&] {
        for (const std::string& name : writeTypes(tool, project.folder, made->content.manifest.kit))
            project.console.warnings({{.file = name,
                .message = "this was edited, so it is left as it is; move it out of .clew to have it written anew"}});
    });
    return project.console.status();
}

} // namespace clew
