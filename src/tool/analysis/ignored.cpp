#include "core/strings.h"
#include "luawe/compiler/compile.h"
#include "tool/analysis/shipped.h"

#include <SDL3/SDL_process.h>

#include <random>
#include <set>

namespace clew {
namespace {

/// What it prints, or nothing if it fails.
std::optional<std::string> runGit(const std::vector<std::string>& arguments) {
    std::vector<const char*> words = {"git"};
    for (const std::string& each : arguments) words.push_back(each.c_str());
    words.push_back(nullptr);
    const SDL_PropertiesID how = SDL_CreateProperties();
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(words.data()));
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_NULL);
    const std::unique_ptr<SDL_Process, void (*)(SDL_Process*)> git(
        SDL_CreateProcessWithProperties(how), SDL_DestroyProcess);
    SDL_DestroyProperties(how);
    size_t size = 0;
    int status = 1;
    const std::unique_ptr<void, void (*)(void*)> printed(
        git ? SDL_ReadProcess(git.get(), &size, &status) : nullptr, SDL_free);
    return printed && status == 0 ? std::optional(std::string(static_cast<const char*>(printed.get()), size))
                                  : std::nullopt;
}

/// Nothing if git fails.
std::optional<std::set<std::string>> askGit(const Path& folder, bool isOutsideAnyRepository) {
    std::error_code ignored;
    const Path scratch = std::filesystem::temp_directory_path(ignored) /
                         fmt::format("clew-git-{:08x}", std::random_device()());
    std::vector<std::string> arguments = {
        "-C", folder.string(), "ls-files", "-z", "--others", "--ignored", "--exclude-standard"};
    if (isOutsideAnyRepository) {
        if (!runGit({"init", "-q", "--bare", scratch.string()})) return std::nullopt;
        arguments.insert(arguments.begin() + 2, {"--git-dir", scratch.string(), "--work-tree", "."});
    }
    const std::optional<std::string> listed = runGit(arguments);
    if (isOutsideAnyRepository) std::filesystem::remove_all(scratch, ignored);
    if (!listed) return std::nullopt;
    std::set<std::string> paths;
    for (const char* path = listed->c_str(); *path != 0; path += std::strlen(path) + 1) paths.insert(path);
    return paths;
}

/// All the stretches of a file that could be a path.
std::vector<std::string> namesIn(const GameFiles& files, const std::string& path) {
    const std::string_view extension = std::string_view(path).substr(path.rfind('.') + 1);
    if (!isAmong(extension, "luau lua luaurc fnt mwl csv json tmx tsx tx tmj tsj tj ldtk ldtkl")) return {};
    std::string text = files.read(path);
    if (Result<Source> source = Source::fromBytes(path, text);
        source && luawe::isScriptFile(path) && luawe::compile(*source))
        text = luawe::withoutComments(source->text);
    std::vector<std::string> names;
    for (const std::string_view line : splitWords(text, "\r\n")) {
        if (extension == "mwl" && line.starts_with("# ")) continue;
        for (const std::string_view name : splitWords(line, "\"'`=,{}<>#")) {
            names.emplace_back(name);
            if (name.starts_with("@self/")) names.push_back(fmt::format(".{}", name.substr(5)));
        }
    }
    return names;
}

/// Those of `ignored` that a name in the file `from` may mean. A name may be only the start of one, as "art/hero" is in
/// "art/hero" .. number .. ".png".
std::vector<std::string> meantBy(
    const std::string& name, const std::string& from, const std::set<std::string>& ignored) {
    std::vector<std::string> meant;
    const auto consider = [&](const std::string& start, bool mayGoOn) {
        for (auto each = ignored.lower_bound(start); each != ignored.end() && each->starts_with(start); ++each) {
            if (*each == start || (mayGoOn && each->find('/', start.size()) == std::string::npos))
                meant.push_back(*each);
            if (!mayGoOn) break;
        }
    };
    for (const std::string& base : {from, std::string()}) {
        errorOf([&] {
            const std::string path = GameFiles::resolve(base, name);
            if (path.empty()) return;
            consider(name.ends_with('/') ? path + '/' : path, name.find('/') != std::string::npos);
            consider(path + "/init.luau", false);
            consider(path + "/init.lua", false);
            // An alias may lead to any script in a folder.
            for (auto each = ignored.lower_bound(path + '/');
                from.ends_with(".luaurc") && each != ignored.end() && each->starts_with(path + '/'); ++each) {
                if (luawe::isScriptFile(*each)) meant.push_back(*each);
            }
        });
    }
    if (!from.ends_with(".luau")) consider(Definitions::splitHook(name).first, false);
    return meant;
}

} // namespace

std::vector<std::string> dropIgnored(GameFiles& files, const Path& folder) {
    if (files.partial) return {};
    std::optional<std::set<std::string>> listed = askGit(folder, false);
    // A repository that ignores the whole game has nothing to say about its parts.
    if (!listed || listed->contains("game.mwl")) listed = askGit(folder, true);
    if (std::error_code error; !listed && exists(folder / ".gitignore", error))
        raise("the game has a .gitignore, and git could not be run to say which files that keeps out of the export; "
              "install git, or delete the .gitignore to ship them all");

    std::set<std::string> ignored;
    std::vector<std::string> pending;
    for (const std::string& path : files.paths) {
        // A line of dialogue names its recording.
        const bool isImplied = path == "game.mwl" || path == "main.luau" || path.starts_with("voice/") ||
                               path.ends_with(".luaurc");
        if (path.starts_with("tests/")) continue;
        if (listed && listed->contains(path) && !isImplied)
            ignored.insert(path);
        else
            pending.push_back(path);
    }
    for (size_t i = 0; i < pending.size() && !ignored.empty(); ++i) {
        for (const std::string& name : namesIn(files, pending[i])) {
            for (const std::string& path : meantBy(name, pending[i], ignored)) {
                if (ignored.erase(path) > 0) pending.push_back(path);
            }
        }
    }
    std::erase_if(files.paths, [&](const std::string& path) { return ignored.contains(path); });
    return {ignored.begin(), ignored.end()};
}

} // namespace clew
