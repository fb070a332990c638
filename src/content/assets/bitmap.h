#pragma once

#include "core/maths/color.h"
#include "core/maths/geometry.h"

namespace clew {

struct Asset;

/// Pixels in rows from the top.
struct Bitmap {
    static constexpr int sideLimit = 16384;

    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Bitmap() = default;
    Bitmap(int across, int down, Color fill = colors::clear)
        : width(across), height(down), pixels(static_cast<size_t>(across) * down, fill) {}

    Color& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    [[nodiscard]] Color at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }

    /// These two refuse anything but a PNG or JPEG file within the limit. A photograph is turned upright.
    static Bitmap decode(std::string_view bytes);
    static Rect measure(std::string_view bytes);

    [[nodiscard]] std::string png() const;
    [[nodiscard]] std::string jpeg() const;
    /// By Exif's numbers, from 1 to 8: 6 is a quarter turn clockwise, and 8 one the other way.
    [[nodiscard]] Bitmap oriented(u32 orientation) const;
    /// Whatever falls outside is left out, and is clear in a part.
    void put(const Bitmap& other, int left, int top);
    [[nodiscard]] Bitmap part(const Rect& rect) const;
    /// One frame of an asset that has this for its source.
    [[nodiscard]] Bitmap frameOf(const Asset& asset, size_t frame) const;
    /// Each new pixel is the mean of as much of the old ones as it covers. It must be no larger either way.
    [[nodiscard]] Bitmap shrunkTo(int newWidth, int newHeight) const;
    /// The same, keeping its shape, if it is wider than that.
    [[nodiscard]] Bitmap shrunkTo(int newWidth) const;
};

} // namespace clew
