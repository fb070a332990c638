#include "import/game_files.h"

#include "content/assets/asset.h"
#include "core/strings.h"
#include "import/aliases.h"
#include "import/assets.h"
#include "import/mwl/mwl.h"
#include "luawe/code/program.h"
#include "luawe/compiler/compile.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace clew {
namespace {

namespace fs = std::filesystem;

bool isFile(const Path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// The files that a script names. One that does not compile names none, and is reported when it is loaded.
std::vector<std::string> filesNamedBy(
    const Path& folder, const std::string& script, std::span<const luawe::Alias> aliases) {
    std::vector<std::string> named;
    Result<Source> source = Source::fromBytes(script, readFile(folder / script));
    if (!source) return named;
    Result<luawe::Chunk> chunk = luawe::compile(*source);
    if (!chunk) return named;
    for (const luawe::Mention& module : chunk->allModules())
        errorOf(
            [&] { std::ranges::copy(luawe::moduleFiles(script, module.text, aliases), std::back_inserter(named)); });
    for (const luawe::Mention& text : chunk->strings) {
        const std::string file = text.text.substr(0, text.text.find('#'));
        if (isImportable(file) && kindOfFile(file) != AssetKind::Script) named.push_back(file);
    }
    return named;
}

} // namespace

bool GameFiles::has(std::string_view path) const { return std::ranges::binary_search(paths, path); }

std::string GameFiles::open(std::string_view path) const {
    if (!partial && !has(path)) {
        const std::vector<std::string_view> names(paths.begin(), paths.end());
        const std::string_view near = nearestName(path, names);
        raise("there is no file '{}'{}", path, near.empty() ? "" : fmt::format("; did you mean '{}'?", near));
    }
    try {
        return read(path);
    } catch (const Error& error) {
        raise("'{}' cannot be read: {}", path, error.what());
    }
}

std::string GameFiles::resolve(std::string_view from, std::string_view name) {
    const auto raiseOutside = [&] { raise("'{}' is outside the game's folder; copy it in", name); };
    if (name.starts_with('/') || name.starts_with('\\') || name.find(':') != std::string_view::npos) raiseOutside();
    std::vector<std::string_view> parts = splitWords(from, "/");
    if (!parts.empty()) parts.pop_back();
    for (const std::string_view part : splitWords(name, "/\\")) {
        if (part == ".." && parts.empty()) raiseOutside();
        if (part == "..")
            parts.pop_back();
        else if (part != ".")
            parts.push_back(part);
    }
    return fmt::format("{}", fmt::join(parts, "/"));
}

GameFiles GameFiles::under(const Path& folder) {
    GameFiles files{.read = [folder](std::string_view path) { return readFile(folder / path); }};
    std::error_code error;
    const Path root = fs::weakly_canonical(folder, error);
    std::map<std::string, std::string> lowered;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink, error);
        !error && at != end(at); at.increment(error)) {
        const std::string name = at->path().filename().string();
        const std::string path = at->path().lexically_relative(folder).generic_string();
        if ((name.starts_with('.') && name != luauSettingsFile) || name == "node_modules") {
            at.disable_recursion_pending();
            continue;
        }
        if (at->is_symlink() && *fs::weakly_canonical(at->path(), error).lexically_relative(root).begin() == "..")
            raise("'{}' is a link that leads outside the game's folder; copy it in", path);
        if (!isFile(at->path())) continue;
        std::string lower = path;
        std::ranges::transform(path, lower.begin(), toLower);
        if (const auto [first, isNew] = lowered.try_emplace(lower, path); !isNew)
            raise("'{}' and '{}' differ only in case, which Windows and macOS ignore", first->second, path);
        files.paths.push_back(path);
    }
    if (error) raise("{}", error.message());
    std::ranges::sort(files.paths);
    return files;
}

GameFiles GameFiles::inFolder(const Path& folder) {
    if (std::error_code error; !fs::exists(folder, error)) raise("there is no such file or folder");
    if (!isFile(folder / "game.mwl"))
        raise("this is not a game: a game is a .luau script, or a folder with a game.mwl; 'clew new' starts one");
    return under(folder);
}

GameFiles GameFiles::around(const Path& file) {
    if (!isFile(file)) raise("there is no such file or folder");
    return {{file.filename().string()},
        [folder = file.parent_path()](std::string_view path) { return readFile(folder / path); }, true};
}

GameFiles GameFiles::aroundScript(const Path& script, std::string_view kit) {
    const Path folder = script.parent_path();
    const std::string main = script.filename().string();
    std::string id = script.stem().string().substr(0, 50);
    std::ranges::replace_if(id, [](char c) { return !isWordCharacter(c); }, '-');
    const std::string manifest = fmt::format(
        "[game]\nid=script-{0}\ntitle={1}\nkit={2}\nmain={1}\n[/game]\n", id, mwl::quoted(main), kit);

    GameFiles files{{main},
        [folder, manifest](std::string_view path) { return path == "game.mwl" ? manifest : readFile(folder / path); },
        true};
    if (isFile(folder / luauSettingsFile)) files.paths.emplace_back(luauSettingsFile);
    Diagnostics toldOnImport;
    const std::vector<luawe::Alias> aliases = readAliases(files, toldOnImport);
    for (size_t i = 0; i < files.paths.size(); ++i) {
        if (i > 0 && kindOfFile(files.paths[i]) != AssetKind::Script) continue;
        for (std::string& path : filesNamedBy(folder, files.paths[i], aliases)) {
            if (isFile(folder / path) && std::ranges::find(files.paths, path) == files.paths.end())
                files.paths.push_back(std::move(path));
        }
    }
    files.paths.emplace_back("game.mwl");
    std::ranges::sort(files.paths);
    return files;
}

GameFiles GameFiles::inMemory(std::map<std::string, std::string, std::less<>> contents) {
    GameFiles files;
    for (const auto& [path, bytes] : contents) files.paths.push_back(path);
    files.read = [held = std::move(contents)](std::string_view path) {
        const auto found = held.find(path);
        if (found == held.end()) raise("there is no such file");
        return found->second;
    };
    return files;
}

} // namespace clew
