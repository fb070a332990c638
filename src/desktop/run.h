#pragma once

// `clew run`, and so also what an exported game does.

#include "player/console.h"
#include "player/service.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace clew {

class Player;

/// Another game for a window to go on in.
struct Successor {
    std::shared_ptr<const Game> game;
    std::string save;
    std::string notice;
    bool goesOn = true;                ///< From the World that was running, so that rewinding may go back into that.
    bool replaysOn = false;            ///< An input file that was playing goes on in it.
    std::function<void(Player&)> then; ///< Before its first frame.
};

struct RunFlags {
    bool headless = false;
    std::optional<i64> ticks;
    std::optional<u64> seed;
    std::string language;
    std::string input;
    std::string record;
    std::string load;
    std::string save;
    std::string screenshot;
    bool hash = false;

    // These are only for `clew run`.
    std::string scene;
    std::vector<std::string> gameFlags;

    // These are not flags.
    bool developing = false;
    Store* store = nullptr; ///< In place of the platform's usual folder.
    Services services;
    luawe::Trace* trace = nullptr;
    std::function<Requests(World&, const Input&)> step; ///< See Session::Options.
    /// Runs before each frame in a window.
    std::function<std::optional<Successor>(Player&)> beforeFrame;
    /// Told why, if there can be no window.
    std::function<void(const std::string&)> cannotStart;

    void addTo(CLI::App& command);
};

void addLanguageOption(CLI::App& command, std::string& language, const char* help);
void addInterpretFlag(CLI::App& command);
/// Nothing if a file that the flags name is of no use, which the console is told.
std::optional<Session::Options> sessionFor(const Game& game, const RunFlags& flags, Console& console);
Exit run(const std::shared_ptr<const Game>& game, const RunFlags& flags, Console& console);

/// Where the platform keeps a game's saves.
Path usualFolder(const Manifest& manifest);
/// Nothing if it cannot be read, which the console is told.
std::optional<Recording> readRecording(const Path& file, const Content& content, Console& console);

} // namespace clew
