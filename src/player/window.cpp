#include "player/window.h"

#include <SDL3/SDL.h>

namespace clew {
namespace {

/// Without a display, SDL would fall back on a driver that shows nothing.
bool startVisibleVideo() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,wayland,windows,cocoa,emscripten", SDL_HINT_DEFAULT);
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
}

/// The game's own size, or a whole multiple of a small one, within what the desktop has room for.
Window::Size firstSize(const Manifest& manifest) {
    SDL_Rect room{0, 0, 1920, 1080};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room);
    const double fits = maths::min(
        static_cast<double>(room.w) / manifest.width, static_cast<double>(room.h) / manifest.height);
    const double dense = maths::max(1, SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()));
    const double usual = maths::max(1, std::floor(maths::min(1280.0 / manifest.width, 800.0 / manifest.height)));
    const double wanted = (manifest.windowScale > 0 ? manifest.windowScale : usual) * dense;
    const double scale = wanted <= fits ? wanted : fits >= 1 ? std::floor(fits) : fits * 0.95;
    return {static_cast<int>(manifest.width * scale), static_cast<int>(manifest.height * scale)};
}

} // namespace

bool Window::canBeShown() {
    const bool started = startVisibleVideo();
    if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return started;
}

Window::Window(int width, int height) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_DEFAULT);
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) raise("there is nothing to draw with: {}", SDL_GetError());
    open("", width, height, SDL_WINDOW_HIDDEN);
}

Window::Window(const Manifest& manifest, const Settings& settings) {
    // A finger is not also a mouse: Devices makes the first one the pointer itself.
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (!startVisibleVideo()) raise("there is no display to open a window on; --headless runs without one");
    const Size size = settings.windowWidth > 0 && settings.windowHeight > 0
                          ? Size{static_cast<int>(settings.windowWidth), static_cast<int>(settings.windowHeight)}
                          : firstSize(manifest);
    open(manifest.title, size.width, size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (!isInPage) SDL_GL_SetSwapInterval(manifest.vsync ? 1 : 0);
}

void Window::open(const std::string& title, int width, int height, u64 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, isInPage ? 0 : 3);
    SDL_GL_SetAttribute(
        SDL_GL_CONTEXT_PROFILE_MASK, isInPage ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_ = SDL_CreateWindow(title.c_str(), width, height, flags | SDL_WINDOW_OPENGL);
    context_ = window_ ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_) return;
    const std::string why = SDL_GetError();
    close();
    raise("this game needs OpenGL 3.3, and this machine cannot give it: {}", why);
}

void Window::close() {
    if (context_) SDL_GL_DestroyContext(context_);
    if (window_) SDL_DestroyWindow(window_);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Window::follow(const World& world) {
    if (const bool wanted = world.run.settings.fullscreen; std::exchange(fullscreen_, wanted) != wanted && !isInPage)
        SDL_SetWindowFullscreen(window_, wanted);
    if (const bool wanted = world.play.input.typing; std::exchange(typing_, wanted) != wanted)
        (wanted ? SDL_StartTextInput : SDL_StopTextInput)(window_);
    if (const CursorMode wanted = world.play.screen.cursor; std::exchange(cursor_, wanted) != wanted) {
        SDL_SetWindowRelativeMouseMode(window_, wanted == CursorMode::Captured);
        (wanted == CursorMode::Visible ? SDL_ShowCursor : SDL_HideCursor)();
    }
}

void Window::setTitle(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }

void Window::setIcon(Bitmap icon) {
    if (isInPage) return; // Its HTML has the icon.
    SDL_Surface* surface = SDL_CreateSurfaceFrom(
        icon.width, icon.height, SDL_PIXELFORMAT_RGBA32, icon.pixels.data(), icon.width * 4);
    SDL_SetWindowIcon(window_, surface);
    SDL_DestroySurface(surface);
}

void Window::swap() { SDL_GL_SwapWindow(window_); }

Window::Size Window::pixels() const {
    Size size;
    SDL_GetWindowSizeInPixels(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Window::Size Window::points() const {
    Size size;
    SDL_GetWindowSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

bool Window::isOutOfSight() const {
    return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

bool Window::isFullscreenOrMaximised() const {
    return isInPage || fullscreen_ ||
           (SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0;
}

void Window::keepShowing(const std::function<bool()>& frame, const std::function<bool()>& isDone) const {
    while (!isDone()) {
        const u64 began = SDL_GetTicksNS();
        // Where vsync does its job, the swap has used the time up already.
        const bool swapped = frame();
        const u64 period = isOutOfSight() ? SDL_NS_PER_SECOND / 10 : framePeriod();
        const u64 spent = SDL_GetTicksNS() - began;
        if (spent < (swapped ? period * 3 / 4 : period)) SDL_DelayNS(period - spent);
    }
}

u64 Window::framePeriod() const {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_));
    return static_cast<u64>(1e9 / (mode && mode->refresh_rate >= 24 ? mode->refresh_rate : 60));
}

} // namespace clew
