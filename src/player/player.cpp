#include "player/player.h"

#include "core/bytes/hash.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdio>

namespace clew {
namespace {

constexpr int thumbnailWidth = 256;
/// Ticks that go back for each one that the key is held.
constexpr i64 rewindSpeed = 2;

double secondsRunning() { return static_cast<double>(SDL_GetTicksNS()) / 1e9; }

double secondsSince1970() {
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    return std::floor(static_cast<double>(now) / 1e6) / 1e3;
}

std::string localDate() {
    SDL_Time now = 0;
    SDL_DateTime at{};
    SDL_GetCurrentTime(&now);
    SDL_TimeToDateTime(now, &at, true);
    return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", at.year, at.month, at.day, at.hour, at.minute, at.second);
}

Transform fromGame(const Manifest& manifest, const Rect& viewport) {
    return Transform::placing({viewport.x, viewport.y}, 0, {viewport.w / manifest.width, viewport.h / manifest.height});
}

} // namespace

Player::Player(const std::shared_ptr<const Game>& game, Options options, Window& shownIn, RunningServices& services,
    Console& console)
    : session(game, withDevices(options.session, game->content.manifest, options.developing)), window(shownIn),
      options_(std::move(options)), manifest_(game->content.manifest), services_(services), console_(console),
      devices_(game->content), speakers_(game->content) {
    setContext(true);
    if (!manifest_.icon.name.empty()) errorOf([&] { window.setIcon(game->content.firstFrameOf(manifest_.icon.name)); });
    devices_.developing = options_.developing;
    devices_.follow(session.world());
    lastFrame_ = SDL_GetTicksNS() - SDL_NS_PER_SECOND / ticksPerSecond - 1;
}

void Player::setContext(bool present) {
    view.reset();
    shown_ = 0;
    if (present)
        view.emplace(session.world().game->content).atlas.otherImages = [this](std::string_view name) {
            return session.archive().thumbnail(name);
        };
}

void Player::setAway(bool away) {
    if (away) {
        for (int i = 0; i < 2 && session.owesAnswer() && !done_ && !messages.error; ++i) tick();
        speakers_.pause(true);
        session.flush();
    }
    lastFrame_ = SDL_GetTicksNS();
}

Session::Options Player::withDevices(Session::Options options, const Manifest& manifest, bool developing) {
    options.rewinds = manifest.rewind == Rewinding::Always || (manifest.rewind == Rewinding::Development && developing);
    options.now = secondsSince1970;
    options.date = localDate;
    const std::unique_ptr<SDL_Locale*, void (*)(void*)> locales(SDL_GetPreferredLocales(nullptr), SDL_free);
    for (SDL_Locale* const* each = locales.get(); each && *each; ++each)
        options.systemLanguages.push_back(
            fmt::format("{}-{}", (*each)->language, (*each)->country ? (*each)->country : ""));
    options.thumbnail = [this](const World& world) {
        return view ? view->photograph(world).shrunkTo(thumbnailWidth).png() : "";
    };
    if (options.readClipboard) return options;
    options.readClipboard = [] {
        return std::string(std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get());
    };
    options.writeClipboard = [](const std::string& text) {
        if (!SDL_SetClipboardText(text.c_str())) raise("{}", SDL_GetError());
    };
    return options;
}

bool Player::pump() {
    for (SDL_Event event; SDL_PollEvent(&event);) handle(event);
    runDueTicks();
    return view && !window.isOutOfSight() && show();
}

void Player::handle(const SDL_Event& event) {
    if (event.type == SDL_EVENT_QUIT && !done_) console_.interrupted = true;
    if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) done_ = true;
    if (event.type == SDL_EVENT_WINDOW_EXPOSED) shown_ = 0;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED) focused_ = true;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) focused_ = rewinding_ = false;
    // The window manager has its own ways in and out. A page tells of its own.
    const bool fills = event.type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
    if ((fills || event.type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN) && !Window::isInPage &&
        fills != session.world().run.settings.fullscreen)
        session.changeSettings([&](Settings& settings) { settings.fullscreen = fills; });
    if (event.type == SDL_EVENT_WINDOW_RESIZED && !window.isFullscreenOrMaximised()) {
        session.changeSettings([&](Settings& settings) {
            settings.windowWidth = std::clamp(event.window.data1, 0, 32768);
            settings.windowHeight = std::clamp(event.window.data2, 0, 32768);
        });
    }
    if ((event.type != SDL_EVENT_KEY_DOWN && event.type != SDL_EVENT_KEY_UP) || !handleOwnKey(event))
        devices_.handle(event);
}

bool Player::handleOwnKey(const SDL_Event& event) {
    const SDL_Scancode key = event.key.scancode;
    const bool saves = options_.developing || manifest_.quicksave;
    if (key == SDL_SCANCODE_F7) rewinding_ = event.key.down;
    if (!event.key.down || event.key.repeat) return false;

    if (takesKey && takesKey(event)) return true;
    if (key == SDL_SCANCODE_RETURN && (event.key.mod & SDL_KMOD_ALT) != 0) {
        session.changeSettings([](Settings& settings) { settings.fullscreen = !settings.fullscreen; });
    } else if (messages.error && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_ESCAPE)) {
        messages.error.reset();
        done_ = key == SDL_SCANCODE_ESCAPE;
    } else if (options_.developing && key == SDL_SCANCODE_F10) {
        done_ = true;
    } else if (options_.developing && key == SDL_SCANCODE_F3) {
        meter.isShown = !meter.isShown;
    } else if (key == SDL_SCANCODE_F12 && view) {
        takeScreenshot();
    } else if (saves && (key == SDL_SCANCODE_F6 || key == SDL_SCANCODE_F9)) {
        key == SDL_SCANCODE_F6 ? session.quicksave() : session.ask({Requests::Slot::Verb::Load, "quick"});
    } else {
        return false;
    }
    return true;
}

void Player::runDueTicks() {
    const u64 began = SDL_GetTicksNS();
    const u64 elapsed = began - std::exchange(lastFrame_, began);
    const bool unattended = manifest_.pauseWithoutFocus && !focused_;
    const bool stopped = paused || unattended || !view || window.isOutOfSight() || (messages.error && !rewinding_);
    const int due = stopped ? 0 : clock_.advance(elapsed);

    messages.status = unattended ? "Paused" : rewinding_ && !messages.status.empty() ? messages.status : "";
    if (rewinding_ && due > 0 && rewind(due * rewindSpeed)) messages.status = "Rewinding";
    const bool held = stopped || !messages.status.empty();
    speakers_.pause(held);
    for (int i = 0; i < due && !held && !done_ && !messages.error; ++i) tick();
    std::fflush(stdout);
}

bool Player::rewind(i64 ticks) {
    if (!session.rewind(ticks)) return false;
    messages.error.reset();
    devices_.repeatHeld();
    return true;
}

void Player::tick() {
    const World& world = session.world();
    done_ = options_.lastTick && world.run.tick >= *options_.lastTick;
    if (done_) return;
    Requests requests;
    meter.measure(Meter::Simulate, [&] { requests = services_.advance(session, devices_.take()); });
    window.follow(world);
    devices_.follow(world);
    speakers_.follow(world, requests);
    for (const Requests::Rumble& rumble : requests.rumbles) devices_.rumble(rumble);
    for (const std::string& notice : requests.notices) notify(notice);
    console_.show(requests);
    fail(requests.errors);
    done_ |= requests.quit;
}

void Player::fail(const Diagnostics& errors) {
    if (errors.empty()) return;
    const auto said = [this](const char* english) { return session.translated(sentence(english)); };
    std::string where;
    const std::optional<std::string> why = errorOf([&] {
        const std::string log = options_.keep("error.log", errors.front().text());
        const std::string recording = options_.keep("error.input", session.recording().text());
        where = options_.developing
                    ? fmt::format("To play this again: --input \"{}\"", recording)
                    : fmt::format("{}\n{}\n{}", said("Its makers can find the cause from these:"), log, recording);
    });
    if (why) where = "Its recording could not be written: " + *why;
    fmt::print(stderr, "  {}\n", where);
    messages.error = options_.developing
                         ? errors.front()
                         : Diagnostic{
                               .message = said("Something has gone wrong in the game. Your saves are as they were.")};
    messages.errorFooter = fmt::format("{}\n{}", said("Enter goes on. Esc quits."), where);
    // A run of a set length has nobody to press a key.
    done_ |= options_.lastTick.has_value();
}

void Player::paint(const World& world, const Rect& viewport) {
    const auto [width, height] = window.pixels();
    const Vec2 points{static_cast<double>(window.points().width), static_cast<double>(window.points().height)};
    devices_.place(points,
        fromGame(manifest_, viewport).inverse() * Transform::placing({}, 0, {width / points.x, height / points.y}));
    view->atlas.tidy();
    view->paint(world, !paused && messages.status.empty() && !messages.error ? clock_.alpha() : 1, viewport);
}

/// A still picture is not drawn again. One that moves is told from a few of its quads, without hashing them all.
bool Player::looksAsShown() {
    const std::vector<Corners>& quads = view->list.quads;
    u64 sample = 0;
    for (size_t i = 0; i < quads.size(); i += quads.size() / 16 + 1)
        sample = hashBytes({reinterpret_cast<const char*>(&quads[i]), sizeof(Corners)}, sample);
    const u64 hash = std::exchange(shownSample_, sample) == sample ? view->list.hash(overlay_.hash(0)) : 0;
    return std::exchange(shown_, hash) == hash && hash != 0 && view->atlas.uploads.empty();
}

bool Player::show() {
    const Window::Size size = window.pixels();
    const Rect viewport = viewportFor(manifest_, size.width, size.height);
    const World& world = session.world();
    meter.measure(Meter::Build, [&] { paint(world, viewport); });

    Painter painter(overlay_, view->atlas, size.width, size.height, true);
    painter.brush.transform = fromGame(manifest_, viewport);
    devices_.touchPad.draw(painter, world.game->fonts);
    painter.brush = {};
    if (meter.isShown) meter.draw(painter, world, view->list, session.historyBytes());
    messages.showsFrameRate = world.run.settings.showFrameRate;
    messages.draw(painter, world.game->fonts, secondsRunning());

    const bool isNew = options_.session.hasOverlay || !looksAsShown();
    if (isNew) {
        meter.measure(Meter::Render, [&] {
            view->renderer.render(view->list);
            view->renderer.present(size.width, size.height, viewport);
            view->renderer.overlay(overlay_);
            window.swap();
        });
    }
    meter.endFrame();
    console_.warnings(std::exchange(view->atlas.warnings, {}));
    console_.errors(view->renderer.errors);
    fail(std::exchange(view->renderer.errors, {}));
    return isNew;
}

void Player::takeScreenshot() {
    const std::string name = fmt::format("screenshot-{:.0f}.png", secondsSince1970() * 1000);
    std::string where;
    const std::optional<std::string> why = errorOf(
        [&] { where = options_.keep(name, view->photograph(session.world()).png()); });
    notify(why ? "the screenshot could not be written: " + *why : "wrote " + where);
}

void Player::notify(std::string text) { messages.notify(std::move(text), secondsRunning()); }

} // namespace clew
