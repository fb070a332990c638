// clew story

#include "content/language/language.h"
#include "import/exclusion.h"
#include "import/yarn/yarn.h"
#include "sim/tasks/event.h"
#include "sim/world.h"
#include "tool/commands.h"
#include "tool/commands/terminal.luau.h"

#include <iostream>
#include <random>

namespace clew {
namespace {

/// That of the game which a file is in, if it is in one.
std::optional<Path> gameAround(const Path& file) {
    std::error_code error;
    for (Path folder = file.parent_path(); !error; folder /= "..") {
        if (exists(folder / "game.mwl", error)) return folder.empty() ? Path(".") : folder.lexically_normal();
        if (equivalent(folder / ".", folder / "..", error)) break;
    }
    return std::nullopt;
}

/// The story's files, as a game whose main script is the terminal.
GameFiles withTerminal(const GameFiles& all, const std::string& setup) {
    const std::string language = manifestAttribute(all, "language");
    std::map<std::string, std::string, std::less<>> files = {
        {"game.mwl",
            fmt::format("[game]\nid=story\nlanguage={}\n[/game]\n", language.empty() ? "en" : languageTag(language))},
        {"main.luau", terminalScript}, {"with.luau", setup}};
    for (const std::string& path : all.paths) {
        if (yarn::isStoryFile(path)) files[path] = all.read(path);
    }
    if (files.size() == 3) raise("this is no .yarn file, and holds none");
    return GameFiles::inMemory(std::move(files));
}

/// A writer has neither the terminal's script nor the kit's to look at.
void leaveOutTerminal(Diagnostic& error) {
    if (error.file == "main.luau") error = {.message = error.message};
    std::erase_if(error.notes,
        [](const std::string& note) { return note.starts_with("at main.luau") || note.starts_with("at @"); });
}

bool awaitsChoice(const World& world) {
    const auto* received = world.play.objects.get<Event>(world.play.lifecycle.received);
    return received && !received->listeners.empty();
}

Exit playInTerminal(Console& console, World world) {
    for (Input input;; input.clear()) {
        if (std::string typed; awaitsChoice(world)) {
            std::fflush(stdout);
            if (!std::getline(std::cin, typed)) {
                console.error({.message = "the input ended before the story did"});
                return Fault;
            }
            input.push_back({InputEvent::Kind::Message, typed.substr(typed.starts_with("\xEF\xBB\xBF") ? 3 : 0)});
        }
        Requests requests = step(world, input);
        for (Diagnostic& each : requests.errors) leaveOutTerminal(each);
        console.show(requests);
        if (requests.quit || !requests.errors.empty()) return console.status();
    }
}

} // namespace

Exit playStory(const Tool& tool, const Path& named, const StoryFlags& flags) {
    std::error_code ignored;
    const std::optional<Path> whole = is_directory(named, ignored)      ? std::optional(named)
                                      : is_regular_file(named, ignored) ? gameAround(named)
                                                                        : std::nullopt;
    Console console(whole.value_or(named.parent_path()));
    std::string setup;
    if (!flags.with.empty() && !console.about(flags.with, [&] { setup = readFile(flags.with); })) return Fault;
    GameFiles files;
    if (!console.about(
            named, [&] { files = withTerminal(whole ? GameFiles::under(*whole) : GameFiles::around(named), setup); }))
        return Fault;

    Diagnostics problems;
    const std::shared_ptr<const Game> game = importGame(
        files, tool.kits, problems, {.game = {.arguments = {flags.node, "./with"}}});
    console.errors(problems);
    if (!game) return Fault;
    return playInTerminal(console, World(game, {.seed = flags.seed.value_or(std::random_device()())}));
}

} // namespace clew
