#include "kits/scene3d/view/setting.h"

namespace clew::scene3d {
namespace {

using SettingRow = Frame::Setting::Four;

SettingRow rowOf(Vec3 part, double last) {
    const auto [x, y, z] = Model::Vertex::narrowed(part);
    return {x, y, z, static_cast<float>(last)};
}

/// A picture's first row is its top, so y is turned over.
std::array<SettingRow, 4> projectionOf(const Lens& lens, double nearest, double furthest) {
    const auto row = [&](Vec3 axis, double scale, double shift = 0) {
        return rowOf(axis * scale, shift - axis.dot(lens.eye) * scale);
    };
    const double depth = furthest - nearest;
    const SettingRow across = row(lens.right, 1 / lens.spread.x);
    const SettingRow down = row(lens.up, -1 / lens.spread.y);
    if (lens.isOrthographic)
        return {across, down, row(lens.forward, 2 / depth, -(furthest + nearest) / depth), {0, 0, 0, 1}};
    return {across, down, row(lens.forward, (furthest + nearest) / depth, -2 * furthest * nearest / depth),
        row(lens.forward, 1)};
}

/// It covers the ground round what the camera looks at. So that shadows do not crawl, its size goes in steps and it
/// moves by whole texels.
Lens sunFor(const Scene& scene, const Lens& camera) {
    const double seen = (camera.isOrthographic ? camera.spread : camera.spread * camera.distance).length();
    const double half = maths::pow(1.25, std::ceil(maths::log(1.6 * seen) / maths::log(1.25)));
    Lens sun{.right = directionOf(scene.sunYaw + 90, 0),
        .up = directionOf(scene.sunYaw, scene.sunPitch - 90),
        .forward = directionOf(scene.sunYaw, scene.sunPitch),
        .distance = 4 * half,
        .spread = {half, half},
        .isOrthographic = true};
    const Vec3 ahead{camera.forward.x, camera.forward.y, 0};
    const Vec3 middle = sun.seen(
        camera.eye + camera.forward * camera.distance + ahead * (camera.isOrthographic ? 0 : half / 3));
    const double texel = 2 * half / Frame::shadowSide;
    sun.eye = sun.right * (std::round(middle.x / texel) * texel) + sun.up * (std::round(middle.y / texel) * texel) +
              sun.forward * middle.z;
    return sun;
}

} // namespace

SettingRow lightOf(Color color, double strength) {
    const auto part = [](u8 value) { return maths::pow(value / 255.0, 2.2); };
    return rowOf(Vec3{part(color.r), part(color.g), part(color.b)} * strength, 1);
}

Outlook::Outlook(const Scene& scene, const Lens& given)
    : lens(given), scene_(scene),
      slant_(lens.isOrthographic ? Vec2{1, 1} : Vec2{Vec2{1, lens.spread.x}.length(), Vec2{1, lens.spread.y}.length()}),
      sun_(sunFor(scene, lens)), hasShadows_(scene.shadows && scene.sunColor.faded(0) != colors::clear) {}

bool Outlook::matters(Vec3 centre, double radius) const {
    const Vec3 at = lens.seen(centre);
    const Vec2 half = lens.isOrthographic ? lens.spread : lens.spread * at.z;
    if (std::fabs(at.x) <= half.x + radius * slant_.x && std::fabs(at.y) <= half.y + radius * slant_.y) return true;
    const Vec3 lit = sun_.seen(centre);
    return hasShadows_ && maths::max(std::fabs(lit.x), std::fabs(lit.y)) <= sun_.spread.x + radius;
}

Frame::Setting Outlook::setting() const {
    const Color fog = scene_.fogColor.value_or(scene_.sky);
    const double fogDepth = scene_.fogFar - scene_.fogNear;
    return {.toClip = projectionOf(lens, lens.nearest(), lens.furthest()),
        .toShadow = projectionOf(sun_, -sun_.distance, sun_.distance),
        .eye = rowOf(lens.eye, 1),
        .toSun = rowOf(sun_.forward * -1, hasShadows_ ? 2 * sun_.spread.x / Frame::shadowSide : 0),
        .sun = lightOf(scene_.sunColor),
        .skyLight = lightOf(scene_.skyLight),
        .groundLight = lightOf(scene_.groundLight),
        .fog = rowOf(Vec3{1.0 * fog.r, 1.0 * fog.g, 1.0 * fog.b} * (1 / 255.0), 1),
        .measures = rowOf(
            {scene_.fogNear, fogDepth > 0 ? 1 / fogDepth : 0, 0}, scene_.antialias && scene_.pixelSize == 0 ? 1 : 0)};
}

} // namespace clew::scene3d
