#include "tool/generate/types.h"

#include "core/bytes/hash.h"
#include "sim/binding/globals.h"
#include "tool/commands.h"
#include "tool/generate/luau_definitions.h"
#include "tool/testing/test_kit.h"

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view editorSettingsFile = ".vscode/settings.json";
constexpr std::string_view newSolverSetting = "luau-lsp.fflags.enableNewSolver";

// Only Luau's new solver can say that a field is read as a Color and set by a string.
constexpr std::string_view editorSettings = R"({
    "luau-lsp.fflags.enableByDefault": true,
    "luau-lsp.fflags.enableNewSolver": true,
    "luau-lsp.platform.type": "standard",
    "luau-lsp.sourcemap.enabled": false,
    "luau-lsp.types.definitionFiles": { "@clew": ".clew/clew.d.luau" }
}
)";

constexpr std::string_view launchSettings = R"({
    "version": "0.2.0",
    "configurations": [
        { "type": "clew", "request": "launch", "name": "Play", "game": "${workspaceFolder}" },
        {
            "type": "clew",
            "request": "launch",
            "name": "Tests in this file",
            "game": "${workspaceFolder}",
            "test": "${relativeFile}"
        }
    ]
}
)";

constexpr std::string_view luauSettings = R"({
    "languageMode": "nonstrict",
    "aliases": { "clew": "./.clew/modules" }
}
)";

std::string fileOfModule(std::string_view name) {
    return fmt::format(".clew/modules{}.luau", name.substr(name.find('/')));
}

std::string_view withoutMode(std::string_view script) {
    return script.starts_with("--!") ? script.substr(script.find('\n') + 1) : script;
}

} // namespace

std::map<std::string, std::string> typeFiles(const Kits& kits, std::string_view kit) {
    std::map<std::string, std::string> files = {{".luaurc", std::string(luauSettings)},
        {std::string(editorSettingsFile), std::string(editorSettings)},
        {".vscode/launch.json", std::string(launchSettings)}};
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

    LuauDefinitions definitions(api);
    std::string globals = "declare data: any\n";
    for (const auto& [name, value] : program.builtins()) {
        if (language.contains(name)) continue;
        const auto function = std::ranges::find(api.functions, name, &Function::name);
        const auto made = std::ranges::find(api.constructed, name, &Type::name);
        const Class* owner = value.isHandle() ? &api.classOf(value) : nullptr;
        globals += fmt::format("declare {}: {}\n", name,
            function != api.functions.end() ? definitions.global(*function)
            : made != api.constructed.end() ? definitions.constructors(**made)
            : !owner                        ? "any"
            : owner->part                   ? definitions.given(*owner->part)
                                            : definitions.singleton(*owner));
    }
    for (const Class& each : api.classes) {
        if (each.name.starts_with("@clew/"))
            files[fileOfModule(each.name)] = fmt::format("return (nil :: any) :: {}\n", definitions.singleton(each));
    }
    files[".clew/clew.d.luau"] = fmt::format(
        "-- `clew types` writes this from the engine's own descriptions.\n\n{}{}", definitions.finish(), globals);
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
        if (readFile(project.folder / editorSettingsFile).find(newSolverSetting) == std::string::npos)
            project.console.warnings({{.file = std::string(editorSettingsFile),
                .message = fmt::format("the definitions need Luau's new solver; set {} and "
                                       "luau-lsp.fflags.enableByDefault to true",
                    newSolverSetting)}});
    });
    return project.console.status();
}

} // namespace clew
