#include "tool/project.h"

#include "core/bytes/hash.h"
#include "debug/running/edit.h"
#include "desktop/run.h"
#include "import/cache.h"

#include <chrono>

namespace clew {
namespace {

bool isScript(const Path& named) {
    std::error_code ignored;
    return named.filename() != "game.mwl" &&
           (named.extension() == ".luau" || std::filesystem::is_regular_file(named, ignored));
}

} // namespace

Path Project::folderOf(const Path& named) {
    const Path folder = isScript(named) || named.filename() == "game.mwl" ? named.parent_path() : named;
    return folder.empty() ? "." : folder;
}

Project::Project(
    const Tool& owner, const Path& named, std::string_view scriptKit, std::function<void(std::string_view)> redirect)
    : tool(owner), folder(folderOf(named)), console(folder) {
    console.redirect = std::move(redirect);
    console.about(named, [&] {
        files = isScript(named) ? GameFiles::aroundScript(named, named.extension() == ".yarn" ? "" : scriptKit)
                                : GameFiles::inFolder(folder);
    });
    if (std::error_code error;
        !scriptKit.empty() && named.filename() == "main.luau" && exists(folder / "game.mwl", error))
        console.warnings({{.file = "game.mwl",
            .message = "this is not read for a script by itself; name the folder to play the game"}});
}

std::shared_ptr<const Game> Project::import(ImportOptions options) {
    if (!files) return nullptr;
    options.game.stepWithLines = debug::stepWithLines;
    std::error_code error;
    const u64 stamp = std::filesystem::last_write_time(tool.program, error).time_since_epoch().count();
    const Path cacheFile = usualFolder({.id = ".cache"}) /
                           fmt::format("{:016x}", hashBytes(std::filesystem::absolute(folder).string()));
    ImportCache cache;
    errorOf([&] { cache = {readFile(cacheFile), stamp}; });
    if (!error) options.cache = &cache;

    Diagnostics problems;
    const auto began = std::chrono::steady_clock::now();
    std::shared_ptr<const Game> game = importGame(*files, tool.kits, problems, options);
    // A small game compiles faster than its cache could be written.
    if (!cache.compiled.empty() && std::chrono::steady_clock::now() - began > std::chrono::milliseconds(100)) {
        std::filesystem::create_directories(cacheFile.parent_path(), error);
        errorOf([&] { writeFile(cacheFile, cache.bytes(stamp)); });
    }
    console.errors(problems);
    if (game) console.warnings(game->content.warnings);
    return game;
}

} // namespace clew
