// Every light is one quad of one draw call, and has a row of numbers for render/shaders/light.glsl:
//
//     x, y, radius, height          for a directional light: the middle of the view, and half its diagonal
//     red, green, blue, falloff
//     heading x and y, the cosines of its cone's outer and inner edges
//     softness, whether it has shadows, whether it is directional, 0
//
// and then its shadow map: how near the first shadow begins along each of 1024 rays, or 0 for none. A point light's
// rays go through the sides of a square round it, and nearness is 1 over the larger of |x| and |y|. A directional
// light's are parallel, and nearness falls by 1 with each pixel. Either way it is linear along an edge, so no ray takes
// a division.

#include "draw/light_map.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t lightLimit = 1024;
constexpr int headerSize = 16;
constexpr int rayCount = DrawList::lightRow - headerSize;
constexpr int raysPerSide = rayCount / 4;

/// From the light's units to those of one side of its square: how far out, and how far clockwise.
Vec2 seenFromSide(Vec2 v, int side) { return side % 2 == 0 ? v * (1 - side) : Vec2{v.y, -v.x} * (2 - side); }

/// From 0 to rayCount, clockwise from the top right corner.
double rayThrough(Vec2 v) {
    const int side = std::fabs(v.x) >= std::fabs(v.y) ? (v.x > 0 ? 0 : 2) : (v.y > 0 ? 1 : 3);
    const Vec2 seen = seenFromSide(v, side);
    return (side + (seen.y / seen.x + 1) / 2) * raysPerSide;
}

int firstRayAfter(double place) { return static_cast<int>(std::ceil(maths::clamp(place, 0, 2 * rayCount) - 0.5)); }

/// Calls `fill(first ray, count, its nearness, what each next one adds)`. The edge runs clockwise round the light.
template <class Fill> void forRaysThrough(Vec2 from, Vec2 to, Fill fill) {
    int ray = firstRayAfter(rayThrough(from));
    int end = firstRayAfter(rayThrough(to));
    if (end < ray) end += rayCount;
    // Rounding can turn an edge that points at the light the other way round.
    if (end - ray > rayCount / 2 + 1) return;
    const Vec2 normal = (from - to).turned() / from.cross(to);
    while (ray < end) {
        const int count = std::min(end - ray, raysPerSide - ray % raysPerSide);
        const Vec2 seen = seenFromSide(normal, ray / raysPerSide % 4);
        const double aside = (ray % raysPerSide + 0.5) * (2.0 / raysPerSide) - 1;
        fill(ray % rayCount, count, static_cast<float>(seen.x + seen.y * aside),
            static_cast<float>(seen.y * (2.0 / raysPerSide)));
        ray += count;
    }
}

using Four = float __attribute__((vector_size(16)));

/// Each ray keeps the nearer. With `fronts`, an edge counts only behind the first front, so a light can leave a wall.
void keepNearer(float* rays, const float* fronts, int count, float first, float step) {
    Four nearness = first + Four{0, 1, 2, 3} * step;
    int i = 0;
    for (; i + 4 <= count; i += 4, nearness += 4 * step) {
        Four kept;
        Four limit = nearness;
        std::memcpy(&kept, rays + i, sizeof kept);
        if (fronts) std::memcpy(&limit, fronts + i, sizeof limit);
        kept = (nearness > kept) & (nearness <= limit * 1.001F) ? nearness : kept;
        std::memcpy(rays + i, &kept, sizeof kept);
    }
    for (int lane = 0; i < count; ++i, ++lane) {
        if (nearness[lane] > rays[i] && (!fronts || nearness[lane] <= fronts[i] * 1.001F)) rays[i] = nearness[lane];
    }
}

void castPointShadows(const Light& light, std::span<const Occluder* const> occluders, float* rays) {
    std::array<float, rayCount> fronts{};
    for (const bool isBack : {false, true}) {
        for (const Occluder* each : occluders) {
            const Vec2 from = each->from - light.at;
            const Vec2 to = each->to - light.at;
            if (!(from.cross(to) * (isBack ? 1 : -1) > 1e-6)) continue;
            forRaysThrough(isBack ? from : to, isBack ? to : from, [&](int ray, int count, float first, float step) {
                keepNearer(
                    (isBack ? rays : fronts.data()) + ray, isBack ? fronts.data() + ray : nullptr, count, first, step);
            });
        }
    }
}

void castParallelShadows(
    const Light& light, Vec2 middle, double half, std::span<const Occluder* const> occluders, float* rays) {
    const auto seen = [&](Vec2 point) {
        return Vec2{(light.heading.cross(point - middle) / half + 1) / 2 * rayCount,
            half + 1 - light.heading.dot(point - middle)};
    };
    for (const Occluder* each : occluders) {
        const Vec2 from = seen(each->from);
        const Vec2 to = seen(each->to);
        const int ray = std::min(firstRayAfter(from.x), rayCount);
        const int end = std::min(firstRayAfter(to.x), rayCount);
        if (end <= ray) continue;
        const double step = (to.y - from.y) / (to.x - from.x);
        keepNearer(rays + ray, nullptr, end - ray, static_cast<float>(from.y + (ray + 0.5 - from.x) * step),
            static_cast<float>(step));
    }
}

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

    thread_local BoxIndex index;
    index.clear();
    for (u32 i = 0; i < occluders.size(); ++i) {
        const auto& [from, to, groups, owner] = occluders[i];
        index.put(i, Rect{from.x, from.y, 0, 0}.spanning({to.x, to.y, 0, 0}));
    }
    ScratchList<const Occluder*> near;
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
        if (!light.hasShadows) continue;

        near.clear();
        index.forEachMeeting(light.reach(target), [&](u32 key) {
            const Occluder& each = occluders[key];
            if (each.groups == 0 || ((each.groups & light.blockedBy) != 0 && each.owner != light.owner))
                near.push_back(&each);
        });
        if (light.isDirectional)
            castParallelShadows(light, at, radius, near, row + headerSize);
        else
            castPointShadows(light, near, row + headerSize);
    }
    return map.page;
}

} // namespace clew
