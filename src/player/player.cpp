#include "player/player.h"

#include "core/hash.h"

#include <SDL3/SDL.h>

#include <algorithm>
#include <cstdio>

namespace clew {
namespace {

using Verb = Requests::Slot::Verb;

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

u64 hashOf(const DrawList& list, u64 seed) {
    // A shader can change with the time alone.
    if (!list.effects.empty()) seed = mixBits(seed, std::bit_cast<u64>(list.seconds));
    u64 hash = mixBits(
        mixBits(seed, std::bit_cast<u32>(list.background)), static_cast<u64>(list.width) << 32 | list.height);
    for (const auto& [pass, first] : list.batches) {
        hash = mixBits(
            hash, u64{first} << 32 | pass.page << 16 | static_cast<u8>(pass.blend) << 8 | (pass.linear ? 1 : 0));
        if (pass.clip) hash = hashBytes({reinterpret_cast<const char*>(&*pass.clip), sizeof(Rect)}, hash);
    }
    return hashBytes({reinterpret_cast<const char*>(list.quads.data()), list.quads.size() * sizeof(Corners)}, hash);
}

} // namespace

Player::Player(const std::shared_ptr<const Game>& game, Options options, RunningServices& services, Console& console)
    : session(game, withDevices(std::move(options.session), game->content.manifest, options.developing)),
      window(game->content.manifest, session.world().run.settings), options_(std::move(options)),
      manifest_(game->content.manifest), services_(services), console_(console), devices_(game->content),
      speakers_(game->content) {
    setContext(true);
    if (!manifest_.icon.name.empty())
        refusalOf([&] { window.setIcon(game->content.firstFrameOf(manifest_.icon.name)); });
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
    if (away) speakers_.pause(true), session.flush();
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
        if (!SDL_SetClipboardText(text.c_str())) refuse("{}", SDL_GetError());
    };
    return options;
}

void Player::play() {
    while (!done_) {
        const u64 began = SDL_GetTicksNS();
        // Where vsync does its job, the swap has used the time up already.
        const bool swapped = pump();
        const u64 period = window.isOutOfSight() ? SDL_NS_PER_SECOND / 10 : window.framePeriod();
        const u64 spent = SDL_GetTicksNS() - began;
        if (spent < (swapped ? period * 3 / 4 : period)) SDL_DelayNS(period - spent);
    }
}

bool Player::pump() {
    for (SDL_Event event; SDL_PollEvent(&event);) handle(event);
    return frame();
}

void Player::handle(const SDL_Event& event) {
    if (event.type == SDL_EVENT_QUIT && !done_) console_.interrupted = true;
    if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) done_ = true;
    if (event.type == SDL_EVENT_WINDOW_EXPOSED) shown_ = 0;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED) focused_ = true;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) focused_ = rewinding_ = false;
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

    if (key == SDL_SCANCODE_RETURN && (event.key.mod & SDL_KMOD_ALT) != 0) {
        session.changeSettings([](Settings& settings) { settings.fullscreen = !settings.fullscreen; });
    } else if (messages_.error && (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_ESCAPE)) {
        messages_.error.reset();
        done_ = key == SDL_SCANCODE_ESCAPE;
    } else if (options_.developing && key == SDL_SCANCODE_F10) {
        done_ = true;
    } else if (key == SDL_SCANCODE_F12 && view) {
        takeScreenshot();
    } else if (saves && (key == SDL_SCANCODE_F6 || key == SDL_SCANCODE_F9)) {
        session.ask({key == SDL_SCANCODE_F6 ? Verb::Save : Verb::Load, "quick"});
    } else {
        return false;
    }
    return true;
}

bool Player::frame() {
    const u64 began = SDL_GetTicksNS();
    const u64 elapsed = began - std::exchange(lastFrame_, began);
    const bool unattended = manifest_.pauseWithoutFocus && !focused_;
    const bool stopped = unattended || !view || window.isOutOfSight() || (messages_.error && !rewinding_);
    const int due = stopped ? 0 : clock_.advance(elapsed);

    messages_.status = unattended ? "Paused" : rewinding_ && !messages_.status.empty() ? messages_.status : "";
    if (rewinding_ && due > 0 && session.rewind(due * rewindSpeed)) {
        messages_.error.reset();
        messages_.status = "Rewinding";
        devices_.repeatHeld();
    }
    const bool held = stopped || !messages_.status.empty();
    speakers_.pause(held);
    for (int i = 0; i < due && !held && !done_ && !messages_.error; ++i) tick();
    std::fflush(stdout);

    return view && !window.isOutOfSight() && show();
}

void Player::tick() {
    const World& world = session.world();
    done_ = options_.lastTick && world.run.tick >= *options_.lastTick;
    if (done_) return;
    Requests requests = services_.advance(session, devices_.take());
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
    std::string where;
    const std::optional<std::string> why = refusalOf([&] {
        const std::string log = options_.keep("error.log", errors.front().text());
        const std::string recording = options_.keep("error.input", session.recording().text());
        where = options_.developing ? fmt::format("To play this again: --input \"{}\"", recording)
                                    : fmt::format("Its makers can find the cause from these:\n{}\n{}", log, recording);
    });
    if (why) where = "Its recording could not be written: " + *why;
    fmt::print(stderr, "  {}\n", where);
    messages_.error = options_.developing
                          ? errors.front()
                          : Diagnostic{.message = "Something has gone wrong in the game. Your saves are as they were."};
    messages_.errorFooter = fmt::format("Enter goes on. Esc quits.\n{}", where);
    // A run of a set length has nobody to press a key.
    done_ |= options_.lastTick.has_value();
}

bool Player::show() {
    const auto [width, height] = window.pixels();
    const Rect viewport = viewportFor(manifest_, width, height);
    const Transform toWindow = Transform::placing(
        {viewport.x, viewport.y}, 0, {viewport.w / manifest_.width, viewport.h / manifest_.height});
    const Vec2 points{static_cast<double>(window.points().width), static_cast<double>(window.points().height)};
    devices_.place(points, toWindow.inverse() * Transform::placing({}, 0, {width / points.x, height / points.y}));

    view->atlas.tidy();
    view->paint(session.world(), messages_.status.empty() && !messages_.error ? clock_.alpha() : 1, viewport);
    Painter painter(overlay_, view->atlas, width, height, true);
    painter.brush.transform = toWindow;
    devices_.touchPad.draw(painter, session.world().game->fonts);
    painter.brush = {};
    messages_.showsFrameRate = session.world().run.settings.showFrameRate;
    messages_.draw(painter, session.world().game->fonts, secondsRunning());

    const u64 hash = hashOf(view->list, hashOf(overlay_, 0));
    if (std::exchange(shown_, hash) == hash && view->atlas.uploads.empty()) return false;
    view->renderer.render(view->list);
    view->renderer.present(width, height, viewport);
    view->renderer.overlay(overlay_);
    window.swap();

    console_.warnings(std::exchange(view->atlas.warnings, {}));
    console_.errors(view->renderer.errors);
    fail(std::exchange(view->renderer.errors, {}));
    return true;
}

void Player::takeScreenshot() {
    const std::string name = fmt::format("screenshot-{:.0f}.png", secondsSince1970() * 1000);
    std::string where;
    const std::optional<std::string> why = refusalOf(
        [&] { where = options_.keep(name, view->photograph(session.world()).png()); });
    notify(why ? "the screenshot could not be written: " + *why : "wrote " + where);
}

void Player::notify(std::string text) { messages_.notify(std::move(text), secondsRunning()); }

} // namespace clew
