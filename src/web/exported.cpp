// A page cannot wait in a loop, so main only sets the game up. export/loader.js then calls the functions at the end.

#include "player/exported.h"

#include "core/bytes/base64.h"
#include "core/strings.h"
#include "player/player.h"
#include "session/documents.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "web/page.h"
#include "web/page_window.h"

#include <SDL3/SDL_events.h>

#include <charconv>
#include <random>

namespace clew {

namespace {

/// From the page's address.
std::optional<std::string> flag(const char* name) { return askPage("flag", name); }

std::optional<u64> wholeFlag(const char* name) {
    const std::optional<std::string> text = flag(name);
    u64 number = 0;
    if (!text) return std::nullopt;
    if (const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), number);
        error != std::errc() || *end != 0)
        raise("{} in the page's address must be a whole number, not '{:.32}'", name, *text);
    return number;
}

Session::Options optionsFromAddress(const Game& game) {
    Session::Options options{
        .language = flag("lang") ? languageTag(*flag("lang")) : "", .save = fromBase64(flag("load").value_or(""))};
    if (const std::optional<std::string> text = flag("input")) {
        Result<Recording> recording = Recording::read("input", *text, game.content);
        if (!recording) raise("{}", recording.problem().text());
        options.replay = std::move(*recording);
    }
    options.seed = wholeFlag("seed").value_or(options.replay     ? options.replay->seed.value_or(0)
                                              : flag("headless") ? 0
                                                                 : std::random_device()());
    options.writeClipboard = [](const std::string& text) { askPage("copy", text); };
    options.readClipboard = [] { return askPage("paste").value_or(""); };
    return options;
}

void report(Session& session, Console& console) {
    if (flag("save")) fmt::print("save {}\n", toBase64(save(session.world())));
    if (flag("hash")) fmt::print("tick {} hash {:016x}\n", session.world().run.tick, hash(session.world()));
    console.show({.notices = session.close()});
    std::fflush(stdout);
    askPage(console.status() == Success ? "ended" : "failed", "The game has stopped with an error.");
}

struct Running {
    Console console;
    PageStore store;
    RunningServices services;
    std::shared_ptr<const Game> game;
    Player::Options options;
    std::optional<PageWindow> window;
    std::optional<Player> player;
    bool showsButtons = false;
};

std::optional<Running>& running() {
    static std::optional<Running> one;
    return one;
}

void begin(const Kits& kits, const Services& services) {
    if (flag("licenses")) return static_cast<void>(askPage("show", std::string(licenceNotices())));
    const ReadAt read = [](u64 offset, u64 size) { return *askPage("pack", fmt::format("{} {}", offset, size)); };
    const FetchAt fetch = [](u64 offset, u64 size) {
        return askPage("fetch", fmt::format("{} {}", offset, size)).has_value();
    };
    std::optional<Pack> pack = Pack::open(
        read, static_cast<u64>(*parseNumber(*askPage("packSize"))), askPage("hasParts") ? fetch : nullptr);
    if (!pack) raise("the game's files are missing");
    const bool debug = pack->debug;
    const std::shared_ptr<const Game> game = gameIn(std::move(*pack), kits);

    Running& run = running().emplace();
    Session::Options options = optionsFromAddress(*game);
    std::optional<i64> lastTick = wholeFlag("ticks");
    if (!flag("headless")) options.store = &run.store;
    // An address that asks for a certain run gets that run.
    const bool isPlain = !lastTick && !options.replay && options.save.empty() && !flag("seed");
    if (options.store && isPlain && game->content.manifest.resume) options.tab = askPage("tab").value_or("");
    run.services.start(services, *game, options);
    if (flag("headless")) {
        if (!lastTick && options.replay) lastTick = options.replay->length();
        if (!lastTick) raise("headless in the page's address needs ticks or input too");
        Session session(game, std::move(options));
        playHeadless(session, run.services, lastTick, run.console);
        report(session, run.console);
        return running().reset();
    }
    const auto keep = [](const std::string& name, std::string_view bytes) {
        return askPage("offer", name, bytes).value_or("");
    };
    Window& window = run.window.emplace();
    run.game = game;
    run.options = {std::move(options), lastTick, debug, keep};
    if (run.player.emplace(game, run.options, window, run.services, run.console).session.wasResumed())
        askPage("resumed");
}

/// False if it threw, which the page is told.
template <class Attempt> bool guarded(Attempt attempt) {
    try {
        attempt();
        return true;
    } catch (const std::exception& error) {
        askPage("failed", fmt::format("The game cannot go on: {}", error.what()));
        return false;
    }
}

/// For what the player asks of the page's own buttons.
void withSession(const std::function<void(Session&)>& use) {
    if (!running()) return;
    Player& player = *running()->player;
    if (std::optional<std::string> why = errorOf([&] { use(player.session); })) player.notify(std::move(*why));
}

bool runFrame(Running& run) {
    Player& player = *run.player;
    player.pump();
    // On a touch screen the page's own buttons show where they cover nothing that is being played.
    const bool isInMenu = player.touchPad().isUnderWindow() && !player.touchPad().shows(PadControl::Kind::Menu);
    if (const bool shows = player.fit().isUpright() || isInMenu; std::exchange(run.showsButtons, shows) != shows)
        askPage("buttons", shows ? "on" : "");
    if (!player.isDone()) return true;
    report(player.session, run.console);
    running().reset();
    return false;
}

} // namespace

int playExport(int /*argc*/, char** /*argv*/, const Kits& kits, const Services& services) {
    if (guarded([&] { begin(kits, services); })) return Success;
    running().reset();
    return Fault;
}

extern "C" {

/// False once the game is over.
bool clewFrame() {
    bool goesOn = false;
    return running() && guarded([&] { goesOn = runFrame(*running()); }) && goesOn;
}

void clewSetHidden(bool hidden) {
    if (running()) guarded([&] { running()->player->setAway(hidden); });
}

void clewSetContext(bool present) {
    if (!running()) return;
    guarded([&] {
        // It may never come back.
        if (!present) running()->player->setAway(true);
        running()->player->setContext(present);
    });
}

void clewSetFullscreen(bool on) {
    if (running() && running()->window->wantsFullscreen != on)
        running()->player->session.changeSettings([&](Settings& settings) { settings.fullscreen = on; });
}

void clewResize() {
    if (running()) running()->window->measure();
}

/// The page hands over any text.
void clewEvent(int kind, u32 id, float x, float y, float z, float w) {
    const std::string text = askPage("take").value_or("");
    if (running()) guarded([&] { running()->player->handle(eventFromPage(kind, id, {x, y, z, w}, text)); });
}

/// Gives that many pairs of samples.
const float* clewMix(size_t frames) {
    static std::vector<float> samples;
    samples.resize(2 * frames);
    mixForPage(samples);
    return samples.data();
}

void clewMerge() {
    const std::string key = *askPage("take");
    const std::string base = askPage("take").value_or("");
    std::string ours = *askPage("take");
    const std::string theirs = *askPage("take");
    errorOf([&] { ours = mergedFiles(key, base, ours, theirs); });
    askPage("give", "", ours);
}

void clewTranslate() {
    const std::string english = *askPage("take");
    askPage("give", "", running() ? running()->player->session.translated(sentence(english)) : english);
}

void clewBackUp() {
    withSession([](Session& session) { askPage("give", "", session.backUp()); });
}

void clewRestore() {
    withSession([](Session& session) { session.restore(askPage("take").value_or("")); });
}

void clewStartAgain() {
    if (!running()) return;
    Running& run = *running();
    guarded([&] {
        run.player->setAway(true);
        run.options.session.startsAgain = true;
        run.options.session.seed = std::random_device()();
        run.player.emplace(run.game, run.options, *run.window, run.services, run.console);
    });
}

/// Hands over a line for each on-screen control: its kind, its first action, and its box. The first is the picture's.
void clewListControls() {
    if (!running()) return;
    const Player& player = *running()->player;
    const auto line = [](int kind, std::string_view name, const Rect& box) {
        return fmt::format("{} {} {} {} {} {}\n", kind, name, box.x, box.y, box.w, box.h);
    };
    std::string lines = line(-1, "picture", player.fit().picture);
    for (const PadControl& each : player.touchPad().shown())
        lines += line(static_cast<int>(each.kind), running()->game->content.actions[each.actions[0]].id, each.box);
    askPage("give", "", lines);
}

double clewPlayTicks() {
    return running() ? static_cast<double>(running()->player->session.world().run.playTicks) : -1;
}
}

} // namespace clew
