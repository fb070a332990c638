#include "render/renderer.h"

#include "render/compositor.h"

#include <algorithm>

namespace clew {

struct Renderer::Parts {
    Parts(const Content& content, Atlas& atlas, Diagnostics& errors) : device(content, atlas, errors) {}

    RenderDevice device;
    Compositor compositor{device};
    RenderDevice::Target finished;
};

Renderer::Renderer(const Content& content, Atlas& atlas) : parts_(std::make_unique<Parts>(content, atlas, errors)) {}
Renderer::~Renderer() { parts_->device.release(parts_->finished); }

void Renderer::limitTextures(int side) { parts_->device.largestSide = std::min(parts_->device.largestSide, side); }

void Renderer::render(const DrawList& list) { parts_->compositor.draw(list, &parts_->finished); }

unsigned Renderer::texture(bool linear) {
    parts_->device.bind(parts_->finished.texture, linear);
    return parts_->finished.texture.id;
}

Bitmap Renderer::picture() const {
    const RenderDevice::Target& finished = parts_->finished;
    Bitmap bitmap = parts_->device.read(finished.framebuffer, finished.texture.width, finished.texture.height);
    for (Color& pixel : bitmap.pixels) {
        const auto straight = [&](u8 part) {
            return static_cast<u8>(std::min(255, (part * 255 + pixel.a / 2) / pixel.a));
        };
        if (pixel.a != 0 && pixel.a != 255) pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
    }
    return bitmap;
}

void Renderer::present(int width, int height, const Rect& viewport) {
    RenderDevice::Target& finished = parts_->finished;
    const bool evenly = std::fmod(viewport.w, finished.texture.width) == 0 &&
                        std::fmod(viewport.h, finished.texture.height) == 0;
    parts_->device.aim(nullptr, width, height, colors::black);
    parts_->device.copy(finished, viewport, !evenly);
}

void Renderer::overlay(const DrawList& list) { parts_->compositor.draw(list, nullptr); }

Bitmap Renderer::window(int width, int height) const {
    Bitmap bitmap = parts_->device.read(0, width, height);
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(&bitmap.at(0, y), &bitmap.at(0, y) + width, &bitmap.at(0, height - 1 - y));
    return bitmap;
}

void Renderer::prepare(const std::string& shader) { parts_->device.shader(shader); }

Rect viewportFor(const Manifest& manifest, int width, int height) {
    double scale = maths::min(
        static_cast<double>(width) / manifest.width, static_cast<double>(height) / manifest.height);
    if (manifest.scaling == Scaling::Integer && scale >= 1) scale = std::floor(scale);
    const double w = maths::max(1, std::round(manifest.width * scale));
    const double h = maths::max(1, std::round(manifest.height * scale));
    return {std::floor((width - w) / 2), std::floor((height - h) / 2), w, h};
}

} // namespace clew
