#include "import/game_files.h"

#include "content/asset.h"
#include "core/strings.h"
#include "import/mwl.h"
#include "luawe/compiler/compile.h"
#include "luawe/program.h"

#include <algorithm>

namespace clew {
namespace {

namespace fs = std::filesystem;

bool isFile(const Path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// The files that a script names. One that does not compile names none, and is reported when it is loaded.
std::vector<std::string> filesNamedBy(const Path& folder, const std::string& script) {
    std::vector<std::string> named;
    Result<Source> source = Source::fromBytes(script, readFile(folder / script));
    if (!source) return named;
    Result<luawe::Chunk> chunk = luawe::compile(std::move(*source));
    if (!chunk) return named;
    for (const luawe::Mention& module : chunk->modules) {
        if (module.text.starts_with("./") || module.text.starts_with("../"))
            std::ranges::copy(luawe::moduleFiles(script, module.text), std::back_inserter(named));
    }
    for (const luawe::Mention& text : chunk->strings) {
        if (kindOfFile(text.text).value_or(AssetKind::Script) != AssetKind::Script) named.push_back(text.text);
    }
    return named;
}

} // namespace

GameFiles GameFiles::inFolder(const Path& folder) {
    std::error_code error;
    if (!fs::exists(folder, error)) refuse("there is no such file or folder");
    if (!isFile(folder / "game.mwl"))
        refuse("this is not a game: a game is a .luau script, or a folder with a game.mwl; 'clew new' starts one");
    GameFiles files{.read = [folder](std::string_view path) { return readFile(folder / path); }};
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink, error);
        !error && at != end(at); at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (name.starts_with('.') || name == "node_modules")
            at.disable_recursion_pending();
        else if (isFile(at->path()))
            files.paths.push_back(at->path().lexically_relative(folder).generic_string());
    }
    if (error) refuse("{}", error.message());
    std::ranges::sort(files.paths);
    return files;
}

GameFiles GameFiles::aroundScript(const Path& script, std::string_view kit) {
    const Path folder = script.parent_path();
    const std::string main = script.filename().string();
    std::string id = script.stem().string().substr(0, 50);
    std::ranges::replace_if(id, [](char c) { return !isWordCharacter(c); }, '-');
    const std::string manifest = fmt::format(
        "[game]\nid=script-{0}\ntitle={1}\nkit={2}\nmain={1}\n[/game]\n", id, quotedForMwl(main), kit);

    GameFiles files{{main},
        [folder, manifest](std::string_view path) { return path == "game.mwl" ? manifest : readFile(folder / path); }};
    for (size_t i = 0; i < files.paths.size(); ++i) {
        if (i > 0 && kindOfFile(files.paths[i]) != AssetKind::Script) continue;
        for (std::string& path : filesNamedBy(folder, files.paths[i])) {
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
        if (found == held.end()) refuse("there is no such file");
        return found->second;
    };
    return files;
}

} // namespace clew
