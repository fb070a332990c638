#include "support/playing.h"

#include "kits/all/all.h"
#include "session/recording.h"
#include "sim/saves/save.h"
#include "sim/tick.h"
#include "tool/analysis/script_check.h"

namespace clew::testing {

namespace {

std::string textOf(const Diagnostics& problems) {
    std::string text;
    for (const Diagnostic& problem : problems) text += problem.text();
    return text;
}

std::shared_ptr<const Game> importFiles(Files files, Diagnostics& problems, Game::Options options = {}) {
    files.try_emplace("game.mwl", manifest());
    return importGame(GameFiles::inMemory(std::move(files)), allKits(), problems, {.game = std::move(options)});
}

} // namespace

std::string manifest(std::string_view attributes) { return fmt::format("[game]\nid=test\n{}\n[/game]\n", attributes); }

std::shared_ptr<const Game> gameOf(Files files, Game::Options options) {
    Diagnostics problems;
    std::shared_ptr<const Game> game = importFiles(std::move(files), problems, std::move(options));
    if (!game) throw std::logic_error(textOf(problems));
    return game;
}

std::string problemsOf(Files files) {
    Diagnostics problems;
    const std::shared_ptr<const Game> game = importFiles(std::move(files), problems);
    Diagnostics warnings;
    return textOf(game ? checkScripts(game, warnings) : problems);
}

Files filesIn(const Path& folder) {
    const GameFiles found = GameFiles::inFolder(folder);
    Files files;
    for (const std::string& path : found.paths) files[path] = found.read(path);
    return files;
}

std::string namedOnly(const World& world) {
    const std::string bytes = save(world);
    SaveFile file = SaveFile::read(bytes);
    file.edition = {};
    return file.bytes();
}

Playing::Playing(const std::string& script, std::string_view attributes)
    : Playing(Files{{"main.luau", script}, {"game.mwl", manifest(attributes)}}) {}

Playing& Playing::run(i64 ticks, std::string_view input) {
    Result<Recording> recording = Recording::parse({"input", std::string(input)}, world.game->content);
    if (!recording) throw std::logic_error(recording.problem().text());
    for (i64 i = 0; i < ticks; ++i) tick(recording->inputAt(i));
    return *this;
}

Requests Playing::tick(const Input& input) {
    Requests requests = step(world, input);
    printed += requests.printed;
    errors += textOf(requests.errors);
    warnings += textOf(requests.warnings);
    return requests;
}

const Thing& Playing::thing(std::string_view name) {
    const Thing* found = world.play.things.pool.find(idOf(world.play.memory.get(world.play.things.named, name)));
    if (!found) throw std::logic_error(fmt::format("there is no thing '{}'", name));
    return *found;
}

} // namespace clew::testing
