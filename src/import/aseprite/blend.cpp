// The modes are those of the W3C's "Compositing and Blending", and three more. They are mixed in whole numbers, as
// Aseprite mixes them, so that a sheet has the pixels that its author saw.

#include "core/maths.h"
#include "import/aseprite/document.h"

namespace clew::aseprite {
namespace {

enum Mode : u8 {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtraction,
    Division
};
using Rgb = std::array<double, 3>;

/// a times b, in 255ths.
int share(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

double channel(double b, double s, u16 mode) {
    switch (mode) {
    case Multiply: return b * s;
    case Screen: return b + s - b * s;
    case Overlay: return channel(s, b, HardLight);
    case Darken: return maths::min(b, s);
    case Lighten: return maths::max(b, s);
    case Dodge: return channel(b, 1 - s, Division);
    case Burn: return 1 - channel(1 - b, s, Division);
    case HardLight: return s < 0.5 ? 2 * b * s : channel(b, 2 * s - 1, Screen);
    case SoftLight:
        return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b)
                        : b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b)) - b);
    case Difference: return std::fabs(b - s);
    case Exclusion: return b + s - 2 * b * s;
    case Addition: return b + s;
    case Subtraction: return b - s;
    default: return b <= 0 ? 0 : b >= s ? 1 : b / s;
    }
}

double lightOf(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double spreadOf(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb withLight(Rgb c, double light) {
    const double by = light - lightOf(c);
    const auto [least, most] = std::ranges::minmax(c);
    const double fit = least + by < 0  ? light / (light - least - by)
                       : most + by > 1 ? (1 - light) / (most + by - light)
                                       : 1;
    for (double& part : c) part = light + (part + by - light) * fit;
    return c;
}

Rgb withSpread(Rgb c, double spread) {
    const auto [least, most] = std::ranges::minmax(c);
    for (double& part : c) part = most > least ? (part - least) * spread / (most - least) : 0;
    return c;
}

Color mixedColor(Color backdrop, Color source, u16 mode) {
    const Rgb b = {backdrop.r / 255.0, backdrop.g / 255.0, backdrop.b / 255.0};
    const Rgb s = {source.r / 255.0, source.g / 255.0, source.b / 255.0};
    const Rgb made = mode == Hue          ? withLight(withSpread(s, spreadOf(b)), lightOf(b))
                     : mode == Saturation ? withLight(withSpread(b, spreadOf(s)), lightOf(b))
                     : mode == Colour     ? withLight(s, lightOf(b))
                     : mode == Luminosity
                         ? withLight(b, lightOf(s))
                         : Rgb{channel(b[0], s[0], mode), channel(b[1], s[1], mode), channel(b[2], s[2], mode)};
    const auto part = [&](size_t i) { return static_cast<u8>(std::round(maths::clamp(made[i], 0, 1) * 255)); };
    return {part(0), part(1), part(2), source.a};
}

Color over(Color backdrop, Color source) {
    if (backdrop.a == 0 || source.a == 0) return source.a == 0 ? backdrop : source;
    const int alpha = source.a + backdrop.a - share(backdrop.a, source.a);
    const auto part = [&](int b, int s) { return static_cast<u8>(b + (s - b) * source.a / alpha); };
    return {part(backdrop.r, source.r), part(backdrop.g, source.g), part(backdrop.b, source.b), static_cast<u8>(alpha)};
}

Color toward(Color from, Color to, int amount) {
    const auto part = [&](int a, int b) { return static_cast<u8>(a + share(b - a, amount)); };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

} // namespace

Color blended(Color backdrop, Color source, u8 opacity, u16 mode) {
    source.a = static_cast<u8>(share(source.a, opacity));
    const Color plain = over(backdrop, source);
    if (mode == Normal || backdrop.a == 0 || source.a == 0) return plain;
    const Color mixed = over(backdrop, mixedColor(backdrop, source, mode));
    return toward(toward(plain, mixed, backdrop.a), mixed, share(backdrop.a, source.a));
}

} // namespace clew::aseprite
