// A painter's offscreen pictures.

#include "draw/painter.h"

namespace clew {
namespace {

constexpr size_t offscreenLimit = 2048;
constexpr u64 pixelLimit = u64{1} << 28;
constexpr double sideLimit = 8192;
/// Trimmed pictures come in few sizes, so that their textures can be used again.
constexpr double trimStep = 32;

} // namespace

Painter Painter::offscreen(double width, double height) const {
    if (frame.offscreenCount == frame.offscreens.size()) frame.offscreens.push_back(std::make_unique<DrawList>());
    const auto pixels = [](double length) { return static_cast<int>(maths::clamp(std::round(length), 1, sideLimit)); };
    Painter made(frame, static_cast<u16>(Region::offscreen + frame.offscreenCount++), atlas, pixels(width),
        pixels(height), smooth_);
    made.list.background = colors::clear;
    made.list.seconds = list.seconds;
    return made;
}

bool Painter::hasRoomOffscreen() const {
    u64 pixels = 0;
    for (size_t i = 0; i < std::min(frame.offscreenCount, offscreenLimit); ++i)
        pixels += static_cast<u64>(frame.offscreens[i]->width) * frame.offscreens[i]->height;
    if (frame.offscreenCount < offscreenLimit && pixels < pixelLimit) return true;
    atlas.warnOnce(
        fmt::format("some targets and effects are not drawn: a frame may have {} passes and {} million pixels in them",
            offscreenLimit, pixelLimit >> 20));
    return false;
}

void Painter::cover(const Region& picture, Effect effect) {
    brush = {};
    if (!effect.shader.empty()) {
        effect.region = picture;
        effect.toUv = Transform::placing({}, 0, {target().w, target().h}).inverse();
        brush.pass.effect = addEffect(std::move(effect));
    }
    addPicture(picture, target(), colors::white);
    brush = {};
}

Rect Painter::trim(double margin) {
    Vec2 low{target().w, target().h};
    Vec2 high;
    for (const Corners& quad : list.quads) {
        for (const Vertex& vertex : quad) {
            low = {maths::min(low.x, vertex.x - margin), maths::min(low.y, vertex.y - margin)};
            high = {maths::max(high.x, vertex.x + margin), maths::max(high.y, vertex.y + margin)};
        }
    }
    const auto span = [](double from, double to, double most) {
        from = std::floor(maths::clamp(from, 0, most - 1));
        return std::pair(from, maths::clamp(std::ceil((to - from) / trimStep) * trimStep, 1, most - from));
    };
    const auto [x, w] = span(low.x, high.x, target().w);
    const auto [y, h] = span(low.y, high.y, target().h);
    for (Corners& quad : list.quads) {
        for (Vertex& vertex : quad) {
            vertex.x -= static_cast<float>(x);
            vertex.y -= static_cast<float>(y);
        }
    }
    for (DrawList::Batch& batch : list.batches) {
        if (std::optional<Rect>& clip = batch.pass.clip) *clip = {clip->x - x, clip->y - y, clip->w, clip->h};
    }
    for (Effect& effect : list.effects) effect.toUv = effect.toUv * Transform{.origin = {x, y}};
    list.width = static_cast<int>(w);
    list.height = static_cast<int>(h);
    return {x, y, w, h};
}

} // namespace clew
