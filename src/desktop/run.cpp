#include "desktop/run.h"

#include "desktop/output.h"
#include "desktop/system_window.h"
#include "player/player.h"
#include "session/parts.h"
#include "sim/saves/exact.h"
#include "text/text.h"

#include <CLI/CLI.hpp>
#include <SDL3/SDL.h>

#include "player/exported.h"
#include <csignal>
#include <future>
#include <random>

namespace clew {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// Writes what the flags ask for on stopping.
void finishRun(Session& session, View* view, const RunFlags& flags, Console& console) {
    const World& world = session.world();
    if (!flags.record.empty())
        console.about(flags.record, [&] { writeOutput(flags.record, Output::InputFile, session.recording().text()); });
    if (!flags.save.empty()) console.about(flags.save, [&] { writeOutput(flags.save, Output::Save, save(world)); });
    const auto photograph = [&](View& through) {
        writeOutput(flags.screenshot, Output::Picture, through.photograph(world).png());
        console.warnings(through.atlas.warnings);
        console.errors(through.renderer.errors);
    };
    if (!flags.screenshot.empty()) {
        console.about(flags.screenshot, [&] {
            if (view) return photograph(*view);
            const SystemWindow unseen(16, 16);
            View own(world.game->content);
            photograph(own);
        });
    }
    if (flags.hash) fmt::print("tick {} hash {:016x}\n", world.run.tick, hash(world));
    console.show({.notices = session.close()});
}

void runHeadless(
    const std::shared_ptr<const Game>& game, Session::Options options, const RunFlags& flags, Console& console) {
    std::optional<i64> lastTick = flags.ticks;
    if (!lastTick && options.replay) lastTick = options.replay->length();
    if (!lastTick && !flags.screenshot.empty())
        console.warnings({{.message = "with no --ticks, the screenshot waits for the game to quit or for Ctrl+C"}});
    RunningServices services;
    services.start(flags.services, *game, options);
    Session session(game, std::move(options));
    if (const i64 tick = session.world().run.tick; flags.ticks && *flags.ticks < tick)
        console.warnings({{.message = fmt::format("the save is from tick {}, which is past --ticks already", tick)}});
    std::signal(SIGINT, [](int) {
        interrupted = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    playHeadless(session, services, lastTick, console, [] { return interrupted != 0; });
    finishRun(session, nullptr, flags, console);
}

void runInWindow(
    const std::shared_ptr<const Game>& game, Session::Options options, const RunFlags& flags, Console& console) {
    const Manifest& manifest = game->content.manifest;
    FolderStore usual(usualFolder(manifest));
    options.store = flags.store ? flags.store : &usual;
    RunningServices services;
    services.start(flags.services, *game, options);
    const auto keep = [&](const std::string& name, std::string_view bytes) {
        usual.write(name, bytes);
        return (usual.folder / name).string();
    };
    // An entry draws what an input method is composing.
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    SystemWindow window(manifest, options.replay ? options.replay->settings : Archive(*options.store).settings());
    std::optional<Player> player;
    std::future<void> packing;
    const auto playIn = [&](const std::shared_ptr<const Game>& played) {
        // Otherwise the first save of a long game would stop it for several frames.
        packing = std::async(std::launch::async, [played] { static_cast<void>(played->storedEdition.packed()); });
        player.emplace(
            played, Player::Options{options, flags.ticks, flags.developing, keep}, window, services, console);
    };
    playIn(game);
    const auto frame = [&] {
        if (std::optional<Successor> next = flags.beforeFrame ? flags.beforeFrame(*player) : std::nullopt) {
            const bool measures = player->meter.isShown;
            console.show({.notices = player->session.close()});
            options.save = std::move(next->save);
            options.past = next->goesOn ? player->session.handOver() : nullptr;
            if (!next->replaysOn) options.replay.reset();
            options.opening.clear();
            playIn(next->game);
            player->meter.isShown = measures;
            player->notify(std::move(next->notice));
            if (next->then) next->then(*player);
        }
        return player->pump();
    };
    window.keepShowing(frame, [&] { return player->isDone(); });
    finishRun(player->session, &*player->view, flags, console);
}

} // namespace

void addLanguageOption(CLI::App& command, std::string& language, const char* help) {
    const auto tagOf = [](std::string& typed) { return errorOf([&] { typed = languageTag(typed); }).value_or(""); };
    command.add_option("--lang", language, help)->type_name("TAG")->transform(CLI::Validator(tagOf, ""));
}

void addInterpretFlag(CLI::App& command) {
    command.add_flag_callback(
        "--interpret", [] { luawe::Tiers::usual = luawe::Compiling::Never; }, "Compile no script to machine code");
}

void RunFlags::addTo(CLI::App& command) {
    command.add_flag("--headless", headless, "No window and no sound, as fast as it can");
    command.add_option("--ticks", ticks, "Stop when the run's tick count reaches N")
        ->type_name("N")
        ->check(CLI::Range(i64{0}, i64{1'000'000'000'000}).description(""));
    command
        .add_option(
            "--seed", seed, "For the random numbers; without one, a window gets a new seed and --headless gets 0")
        ->type_name("N")
        ->check(CLI::Range(0.0, 0x1p64).description(""));
    addLanguageOption(command, language, "The language, for this run only");
    command.add_option("--input", input, "Play an input file or a recording")->type_name("FILE");
    command.add_option("--record", record, "Write a recording on stopping")->type_name("FILE");
    command.add_option("--load", load, "Begin from a save")->type_name("FILE");
    command.add_option("--save", save, "Write a save on stopping")->type_name("FILE");
    command.add_option("--screenshot", screenshot, "Write a picture on stopping")->type_name("FILE.png");
    command.add_flag("--hash", hash, "End with the line 'tick N hash HEX'");
    addInterpretFlag(command);
}

Path usualFolder(const Manifest& manifest) {
    const std::unique_ptr<char, void (*)(void*)> root(SDL_GetPrefPath("", "clew"), SDL_free);
    return Path(root ? root.get() : ".clew") / manifest.id;
}

std::optional<Recording> readRecording(const Path& file, const Content& content, Console& console) {
    std::string bytes;
    if (!console.about(file, [&] { bytes = readFile(file); })) return std::nullopt;
    Result<Recording> recording = Recording::read(file.string(), bytes, content);
    if (recording) return std::move(*recording);
    console.errorOutsideGame(recording.problem());
    return std::nullopt;
}

std::optional<Session::Options> sessionFor(const Game& game, const RunFlags& flags, Console& console) {
    Session::Options options{
        .language = flags.language, .hashes = !flags.record.empty(), .trace = flags.trace, .step = flags.step};
    if (!flags.scene.empty()) options.opening.push_back({InputEvent::Kind::Place, flags.scene});
    for (const std::string& flag : flags.gameFlags) options.opening.push_back({InputEvent::Kind::Flag, flag});
    if (!flags.input.empty()) options.replay = readRecording(flags.input, game.content, console);
    if (!flags.load.empty())
        console.about(flags.load, [&] { readSaveOf(game, options.save = readSaveFile(flags.load)); });
    console.about(flags.record, [&] { checkOutput(flags.record, Output::InputFile, {flags.input}); });
    console.about(flags.save, [&] { checkOutput(flags.save, Output::Save); });
    console.about(flags.screenshot, [&] { checkOutput(flags.screenshot, Output::Picture); });
    if (console.status() != Success) return std::nullopt;

    const u64 unasked = options.replay ? options.replay->seed.value_or(0) : flags.headless ? 0 : std::random_device()();
    options.seed = flags.seed.value_or(unasked);
    return options;
}

Exit run(const std::shared_ptr<const Game>& game, const RunFlags& flags, Console& console) {
    std::optional<Session::Options> options = sessionFor(*game, flags, console);
    if (!options) return Fault;
    const std::optional<std::string> why = errorOf(
        [&] { (flags.headless ? runHeadless : runInWindow)(game, std::move(*options), flags, console); });
    if (why) console.errorOutsideGame({.message = *why});
    if (why && !flags.headless && flags.cannotStart) flags.cannotStart(*why);
    return console.status();
}

} // namespace clew
