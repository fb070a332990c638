#pragma once

#include "draw/atlas.h"

namespace clew {

/// Draws lists with OpenGL. A context must be current for as long as it lives.
class Renderer {
public:
    /// Refuses a driver that is too old.
    Renderer(const Content& content, Atlas& atlas);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws the game's picture, off the screen.
    void render(const DrawList& list);
    [[nodiscard]] Bitmap picture() const;
    /// OpenGL's name for it. Its first row is the top.
    [[nodiscard]] unsigned texture(bool linear);

    /// Fills a window of that size: the picture in `viewport`, and black around it.
    void present(int width, int height, const Rect& viewport);
    /// Draws over what is in the window. The list has the window's size.
    void overlay(const DrawList& list);
    [[nodiscard]] Bitmap window(int width, int height) const;

    /// Compiles a shader ahead of its first use.
    void prepare(const std::string& shader);
    /// Mistakes in the game's shaders, each reported once.
    Diagnostics errors;

    /// As a smaller driver would, down to an atlas's page. It holds for the images that are still to be drawn.
    void limitTextures(int side);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Where a game's picture goes in a window of that size, in whole pixels.
Rect viewportFor(const Manifest& manifest, int width, int height);

} // namespace clew
