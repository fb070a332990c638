#include "player/exported.h"

#include "desktop/output.h"
#include "desktop/play.h"
#include "desktop/process.h"
#include "desktop/run.h"
#include "desktop/steam.h"

#include <CLI/CLI.hpp>
#include <SDL3/SDL.h>

#include <fstream>
#include <mutex>

namespace clew {

namespace {

std::optional<Pack> packAtEndOf(const Path& path) {
    struct File {
        std::ifstream stream;
        std::mutex mutex;
    };
    const auto file = std::make_shared<File>(std::ifstream(path.c_str(), std::ios::binary | std::ios::ate));
    if (!file->stream) return std::nullopt;
    return Pack::open(
        [file](u64 offset, u64 size) {
            const std::scoped_lock lock(file->mutex);
            std::string bytes(size, '\0');
            file->stream.clear();
            if (!file->stream.seekg(static_cast<std::streamoff>(offset))
                    .read(bytes.data(), static_cast<std::streamsize>(size)))
                raise("the game's files cannot be read");
            return bytes;
        },
        static_cast<u64>(file->stream.tellg()));
}

/// Someone who started the game from its icon sees no console.
void tellPlayer(const std::string& title, const std::string& message, const RunFlags& flags) {
    if (!flags.headless && !flags.ticks)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), message.c_str(), nullptr);
}

/// The exit status, if there is nothing more to do.
std::optional<int> readFlags(int argc, char** argv, RunFlags& flags) {
    useUtf8Console();
    CLI::App app("A game made with Clew.");
    flags.addTo(app);
    const CLI::Option* licences = app.add_flag(
        "--licenses", "Print the notices of the libraries and fonts in this program");
    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Success : WrongUsage;
    }
    if (licences->count() == 0) return std::nullopt;
    fmt::print("{}", licenceNotices());
    return Success;
}

int playWith(const std::shared_ptr<const Game>& game, RunFlags& flags, const Services& services) {
    const Manifest& manifest = game->content.manifest;
    Steam steam(programFile().parent_path());
    flags.services = services;
    if (manifest.steam != 0) flags.services.insert(flags.services.begin(), &steam);
    flags.cannotStart = [&](const std::string& why) {
        FolderStore folder(usualFolder(manifest));
        const bool isLogged = !errorOf([&] { folder.write("error.log", why + '\n'); });
        tellPlayer(manifest.title,
            isLogged ? fmt::format("{}\n\nThis is also in {}", why, (folder.folder / "error.log").string()) : why,
            flags);
    };
    Console console;
    return run(game, flags, console);
}

} // namespace

int playGame(int argc, char** argv, const std::shared_ptr<const Game>& game, const Services& services) {
    RunFlags flags;
    const std::optional<int> status = readFlags(argc, argv, flags);
    return status ? *status : playWith(game, flags, services);
}

int playExport(int argc, char** argv, const Kits& kits, const Services& services) {
    RunFlags flags;
    if (const std::optional<int> status = readFlags(argc, argv, flags)) return *status;
    const Path beside = packBeside(programFile());
    std::shared_ptr<const Game> game;
    const std::optional<std::string> why = errorOf([&] {
        std::optional<Pack> pack = packAtEndOf(programFile());
        if (!pack) pack = packAtEndOf(beside);
        if (!pack) raise("the game's files are missing: {} must be beside this program", beside.filename().string());
        flags.developing = pack->debug;
        game = gameIn(std::move(*pack), kits);
    });
    if (!why) return playWith(game, flags, services);
    fmt::print(stderr, "{}\n", *why);
    tellPlayer(programFile().stem().string(), *why, flags);
    return Fault;
}

} // namespace clew
