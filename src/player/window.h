#pragma once

#include "sim/world.h"

struct SDL_Window;
struct SDL_GLContextState;

namespace clew {

/// A window with a current OpenGL context. It refuses if there can be none.
class Window {
public:
    /// One that nobody sees, which needs no display.
    Window(int width, int height);
    Window(const Manifest& manifest, const Settings& settings);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() { close(); }

/// There the page paces the frames, and looks after the screen.
#ifdef __EMSCRIPTEN__
    static constexpr bool isInPage = true;
#else
    static constexpr bool isInPage = false;
#endif

    static bool canBeShown();

    /// Brings it in line with what the game wants of the screen, the cursor and the keyboard.
    void follow(const World& world);
    void setTitle(const std::string& title);
    void setIcon(Bitmap icon);
    void swap();
    [[nodiscard]] SDL_Window* handle() const { return window_; }

    struct Size {
        int width = 0;
        int height = 0;
    };
    /// In the display's own pixels, of which a dense one has several to a point.
    [[nodiscard]] Size pixels() const;
    [[nodiscard]] Size points() const;
    [[nodiscard]] bool isOutOfSight() const;
    [[nodiscard]] bool isFullscreenOrMaximised() const;
    /// Calls `frame` at the display's rate until `isDone`. It gives whether it has swapped.
    void keepShowing(const std::function<bool()>& frame, const std::function<bool()>& isDone) const;

private:
    /// Nanoseconds between two of the display's frames.
    [[nodiscard]] u64 framePeriod() const;
    void open(const std::string& title, int width, int height, u64 flags);
    void close();

    SDL_Window* window_ = nullptr;
    SDL_GLContextState* context_ = nullptr;
    bool fullscreen_ = false;
    bool typing_ = false;
    CursorMode cursor_ = CursorMode::Visible;
};

} // namespace clew
