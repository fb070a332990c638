// Every light is one quad of one draw call, and has a row of numbers for render/shaders/light.glsl:
//
//     x, y, radius, height          for a directional light: the middle of the view, and half its diagonal
//     red, green, blue, falloff
//     heading x and y, the cosines of its cone's outer and inner edges
//     softness, whether it has shadows, whether it is directional, 0
//
// and then its shadow map.

#include "draw/light_map.h"

#include "draw/shadow_map.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t lightLimit = 1024;
constexpr int headerSize = 16;
static_assert(DrawList::lightRow == headerSize + ShadowMapper::rayCount);

float narrowed(double number) { return static_cast<float>(maths::clamp(number, -1e9, 1e9)); }

} // namespace

Rect Light::reach(const Rect& target) const {
    if (!isDirectional) return Rect::around(at, {radius, radius});
    return target.spanning({target.x - heading.x * radius, target.y - heading.y * radius, target.w, target.h});
}

u16 addLightMap(
    const Painter& painter, Color ambient, std::span<const Light> lights, std::span<const Occluder> occluders) {
    if (lights.size() > lightLimit) {
        painter.atlas.warnOnce(
            fmt::format("more than {} lights are in view, and the newest are not drawn", lightLimit));
        lights = lights.first(lightLimit);
    }
    const Rect target = painter.target();
    Painter map = painter.offscreen(target.w, target.h);
    map.list.background = Color{ambient.r, ambient.g, ambient.b}.times({128, 128, 128});
    map.list.shades = painter.page;
    map.list.lights.assign(lights.size() * DrawList::lightRow, 0);
    Effect effect;
    effect.shader.assign("@light");
    map.brush.pass = {.blend = Blend::Add, .effect = map.addEffect(std::move(effect))};

    ShadowMapper shadows(occluders, target);
    for (size_t i = 0; i < lights.size(); ++i) {
        const Light& light = lights[i];
        const Vec2 at = light.isDirectional ? target.centre() : light.at;
        const double radius = light.isDirectional ? Vec2{target.w, target.h}.length() / 2 : light.radius;
        const double power = light.intensity * light.color.a / 255 * 128 / (255 * 255);
        const bool isCone = light.cone < 360;
        const std::array<double, headerSize> header = {at.x, at.y, radius, light.height, light.color.r * power,
            light.color.g * power, light.color.b * power, light.falloff, light.heading.x, light.heading.y,
            isCone ? maths::cos(maths::radians(light.cone / 2)) : -3,
            isCone ? maths::cos(maths::radians(light.cone * 0.375)) + 1e-5 : -2, light.softness,
            light.hasShadows ? 1.0 : 0.0, light.isDirectional ? 1.0 : 0.0, 0};
        float* row = &map.list.lights[i * DrawList::lightRow];
        std::ranges::transform(header, row, narrowed);
        const auto number = static_cast<u16>(i);
        map.picture({0, number, 0, number, 0}, light.reach(target).clipped(target));
        if (light.hasShadows)
            shadows.cast(
                light, at, radius, std::span<float, ShadowMapper::rayCount>(row + headerSize, ShadowMapper::rayCount));
    }
    return map.page;
}

} // namespace clew
